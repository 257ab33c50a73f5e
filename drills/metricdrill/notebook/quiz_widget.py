"""The quiz as a widget. It only shows and collects: the engine draws and marks the questions."""

import html
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import ipywidgets as widgets

from metricbook import InputError
from metricbook.display import RUN_ALL, bundle, show
from metricbook.working.markdown import escape
from metricbook.working.notation import LATEX

from ..bank import skill
from ..bank.blueprint import quiz_on
from ..learner.log import Log
from ..questions.feedback import feedback
from ..questions.marking import Verdict, mark
from ..questions.question import PartsQuestion, Question, SingleQuestion
from ..selection import EVERY_FORM, Rules, Selector
from . import quiz_markdown
from .controls import ButtonRow, frame, styled

KEYS = "After a click in the quiz, you can also type your answer and press Enter."
IN_PARTS = "Type a dash for a blank. A later part that is right on your own answers gets its mark."


def quiz(
    *topics: str,
    n: int = 5,
    seed: int | None = None,
    typed: bool = False,
    skills: Sequence[str] | str = (),
    core: bool = False,
) -> "Quiz":
    """A quiz on these topics, or on all. The numbers are fresh each time, unless given a seed.

    `skills=["f1-in-parts", "roc-point"]` asks just those, and `core=True` only what the chapters
    teach before "Going further".
    """
    names = [skills] if isinstance(skills, str) else list(skills)
    flags = [*(f"--topic {topic}" for topic in topics), *(f"--skill {name}" for name in names)]
    flags += ["--core"] if core else []
    drawn = any(skill(name).form == "picture" for name in names)
    command = "" if drawn else " ".join(["metricdrill quiz", *flags])
    blueprint, rules = quiz_on(topics, names, typed, core), Rules(EVERY_FORM, typed=typed)

    def select(log: Log) -> list[Question]:
        return Selector(seed, rules, log.seen() if seed is None else {}).select(blueprint, n)

    return Quiz(select, command)


class Quiz:
    """One question at a time: answer, read the feedback, go on; then a summary."""

    def __init__(self, select: Callable[[Log], Sequence[Question]], command: str) -> None:
        self._select, self._command = select, command
        self.page, self.feedback = styled(widgets.Output(), "quiz-page"), widgets.Output()
        self.notice = widgets.Output()
        self._log = Log("notebook", lambda text: show(self.notice, escape(text)))
        # Sent key by key, the last digits of a quick answer could arrive after the Check.
        self._box = partial(widgets.Text, placeholder="your answer", continuous_update=False)
        self.entry = self._box()
        self.parts: list[widgets.Text] = []
        self.letters: dict[str, widgets.ToggleButton] = {}
        self._answers, self._row = widgets.VBox(), ButtonRow()
        self._keys = styled(widgets.HTML(), "quiz-keys")
        parts = [self.page, self._answers, self.feedback, self._row.widget, self._keys, self.notice]
        self.widget = styled(frame("quiz.css", *parts), "quiz")
        self._start()

    @property
    def button(self) -> widgets.Button:
        """The one that is on offer."""
        return self._row.widget.children[0]

    def _start(self) -> None:
        self.questions = self._select(self._log)
        self.verdicts: list[Verdict] = []
        self._ask()

    def _ask(self) -> None:
        done, count = len(self.verdicts), len(self.questions)
        show(self.feedback, "")
        if done == count:
            show(self.page, quiz_markdown.summary(self.verdicts))
            self._answers.children = ()
            self._row.offer({"Another quiz": self._start})
            return
        self.question = self.questions[done]
        show(self.page, quiz_markdown.stem(self.question, done + 1, count))
        self.entry.value, self.entry.disabled = "", False
        self.letters, self.parts = {}, []
        self._answers.children, self._keys.value = [self.entry], "" if done else KEYS
        if isinstance(self.question, PartsQuestion):
            self._offer_parts(self.question)
        elif isinstance(self.question, SingleQuestion) and self.question.options:
            self._offer_options(self.question)
        self._row.offer({"Check": self._check})

    def _offer_options(self, question: SingleQuestion) -> None:
        self.letters = {letter: self._toggle(letter) for letter in question.lettered}
        # A button's own label neither wraps nor escapes, so the option's text goes beside it.
        texts = (widgets.HTML(html.escape(option.text)) for option in question.options)
        rows = zip(self.letters.values(), texts, strict=True)
        self._answers.children = [styled(widgets.HBox(row), "quiz-option") for row in rows]

    def _offer_parts(self, question: PartsQuestion) -> None:
        self.parts = [self._box(description=label) for label in question.labelled]
        asks = (widgets.HTML(html.escape(part.stem_text)) for part in question.parts)
        rows = zip(self.parts, asks, strict=True)
        self._answers.children = [styled(widgets.HBox(row), "quiz-part") for row in rows]
        self._keys.value = IN_PARTS

    def _check(self) -> None:
        chosen = "".join(letter for letter, toggle in self.letters.items() if toggle.value)
        typed = [box.value.strip() for box in self.parts or [self.entry]]
        if self.parts and not all(typed):
            show(self.feedback, "Answer every part first, or type a dash to leave one blank.")
            return
        if not (chosen or all(typed)):
            show(self.feedback, f"{'Choose' if self.letters else 'Type'} your answer first.")
            return
        try:
            verdict = mark(self.question, chosen or typed)
        except InputError as error:
            show(self.feedback, escape(str(error)))
            return
        self._log.record(verdict)
        self.verdicts.append(verdict)
        for control in (self.entry, *self.parts, *self.letters.values()):
            control.disabled = True
        show(self.feedback, quiz_markdown.printed(feedback(verdict, LATEX)))
        self._keys.value, more = "", len(self.verdicts) < len(self.questions)
        self._row.offer({"Next" if more else "Finish": self._ask})

    def _toggle(self, letter: str) -> widgets.ToggleButton:
        toggle = widgets.ToggleButton(description=letter)

        def changed(_: object) -> None:
            """Where one option is wanted, a choice replaces the last and cannot be undone."""
            if self.question.kind != "choice":
                return
            others = set(self.letters.values()) - {toggle}
            if toggle.value:
                for other in others:
                    other.value = False
            elif not any(other.value for other in others):
                toggle.value = True

        toggle.observe(changed, "value")
        return toggle

    def _repr_mimebundle_(self, **_: object) -> Any:
        """The live widget, and words for wherever it cannot show. They never vary with the draw."""
        ending = f" In a terminal, the same quiz is* `{self._command}`." if self._command else "*"
        still = f"*For a quiz with fresh numbers, {RUN_ALL}.{ending}"
        return bundle(self.widget, still)
