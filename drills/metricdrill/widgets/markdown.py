"""Until diagnosis.py imports it from its new place."""

from ..questions.markdown import printed

__all__ = ["printed"]
