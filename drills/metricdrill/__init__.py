"""An exam drill whose wrong answers are real, named mistakes."""

from .bank import rebuild
from .diagnosis import diagnose
from .questions.marking import Verdict, mark
from .questions.question import Question
from .selection import draw

__all__ = ["Question", "Verdict", "diagnose", "draw", "mark", "rebuild"]
