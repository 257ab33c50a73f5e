"""Damage that would change a score is refused, and the ordinary files that resemble it are read."""

import json
from pathlib import Path

import pytest
from tests.commands import call_metricbook

from metricbook import InputError
from metricbook.contract import gate

SHOPS = "a,10.5,30\nb,20,10\nc,30,20\n"


@pytest.fixture
def score(tmp_path, monkeypatch, capsys):
    def run(table, metric):
        (path := tmp_path / "table").write_bytes(table.encode() if type(table) is str else table)
        words = "score", path, "--truth", "y", "--pred", "p", "-m", metric, "--json"
        code, out, err = call_metricbook(monkeypatch, capsys, *words)
        return err if code == 2 else json.loads(out)["metrics"][metric]

    return run


@pytest.mark.parametrize(
    ("label", "page"),
    [
        ("café", "cp1252"),
        ("niño", "cp1252"),
        ("crème brûlée", "cp1252"),
        ("größe", "cp1252"),
        ("кошка", "cp1251"),
    ],
)
@pytest.mark.parametrize(("before", "after"), [(1, 1), (40, 1), (1, 40)])
def test_two_encodings_cannot_split_a_label(score, label, page, before, after):
    row = f"{label},{label}\n"
    table = f"y,p\n{row * before}".encode() + (row * after).encode(page)
    assert f"mixes two encodings, and line {before + 2} is" in score(table, "accuracy")


@pytest.mark.parametrize(
    ("lucky", "other", "page"),
    [("Ні", "Так звичайно", "cp1251"), ("RÓŻA", "Małgorzata", "cp1250"), ("猫", "一只小狗", "gbk")],
)
def test_a_line_that_is_valid_utf8_by_chance_is_read(score, lucky, other, page):
    assert lucky.encode(page).decode() != lucky
    rows = f"{lucky},{lucky}\n" + f"{other},{other}\n" * 2 + f"{other},{lucky}\n"
    assert score(f"y,p\n{rows}".encode(page), "accuracy") == 0.75


@pytest.mark.parametrize(
    ("table", "metric", "cause"),
    [
        ("id,y,p,sd\n1,10.5,11,3\n20,19,4\n3,30,31,2\n", "mae", "row 3, has fewer cells"),
        ("y,p\nParis,Paris\nRome\nOslo,Oslo\n", "exact_match", "row 3, has fewer cells"),
        ('{"y":0,"p":0}\n{"y":1,"p":0,"p":1}\n', "accuracy", "line 2: an object has two values"),
        ('[{"y":0,"p":0},{"y":1,"p":0,"p":1}]', "accuracy", "two values for 'p'"),
        (f"s,y,p\n{SHOPS}Subtotal,60.5,60\nd,1,2\ne,3,5\nf,7,3\n", "r2", "row 5, says 'Subtotal'"),
        (f"s,y,p\nTotal,70,65\n{SHOPS}", "r2", "row 2, says 'Total'"),
    ],
    ids=range(6),
)
def test_damage_is_refused_by_its_place(score, table, metric, cause):
    assert cause in score(table, metric)


@pytest.mark.parametrize(
    "table",
    [
        "y,p,remark\n1,1\n0,1,odd\n0,0\n1,0\n",
        '{"y":0,"p":0,"p":0}\n{"y":1,"p":0}\n',
        "word,y,p\nthe,0,0\ntotal,1,0\nis,0,1\nlow,1,1\n",
    ],
    ids=range(3),
)
def test_what_only_resembles_damage_is_scored(score, table):
    assert score(table, "accuracy") == 0.5


def contract(data, in_use, metric):
    """A frozen contract whose only limit is the score of the model in use."""
    text = (
        f'format = 3\nharm = "It gets worse."\n[in_use]\n{in_use}\n'
        f'[headline]\nmetric = "{metric}"\nno_worse = true\n[data]\n{data}\n'
    )
    (path := Path("contract.toml")).write_text(text)
    with pytest.raises(InputError, match="not frozen") as refused:
        gate(path)
    path.write_text(text + str(refused.value).splitlines()[-1])
    return path


TEXTS = 'outputs = "new"\nreferences = "truth"', 'outputs = "old"', "exact_match"
LABELS = 'table = "new"\ntruth = "y"\npred = "p"', 'pred = "old"', "accuracy"
RUNS = 'run = "new"\nqrels = "truth"', 'run = "old"', "mrr"
DISTANCES = "q Q0 a 1 0.1 t\nq Q0 b 2 0.5 t\nq Q0 c 3 0.9 t\n"


@pytest.mark.parametrize(
    ("terms", "new", "old", "truth", "cause"),
    [
        (TEXTS, "x\nq\nq\n", "x\n\n\n", "x\ny\nz\n", "2 empty outputs, from row 2"),
        (LABELS, "y,p,old\na,a,a\nb,a,ERROR\nc,a,ERROR\n", "", "", "predicts 'ERROR'"),
        (RUNS, "q Q0 a 1 1 t\n", DISTANCES, "q 0 a 1\n", "best ranks the lowest scores"),
    ],
    ids=["texts", "labels", "run"],
)
def test_a_broken_model_in_use_cannot_lower_the_limit_unasked(
    tmp_path, monkeypatch, terms, new, old, truth, cause
):
    monkeypatch.chdir(tmp_path)
    for name, text in {"new": new, "old": old, "truth": truth}.items():
        Path(name).write_text(text)
    data, in_use, metric = terms
    with pytest.raises(InputError, match=f"{cause}.*in_use.partial = true"):
        gate(contract(data, in_use, metric))
    (check,) = gate(contract(data, f"{in_use}\npartial = true", metric)).checks
    assert float(check.limit) == pytest.approx(1 / 3)


def test_a_number_cannot_pick_between_the_slices_that_it_fits(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("new").write_text("y,p,old,s\n1,1,1,1.1\n1,0,1,1.10\n")
    path = contract(*LABELS[:2], 'accuracy"\nonly = ["1.10"]\nby = "s')
    assert not gate(path).passed
    path.write_text(path.read_text().replace('["1.10"]', "[1.10]"))
    with pytest.raises(InputError, match="in quotation marks"):
        gate(path)


def test_the_model_in_use_may_abstain_where_some_questions_have_no_answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"new": "x\ny\nq\n", "old": "x\n\n\n", "truth": "x\ny\n\n"}.items():
        Path(name).write_text(text)
    assert float(gate(contract(*TEXTS)).checks[0].limit) == pytest.approx(2 / 3)
