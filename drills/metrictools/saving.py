"""Writing a file whole or not at all."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path

from metricbook import InputError


def write_whole(target: Path, content: bytes, *, replace: bool = True) -> None:
    """Fill a draft with a name of its own, and then give it the target's name in one step.

    A full disk, a crash or a second writer leaves the old file or the new one, never part of one.
    Without `replace`, a file that exists is refused, even if it appeared a moment ago.
    """
    real = Path(os.path.realpath(target)) if replace else target  # so that a link stays a link
    draft = real.parent / f".{os.urandom(8).hex()}.part"
    require_writable(real)
    try:
        real.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            with suppress(OSError):  # a private file stays private
                draft.chmod(real.stat().st_mode)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        if replace:
            draft.replace(real)
        elif not _claim(real, draft):
            raise InputError(f"{target} already exists. Choose another name, or delete it.")
    except OSError as error:  # it would name the draft, which the user has never heard of
        raise InputError(f"Cannot write {target}: {error.strerror or error}.") from None
    finally:
        with suppress(OSError):
            draft.unlink()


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
    try:
        if path.is_dir() or name.endswith(("/", os.sep)):
            raise InputError(f"{name} is a folder. --out needs the name of a file.")
        if path.exists() and not path.is_file():
            raise InputError(f"{name} is not an ordinary file. Choose another name.")
        if path.exists() and not force:
            raise InputError(f"{name} already exists. Add --force to replace it.")
    except OSError as error:
        raise InputError(f"Cannot write {name}: {error.strerror}.") from None
    return path


def require_writable(target: Path, *, is_folder: bool = False) -> None:
    """Try the folder that will hold `target`, so that no long work is done in vain."""
    places = ([target] if is_folder else []) + [*target.absolute().parents]
    try:
        folder = next(place for place in places if place.exists())
        if not folder.is_dir():
            raise InputError(f"Cannot write {target}: {folder} is a file, not a folder.")
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise InputError(f"Cannot write {target}: {error.strerror}.") from None
