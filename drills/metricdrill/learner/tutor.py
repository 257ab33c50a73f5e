"""The conversation about one question. A face passes on each typed line, and prints the reply.

The engine of steps is imported only when it is needed, so that a quiz starts quickly.
"""

from datetime import date
from typing import TYPE_CHECKING, Literal

from metricbook import InputError
from metricbook.working import show
from metricbook.working.notation import Notation

from ..bank.sections import section_of, where_to_read
from ..questions import feedback
from ..questions.feedback import Feedback, Heading, Outcome
from ..questions.marking import NO_MATCH, Verdict, blank, combined, mark, mark_part, one_part
from ..questions.question import NumericQuestion, PartsQuestion, Question, SingleQuestion
from .log import Log, in_part, wrong_steps
from .lookups import another, looked_up
from .records import Aid, Answer, Guidance, WrongStep

if TYPE_CHECKING:
    from ..questions.steps.walk import Walk

HINT, SKIP = ("h", "hint", "?", "help"), ("s", "skip")
EXAMPLE, STEPS, WORKING, WHY = ("w", "example"), ("steps", "step"), ("f", "working"), ("why",)
YES, NO = ("", "y", "yes", *STEPS), ("n", "no", *SKIP, *WORKING)
LAST_STEPS = 2  # that are left to the learner when help fades

# Waiting for the answer, for a yes or no to the walk, or for a step; or the answer has been shown.
Stage = Literal["answer", "offer", "step", "over"]


