"""`score` with a probability for each class, with --ignore, and with --is-class."""

import re
from pathlib import Path

import numpy as np
import pytest
from sklearn import metrics as sk

import metricbook as mb
from metricbook.contract import gate, read_contract, write_contract

PETS = """animal,p_cat,p_dog,p_bird
cat,0.7,0.2,0.1
dog,0.1,0.8,0.1
bird,0.3,0.3,0.4
cat,0.3,0.5,0.2
dog,0.2,0.5,0.3
bird,0.5,0.2,0.3
"""
ALL = "t.csv --truth animal --score p_cat --score p_dog --score p_bird"
PADDED = "y,p\n1,1\n0,0\n-100,1\n-100,0\n1,0\n"


@pytest.mark.parametrize("name", ["p_{}", "{}", "prob_{}", "{}_prob", "P({})", "model.{}"])
def test_columns_are_matched_to_classes_by_name(score, name):
    table, options = (re.sub(r"p_(\w+)", lambda m: name.format(m[1]), x) for x in (PETS, ALL))
    found = score(options, {"t.csv": table})["metrics"]
    assert found["cross_entropy"] == pytest.approx(0.7662003360564857)
    assert found["roc_auc"] == pytest.approx(0.8958333333333334)
    assert found["accuracy"] == pytest.approx(4 / 6)


@pytest.mark.slow
@pytest.mark.parametrize(("n", "width"), [(60, 2), (60, 3), (1100, 5)])
def test_values_and_slices_are_those_of_scikit_learn(score, n, width):
    rng = np.random.default_rng(0)
    p, y = rng.dirichlet(np.ones(width), n), np.arange(n) // 2 % width
    lines = [f"{y[i]},{i % 2}," + ",".join(map(str, p[i, ::-1])) for i in range(n)]
    names = [f"p{c}" for c in reversed(range(width))]
    options = "t.csv --truth y --by g -m roc_auc -m brier -m log_loss -m macro_f1 --score "
    table = "\n".join([",".join(["y", "g", *names]), *lines])
    found = score(options + " --score ".join(names), {"t.csv": table})
    for ours, rows in [(found, slice(None)), (found["slices"]["0"], slice(0, n, 2))]:
        truth, each = y[rows], p[rows]
        assert list(ours["metrics"].values()) == pytest.approx(
            [
                sk.roc_auc_score(truth, each if width > 2 else each[:, 1], multi_class="ovr"),
                sk.brier_score_loss(truth, each),
                sk.log_loss(truth, each),
                sk.f1_score(truth, each.argmax(axis=1), average="macro"),
            ]
        )
    assert found["baseline"]["log_loss"] == pytest.approx(np.log(width), abs=1e-3)


def test_one_class_intervals_and_a_second_file(score, monkeypatch):
    monkeypatch.setattr("metrictools.comparing.intervals.MOST_RESAMPLES", 40)
    files = {"t.csv": PETS, "old.csv": PETS.replace("0.7,0.2", "0.2,0.7")}
    found = score(f"{ALL} --positive cat -m roc_auc -m recall", files)
    assert found["metrics"] == {"roc_auc": 6.5 / 8, "recall": 0.5}
    found = score(f"{ALL} -m log_loss --interval --against old.csv")
    assert found["against"]["log_loss"]["difference"] == pytest.approx(np.log(0.2 / 0.7) / 6)
    low, high = found["intervals"]["log_loss"]
    assert low < 0.766 < high


@pytest.mark.parametrize(
    ("options", "table", "message"),
    [
        (ALL.removesuffix(" --score p_bird"), PETS, "none is named for 'bird'"),
        (f"{ALL} --score p_cat", PETS, "both name the class 'cat'"),
        (ALL, PETS.replace("0.8", "0.5"), "row 3 adds up to 0.7"),
        (ALL, PETS.replace("0.8", "8"), "8 is not a probability"),
        (f"{ALL} --threshold 0.5", PETS, "no --threshold"),
        (f"{ALL} --against p_cat", PETS, "names a file"),
        ("t.csv --truth y --pred p --ignore 1", "y,p\n1,1\n", "every row"),
        ("t.csv --truth y --pred p --task text --ignore 1", PADDED, "Leave out --ignore"),
        ("t.csv --truth y --pred p", "y,p\nEU,EU\nNA,EU\n", "--is-class NA"),
    ],
)
def test_refusals(score, options, table, message):
    assert message in score(options, {"t.csv": table}, fails=True)


@pytest.mark.parametrize("option", ["--ignore=-100", "--ignore -100", "--ignore=-100.0"])
def test_ignored_rows_are_counted_and_not_read(score, option):
    found = score(
        f"t.csv --truth y --pred p {option}", {"t.csv": PADDED.replace("-100,0", "-100,")}
    )
    assert (found["size"], found["metrics"]["accuracy"]) == (3, pytest.approx(2 / 3))
    notes = " ".join(found["notes"])
    assert "Left out: 2 rows" in notes
    assert "skipped" not in notes


@pytest.mark.parametrize("option", ["--is-class NA", "--positive NA"])
def test_a_class_may_be_called_na(score, option):
    found = score(
        f"t.csv --truth y --pred p {option} -m accuracy", {"t.csv": "y,p\nEU,NA\nNA,NA\n"}
    )
    assert found["metrics"] == {"accuracy": 0.5}


def frozen(folder, table, data):
    (folder / "t.csv").write_text(table)
    head, path = f'format = 2\nharm = "x"\n[data]\ntable = "t.csv"\n{data}\n', folder / "c.toml"
    limit = '\n[headline]\nmetric = "accuracy"\nat_least = 0.6\n'
    path.write_text(head + limit)
    with pytest.raises(mb.InputError, match="not frozen") as error:
        gate(path)
    path.write_text(head + str(error.value).splitlines()[-1] + limit)
    return path


@pytest.mark.parametrize(
    ("table", "data"),
    [
        (PETS, 'truth = "animal"\nscore = ["p_cat", "p_dog", "p_bird"]'),
        (PADDED, 'truth = "y"\npred = "p"\nignore = -100'),
        ("y,p\nEU,NA\nNA,NA\nEU,EU\n", 'truth = "y"\npred = "p"\nis_class = ["NA"]'),
    ],
)
def test_a_contract_carries_them(tmp_path: Path, table, data):
    write_contract(read_contract(frozen(tmp_path, table, data)), tmp_path / "again.toml")
    assert float(gate(tmp_path / "again.toml").checks[0].score) == pytest.approx(2 / 3)
    assert "format = 2" in (tmp_path / "again.toml").read_text()
