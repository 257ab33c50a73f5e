"""The steps of a calculation, for `questions --json` and `check --steps`."""

from collections.abc import Sequence
from typing import Any

from metricbook import InputError
from metricbook.working.notation import TEXT

from ..bank.sections import section_of
from ..questions.feedback import Feedback, Heading
from ..questions.question import NumericQuestion, PartsQuestion, Question
from ..questions.steps.derive import steps
from ..questions.steps.walk import Walk
from ..terminal import screen
from .options import write_json


def with_steps(question: Question) -> dict[str, Any]:
    """The question as JSON, with its section and its steps. One in parts has steps in each part."""
    own = steps(question) if isinstance(question, NumericQuestion) else ()
    taught = section_of(question.topic, question.skill)
    data = question.as_json() | {"section": taught.heading or None, "core": taught.core}
    data["steps"] = [{"name": s.name, "ask": s.ask, "answer": s.answer} for s in own]
    if isinstance(question, PartsQuestion):
        data["parts"] = [with_steps(part) for part in question.parts]
    return data


def check_steps(question: Question, answers: Sequence[str], as_json: bool) -> None:
    """Check up to the first wrong step. A question in parts takes the steps of each in turn."""
    if not isinstance(question, NumericQuestion | PartsQuestion):
        raise InputError("This question is not a calculation, so it has no steps.")
    parts = question.labelled if isinstance(question, PartsQuestion) else {"": question}
    walks = {label: Walk(part, again=False) for label, part in parts.items()}
    turns = [(label, walk, step) for label, walk in walks.items() for step in walk.steps]
    if len(answers) != len(turns):
        names = "; ".join(step.name for *_, step in turns)
        raise InputError(
            f"This question takes an answer for each of {len(turns)} steps, not {len(answers)}. "
            f'The steps are: {names}. Put the numbers of a row in quotes, as in "3 -1 2".'
        )
    said: list[Feedback] = []
    for (label, walk, step), answer in zip(turns, answers, strict=True):
        title = f"{label} Step {walk.steps.index(step) + 1}, {step.name}".strip()
        try:
            said += [Heading(title), *walk.answer(answer, TEXT)]
        except InputError as error:
            raise InputError(f"{title}: {error}") from None
        if walk.first_wrong:
            break
    if as_json:
        write_json(walk.verdict.as_json() | {"first_wrong": walk.first_wrong})
    else:
        screen.show(said)
