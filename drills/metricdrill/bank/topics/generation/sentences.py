"""Constructed references and outputs, short enough to count by hand."""

from typing import Literal

from ...dice import Dice

# Who, did, what, where and when, each in two wordings.
SCENES = (
    "the driver|a courier, left|dropped, the parcel|two boxes, at the door|inside, at noon|today",
    "the storm|ice, closed|blocked, the road|a lane, in the north|inland, on Monday|today",
    "the council|the town, opened|built, a school|the library, by the river|nearby, in May|today",
    "the nurse|a doctor, checked|saw, the patient|a child, in the clinic|at home, at dawn|today",
    "the team|our club, won|lost, the final|the big match, in the rain|at home, on Sunday|today",
    "the bank|the firm, cut|raised, the fees|its prices, in the south|abroad, in June|this spring",
    "the police|a guard, found|stopped, the van|a car, on the bridge|in town, at night|on Friday",
)

# A question, and a passage in pieces. An answer is a run of pieces that includes the third.
PASSAGES = (
    ("When is the refund paid?", "within|about|five days|after the order|is cancelled"),
    ("Where is the key?", "upstairs|in the small|blue box|under the desk|by the window"),
    ("Who signed the letter?", "our|new|finance director|Ana Silva|of the Lisbon office"),
    ("What caused the delay?", "a sudden|heavy|snow storm|in the Alps|on Friday night"),
    ("What does the plan include?", "a free|daily|cooked breakfast|for two guests|in the garden"),
    ("Where does the tour start?", "just|outside the old|town hall|near the river|in York"),
)

# A reference, an answer in other words, a longer answer, and a wrong one that shares a word.
ANSWERS = (
    ("Pacific Ocean", "largest sea", "South Pacific Ocean", "Indian Ocean"),
    ("blue whale", "largest animal", "young blue whale", "grey whale"),
    ("red car", "scarlet automobile", "small red car", "red van"),
    ("second floor", "level two", "second floor lobby", "third floor"),
    ("head teacher", "principal", "new head teacher", "music teacher"),
    ("town hall", "council building", "old town hall", "concert hall"),
    ("night train", "sleeper", "last night train", "night bus"),
    ("North Pole", "90° N", "near North Pole", "South Pole"),
    ("front door", "main entrance", "green front door", "back door"),
    ("phone number", "telephone no.", "work phone number", "account number"),
)


def pair(dice: Dice, twist: Literal["", "repeat", "move"] = "") -> tuple[str, str]:
    """A reference, and a candidate that rewords, drops or adds phrases, and has the twist."""
    slots = [dice.shuffled(slot.split("|")) for slot in dice.pick(SCENES).split(", ")]
    reference = [first for first, _ in slots][: dice.between(4, 5)]
    candidate = [first if dice.chance(0.7) else other for first, other in slots]
    candidate = candidate[: dice.between(3 + (twist == "move"), 5 - (twist == "repeat"))]
    if twist == "repeat":
        again = dice.pick((0, 2))
        candidate[again:again] = [candidate[again]] * dice.between(1, 2)
    elif twist == "move":
        del candidate[3]
        candidate.insert(0, reference[3])
    return " ".join(reference), " ".join(candidate)


def spans(dice: Dice) -> tuple[str, str, str]:
    """A question, its reference answer, and an answer that overlaps it."""
    question, passage = dice.pick(PASSAGES)
    reference, answer = (
        " ".join(passage.split("|")[dice.between(0, 2) : dice.between(3, 5)]) for _ in range(2)
    )
    return question, reference, f"{answer[0].upper()}{answer[1:]}."
