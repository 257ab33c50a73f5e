"""What an overall score hides: slices, and a floor beneath the primary metric."""

from typing import NamedTuple

import metricbook as mb
from metricbook.working import column, given, mean, show, step, total
from metricdrill.questions.question import Block

from ...calculation import Problem, calculation
from ...catalogue import slip
from ...dice import Dice
from ..classification import slips as confused
from ..detector_stories import detector, set_size
from ..stem_tables import table


class Sliced(NamedTuple):
    """A detector whose test set splits `by` something. The usual slice comes first."""

    system: str
    items: str
    positive: str
    by: str
    slices: tuple[str, str, str]


SLICED = (
    Sliced("A moderation model", "posts", "abusive", "language", ("English", "Spanish", "Welsh")),
    Sliced("A fraud model", "claims", "fraudulent", "channel", ("online", "postal", "phone")),
    Sliced("A screening model", "scans", "abnormal", "hospital", ("city", "suburban", "rural")),
    Sliced("A factory camera", "boards", "faulty", "shift", ("day", "evening", "night")),
    Sliced("A triage model", "tickets", "urgent", "source", ("email", "chat", "voicemail")),
    Sliced("A fact checker", "answers", "invented", "subject", ("general", "legal", "medical")),
    Sliced("A crop drone", "vines", "diseased", "weather", ("sunny", "cloudy", "foggy")),
)


