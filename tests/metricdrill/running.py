"""Running `metricdrill` as a user does."""

import os
import subprocess
import sys

COMMAND = [sys.executable, "-m", "metricdrill"]


def drill(*arguments, stdin="", **environment):
    env = os.environ | {"PYTHONIOENCODING": "utf-8", "COLUMNS": "80"} | environment
    return subprocess.run(
        [*COMMAND, *arguments], input=stdin, capture_output=True, encoding="utf-8", env=env
    )
