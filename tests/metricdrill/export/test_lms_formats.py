"""Moodle XML, GIFT and QTI, read back, ask and mark as the drill does."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations, groupby

import pytest
from bs4 import BeautifulSoup
from tests.metricdrill.export import readers
from tests.metricdrill.export.readers import words
from tests.metricdrill.export.samples import AWKWARD, awkward, everything

from metricbook.working import given
from metricdrill import bank, draw, mark
from metricdrill.export import gift, moodle, qti
from metricdrill.questions.mistake import Mistake, Slip
from metricdrill.questions.question import NumericQuestion
from metricdrill.questions.scales import SHARE

pytestmark = pytest.mark.slow

WRITERS = {"moodle": moodle.write, "gift": gift.write, "qti": qti.write}
MOODLES_GRADES = {0, 100, 90, 80, 75, 70, 60, 50, 40, 30, 25, 20, 10, 5}  # the whole ones

every_format = pytest.mark.parametrize("kind", WRITERS)
for_moodle = pytest.mark.parametrize("kind", ["moodle", "gift"])


def through(kind, questions):
    return getattr(readers, kind)(WRITERS[kind](questions))


@cache
def exported(kind):
    return through(kind, everything())


def pairs(kind, *kinds):
    items = {item.name: item for item in exported(kind)}
    found = [(q, items[q.id]) for q in everything() if not kinds or q.kind in kinds]
    assert found
    return found


@every_format
def test_each_template_is_one_group_of_its_variants(kind):
    assert sorted(item.name for item in exported(kind)) == sorted(q.id for q in everything())
    groups = [name.split("/")[-1] for name, _ in groupby(item.group for item in exported(kind))]
    assert sorted(groups) == sorted(s.id for s in bank.skills() if s.form == "plain")
    assert all(item.group.split("/")[-1] == q.skill for q, item in pairs(kind))


@every_format
def test_a_stem_keeps_its_paragraphs_and_has_real_tables(kind):
    for question, item in pairs(kind):
        blocks = BeautifulSoup(item.stem, "html.parser").find_all(recursive=False)
        if question.kind == "number" and question.scale.places:
            assert re.match("Type a decimal.* not a fraction", blocks.pop().get_text())
        for block, tag in zip(question.stem, blocks, strict=True):
            if isinstance(block, str):
                assert tag.get_text() == block
            else:
                rows = [tuple(cell.get_text() for cell in row) for row in tag.select("tr")]
                assert rows == [tuple(block.header), *map(tuple, block.rows)]


@every_format
def test_options_have_their_own_feedback_and_only_the_key_scores(kind):
    for question, item in pairs(kind, "choice", "multi"):
        assert item.several == (question.kind == "multi")
        for option, (text, marks, feedback) in zip(question.options, item.options, strict=True):
            assert (words(text), marks > 0) == (option.text, option.correct)
            assert option.feedback in words(feedback)
            assert abs(marks) in MOODLES_GRADES
        assert sum(marks for _, marks, _ in item.options if marks > 0) == 100


@every_format
def test_choose_two_cannot_be_won_by_ticking_more(kind):
    for question, item in pairs(kind, "multi"):
        places = range(len(item.options))
        key = tuple(i for i in places if question.options[i].correct)
        ticks = [some for count in places for some in combinations(places, count + 1)]
        assert [some for some in ticks if item.ticked(some) == 100] == [key]
        assert item.ticked(places) == 0


@every_format
def test_a_typed_number_scores_exactly_when_the_drill_takes_it(kind):
    for question, item in pairs(kind, "number"):
        key, step = Fraction(question.working.value), question.scale.unit / 10
        for edge in (key - question.tolerance, key + question.tolerance):
            for steps in (-1, 0, 1):
                number = (round(edge / step) + steps) * step
                right = mark(question, f"{float(number):.4f}").correct
                assert (item.typed(number)[0] == 100) == right, question.id
        low, high, *_ = item.numbers[0]
        assert 0 <= key - question.tolerance - low < Fraction(2, 10**6)
        assert 0 <= high - key - question.tolerance < Fraction(2, 10**6)


@for_moodle
def test_a_wrong_number_gets_the_drills_diagnosis(kind):
    for question, item in pairs(kind, "number"):
        slips = [f"{float(slip.working):.5f}" for slip in question.slips]
        coarse = f"{question.working:.{max(question.scale.places - 1, 0)}f}"
        for typed in [*slips, coarse, "-987654"]:
            verdict, (marks, feedback) = mark(question, typed), item.typed(typed)
            assert marks == 100 * verdict.correct
            assert verdict.feedback in words(feedback), (question.id, typed)


@for_moodle
@pytest.mark.parametrize("inner", ["0.500", "0.502", "0.508", "0.488"])
@pytest.mark.parametrize("inner_first", [True, False])
def test_a_mistakes_range_may_lie_inside_anothers(kind, inner, inner_first):
    def slip(name, value):
        return Slip(Mistake(topic="losses", title=name, feedback=f"{name}."), given("x", value))

    slips = {
        slip("Wide", Fraction("0.5")): Fraction("0.015"),
        slip("Narrow", Fraction(inner)): Fraction("0.002"),
        slip("Beside", Fraction("0.521")): Fraction("0.009"),
    }
    order = [*slips][:: -1 if inner_first else 1]
    question = NumericQuestion(
        id="nested-1",
        skill="nested",
        topic="losses",
        stem=("What is it?",),
        hint="Hint.",
        working=given("x", 0.9),
        scale=SHARE,
        slips=tuple(order),
        tolerances=(Fraction("0.005"), *map(slips.get, order)),
    )
    (item,) = through(kind, [question])
    for typed in (f"{0.48003 + step / 2000:.5f}" for step in range(110)):
        assert mark(question, typed).feedback in words(item.typed(typed)[1]), typed


def test_canvas_is_told_no_wrong_number():
    assert {len(item.numbers) for _, item in pairs("qti", "number")} == {1}


@every_format
def test_the_working_is_typeset_and_no_feedback_names_a_letter(kind):
    for question, item in pairs(kind):
        said = words(" ".join([item.solution, *(option[-1] for option in item.options)]))
        assert not re.search(r"\b([Oo]ption|[Aa]nswer|[Cc]hoice)( is)? [A-G]\b", said)
        formulas = re.findall(r"\\\((.*?)\\\)", words(item.solution))
        assert all(formula.count("{") == formula.count("}") for formula in formulas)
        assert "\\" not in re.sub(r"\\\(.*?\\\)", "", said)
        if not isinstance(question, NumericQuestion):
            assert all(o.text in words(item.solution) for o in question.options if o.correct)
        else:
            last = float(re.search(r"-?[\d.]+$", formulas[-1])[0])
            assert last == pytest.approx(float(question.working), abs=0.0051), question.id


@every_format
@pytest.mark.parametrize("right", [1, 2])
def test_text_stays_text(kind, right):
    question = awkward(right)
    (item,) = through(kind, [question])
    assert words(item.stem) == f"{AWKWARD}  end{AWKWARD}{AWKWARD}1"
    assert [(words(text), words(why)) for text, _, why in item.options] == [
        (option.text, option.feedback) for option in question.options
    ]
    # MathJax looks for a delimiter within one run of text.
    runs = BeautifulSoup(item.stem + item.solution, "html.parser").strings
    assert not [run for run in runs if re.search(r"\\[(\[]|\$\$", run)]


def test_the_canvas_package_is_one_quiz_that_picks_a_variant_from_each_group():
    manifest, root, settings = readers.package(qti.write(everything()))
    assessment = root.find("{*}assessment")
    quiz = manifest.find("{*}resources/{*}resource").get("identifier")
    assert quiz == assessment.get("ident") == settings.get("identifier")
    groups = assessment.findall("{*}section/{*}section")
    for group in groups:
        selection = group.find("{*}selection_ordering/{*}selection")
        assert selection.findtext("{*}selection_number") == "1"
        assert selection.findtext("{*}selection_extension/{*}points_per_item") == "1"
    assert int(settings.findtext("{*}points_possible")) == len(groups)
    assert settings.findtext("{*}available") == "false"
    idents = [part.get("ident") for part in [*groups, *root.findall(".//{*}item")]]
    assert len(set(idents)) == len(idents)
    assert all(re.fullmatch(r"[a-z]\w+", ident) for ident in idents)


def test_another_draw_is_another_canvas_quiz():
    def idents(seed):
        root = readers.package(qti.write(draw(30, "losses", seed=seed)))[1]
        return {
            part.get("ident")
            for tag in ("assessment", "item")
            for part in root.findall(f".//{{*}}{tag}")
        }

    assert not idents(1) & idents(2)
