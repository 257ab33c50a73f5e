"""The four steps of `metricbook choose`. Each asks only for what the options left out."""

import math
import os
from collections.abc import Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from metricbook.choosing import STEPS, TASKS, Rule, recommend, rules_for, task_of
from metricbook.metrics.inputs import InputError
from metricbook.slices import title

from ..contract.draft import BESIDE_THE_GATE, WANTED, WITHOUT_A_GATE, Draft, MetricToLimit
from ..contract.file import PATHS, REPLACE, require_unused, unfilled, write_document
from ..contract.terms import Requirement
from ..progress import progress_bar
from ..runs.judged import RunSource
from ..runs.order import RankOrScoreError
from ..scoring.source import HoldsScoresError
from ..scoring.texts import TABLES
from ..tables import read_table
from ..tables.numbers import as_number
from ..tables.textfile import first_bytes
from ..terminal import echo, for_shell
from .asking import NoAnswerError, ask, ask_or_skip, at_terminal, pick, say
from .options import flag

USUAL_NAME = Path("contract.toml")
COLUMNS_NAMED = 40
ASKED_AGAIN = {*WANTED, "positive"}  # after a fault in the data
OF_IN_USE = {"against", "against_threshold", "against_partial", "margin"}


def walk(
    task: str | None = None,
    failure: str | None = None,
    harm: str | None = None,
    k: int | None = None,
    limits: Sequence[float] = (),
    out: Path | None = None,
    **data: Any,
) -> None:
    asking = failure is None
    if out is not None:
        require_unused(out)
    rule = _rule(task, failure)
    if out is None and rule.task not in WITHOUT_A_GATE and not asking:
        require_unused(USUAL_NAME)
    _advise(rule)
    if rule.task in WITHOUT_A_GATE:
        _heading(3)
        say("Let a program score each new version. Now and then, ask people to read a sample too.")
        _heading(4)
        say(f"{WITHOUT_A_GATE[rule.task]} No contract was written.")
        if out or data or limits:
            raise InputError(f"The gate cannot check a {rule.task} task, so it has no contract.")
        return

    in_use = {key: data.pop(key) for key in data.keys() & OF_IN_USE}
    draft = Draft(rule, data=data, **in_use)
    lacks_k = any(term.lacks_k for term in draft.terms)
    _check_options(draft, k, lacks_k, limits)
    _check_in_use(draft)
    if asking and harm is None:
        echo()
        harm = ask("Say that failure in your own sentence. (Enter keeps the words above.)", str)
    if asking and lacks_k and k is None:
        k = ask_or_skip("How many results are used or shown? That is k. (Enter: later)", _cut_off)
    draft.k = k if k is None else _cut_off(str(k))

    _heading(3)
    say(
        "A program computes these metrics, so the gate can run after each change. People can read "
        "the failures now and then. Both need a frozen set, whose SHA-256 goes in the contract."
    )
    for remark in _ask_data(draft) if asking else _freeze(draft):
        say(remark)

    _heading(4)
    say("Set each limit by what the harm costs, not by what today's model scores.")
    decided = [
        _limit(term, limits[i] if i < len(limits) else None, asking)
        for i, term in enumerate(draft.terms)
    ]
    if rule.task in BESIDE_THE_GATE:
        say(BESIDE_THE_GATE[rule.task])
    if draft.against is None:
        say("For a guardrail of no worse than the model in use, name that model with --against.")
    else:
        allowed = f", with a margin of {draft.margin:g}" if draft.margin else ""
        say(f"Guardrail: {draft.terms[0].metric} must be no worse than the model in use{allowed}.")
    document = draft.document(harm and harm.strip(), decided)
    if asking and out is None:
        out = ask(f"Save the contract as? (Enter: {USUAL_NAME})", _new_file)
    write_document(document, out or USUAL_NAME)
    _conclude(out or USUAL_NAME, list(unfilled(document)), frozen=draft.truth_sha256 is not None)


def _heading(step: int) -> None:
    if step > 1:
        echo()
    words = STEPS[step - 1].partition(":")[0].rstrip(".")
    say(f"Step {step}. {words}.")


