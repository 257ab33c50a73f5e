"""Each file that came back as a response: the paper that it holds, and who handed it in."""

import re
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from metricbook import InputError

from ..exam.model import Exam, Paper, Student
from ..papers.notebook import STAMP, stamp
from ..students.matching import CHECKED, FileName, Response
from ..students.names import name_words, printable
from .cells import UNREAD, CellAnswer, read_answers
from .uploads import Upload, uploads

CONFIRM = f"move it into a folder called {CHECKED}, at the top of those handed in"
NO_CELL = CellAnswer(UNREAD, "no code cell sets it.")
# How Moodle, Brightspace and Canvas put a student's name before the file's own.
RENAMED = re.compile(
    r"(?:^|/)(?:([^/]+?)_[0-9]+_assignsubmission_|[0-9]+-[0-9]+ - ([^/]+) - "
    r"|([^\W\d][^\W_]*?)_(?:(?:LATE|late)_)?[0-9]+_[0-9]+_)"
)
NOBODY = ("participant", "anon")  # in place of a name, when marking is anonymous
LONGEST_NAME = 6  # words


class Sender(NamedTuple):
    """Who handed a file in, as far as its path says."""

    papers: list[Paper]  # of the students whom it fits
    name: str  # as an LMS wrote it, if one did


class Senders:
    """The roster, by each way in which a path may name a student."""

    def __init__(self, exam: Exam) -> None:
        self._index: dict[str, list[Paper]] = defaultdict(list)
        for paper in exam.papers:
            student = paper.student or Student()
            words = name_words(student.name)
            keys = {"".join(words[n:] + words[:n]) for n in range(len(words))}
            if len(id := "".join(name_words(student.id.partition("@")[0]))) > 3:
                keys.add(id)
            for key in keys:
                self._index[key].append(paper)

    def find(self, path: str) -> Sender:
        """The first name in the path counts, since an LMS leaves the student's own words last."""
        renamed = RENAMED.search(path)
        name = "".join(renamed.groups("")) if renamed else ""
        words = name_words((name or path).replace("_", " "))
        for start in range(len(words)):
            for end in range(min(start + LONGEST_NAME, len(words)), start, -1):
                if papers := self._index.get("".join(words[start:end])):
                    return Sender(papers, name)
        return Sender([], "" if name.casefold() in NOBODY else name)


def holds_notebooks(path: Path) -> bool:
    """Whether this is homework, and not a response sheet."""
    return path.is_dir() or path.suffix.lower() in (".zip", ".ipynb")


def read_homework(exam: Exam, source: Path) -> tuple[list[Response], list[str]]:
    """A response for each notebook, and notes. A file that cannot be used gives an empty one."""
    papers, senders = {stamp(paper): paper for paper in exam.papers}, Senders(exam)
    names = [column.lower() for column in exam.columns]
    found, unusable = [], []
    for file in uploads(source):
        path = FileName(printable(file.name)[:500])
        stamps = [*dict.fromkeys(s.decode() for s in STAMP.findall(file.content))]
        stamped = [papers[s] for s in stamps if s in papers]
        answers, damage = _opened(file)
        sender, fault = senders.find(path), damage
        if stamps and not stamped:
            fault = f"is the paper {stamps[0]}, of another homework"
        elif not (damage or stamps or answers.keys() & names):
            fault = "is not the notebook that was handed out"
        if fault:
            unusable.append((path, fault, bool(damage), sender.papers or stamped[:1]))
            continue
        given = [answers.get(name, NO_CELL) for name in names]
        response = Response(
            path,
            tuple(answer.text for answer in given),
            checked=path.partition("/")[0].casefold() == CHECKED,
            unread={i: answer.why_unread for i, answer in enumerate(given) if answer.why_unread},
        )
        found.append((response, stamped, sender))
    if all(response.is_empty for response, *_ in found):
        first = "".join(f" {path} {fault}." for path, fault, *_ in unusable[:1])
        raise InputError(f"{source} holds no notebook with answers to this homework.{first}")

    # Where an LMS's names are mostly the roster's, one that is not deserves a look.
    strict = sum(bool(s.name and s.papers) for *_, s in found) > len(found) / 2
    responses = [_identified(*one, strict) for one in found]
    done = {p.variant for r, stamped, s in found if not r.is_empty for p in s.papers or stamped}
    skipped = []
    for path, fault, is_damaged, whose in unusable:
        # A notebook that is damaged, or nobody's, may be the one that was meant to count.
        may_count = path.lower().endswith((".ipynb", ".zip")) and (is_damaged or not whose)
        if may_count or any(paper.variant not in done for paper in whose):
            flaw = f"It {fault}. Ask for the right file and put it in its place, or delete it."
            responses.append(_named_after(Response(path, (), flaw=flaw), whose))
        else:
            skipped.append(f"{path} {fault}")
    more = f"; and {len(skipped) - 10:,} more" if skipped[10:] else ""
    return responses, [f"Not marked: {'; '.join(skipped[:10])}{more}."] if skipped else []


def _opened(file: Upload) -> tuple[dict[str, CellAnswer], str]:
    """A notebook's answers, or else what is wrong with the file."""
    try:
        return {} if file.fault else read_answers(file.content), file.fault
    except (ValueError, RecursionError):
        if b'"cell' in file.content[:4096]:
            return {}, "is not a whole notebook"
        return {}, "is not a notebook" if file.content.strip() else "is empty"


def _named_after(response: Response, papers: list[Paper]) -> Response:
    """The response with its sender's name, and with their id unless they have a namesake."""
    student = (papers[0].student if papers else None) or Student()
    return response._replace(id="" if papers[1:] else student.id, name=student.name)


def _identified(response: Response, stamped: list[Paper], sender: Sender, strict: bool) -> Response:
    """The notebook says which paper it is. Its path must not say that it is someone else's."""
    paper, flaw = stamped[0] if stamped else None, ""
    if paper is None:
        flaw = f"It does not say which paper it is. If it answers their own, {CONFIRM}."
        if len(sender.papers) != 1:
            return response._replace(flaw="Nothing says whose it is. Name it after its student.")
        paper = sender.papers[0]
    elif stamped[1:]:
        flaw = f"It has cells of several papers. To mark it on {paper.variant}, {CONFIRM}."
    response = response._replace(variant=paper.variant)
    if not paper.student:
        response = _named_after(response, sender.papers)
        response = response._replace(name=response.name or sender.name)
    elif sender.papers and all(own is not paper for own in sender.papers):
        response = _named_after(response, sender.papers)
        flaw = (
            f"It is the notebook made for {paper.student}. If the file has the wrong name, rename "
            f"it. Otherwise ask for their own, or to mark it as theirs, {CONFIRM}."
        )
    elif strict and sender.name and not sender.papers:
        written = "".join(name_words(sender.name))
        if not any(word in written for word in name_words(paper.student.name) if word[2:]):
            flaw = f"{sender.name!r} handed it in. If that is the same person, {CONFIRM}."
    return response if response.checked else response._replace(flaw=flaw)
