import pytest


@pytest.fixture(autouse=True)
def redraws(monkeypatch):
    """A mark for each redraw of a lab. Making its pixels is slow, so that is left out."""
    marks = []
    monkeypatch.setattr("metricbook.labs.lab.png", lambda *_, **__: marks.append(1) or b"")
    return marks
