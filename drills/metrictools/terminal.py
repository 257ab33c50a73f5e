"""What both commands owe a terminal: its encoding, one-line errors and the agreed exit codes."""

import codecs
import io
import os
import re
import shlex
import sys
import textwrap
import unicodedata
from collections import Counter
from typing import Any, NoReturn, TextIO

import click

from metricbook.metrics.inputs import InputError

ASCII = {
    "×": "*", "−": "-", "≈": "~", "²": "^2", "₂": "2", "√": "sqrt ", "Σ": "sum", "β": "beta",
    "∞": "inf", "…": "...", "→": "->", "↓": "v", "≥": ">=", "≤": "<=", "±": "+/-", "·": "-",
    "–": "-", "—": "-", "‘": "'", "’": "'", "“": '"', "”": '"', "─": "-", "°": "deg ",
}  # fmt: skip
CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
STAND_IN = "stand-in"  # the codecs' name for `_stand_ins`


def plain(text: str, encoding: str | None = None) -> str:
    """`text`, with a stand-in for each character that the encoding, or standard output, lacks."""
    encoding = encoding or getattr(sys.stdout, "encoding", None) or "utf-8"
    return text.encode(encoding, STAND_IN).decode(encoding)


def require_output() -> None:
    """Before long work, try standard output with an empty write."""
    if sys.stdout is None:
        raise InputError("Cannot write to standard output: it is closed.")
    try:
        os.write(sys.stdout.fileno(), b"")
    except (io.UnsupportedOperation, BrokenPipeError):
        return  # it is not a file, or its reader has all that it wants
    except OSError as error:
        raise InputError(f"Cannot write to standard output: {error.strerror}.") from None


def on_disk(name: str) -> str:
    """A file's name that was read from text. An ASCII locale can reach it only by its UTF-8."""
    return os.fsdecode(name.encode()) if sys.getfilesystemencoding() == "ascii" else name


def for_shell(path: object) -> str:
    """A path, quoted so that it can be pasted into a command."""
    quoted = shlex.quote(str(path))
    return f'"{path}"' if os.name == "nt" and quoted != str(path) else quoted


def paragraph(text: str, width: int, first: str = "", hang: int = 0) -> str:
    """Lines that hang under `first`. A path in them is never broken, so that it can be copied."""
    return textwrap.fill(
        plain(text),
        width,
        initial_indent=first,
        subsequent_indent=" " * (hang or len(first)),
        break_long_words=False,
        break_on_hyphens=False,
    )


def echo(text: object = "", *, err: bool = False) -> None:
    """Print. If the reader has gone, as after `| head`, the command still finishes its job."""
    try:
        print(plain(str(text)), file=sys.stderr if err else sys.stdout, flush=True)
    except BrokenPipeError:
        _discard(sys.stderr if err else sys.stdout)


class Commands(click.Group):
    """A command with subcommands, and the rules that hold for all of them."""

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """An option for one value may be given only once. click would keep the last."""
        name, command, rest = super().resolve_command(ctx, args)
        if command is not None:
            inner = click.Context(command, ctx, name, **command.context_settings)
            _, _, given = command.make_parser(inner).parse_args(list(rest))
            for option, times in Counter(given).items():
                repeats = not isinstance(option, click.Option) or option.multiple or option.is_flag
                if times > 1 and not repeats:
                    flag = max(option.opts, key=len)
                    raise InputError(f"{flag} takes one value, and is given {times} times.")
        return name, command, rest

    def invoke(self, ctx: click.Context) -> Any:
        """For a closed pipe click would exit 1, which here means a failed gate."""
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            _discard(sys.stdout)
            return 0


def run(command: click.Command) -> NoReturn:
    """Run a command and exit. Bad input gives one plain message on stderr, and exit code 2."""
    if isinstance(sys.stdout, io.TextIOWrapper):  # for what click prints by itself, such as help
        sys.stdout.reconfigure(errors=STAND_IN)
    try:
        code = command.main(standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        echo(error.format_message())
        code = 0
    except click.ClickException as error:
        code = _fail(error.format_message())
    except InputError as error:
        code = _fail(str(error))
    except UnicodeEncodeError as error:
        code = _fail(f"{error.object[:200]!r} cannot be written in {error.encoding}.")
    except click.Abort:
        code = 130
    except OSError as error:
        code = _fail(f"{error.filename}: {error.strerror}." if error.filename else str(error))
    sys.exit(code if isinstance(code, int) else 0)


def _fail(message: str) -> int:
    """A message may quote a file, whose control characters must not reach the terminal."""
    echo(f"Error: {CONTROL.sub('?', message)}", err=True)
    return 2


def _discard(stream: TextIO) -> None:
    """Point a stream at nothing, or Python complains as it shuts down."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _stand_ins(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(char: str) -> str:
    unaccented = unicodedata.normalize("NFKD", char).encode("ascii", "ignore").decode()
    return ASCII.get(char) or unaccented or "?"


codecs.register_error(STAND_IN, _stand_ins)
