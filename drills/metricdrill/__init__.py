"""An exam drill whose wrong answers are real, named mistakes."""

from .bank import draw, rebuild
from .marking import Verdict, mark
from .question import Question

__all__ = ["Question", "Verdict", "draw", "mark", "rebuild"]
