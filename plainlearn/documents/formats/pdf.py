"""A PDF. Its headings come from its outline, or else from their size or numbering."""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

import pypdfium2

from plainlearn.documents.files import SourceFiles
from plainlearn.documents.formats.page import Page, Part, Progress
from plainlearn.documents.formats.plain import BULLET, heading_level
from plainlearn.documents.formats.typesetting import HYPHEN, Line, Word, lines_of, with_code_measured, without_margins
from plainlearn.documents.wordings import wording
from plainlearn.documents.writing import as_paragraph, clean_line, clean_title, code_span, escaped, fenced
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import printable

_LEAST_LETTERS_A_PAGE = 20
_LARGER = 1.12
_AT_THE_BACK = re.compile("(?i)index|bibliography|references|索引|参考文献")
_CAPTION = re.compile(r"(?:Table|Figure|Fig\.|Listing|表|图) ?\d+(?:[.-]\d+)?[:.：]? (?![a-z])")


class _Bookmark(NamedTuple):
    level: int
    title: str
    page: int
    height: float | None


class _Measures(NamedTuple):
    """Of the book's running text."""

    size: float
    # From one baseline to the next.
    leading: float
    width: float
    # Whether all of it is in a typewriter's font, which then does not mark code.
    is_typed: bool
    # The words that it writes with a hyphen in the middle of a line.
    compounds: frozenset[str]


def read_pdf(data: bytes, name: str, files: SourceFiles, progress: Progress) -> Page:
    pages = []
    try:
        with pypdfium2.PdfDocument(data) as book:
            for number in range(len(book)):
                pages.append(lines_of(page := book[number], number, files))
                page.close()
                progress(number + 1, len(book))
            bookmarks, details = list(_bookmarks(book)), book.get_metadata_dict()
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            raise LearnError(_("it is locked; use a copy without a password or DRM"), name) from None
        raise LearnError(_("it is damaged, or is no {format}; get it again", format="PDF"), name) from None
    blank = sum(not page for page in pages)
    pages = without_margins(with_code_measured(pages))
    letters = sum(len(re.findall(r"\w", line.text)) for page in pages for line in page)
    if letters <= _LEAST_LETTERS_A_PAGE * len(pages):
        raise LearnError(_("this PDF holds pictures of text, as a scan does; run OCR on it, such as ocrmypdf"), name)
    if blank > len(pages) / 4:
        files.report(name, _("{n} of its pages have no text; if they are scans, run OCR, such as ocrmypdf", n=blank))
    measures = _measures([line for page in pages for line in page if not line.picture])
    run = _by_outline(pages, bookmarks) if len(bookmarks) > 2 else _by_looks(pages, measures)
    parts: list[tuple[Part, list[Line]]] = [(Part(0, ""), [])]
    for each in run:
        # An outline often leaves the index out, which would then be the end of the last chapter.
        if isinstance(each, Line) and each.size > 1.5 * measures.size and _AT_THE_BACK.fullmatch(each.text):
            each = Part(
                min((part.level for part, _lines in parts[1:]), default=1), each.text, anchor=f"page={each.page + 1}"
            )
        parts.append((each, [])) if isinstance(each, Part) else parts[-1][1].append(each)
    title = clean_line(details.get("Title", ""))
    if re.search(r"(?i)^$|untitled|\.\w{3,4}$", title):
        largest = max((line.size for line in pages[0]), default=0)
        # Except on a title page, a size that comes again is that of a chapter's heading.
        comes_again = sum(len(line.words) for line in pages[0]) > 60 and any(
            line.size == largest for page in pages[1:] for line in page
        )
        is_title = largest > _LARGER * measures.size and not comes_again
        title = " ".join(line.text for line in pages[0] if is_title and line.size == largest)
    if len(pages) > 10 and len(parts) > 1 and sum(len(line.words) for line in parts[0][1]) < 400:
        # A title page and a copyright page.
        parts[0][1].clear()
    parts[0][1][:] = (line for line in parts[0][1] if line.size <= _LARGER * measures.size or line.text not in title)
    bodies = [part._replace(body=_joined(_blocks(lines, measures))) for part, lines in parts]
    return Page(bodies, title, clean_line(details.get("Author", "")) or None)


