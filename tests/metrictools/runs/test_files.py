"""Runs and judgments as people save them, and the faults that they can have."""

import gzip
from itertools import accumulate, pairwise

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from metricbook import InputError
from metrictools.progress import listening
from metrictools.runs import lines
from metrictools.runs.judged import RunSource
from metrictools.scoring.measure import Measure

RUN = "07 Q0 a#1 1 3.5 t\n07 Q0 é 2 2.5 t\n7 Q0 01 1 -1 t\n7 Q0 1 2 -2 t\n"
QRELS = "07 0 é 1\n07 0 a#1 -1\n7 0 1 2\n7 0 x 1\n"
AP = {"07": {"map": 0.5}, "7": {"map": 0.25}}

SAVED = {
    "as it is": lambda text: text,
    "comments": lambda text: "# 7 Q0 1 1 9\n#k = 10\n  #made on May 3\n" + text + "# end",
    "a result commented out": lambda text: text + "#" + text.splitlines()[0] + "\n",
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \t\n"),
    "interleaved": lambda text: "".join(text.splitlines(True)[i] for i in (3, 0, 2, 1)),
    "extra fields": lambda text: text.replace("\n", " more # words\n", 2),
    "tabs": lambda text: text.replace(" ", "\t"),
    "padded": lambda text: " " + text.replace(" ", " \t ").replace("\n", " \n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "no last newline": str.rstrip,
    "no tag": lambda text: text.replace(" t\n", "\n"),
    "0 for Q0": lambda text: text.replace("Q0", "0"),
    "minus signs": lambda text: text.replace("-", "−"),
    "whole numbers with a point": lambda text: text.replace(" 2", " 2.0").replace("2.0.5", "2.5"),
    "a header": lambda text: (
        ("q Q0 doc rank Score tag\n" if "Q0" in text else "q i d rel\n") + text
    ),
    "coloured": lambda text: text.replace("07", "\x1b[32m07\x1b[0m"),
    "two files joined": lambda text: "\ufeff" + text.replace("\n7", "\n\ufeff7", 1),
    "gzip": lambda text: gzip.compress(text.encode("utf-16")),
    "UTF-16": lambda text: text.encode("utf-16"),
}


@pytest.mark.parametrize("chunk", [lines.CHUNK, 5])
@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_either_file_reads_the_same_however_it_is_saved(report, monkeypatch, saved, chunk):
    monkeypatch.setattr(lines, "CHUNK", chunk)
    assert report(saved(RUN), QRELS, "-m map")["per_query"] == AP
    assert report(RUN, saved(QRELS), "-m map")["per_query"] == AP


@pytest.mark.parametrize("chunk", [lines.CHUNK, 5])
@pytest.mark.parametrize(
    ("result", "judgment", "cause"),
    [
        ("07 Q0 é 9 0 t", "", "a.run, lines 3 and 6: query '07' has document 'é' twice"),
        ("9 Q0 z 1 1 t\n9 Q0 z 2 0 t", "", "a.run, lines 6 and 7: query '9'"),
        ("", "7 0 1 2\n7 0 1 1", "lines 4 and 7: query '7' has document '1' twice, with grades 2"),
        ("7 Q0 z 3 NaN t", "", "a.run, line 6: the score is NaN"),
        ("7 Q0 z 3 None t", "", "a.run, line 6: the score 'None' is not a number"),
        ("7 Q0 z 3 2,5 t", "", "Write it as in 1234.5"),
        ("7 Q0 z 3 2.", "", "a.run, line 6: '7 Q0 z 3 2.' has 5 fields"),
        ("7 Q0 z 3 1\n7 7 Q0 y 3 1 t", "", "a.run, line 6"),
        ("7,Q0,z,3,1,t", "", "Separate them with spaces or tabs"),
        ("7 Q0 z 0.93 3 t", "", "line 6: the rank '0.93' is not a whole number"),
        ("7 Q0 my file 3 0.5 t", "", "An id cannot have a space"),
        ("7\tQ0\tpage 2\t3\t0.5\tt", "", "'page 2' has a space in it"),
        ("", "7\t0\tpage 2\t1", "a.qrels, line 6: 'page 2' has a space in it"),
        ("", "7 z 1", "a.qrels, line 6: '7 z 1' has 3 fields"),
        ("", "7 0 z 0.5", "a.qrels, line 6: the grade '0.5' is not a whole number"),
        ("", "7 0 z nan", "the grade 'nan' is not a whole number"),
        ("", "7 0 z 99999999999999999999", "is beyond"),
    ],
)
def test_a_bad_line_is_named(score, monkeypatch, chunk, result, judgment, cause):
    monkeypatch.setattr(lines, "CHUNK", chunk)
    code, out, err = score(f"#\n{RUN}{result}", f"\n{QRELS}{judgment}")
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err


@pytest.mark.parametrize(
    ("run", "qrels", "cause"),
    [
        (QRELS, RUN, "Are the run and --qrels swapped?"),
        (RUN, RUN, "a.qrels, line 1: it reads as a run's result"),
        ("", QRELS, "a.run is empty"),
        (RUN, "# none\n", "a.qrels has no judgments"),
        (
            gzip.compress(RUN.encode())[:-9],
            QRELS,
            "a.run is compressed with gzip, and is cut short",
        ),
        (RUN, "q7 0 x 1", "No query is in both files. a.run has '07', '7', and a.qrels has 'q7'"),
    ],
    ids=range(6),
)
def test_the_wrong_file_is_named(score, run, qrels, cause):
    code, out, err = score(run, qrels)
    assert (code, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("tables.textfile.MOST_LINES", "over 3 lines"), ("runs.lines.MOST_BYTES", "limit")],
)
def test_too_large_a_file_is_refused_before_any_line_is_read(score, monkeypatch, limit, cause):
    monkeypatch.setattr(f"metrictools.{limit}", 3)
    assert cause in score("a bad line\n" + RUN, QRELS)[2]


def test_progress_rises_to_the_end(tmp_path):
    (tmp_path / "r").write_text("".join(f"{n % 9} Q0 d{n} 1 1 t\n" for n in range(20_000)))
    (tmp_path / "j").write_text("1 0 d1 1\n")
    shares = []
    with listening(shares.append):
        RunSource(tmp_path / "r", tmp_path / "j").load()
    shown = list(accumulate(shares, max))  # as the bar does, since a file's start is read again
    assert max(after - before for before, after in pairwise([0, *shown])) < 0.35
    assert len(set(shown)) > 8
    assert shares[-1] == pytest.approx(1)


word = st.sampled_from(["7", "07", "Q0", "1", "-1", "2.5", "nan", "²", "#", "score", "\n", "\0"])
scraps = st.lists(word, max_size=14).map(" ".join)


@pytest.mark.slow
@settings(max_examples=300)
@example("7 7 score", "", True)
@given(scraps, scraps, st.booleans())
def test_any_text_is_read_or_refused(tmp_path_factory, result, judgment, first):
    folder = tmp_path_factory.getbasetemp()
    for name, texts in {"r": (RUN, result), "j": (QRELS, judgment)}.items():
        (folder / name).write_text("\n".join(texts[::-1] if first else texts), "utf-8")
    try:
        found = RunSource(folder / "r", folder / "j").load()
    except InputError as error:
        assert str(folder) in str(error)
    else:
        assert 0 <= found.measure(Measure.named("map")) <= 1
