"""Every skill names the section that teaches it, and each chapter has a short core.

To check one chapter, give its topic: `pytest tests/notebooks/test_sections.py -k regression`.
"""

import json
import re
import tomllib
from functools import cache
from unicodedata import normalize

import pytest
from tests.commands import EXAM_ROUTE

from metricbook import location
from metricbook.chapters import CHAPTERS, TOPICS
from metricbook.metrics.declaration import METRICS
from metricdrill import bank
from metricdrill.bank.files import FOLDER
from metricdrill.bank.sections import sections_of
from metricdrill.bank.verbal import VerbalSkill
from metricdrill.questions.question import block_as_text
from metrictools import glossary

FURTHER = "Going further"
CORE_WORDS, ALL_WORDS = 1_200, 38_000
SEEDS = 12  # questions of a calculation, which show its stories
# The glossary has these, but a story uses them in their everyday sense too.
EVERYDAY = """
    agreement alpha arm bias candidate ceiling chance claim collection configuration context
    contract discount error feature fingerprint flag floor fold frozen gain gate grade hit interval
    judge lead limit margin mean average miss noise pool power preference rank reference relevant
    seed success support weight weighted control treatment policy ln
"""

by_chapter = pytest.mark.parametrize("chapter", CHAPTERS, ids=lambda c: c.topic or c.stem)
by_topic = pytest.mark.parametrize("topic", TOPICS)


def cells(chapter):
    path = location.source() / "notebooks" / f"{chapter.stem}.ipynb"
    return json.loads(path.read_text("utf-8"))["cells"]


def prose(chapter):
    return "\n".join("".join(c["source"]) for c in cells(chapter) if c["cell_type"] == "markdown")


@cache
def sections(chapter):
    """Each heading, with its prose and the tables and workings that it shows."""
    texts = []
    for cell in cells(chapter):
        texts += ["".join(cell["source"])] if cell["cell_type"] == "markdown" else []
        shown = (
            output.get("data", {}).get("text/markdown", "") for output in cell.get("outputs", ())
        )
        texts += ["".join(text).replace("## ", "") for text in shown]
    opening, *rest = re.split(r"(?m)^## ", "\n".join(texts))
    return [("", opening), *((part.split("\n")[0].strip(), part) for part in rest)]


def core_headings(chapter):
    headings = [heading for heading, _ in sections(chapter)]
    return headings[: headings.index(FURTHER)] if FURTHER in headings else headings


def plain(text):
    """Its words between single spaces, without case, hyphens, plurals, or the k of a cut-off."""
    text = normalize("NFKC", text).casefold().replace("β", "beta").replace("iz", "is")
    words = re.findall(r"[^\W_]+|@", re.sub(r"['’]s\b|(?<=@)(\d+|k)", "", text))
    return f" {' '.join(re.sub(r'(?<=[a-z]{2}[^s])s$', '', word) for word in words)} "


@cache
def terms():
    names = [name for word in glossary.words() for name in (word.title, *word.aliases)]
    for metric in METRICS.values():
        names += [metric.name, metric.title, *metric.aliases]
    found = {plain(name) for name in names} - set(map(plain, EVERYDAY.split()))
    return {term for term in found if len(term.strip()) > 1}


def read_up_to(section):
    """What its reader has met. For a core that is only cores, and on the exam route only its."""
    read = []
    for chapter in CHAPTERS[: CHAPTERS.index(section.chapter) + 1]:
        if section.core and section.chapter in EXAM_ROUTE and chapter not in EXAM_ROUTE:
            continue
        for heading, text in sections(chapter):
            if section.core and heading == FURTHER:
                break
            read.append(text)
            if (chapter, heading) == section[:2]:
                break
    return plain("\n".join(read))


def wording(skill):
    """Every stem and option of a verbal skill, and a sample of any other's."""
    asked = (
        skill.variants
        if isinstance(skill, VerbalSkill)
        else [part for seed in range(SEEDS) for part in bank.ask(skill, seed).separately()]
    )
    texts = {block_as_text(block) for q in asked for block in q.stem}
    return "|".join(map(plain, texts | {option.text for q in asked for option in q.options}))


@by_topic
def test_every_skill_is_listed_once(topic):
    halves = tomllib.loads((FOLDER / topic / "sections.toml").read_text("utf-8"))
    assert halves.keys() <= {"core", "further", "review"}
    listed = [id for half in halves.values() for ids in half.values() for id in ids]
    assert sorted(listed) == sorted(skill.id for skill in bank.skills_of(topic))


@by_topic
def test_each_heading_is_in_the_notebook_in_that_order_and_on_that_side(topic):
    chapter = TOPICS[topic]
    headings = [heading for heading, _ in sections(chapter)]
    assert FURTHER in headings
    assert len(set(headings)) == len(headings)
    here = [section for section in sections_of(topic).values() if section.chapter == chapter]
    reviewed = set(sections_of(topic).values()).difference(here)
    assert {section.heading for section in reviewed} <= set(core_headings(CHAPTERS[-1]))
    listed = {section.heading: section.core for section in here}
    assert list(listed.items()) == [
        (h, h in core_headings(chapter)) for h in headings if h in listed
    ]


@by_topic
def test_a_skills_terms_occur_in_its_section_or_earlier(topic):
    untaught = []
    for id, section in sections_of(topic).items():
        asked, read = wording(bank.skill(id)), read_up_to(section)
        if missing := sorted(t.strip() for t in terms() if t in asked and t not in read):
            untaught.append(f"{id} ({section.heading}): {', '.join(missing)}")
    assert not untaught, "\n".join(["", *untaught])


@by_chapter
def test_a_core_is_short(chapter):
    assert len(prose(chapter).split(f"## {FURTHER}")[0].split()) <= CORE_WORDS


def test_the_whole_workbook_is_short():
    assert sum(len(prose(chapter).split()) for chapter in CHAPTERS) < ALL_WORDS
