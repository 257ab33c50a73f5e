"""A class's deck: what a plan puts on a slide, and what the three plans promise."""

import re
from itertools import accumulate
from pathlib import Path
from statistics import median

import pytest
from tests.metrictools.export.test_slides import code, prose
from tests.notebooks.test_sections import plain, terms, wording

from metricbook.metrics.inputs import InputError
from metricdrill import bank
from metricdrill.bank.sections import section_of
from metricdrill.notebook import votes
from metrictools.export.cells import parse, render
from metrictools.export.classes import Lesson
from metrictools.export.plans import SlidePlan, plans

GUIDE = Path(__file__).parents[3] / "docs" / "teaching.md"
MOST_SLIDES = {"class-90-minutes": 30, "class-day": 140, "class-language-models": 61}
# A story may be about "a chatbot's guardrail" or "a hallucination detector". Its counts are enough.
NAMES = "guardrail hallucination"
by_plan = pytest.mark.parametrize("name", MOST_SLIDES)


@pytest.fixture
def cut(write):
    """Each slide as its text, with » wherever it waits for a key, and its notes."""
    task = code("ex.sum", shows="**A sum** · by hand\n\nAdd 1 and 2.")
    lesson = write(
        "notebooks/05-regression",
        prose("## Errors\n\nOne is **first**. Two is next. Three is last."),
        prose("An aside."),
        prose("1. Red\n2. Green\n3. Blue"),
        code("mb.mae(a, p)", shows="$e$ $=a$\n\n$m$ $=4$\n\nA remark."),
        task,
        prose("## Going further"),
        prose("## Extra\n\nMore."),
    )
    check = code("ex.sum.check(3)", shows="**✓ Correct.**\n\n**The working**\n\n$s$ $=3$")
    solutions = write("solutions/05-regression", task, prose("Add them."), check)
    lesson = Lesson(render(lesson), render(solutions))

    def text(blocks):
        marked = ("» " * block.has_attr("data-step") + block.get_text() for block in blocks)
        return " ".join(" ".join(marked).split())

    return lambda heading, *picks: [
        (text(slide.blocks), text(slide.notes)) for slide in lesson.slides(heading, picks)
    ]


@pytest.mark.parametrize(
    ("quote", "shown"),
    [
        ("Two", "Two is next."),
        ("is first ... Two", "One is first. Two is next."),
        ("Two ...", "Two is next. Three is last."),
        ("Green ...", "Green Blue"),
    ],
)
def test_a_quote_picks_whole_sentences_or_items(cut, quote, shown):
    assert cut("Errors", SlidePlan(1, [quote]))[0][0] == shown


def test_what_a_slide_leaves_out_is_in_its_notes_and_a_working_waits(cut):
    picks = SlidePlan(1, ["Two"]), SlidePlan(1, ["`mb.mae`"], "Try it."), SlidePlan(1, ["`ex.sum`"])
    assert cut("Errors", *picks) == [
        ("Two is next.", "One is first. Two is next. Three is last. An aside. Red Green Blue"),
        ("Try it. » m =4", "e =a A remark."),
        ("Add 1 and 2. » s =3", "» Add them."),
    ]


@pytest.mark.parametrize(
    ("heading", "quote", "named"),
    [
        ("Mistakes", "Two", "Mistakes"),
        ("Extra", "More", "Extra"),
        ("Errors", "Four", "Four"),
        ("Errors", "`mb.r2`", "mb.r2"),
    ],
)
def test_what_is_not_in_a_core_is_an_error(cut, heading, quote, named):
    with pytest.raises(InputError, match=named):
        cut(heading, SlidePlan(1, [quote]))


def lengths(part):
    """The minutes of each of its slides."""
    return [pick.minutes for picks in part.slides.values() for pick in picks] or [part.minutes]


@by_plan
def test_the_guide_has_the_plans_timetable(name):
    plan = plans()[name]
    ends = list(accumulate(sum(lengths(part)) for part in plan.parts))
    assert ends[-1] == plan.minutes
    section = GUIDE.read_text("utf-8").split(f"## {plan.title}\n")[1].split("\n## ")[0]
    rows = re.findall(r"(?m)^\| (\d\S+) \| (.+?) \| ?(.*?) \|$", section)
    assert rows == [
        (
            plan.when(start, end),
            part.title or f"Chapter {part.chapter}",
            part.aim if part.chapter else part.command and f"`{part.command}`",
        )
        for part, start, end in zip(plan.parts, [0, *ends], ends, strict=False)
    ]


@by_plan
def test_a_class_is_asked_only_from_the_sections_that_it_has_seen(name):
    seen, asked = set(), 0
    for part in plans()[name].parts:
        seen |= {(part.chapter, heading) for heading in part.slides}
        for skill in map(bank.skill, part.vote + part.quiz):
            chapter, heading, core = section_of(skill.topic, skill.id)
            assert core, skill.id
            assert (chapter.number, heading) in seen, skill.id
            asked += 1
        if part.vote:
            assert len(votes.pairs(1, (), part.vote, seed=0, core=True)) == len(part.vote)
    assert asked


@pytest.fixture(scope="module")
def decks(site):
    files = {name: site / "slides" / f"{name}.html" for name in plans()}
    return {name: parse(file.read_text("utf-8")).select("section") for name, file in files.items()}


def visible(section):
    return " ".join(block.get_text(" ") for block in section.select(":scope > :not(aside)"))


@pytest.mark.slow
@by_plan
def test_a_deck_is_short_and_its_minutes_add_up(decks, name):
    assert len(decks[name]) <= MOST_SLIDES[name]
    assert median(len(visible(section).split()) for section in decks[name]) <= 40
    minutes = [int(section.aside.get_text().split()[0]) for section in decks[name]]
    assert sum(minutes) == plans()[name].minutes


@pytest.mark.slow
@pytest.mark.parametrize("name", ["class-90-minutes", "class-day"])  # which assume no other class
def test_a_questions_terms_were_on_a_slide(decks, name):
    shown, untaught = 0, {}
    for part in plans()[name].parts:
        read = plain(" ".join([NAMES, *map(visible, decks[name][:shown])]))
        for id in part.vote + part.quiz:
            asked = wording(bank.skill(id))
            if missing := [term for term in terms() if term in asked and term not in read]:
                untaught[id] = missing
        shown += len(lengths(part))
    assert untaught == {}


@pytest.mark.slow
def test_in_90_minutes_the_class_computes_each_metric_before_it_sees_the_answer(decks):
    answers = {
        equation.math.get_text()
        for section in decks["class-90-minutes"]
        if re.search("Exercise:|In pairs:", visible(section))
        for equation in section.select(":scope > .equation:is([data-step], [data-step] ~ *)")
    }
    assert answers >= {"precision", "recall", "F1", "MAE", "RMSE", "R2"}
