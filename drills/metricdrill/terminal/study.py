"""A day's study: the plan, today's questions, and what comes next."""

from datetime import date
from itertools import islice

from metricbook.messages import how_many
from metricbook.working import Table

from ..dice import Dice, fresh_seed
from ..progress.log import Log, as_answer
from ..study import DAILY, Day, Plan
from . import screen
from .quiz import KEYS, Sitting, pause, until_stopped, warn_if_unsaved

DAYS_SHOWN = 7
GAP = 3  # questions between a mistake and its second try


def run_study(plan: Plan, log: Log) -> None:
    today = plan.left_today()
    _show_plan(plan, today)
    queue = Dice(fresh_seed()).shuffled(today.cover + today.review) or plan.extra()
    sitting = Sitting()
    with until_stopped():
        pause("Press Enter to start, or q to quit. ")
        screen.write()
        screen.say(KEYS)
        while sitting.asked < len(queue):
            skill = queue[sitting.asked]
            remark = ", second try" * plan.again(skill)
            verdict = sitting.ask(plan.question(skill), len(queue), log, remark)
            if verdict:
                plan.add(as_answer(verdict, "study", plan.today))
                if plan.again(skill):
                    queue.insert(sitting.asked + GAP, skill)
            sitting.pause(verdict)
    sitting.sum_up(len(queue))
    _show_next(plan)
    warn_if_unsaved(log)


def _show_plan(plan: Plan, today: Day) -> None:
    screen.heading("Study plan", _countdown(plan))
    days = list(islice(plan.forecast(), DAYS_SHOWN + 1))
    rows = [
        (_name(day.day, plan.today), *map(str, (len(day.cover), len(day.review), day.load)))
        for day in days[:DAYS_SHOWN]
    ]
    screen.table(Table(("day", "first pass", "reviews", "questions"), tuple(rows)))
    if len(days) > DAYS_SHOWN and plan.exam:
        screen.write("  and so on, up to the exam")
    screen.write()
    left, skills = len(plan.uncovered()), len(plan.skills)
    if not plan.exam:
        promise = "To plan up to an exam, add --exam-date YYYY-MM-DD."
    else:
        promise = "All will come up before the exam." * bool(left)
    screen.say(f"{skills - left} of {skills} skills covered so far. {promise}")
    screen.write()
    if not today.load:
        screen.say("Today's plan is done. Here is some extra practice, if you want it.")
        return
    load = f"{how_many(today.load, 'question')}, at about a minute each."
    screen.say(f"{load} Mistakes add reviews.", "Today: ", bold=True)
    if len(today.cover) > DAILY:
        screen.say("That is a lot, because the exam is near. Stop when you like and come back.")


def _show_next(plan: Plan) -> None:
    today, *later = islice(plan.forecast(), DAYS_SHOWN + 1)
    if today.load:
        left = how_many(today.load, "question")
        screen.say(f"{left} left today. Carry on with: metricdrill study")
    elif day := next((day for day in later if day.load), None):
        load = how_many(day.load, "question")
        screen.say(f"Done for today. Next: {load} {_when(day.day, plan.today)}.")
    elif plan.exam and not later:
        screen.say("That completes the plan. Good luck in the exam.")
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
    return "on " * ((day - today).days > 1) + _name(day, today)
