"""An exam drill whose wrong answers are real, named mistakes."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

__all__ = ["Question", "Verdict", "diagnose", "draw", "mark", "rebuild"]

if TYPE_CHECKING:
    from .bank import rebuild
    from .diagnosis import diagnose
    from .questions.marking import Verdict, mark
    from .questions.question import Question
    from .selection import draw

_MODULES = {
    "rebuild": "bank",
    "diagnose": "diagnosis",
    "Verdict": "questions.marking",
    "mark": "questions.marking",
    "Question": "questions.question",
    "draw": "selection",
}


def __getattr__(name: str) -> Any:
    """Each name is imported when it is first used, so that the command loads only what it needs."""
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
