"""Choosing questions: a blueprint and a history go in, and questions come out.

rules      which skills and questions may be asked, of those that a blueprint lists
repeats    when two questions are the same, and which numbers are kept for exams
selector   the order in which topics, skills and questions take their turns
"""

from .repeats import fingerprint
from .rules import FORMS, Rules
from .selector import MOST_QUESTIONS, Selector, draw, read_blueprint

__all__ = ["FORMS", "MOST_QUESTIONS", "Rules", "Selector", "draw", "fingerprint", "read_blueprint"]
