"""An Anki package: a subdeck for each topic, and a tag for each skill."""

import io
import itertools
import json
import sqlite3
import tempfile
import time
import zipfile
import zlib
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

import genanki
from msgspec.structs import replace

from metricbook.working.notation import LATEX

from ..bank.dice import Dice
from ..questions.feedback import Heading, every_option, solution, the_answer
from ..questions.printing import markup
from ..questions.question import NumericQuestion, SingleQuestion, with_last_at_the_end
from ..selection import fingerprint
from . import content

STYLE = """\
.card { font: 18px/1.45 system-ui, sans-serif; text-align: left; max-width: 42em;
  margin: 1em auto; padding: 0 1em; --right: #0072b2; --faint: #595959; }
.card.nightMode, .card.night_mode { --right: #6cc3f5; --faint: #b8b8b8; }
table { display: block; overflow-x: auto; }
@media (max-width: 520px) {
  table { font-size: 0.75em; }
  th, td { padding: 2px 4px !important; }
}
mjx-container { display: inline-block; margin: 0.15em 0; }
.options { list-style: upper-alpha; }
.options li { margin: 0.3em 0; }
.key { color: var(--right); }
.id { color: var(--faint); font-size: 0.75em; }
"""

# Anki updates a note only while its type keeps this id, these fields and this one card.
NOTE_TYPE = genanki.Model(
    1_739_204_861,
    "metricdrill question",
    fields=[{"name": name} for name in ("Id", "Question", "Answer")],
    templates=[
        {
            "name": "Question",
            "qfmt": "{{Question}}",
            "afmt": '{{FrontSide}}<hr id="answer">{{Answer}}<p class="id">{{Id}}</p>',
        }
    ],
    css=STYLE,
)


def write(questions: Sequence[SingleQuestion]) -> bytes:
    decks: dict[str, genanki.Deck] = {}
    # Cards come up in the order drawn, which keeps the variants of a skill apart.
    for position, question in enumerate(map(_settled, questions), 1):
        name = f"{content.NAME}::{content.folder(question.topic)}"
        deck = decks.setdefault(name, genanki.Deck(2**32 + zlib.crc32(name.encode()), name))
        note = genanki.Note(
            NOTE_TYPE,
            [question.id, _front(question), _back(question)],
            tags=[f"{content.NAME}::{question.topic}::{question.skill}"],
            guid=_guid(question),
            due=position,
        )
        deck.add_note(note)
    return _packed(genanki.Package(list(decks.values())), content.pictures(questions))


def _guid(question: SingleQuestion) -> str:
    """Made of what the note asks. Its id would not do: a later release may reuse that."""
    options = sorted(option.text for option in question.options)
    return str(genanki.guid_for(content.NAME, question.skill, fingerprint(question), *options))


def _settled(question: SingleQuestion) -> SingleQuestion:
    """A verbal note is the same whichever seed drew it, with one id and one order of options."""
    if isinstance(question, NumericQuestion):
        return question
    id = f"{question.skill}, stem {fingerprint(question)}"
    options = sorted(question.options, key=lambda option: option.text)
    return replace(question, id=id, options=with_last_at_the_end(Dice(id).shuffled(options)))


def _front(question: SingleQuestion) -> str:
    items = "".join(f"<li>{markup.text(option.text)}</li>" for option in question.options)
    options = f'<ol class="options">{items}</ol>' if items else ""
    return markup.page(question.stem, content.file_name) + options


def _back(question: SingleQuestion) -> str:
    """A card keeps its order of options, so unlike an LMS it can name letters."""
    if question.kind == "written":
        return content.solution(question)
    key = f'<p class="key"><strong>{the_answer(question)}</strong></p>'
    working = solution(question, LATEX) if isinstance(question, NumericQuestion) else []
    options = [Heading("The options"), *every_option(question, LATEX)] if question.options else []
    return key + markup.page([*working, *options])


def _packed(package: genanki.Package, pictures: dict[str, bytes]) -> bytes:
    """As `write_to_file` would write it, but compressed, and leaving no temporary file behind."""
    now = time.time()  # Anki replaces a note only with a newer one
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory() as folder:
        collection = Path(folder, "collection.anki2")
        with closing(sqlite3.connect(collection)) as database, database:
            package.write_to_db(database.cursor(), now, itertools.count(int(now * 1000)))
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.write(collection, collection.name)
            archive.writestr("media", json.dumps(dict(enumerate(pictures))))
            for number, data in enumerate(pictures.values()):
                archive.writestr(str(number), data)
    return packed.getvalue()
