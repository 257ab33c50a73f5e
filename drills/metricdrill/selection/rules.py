"""Which skills and questions may be asked, of those that a blueprint lists."""

from collections.abc import Collection
from typing import NamedTuple

from .. import bank
from ..bank import Skill
from ..bank.blueprint import Section
from ..bank.calculation import Form
from ..questions.mistake import Mistake
from ..questions.question import Question, SingleQuestion
from .repeats import fingerprint, is_for_exams

PLAIN: tuple[Form, ...] = ("plain",)
EVERY_FORM: tuple[Form, ...] = ("plain", "parts", "picture")
SAMPLE = 24  # questions that show whether a calculation offers a mistake; a verbal skill takes more


class Rules(NamedTuple):
    """The defaults are for practice, on a face that shows only text and takes one answer."""

    shows: Collection[Form] = PLAIN  # other forms come only where the blueprint names them
    exam: bool = False  # an exam and practice have no numbers in common
    unlike: Collection[str] = ()  # the fingerprints of questions that must not be asked
    topics: Collection[str] = ()  # only these, if any are given
    typed: bool = False  # only calculations, and with no options
    mistake: Mistake | None = None  # only questions on which it can be made
    written: bool = False  # a person will mark, so it may have written answers

    def allow_skill(self, skill: Skill, section: Section) -> bool:
        if skill.form == "written" and not self.written:
            return False
        if skill.form not in self.shows and not section.names(skill):
            return False
        if (self.topics and skill.topic not in self.topics) or (self.typed and not skill.numeric):
            return False
        if self.mistake:
            seeds = range(SAMPLE if skill.numeric else 5 * SAMPLE)
            return any(self._offers_mistake(bank.ask(skill, n, typed=self.typed)) for n in seeds)
        return True

    def allow_question(self, skill: Skill, question: Question) -> bool:
        if self.mistake and not self._offers_mistake(question):
            return False
        if self.unlike and fingerprint(question) in self.unlike:
            return False
        return is_for_exams(skill, question) in (None, self.exam)

    def _offers_mistake(self, question: Question) -> bool:
        if isinstance(question, SingleQuestion) and question.options:
            return any(option.mistake == self.mistake for option in question.options)
        return self.mistake in question.mistakes
