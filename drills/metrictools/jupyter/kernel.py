"""An IPython extension: a cell that is run before the cells above it says what to do."""

from types import TracebackType
from typing import Any

ADVICE = "Choose Run ▸ Run All Cells, or check the spelling."


def load_ipython_extension(shell: Any) -> None:
    shell.set_custom_exc((NameError,), _show)


def _show(shell: Any, kind: type, error: Any, traceback: TracebackType, **_: object) -> None:
    """Inside a function the traceback helps, so it stays. The first frame is IPython's own."""
    if traceback.tb_next and not traceback.tb_next.tb_next and error.name:
        error._render_traceback_ = lambda: [f"Python does not know `{error.name}` yet. {ADVICE}"]
    shell.showtraceback((kind, error, traceback))
