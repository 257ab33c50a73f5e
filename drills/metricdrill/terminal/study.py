"""A day's study: the plan, today's questions, and what comes next."""

from datetime import date
from itertools import islice

from metricbook.chapters import TOPICS
from metricbook.messages import how_many
from metricbook.working import Table

from .. import bank
from ..bank.dice import Dice, fresh_seed
from ..bank.sections import section_of, sections_of
from ..learner.log import Log
from ..learner.plan import Day, Plan
from ..learner.track import track_named
from ..selection import Selector
from . import screen
from .dialogue import pause, until_stopped
from .quiz import KEYS, Sitting, warn_if_unsaved

DAYS_SHOWN = 7
GAP = 3  # questions between a wrong answer and its second try


def run_study(log: Log) -> None:
    plan = _plan(log)
    today, dice = plan.left_today(), Dice(fresh_seed())
    _show_plan(plan, today)
    queue = dice.shuffled(today.wrong) + dice.shuffled(today.review) + today.new or plan.extra()
    seen = log.seen()
    sitting = Sitting(log)
    selector = Selector(dice.seed(), screen.rules(plan.track.typed), seen)
    without_options = Selector(dice.seed(), screen.rules(typed=True), seen)
    with until_stopped():
        pause("Press Enter to start, or q to quit. ")
        if not screen.interactive():
            screen.write()
            screen.say(KEYS)
        while sitting.asked < len(queue):
            skill = queue[sitting.asked]
            guidance = plan.guidance(skill)
            question = (without_options if guidance else selector).ask(plan.skills[skill])
            again = plan.went_wrong(skill) or skill in queue[: sitting.asked]
            dialogue = sitting.ask(question, len(queue), guidance, again, plan.is_new(skill))
            assert dialogue.talk.recorded
            plan.add(dialogue.talk.recorded)
            if plan.comes_back(skill, guidance):
                queue.insert(sitting.asked + GAP, skill)
            sitting.pause(dialogue)
    sitting.sum_up(len(queue))
    _show_next(plan)
    warn_if_unsaved(log)


def _plan(log: Log) -> Plan:
    today, stored = date.today(), log.setting("exam")
    exam = date.fromisoformat(stored) if stored else None
    if exam and exam < today:
        screen.say(f"Your exam date, {exam}, has passed. Set a new one, or `--exam-date none`.")
    rules, track = screen.rules(), track_named(log.setting("track"))
    hidden = {skill.id for skill in bank.skills() if not rules.allow_skill(skill)}
    cache = log.setting("memory cache") or ""
    taught = [bank.skill(id) for topic in TOPICS for id in sections_of(topic)]
    last = {s.id for s in taught if section_of(s.topic, s.id).chapter != TOPICS[s.topic]}
    plan = Plan(taught, track, log.answers(), today, exam, cache, hidden, last)
    if plan.cache != cache:
        log.save(**{"memory cache": plan.cache})
    return plan


def _show_plan(plan: Plan, today: Day) -> None:
    screen.heading(f"Study plan, track {plan.track.name}", _countdown(plan))
    rows = [
        (_name(d.day, plan.today), *(str(len(x)) for x in (d.wrong + d.review, d.new, d.skills)))
        for d in islice(plan.forecast(), DAYS_SHOWN)
    ]
    screen.table(Table(("day", "reviews", "first pass", "questions"), tuple(rows)))
    if plan.exam and (plan.exam - plan.today).days > DAYS_SHOWN:
        screen.write("  and so on, up to the exam")
    screen.write()
    left, skills = len(plan.uncovered()), len(plan.skills) - len(plan.skipped)
    if not plan.exam:
        outlook = "To plan up to an exam, add --exam-date YYYY-MM-DD."
    elif today.left_out:
        outlook = (
            f"The days left cannot hold them all, so the plan leaves out {len(today.left_out)}. "
            "It keeps what each topic starts with, and what a mock asks most."
        )
    else:
        outlook = "There is time for the rest." if left else ""
    if plan.skipped:
        outlook += f" The plan skips {len(plan.skipped)} more, in topics that you did well in."
    screen.say(f"{skills - left} of {skills} skills met so far. {outlook}")
    screen.write()
    if not today.skills:
        screen.say("Today's plan is done. Here is some extra practice, if you want it.")
        return
    load = f"{how_many(len(today.skills), 'question')}, at about a minute each."
    screen.say(f"{load} Wrong answers add more, today and tomorrow.", "Today: ", bold=True)
    new = set(filter(plan.is_new, today.new))
    taught = (section for t in TOPICS for id, section in sections_of(t).items() if id in new)
    headings: dict[str, list[str]] = {}
    for section in dict.fromkeys(taught):
        headings.setdefault(section.chapter.number, []).append(f'"{section.heading}"')
    for number, sections in sorted(headings.items()):
        screen.say(", ".join(sections), f"Lessons in chapter {number}: ", bold=True)


def _show_next(plan: Plan) -> None:
    later = islice(plan.forecast(), 1, DAYS_SHOWN + 1)
    if today := plan.left_today().skills:
        left = how_many(len(today), "question")
        screen.say(f"{left} left today. Carry on with: metricdrill study")
    elif day := next((day for day in later if day.skills), None):
        load = how_many(len(day.skills), "question")
        screen.say(f"Done for today. Next: {load} {_when(day.day, plan.today)}.")
    elif plan.exam and (plan.exam - plan.today).days <= 1:
        screen.say("That was the plan's last day. For the score to expect: metricdrill progress")
    else:
        screen.say("Done for today, and nothing is due this week.")


def _countdown(plan: Plan) -> str:
    if not plan.exam:
        return "no exam date"
    days = (plan.exam - plan.today).days
    when = f"in {days:,} days" if days > 1 else _name(plan.exam, plan.today)
    return f"exam {when}, {plan.exam:%a} {plan.exam.day} {plan.exam:%b %Y}"


def _name(day: date, today: date) -> str:
    return {0: "today", 1: "tomorrow"}.get((day - today).days, f"{day:%a} {day.day} {day:%b}")


def _when(day: date, today: date) -> str:
    return f"on {_name(day, today)}" if (day - today).days > 1 else _name(day, today)
