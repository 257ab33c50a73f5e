"""Questions and workings as HTML that needs no style sheet, with maths for MathJax in \\( \\)."""

import html
from base64 import b64encode
from collections.abc import Callable, Iterable

from metricbook.working import Table
from metricbook.working.layout import Equation
from metricbook.working.markdown import formulas, not_maths
from metrictools.html_table import table_as_html

from ..feedback import Feedback, Heading, Lines, Outcome
from ..picture import Picture
from ..rich_text import Rich, Span

PIXELS = 115  # on a screen, for each inch of a picture

# The hidden signs are for a screen reader, and for any system that strips the styles.
HIDDEN = '<span style="font-size:0px">%s</span>'
SPANS = {
    "code": "<code>{}</code>",
    "maths": "<span>{}</span>",
    "variable": "<i>{}</i>",
    "sup": "<sup>{}</sup>",
    "sub": "<sub>{}</sub>",
    "root": f'√{HIDDEN % "("}<span style="border-top:1px solid">{{}}</span>{HIDDEN % ")"}',
    "fraction": (
        '<span style="display:inline-block;vertical-align:middle;text-align:center;margin:0 2px">'
        f'<span style="display:block;border-bottom:1px solid">'
        f"{HIDDEN % '(('}{{}}{HIDDEN % ')/('}</span>"
        f'<span style="display:block">{{}}{HIDDEN % "))"}</span></span>'
    ),
}


def inline(words: str, escape: Callable[[str], str] = html.escape) -> str:
    """Words with their maths and code, which need no MathJax. All text goes through `escape`."""

    def shown(pieces: Iterable[str | Span]) -> str:
        return "".join(
            escape(piece)
            if isinstance(piece, str)
            else SPANS[piece.kind].format(shown(piece.inside), shown(piece.below))
            for piece in pieces
        )

    return shown(words.pieces) if isinstance(words, Rich) else escape(words)


def text(words: str) -> str:
    """Keep text as text, on one line. A `[` that is spelt out opens none of Anki's tags."""
    if isinstance(words, Rich):
        return inline(words, text)
    return not_maths(html.escape(" ".join(words.splitlines()), quote=False).replace("[", "&#91;"))


def paragraph(words: str) -> str:
    return words and f"<p>{text(words)}</p>"


def drawn(picture: Picture) -> bytes:
    """As a PNG. Matplotlib is slow to import, so that waits until there is a picture."""
    from .plotting import png

    return png(picture)


def embedded(picture: Picture) -> str:
    """An address that holds the picture itself."""
    return f"data:image/png;base64,{b64encode(drawn(picture)).decode()}"


def page(content: Iterable[Feedback], address: Callable[[Picture], str] = embedded) -> str:
    """`address` says where a picture is to be found."""
    return "".join(
        image(block, address(block)) if isinstance(block, Picture) else _block(block)
        for block in content
    )


def image(picture: Picture, address: str) -> str:
    alt, width = html.escape(picture.alt), round(picture.inches[0] * PIXELS)
    return f'<p><img src="{address}" alt="{alt}" width="{width}" style="max-width:100%"></p>'


def _block(block: str | Table | Equation | Outcome | Heading | Lines) -> str:
    match block:
        case Outcome(_, words, sentence):
            return f"<p><strong>{text(words)}</strong> {text(sentence)}</p>"
        case Heading(words):
            return f"<p><strong>{text(words)}</strong></p>"
        case Lines(_, label, equations):
            return f"<p><em>{label}</em></p>{page(equations)}"
        case Equation():
            return _equation(block)
        case Table():
            return table_as_html(block, text, styled=True)
    return paragraph(block)


def _equation(equation: Equation) -> str:
    pieces = (rf"\(\displaystyle {html.escape(f, quote=False)}\)" for f in formulas(equation))
    return f"<p>{' '.join(pieces)}</p>"
