"""How well each skill is remembered, by FSRS, from the days on which it was practised."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from typing import NamedTuple
from zlib import crc32

import msgspec
from fsrs import Card, Rating, Scheduler

# Whole days and no fuzz. The default retention of 0.9 leaves gaps longer than a week's revision.
FSRS = Scheduler(
    desired_retention=0.95, learning_steps=(), relearning_steps=(), enable_fuzzing=False
)

Days = Sequence[tuple[date, bool]]  # in order, each with whether it went cleanly


class Memory(NamedTuple):
    """A skill after its latest day of practice: `clean` if all was right, with no hint."""

    card: Card
    day: date
    clean: bool

    def recall(self, day: date) -> float:
        """The chance that it is still remembered on that day."""
        return FSRS.get_card_retrievability(self.card, _moment(day))


def practised(before: Memory | None, day: date, clean: bool) -> Memory:
    card = before.card if before else Card(card_id=0)
    card, _ = FSRS.review_card(card, Rating.Good if clean else Rating.Again, _moment(day))
    return Memory(card, day, clean)


def replay(histories: Mapping[str, Days], cache: str) -> tuple[dict[str, Memory], str]:
    """Each skill's memory, and the cache for next time, which saves replaying the same days.

    A cached memory is used only if the history still starts with the days that gave it.
    """
    cached: dict[str, tuple[int, int, Memory]] = {}  # how many days, their checksum, the memory
    with suppress(ValueError):
        cached = msgspec.json.decode(cache, type=dict[str, tuple[int, int, Memory]])
    memories = {}
    for skill, days in histories.items():
        done, checksum, memory = cached.get(skill, (0, 0, None))
        if checksum != _checksum(days[:done]):
            done, memory = 0, None
        for day, clean in days[done:]:
            memory = practised(memory, day, clean)
        if memory:
            memories[skill], cached[skill] = memory, (len(days), _checksum(days), memory)
    return memories, msgspec.json.encode(cached, enc_hook=str).decode()


def _checksum(days: Days) -> int:
    return crc32(msgspec.json.encode([FSRS.parameters, FSRS.desired_retention, days], enc_hook=str))


def _moment(day: date) -> datetime:
    """FSRS counts spans of 24 hours in UTC. Given only midnights, it counts the learner's days."""
    return datetime.combine(day, time(), UTC)
