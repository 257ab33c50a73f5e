"""Choosing questions: a blueprint and a history go in, and questions come out.

rules      which skills and questions may be asked, of those that a blueprint lists
repeats    when two questions are the same, and which numbers are kept for exams
selector   the order in which topics, skills and questions take their turns
"""

from .repeats import fingerprint
from .rules import EVERY_FORM, PLAIN, Rules
from .selector import MOST_QUESTIONS, Selector, draw, read_blueprint

__all__ = [
    "EVERY_FORM",
    "MOST_QUESTIONS",
    "PLAIN",
    "Rules",
    "Selector",
    "draw",
    "fingerprint",
    "read_blueprint",
]