def _rule(task: str | None, failure: str | None) -> Rule:
    """Steps 1 and 2."""
    rule = None
    if failure is not None:
        rule = recommend((task or task_of(failure.lower())).lower(), failure.lower())
    rules = rules_for(task.lower()) if task else (rule,) if rule else ()
    _heading(1)
    if rules:
        say(f"The task is {rules[0].task}: the system puts out {TASKS[rules[0].task]}.")
    else:
        rules = rules_for(pick("What does the system put out?", TASKS))
    _heading(2)
    if rule is None and len(rules) > 1:
        failures = {each.id: each.failure for each in rules}
        return recommend(rules[0].task, pick("Which failure cannot ship?", failures))
    rule = rule or rules[0]
    say(f"What cannot ship: {rule.failure}.")
    return rule


def _advise(rule: Rule) -> None:
    echo()
    say(f"{rule.headline.words}.", "  Primary:   ")
    say(f"{rule.guardrail.words}.", "  Guardrail: ")
    say(rule.reason, "  Why:       ")
    say(f"{rule.tempting}.", "  Tempting:  ")
    say(rule.why_not, "  Why not:   ")


def _check_options(draft: Draft, k: int | None, lacks_k: bool, limits: Sequence[float]) -> None:
    unused = [key for key in draft.data if key not in draft.allowed]
    if k is not None and not lacks_k:
        unused.append("k")
    if unused:
        keys = ", ".join(map(flag, draft.allowed))
        raise InputError(f"This contract has no use for {flag(unused[0])}. Its data takes {keys}.")
    if len(limits) > len(draft.terms):
        names = ", ".join(term.metric for term in draft.terms)
        raise InputError(f"--limit is given {len(limits)} times, for these metrics: {names}.")
    for term, limit in zip(draft.terms, limits, strict=False):
        term.check(limit)
    if "threshold" in draft.data:
        _number(str(draft.data["threshold"]))
    if "level" in draft.data:
        RunSource(Path(), Path(), draft.data["level"])  # which refuses a bad one
    for key in draft.data.keys() & PATHS:
        for path in draft.data[key] if key == "references" else [draft.data[key]]:
            first_bytes(path)


def _check_in_use(draft: Draft) -> None:
    if draft.margin is not None and draft.against is None:
        raise InputError("--margin is allowed on the model in use. Name that model with --against.")
    if draft.against_partial and not draft.against:
        raise InputError("--against-partial is for the model that --against names. Leave it out.")
    Requirement(draft.terms[0].measure.typed, no_worse=True, margin=draft.margin)
    if draft.against_threshold is not None:
        _number(str(draft.against_threshold))
        if draft.against is None or not draft.needs_threshold:
            raise InputError(
                "--against-threshold is for --against with --score, where the primary metric "
                "counts flags. Leave it out."
            )


def _freeze(draft: Draft) -> Sequence[str]:
    with progress_bar():
        return draft.freeze()


def _ask_data(draft: Draft) -> Sequence[str]:
    """Step 3. At a terminal, data that cannot be measured is asked for again."""
    while True:
        try:
            return _ask_data_once(draft)
        except InputError as error:
            if isinstance(error, NoAnswerError) or not at_terminal():
                raise
            if "positive class" in str(error):
                say(str(error).replace(", with --positive", ""))
                draft.data.pop("positive", None)
                continue
            say(str(error))
            say("Name the data again, or leave it for later.")
            draft.data = {key: draft.data[key] for key in draft.data.keys() - ASKED_AGAIN}


def _ask_data_once(draft: Draft) -> Sequence[str]:
    data = draft.data
    if not _ask_keys(draft):
        return ()
    if draft.of_run and "level" not in data:
        if (level := ask_or_skip("Relevant from which grade up? (Enter: 1)", _whole)) is not None:
            data["level"] = level
    elif "positive" in draft.allowed and "positive" not in data:
        usual = "if it is 1 or True" if "score" in data else "for 1, True or all classes"
        if label := ask(f"Which label is the class to be found? (Enter {usual})", str):
            data["positive"] = label
    if "table" in data and "sheet" not in data:
        _ask_worksheet(data)
    try:
        return _freeze(draft)
    except RankOrScoreError:
        kinds = {"rank": "Ranks, where 1 is best", "score": "Scores, where the highest is best"}
        data["third_column"] = pick("What does the run's third column hold?", kinds)
        return _freeze(draft)
    except HoldsScoresError:
        data["score"] = data.pop("pred")
        say(f"Column {data['score']!r} holds scores.")
        _ask_keys(draft)
        return _freeze(draft)


