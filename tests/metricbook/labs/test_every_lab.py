"""Running a notebook never calls a lab's callbacks, so these tests move the controls."""

import pytest
from tests.notebooks.workbook import LABS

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
def test_every_control_and_button_works_and_leaves_no_trace(name, monkeypatch):
    lab = LABS[name]()
    start = {control: control.value for control in lab.controls}
    data, metadata = lab._repr_mimebundle_()
    assert {WIDGET, "image/png"} <= data.keys()
    assert metadata["image/png"]["alt"] == lab.caption
    caption, picture = lab.caption, png(lab.figure, small=False)
    corners = [{control: ends(control)[end] for control in start} for end in (0, 1)]
    for corner in corners:
        lab.set(corner)

    # Making the pixels is the slow part. From here on, the marks and captions are enough.
    redraws = []
    monkeypatch.setattr("metricbook.labs.lab.png", lambda *_, **__: redraws.append(1) or b"")
    for corner, opposite in corners, corners[::-1]:
        for settings in [corner, *(corner | {c: opposite[c]} for c in start)]:
            lab.set(settings)
            assert "nan" not in lab.caption.lower().replace(",", " ").replace(".", " ").split()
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
