"""Running a notebook never calls a lab's callbacks, so these tests move the controls."""

import pytest
from tests.notebooks.workbook import LABS

from metricbook.labs.lab import Lab
from metricbook.plots.canvas import png
from metrictools.jupyter.stills import WIDGET

pytestmark = [
    pytest.mark.parametrize("name", LABS),
    pytest.mark.filterwarnings("error::UserWarning"),
]


def ends(control):
    if hasattr(control, "options"):
        options = control.options
        options = list(options.items() if isinstance(options, dict) else options)
        return [o[1] if isinstance(o, tuple) else o for o in (options[0], options[-1])]
    if isinstance(control.value, str):
        return ["", "word " * 1000]
    return [control.min, control.max] if hasattr(control, "min") else [False, True]


@pytest.mark.slow
def test_it_draws_at_the_ends_of_every_range_and_leaves_no_trace(name):
    lab = LABS[name]()
    start = {control: control.value for control in lab.controls}
    lab.redraw()
    caption, picture = lab.caption, png(lab.figure, small=False)
    for end in 0, 1:
        corner = {control: ends(control)[end] for control in start}
        for settings in [corner, *(corner | {c: ends(c)[1 - end]} for c in start)]:
            lab.set(settings)
            assert "nan" not in lab.caption.lower().replace(",", " ").replace(".", " ").split()
    lab.set(start)
    assert lab.caption == caption
    assert png(lab.figure, small=False) == picture


@pytest.mark.slow
def test_a_control_changes_what_is_shown(name):
    lab = LABS[name]()
    before, control = lab.caption, lab.controls[0]
    control.value = next(end for end in ends(control) if end != control.value)
    assert lab.caption != before


@pytest.mark.slow
def test_every_button_works(name, monkeypatch):
    lab, redraws = LABS[name](), []
    monkeypatch.setattr(Lab, "redraw", lambda self: redraws.append(self._draw()))
    buttons = [button for button in lab.buttons if not button.disabled]
    for button in buttons:
        for callback in button._click_handlers.callbacks:  # click() would swallow an exception
            callback(button)
    assert len(redraws) == len(buttons)


@pytest.mark.slow
def test_it_shows_a_widget_and_a_still(name):
    lab = LABS[name]()
    data, metadata = lab._repr_mimebundle_()
    assert {WIDGET, "image/png"} <= data.keys()
    assert metadata["image/png"]["alt"] == lab.caption
