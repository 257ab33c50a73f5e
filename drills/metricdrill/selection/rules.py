"""Which skills and questions may be asked, of those that a blueprint lists."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, get_args

from metricbook import InputError

from .. import bank
from ..bank import Skill
from ..bank.blueprint import Section
from ..questions.mistake import Mistake
from ..questions.question import Form, Question, SingleQuestion
from .repeats import fingerprint, is_for_exams

FORMS: tuple[Form, ...] = get_args(Form)
MARKED = tuple(form for form in FORMS if form != "written")  # a person marks a written answer
SAMPLE = 24  # questions that show whether a calculation offers a mistake; a verbal skill takes more


class Rules(NamedTuple):
    """The defaults are for practice, on a face that prints text and reads one line an answer.

    A face with its own boxes or file format lists the `forms` that it was written for, so that a
    new kind of question never reaches it unprepared.
    """

    forms: tuple[Form, ...] = MARKED  # that the face can ask
    if_named: tuple[Form, ...] = ("parts", "picture", "written")  # asked only by name
    exam: bool = False  # an exam and practice have no numbers in common
    unlike: Collection[str] = ()  # the fingerprints of questions that must not be asked
    topics: Collection[str] = ()  # only these, if any are given
    typed: bool = False  # only calculations, and with no options
    mistake: Mistake | None = None  # only questions on which it can be made

    def allow_skill(self, skill: Skill, named: bool = False) -> bool:
        """Quizzes, mocks, papers, exports, the plan and the placement test all obey this."""
        if skill.form not in self.forms or (skill.form in self.if_named and not named):
            return False
        if (self.topics and skill.topic not in self.topics) or (self.typed and not skill.numeric):
            return False
        if self.mistake:
            seeds = range(SAMPLE if skill.numeric else 5 * SAMPLE)
            return any(self._offers_mistake(bank.ask(skill, n, typed=self.typed)) for n in seeds)
        return True

    def require(self, skill: Skill) -> None:
        """Refuse a skill that was asked for by name, and cannot be asked here at all."""
        if not self._replace(topics=(), typed=False, mistake=None).allow_skill(skill, named=True):
            raise InputError(f"The skill {skill.id!r} cannot be asked here.")

    def allowed(self, section: Section, skills: Iterable[Skill]) -> list[Skill]:
        """Those of a section's skills that may be asked."""
        return [skill for skill in skills if self.allow_skill(skill, section.names(skill))]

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