def _ask_keys(draft: Draft) -> bool:
    """Ask for each key that is needed. False if the data cannot be read without one left open."""
    data = draft.data
    for key in [key for key in draft.needed if key not in data]:
        read = _file if key in PATHS else _number if key == "threshold" else partial(_column, data)
        other = ", or their table" if key == "outputs" and not data else ""
        answer: Any = ask_or_skip(f"What is {WANTED[key]}{other}? (Enter: later)", read)
        if answer is None:
            if key not in ("threshold", "by"):
                return False
        elif key == "table" or (key == "outputs" and not data and _is_table(answer)):
            data["table"] = answer
            titles = filter(None, read_table(answer, sheet=data.get("sheet")).header)
            say(f"Its columns include {', '.join(map(title, islice(titles, COLUMNS_NAMED)))}.")
            if key == "outputs":
                return _ask_keys(draft)
        else:
            data[key] = (answer,) if key == "references" else answer
    return True


def _ask_worksheet(data: dict[str, Any]) -> None:
    columns = [data[key] for key in ("truth", "pred", "score", "by") if key in data]
    sheet = read_table(data["table"], columns)
    if sheet.rivals:
        names = dict.fromkeys((sheet.reading.worksheet, *sheet.rivals), "The worksheet")
        data["sheet"] = pick("Which of these holds the predictions?", names)


def _is_table(path: Path) -> bool:
    return path.name.lower().removesuffix(".gz").endswith(TABLES)


def _limit(term: MetricToLimit, limit: float | None, asking: bool) -> float | None:
    if asking and limit is None:
        question = f"{term.role}: what is {term.wanted}? (Enter: later)"
        return ask_or_skip(question, lambda answer: term.check(_number(answer)))
    say(f"{term.role}: {term.wanted} is {'not set' if limit is None else limit}.")
    return limit


def _conclude(path: Path, blanks: list[str], frozen: bool) -> None:
    echo()
    say(f"Wrote {path}" + (f", as a draft. {REPLACE}" if blanks else "."))
    for blank in blanks:
        say(blank, "  ", hang=4)
    if not frozen:
        say("Once the data is named, the gate gives the line that freezes its ground truth.")
    name = f"./{path}" if str(path).startswith("-") else path  # or it would be taken for an option
    echo(f"{'Then run' if blanks else 'Run'}: metricbook gate {for_shell(name)}")


def _path(answer: str) -> Path:
    """A path as typed, or as a terminal pastes one: in quotation marks."""
    if "\0" in answer:
        raise InputError("That is not a file's name.")
    return Path(os.path.expanduser(answer.strip("'\"")))  # noqa: PTH111  Path's fails on ~typo


def _file(answer: str) -> Path:
    first_bytes(path := _path(answer))
    return path


def _new_file(answer: str) -> Path:
    require_unused(path := _path(answer) if answer else USUAL_NAME)
    return path


def _column(data: dict[str, Any], answer: str) -> str:
    sheet = read_table(data["table"], [answer], sheet=data.get("sheet"))
    return sheet.header[sheet.find(answer)]


def _number(answer: str) -> float:
    if (number := as_number(answer)) is None or not math.isfinite(number):
        raise InputError(f"{answer!r} is not a number. Write one as in 0.9.")
    return number


def _whole(answer: str, least: int = 0) -> int:
    if not (answer.isdecimal() and len(answer) <= 9 and int(answer) >= least):
        raise InputError(f"{answer!r} is not a whole number from {least} to 999,999,999.")
    return int(answer)


def _cut_off(answer: str) -> int:
    return _whole(answer, least=1)
