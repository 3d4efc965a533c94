"""An EPUB: the files of its spine, with the titles and depths that its table of contents gives."""

import io
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

import lxml.etree
from lxml.html import HtmlElement

from plainlearn.documents.files import SourceFiles, beside
from plainlearn.documents.formats.conversion import parts_of
from plainlearn.documents.formats.html import main_content, page_text
from plainlearn.documents.formats.page import Page, Part, Progress
from plainlearn.documents.formats.tidying import HEADINGS, parsed, text_of
from plainlearn.documents.tree import Role
from plainlearn.documents.writing import clean_line, clean_title
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_XML = lxml.etree.XMLParser(resolve_entities=False, no_network=True, recover=True)
_APPARATUS = {
    "cover", "titlepage", "title-page", "halftitlepage", "imprint", "colophon", "copyright-page", "toc", "loi", "lot",
    "index", "dedication", "acknowledgments", "acknowledgements", "contributors", "other-credits", "landmarks",
}  # fmt: skip
_ROLES: dict[str, Role] = {
    **dict.fromkeys(("introduction", "prologue", "chapter", "epilogue", "conclusion", "afterword"), "text"),
    **dict.fromkeys(("glossary", "endnotes", "rearnotes", "bibliography", "backmatter"), "reference"),
    **dict.fromkeys(("preface", "foreword", "frontmatter"), "front"),
}
# The depth of a heading that the contents do not list is counted from here, so that it stands below those that they do.
_UNLISTED = 20


class _Entry(NamedTuple):
    depth: int
    title: str
    file: str
    anchor: str


class _Archive(SourceFiles):
    def __init__(self, book: zipfile.ZipFile, outer: SourceFiles) -> None:
        super().__init__(keeps_pictures=outer.keeps_pictures)
        self.book, self._members = book, set(book.namelist())
        self.pictures, self.problems = outer.pictures, outer.problems

    def path(self, name: str) -> Path | None:
        return Path(name) if name in self._members else None

    def read(self, name: str, limit: int = limits.FILE_BYTES) -> bytes:
        return self.book.read(name)


def read_epub(data: bytes, name: str, files: SourceFiles, progress: Progress) -> Page:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as book:
            if sum(member.file_size for member in book.infolist()) > limits.BOOK_BYTES:
                message = _("it unpacks to more than {size} MB; use a part of it", size=limits.BOOK_BYTES // 1_000_000)
                raise LearnError(message, name)
            archive = _Archive(book, files)
            locks = archive.read("META-INF/encryption.xml") if archive.path("META-INF/encryption.xml") else b""
            if (
                archive.path("META-INF/sinf.xml")
                or b"html" in locks
                or (archive.path("META-INF/rights.xml") and not locks)
            ):
                raise LearnError(_("it is locked; use a copy without a password or DRM"), name)
            return _read(archive, progress)
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        LookupError,
        NotImplementedError,
        RuntimeError,
        ValueError,
        lxml.etree.XMLSyntaxError,
    ):
        raise LearnError(_("it is damaged, or is no {format}; get it again", format="EPUB"), name) from None


def _xml(archive: _Archive, name: str) -> lxml.etree._Element:
    root = lxml.etree.fromstring(archive.read(name), _XML)
    if root is None:
        raise ValueError(name)
    return root


def _read(archive: _Archive, progress: Progress) -> Page:
    package_file = _xml(archive, "META-INF/container.xml").findall(".//{*}rootfile")[0].get("full-path", "")
    package = _xml(archive, package_file)
    items = {item.get("id"): item for item in package.iterfind(".//{*}item")}
    names = {key: beside(package_file, unquote(item.get("href", ""))) for key, item in items.items()}
    navigation = [names[key] for key, item in items.items() if "nav" in item.get("properties", "").split()]
    entries: dict[str, list[_Entry]] = {}
    for entry in _contents(archive, navigation or [name for name in names.values() if name.endswith(".ncx")]):
        entries.setdefault(entry.file, []).append(entry)
    # EPUB 2 says in a guide what EPUB 3 says in the files themselves.
    guide = {
        beside(package_file, unquote(each.get("href", ""))): each.get("type", "")
        for each in package.iterfind(".//{*}reference")
    }
    keys = dict.fromkeys(entry.get("idref") for entry in package.iterfind(".//{*}itemref"))
    spine = [names[key] for key in keys if "html" in items[key].get("media-type", "") and names[key] not in navigation]
    if not keys:
        raise ValueError(package_file)
    parts, left_out = [Part(0, "")], []
    for number, file in enumerate(spine, 1):
        page = parsed(page_text(archive.read(file), file))
        kinds = " ".join(
            [
                *page.xpath(
                    "(//body | //body/*[1][not(following-sibling::section)])"
                    "/@*[name() = 'epub:type' or name() = 'role']"
                ),
                guide.get(file, ""),
            ]
        )
        kind_names = set(kinds.replace("doc-", "").split())
        listed = entries.get(file, [])
        if kind_names & _APPARATUS and len(listed) <= 1:
            left_out += [entry.title for entry in listed]
            # What it stood over moves up, and does not fall to the chapter before.
            parts += [Part(entry.depth, "") for entry in listed]
        else:
            role = next((role for kind, role in _ROLES.items() if kind in kind_names), None)
            lead, *headed = parts_of(_with_headings(main_content(page), listed, len(entries) > 1), file, archive)
            parts[-1] = parts[-1]._replace(body=f"{parts[-1].body}\n\n{lead.body}".strip())
            parts += [part._replace(file=file, role=role if role != "text" else None) for part in headed]
        progress(number, len(spine))
    title, author, date = (
        clean_line(package.findtext(f".//{{*}}{field}") or "") for field in ("title", "creator", "date")
    )
    return Page(parts, title, author or None, date[:10] or None, left_out=left_out, is_book=True)


