"""The files of one source. Whatever a document names is read through here, and so never lies outside the source."""

import base64
import binascii
import hashlib
import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote, urljoin

from plainlearn.workspace import limits
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, Problem, explain
from plainlearn.workspace.media import media_type
from plainlearn.workspace.messages import _

PICTURES = "pictures"
_SKIPPED = ("node_modules", "_sources", "_static", "_build", "__pycache__", "learning-data", "site-packages")
_DEEPEST_INCLUDE = 10
_DATA = re.compile(r"data:image/(png|jpeg|gif|webp|svg)[\w+]*;base64,(.*)", re.DOTALL)


def too_large(name: str, limit: int) -> LearnError:
    return LearnError(_("it is larger than {size} MB; use a part of it", size=limit // 1_000_000), name)


def beside(file: str, reference: str) -> str:
    """The name of what a link in a file points to."""
    return posixpath.normpath(posixpath.join(posixpath.dirname(file), reference))


def is_local(address: str) -> bool:
    return not re.match(r"[a-zA-Z][\w+.-]*:|//", address)


class SourceFiles:
    """Names are counted from the source's folder. With no folder, as for a web page, there are no files."""

    def __init__(self, folder: Path | None = None, keeps_pictures: bool = True) -> None:
        self.folder = folder and Path(os.path.realpath(folder))
        self.keeps_pictures = keeps_pictures
        self.pictures: dict[str, bytes] = {}
        self.problems: list[Problem] = []
        # The name of the generator that the source was written for, where that changes what its text means.
        self.generator = ""
        # The titles that cross-references stand for.
        self.labels: dict[str, str] = {}
        self.included: set[str] = set()
        self._including: list[str] = []
        self._included = self._picture_bytes = 0

    def path(self, name: str) -> Path | None:
        """None for what is missing or hidden, or lies outside, wherever its symlinks lead."""
        if self.folder is None or "\0" in name:
            return None
        path = Path(os.path.realpath(self.folder / name))
        if not path.is_relative_to(self.folder) or any(part[0] == "." for part in path.relative_to(self.folder).parts):
            return None
        return path if os.path.isfile(path) else None

    def is_link(self, name: str) -> bool:
        return self.folder is not None and (self.folder / name).is_symlink()

    def read(self, name: str, limit: int = limits.FILE_BYTES) -> bytes | None:
        path = self.path(name)
        return read_within(path, name, limit) if path else None

    def text(self, name: str) -> str:
        return decode(self.read(name) or b"", name).text

    @cached_property
    def names(self) -> list[str]:
        """Of all its files, with 2 before 10."""
        found = []
        for parent, folders, names in os.walk(self.folder) if self.folder else ():
            folders[:] = [name for name in folders if name[0] != "." and name not in _SKIPPED]
            found += [Path(os.path.relpath(parent, self.folder), name).as_posix() for name in names if name[0] != "."]
        return sorted(found, key=_natural)

    def report(self, file: str, message: str, line: int = 1) -> None:
        self.problems.append(Problem(file, line, "warning", message))

    def locate(self, file: str, reference: str) -> str | None:
        """From the file's folder, or else from one above it, since generators differ in where they count from."""
        folders = file.split("/")[:-1]
        names = (posixpath.join(*folders[:n], reference.lstrip("/")) for n in reversed(range(len(folders) + 1)))
        return next((name for name in map(posixpath.normpath, names) if self.path(name)), None)

    @contextmanager
    def including(self, file: str, reference: str) -> Iterator[tuple[str, str]]:
        """The name and text of a file that another takes in. What cannot be taken in is reported, and has no text."""
        name, text = self.locate(file, reference.strip()), ""
        if name is None:
            self.report(file, _("{name} is not in the source's folder, so it is not included", name=reference.strip()))
        elif name in (file, *self._including) or len(self._including) > _DEEPEST_INCLUDE:
            self.report(file, _("{name} includes itself, so it is included once", name=name))
        else:
            try:
                text = self.text(name)
                self.included.add(name)
            except LearnError as error:
                self.report(name, error.message)
        # Every include counts, so that files which take each other in many times over come to an end.
        self._included += len(text) + 1000
        if self._included > limits.FILE_BYTES:
            raise too_large(file, limits.FILE_BYTES)
        self._including.append(file)
        try:
            yield name or file, text
        finally:
            self._including.pop()

    def picture(self, file: str, reference: str) -> str | None:
        """The name under which it is kept, or its address if it is on the web."""
        if not self.keeps_pictures:
            return None
        if embedded := _DATA.fullmatch(reference):
            try:
                return self.keep(base64.b64decode(unquote(embedded[2])), f".{embedded[1]}", file)
            except (binascii.Error, ValueError):
                return None
        if not (is_local(reference) and is_local(file)):
            try:
                address = urljoin(file, reference)
            except ValueError:
                return None
            return address if address.startswith(("http://", "https://")) else None
        reference = unquote(re.split("[#?]", reference)[0])
        endings = (".svg", ".png", ".jpg") if reference.endswith(".*") else ("",)
        for name in filter(None, (self.locate(file, reference.removesuffix(".*") + ending) for ending in endings)):
            if (media_type(name) or "").startswith("image/"):
                try:
                    return self.keep(self.read(name, limits.PAGE_BYTES) or b"", posixpath.splitext(name)[1], file)
                except LearnError as error:
                    self.report(name, error.message)
        return None

    def keep(self, data: bytes, suffix: str, file: str) -> str | None:
        """They are copied into a workspace and its git history, so there is a limit to them."""
        name = f"{PICTURES}/{hashlib.sha256(data).hexdigest()[:12]}{suffix.lower()}"
        if name not in self.pictures:
            is_first_over = self._picture_bytes <= limits.FILE_BYTES < self._picture_bytes + len(data)
            self._picture_bytes += len(data)
            if is_first_over:
                size = limits.FILE_BYTES // 1_000_000
                self.report(file, _("the pictures pass {size} MB here, so the later ones are left out", size=size))
            if self._picture_bytes > limits.FILE_BYTES:
                return None
            self.pictures[name] = data
        return name


def read_within(path: Path, name: str, limit: int) -> bytes:
    try:
        if path.stat().st_size > limit:
            raise too_large(name, limit)
        with open(path, "rb") as file:
            return file.read(limit)
    except OSError as error:
        raise explain(error, name) from error


def _natural(name: str) -> list[list[str]]:
    """A folder's front page comes before its other files."""
    steps = re.sub(r"(?i)(^|/)(?:_?index|readme)$", r"\1", posixpath.splitext(name)[0]).casefold().split("/")
    return [[piece.zfill(9) if piece.isdigit() else piece for piece in re.split(r"(\d+)", step)] for step in steps]
