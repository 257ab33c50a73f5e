"""Printing the conversation about one question, so that the question stays on the screen."""

import io
import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from functools import partial

from msgspec.structs import replace

from metricbook import InputError

from ..learner.tutor import EXAMPLE, Conversation
from ..questions.feedback import Feedback
from ..questions.question import LETTERS, PartsQuestion, Question, VerbalQuestion
from . import screen

QUIT = ("q", "quit", "exit")
IN_PARTS = (
    "Answer the parts in turn, with a dash for a blank. A later part that is right on your own "
    "earlier answers gets its mark."
)


class Quit(Exception):
    """The learner has had enough."""


@contextmanager
def until_stopped() -> Iterator[None]:
    """Carry on after the block on q, Ctrl-C or the end of input."""
    try:
        yield
    except Quit:
        pass
    except (KeyboardInterrupt, EOFError):
        screen.write()


def read(prompt: str) -> str:
    """One line. May raise Quit."""
    line = screen.read(prompt)
    if line.strip().lower() in QUIT:
        raise Quit
    return line


def pause(prompt: str) -> str:
    """Wait for Enter, if someone is there to press it. May raise Quit."""
    if not screen.interactive():
        return ""
    screen.write()
    return read(prompt).strip().lower()


class Dialogue:
    """It counts the rows since the question, and repeats it if they would push it off the top."""

    def __init__(self, talk: Conversation) -> None:
        self.talk = talk
        self._used = 0
        self._print(lambda: screen.show_question(talk.question))

    def ask(self) -> None:
        """Talk until the answer has been shown. May raise Quit."""
        talk = self.talk
        if isinstance(talk.question, PartsQuestion) and talk.stage == "answer":
            self._print(lambda: screen.say(IN_PARTS))
        try:
            self.tell(talk.opening, spaced=False)
            while talk.stage != "over":
                self._take(read(talk.prompt))
        finally:
            talk.leave()

    def linger(self, prompt: str) -> None:
        """After the answer, explain whatever is asked for, until Enter. May raise Quit."""
        while screen.interactive() and (line := read(prompt)).strip():
            try:
                screen.show(self.talk.reply(line))
                screen.write()
            except InputError as error:
                screen.say(str(error))
            self._show_keys()

    def tell(self, said: Sequence[Feedback], *, spaced: bool = True, long: bool = False) -> None:
        """Print a reply, and what is asked next. A `long` reply gets the screen to itself."""
        over = self.talk.stage == "over"
        before, after = ([], said) if over else (said, self.talk.asking)
        self._print(lambda: screen.show(before, spaced))
        spaced = spaced or bool(before)
        room = shutil.get_terminal_size().lines - _rows(partial(self._finish, after, spaced)) - 1
        if screen.interactive() and (said or after) and self._used > room:
            if long:
                pause("Press Enter to go back to your question. ")
            else:
                room -= _rows(lambda: screen.show(before))
            versions = [partial(self._again, q) for q in _shorter_and_shorter(self.talk.question)]
            self._used, spaced = 0, False
            self._print(next((each for each in versions if _rows(each) <= room), versions[-1]))
        elif before and not after:
            self._print(screen.write)
        self._print(lambda: self._finish(after, spaced))

    def _again(self, version: Question) -> None:
        """In a walk no option matters, and after the answer only the chosen and the right ones."""
        letters, verdict = LETTERS if self.talk.stage == "answer" else "", self.talk.verdict
        if verdict and self.talk.stage == "over" and isinstance(version, VerbalQuestion):
            # The feedback on a choose-two quotes its options.
            letters = verdict.answer + version.key_letters if version.kind == "choice" else ""
        screen.write("\nThe question again:", dim=True)
        screen.show_question(version, letters)

    def _finish(self, said: Sequence[Feedback], spaced: bool) -> None:
        if said:
            screen.show(said, spaced)
            screen.write()
        if self.talk.stage == "over":  # not sooner: a skill's name is a cue
            screen.write(f"id: {self.talk.question.id}", dim=True)
        self._show_keys()

    def _take(self, line: str) -> None:
        self._used += 1
        try:
            said = self.talk.reply(line)
        except InputError as error:
            message = str(error)
            self._print(lambda: screen.say(message))
        else:
            if said or self.talk.asking:
                self.tell(said, long=line.strip().lower() in EXAMPLE)

    def _show_keys(self) -> None:
        if screen.interactive():
            commands = self.talk.commands | {"? WORD": "look up", "q": "quit"}
            screen.keys(f"{key}: {label}" for key, label in commands.items())

    def _print(self, show: Callable[[], None]) -> None:
        self._used += _rows(show) if screen.interactive() else 0
        show()


def _shorter_and_shorter(question: Question) -> list[Question]:
    """The whole, then with less of its story, and then without its tables."""
    *scene, last = question.stem
    versions = [question]
    for block in sorted(scene, key=lambda block: not isinstance(block, str)):
        scene.remove(block)
        versions.append(replace(question, stem=(*scene, last)))
    return [*versions, replace(question, stem=())] if question.kind == "parts" else versions


def _rows(show: Callable[[], None]) -> int:
    """How many rows of the terminal it would fill."""
    with redirect_stdout(io.StringIO()) as printed:
        show()
    columns = shutil.get_terminal_size().columns
    return sum(max(1, -(-len(line) // columns)) for line in printed.getvalue().splitlines())
