"""Layout that has to survive a terminal without Unicode."""

import io
import re

import pytest
from msgspec.structs import replace
from tests.metricdrill.export.samples import awkward

import metricbook as mb
from metricbook.working.notation import TEXT
from metricdrill import draw
from metricdrill.questions.feedback import solution
from metricdrill.questions.marking import mark
from metricdrill.terminal import screen


def sign(line):
    return re.search("[=~]", line).start()


def test_a_working_lines_up_in_ascii(monkeypatch):
    (question,) = draw(1, seed=1, typed=True)
    working = mb.r2([1200, 1500, 1300, 2000, 1000], [1100, 1550, 1400, 1700, 1050])
    out = io.TextIOWrapper(io.BytesIO(), "ascii", newline="\n")
    monkeypatch.setattr("sys.stdout", out)
    monkeypatch.setenv("COLUMNS", "60")
    screen.show(solution(replace(question, working=working), TEXT))
    lines = out.buffer.getvalue().decode().splitlines()
    rule = next(n for n, line in enumerate(lines) if line.startswith("---"))
    assert "^2" in lines[rule - 1] and len({len(line) for line in lines[rule - 1 : rule + 7]}) == 1
    stacked = [n for n, line in enumerate(lines) if line.lstrip().startswith(("= ", "~ "))]
    assert stacked and all(sign(lines[n]) == sign(lines[n - 1]) for n in stacked)
    assert max(map(len, lines)) <= 80


@pytest.mark.parametrize("share", [0, 0.001, 0.5, 0.999, 1])
def test_a_bar_has_one_length_and_hides_no_answer(share):
    bar = screen.bar(share)
    assert (len(bar), "█" in bar, "·" in bar) == (20, share > 0, share < 1)


def test_each_reason_of_a_choose_two_starts_a_line(capsys):
    question = awkward(right=2)
    wrong = "".join(letter for letter in "ABCD" if letter not in question.key_letters)
    screen.show_verdict(mark(question, wrong))
    starts = re.findall(r"(?m)^([A-D]) \(", capsys.readouterr().out)
    assert "".join(starts) == wrong + question.key_letters