class Conversation:
    """Only the first answer is marked, and it is recorded before anything is said about it.

    With `guidance`, a calculation is asked in steps from the start. `again` is a second try. If it
    is not `interactive`, no walk is offered, and the full working follows the verdict.
    """

    def __init__(
        self,
        question: Question,
        notation: Notation,
        log: Log,
        *,
        guidance: Guidance = "",
        again: bool = False,
        interactive: bool = True,
    ) -> None:
        self.question, self._notation, self._log = question, notation, log
        self._guidance, self._interactive = guidance, interactive
        self._parts = question.parts if isinstance(question, PartsQuestion) else (question,)
        self._marked: list[Verdict] = []  # of the parts so far
        self._aid: Aid = "again" if again else ""
        self._hints = 0  # given on this part
        self._walk: Walk | None = None
        self._step_recorded = False
        self.stage: Stage = "answer"
        self.part = 0  # the one in hand, counted from 0
        self.verdict: Verdict | None = None
        self.recorded: Answer | None = None
        self.opening = self._begin_part()  # to be shown after the question

    @property
    def asking(self) -> list[Feedback]:
        """What is being asked, where that is not the question itself."""
        if self.stage == "offer":
            return ["Would you like to go through it step by step, to find where it went wrong?"]
        if not self._walk or self.stage != "step":
            return []
        before = self._walk.steps[: self._walk.steps.index(self._walk.step)][:-1]
        known = [f"{s.name} = {show(s.answer)}" for s in before if not isinstance(s.answer, list)]
        return [
            *self._walk.prompt(),
            *([f"From earlier steps: {'; '.join(known)}."] if known else []),
        ]

    @property
    def prompt(self) -> str:
        """A few words to stand before the place where the learner types."""
        if self.stage == "answer":
            return prompt_for(self.question, self.part)
        prompts = {"offer": "Press Enter for the steps: ", "step": "Your answer to this step: "}
        return prompts.get(self.stage, "")

    @property
    def commands(self) -> dict[str, str]:
        """What is worth typing besides an answer, with a label for each. `? TERM` always works."""
        numeric = isinstance(self._parts[0], NumericQuestion)
        if self.stage == "over":
            options = isinstance(self.question, SingleQuestion) and self.question.options
            why = {"why": "every option" if options else "common mistakes"}
            return {"f": "full working"} | why if numeric else why
        if self.stage == "offer":
            return {"steps": "step by step", "s": "show the answer"}
        if self.stage == "step":
            return {"h": "hint", "w": "example", "s": "show this step"}
        steps = {"steps": "step by step"} if numeric else {}
        return {"h": "hint", "w": "example", **steps, "s": "skip"}

    def reply(self, line: str) -> list[Feedback]:
        """Take one line. An InputError says why it must be typed again, and nothing is marked."""
        word = " ".join(line.lower().split())
        if word.startswith("?") and word not in HINT:
            return self._helped("hint", looked_up(line.strip()[1:]))
        if word in EXAMPLE:
            return self._example()
        if self.stage == "over":
            return self._afterwards(word)
        if word in HINT:
            return self._hint()
        if self.stage == "offer":
            if word not in (*YES, *NO):
                raise InputError("Choose the steps, or choose to see the answer.")
            return self._start_walk() if word in YES else self._close()
        if word in WHY:
            raise InputError("Answer first. After that, `why` gives the reasons.")
        if self.stage == "step":
            return self._take_step(line, word)
        if word in STEPS:
            return self._start_walk()
        if word in SKIP:
            rest = map(blank, self._parts[self.part :])
            return self._settle([*self._marked, *rest])
        return self._take_answer(line)

    def reopen(self, verdict: Verdict) -> list[Feedback]:
        """The feedback on an answer that was given earlier. Nothing is recorded."""
        self.stage, self.verdict = "over", verdict
        return self._with_reasons(feedback.in_brief(verdict, self._notation), verdict)

    def leave(self) -> None:
        """The learner stops. A walk that has gone wrong counts, and a helped question is seen."""
        if self.verdict:
            return
        if self._walk and self._walk.first_wrong:
            self._record([*self._marked, self._walk.verdict])
        elif self._aid not in ("", "again"):
            self._log.record(blank(self.question), "shown")

    @property
    def _in_hand(self) -> SingleQuestion:
        part = self._parts[self.part]
        assert isinstance(part, SingleQuestion)
        return part

    def _begin_part(self) -> list[Feedback]:
        self.stage, self._hints, self._walk = "answer", 0, None
        guided = self._guidance and isinstance(self._in_hand, NumericQuestion)
        return self._start_walk() if guided else []

    def _take_answer(self, line: str) -> list[Feedback]:
        part = self._in_hand
        if part is self.question or (";" in line and not self.part):
            verdict = mark(self.question, line)
        else:
            assert isinstance(part, NumericQuestion)
            typed = one_part(line)
            verdict = mark_part(part, typed, self._marked) if typed else blank(part)
        for label, each in zip(self._labels(), verdict.parts or [verdict], strict=False):
            if each.nearly:
                raise InputError(f"{label} {each.feedback}" if verdict.parts else each.feedback)
        return self._next_part(*verdict.parts or [verdict])

    def _next_part(self, *verdicts: Verdict) -> list[Feedback]:
        """Unless it was walked, no part is shown as right or wrong until all are in."""
        self._marked += verdicts
        if len(self._marked) == len(self._parts):
            return self._settle(self._marked)
        self.part += 1
        return self._begin_part()

    def _settle(self, parts: list[Verdict]) -> list[Feedback]:
        verdict = self._record(parts)
        unexplained = [n for n, part in enumerate(parts) if part.feedback == NO_MATCH]
        if not (unexplained and self._interactive):
            return self._close()
        self.stage, self.part, self._hints = "offer", unexplained[0], 0
        where = f" in {self._labels()[self.part]}" if verdict.parts else ""
        said = f"No known mistake gives your {parts[self.part].answer}{where}."
        return [feedback.outcome(verdict)._replace(sentence=said)]

    def _record(self, parts: list[Verdict]) -> Verdict:
        parts = [*parts, *map(blank, self._parts[len(parts) :])]
        if not isinstance(self.question, PartsQuestion):
            self.verdict = parts[0]
        elif any(part.answer for part in parts):
            self.verdict = combined(self.question, parts)
        else:
            self.verdict = blank(self.question)
        self.recorded = self._log.record(self.verdict, self._aid)
        for step in wrong_steps(self.verdict):
            self._record_step(step.step, step.last)
        return self.verdict

    def _record_step(self, name: str, last: bool) -> None:
        """Only the first that goes wrong in a question."""
        if not self._step_recorded:
            self._log.save(WrongStep(date.today(), self.question.skill, name, last))
        self._step_recorded = True

    def _close(self) -> list[Feedback]:
        assert self.verdict
        self.stage, verdict = "over", self.verdict
        if self._walk and not verdict.parts:
            said = feedback.after_walk(verdict, self._walk.first_wrong)
        elif verdict.answer:
            said = feedback.in_brief(verdict, self._notation)
        else:
            said = [Outcome("neutral", "Skipped.", feedback.the_answer(self.question))]
        return self._with_reasons(said, verdict)

    def _with_reasons(self, said: list[Feedback], verdict: Verdict) -> list[Feedback]:
        """The working of a calculation waits until it is asked for, if anyone is there to ask."""
        if self._interactive and isinstance(self._parts[0], NumericQuestion):
            return said
        rest = feedback.the_rest(verdict, self._notation)
        return rest if verdict.parts else feedback.without_repeats([*said, *rest])

    def _afterwards(self, word: str) -> list[Feedback]:
        if word in WHY:
            return feedback.why(self.question, self._notation)
        if word in (*WORKING, *STEPS, *HINT):
            assert self.verdict
            return feedback.the_rest(self.verdict, self._notation)
        raise InputError("This question has been answered already.")

    def _start_walk(self) -> list[Feedback]:
        from ..questions.steps.walk import Walk

        part = self._in_hand
        if not isinstance(part, NumericQuestion):
            raise InputError("Only a calculation has steps. Ask for a hint instead.")
        faded = self._guidance == "last steps"
        walk = Walk(part, -LAST_STEPS if faded else 0)
        self._walk, self.stage = walk, "step"
        said = walk.opening(self._notation)
        if part is not self.question:
            said.insert(0, Outcome("neutral", self._labels()[self.part], part.stem_text))
        return self._helped("last steps" if faded else "steps", said)

    def _take_step(self, line: str, word: str) -> list[Feedback]:
        walk = self._walk
        assert walk
        if word in STEPS:
            raise InputError("You are already taking it step by step.")
        said = walk.skip(self._notation) if word in SKIP else walk.answer(line, self._notation)
        if walk.first_wrong:
            name = in_part(self.question, self.part, walk.first_wrong)
            self._record_step(name, walk.first_wrong == walk.steps[-1].name)
        if not walk.done:
            return said
        return [*said, *(self._close() if self.verdict else self._next_part(walk.verdict))]

    def _hint(self) -> list[Feedback]:
        from ..questions.hints import hints

        found = hints(self._in_hand, self._notation)
        if not found:
            return ["This question has no hint. You can look a word up with ? WORD."]
        self._hints += 1
        if self.stage == "step" and self._hints > 1 + bool(self._in_hand.hint):
            # The step to do for them is the one in hand.
            return self._take_step("", SKIP[0])
        if self._hints <= len(found):
            return self._helped("hint", found[self._hints - 1])
        more = "Take it step by step" if "steps" in self.commands else "Look a word up with ? WORD"
        lesson = where_to_read(section_of(self.question.topic, self.question.skill))
        return [f"There are no more hints. {more}, or ask for a worked example. {lesson}"]

    def _example(self) -> list[Feedback]:
        example = another(self.question)
        self._log.record(blank(example), "shown")
        said = [Heading("Worked example"), *feedback.worked_example(example, self._notation)]
        return self._helped("example", said)

    def _helped(self, aid: Aid, said: list[Feedback]) -> list[Feedback]:
        """The record keeps the greatest help that was taken."""
        order: list[Aid] = ["", "again", "example", "hint", "last steps", "steps"]
        self._aid = max(self._aid, aid, key=order.index)
        return said

    def _labels(self) -> list[str]:
        return [*self.question.labelled] if isinstance(self.question, PartsQuestion) else [""]


def prompt_for(question: Question, part: int = 0) -> str:
    if isinstance(question, PartsQuestion):
        return f"Your answer to {[*question.labelled][part]}: "
    if not isinstance(question, SingleQuestion) or not question.is_choice:
        return "Your answer: "
    several = f"{len(question.key_letters)} of " if question.kind == "multi" else ""
    return f"Your answer ({several}A-{max(question.lettered)}): "