@calculation("worst-slice", "guardrails")
def worst_slice(dice: Dice) -> Problem | None:
    """Work out the recall of each slice by itself, and take the lowest."""
    system, items, positive, by, names = dice.pick(SLICED)
    sizes = [dice.pick((200, 250, 400, 500)), dice.pick((45, 60, 70, 80)), dice.pick((24, 25, 30))]
    misses = [sizes[0] * dice.between(8, 20) // 100]
    misses += [dice.between(size // 8, size * 3 // 4) for size in sizes[1:]]
    groups = [
        mb.Confusion(tp=size - fn, fp=dice.between(size // 8, size), fn=fn, tn=0)
        for size, fn in zip(sizes, misses, strict=True)
    ]
    pairs = list(zip(names, groups, strict=True))
    recalls = {name: mb.recall(c).called(f"{name} recall") for name, c in pairs}
    worst = min(names, key=recalls.__getitem__)
    noisiest = names[misses.index(max(misses))]
    if worst == noisiest or misses.count(max(misses)) > 1:
        return None
    name, (third,) = "worst recall", set(names) - {worst, noisiest}
    tp, fn = column("TP", [c.tp for c in groups]), column("FN", misses)
    overall = total(tp) / total(tp + fn)
    slips = [
        slip("most-errors-not-worst", recalls[noisiest], name),
        slip("overall-not-slice", overall, name),
        slip("not-the-worst-slice", recalls[third], name),
        slip("mean-not-worst", mean(tp / (tp + fn)), name),
    ]
    weak = groups[names.index(worst)]
    found, _, missed, _ = confused.cells(weak)
    noisy = min(groups, key=lambda c: c.tp / (c.tp + c.fp))
    extra_slips = [
        confused.precision_instead(weak),
        confused.both_errors_below(name, weak),
        confused.wrong_share(name, found, missed),
        slip("slice-over-all-positives", found / total(tp + fn), name),
        slip("slice-errors-subtracted", (found - missed) / (found + missed), name),
        confused.precision_instead(noisy),
    ]
    stem: list[Block] = [
        f"{system} flags {items} that are {positive}. Its results are split by {by}.",
        table((by, "TP", "FP", "FN"), *((label, c.tp, c.fp, c.fn) for label, c in pairs)),
        "The guardrail is the recall of the slice where recall is lowest. What is that recall?",
    ]
    key = step(name, recalls[worst]).after(*recalls.values())
    reason = f"The {worst} slice has a recall of {show(key)}, against {show(overall)} overall."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("overall-from-slices", "guardrails")
def overall_from_slices(dice: Dice) -> Problem:
    """Turn each slice's recall back into a count of positives found. Then pool them."""
    system, items, positive, by, names = dice.pick(SLICED)
    sizes = [dice.between(2000, 5000, 1000), dice.between(600, 1000, 100), dice.pick((400, 500))]
    there = [dice.between(60, 160, 20), dice.between(40, 80, 20), dice.pick((20, 40))]
    percents = [dice.between(80, 95, 5), dice.between(50, 80, 5), dice.between(30, 70, 5)]
    percents = dice.pick((percents, dice.shuffled(percents)))  # the usual slice need not be best
    positives, recalls = column("positives", there), column("recall", [p / 100 for p in percents])
    tp = total(positives * recalls, "TP", beside=(column(by, names),))
    fn = step("FN", total(positives, "all positives") - tp)
    key = mb.recall(mb.Confusion(tp=int(tp), fp=0, fn=int(fn))).called("overall recall")
    rows = zip(names, sizes, there, (f"{p / 100:.2f}" for p in percents), strict=True)
    stem: list[Block] = [
        f"{system} flags {items} that are {positive}. Its test set is split by {by}.",
        table((by, items, "actual positives", "recall"), *rows),
        "What is its recall on the whole test set?",
    ]
    slips = [slip("groups-unweighted", mean(recalls), "recall")]
    size = column(items, sizes)
    two_positives, two_recalls = (column(c.name, c.cells[:2]) for c in (positives, recalls))
    extra_slips = [
        slip("recall-weighted-by-items", total(size * recalls) / total(size), "recall"),
        slip("hits-over-everything", tp / total(size), "recall"),
        slip("averaged-twice", tp / total(positives) / given("slices", 3), "recall"),
        slip("odds-not-share", tp / fn, "recall"),
        slip("slice-left-out", total(two_positives * two_recalls) / total(two_positives), "recall"),
        slip("slice-as-whole", given(f"{names[0]} recall", recalls.cells[0]), "recall"),
        slip("worst-as-whole", given("lowest recall", min(recalls.cells)), "recall"),
    ]
    return Problem(stem, key.after(tp, fn), slips, extra_slips)


@calculation("hidden-slice", "guardrails")
def hidden_slice(dice: Dice) -> Problem | None:
    """Count the right decisions overall and in the large slice. The rest are in the small one."""
    system, items, _, by, (usual, _, rare) = dice.pick(SLICED)
    count, one_in = dice.pick((1000, 2000, 4000)), dice.pick((4, 5, 10, 10, 20))
    few, good = count // one_in, dice.between(88, 98)
    poor = dice.pick(range(good - one_in, 29, -one_in)[8 // one_in :])  # so the overall % is whole
    hits = (count - few) * good + few * poor  # in hundredths
    if few * poor % 100:
        return None  # every count is whole
    n, size = given("n", count), given(f"{rare} {items}", few)
    overall, known = given("accuracy", hits // count / 100), given(f"{usual} accuracy", good / 100)
    everywhere = step("right in all", n * overall)
    elsewhere = step(f"right in {usual}", given(f"{usual} {items}", count - few) * known)
    right = step(f"right in {rare}", everywhere - elsewhere)
    key = step("slice accuracy", right / size)
    stem = [
        f"{system} is right on {hits // count}% of {count} test {items}. Split by {by}, there are "
        f'two slices: "{usual}" with {count - few} {items}, and "{rare}" with {few}. '
        f'It is right on {good}% of the "{usual}" slice.',
        f'What is its accuracy on the "{rare}" slice?',
    ]
    slips = [
        slip("slices-taken-as-equal", 2 * overall - known, "slice accuracy"),
        slip("overall-not-slice", overall, key.name),
        slip("slice-over-everything", right / n, "slice accuracy"),
        slip("slice-error-rate", 1 - right / size, "slice accuracy"),
    ]
    extra_slips = [
        slip("slice-takes-every-error", 1 - (n - everywhere) / size, key.name),
        slip("slice-over-everything", 1 - (size - right) / n, key.name),
        slip("slice-gap-scaled", overall - (known - overall) * n / size, key.name),
        slip("slice-errors-as-small", 1 - (known - overall) * n / size, key.name),
        slip("slice-as-gap", known - overall, key.name),
        slip("slice-as-ratio", overall / known, key.name),
        slip("slice-share-of-overall", overall * size / n, key.name),
    ]
    reason = f"An overall {hits // count}% hides a slice on which only {poor}% are right."
    return Problem(stem, key.reads(reason), slips, extra_slips)


@calculation("precision-floor", "guardrails")
def precision_floor(dice: Dice) -> Problem | None:
    """First cross out each model whose precision is too low. Then compare the recalls."""
    there, floor = dice.pick((40, 50, 80, 100, 200)), dice.pick((50, 60, 70, 75, 80))
    size = set_size(dice, there, (500, 1000, 2000, 4000))
    _, items, positive, *_ = detector(dice, there, size)
    found = [there * percent // 100 for percent in sorted(dice.sample(range(45, 100, 5), 4))]
    passing = dice.between(1, 3)  # the more a candidate finds, the lower its precision
    aims = [floor + 6 * (passing - place) - 3 for place in range(4)]
    pairs = zip(found, aims, strict=True)
    groups = [mb.Confusion(tp=tp, fp=round(tp * (100 - a) / a), fn=there - tp) for tp, a in pairs]
    candidates = dict(zip("WXYZ", dice.shuffled(groups), strict=True))
    precisions = {n: mb.precision(c).called(f"precision of {n}") for n, c in candidates.items()}
    recalls = {n: mb.recall(c).called(f"recall of {n}") for n, c in candidates.items()}
    allowed = [name for name in candidates if 100 * precisions[name].value >= floor]
    if len(allowed) != passing:
        return None
    best = max(allowed, key=recalls.__getitem__)
    key = step("chosen recall", recalls[best]).after(*precisions.values())
    slips = [
        slip("guardrail-maximised" if n in allowed else "floor-not-applied", recalls[n], key.name)
        for n in candidates
        if n != best
    ]
    stem: list[Block] = [
        f"Four models check the same {size} {items} to flag those that are {positive}.",
        table(("model", "TP", "FP", "FN"), *((n, c.tp, c.fp, c.fn) for n, c in candidates.items())),
        f"The contract requires a precision of at least {floor / 100}. Of the models that meet it, "
        "the team will use the one with the highest recall. What is that model's recall?",
    ]
    reason = f"Model {best} has the highest recall of those that meet the precision floor."
    extra_slips = [
        slip("guardrail-reported", precisions[best], key.name),
        confused.both_errors_below(key.name, candidates[best]),
        slip("hits-over-everything", given("TP", candidates[best].tp) / given("n", size), key.name),
    ]
    return Problem(stem, key.reads(reason), slips, extra_slips)
