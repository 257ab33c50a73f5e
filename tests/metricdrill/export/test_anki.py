"""Anki's own library imports the package."""

import html
import time

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from msgspec.structs import replace
from tests.metricdrill.export.readers import words
from tests.metricdrill.export.samples import AWKWARD, awkward, everything

from metricdrill import draw, rebuild
from metricdrill.export import anki, choosing
from metricdrill.questions.question import NumericQuestion
from metricdrill.selection import fingerprint


@pytest.fixture
def collection(tmp_path):
    opened = Collection(str(tmp_path / "collection.anki2"))
    yield opened
    opened.close()


@pytest.fixture
def load(collection, tmp_path, monkeypatch):
    """Export, a minute later each time, and import with Anki's default options."""
    clock = [time.time() - 3600]

    def export_and_import(questions):
        clock[0] += 60
        with monkeypatch.context() as patch:
            patch.setattr(time, "time", lambda: clock[0])
            (tmp_path / "deck.apkg").write_bytes(anki.write(questions))
        request = ImportAnkiPackageRequest(package_path=str(tmp_path / "deck.apkg"))
        return collection.import_anki_package(request).log

    return export_and_import


def cards(collection):
    return [collection.get_card(id) for id in collection.find_cards("", order="c.due")]


def fields(collection):
    return {card.note().guid: card.note().fields for card in cards(collection)}


@pytest.mark.slow
def test_every_template_makes_cards_in_the_order_drawn(collection, load):
    load(everything())
    for question, card in zip(everything(), cards(collection), strict=True):
        front, back = (
            words(side.split("</style>")[-1]) for side in (card.question(), card.answer())
        )
        assert all(block in front for block in question.stem if isinstance(block, str))
        assert all(o.text in front and o.feedback in back for o in question.options)
        assert "The answer is" not in front
        assert (r"\(" in back) == (isinstance(question, NumericQuestion))
        assert collection.decks.name(card.did).endswith(f" {question.topic}")
        assert card.note().tags == [f"metricdrill::{question.topic}::{question.skill}"]

        # The letters on the back are those of the right options on the front.
        shown = [words(li.split("</li>")[0]) for li in card.question().split("<li>")[1:]]
        right = sorted("ABCDEFG"[shown.index(o.text)] for o in question.options if o.correct)
        assert f"The answer is {' and '.join(right)}" in back


def test_importing_a_changed_export_updates_the_notes_and_keeps_their_schedule(collection, load):
    questions = draw(8, "regression", seed=1, typed=True)
    load(questions)
    collection.sched.set_due_date([cards(collection)[0].id], "5")
    before = {card.id: (card.type, card.due) for card in cards(collection)}
    log = load([replace(q, stem=("Reworded.", *q.stem)) for q in questions])
    assert (len(log.new), len(log.updated), len(log.conflicting)) == (0, 8, 0)
    assert {card.id: (card.type, card.due) for card in cards(collection)} == before
    assert all("Reworded." in card.question() for card in cards(collection))


@pytest.mark.slow
def test_another_seed_adds_new_numbers_and_changes_no_note(collection, load):
    load(first := choosing.of_topics("anki", 1, topics=["losses"]).questions)
    before = fields(collection)
    second = choosing.of_topics("anki", 2, topics=["losses"]).questions
    load(second)
    after = fields(collection)
    assert {guid: after[guid] for guid in before} == before
    assert len(after) - len(before) >= len({*map(fingerprint, second)} - {*map(fingerprint, first)})


def test_text_stays_text(collection, load):
    load([awkward()])
    (card,) = cards(collection)
    assert words(card.question()).count(AWKWARD) == 7
    assert not card.question_av_tags() and "<img" not in card.question()
    assert r"\(" not in html.unescape(card.answer())


def test_the_note_type_is_that_of_decks_already_imported(collection, load):
    load([rebuild("f1-48213")])
    note = cards(collection)[0].note()
    assert (note.mid, note.keys()) == (1_739_204_861, ["Id", "Question", "Answer"])
    assert [template["name"] for template in note.note_type()["tmpls"]] == ["Question"]


@pytest.mark.parametrize("skill", ["f1", "one-wrong-label"])
def test_another_question_under_an_old_id_overwrites_no_note(collection, load, skill):
    old, other = draw(2, skills=[skill], seed=1)
    load([old])
    log = load([replace(other, id=old.id)])
    assert (len(log.new), len(log.updated)) == (1, 0)
