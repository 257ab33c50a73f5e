"""Each chapter's exercises, under the name that its notebook imports.

`metricdrill.exercises.losses` is `metricdrill/topics/losses/exercises.py`, loaded when first asked
for. Those files hold the keys: try the exercises before reading them.
"""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

from ..bankfile import FOLDER
from ..exercise import Exercise

FOLDERS = {
    "confusion" if path.parent.name == "classification" else path.parent.name: path.parent.name
    for path in sorted(FOLDER.glob("*/exercises.py"))
}


def load(folder: str) -> ModuleType:
    """A folder's exercises, each with the id under which it is recorded: `losses.its_name`."""
    module = import_module(f"metricdrill.topics.{folder}.exercises")
    for name, item in vars(module).items():
        if isinstance(item, Exercise):
            item.id = f"{folder}.{name}"
    return module


class _Forwarder:
    """Python asks this for any module that it cannot find as a file."""

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        package, _dot, chapter = name.rpartition(".")
        ours = package == __name__ and chapter in FOLDERS
        return ModuleSpec(name, self) if ours else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        folder = FOLDERS[module.__name__.rpartition(".")[2]]
        sys.modules[module.__name__] = load(folder)


sys.meta_path.append(_Forwarder())
