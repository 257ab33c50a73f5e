import json

import pytest
from tests.commands import call_metricbook


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    """`metricbook score a.run --qrels a.qrels`, on these texts or bytes."""
    monkeypatch.chdir(tmp_path)

    def score(run, qrels, options=""):
        for name, content in {"a.run": run, "a.qrels": qrels}.items():
            (tmp_path / name).write_bytes(content.encode() if type(content) is str else content)
        words = "score", "a.run", "--qrels", "a.qrels", *options.split()
        return call_metricbook(monkeypatch, capsys, *words)

    return score


@pytest.fixture
def report(score):
    def report(run, qrels, options=""):
        code, out, err = score(run, qrels, options + " --json")
        assert (code, err) == (0, "")
        return json.loads(out, parse_constant=pytest.fail)

    return report
