"""How a summary names a question: in the question's own words."""

import re
from textwrap import shorten

from ..questions.question import Question

OPENING = 70  # characters


def caption(question: Question) -> str:
    """How it begins, then what it asks."""
    stem = question.separately()[-1].stem  # the last part is what the others lead to
    words = " ".join(block for block in stem if isinstance(block, str))
    sentences = re.split(r"(?<=[.?:])\s+", words)
    asking = [n for n, sentence in enumerate(sentences) if sentence.endswith("?")]
    *scene, asked = sentences[: asking[-1] + 1] if asking else sentences
    return f"{shorten(' '.join(scene), OPENING, placeholder=' …')} {asked}".strip()
