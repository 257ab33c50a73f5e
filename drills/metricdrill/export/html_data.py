"""All that the practice page can say about a question, worked out beforehand."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

from msgspec.structs import replace

from metricbook import InputError

from ..bank.sections import section_of
from ..questions import feedback
from ..questions.feedback import Feedback, Outcome
from ..questions.marking import NO_MATCH, Verdict, mark
from ..questions.question import NumericQuestion, SingleQuestion
from ..questions.steps import walk
from ..questions.steps.derive import steps
from ..questions.steps.marking import first_astray, slipped, taken_apart
from . import html_text, lookup
from .html_text import MATHS

Data = dict[str, Any]


class PageAnswers:
    """HTML is stored once, in `pieces`, and is named everywhere else by its number."""

    def __init__(self, in_book: bool) -> None:
        self.pieces: dict[str, int] = {}
        self._in_book = in_book

    def to(self, question: SingleQuestion) -> Data:
        data = {
            "id": question.id,
            "skill": question.skill,
            "topic": question.topic,
            "core": section_of(question.topic, question.skill).core,
            "stem": self._said(question.stem),
            "solution": self._said(feedback.solution(question, MATHS)),
            "advice": {
                mistake.id: self._piece(html_text.advice(mistake, question, self._in_book))
                for mistake in question.mistakes
            },
        }
        if question.options:
            data["options"] = self._options(question)
        if isinstance(question, NumericQuestion):
            bare = replace(question, options=())
            data |= self._numbers(bare) | self._walk(bare)
            if not question.options or _is_clear(bare):
                data["typed"] = {
                    "form": self._said([bare.scale.instruction] if question.options else []),
                    "why": self._said(feedback.why(bare, MATHS)),
                }
        return data

    def _options(self, question: SingleQuestion) -> Data:
        return {
            "form": self._piece(html_text.options(question)),
            "again": f"{html_text.how_to_answer(question)} first.",
            "verdicts": {v.answer: self._verdict(v) for v in _every_verdict(question)},
            "why": self._said(feedback.why(question, MATHS)),
        }

    def _numbers(self, question: NumericQuestion) -> Data:
        unknown = feedback.outcome(Verdict(question, "0", False, NO_MATCH))
        return {
            "share": question.scale.high == 1,
            "percent": question.in_percent,
            "table": [(c, margin, self._verdict(v)) for c, margin, v in lookup.typed(question)],
            "otherwise": self._said([unknown, NO_MATCH]),
        }

    def _verdict(self, verdict: Verdict) -> Data:
        if verdict.nearly:
            return {"again": verdict.feedback}
        says = self._said(feedback.diagnosis(verdict, MATHS))
        if verdict.correct:
            return {"right": 1, "says": says}
        return {"says": says, "mistakes": [mistake.id for mistake in verdict.mistakes]}

    def _walk(self, question: NumericQuestion) -> Data:
        every, slips = steps(question), list(taken_apart(question))
        made = []
        for number, step in enumerate(every):
            places = question.scale.places if step is every[-1] else None
            made.append(
                {
                    "name": step.name,
                    "ask": self._said([step.task if step.labels else step.ask]),
                    "labels": step.labels,
                    "cells": [
                        lookup.cell(each, every[:number], places) for each in step.quantities
                    ],
                    "slips": [(m.id, [*map(lookup.near, row)]) for m, row in slipped(step, slips)],
                    "shown": self._said(walk.shown(step, MATHS)),
                }
            )
        return {
            "steps": made,
            "leads": self._said([Outcome("wrong", "Not quite.", walk.LEADS)]),
            "named": {m.id: self._said([feedback.named(m), m.feedback]) for m, _ in slips},
            "astray": {m.id: first_astray(every, slip).name for m, slip in reversed(slips)},
        }

    def _said(self, blocks: Iterable[Feedback]) -> list[int]:
        return [self._piece(html_text.blocks([block])) for block in blocks]

    def _piece(self, html: str) -> int:
        return self.pieces.setdefault(html, len(self.pieces))


def _is_clear(question: NumericQuestion) -> bool:
    """Whether no mistake could pass for the key. Options may be closer than typed numbers."""
    key, *slips = question.numbers
    reach = key.tolerance + question.scale.unit / 2
    return all(abs(slip.value - key.value) > reach for slip in slips)


def _every_verdict(question: SingleQuestion) -> Iterator[Verdict]:
    for count in range(1, len(question.options) + 1):
        for letters in combinations(question.lettered, count):
            with suppress(InputError):  # too few letters, or too many
                yield mark(question, "".join(letters))
