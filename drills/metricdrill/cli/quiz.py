"""The subcommand `quiz`."""

from functools import partial
from itertools import cycle, islice
from pathlib import Path

import click

from metricbook import InputError
from metricbook.messages import suggest

from .. import bank
from ..bank.blueprint import ALL, in_order, quiz_on, track
from ..bank.dice import fresh_seed
from ..bank.sections import section_of
from ..learner.log import Log
from ..learner.track import track_named
from ..questions.mistake import Mistake
from ..selection import Selector
from ..terminal import screen
from ..terminal.quiz import run_quiz
from .options import check_length, drawing_options, flags_given, skill_option, spelled_out
from .own import bank_option, blueprint_option, read_own, spelled_out_own
from .tracks import chosen, refuse_both, track_option

LENGTH = 10


@click.command()
@track_option
@drawing_options(LENGTH)
@skill_option
@bank_option
@blueprint_option
@click.option("--weak", is_flag=True, help="Only the skills that you have lately got wrong.")
@click.option("--mistake", metavar="ID", help="Only questions on which this mistake can be made.")
@click.option("--steps", is_flag=True, help="Typed calculations, one step at a time.")
def quiz(
    track_given: str | None,
    topics: tuple[str, ...],
    n: int,
    seed: int | None,
    typed: bool,
    core: bool,
    skills: tuple[str, ...],
    banks: tuple[Path, ...],
    blueprint_file: Path | None,
    weak: bool,
    mistake: str | None,
    steps: bool,
) -> None:
    """Answer questions, and see each mistake named."""
    if weak + (mistake is not None) + bool(skills) > 1 or (mistake is not None and topics):
        raise InputError("Give only one of --weak, --mistake and --skill. --weak takes a --topic.")
    check_length("quiz", n)
    refuse_both(track_given, skills)
    own = read_own(banks, blueprint_file, "track_given", "skills", "weak", "mistake", core=core)
    log, typed = Log.opened("quiz", screen.warn), typed or steps
    play = partial(run_quiz, log=log, guidance="steps" if steps else "")
    usual = own.count if own else LENGTH
    n = n if flags_given("n") else usual
    narrowed = topics or skills or mistake or banks or own
    name = chosen(track_given, log, recall=seed is None and not narrowed)
    used = fresh_seed() if seed is None else seed
    options = (None if name == ALL else name, topics, None if n == usual else n, used, typed, core)
    again = f"metricdrill quiz {spelled_out(*options)}"
    again += "".join(f" --skill {name}" for name in skills)
    again += spelled_out_own(banks, blueprint_file) + (" --steps" if steps else "")
    more = "More like this: " + again.replace(f" --seed {used}", "")
    seen = log.seen() if seed is None or weak or mistake else {}
    rules = screen.rules(typed)
    blueprint = own or (quiz_on(topics, skills, typed, core) if name == ALL else track(name, core))
    if mistake is not None:
        made = _mistake_named(mistake)
        for wide in (quiz_on(made.topic, core=core), quiz_on(core=core)):
            if drawn := Selector(used, rules._replace(mistake=made), seen).select(wide, n):
                return play(drawn, len(drawn), closing=f"{more} --mistake {made.id}")
        screen.say("No such question offers that mistake, so here is a quiz on its topic.")
        blueprint = quiz_on(made.topic, typed=typed, core=core)
    elif weak:
        if ids := _weak_skills(log, topics, typed, core):
            drawn = Selector(used, rules, seen).select(in_order(islice(cycle(ids), n)))
            return play(drawn, len(drawn), closing=f"{more} --weak")
        screen.say("Your answers show no weak skill here, so this is an ordinary quiz.")
    if topics and (own or name != ALL):
        rules = rules._replace(topics=bank.topics_named(topics, typed))
    selector = Selector(used, rules, seen)
    closing = more if seen or mistake else f"The same quiz again: {again}"
    if name == ALL and not narrowed:  # the whole bank cannot run out, so the quiz starts at once
        return play(islice(selector.one_by_one(blueprint), n), n, closing=closing)
    drawn = screen.without_pictures(selector.select(blueprint, n))
    return play(drawn, len(drawn), closing=closing)


def _mistake_named(id: str) -> Mistake:
    known = bank.mistakes()
    if found := known.get(id.strip().lower()):
        return found
    advice = suggest(id, list(known)) or "`metricdrill progress` lists the ones that you have made."
    raise InputError(f"There is no mistake {id[:40]!r}. {advice}")


def _weak_skills(log: Log, topics: tuple[str, ...], typed: bool, core: bool) -> list[str]:
    """Those that can be asked here, the weakest first."""
    from ..learner.report import weak_skills

    wanted = [
        s for s in bank.skills(topics, typed=typed) if not core or section_of(s.topic, s.id).core
    ]
    found = weak_skills(log.answers(), track_named(log.setting("track")))
    return [skill.id for skill in found if skill in wanted and screen.rules().allow_skill(skill)]
