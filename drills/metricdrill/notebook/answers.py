"""Where a question's answer is given: its options, or a box for each of its parts."""

import html

import ipywidgets as widgets

from ..learner.tutor import Conversation
from ..questions.feedback import SIGNS, Tone
from ..questions.printing.markup import inline
from ..questions.question import PartsQuestion, Question, SingleQuestion
from .controls import styled

IN_PARTS = "Type a dash for a blank. A later part that is right on your own answers gets its mark."


def text_box(description: str = "") -> widgets.Text:
    # Sent key by key, the last digits of a quick answer could arrive after the Check.
    return widgets.Text(description=description, placeholder="your answer", continuous_update=False)


class Answers:
    """A row for each option or part: its control, its mark, and its words."""

    def __init__(self, question: Question) -> None:
        self._single = question.kind == "choice"
        self.letters: dict[str, widgets.ToggleButton] = {}
        self.parts: list[widgets.Text] = []
        self.marks: list[widgets.HTML] = []
        self.rows: list[widgets.Widget] = []
        self._note = styled(widgets.HTML(), "quiz-note")
        if isinstance(question, PartsQuestion):
            for label, part in question.labelled.items():
                self.parts.append(text_box(label))
                self._add(self.parts[-1], part.stem_text, "quiz-part")
            self._note.value = IN_PARTS
        elif isinstance(question, SingleQuestion):
            for letter, option in question.lettered.items():
                self.letters[letter] = self._toggle(letter)
                self._add(self.letters[letter], option.text, "quiz-option")
        self.rows.append(self._note)

    @property
    def chosen(self) -> str:
        return "".join(letter for letter, toggle in self.letters.items() if toggle.value)

    def follow(self, talk: Conversation) -> None:
        """Lock what has been taken. Once the answer has been shown, mark each row."""
        verdict, closed = talk.verdict, talk.stage != "answer"
        for toggle in self.letters.values():
            toggle.disabled = closed
        for number, box in enumerate(self.parts):
            box.disabled = closed or number < talk.part
            box.placeholder = "" if box.disabled else "your answer"
        if not verdict:
            return
        typed = verdict.answer and not (self.parts or verdict.answer == self.chosen)
        self._note.value = html.escape(f"Your answer: {verdict.answer}") if typed else ""
        if talk.stage != "over":
            return
        for box, mark, part in zip(self.parts, self.marks, verdict.parts, strict=False):
            box.value, mark.value = part.answer, _sign("right" if part.correct else "wrong")
        if isinstance(talk.question, SingleQuestion):
            for letter, mark in zip(self.letters, self.marks, strict=True):
                if letter in talk.question.key_letters:
                    mark.value = _sign("right")
                elif letter in verdict.answer and not typed:
                    mark.value = _sign("wrong")

    def _add(self, control: widgets.Widget, text: str, css_class: str) -> None:
        """A button's own label neither wraps nor escapes, so the words go beside it."""
        self.marks.append(styled(widgets.HTML(), "quiz-mark"))
        row = widgets.HBox([control, self.marks[-1], widgets.HTML(inline(text))])
        self.rows.append(styled(row, css_class))

    def _toggle(self, letter: str) -> widgets.ToggleButton:
        toggle = widgets.ToggleButton(description=letter)

        def changed(_: object) -> None:
            """Where one option is wanted, a choice replaces the last and cannot be undone."""
            others = set(self.letters.values()) - {toggle}
            if toggle.value:
                for other in others:
                    other.value = False
            elif not any(other.value for other in others):
                toggle.value = True

        if self._single:
            toggle.observe(changed, "value")
        return toggle


def _sign(tone: Tone) -> str:
    return f'<b class="quiz-{tone}" role="img" aria-label="{tone}">{SIGNS[tone]}</b>'
