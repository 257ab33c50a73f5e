import json
from pathlib import Path

import pytest
from tests.commands import call_metricbook


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    """Save some files, and run `score`: its JSON, or with `fails`, its message."""
    monkeypatch.chdir(tmp_path)

    def score(options, files=(), fails=False):
        for name, text in dict(files).items():
            Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        code, out, err = call_metricbook(monkeypatch, capsys, "score", *options.split(), "--json")
        assert code == 2 * fails, err
        return err if fails else json.loads(out, parse_constant=pytest.fail)

    return score
