"""Questions to export."""

from functools import cache

from metricbook.working import Table
from metricdrill import bank, draw
from metricdrill.bank.verbal import Variant, VerbalSkill
from metricdrill.questions.question import Option

AWKWARD = (
    r"%50% <b>a</b> & &amp; $5 $$6$$ {x} ~y =z #w #### ::t:: a:b -> c \n \\ \(x\) \[y\] ]]> "
    r"[html] [sound:a.mp3] [latex]x[/latex] {{Id}} &&058; // Zoë 'q' "
    '"d"'
)


@cache
def everything():
    """Two rounds of every template, then a typed question of every numeric one."""
    plain = [skill for skill in bank.skills() if skill.form == "plain"]
    count, numeric = len(plain), sum(skill.numeric for skill in plain)
    return [*draw(2 * count, seed=1), *draw(numeric, seed=2, typed=True)]


def awkward(right=1):
    """A question with every format's own punctuation in each of its texts."""
    options = tuple(Option(f"{AWKWARD} {n}", n < right, f"{AWKWARD} why {n}") for n in range(4))
    stem = (f"{AWKWARD}\n\nend", Table(("", AWKWARD), ((AWKWARD, "1"),)))
    return bank.ask(
        VerbalSkill(
            id="awkward", topic="losses", hint=AWKWARD, scenarios=(Variant(stem, options),)
        ),
        1,
    )
