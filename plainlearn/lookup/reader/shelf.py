"""The texts that a workspace keeps for the reader, and the learner's place in each."""

import hashlib
import re
import shutil
from collections.abc import Iterator
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.documents.kept import as_kept, from_kept
from plainlearn.documents.tree import Document
from plainlearn.history import require_writable
from plainlearn.history.events import Bookmarked
from plainlearn.lookup.reader.paging import Book, Place
from plainlearn.workspace.encoding import read_stored
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import write_together
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import is_portable

# No plan's name starts with an underscore.
FOLDER, _FILE = "learning-data/_texts", "text.md"


class KeptText(NamedTuple):
    name: str
    title: str
    bookmark: Bookmarked | None

    @property
    def file(self) -> str:
        return f"{FOLDER}/{self.name}/{_FILE}"

    @property
    def share_read(self) -> float:
        return min(max(self.bookmark.share, 0), 1) if self.bookmark else 0

    def as_json(self) -> dict[str, object]:
        day = self.bookmark and self.bookmark.day.isoformat()
        return {"name": self.name, "title": self.title, "file": self.file, "read": self.share_read, "last_read": day}


def kept_texts(collection: Collection) -> list[KeptText]:
    """The one that was read last comes first."""
    workspace, texts = collection.workspace, []
    bookmarks = {event.text: event for event in collection.events(Bookmarked)}
    for file, _status in sorted(workspace.walk(FOLDER, (_FILE,), [])):
        if (name := file.removeprefix(f"{FOLDER}/").removesuffix(f"/{_FILE}")) and "/" not in name:
            with open(workspace.path(file), "rb") as opened:
                first = opened.readline(2000).decode("utf-8-sig", "replace")
            texts.append(KeptText(name, from_kept(first, name).title, bookmarks.get(name)))
    return sorted(texts, key=lambda text: -text.bookmark.instant if text.bookmark else 0)


def text_named(collection: Collection, words: str) -> KeptText | None:
    """By its name, or by a part of its title that no other has."""
    texts, wanted = kept_texts(collection), words.casefold()
    found = [text for text in texts if text.name == words] or [
        text for text in texts if wanted in text.title.casefold()
    ]
    if len(found) > 1:
        names = ", ".join(text.name for text in found)
        raise LearnError(
            _("several texts have '{words}' in their title; name one of {names}", words=words, names=names)
        )
    return next(iter(found), None)


def document_of(collection: Collection, text: KeptText) -> Document:
    return from_kept(read_stored(collection.workspace, text.file).text, text.name)


def keep(collection: Collection, document: Document) -> KeptText:
    """A text that is already kept is brought up to date, and keeps its place. Another of the same title is added."""
    workspace, written = collection.workspace, as_kept(document)
    require_writable(workspace)
    stem = "-".join(re.findall(r"[^\W_]+", document.title.casefold()))[:48].strip("-")
    stem = stem if is_portable(stem) else "text"
    with collection.lock:
        alike = [text for text in kept_texts(collection) if re.fullmatch(rf"{stem}(?:-[0-9a-f]{{6}})?", text.name)]
        same = next((text for text in alike if _is_same(read_stored(workspace, text.file).text, written)), None)
        name = f"{stem}-{hashlib.sha256(written.encode()).hexdigest()[:6]}" if alike else stem
        text = same or KeptText(name, document.title, None)
        contents = {f"{FOLDER}/{text.name}/{picture}": data for picture, data in document.pictures.items()}
        contents[text.file] = written.encode()
        paths = {workspace.path(file): data for file, data in contents.items()}
        write_together({path: data for path, data in paths.items() if not path.is_file() or path.read_bytes() != data})
    return text


def _is_same(one: str, other: str) -> bool:
    old, new = (
        {line for line in text.split("\n") if line and not line.startswith(("#", "<!--"))} for text in (one, other)
    )
    return len(old & new) >= len(old) / 2


def remove(collection: Collection, text: KeptText) -> None:
    """Its words and its bookmarks stay."""
    with collection.lock:
        folder = collection.workspace.path(FOLDER) / text.name
        folder.unlink() if folder.is_symlink() else shutil.rmtree(folder)


def position_in(book: Book, bookmark: Bookmarked | None) -> tuple[int, int]:
    """The chapter and the page at which it opens."""
    if not bookmark:
        return book.start, 0
    return book.find(Place(bookmark.section, bookmark.paragraph, bookmark.offset, bookmark.opening), bookmark.share)


def sentences_read(collection: Collection) -> Iterator[tuple[str, str]]:
    """Each with its text's title, from the learner's place backwards, and from the text that was read last."""
    for text in (text for text in kept_texts(collection) if text.bookmark):
        book = Book(document_of(collection, text))
        last, page = position_in(book, text.bookmark)
        for number in range(last, min(book.start, last) - 1, -1):
            pages = book.chapters[number].pages
            for stretches in reversed(pages[: page + 1] if number == last else pages):
                for paragraph, spans in stretches:
                    if paragraph.kind != "heading" and all(style != "code" for _a, _b, style in paragraph.styles):
                        yield from ((paragraph.text[a:b].replace("\n", " "), text.title) for a, b in spans)
