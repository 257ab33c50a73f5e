"""The tutor's conversation as a widget. It passes on what is typed or pressed, and prints."""

from functools import partial
from importlib.resources import files

import ipywidgets as widgets

from metricbook import InputError
from metricbook.display import show
from metricbook.working.markdown import escape

from ..learner.tutor import HINT, Conversation
from ..questions.feedback import Outcome
from ..questions.printing.markdown import printed
from .answers import Answers, text_box
from .controls import Actions, ButtonRow, frame, styled

LOOK_UP = "Type the word after the question mark, and press Enter."


class Panel:
    """From the top: the question, its options or parts, the hints and steps so far, the latest
    reply, what is being asked, and a line that takes whatever the terminal's prompt takes."""

    def __init__(self) -> None:
        self.page, self.history, self.feedback, self.asking, self.refusal, self.notice = (
            styled(widgets.Output(), f"quiz-{name}")
            for name in ("page", "history", "feedback", "asking", "refusal", "notice")
        )
        self.entry = styled(text_box(), "quiz-entry")
        self.enter = styled(widgets.Button(), "quiz-enter")  # unseen; the Enter key presses it
        self.enter.on_click(lambda _: self._check())
        self._rows, self._usual, self._help = widgets.VBox(), ButtonRow(), ButtonRow(usual_style="")
        self._keys = styled(widgets.HTML(), "quiz-keys")
        line = styled(widgets.HBox([self.entry, self._usual.widget, self.enter]), "quiz-line")
        said = [self.history, self.feedback, self.asking, self.refusal]
        controls = [line, styled(self._help.widget, "quiz-help"), self._keys, self.notice]
        column = frame(files(__package__) / "quiz.css", self.page, self._rows, *said, *controls)
        self.widget = styled(column, "quiz")

    @property
    def button(self) -> widgets.Button:
        """The usual one, such as Check or Next."""
        return self._usual.widget.children[0]

    @property
    def buttons(self) -> dict[str, widgets.Button]:
        return self._usual.buttons | self._help.buttons

    def ask(self, talk: Conversation, page: str, onwards: Actions) -> None:
        """Put a question, whose Markdown is `page`. `onwards` is offered once it is over."""
        self.talk, self._onwards, self.answers = talk, onwards, Answers(talk.question)
        self._clear(page)
        self._rows.children, self.entry.disabled = self.answers.rows, False
        self._say(printed(talk.opening), keep=True)
        self._prompt()

    def end(self, page: str, onwards: Actions) -> None:
        self._clear(page)
        self._rows.children, self._keys.value, self.entry.disabled = (), "", True
        self._help.offer({})
        self._usual.offer(onwards)

    def _clear(self, page: str) -> None:
        self._kept: list[str] = []
        self.entry.value = ""
        for output in (self.history, self.feedback, self.asking, self.refusal):
            show(output, "")
        show(self.page, page)

    def _check(self) -> None:
        talk, typed = self.talk, self.entry.value.strip()
        if talk.stage == "answer" and self.answers.parts and not typed:
            self._take_parts()
        elif line := typed or (self.answers.chosen if talk.stage == "answer" else ""):
            if self._send(line) or talk.stage in ("offer", "over") or self.answers.letters:
                self.entry.value = ""
        elif talk.stage in ("answer", "step"):
            choosing = talk.stage == "answer" and self.answers.letters
            show(self.refusal, f"{'Choose' if choosing else 'Type'} your answer first.")
        else:
            return
        self._prompt()

    def _take_parts(self) -> None:
        """Pass the boxes on in turn, until one is empty, is refused, or asks for help."""
        talk = self.talk
        while talk.stage == "answer":
            part, box = talk.part, self.answers.parts[talk.part]
            if not box.value.strip():
                show(self.refusal, f"Answer {box.description}, or type a dash to leave it blank.")
                return
            if not self._send(box.value):
                return
            if talk.part == part and not talk.verdict:
                box.value = ""
                return

    def _press(self, command: str) -> None:
        """In a question in parts, help is about the first empty box."""
        if not all(box.value.strip() for box in self.answers.parts):
            self._take_parts()
        self._send(command)
        self.entry.value = self.entry.value if command in HINT else ""
        self._prompt()

    def _send(self, line: str) -> bool:
        """False if the line was refused."""
        talk = self.talk
        step = talk.asking[:1] if talk.stage == "step" else []
        before = talk.stage, talk.asking
        try:
            said = talk.reply(line)
        except InputError as error:
            show(self.refusal, escape(str(error)))
            return False
        moved_on = (talk.stage, talk.asking) != before
        # The step's number and the first block of the reply share a line.
        heading = f"{printed(step)}&emsp;" if step and moved_on else ""
        if step and said and isinstance(said[0], Outcome) and said[0].tone == "wrong":
            heading += escape(f"You typed {line}. ")
        show(self.refusal, "")
        keep = (moved_on and talk.stage != "offer") or line.strip().lower() in HINT
        self._say(heading + printed(said), keep)
        return True

    def _say(self, markdown: str, keep: bool) -> None:
        """Verdicts, hints and finished steps stay. Anything else gives way to the next reply."""
        show(self.history, "\n\n".join(self._kept))
        show(self.feedback, markdown)
        self._kept += [markdown] if keep and markdown else []

    def _look_up(self) -> None:
        self.entry.value = "? "
        show(self.refusal, LOOK_UP)
        self.entry.focus()

    def _prompt(self) -> None:
        talk = self.talk
        self.answers.follow(talk)
        show(self.asking, printed(talk.asking))
        plain = not (self.answers.letters or self.answers.parts)
        wanted = talk.stage == "step" or (talk.stage == "answer" and plain)
        (self.entry.remove_class if wanted else self.entry.add_class)("quiz-idle")
        keys = {**talk.commands, "? WORD": "look up"}
        listed = " · ".join(f"<kbd>{key}</kbd> {label}" for key, label in keys.items())
        self._keys.value = f"Or type, and press Enter: {listed}"
        actions: Actions = {
            label.capitalize(): partial(self._press, key) for key, label in talk.commands.items()
        }
        usual: Actions = self._onwards if talk.stage == "over" else {"Check": self._check}
        if talk.stage == "offer":
            first = next(iter(actions))
            usual = {first: actions.pop(first)}
        self._help.offer(actions | {"Look up a word": self._look_up})
        self._usual.offer(usual)
