"""Running a notebook never calls a lab's callbacks, so these tests move the controls."""

import pytest
from tests.notebooks.workbook import LABS

from metricbook.plots.canvas import png
from metrictools.jupyter.stills import WIDGET

pytestmark = [pytest.mark.slow, pytest.mark.filterwarnings("error::UserWarning")]


def ends(control):
    if hasattr(control, "options"):
        options = control.options
        options = list(options.items() if isinstance(options, dict) else options)
        return [o[1] if isinstance(o, tuple) else o for o in (options[0], options[-1])]
    if isinstance(control.value, str):
        return ["", "word " * 1000]
    return [control.min, control.max] if hasattr(control, "min") else [False, True]


def test_a_lab_shows_a_widget_and_a_still():
    lab = LABS["losses.losses_lab"]()
    data, metadata = lab._repr_mimebundle_()
    assert {WIDGET, "image/png"} <= data.keys()
    assert metadata["image/png"]["alt"] == lab.caption


@pytest.mark.parametrize("name", LABS)
def test_every_control_and_button_works_and_leaves_no_trace(name, redraws):
    lab = LABS[name]()
    start = {control: control.value for control in lab.controls}
    caption, picture = lab.caption, png(lab.figure, small=False)
    low, high = ({control: ends(control)[end] for control in start} for end in (0, 1))
    for settings in [low, *(low | {control: high[control]} for control in start), high]:
        lab.set(settings)
        assert "nan" not in lab.caption.lower().replace(",", " ").replace(".", " ").split()
    lab.figure.draw_without_rendering()
    lab.set(start)
    assert lab.caption == caption
    assert png(lab.figure, small=False) == picture

    redraws.clear()
    buttons = [button for button in lab.buttons if not button.disabled]
    for button in buttons:
        for callback in button._click_handlers.callbacks:  # click() would swallow an exception
            callback(button)
    assert len(redraws) == len(buttons)

    lab.set(start)
    control = lab.controls[0]
    control.value = next(end for end in ends(control) if end != control.value)
    assert lab.caption != caption
