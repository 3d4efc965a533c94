"""What it costs to plan a book of 100 pages and one of 1,000, and then to use the plan."""

import random
import tempfile
import textwrap
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from benchmarks.measure import LEARN, Cost, Table, cost_of

PAGES, PAGES_A_CHAPTER, PAGES_A_SECTION = (100, 1000), 20, 2
# For ten times the pages.
TARGET = 12
_WORDS = "tide moon shore current harbour sand wave reef channel anchor chart depth wind swell buoy keel"
# A heading of a chapter, one of a section, or a paragraph.
Block = tuple[str, str]


def run(table: Table) -> None:
    few, many = PAGES
    lines = [
        "",
        f"| Book | Job | {few:,} pages | {many:,} pages | Time, memory | Target |",
        "|---|---|---|---|---|---|",
    ]
    for suffix, write in _WRITERS.items():
        small, large = (_measure(suffix, write, pages) for pages in PAGES)
        for job, cost in large.items():
            ratios = cost.seconds / small[job].seconds, cost.mebibytes / small[job].mebibytes
            verdict = table.verdict(ratios, (TARGET, TARGET))
            lines.append(f"| {suffix} | {job} | {small[job]} | {cost} | {ratios[0]:.1f}, {ratios[1]:.1f} | {verdict} |")
    table.notes += lines


def _measure(suffix: str, write: Callable[[Path, int], None], pages: int) -> dict[str, Cost]:
    with tempfile.TemporaryDirectory() as folder:
        write(book := Path(folder, f"book.{suffix.lower()}"), pages)
        plan: list[str | Path] = [LEARN, "-C", Path(folder, "workspace"), "plan"]
        cost_of([LEARN, "init", Path(folder, "workspace")])
        return {
            "`plan new`": cost_of([*plan, "new", "Sailing", "--source", book, "--yes"]),
            "`plan skip`": cost_of([*plan, "skip", "sailing", "2"]),
            "`plan search`": cost_of([*plan, "search", "sailing", "reef", "buoy"]),
            "`plan status`": cost_of([*plan, "status", "sailing"]),
        }


def _page(number: int) -> Iterator[Block]:
    """Of 400 words."""
    chance = random.Random(number)
    if number % PAGES_A_CHAPTER == 0:
        yield "h1", f"Voyage {number // PAGES_A_CHAPTER + 1}"
    if number % PAGES_A_SECTION == 0:
        yield "h2", " ".join(chance.sample(_WORDS.split(), 3)).capitalize()
    for _paragraph in range(5):
        yield "p", " ".join(f"The {' '.join(chance.choices(_WORDS.split(), k=8))} turns." for _sentence in range(8))


def _write_epub(path: Path, pages: int) -> None:
    starts = range(0, pages, PAGES_A_CHAPTER)
    with zipfile.ZipFile(path, "w") as book:
        book.writestr("mimetype", "application/epub+zip")
        book.writestr(
            "META-INF/container.xml", '<container><rootfiles><rootfile full-path="b.opf"/></rootfiles></container>'
        )
        items = "".join(f'<item id="c{n}" href="c{n}.xhtml" media-type="application/xhtml+xml"/>' for n in starts)
        spine = "".join(f'<itemref idref="c{n}"/>' for n in starts)
        book.writestr("b.opf", f"<package><manifest>{items}</manifest><spine>{spine}</spine></package>")
        for start in starts:
            blocks = (block for number in range(start, start + PAGES_A_CHAPTER) for block in _page(number))
            body = "".join(f"<{tag}>{text}</{tag}>" for tag, text in blocks)
            book.writestr(f"c{start}.xhtml", f"<html><body>{body}</body></html>")


def _write_pdf(path: Path, pages: int) -> None:
    def names(**entries: str | DictionaryObject) -> DictionaryObject:
        return DictionaryObject(
            {NameObject(f"/{k}"): NameObject(v) if isinstance(v, str) else v for k, v in entries.items()}
        )

    writer, chapter = PdfWriter(), None
    for number in range(pages):
        sheet, content, top, shown = writer.add_blank_page(595, 842), DecodedStreamObject(), 800, []
        for tag, text in _page(number):
            for line in textwrap.wrap(text, 100):
                top -= (size := {"h1": 18, "h2": 14}.get(tag, 10)) + 3
                shown.append(f"BT /F1 {size} Tf 50 {top} Td ({line}) Tj ET")
            top -= 12
            if tag != "p":
                item = writer.add_outline_item(text, number, chapter if tag == "h2" else None)
                chapter = item if tag == "h1" else chapter
        content.set_data("\n".join(shown).encode())
        sheet[NameObject("/Resources")] = names(
            Font=names(F1=names(Type="/Font", Subtype="/Type1", BaseFont="/Helvetica"))
        )
        sheet.replace_contents(content)
    writer.write(path)


_WRITERS = {"EPUB": _write_epub, "PDF": _write_pdf}
