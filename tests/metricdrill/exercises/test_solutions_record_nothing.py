"""Running the worked answers must not count as the learner's own work."""

import json

from tests.commands import ROOT

from metricdrill.exercises.confusion import fraud_precision
from metricdrill.exercises.exercise import Exercise
from metricdrill.learner.store import Store


def test_the_first_cell_of_each_solutions_notebook_stops_the_recording(monkeypatch):
    for path in (ROOT / "solutions").glob("*.ipynb"):
        monkeypatch.setattr(Exercise, "recording", True)
        cells = json.loads(path.read_text("utf-8"))["cells"]
        exec("".join(next(cell for cell in cells if cell["cell_type"] == "code")["source"]), {})
        assert fraud_precision.check(fraud_precision.key)
    assert Store().attempts() == []
    monkeypatch.setattr(Exercise, "recording", True)
    fraud_precision.check(fraud_precision.key)
    assert len(Store().attempts()) == 1
