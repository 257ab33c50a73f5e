"""What the quiz and the projector share: their buttons, and the styles and keys in the browser."""

import html
from collections.abc import Callable
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any

import ipywidgets as widgets

Actions = dict[str, Callable[[], None]]  # by the label of the button


class ButtonRow:
    """The buttons on offer now. A double click never presses the next one as well.

    A button that was replaced does nothing, and controls.css makes a new one wait for a moment.
    """

    def __init__(self, usual_style: str = "primary") -> None:
        self._usual_style = usual_style
        self.buttons: dict[str, widgets.Button] = {}
        self.widget = styled(widgets.HBox(), "drill-buttons")

    def offer(self, actions: Actions) -> None:
        """Replace the buttons. The last action is the usual one."""
        replaced, self.buttons = self.buttons, {}
        for label, action in actions.items():
            style = self._usual_style if label == list(actions)[-1] else ""
            self.buttons[label] = widgets.Button(description=label, button_style=style)
            self.buttons[label].on_click(
                lambda button, action=action: button in self.buttons.values() and action()
            )
        self.widget.children = list(self.buttons.values())
        for button in replaced.values():
            button.close()


def frame(stylesheet: Traversable, *parts: widgets.Widget) -> widgets.VBox:
    """The parts in a column, with this stylesheet, keeping plain keys from JupyterLab."""
    css = _read("controls.css") + stylesheet.read_text(encoding="utf-8")
    script = html.escape(_read("controls.js"))
    # A script element in a widget never runs, but a style element's load handler does.
    head = widgets.HTML(f'<style onload="{script}">{css}</style>', layout={"display": "none"})
    return styled(widgets.VBox([head, *parts]), "drill")


def styled(widget: widgets.Widget, css_class: str) -> Any:
    return widget.add_class(css_class)


def _read(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")
