"""Reading a source, which is a file, a folder or a web address, as one document."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from plainlearn.documents.body import prose_of
from plainlearn.documents.files import SourceFiles, read_within, too_large
from plainlearn.documents.folders import read_folder, read_listed
from plainlearn.documents.formats.choosing import read_page, size_limit, suffix_of
from plainlearn.documents.formats.page import Page, Progress, section_of
from plainlearn.documents.pruning import pruned
from plainlearn.documents.tree import Document, Section
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

if TYPE_CHECKING:
    from plainlearn.documents.fetching import Page as Fetched

__all__ = ["Progress", "is_address", "read_addresses", "read_bytes", "read_pasted", "read_site", "read_source"]

_MOST_CHAPTERS, _LEAST_WORDS = 200, 15


def is_address(text: str) -> bool:
    return text.lower().startswith(("http://", "https://"))


def _unseen(_done: int, _total: int) -> None:
    pass


def read_source(path: Path, progress: Progress | None = None, keeps_pictures: bool = True) -> Document:
    progress = progress or _unseen
    # A workspace may be shared, so it is not told where on this machine a file lies.
    name = os.fsencode(os.path.basename(os.path.abspath(path))).decode(errors="replace")
    if path.is_dir():
        files = SourceFiles(path, keeps_pictures)
        return _finished(read_folder(files, name, progress), files)
    if not path.is_file():
        raise LearnError(_("there is no such file or folder; a web address starts with https://"), str(path))
    files = SourceFiles(path.parent, keeps_pictures)
    page = read_page(read_within(path, name, size_limit(name)), name, files, progress)
    return _finished(read_listed(files, name, page, progress) or _of_one_page(page, name), files)


def read_bytes(data: bytes, name: str, media_type: str = "", progress: Progress | None = None) -> Document:
    """`name` is a file's name or a web address. Nothing else is read."""
    files = SourceFiles()
    if len(data) > size_limit(name) and not is_address(name):
        raise too_large(name, size_limit(name))
    return _finished(_of_one_page(read_page(data, name, files, progress or _unseen, media_type), name), files)


def read_addresses(addresses: Sequence[str], typed: bool = True) -> dict[str, Document | LearnError]:
    """One page each. `typed` is false where the addresses come from an assistant or a search, and must be public."""
    from plainlearn.documents import fetching

    found: dict[str, Document | LearnError] = {}
    for address, page in fetching.fetch_all(addresses, addresses if typed else fetching.typed_addresses()).items():
        try:
            found[address] = page if isinstance(page, LearnError) else _fetched(address, page)
        except MissingExtraError:
            raise
        except LearnError as error:
            found[address] = LearnError(error.message, address)
    fetching.remember_typed(address for address, page in found.items() if typed and isinstance(page, Document))
    return found


def read_site(address: str, typed: bool = True, progress: Progress | None = None) -> Document:
    """A page that is a table of contents stands for the pages below it."""
    from plainlearn.documents import fetching

    if isinstance(front := read_addresses([address], typed)[address], LearnError):
        raise front
    folder = (front.url or "").partition("?")[0].rpartition("/")[0] + "/"
    links = dict.fromkeys(link.address.partition("#")[0] for link in front.links if link.address.startswith(folder))
    below = [link for link in links if link not in (front.url, folder, f"{folder}index.html")]
    if not front.is_contents or len(below) < 3:
        if front.words < _LEAST_WORDS:
            raise LearnError(_("it shows no text without a browser; save it as a file"), address)
        return front
    chapters, files, wanted = [], SourceFiles(), below[:_MOST_CHAPTERS]
    files.pictures |= front.pictures
    for start in range(0, len(wanted), fetching.AT_ONCE):
        for link, page in read_addresses(wanted[start : start + fetching.AT_ONCE], typed=False).items():
            if isinstance(page, LearnError):
                files.report(link, page.message)
            else:
                chapters += [page.root]
                files.pictures |= page.pictures
        (progress or _unseen)(min(start + fetching.AT_ONCE, len(wanted)), len(wanted))
    root = replace(front.root, children=(*front.chapters, *chapters))
    return _finished(
        replace(front, root=_unaddressed(root), left_out=(*front.left_out, *below[_MOST_CHAPTERS:])), files
    )


def _fetched(address: str, page: "Fetched") -> Document:
    return replace(read_bytes(page.data, page.url, page.media_type), name=address, url=page.url)


def _unaddressed(section: Section) -> Section:
    return replace(section, address="", children=tuple(map(_unaddressed, section.children)))


def _of_one_page(page: Page, name: str) -> Document:
    return Document(
        section_of(page, name),
        name,
        author=page.author,
        date=page.date,
        site=page.site,
        left_out=tuple(page.left_out),
        links=tuple(page.links),
        is_contents=page.is_contents,
    )


def _finished(document: Document, files: SourceFiles) -> Document:
    document = pruned(replace(document, pictures=files.pictures, problems=tuple(dict.fromkeys(files.problems))))
    if not document.words and document.problems:
        raise LearnError(document.problems[0].message, document.problems[0].file)
    if suffix_of(document.name) == ".epub" and not any(prose_of(each.body).strip() for each in document.sections):
        raise LearnError(_("this EPUB holds only pictures, as a comic does; use an edition with text"), document.name)
    return document


def read_pasted(text: str) -> Document:
    """A short first line is its title. Otherwise its first words are."""
    first, _break, rest = text.partition("\n")
    has_title = rest and len(first) < 100 and not first.rstrip().endswith((".", ",", "。", "，"))
    body = rest if has_title else text
    # A browser copies each paragraph as one line.
    document = read_bytes((body if "\n\n" in body else body.replace("\n", "\n\n")).encode(errors="replace"), "text.txt")
    title = one_line(first, 100 if has_title else 40)
    return replace(document, root=replace(document.root, title=title), name=title)
