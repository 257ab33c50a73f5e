"""The decision table in a notebook: all of it, or one row at a time."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from ..choosing import STEPS, TASKS, Rule, rules_for
from ..display import RUN_ALL, Note, bundle, show
from ..plots.canvas import PIXELS
from ..working import Table
from ..working.markdown import escape, table_as_markdown

STILL = f"*This is one row of the decision table. To pick another, {RUN_ALL}.*"


def four_steps() -> Note:
    return Note("\n".join(f"{n}. {escape(step)}" for n, step in enumerate(STEPS, 1)))


def task_table(*tasks: str) -> Note:
    """These tasks, or all, by what the system puts out."""
    return table(("The system puts out", "Task"), [(TASKS[task], task) for task in tasks or TASKS])


def decision_table(*tasks: str) -> Note:
    """The rows for these tasks, or for all."""
    rules = [rule for task in tasks or TASKS for rule in rules_for(task)]
    return table(
        ("Task", "Failure that cannot ship", "Headline", "Guardrail"),
        [(r.task, r.failure, r.headline.words, r.guardrail.words) for r in rules],
    )


def table(heads: tuple[str, ...], rows: Sequence[tuple[str, ...]]) -> Note:
    """A Markdown table of plain text."""
    return Note(table_as_markdown(Table(heads, tuple(rows)), align=":--"))


class Chooser:
    """Pick a task and a failure, and see the headline metric, the guardrail and the reason."""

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
        "Headline": f"{rule.headline.words}.",
        "Guardrail": f"{rule.guardrail.words}.",
        "Why": rule.reason,
        f"Why not {rule.tempting}": rule.why_not,
    }
    return "\n>\n".join(f"> **{escape(label)}:** {escape(words)}" for label, words in lines.items())
