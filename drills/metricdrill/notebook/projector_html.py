"""What the projector shows, as HTML for projector.css. A question's words stay plain text."""

from collections.abc import Sequence
from fractions import Fraction

from metricbook.messages import counted
from metricbook.working import Table
from metrictools.html_table import table_as_html

from ..questions.feedback import the_answer
from ..questions.printing.markup import page, text
from ..questions.question import Option, SingleQuestion
from ..questions.summary import whole_percent
from .captions import caption
from .votes import Vote

ORDINALS = ("First vote", "Second vote")
TWO_HANDS = "Everyone votes twice, so shares are of hands."
ONE_SCENARIO = "There is no other scenario for a second vote."

# Only a click that the browser itself sees may fill the screen, so the kernel has no part in it.
FULL_SCREEN = (
    '<button class="jupyter-button" onclick="document.fullscreenElement ? '
    "document.exitFullscreen() : this.closest('.room').requestFullscreen()\">Full screen</button>"
)


def option(letter: str, offered: Option) -> str:
    return f'<div class="room-line"><b>{letter}</b><span>{text(offered.text)}</span></div>'


def revealed(letter: str, offered: Option, share: Fraction | None) -> str:
    """The option with its mark, its share of the hands, and why someone would pick it."""
    sign, kind = ("✓", "room-right") if offered.correct else ("✗", "room-wrong")
    convention = offered.mistake and offered.mistake.convention
    why = ("Another convention. " if convention else "") + text(offered.feedback)
    tally = bar = ""
    if share is not None:
        tally = f"<em>{whole_percent(share)}</em>"
        bar = f'<div class="room-bar"><i style="width:{float(share):.1%}"></i></div>'
    line = f'<div class="room-line"><b>{sign} {letter}</b><span>{text(offered.text)}</span>{tally}'
    return f'<div class="{kind}">{line}</div>{bar}<p class="room-why">{why}</p></div>'


def outcome(votes: Sequence[Vote], alone: bool) -> str:
    """The key, and the share who had it in each vote so far. `alone` if it has no variant."""
    shares = "".join(
        f"<div>{name}<strong>{_share_right(vote)}</strong>{_hands(vote)}</div>"
        for name, vote in zip(ORDINALS, votes, strict=False)
    )
    question = votes[-1].question
    notes = [TWO_HANDS] if question.kind == "multi" else []
    notes += [ONE_SCENARIO] if alone else []
    key = f'<p class="room-key">{text(the_answer(question))}</p>'
    tallies = f'<div class="room-shares">{shares}</div>'
    return f'<div class="room-outcome">{key}{tallies}{page(notes)}</div>'


def summary(questions: Sequence[SingleQuestion], rounds: Sequence[Sequence[Vote]]) -> str:
    """Each question's votes, with a dash for one that was not taken."""
    rows = []
    for number, (question, votes) in enumerate(zip(questions, rounds, strict=True), 1):
        name = f"{number}. {caption(question)}{'' if votes else ' (skipped)'}"
        rows.append((name, *map(_share_right, votes), *["–"] * (len(ORDINALS) - len(votes))))
    return table_as_html(Table(("Question", *ORDINALS), tuple(rows)), text)


def _share_right(vote: Vote) -> str:
    share = vote.share(vote.right)
    return "–" if share is None else f"{whole_percent(share)} right"


def _hands(vote: Vote) -> str:
    total = sum(vote.hands)
    return f"{vote.right} of {counted(total, 'hand')}" if total else "no hands counted"