def _bookmarks(book: pypdfium2.PdfDocument) -> Iterator[_Bookmark]:
    for entry in book.get_toc():
        if (place := entry.get_dest()) and (page := place.get_index()) is not None:
            mode, view = place.get_view()
            height = view[1] if mode == pypdfium2.raw.PDFDEST_VIEW_XYZ and len(view) > 1 else None
            title = re.sub(r"^[0-9]{1,2} (?=[^\sa-z])", "", clean_line(entry.get_title()))
            yield _Bookmark(entry.level + 1, title, page, height)


def _measures(lines: Sequence[Line]) -> _Measures:
    sizes: Counter[float] = Counter()
    is_typed = sum(line.is_all("code") for line in lines) > 0.8 * len(lines)
    prose = [line for line in lines if is_typed or not line.is_all("code")]
    for line in prose:
        sizes[line.size] += len(line.text)
    size = sizes.most_common(1)[0][0]
    body = [line for line in prose if line.size == size]
    steps = Counter(round(a.height - b.height) for a, b in pairwise(body) if a.height - b.height > 0.8 * size)
    widths = sorted(line.right - line.left for line in body)
    compounds = frozenset(word.text.lower().strip(".,;:") for line in lines for word in line.words if "-" in word.text)
    leading = min((step for step, n in steps.items() if n > 0.15 * steps.total()), default=1.2 * size)
    return _Measures(size, leading, widths[int(0.85 * len(widths))], is_typed, compounds)


def _bare(heading: str) -> str:
    return re.sub(r"^[\d.]+|\W", "", clean_title(heading).casefold())


def _by_outline(pages: Sequence[list[Line]], bookmarks: Sequence[_Bookmark]) -> Iterator[Line | Part]:
    on_page: dict[int, list[_Bookmark]] = {}
    for bookmark in bookmarks:
        on_page.setdefault(bookmark.page, []).append(bookmark)
    for number, lines in enumerate(pages):
        done = 0
        for bookmark in on_page.get(number, ()):
            start, end = _heading_lines(lines, done, bookmark)
            yield from lines[done:start]
            yield Part(bookmark.level, bookmark.title, anchor=f"page={number + 1}")
            done = end
        yield from lines[done:]


def _heading_lines(lines: Sequence[Line], first: int, bookmark: _Bookmark) -> tuple[int, int]:
    """Those that say what the bookmark says, or else the place that it points to."""
    title, top = _bare(bookmark.title), bookmark.height
    spans = [
        (start, end)
        for start in range(first, len(lines))
        if (opening := _bare(lines[start].text)) and title.startswith(opening)
        for end in range(start + 1, min(start + 4, len(lines) + 1))
        if _bare(" ".join(line.text for line in lines[start:end])) == title
    ]
    if not spans:
        below = (n for n in range(first, len(lines)) if top is None or lines[n].height <= top + 2)
        return (start := next(below, len(lines))), start
    start, end = max(spans, key=lambda span: (lines[span[0]].size, -span[0]))
    is_numbered = start > first and re.fullmatch(
        r"(?i)(?:(?:chapter|part|appendix|第) ?)?[\dA-Z]{1,4} ?章?", lines[start - 1].text
    )
    return start - bool(is_numbered), end


def _by_looks(pages: Sequence[list[Line]], measures: _Measures) -> Iterator[Line | Part]:
    lines = [line for page in pages for line in page]
    larger = sorted({round(line.size) for line in lines if line.size > _LARGER * measures.size}, reverse=True)

    def level_of(line: Line) -> int | None:
        if len(line.text) > 100 or not re.search(r"[^\W\d_]{2}", line.text):
            return None
        if line.size > _LARGER * measures.size:
            return larger.index(round(line.size)) + 1
        is_short = line.right - line.left < 0.8 * measures.width
        numbered = heading_level(line.text) if is_short and (line.is_all("bold") or not larger) else None
        return numbered and len(larger) + numbered

    for (level, page), group in groupby(lines, lambda line: (level_of(line), line.page)):
        run = list(group)
        if level is None or len(run) > 3:
            yield from run
        else:
            yield Part(level, " ".join(line.text for line in run), anchor=f"page={page + 1}")


