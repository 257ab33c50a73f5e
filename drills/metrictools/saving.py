"""Writing a file or a folder whole or not at all.

A hidden draft is filled, and then takes the target's name in one step. So a full disk, a crash or
a second writer leaves the old target or the new one, never part of one.
"""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from metricbook import InputError


def write_whole(target: Path, content: bytes, *, replace: bool = True) -> None:
    """Without `replace`, a file that exists is refused, even if it appeared a moment ago."""
    real = Path(os.path.realpath(target)) if replace else target  # so that a link stays a link
    draft = real.parent / f".{os.urandom(8).hex()}.part"
    require_writable(real)
    try:
        with _writing(target):
            real.parent.mkdir(parents=True, exist_ok=True)
            _create(draft, content, replaces=real)
            if replace:
                draft.replace(real)
            elif not _claim(real, draft):
                raise InputError(f"{target} already exists. Choose another name, or delete it.")
    finally:
        with suppress(OSError):
            draft.unlink()


class DraftFolder:
    """A folder to fill and `finish`, in a `with` block. If it is left unfinished, it is deleted.

    Enter it before the work, so that a place that cannot be written is found at once.
    """

    def __init__(self, target: Path) -> None:
        self.target, self._prefix = target, f".{target.name}.unfinished-"
        self.path = self._hidden_name()

    def __enter__(self) -> "DraftFolder":
        from glob import escape

        with _writing(self.target):
            self.target.parent.mkdir(parents=True, exist_ok=True)
            for stale in self.target.parent.glob(escape(self._prefix) + "[0-9a-f]" * 8):
                self._delete(stale)  # it is from a run that was killed
            self.path.mkdir()
        return self

    def __exit__(self, *_: object) -> None:
        _remove(self.path)

    def write(self, name: str, content: bytes) -> None:
        """The name may start with one subfolder, as in keys/1.pdf."""
        with self._filling():
            if "/" in name:
                (self.path / name).parent.mkdir(exist_ok=True)
            _create(self.path / name, content)

    def finish(self, keep_old: bool = True) -> Path | None:
        """Take the target's name. Returns where anything that had that name is kept."""
        old = None
        with self._filling():
            self.path.stat()  # if the draft has gone, the target must stay where it is
            with suppress(OSError):
                self.target.rmdir()  # only if it is empty
            if self.target.exists() and keep_old:
                old = self.target.rename(_free_name(self.target))
            elif self.target.exists():
                self._delete(self.target)
            self.path.rename(self.target)
        return old

    @contextmanager
    def _filling(self) -> Iterator[None]:
        """A second command for the same target takes this draft for a stale one, and deletes it."""
        with _writing(self.target):
            try:
                yield
            except FileNotFoundError:
                if self.path.exists():
                    raise
                raise InputError(
                    f"Another command began to write {self.target}, so this one stopped."
                ) from None

    def _hidden_name(self) -> Path:
        return self.target.with_name(self._prefix + os.urandom(4).hex())

    def _delete(self, folder: Path) -> None:
        """It is renamed first, so that it is never seen half deleted."""
        _remove(folder.rename(self._hidden_name()))


def _free_name(folder: Path) -> Path:
    number = 1
    while (name := folder.with_name(f"{folder.name}.old-{number}")).exists():
        number += 1
    return name


def _remove(folder: Path) -> None:
    from shutil import rmtree

    rmtree(folder, ignore_errors=True)


@contextmanager
def _writing(target: object) -> Iterator[None]:
    """The system's own error would name the draft, which the user has never heard of."""
    try:
        yield
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror or error}.") from None


def _create(path: Path, content: bytes, replaces: Path | None = None) -> None:
    with path.open("xb") as file:
        if replaces:
            with suppress(OSError):  # a private file stays private
                path.chmod(replaces.stat().st_mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())


def _claim(target: Path, draft: Path) -> bool:
    """Give the draft the target's name, unless that is taken."""
    try:
        os.link(draft, target)
    except OSError:  # it is taken, or the disk has no hard links, as on a memory stick
        if os.path.lexists(target):
            return False
        draft.rename(target)
    return True


def out_file(name: str, *, force: bool) -> Path:
    """The file that was typed after --out, if it may be written. Ask before any long work."""
    if name.strip() in ("", "-"):
        raise InputError("--out needs the name of a file.")
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises for "~draft.xml")
    require_writable(path)
    with _writing(name):
        if path.is_dir() or name.endswith(("/", os.sep)):
            raise InputError(f"{name} is a folder. --out needs the name of a file.")
        if path.exists() and not path.is_file():
            raise InputError(f"{name} is not an ordinary file. Choose another name.")
        if path.exists() and not force:
            raise InputError(f"{name} already exists. Add --force to replace it.")
    return path


def require_writable(target: Path, *, is_folder: bool = False) -> None:
    """Try the folder that will hold `target`, so that no long work is done in vain."""
    places = ([target] if is_folder else []) + [*target.absolute().parents]
    with _writing(target):
        folder = next(place for place in places if place.exists())
        if not folder.is_dir():
            raise InputError(f"Cannot write {target}: {folder} is a file, not a folder.")
        tempfile.TemporaryFile(dir=folder).close()
