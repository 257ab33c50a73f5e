"""Running `metricdrill` as a user does."""

import io
import os
import subprocess
import sys
import warnings
from unittest import mock

import pytest

from metricbook import InputError
from metricdrill.bank import catalogue
from metricdrill.bank.own.folder import OwnBank
from metricdrill.cli.commands import metricdrill
from metricdrill.questions.steps.derive import steps
from metrictools.terminal import run

COMMAND = [sys.executable, "-m", "metricdrill"]


def drill(*arguments, stdin="", **environment):
    """The exit code and the output of a command, with `stdin` piped to it.

    It runs in this process, which is quicker, unless it sets the environment or reads an
    instructor's bank. A bank lasts as long as the process that read it.
    """
    if environment or {"--bank", "lint"} & set(arguments):
        return in_a_new_process(*arguments, stdin=stdin, **environment)
    typed, out, err = (
        io.TextIOWrapper(io.BytesIO(data), "utf-8", newline="\n", write_through=True)
        for data in (stdin.encode(), b"", b"")
    )
    argv = ["metricdrill", *map(str, arguments)]
    with (
        mock.patch.multiple(sys, argv=argv, stdin=typed, stdout=out, stderr=err),
        mock.patch.dict(os.environ, COLUMNS="80"),
        warnings.catch_warnings(action="error", category=UserWarning),  # a user would see it
        pytest.raises(SystemExit) as stopped,
    ):
        run(metricdrill)
    printed = (stream.buffer.getvalue().decode() for stream in (out, err))
    return subprocess.CompletedProcess(argv, stopped.value.code, *printed)


def in_a_new_process(*arguments, stdin="", **environment):
    env = os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "80"} | environment
    return subprocess.run(
        [*COMMAND, *arguments], input=stdin, capture_output=True, encoding="utf-8", env=env
    )


def as_asked(question):
    """What a learner sees of each step of a calculation, and its answer."""
    return [(step.name, step.ask, step.answer, step.labels) for step in steps(question)]


def own_bank(folder):
    """An instructor's folder, read but not added to the bank. It raises its first fault."""
    own = OwnBank(folder)
    for id in catalogue.OWN:
        del catalogue._READ[id]
    own.mistakes = dict(catalogue.OWN)
    catalogue.OWN.clear()
    if own.faults and "has no [[question]]" not in own.faults[0]:
        raise InputError(own.faults[0])
    return own
