"""A set of pages with the links between them, and how it is saved without harming other files."""

import posixpath
from collections.abc import Iterable, Mapping
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import Tag
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from metricbook import location

from .. import workbook
from ..saving import require_writable, write_whole
from .cells import TEMPLATES
from .maths import FONT
from .overwriting import require_replaceable

# The font and any linked data. A page is known by its generator tag, and these by their folder.
FILES = "metricbook-files"

_JINJA = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


class Site:
    """`addresses` gives the page for each notebook, such as "notebooks/05-regression.ipynb"."""

    def __init__(self, kind: str, addresses: Mapping[str, str]) -> None:
        self.kind, self._addresses = kind, addresses
        self.pages: dict[str, str] = {}
        self._files = {f"{FILES}/{FONT.name}": FONT.read_bytes()}

    def add(self, name: str, template: str, **values: object) -> None:
        self.pages[name] = _JINJA.get_template(template).render(
            kind=self.kind, font=f"{FILES}/{FONT.name}", **values
        )

    def relink(self, cells: Iterable[Tag], folder: str) -> None:
        """Point the links of a notebook in `folder` at this site. One with no target is text."""
        for link in (link for cell in cells for link in cell.select("a[href]")):
            address = urlsplit(str(link["href"]))
            if address.scheme or address.netloc or not address.path:
                continue
            if target := self._place(posixpath.normpath(f"{folder}/{unquote(address.path)}")):
                link["href"] = address._replace(path=quote(target)).geturl()
            else:
                link.unwrap()

    def _place(self, path: str) -> str | None:
        if path.endswith((".ipynb", ".md")):  # a browser would show their source
            return self._addresses.get(path)
        file = location.source() / path
        if path.partition("/")[0] not in workbook.FOLDERS or not file.is_file():
            return None
        self._files[f"{FILES}/{path}"] = file.read_bytes()
        return f"{FILES}/{path}"

    def save(self, folder: Path) -> None:
        """Write every file or, if someone else's is in the way, none."""
        require_writable(folder / FILES, is_folder=True)
        for name in self.pages:
            require_replaceable(folder / name, self.kind)
        pages = {name: page.encode() for name, page in self.pages.items()}
        for name, content in (self._files | pages).items():
            write_whole(folder / name, content)
