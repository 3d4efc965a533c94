"""Choosing the reader of a file by its content and its name."""

import posixpath
import re
from urllib.parse import unquote, urlsplit

from plainlearn.documents.files import SourceFiles, is_local
from plainlearn.documents.formats.page import Page, Progress
from plainlearn.workspace import limits
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, MissingExtraError
from plainlearn.workspace.messages import _

PAGES, MARKDOWN, BOOKS = (".html", ".htm", ".xhtml"), (".md", ".markdown", ".mdx", ".qmd", ".rmd"), (".epub", ".pdf")
RST, ASCIIDOC, SUBTITLES = (".rst", ".rest"), (".adoc", ".asciidoc", ".asc"), (".srt", ".vtt", ".ass", ".ssa")
# Of one text in several formats, the first of these is read.
SUFFIXES = (".ipynb", *MARKDOWN, *RST, *PAGES, ".epub", *ASCIIDOC, ".txt", *SUBTITLES, ".pdf")


def suffix_of(name: str) -> str:
    return posixpath.splitext(name if is_local(name) else unquote(urlsplit(name).path))[1].lower()


def size_limit(name: str) -> int:
    suffix = suffix_of(name)
    return limits.BOOK_BYTES if suffix in BOOKS else limits.PAGE_BYTES if suffix in PAGES else limits.FILE_BYTES


def read_page(data: bytes, name: str, files: SourceFiles, progress: Progress, media_type: str = "") -> Page:
    """`name` is the file's name in its source, or its web address."""
    try:
        return _read(data, name, files, progress, media_type)
    except ImportError:
        raise MissingExtraError("sources") from None
    except RecursionError:
        raise LearnError(_("it is nested too deeply to be read; save it as plain text"), name) from None


def _read(data: bytes, name: str, files: SourceFiles, progress: Progress, media_type: str) -> Page:
    suffix = suffix_of(name)
    opens_as_page = re.match(rb"(?i)\W{0,20}(?:<!doctype html|<html)\b", data) and suffix not in MARKDOWN
    is_page = suffix in PAGES or "html" in media_type or opens_as_page
    if data.startswith(b"%PDF-") or (suffix == ".pdf" and not is_page):
        from plainlearn.documents.formats.pdf import read_pdf

        return read_pdf(data, name, files, progress)
    if b"application/epub" in data[:100] or (suffix == ".epub" and not is_page):
        from plainlearn.documents.formats.epub import read_epub

        return read_epub(data, name, files, progress)
    if is_page:
        from plainlearn.documents.formats.html import page_text, read_html

        charset = re.search(r"charset=\"?([\w-]+)", media_type)
        return read_html(page_text(data, name, charset and charset[1]), name, files, files.generator == "html")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b")) or data[60:68] == b"BOOKMOBI":
        raise LearnError(_("this format cannot be read; save it as Markdown, text, HTML, PDF or EPUB"), name)
    # What was copied from a terminal may hold its colours.
    text = re.sub(r"\x1b\[[0-9;]{0,20}m", "", decode(data, name).text)
    return _read_text(text, name, ".md" if "markdown" in media_type else suffix, files)


def _read_text(text: str, name: str, suffix: str, files: SourceFiles) -> Page:
    if suffix in MARKDOWN:
        from plainlearn.documents.formats.markdown import read_markdown

        return read_markdown(text, name, files)
    if suffix == ".ipynb":
        from plainlearn.documents.formats.notebook import read_notebook

        return read_notebook(text, name, files)
    if suffix in RST or (suffix == ".txt" and files.generator == "sphinx"):
        from plainlearn.documents.formats.rst import read_rst

        return read_rst(text, name, files)
    if suffix in SUBTITLES or re.search(r"(?m)^[\d:]{5,8}[,.]\d{3} +--> ", text[:2000]):
        from plainlearn.documents.formats.subtitles import read_subtitles

        return read_subtitles(text, name)
    from plainlearn.documents.formats.asciidoc import looks_like_asciidoc, read_asciidoc
    from plainlearn.documents.formats.plain import read_plain

    return read_asciidoc(text, name, files) if suffix in ASCIIDOC or looks_like_asciidoc(text) else read_plain(text)