def _contents(archive: _Archive, tables: Sequence[str]) -> Iterator[_Entry]:
    for table in filter(archive.path, tables[:1]):
        if table.endswith(".ncx"):
            points = [
                (
                    len(list(point.iterancestors("{*}navPoint"))) + 1,
                    point.findtext(".//{*}text") or "",
                    target.get("src", ""),
                )
                for point in _xml(archive, table).iterfind(".//{*}navPoint")
                if (target := point.find("{*}content")) is not None
            ]
        else:
            page = parsed(page_text(archive.read(table), table))
            lists = page.xpath("//nav[contains(@*[name() = 'epub:type'], 'toc')]") or [page]
            points = [
                (len(list(a.iterancestors("li"))) or 1, text_of(a), a.get("href", "")) for a in lists[0].iter("a")
            ]
        for depth, title, address in points:
            file, _sign, anchor = address.partition("#")
            yield _Entry(depth, clean_line(title), beside(table, unquote(file)), unquote(anchor))


def _with_headings(content: HtmlElement, entries: Sequence[_Entry], has_contents: bool) -> HtmlElement:
    """Each entry of the contents gives its depth to the heading at its place, or becomes a heading there."""
    for group in list(content.iter("hgroup")):
        group.tag, group.text, group[:] = "h2", ": ".join(filter(None, map(text_of, group))), []
    for heading in content.iter(*HEADINGS) if has_contents or len(entries) > 1 else ():
        heading.set("data-level", str(_UNLISTED + int(heading.tag[1])))
    places = {each.get("id") or each.get("name"): each for each in content.xpath(".//*[@id or @name]")}
    for entry in entries:
        if (
            not entry.title
            or (place := places.get(entry.anchor, None if entry.anchor and entry is not entries[0] else content))
            is None
        ):
            continue
        first = _first_line(place)
        if first is None or first.get("data-listed") or not (first.tag in HEADINGS or _says(first, entry.title)):
            heading = content.makeelement("h2", id=entry.anchor)
            content.append(heading) if first is None else first.addnext(heading) if first.get(
                "data-listed"
            ) else first.addprevious(heading)
            first = heading
        # A chapter's number and its name often stand in two headings.
        following = first.getnext()
        if (
            following is not None
            and following.tag in (*HEADINGS, "p")
            and _says(following, entry.title)
            and not _says(first, text_of(following))
        ):
            following.drop_tree()
        first.tag, first.text, first[:] = "h2", entry.title, []
        first.attrib.update(
            {"data-level": str(entry.depth), "data-listed": "yes", "id": entry.anchor or first.get("id", "")}
        )
    return content


def _first_line(place: HtmlElement) -> HtmlElement | None:
    """The heading or paragraph in which the text after this place starts."""
    texts = place.xpath("(.//text()[normalize-space()])[1]") or place.xpath("following::text()[normalize-space()][1]")
    if not texts:
        return None
    holder = texts[0].getparent()
    lines = [
        each
        for each in (holder, *holder.iterancestors())
        if each.tag in (*HEADINGS, "p", "table", "ul", "ol", "blockquote")
    ]
    return lines[-1] if lines else holder if holder.tag != "body" else None


def _says(line: HtmlElement, title: str) -> bool:
    text = clean_title(text_of(line)).casefold()
    return bool(text) and text in title.casefold() and (len(text) > 3 or text == title.casefold())
