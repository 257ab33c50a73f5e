"""Sitting a mock exam: against the clock, in any order, with no feedback until the end."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from threading import Timer
from time import monotonic

from metricbook import InputError
from metricbook.messages import how_many

from ..learner.mock import MockExam, TakenOverError
from ..learner.tutor import EXAMPLE, HINT, SKIP, STEPS, WHY, prompt_for
from ..questions.marking import mark, with_part
from ..questions.question import PartsQuestion
from . import screen
from .dialogue import IN_PARTS, QUIT, Quit
from .mock_result import clock, show_result

# No key is one of the letters A to G, and no word is made only of them, so none is an answer.
NEXT, PREVIOUS, FLAG = ("n", "next"), ("p", "previous", "back"), ("m", "mark", "flag")
LIST, CLEAR, BREAK = ("l", "list"), ("x", "clear"), ("t", "pause")
JUMP = re.compile(r"(?:j|jump) ?([0-9]{0,9})")
KEYS = "n next", "p previous", "j 12 jump", "m flag", "l list", "t break", "q hand in", "? help"
HELP = {
    "n, p": "the next question, or the previous one; a new answer replaces the old",
    "s": "skip to the next blank question",
    "j 12": "jump to question 12",
    "m": "mark this question with a flag, or take the flag off",
    "x": "clear this question's answer",
    "l": "list the blank questions and the flagged ones",
    "t": "take a break: stop the clock, and carry on later with `metricdrill mock`",
    "q": "hand in; a blank counts as wrong",
}
END = 0  # in place of a question's number: the last look before handing in


def introduce(exam: MockExam, note: str) -> None:
    screen.heading("Mock exam", exam.sheet.title)
    minutes = exam.sheet.allowed / 60
    screen.say(
        f"{how_many(len(exam.questions), 'question')} in {minutes:g} minute{'s' * (minutes != 1)}, "
        f"with no hints and no feedback until the end. {note}"
    )
    screen.write()
    _show_help()


def offer_to_resume(exam: MockExam) -> bool:
    """Whether to carry on with it, or else start another. May raise Quit."""
    screen.heading("Unfinished mock exam", exam.sheet.title)
    screen.say(f"You have {_standing(exam)}. The clock stood still while you were away.")
    while screen.interactive():
        screen.write()
        prompt = "Press Enter to carry on, type new to discard it and start another, or q: "
        if (word := screen.read(prompt).strip().lower()) in QUIT:
            raise Quit
        if word in ("", "new"):
            return not word
    return True


def _standing(exam: MockExam) -> str:
    sheet = exam.sheet
    left = clock(sheet.allowed - sheet.used)
    return f"{len(sheet.answers)} of {len(exam.questions)} answered, and {left} left"


def run_mock(exam: MockExam) -> None:
    """Sit it from where it stands. Then either keep it for later, or hand it in and review it."""
    try:
        if _Desk(exam).sit():
            show_result(exam, exam.hand_in())
        else:
            screen.write()
            screen.say(f"The clock is stopped, with {_standing(exam)}.")
            screen.write("Carry on with: metricdrill mock")
    except TakenOverError:
        screen.write()
        screen.say("This mock was taken up in another terminal, so your last entry is not kept.")


class _Desk:
    """One sitting. The clock runs only while it lasts."""

    def __init__(self, exam: MockExam) -> None:
        self.exam, self.sheet = exam, exam.sheet
        self._started = monotonic() - self.sheet.used
        self._interactive = screen.interactive()  # a terminal that has closed says that it is none
        self._gone_round: int | None = None  # the blanks when the end was last reached
        self._on_screen: int | None = None
        self._part = 0  # of the question on screen, the one to be answered next

    def sit(self) -> bool:
        """True to hand in, and False if the mock is kept for later."""
        with _bell(self._left()):
            while self._left():
                self._show()
                self.exam.keep()
                try:
                    line = screen.read(self._prompt())
                except (KeyboardInterrupt, EOFError):
                    line = BREAK[0] if self._interactive else QUIT[0]
                    if self._interactive:  # first, as there may be no terminal left to write to
                        self._left()
                        self.exam.keep()
                    screen.write()
                word = " ".join(line.lower().split())
                if not self._left():
                    late = word and self.sheet.current and word not in (*BREAK, *QUIT)
                    screen.write("\nTime is up." + (" That came too late." if late else ""))
                elif word in BREAK:
                    if self.exam.keep():
                        return False
                    screen.say("This mock cannot be saved. Carry on, or type q to hand it in.")
                elif self._obey(word, line):
                    break
        return True

    def _obey(self, word: str, line: str) -> bool:
        """Act on a key or an answer. True if that hands the paper in."""
        sheet, number, count = self.sheet, self.sheet.current, len(self.exam.questions)
        if word in QUIT:
            doubtful = sheet.answers and (self.exam.blanks or self.exam.part_done or sheet.flagged)
            if number == END or not (self._interactive and doubtful):
                return True
            sheet.current = END
        elif jump := JUMP.fullmatch(word):
            if int(jump[1] or 0) in self.exam.questions:
                sheet.current, self._on_screen = int(jump[1]), None
            else:
                screen.say(f"Type j and a number from 1 to {count}.")
        elif word in (*NEXT, *PREVIOUS):
            sheet.current = (number + (1 if word in NEXT else -1)) % (count + 1)
        elif word in LIST:
            self._show_list()
        elif word in (*HINT, *EXAMPLE, *STEPS, *WHY) or word.startswith("?"):
            screen.write("There are no hints in an exam. The keys are:")
            _show_help()
        elif number == END:
            return not self._interactive  # piped answers that outlast the paper
        elif word in FLAG:
            sheet.flagged ^= {number}
            screen.write("Flagged." if number in sheet.flagged else "The flag is off.")
        elif word in CLEAR:
            sheet.answers.pop(number, None)
            self._part = 0
            screen.write("This question is now blank.")
        elif word in SKIP:
            self._go_to_a_blank()
        else:
            try:
                self._take(line)
            except InputError as error:
                screen.say(f"{error} Or type ? for the keys.")
        return False

    def _take(self, line: str) -> None:
        """Keep an answer, or one part of it, and move on."""
        answers, number = self.sheet.answers, self.sheet.current
        question = self.exam.questions[number]
        if isinstance(question, PartsQuestion):
            answers[number] = with_part(question, answers.get(number, ""), self._part, line).answer
        else:
            answers[number] = mark(question, line).answer
        self._part += 1
        if self._part >= len(question.separately()):
            self._go_to_a_blank()

    def _go_to_a_blank(self) -> None:
        """Blanks come round again after the last question, until a round fills none of them."""
        blanks, self._on_screen = self.exam.blanks, None
        if later := [number for number in blanks if number > self.sheet.current]:
            self.sheet.current = later[0]
        elif blanks and len(blanks) != self._gone_round:
            self.sheet.current, self._gone_round = blanks[0], len(blanks)
            screen.write(f"\nBack to {how_many(len(blanks), 'blank question')}.")
        else:
            self.sheet.current = END

    def _show(self) -> None:
        """The current question, unless it is the one just shown. Its topic would be a hint."""
        sheet, number, count = self.sheet, self.sheet.current, len(self.exam.questions)
        if number == self._on_screen:
            return
        self._on_screen, self._part = number, 0
        title = f"Question {number} of {count}"
        title += screen.worth(self.exam.questions[number]) if number else ""
        title += ", flagged" if number in sheet.flagged else ""
        done = len(sheet.answers) / count
        screen.heading(title if number else "Hand in?", f"{clock(self._left())} left", done)
        if number == END:
            self._show_list()
            return
        sheet.shown.add(number)
        screen.show_question(self.exam.questions[number])
        if self.exam.questions[number].kind == "parts":
            screen.say(IN_PARTS)
        if self._interactive:
            screen.keys(KEYS)
        if number in sheet.answers:
            screen.say(f"You answered {sheet.answers[number]}. Type n to keep that.")

    def _show_list(self) -> None:
        screen.say(f"You have {_standing(self.exam)}.")
        screen.say(_runs(self.exam.blanks), "  Blank:    ", bold=True)
        if self.exam.part_done:
            screen.say(f"a part of {_runs(self.exam.part_done)}", "  Blank:    ", bold=True)
        screen.say(_runs(sorted(self.sheet.flagged)), "  Flagged:  ", bold=True)
        screen.write()

    def _prompt(self) -> str:
        if self.sheet.current == END:
            return "Type q to hand in, j and a number to go back, or t to take a break: "
        return prompt_for(self.exam.questions[self.sheet.current], self._part)

    def _left(self) -> float:
        """Bring the sheet's clock up to date, and give the seconds left."""
        self.sheet.used = min(self.sheet.allowed, monotonic() - self._started)
        return self.sheet.allowed - self.sheet.used


def _show_help() -> None:
    for key, meaning in HELP.items():
        screen.say(meaning, f"  {key:6}", bold=True)


def _runs(numbers: list[int]) -> str:
    """Such as "3, 7-9, 12"."""
    among = set(numbers)
    firsts = [number for number in numbers if number - 1 not in among]
    lasts = [number for number in numbers if number + 1 not in among]
    runs = (f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
    return ", ".join(runs) or "none"


@contextmanager
def _bell(seconds: float) -> Iterator[None]:
    """Tell someone who is still thinking that time is up. A prompt cannot be ended portably."""
    timer = Timer(seconds, screen.write, ["\a\nThe clock has run out. Press Enter."])
    if screen.interactive():
        timer.start()
    try:
        yield
    finally:
        timer.cancel()