def _blocks(lines: Sequence[Line], measures: _Measures) -> Iterator[str]:
    def kind(line: Line) -> str:
        if line.picture:
            return "picture"
        return "code" if line.is_all("code") and not measures.is_typed else "row" if len(_cells(line)) > 1 else "prose"

    kinds = [kind(line) for line in lines]
    for n, (before, line) in enumerate(pairwise(lines), 1):
        # A line of a paragraph may hold nothing but a long name, and a line of code a comment in another font.
        if kinds[n] == "code" and kinds[n - 1] == "prose" and not _ends_paragraph(before, line, measures):
            kinds[n] = "prose" if len(line.words) <= 2 and not before.text.endswith((":", "：")) else "code"
        elif kinds[n - 1] == "code" and line.words[0].style == "code" and line.size <= before.size < measures.size:
            kinds[n] = "code"
    for n, (before, line) in enumerate(pairwise(lines), 1):
        # The rest of a cell stands close under it.
        is_close = line.page == before.page and abs(before.height - line.height) < 1.1 * measures.leading + 1
        if kinds[n - 1] in ("row", "rest") and kinds[n] in ("prose", "code") and is_close:
            kinds[n] = "rest"
    kinds = ["row" if name == "rest" else name for name in kinds]
    for n in range(len(kinds)):
        if kinds[n] == "row" and "row" not in (*kinds[max(n - 1, 0) : n], *kinds[n + 1 : n + 2]):
            kinds[n] = "prose"
    for name, group in groupby(zip(kinds, lines, strict=True), lambda pair: pair[0]):
        run = [line for _kind, line in group]
        if name == "picture":
            yield from (f"![]({line.picture})" for line in run)
        elif name == "code":
            yield _code(run)
        elif name == "row" and sum(len(_cells(line)) > 1 for line in run) > 1:
            yield _table(run, measures)
        else:
            yield from _paragraphs(run, measures)


def _ends_paragraph(before: Line, line: Line, measures: _Measures) -> bool:
    step, is_closed = before.height - line.height, before.text.endswith(tuple('.:?!。：？！”"’)'))
    if before.text.endswith(HYPHEN):
        return False
    if _CAPTION.match(line.text) or (_CAPTION.match(before.text) and before.right - before.left < 0.9 * measures.width):
        return True
    if BULLET.match(line.text) and not (line.text[0].isdigit() and not is_closed):
        return True
    if abs(before.size - line.size) > 1.5 or (before.is_all("bold") and not line.is_all("bold")):
        return True
    spare = measures.width - (before.right - min(before.left, line.left))
    if line.page != before.page or step < 0:
        return is_closed and (before.right - before.left < 0.9 * measures.width or not line.text[0].islower())
    is_indented = line.left - before.left > 0.8 * line.size and not BULLET.match(before.text)
    would_fit = spare > line.words[0].right - line.left + 3 * line.size
    return (
        step > 1.15 * measures.leading + 0.5
        or (is_closed and (is_indented or would_fit))
        or spare > 0.6 * measures.width
    )


def _paragraphs(lines: Sequence[Line], measures: _Measures) -> Iterator[str]:
    starts = [0, *(n for n, pair in enumerate(pairwise(lines), 1) if _ends_paragraph(*pair, measures)), len(lines)]
    for start, end in pairwise(starts):
        words = [
            word._replace(is_spaced=word.is_spaced or not n)
            for line in lines[start:end]
            for n, word in enumerate(line.words)
        ]
        bullet = words[0].text if BULLET.fullmatch(f"{words[0].text} ") and len(words) > 1 else ""
        text = _written(words[bool(bullet) :], measures)
        if _CAPTION.match(lines[start].text):
            text = (
                f"*{escaped(clean_line(' '.join(line.text for line in lines[start:end]).replace(HYPHEN + ' ', '')))}*"
            )
        if re.search(r"\w", text):
            yield f"{bullet if bullet[0].isdigit() else '-'} {text}" if bullet else text


