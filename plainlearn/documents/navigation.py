"""The order of a folder's pages, as its author gave it to mdBook, Sphinx, MkDocs, docsify or another generator."""

import html
import posixpath
import re
import tomllib
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from plainlearn.documents.body import parser
from plainlearn.documents.files import SourceFiles, beside, is_local
from plainlearn.documents.formats.choosing import ASCIIDOC, SUFFIXES
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_MOST_ENTRIES = 20_000
_DEEPEST_FILE = 2


class Entry(NamedTuple):
    depth: int
    title: str
    # Empty for a title that only groups the entries below it.
    file: str = ""


class Navigation(NamedTuple):
    generator: str
    # The file that states it.
    file: str
    entries: list[Entry]
    # The folder of the pages.
    folder: str
    title: str = ""
    author: str | None = None
    # Whether the first entry is the book's front page, and names the others itself.
    is_rooted: bool = False


def navigation_of(files: SourceFiles) -> Navigation | None:
    """The one nearest to the top. Of several there, the English one, or else the one that leads to most pages."""
    order, ranks = list(_READERS), dict[tuple[int, int], list[str]]()
    for name in files.names:
        if name.count("/") <= _DEEPEST_FILE and posixpath.basename(name) in _READERS and files.path(name):
            ranks.setdefault((name.count("/"), order.index(posixpath.basename(name))), []).append(name)

    def worth(found: Navigation) -> tuple[bool, int]:
        return "en" in found.file.split("/"), sum(bool(files.path(entry.file)) for entry in found.entries)

    for (_depth, kind), names in sorted(ranks.items()):
        if best := max(filter(None, (_READERS[order[kind]](name, files) for name in names)), key=worth, default=None):
            return best
    return _asciidoc(files)


def _summary(name: str, files: SourceFiles) -> Navigation | None:
    """mdBook's and GitBook's SUMMARY.md, and docsify's sidebar: lists of links."""
    folder, entries, depth = posixpath.dirname(name), list[Entry](), 0
    # Sidebars are often written with spaces in their links.
    text = re.sub(r"\]\(([^()<>\"'\n]* [^()<>\"'\n]*)\)", r"](<\1>)", re.sub(r"(?s)<!--.*?-->", "", files.text(name)))
    for token in parser().parse(text):
        depth += token.nesting * token.type.startswith("list_item")
        title, address = "", None
        for child in token.children or ():
            if child.type == "link_open":
                title, address = "", str(child.attrs["href"])
            elif child.type == "link_close" and address and is_local(address):
                entries.append(Entry(max(depth, 1), title, _page(name, address, files)))
            title += child.content
        if depth and token.type == "inline" and not address:
            entries.append(Entry(depth, title))
    if sum(bool(entry.file) for entry in entries) < 2:
        return None
    settings = files.locate(name, "book.toml")
    try:
        book = tomllib.loads(files.text(settings)).get("book", {}) if settings else {}
        title, author = str(book.get("title", "")), ", ".join(book.get("authors") or [book.get("author", "")])
    except (tomllib.TOMLDecodeError, AttributeError, TypeError):
        title, author = "", ""
    named = re.search(r"""\bname: *["']([^"'<\n]+)["']""", files.text(beside(name, "index.html")))
    title = title or (named[1] if named else "")
    return Navigation("docsify" if "sidebar" in name else "mdbook", name, entries, folder, title, author or None)


def _page(file: str, address: str, files: SourceFiles, folder: str = "") -> str:
    """The page that an address stands for, with or without its suffix."""
    path = unquote(re.split("[#?]", address.removeprefix("#/"))[0]).lstrip("/")
    if not path and address[:1] != "/":
        return ""
    stems = [beside(file, posixpath.join(each, path)) for each in dict.fromkeys((folder, ""))]
    endings = ("", *SUFFIXES, "/README.md", "/index.md")
    names = (posixpath.normpath(stem + ending) for stem in stems for ending in endings)
    return next(filter(files.path, names), stems[0])


def _yaml(name: str, files: SourceFiles) -> Any:
    try:
        # This loader makes only lists, maps and text, whatever the tags say.
        return YAML(typ="base", pure=True).load(files.text(name))
    except (YAMLError, RecursionError) as error:
        line = mark.line + 1 if (mark := getattr(error, "problem_mark", None)) else None
        raise LearnError(_("this list of chapters is not valid YAML; mend or remove it"), name, line) from None


