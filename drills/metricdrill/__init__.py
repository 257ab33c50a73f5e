"""An exam drill whose wrong answers are real, named mistakes."""

from .bank import draw, rebuild
from .questions.marking import Verdict, mark
from .questions.question import Question

__all__ = ["Question", "Verdict", "draw", "mark", "rebuild"]
