"""A camera to adjust, and the decision table: all of it, or one row at a time."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

import metricbook as mb

from ..choosing import STEPS, TASKS, Rule, rules_for
from ..display import RUN_ALL, Note, bundle, show
from ..plots.canvas import INK, PIXELS, canvas, draw_scores, score_axes
from ..working import Table
from ..working.markdown import escape, table_as_markdown
from .lab import Lab, slider

STILL = f"*This is one row of the decision table. To pick another, {RUN_ALL}.*"
CAMERA_B = mb.Confusion(tp=9, fn=1, fp=11, tn=79)


def camera_lab(start: mb.Confusion = CAMERA_B, recall: float = 0.8, precision: float = 0.3) -> Lab:
    """Choose which parts a camera stops, and see whether it meets the two floors."""
    cracked, good = start.tp + start.fn, start.fp + start.known_tn()
    tp = slider("cracked parts stopped", start.tp, 0, cracked)
    fp = slider("good parts stopped", start.fp, 0, good)
    figure, (bars,) = canvas(height=2.2)
    score_axes(bars, ["accuracy", "recall", "precision"])
    bars.plot([recall, precision], [1, 2], "|", color=INK, ms=32, mew=2, zorder=3)
    bars.set_xlabel("score (black marks are floors)")

    def draw() -> str:
        c = mb.Confusion(tp=tp.value, fn=cracked - tp.value, fp=fp.value, tn=good - fp.value)
        r, p = mb.recall(c), mb.precision(c)
        draw_scores(bars, [mb.accuracy(c), r, p])
        checks = ("recall", r, recall), ("precision", p, precision)
        failed = [name for name, score, floor in checks if score.undefined or score < floor]
        verdict = f"fails on {' and '.join(failed)}" if failed else "passes"
        return f"Misses: {c.fn}. False alarms: {c.fp}. This camera {verdict}."

    lab = Lab(figure, [tp, fp], draw)
    lab.preset("Stop nothing", {tp: 0, fp: 0})
    lab.preset("Stop everything", {tp: cracked, fp: good})
    return lab


def four_steps() -> Note:
    return Note("\n".join(f"{n}. {escape(step)}" for n, step in enumerate(STEPS, 1)))


def task_table(*tasks: str) -> Note:
    """These tasks, or all, by what the system puts out."""
    return table(("The system puts out", "Task"), [(TASKS[task], task) for task in tasks or TASKS])


def decision_table(*tasks: str) -> Note:
    """The rows for these tasks, or for all."""
    rules = [rule for task in tasks or TASKS for rule in rules_for(task)]
    return table(
        ("Task", "Failure that cannot ship", "Primary metric", "Guardrail"),
        [(r.task, r.failure, r.headline.words, r.guardrail.words) for r in rules],
    )


def table(heads: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> Note:
    """A Markdown table of plain text."""
    return Note(table_as_markdown(Table(heads, tuple(rows)), align=":--"))


class Chooser:
    """Pick a task and a failure, and see the primary metric, the guardrail and the reason."""

    def __init__(self) -> None:
        tasks = [(f"{output} ({task})", task) for task, output in TASKS.items()]
        self.task = widgets.RadioButtons(options=tasks, layout={"width": "auto"})
        self.failure = widgets.RadioButtons(layout={"width": "auto"})
        self.advice = widgets.Output()
        self.widget = widgets.VBox(
            [
                widgets.HTML("<b>What does the system put out?</b>"),
                self.task,
                widgets.HTML("<b>Which failure cannot ship?</b>"),
                self.failure,
                self.advice,
            ],
            layout={"max_width": f"{PIXELS}px"},
        )
        self.task.observe(self._offer_failures, "value")
        self.failure.observe(self._advise, "value")
        self._offer_failures()

    def _offer_failures(self, _: object = None) -> None:
        self.failure.options = [(rule.failure, rule) for rule in rules_for(self.task.value)]
        self.failure.index = 0
        self._advise()

    def _advise(self, _: object = None) -> None:
        if rule := self.failure.value:  # None for a moment, while the options are replaced
            show(self.advice, _advice(rule))

    def _repr_mimebundle_(self, **_: object) -> Any:
        """The live widget, and the chosen row for wherever a widget cannot show."""
        rule = self.failure.value
        asked = f"**Task:** {rule.task}. **Failure that cannot ship:** {escape(rule.failure)}."
        return bundle(self.widget, f"{asked}\n\n{_advice(rule)}\n\n{STILL}")


def _advice(rule: Rule) -> str:
    lines = {
        "Primary metric": f"{rule.headline.words}.",
        "Guardrail": f"{rule.guardrail.words}.",
        "Why": rule.reason,
        f"Why not {rule.tempting}": rule.why_not,
    }
    return "\n>\n".join(f"> **{escape(label)}:** {escape(words)}" for label, words in lines.items())
