"""The small file in which a learner tells an instructor how their practice is going.

The practice page's script writes the same file.
"""

import json
from collections import Counter, defaultdict
from pathlib import Path
from typing import Annotated
from zlib import crc32

import msgspec
from msgspec import Meta, Struct

from metricbook import InputError
from metrictools.saving import write_whole

from .records import Answer
from .store import Store

VERSION_KEY, VERSION = "metricdrill_hand_in", 1
MOST_BYTES = 2**18
LONGEST_NAME = 100

Count = Annotated[int, Meta(ge=1, le=10**7)]


class TopicScore(Struct):
    right: Annotated[float, Meta(ge=0)]  # a question in parts can be partly right
    answered: Count

    def __post_init__(self) -> None:
        if self.right > self.answered:
            raise ValueError("more are right than were answered")


class HandIn(Struct):
    """Counts of first answers. Two files with one `record` are an older and a newer copy of it."""

    name: str
    record: str
    topics: dict[str, TopicScore]
    mistakes: dict[str, Count]
    steps: dict[str, dict[str, Count]]  # by skill, how often each was the first to go wrong

    @property
    def answered(self) -> int:
        return sum(score.answered for score in self.topics.values())


def of_record(store: Store, name: str) -> HandIn:
    """A skip counts as wrong. A second try at a question does not count."""
    if not any(map(str.isalnum, name)) or len(name) > LONGEST_NAME or not _is_text(name):
        raise InputError(f"--name takes your name or your id, in up to {LONGEST_NAME} characters.")
    answers = [answer for answer in store.answers() if answer.aid not in ("again", "shown")]
    by_topic: dict[str, list[Answer]] = defaultdict(list)
    for answer in answers:
        by_topic[answer.topic].append(answer)
    steps: dict[str, dict[str, int]] = defaultdict(Counter)
    for wrong in store.wrong_steps():
        steps[wrong.skill][wrong.step] += 1
    first = "".join(f"{a.day} {a.question} {a.given}" for a in answers[:1])
    return HandIn(
        " ".join(name.split()),
        f"terminal {crc32(first.encode(errors='replace')):08x}",
        {
            topic: TopicScore(round(sum(a.credit for a in own) * 100) / 100, len(own))
            for topic, own in by_topic.items()
        },
        dict(Counter(answer.mistake for answer in answers if answer.mistake).most_common()),
        steps,
    )


def write(hand_in: HandIn, path: Path) -> None:
    """It replaces an earlier hand-in file, and no other file."""
    if path.is_dir():
        raise InputError(f"{path} is a folder. --hand-in takes a file, such as hand-in.json.")
    earlier = path.is_file() and path.stat().st_size <= MOST_BYTES
    earlier = earlier and VERSION_KEY.encode() in path.read_bytes()[:50]
    keys = {VERSION_KEY: VERSION} | msgspec.to_builtins(hand_in)
    text = json.dumps(keys, indent=2, ensure_ascii=False)
    write_whole(path, f"{text}\n".encode(), replace=earlier)


def read(content: bytes) -> HandIn:
    try:
        keys = json.loads(content)
    except (ValueError, RecursionError):
        if VERSION_KEY.encode() in content:
            raise InputError("It is damaged. Ask for it again.") from None
        keys = None
    if not isinstance(keys, dict) or VERSION_KEY not in keys:
        raise InputError("It is not a hand-in file.")
    if isinstance(keys[VERSION_KEY], int) and keys[VERSION_KEY] > VERSION:
        raise InputError("It comes from a later release. Upgrade metricbook.")
    try:
        return msgspec.convert(keys, HandIn)
    except ValueError as error:
        raise InputError(f"It is damaged ({str(error)[:80]}). Ask for it again.") from None


def _is_text(name: str) -> bool:
    """Not if the terminal sent bytes of another encoding."""
    return name == name.encode(errors="replace").decode()