def _listed(node: Any, depth: int, page: Callable[[str], str]) -> Iterator[Entry]:
    """Pages in nested lists, as `title: page`, `page: title`, or a map with the page under one of its keys."""
    if isinstance(node, str):
        yield from [Entry(depth, "", page(node))] if is_local(node) and node.strip("-. ") else []
    elif isinstance(node, list):
        for each in node if depth < 10 else ():
            yield from _listed(each, depth, page)
    elif isinstance(node, dict) and node.keys() & {"file", "href", "local", "chapters", "sections", "parts", "url"}:
        file = next((str(node[key]) for key in ("file", "href", "local") if key in node), "")
        title = next((str(node[key]) for key in ("title", "caption", "part", "text") if key in node), "")
        file = title if title.endswith(SUFFIXES) else file
        yield Entry(depth, title * (title != file), page(file) if file and is_local(file) else "")
        for key in ("parts", "chapters", "sections"):
            yield from _listed(node.get(key), depth + 1, page)
    elif isinstance(node, dict):
        for key, value in node.items():
            if not isinstance(value, str):
                yield Entry(depth, str(key))
                yield from _listed(value, depth + 1, page)
            elif str(key).endswith(SUFFIXES) or str(key).endswith("/"):
                yield Entry(depth, value, page(key) * (key[-1] != "/"))
            elif is_local(value):
                yield Entry(depth, str(key), page(value))


def _entries(node: Any, name: str, files: SourceFiles, folder: str = "") -> list[Entry]:
    entries: list[Entry] = []
    for entry in _listed(node, 1, lambda address: _page(name, address, files, folder)):
        entry = entry._replace(title=html.unescape(entry.title))
        group = entries[-1] if entries and not entries[-1].file and entries[-1].depth < entry.depth else None
        # A group's front page is the group's own text.
        if group and posixpath.basename(entry.file) in ("index.md", "README.md"):
            entry = entries.pop()._replace(file=entry.file)
        entries.append(entry)
        if len(entries) > _MOST_ENTRIES:
            raise LearnError(_("it holds more than {n} documents; give a folder inside it", n=_MOST_ENTRIES), name)
    return entries


def _mkdocs(name: str, files: SourceFiles) -> Navigation | None:
    if not isinstance(settings := _yaml(name, files), dict):
        return None
    folder, title, author = (str(settings.get(key, "")) for key in ("docs_dir", "site_name", "site_author"))
    # The stated folder may be one that a build makes.
    folder = folder if any(each.startswith(beside(name, folder or "docs") + "/") for each in files.names) else ""
    entries = _entries(settings.get("nav") or settings.get("pages"), name, files, folder or "docs")
    return Navigation("mkdocs", name, entries, beside(name, folder or "docs"), title, author or None)


def _chapters(name: str, files: SourceFiles) -> Navigation | None:
    """wangdoc's chapters.yml, and the like files of Jupyter Book, Quarto, bookdown and Hugging Face."""
    node, title = _yaml(name, files), ""
    if isinstance(node, dict):
        book = node["book"] if isinstance(node.get("book"), dict) else node
        title = str(book.get("title", ""))
        node = [book.get(key) for key in ("root", "parts", "chapters", "sections", "appendices", "rmd_files")]
    entries = _entries(node, name, files, "docs")
    pages = [entry.file for entry in entries if files.path(entry.file)]
    if not pages:
        return None
    config = _yaml(beside(name, "_config.yml"), files) if name.endswith("_toc.yml") else None
    title = str(config.get("title", "")) if isinstance(config, dict) else title
    folder = posixpath.commonpath([posixpath.dirname(page) for page in pages])
    return Navigation("myst" if name.endswith("_toc.yml") else "list", name, entries, folder, title)


def _sphinx(name: str, files: SourceFiles) -> Navigation | None:
    """conf.py is a program, so it is searched and never run."""
    stated = dict(re.findall(r"""(?m)^(\w+) *= *u?["']([^"'\n]+)["']""", files.text(beside(name, "conf.py"))))
    root = _page(name, stated.get("root_doc") or stated.get("master_doc") or "index", files)
    if not re.search(r"\.\. toctree::|\{toctree\}|```toc\n", files.text(root)):
        return None
    entries, folder = [Entry(1, "", root)], posixpath.dirname(name)
    return Navigation("sphinx", root, entries, folder, stated.get("project", ""), stated.get("author"), is_rooted=True)


def _asciidoc(files: SourceFiles) -> Navigation | None:
    """A book is one file at the top, which includes its chapters."""
    names = [name for name in files.names if name.endswith(ASCIIDOC) and name.count("/") <= 1]
    counts = {name: len(re.findall(r"(?m)^include::", files.text(name))) for name in names[:_MOST_ENTRIES]}
    books = [
        name for name in counts if counts[name] >= 3 and re.search(r"(?m)^(?:= \S|:doctype: book)", files.text(name))
    ]
    if not (book := max(books, key=lambda name: (-name.count("/"), counts[name]), default=None)):
        return None
    return Navigation("asciidoc", book, [Entry(1, "", book)], posixpath.dirname(book), is_rooted=True)


_READERS: dict[str, Callable[[str, SourceFiles], Navigation | None]] = {
    "SUMMARY.md": _summary,
    "mkdocs.yml": _mkdocs,
    "mkdocs.yaml": _mkdocs,
    "_sidebar.md": _summary,
    **dict.fromkeys(("chapters.yml", "_toc.yml", "_toctree.yml", "_quarto.yml", "_bookdown.yml"), _chapters),
    **dict.fromkeys(("conf.py", "index.rst", "index.md"), _sphinx),
}
