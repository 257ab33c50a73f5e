"""What Jupyter typesets says the same as the text."""

import re

import pytest
from bs4 import BeautifulSoup
from matplotlib.mathtext import MathTextParser
from nbconvert.filters import markdown2html
from tests.metricbook.working.pocket_calculator import calculate, is_numeric, read
from tests.metricbook.working.samples import FAMILIES, workings

import metricbook as mb

KEYSTROKES = {
    r"\\displaystyle|\{\}|\\left|\\right|\\t?frac": "",
    r"\\approx": "≈",
    r"\\text\{ is \}": "is",
    r"\\text\{undefined\}": "undefined",
    r"\\times": "×",
    r"\\sqrt": "√",
    r"\\infty": "∞",
    r"\\log_2": "log₂",
    r"\\(ln|exp)": r"\1",
    r"\}\{": ")/(",
    r"\{": "(",
    r"\}": ")",
    "-": "−",
}


def formulas(working):
    return re.findall(r"\$(.+?)\$", working._repr_markdown_())


def keyed_in(latex):
    for pattern, keys in KEYSTROKES.items():
        latex = re.sub(pattern, keys, latex)
    return latex.strip().partition(" ")[::2]


def page(shown):
    return BeautifulSoup(markdown2html(shown._repr_markdown_()), "html.parser")


def values(forms):
    numeric = [(sign, calculate(form)) for sign, form in forms if is_numeric(form)]
    return {(sign, f"{float(value):.15g}") for sign, value in numeric}


@pytest.mark.slow
@pytest.mark.parametrize("family", FAMILIES)
def test_it_has_the_same_numbers_as_the_text(family):
    for working in workings(family, range(3)):
        equations, tables = read(str(working))
        typeset = [keyed_in(latex) for latex in formulas(working) if "{} " in latex]
        assert values(typeset) == values(form for _, forms in equations for form in forms)

        html = page(working)
        cells = {cell.text for cell in html("td")}
        assert all(set(list(row.values())[1:]) <= cells for rows in tables for row in rows)
        assert working.sentence in html.text
        assert all(note in html.text for note in working.notes)


@pytest.mark.slow
def test_it_parses_as_latex():
    """Formulas that differ only in their numbers and names have one shape."""
    parser = MathTextParser("path")
    every = (f for family in FAMILIES for w in workings(family, [0]) for f in formulas(w))
    shapes = {re.sub(r"\\text\{[\w @-]*\}|[\d.]+", "2", formula) for formula in every}
    for latex in shapes:  # matplotlib's parser lacks two commands that only set a size
        plain = latex.replace(r"\displaystyle", "").replace(r"\tfrac", r"\frac")
        assert parser.parse(f"${plain}$").width > 0


@pytest.mark.parametrize(
    "label",
    ["$5 to $10", "<b>new</b>", "a|b", "*star*", "snake_case_name", r"C:\(x\)", "[a](b)", "&amp;"],
)
def test_a_label_stays_text(label):
    working = mb.f1([label, "other"], [label, label], average="macro")
    html = page(working)
    assert [cell.text for cell in html(["th", "td"])].count(label) == 3
    assert not html.select("td b, td em, td a")
    assert label in str(working)
    assert "$" not in "".join(re.findall(r"(?m)^\|.*", working._repr_markdown_()))
