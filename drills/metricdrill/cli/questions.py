"""The subcommands that show the bank and record nothing: questions, check and topics."""

from pathlib import Path

import click

from metricbook.chapters import TOPICS

from .. import bank
from ..bank.blueprint import quiz_on, track
from ..questions.marking import mark
from ..selection import FORMS, Rules, Selector
from ..terminal import screen
from .options import drawing_options, json_flag, skill_option, write_json
from .own import bank_option, blueprint_option, read_own, spelled_out_own
from .steps import check_steps, with_steps
from .tracks import refuse_both, track_option

TITLES = {"plain": "", "parts": "In parts: ", "picture": "On a picture: "}


@click.command()
@track_option
@drawing_options(None, "10, or the track's")
@skill_option
@bank_option
@blueprint_option
@json_flag
def questions(
    track_given: str | None,
    topics: tuple[str, ...],
    n: int | None,
    seed: int | None,
    typed: bool,
    core: bool,
    skills: tuple[str, ...],
    banks: tuple[Path, ...],
    blueprint_file: Path | None,
    as_json: bool,
) -> None:
    """Print questions. With --json, their answers too."""
    refuse_both(track_given, skills)
    own = read_own(banks, blueprint_file, "track_given", "skills", core=core)
    rules = (Rules(typed=typed) if as_json else screen.rules(typed))._replace(forms=FORMS)
    if blueprint := own or (track(track_given, core) if track_given else None):
        rules = rules._replace(topics=topics and bank.topics_named(topics, typed))
    drawn = Selector(seed, rules).select(blueprint or quiz_on(topics, skills, typed, core), n)
    if as_json:
        write_json([with_steps(q) | ({"points": q.points} if own else {}) for q in drawn])
        return
    for number, question in enumerate(screen.without_pictures(drawn), 1):
        screen.heading(
            f"Question {number}{screen.worth(question)}", f"{question.topic}  {question.id}"
        )
        screen.show_question(question)
    screen.write(
        f"Mark an answer with: metricdrill check{spelled_out_own(banks)} QUESTION_ID ANSWER"
    )


# Unknown options pass through, so that a negative number is an answer.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("question_id")
@click.argument("answers", metavar="ANSWER...", nargs=-1, required=True)
@click.option("--steps", "by_step", is_flag=True, help="Take one answer for each step.")
@bank_option
@json_flag
def check(
    question_id: str,
    answers: tuple[str, ...],
    by_step: bool,
    banks: tuple[Path, ...],
    as_json: bool,
) -> None:
    """Mark one answer: a letter or a number. Nothing is recorded.

    A question in parts takes one answer for each part, with a dash for a blank.
    With --steps, put the numbers of a row in quotes, as in "3 -1 2".
    """
    read_own(banks)
    if by_step:
        check_steps(bank.rebuild(question_id), answers, as_json)
        return
    verdict = mark(bank.rebuild(question_id), answers)
    if as_json:
        write_json(verdict.as_json())
    else:
        screen.show_verdict(verdict)


@click.command()
@bank_option
def topics(banks: tuple[Path, ...]) -> None:
    """List the topics, and what each one asks."""
    read_own(banks)
    available = [topic for topic in TOPICS if bank.skills_of(topic)]
    margin = max(map(len, available)) + 2
    for topic in available:
        chapter = TOPICS[topic]
        screen.say(f"Chapter {chapter.number}: {chapter.title}", topic.ljust(margin), bold=True)
        for form in FORMS:
            if ids := [skill.id for skill in bank.skills_of(topic) if skill.form == form]:
                screen.say(TITLES.get(form, f"{form.title()}: ") + ", ".join(ids), " " * margin)
    screen.write()
    screen.say("A terminal cannot show the questions on a picture. A notebook's quiz asks them.")
