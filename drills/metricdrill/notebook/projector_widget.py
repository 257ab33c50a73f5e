"""The projector: a question for the whole room, a show of hands, the reveal, a second vote.

It records nothing: the hands are the room's, not the answers of whoever owns the laptop.
"""

import re
from collections.abc import Sequence
from functools import partial
from importlib.resources import files
from typing import Any

import ipywidgets as widgets

from metricbook.display import RUN_ALL, bundle, show
from metricbook.working.notation import LATEX

from ..questions.feedback import working
from ..questions.printing import markup
from ..questions.printing.markdown import printed
from ..questions.question import NumericQuestion, SingleQuestion
from . import projector_html, votes
from .controls import Actions, ButtonRow, frame, styled
from .votes import Vote

HANDS = re.compile("[0-9]{0,4}")
LONG_WORKING = 17  # lines of Markdown; from here on it needs the question's room too


def projector(
    *topics: str,
    n: int = 5,
    seed: int | None = None,
    skills: Sequence[str] | str = (),
    core: bool = False,
) -> "Projector":
    """`n` questions for a class to vote on, from these topics or from all.

    `skills=["f1", "fbeta"]` asks just those, in that order. A seed fixes every question.
    `core=True` asks only what the chapters teach before "Going further".
    """
    names = [skills] if isinstance(skills, str) else list(skills)
    return Projector(votes.pairs(n, topics, names, seed, core))


class Projector:
    """Each pair is a question and its variant for the second vote, if it has one."""

    def __init__(self, pairs: Sequence[tuple[SingleQuestion, SingleQuestion | None]]) -> None:
        self._pairs, self.stage = pairs, ""
        self.title, self.stem, self.outcome, self.notice = (widgets.HTML() for _ in range(4))
        self.working = styled(widgets.Output(), "room-working")
        self._bar, self._restart = ButtonRow(), ButtonRow()
        self.options = styled(widgets.VBox(), "room-options")
        column = [styled(self.stem, "room-stem"), self.outcome, self._restart.widget]
        left = styled(widgets.VBox(column), "room-left")
        self._body = styled(widgets.HBox([left, self.options, self.working]), "room-body")
        full_screen = widgets.HTML(projector_html.FULL_SCREEN)
        top = widgets.HBox([styled(self.title, "room-title"), self._bar.widget, full_screen])
        parts = [styled(top, "room-top"), styled(self.notice, "room-notice"), self._body]
        self.widget = styled(frame(files(__package__) / "projector.css", *parts), "room")
        self._start()

    @property
    def buttons(self) -> dict[str, widgets.Button]:
        return self._bar.buttons | self._restart.buttons

    def _start(self) -> None:
        self.rounds: list[list[Vote]] = []
        self._restart.offer({})
        self._next()

    def _next(self) -> None:
        if len(self.rounds) == len(self._pairs):
            self.title.value, self.outcome.value = "How the room voted", ""
            asked = [first for first, _ in self._pairs]
            self.stem.value = projector_html.summary(asked, self.rounds)
            self._stage("summary", {})
            # It erases the votes, so it stands well away from where Finish was.
            self._restart.offer({"Start again": self._start})
            return
        first, self._variant = self._pairs[len(self.rounds)]
        self.rounds.append([])
        self._ask(first)

    def _ask(self, question: SingleQuestion) -> None:
        self.question, self._turn = votes.ballot(question), len(self.rounds[-1])
        self.stem.value, self.outcome.value = markup.page(question.stem), ""
        place = f"Question {len(self.rounds)} of {len(self._pairs)}"
        self.title.value = f"{place} · {projector_html.ORDINALS[self._turn].lower()}"
        self.labels, self.hands = {}, {}
        for letter, option in self.question.lettered.items():
            self.labels[letter] = widgets.HTML(projector_html.option(letter, option))
            box = widgets.Text(placeholder="hands", description=f"Hands for {letter}")
            box.observe(self._recount, "value")
            self.hands[letter] = box
        self.options.children = [
            styled(widgets.HBox([self.labels[letter], box]), "room-option")
            for letter, box in self.hands.items()
        ]
        self.options.remove_class("room-numbers")
        if isinstance(question, NumericQuestion):
            self.options.add_class("room-numbers")
        if question.options:
            self._vote()
        else:
            self._stage("think", {"Skip": self._next, "Show options": self._vote})

    def _vote(self) -> None:
        self._stage("vote", {"Skip": self._next, "Reveal": self._reveal})

    def _recount(self, _: object) -> None:
        """A miscount can be mended after the reveal."""
        if self.stage == "reveal":
            self._count()

    def _count(self) -> bool:
        """Take the vote and show it, unless a box cannot be read."""
        typed = {letter: box.value.strip() for letter, box in self.hands.items()}
        unread = ", ".join(letter for letter, hands in typed.items() if not HANDS.fullmatch(hands))
        self.notice.value = unread and f"Type the hands for {unread} as a whole number, up to 9999."
        if unread:
            return False
        vote = Vote(self.question, tuple(int(hands or 0) for hands in typed.values()))
        self.rounds[-1][self._turn :] = [vote]
        for (letter, option), hands in zip(self.question.lettered.items(), vote.hands, strict=True):
            self.labels[letter].value = projector_html.revealed(letter, option, vote.share(hands))
        self.outcome.value = projector_html.outcome(self.rounds[-1], alone=self._variant is None)
        return True

    def _reveal(self) -> None:
        if self._count():
            self._show_votes()

    def _show_votes(self) -> None:
        """The last count that could be read, with the boxes, so that a slip can be mended."""
        actions = self._onwards()
        if isinstance(self.question, NumericQuestion):
            actions["Working"] = self._work
        self._stage("reveal", actions)
        self._count()

    def _work(self) -> None:
        assert isinstance(self.question, NumericQuestion)
        markdown = printed(working(self.question, LATEX))
        stage = "working" if markdown.count("\n") < LONG_WORKING else "long-working"
        self._stage(stage, {"Votes": self._show_votes} | self._onwards())
        show(self.working, markdown)

    def _onwards(self) -> Actions:
        last = len(self.rounds) == len(self._pairs)
        actions: Actions = {"Finish" if last else "Next question": self._next}
        if self._variant is not None and self._turn == 0:
            actions["Second vote"] = partial(self._ask, self._variant)
        return actions

    def _stage(self, stage: str, actions: Actions) -> None:
        """Show one stage, as projector.css lays it out. The last action is the usual one."""
        self._body.remove_class(f"room-at-{self.stage}").add_class(f"room-at-{stage}")
        self.stage, self.notice.value = stage, ""
        show(self.working, "")
        self._bar.offer(actions)

    def _repr_mimebundle_(self, **_: object) -> Any:
        return bundle(self.widget, f"*To project questions for a vote, {RUN_ALL}.*")