def _joined(blocks: Iterable[str]) -> str:
    """The items of a list stand together, and a line such as "Note" makes a box of the paragraph after it."""
    body, before = list[str](), ""
    for block in blocks:
        if wording("boxes").fullmatch(before.strip("*:：")) and not block.startswith(("```", "|")):
            body[-1] = f"> **{before.strip('*:：')}**\n>\n> {block}"
        else:
            body += ["\n" if before[:2] == block[:2] == "- " else "\n\n", block]
        before = block
    return "".join(body[1:])


def _written(words: Sequence[Word], measures: _Measures) -> str:
    whole: list[Word] = []
    for word in words:
        if whole and whole[-1].text.endswith(HYPHEN):
            first = whole.pop()
            compound = f"{first.text[:-1]}-{word.text}"
            keeps_hyphen = compound.lower().strip(".,;:") in measures.compounds or not word.text[0].islower()
            word = first._replace(text=compound if keeps_hyphen else first.text[:-1] + word.text)
        whole.append(word)
    text = ""
    for style, group in groupby(whole, lambda word: "" if measures.is_typed else word.style):
        piece = "".join(" " * word.is_spaced + word.text for word in group).replace(HYPHEN, "-")
        brackets = ("\\(" * (")" not in piece), "\\)" * ("(" not in piece))
        around_code = r"([\s‘“{}]*)(.*?)([.,;:’”，。{}]*)".format(*brackets)
        found = re.fullmatch(around_code if style == "code" else r"(\W*)(.*?)(\W*)", piece)
        before, core, after = found.groups() if found and style and found[2] else ("", piece, "")
        mark = {"bold": "**", "italic": "*"}.get(style, "") * bool(re.match(r"\w", core))
        text += escaped(before) + (code_span(core) if style == "code" and core.strip() else mark + escaped(core) + mark)
        text += escaped(after)
    return as_paragraph(clean_line(text))


def _code(lines: Sequence[Line]) -> str:
    margin, written = min(line.left for line in lines), []
    for before, line in zip([lines[0], *lines], lines, strict=False):
        pitch = max((line.words[0].right - line.left) / len(line.words[0].text), 1)
        text, end = "", margin
        for word in line.words:
            text += " " * max(round((word.left - end) / pitch), word.is_spaced and bool(text)) + word.text
            end = word.right
        written += [""] * (before.height - line.height > 1.8 * line.size) + [text.replace(HYPHEN, "-")]
    return fenced(printable("\n".join(written)).translate(str.maketrans("’‘", "'`")))


def _cells(line: Line) -> list[list[Word]]:
    cells = [[line.words[0]]]
    for before, word in pairwise(line.words):
        if word.left - before.right > line.size and not BULLET.fullmatch(f"{before.text} "):
            cells.append([])
        cells[-1].append(word)
    return cells


def _table(lines: Sequence[Line], measures: _Measures) -> str:
    """Its columns start where those of its fullest row do, or further left where other rows agree on that."""
    fullest = max(map(_cells, lines), key=len)
    starts = [cell[0].left for line in lines for cell in _cells(line)]
    edges = [min(x for x in starts if before[-1].right < x <= cell[0].left) - 1 for before, cell in pairwise(fullest)]
    rows: list[list[list[Word]]] = []
    for line in lines:
        cells = _cells(line)
        placed: list[list[Word]] = cells if len(cells) == len(fullest) else [[] for _cell in fullest]
        for word in line.words if placed is not cells else ():
            placed[bisect(edges, word.left)].append(word)
        if rows and (not placed[0] or len(cells) == 1):
            for cell, rest in zip(rows[-1], placed, strict=True):
                cell += [word._replace(is_spaced=word.is_spaced or not n) for n, word in enumerate(rest)]
        else:
            rows.append(placed)
    written = [[_written(cell, measures).replace("|", "\\|") for cell in row] for row in rows]
    has_head = len(rows) > 2 and not any(
        word.style == "code" or word.text[0].isdigit() for cell in rows[0] for word in cell
    )
    head = written.pop(0) if has_head else [""] * len(fullest)
    return "\n".join(f"| {' | '.join(row)} |" for row in (head, ["---"] * len(head), *written))
