"""A typed candidate, its matches marked on the words, and its scores."""

import html

import ipywidgets as widgets

import metricbook as mb

from ..examples import REFUND_CANDIDATES, REFUND_REFERENCE
from ..metrics.matching import Word, marks
from ..plots.canvas import BLUE, INK, ORANGE, PIXELS, canvas, draw_scores, score_axes
from ..working import Working, show
from .lab import Lab

LONGEST = 200  # characters that are scored
CHIP = "display:inline-block;line-height:1.4;padding:1px 5px;border-radius:4px;"
STYLES = {
    "matched": f"background:{BLUE};color:white;font-weight:bold",
    "clipped": f"background:{ORANGE};color:{INK};text-decoration:line-through",
    "": f"background:#EEEEEE;color:{INK}",
}
KEY = Word("matched", "matched"), Word("clipped", "clipped"), Word("not matched", "")


def text_lab(
    reference: str = REFUND_REFERENCE, candidate: str = REFUND_CANDIDATES["a word dropped"]
) -> Lab:
    """Type a candidate: the matching words light up, and every score follows."""
    typed, wanted = (
        widgets.Text(text, description=label, layout={"width": f"{PIXELS - 6}px"})
        for label, text in [("candidate", candidate), ("reference", reference)]
    )
    words = widgets.HTML()
    figure, panels = canvas(1, 1, height=2.5)
    for panel, group in zip(panels, _scores("", ""), strict=True):
        score_axes(panel, list(group))
        panel.set_xlim(0, 1.35)

    def draw() -> str:
        left, right = _scores(wanted.value[:LONGEST], typed.value[:LONGEST])
        draw_scores(panels[0], list(left.values()))
        draw_scores(panels[1], list(right.values()))
        words.value = _marked(marks(left["BLEU"]) | {"key": list(KEY)})
        caption = (
            f"BLEU is {show(left['BLEU'])}, ROUGE-1 recall is {show(right['ROUGE-1 recall'])} "
            f"and ROUGE-L F1 is {show(right['ROUGE-L F1'])}."
        )
        if typed.value.strip() and wanted.value.strip():
            caption += _why_zero(left["BLEU"])
        for box in typed, wanted:
            if not box.value.strip():
                caption += f" The {box.description} is empty. Type a sentence in its box."
            elif len(box.value) > LONGEST:
                caption += f" Only the first {LONGEST} characters of the {box.description} count."
        return caption

    lab = Lab(figure, [typed, wanted, words], draw)
    for label, text in REFUND_CANDIDATES.items():
        lab.preset(label.capitalize(), {typed: text, wanted: REFUND_REFERENCE})
    return lab


def _scores(reference: str, candidate: str) -> tuple[dict[str, Working], dict[str, Working]]:
    """BLEU with its parts, and the other scores."""
    bleu = mb.bleu(reference, candidate, lowercase=True)
    parts = {f"{n}-gram precision": bleu.part(f"p{n}") for n in (1, 2, 3, 4)}
    return parts | {"brevity penalty": bleu.part("BP"), "BLEU": bleu}, {
        "ROUGE-1 precision": mb.rouge(reference, candidate, measure="precision"),
        "ROUGE-1 recall": mb.rouge(reference, candidate, measure="recall"),
        **{f"ROUGE-{kind} F1": mb.rouge(reference, candidate, kind) for kind in "12L"},
        "token F1": mb.token_f1(reference, candidate),
        "exact match": mb.exact_match(reference, candidate),
    }


def _why_zero(bleu: Working) -> str:
    """A sentence on the first precision that makes BLEU 0, if there is one."""
    for n in 1, 2, 3, 4:
        if bleu.part(f"matched {n}-grams") == 0:
            some = bleu.part(f"{n}-grams") > 0
            cause = f"No {n}-gram matches" if some else f"The candidate is too short for a {n}-gram"
            return f" {cause}, and BLEU needs a match of every length from 1 to 4."
    return ""


def _marked(rows: dict[str, list[Word]]) -> str:
    """The rows as HTML. The two classes stop Jupyter from typesetting text between dollar signs."""
    lines = (
        f'<b style="display:inline-block;width:80px">{label}</b>'
        + " ".join(
            f'<span style="{CHIP}{STYLES[word.mark]}">{html.escape(word.text)}</span>'
            for word in row
        )
        for label, row in rows.items()
        if label not in ("3-grams", "4-grams")
    )
    style = f"max-width:{PIXELS - 6}px;overflow-wrap:anywhere"
    return f'<div class="tex2jax_ignore mathjax_ignore" style="{style}">{"<br>".join(lines)}</div>'
