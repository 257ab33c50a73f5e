"""Printing how a class's practice is going, in 80 columns."""

from unicodedata import combining, east_asian_width

from metricbook.chapters import TOPICS
from metricbook.messages import how_many
from metricbook.working import Table
from metrictools.terminal import plain

from ..classroom.practice import CAUTION, FEW, Overview, StudentRow
from ..classroom.report.advice import RETEACH_BELOW, follow_up
from ..questions.summary import Score, whole_percent
from .screen import MOST_MISTAKES, WIDEST, heading, say, table, write

CELL = 4  # columns for each chapter


def show_overview(found: Overview) -> None:
    active = [row for row in found.rows if row.score().answered]
    say(f"{len(active):,} of {how_many(len(found.rows), 'student')} handed in some practice.")
    say(CAUTION)
    if active:
        _students(
            active, [topic for topic in TOPICS if any(t.topic == topic for t in found.topics)]
        )
    if idle := [row for row in found.rows if not row.score().answered]:
        heading("Nothing to show", how_many(len(idle), "student"))
        for lead, has_file in ("No file:    ", False), ("No answers: ", True):
            if names := [str(row.student) for row in idle if bool(row.files) == has_file]:
                say("; ".join(names), lead)
    if found.rows[0].on_roster is None:
        write()
        say("To see who has handed in nothing, add --roster FILE.")
    if active:
        _chapters(found)
    for title, counted, words in (
        ("Commonest mistakes", found.mistakes, "{title}"),
        ("Steps that go wrong first", found.steps, "{step}, in {skill}"),
    ):
        if counted:
            heading(title)
        for each in counted[:MOST_MISTAKES]:
            say(words.format_map(each), f"{how_many(each['students'], 'student'):<14}")
    for title, remarks in ("Files to check", found.remarks), ("Files not read", found.unread):
        if remarks:
            heading(title)
        for file, said in remarks:
            say(file)
            say(said, "    ")


def _students(rows: list[StudentRow], topics: list[str]) -> None:
    heading("Percent right, by chapter", "the lowest first")
    room = min(32, WIDEST - CELL * len(topics) - 13)
    numbers = "".join(f"{TOPICS[topic].number} ".rjust(CELL) for topic in topics)
    write(f"{'Student':{room}}{numbers} All  Answers", bold=True)
    for row in rows:
        cells = "".join(_cell(row.score(topic)) for topic in topics)
        name = _fitted(row.student.name or row.student.id, room - 1)
        write(f"{name} {cells} {_cell(row.score())}{row.score().answered:8}")
    write(f"\n- not tried   ? fewer than {FEW} answers", dim=True)


def _cell(score: Score) -> str:
    if not score.answered:
        return "- ".rjust(CELL)
    return (score.percent.rstrip("%") + ("?" if score.answered < FEW else " ")).rjust(CELL)


def _fitted(name: str, room: int) -> str:
    def columns(text: str) -> int:
        return sum(1 + (east_asian_width(c) in "WF") for c in text if not combining(c))

    name = shown = plain(name)
    while columns(shown) > room:
        name = name[:-1]
        shown = name + plain("…")
    return shown + " " * (room - columns(shown))


def _chapters(found: Overview) -> None:
    heading("What to reteach", "the weakest first")
    rows = []
    for t in found.topics:
        name = f"{TOPICS[t.topic].number} {TOPICS[t.topic].title}"
        score = whole_percent(t.share) + (" " if t.enough else "?")
        rows.append((name, score, f"{t.students:,}", f"{t.behind:,}"))
    table(Table(("Chapter", "Mean score", "Students", "Half or less"), tuple(rows)), "")
    if not all(t.enough for t in found.topics):
        write("\n? too little practice to judge the class", dim=True)
    write()
    if weak := [t for t in found.topics if t.reteach]:
        say(f"These are below {whole_percent(RETEACH_BELOW)}. Reteach each, and then set its quiz.")
    for t in weak:
        write(f"  Chapter {TOPICS[t.topic].number}   {follow_up(t.topic)}")
    if not weak and any(t.enough for t in found.topics):
        say(f"No chapter with enough practice is below {whole_percent(RETEACH_BELOW)}.")
    elif not weak:
        say("It is too early to say what to reteach.")
