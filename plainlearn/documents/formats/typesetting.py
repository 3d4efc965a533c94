"""The lines and pictures that are set on the pages of a PDF, with their places and fonts."""

import ctypes
import io
import math
import re
import sys
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import pypdfium2
from pypdfium2 import raw

from plainlearn.documents.files import SourceFiles

Style = Literal["", "code", "bold", "italic"]
_STYLES: dict[Style, str] = {
    "code": r"mono(?!type)|courier|consol|menlo|cm[si]{0,2}l?tt|sftt|typewriter"
    r"|sourcecode|firacode|nimbusmon|txtt|t1xtt",
    "bold": r"bold|black|heavy|demi|cmbx|sfbx|-medi",
    "italic": r"ital|oblique|cmti|cmsl|sfti|-it$",
}
# PDFium puts this for a hyphen at the end of a line, and leaves the line's end out.
HYPHEN = "\ufffe"
_WORD = re.compile(f"[^\\s{HYPHEN}\u2e80-\u9fff\uff00-\uffef]+{HYPHEN}?|[\u2e80-\u9fff\uff00-\uffef]+")
_LOOK_ALIKE = re.compile("([\u2f00-\u2fdf\uf900-\ufaff])([\u4e00-\u9fff]?)")
_SMALLEST_PICTURE, _MOST_PIXELS = 60, 25_000_000


class Word(NamedTuple):
    text: str
    style: Style
    left: float
    right: float
    # Whether a space stands before it.
    is_spaced: bool
    font: str = ""


class Line(NamedTuple):
    words: tuple[Word, ...]
    page: int
    # Of its baseline, from the foot of the page.
    height: float
    size: float
    # The name of a picture, which stands in a line of no words.
    picture: str = ""

    @property
    def text(self) -> str:
        return "".join(" " * word.is_spaced + word.text for word in self.words).strip()

    @property
    def left(self) -> float:
        return self.words[0].left

    @property
    def right(self) -> float:
        return self.words[-1].right

    def is_all(self, style: Style) -> bool:
        return all(word.style == style for word in self.words)


def lines_of(page: pypdfium2.PdfPage, number: int, files: SourceFiles) -> list[Line]:
    letters = page.get_textpage()
    lines = list(_text_lines(letters, number))
    letters.close()
    for picture in _pictures(page, number, files) if files.keeps_pictures and lines else ():
        lines.insert(next((n for n, line in enumerate(lines) if line.height < picture.height), len(lines)), picture)
    return lines


def _text_lines(letters: pypdfium2.PdfTextPage, number: int) -> Iterator[Line]:
    handle, count = letters.raw, letters.count_chars()
    text = letters.get_text_range()
    if len(text) != count:
        text = "".join(chr(min(raw.FPDFText_GetUnicode(handle, n), 0x10FFFF)) for n in range(count))
    text = re.sub("[\ud800-\udfff]", "\u200b", text.replace("\x02", HYPHEN))
    font, matrix = ctypes.create_string_buffer(100), raw.FS_MATRIX()
    x, y, box = ctypes.c_double(), ctypes.c_double(), raw.FS_RECTF()
    for line in re.finditer(f"[^\r\n{HYPHEN}]+{HYPHEN}?", text):
        words, places = [], Counter[tuple[float, float]]()
        for word in _WORD.finditer(text, *line.span()):
            # An opening bracket is often set in another font than its word.
            middle = (word.start() + word.end() - 1) // 2
            raw.FPDFText_GetFontInfo(handle, middle, font, len(font), None)
            raw.FPDFText_GetMatrix(handle, middle, matrix)
            raw.FPDFText_GetCharOrigin(handle, word.start(), x, y)
            raw.FPDFText_GetLooseCharBox(handle, word.end() - 1, box)
            size = raw.FPDFText_GetFontSize(handle, middle) * math.hypot(matrix.c, matrix.d)
            places[round(y.value, 1), round(size, 1)] += len(word[0])
            name, is_spaced = sys.intern(font.value.decode(errors="replace")), text[word.start() - 1].isspace()
            words.append(Word(_undoubled(word[0]), _style(name), x.value, box.right, is_spaced, name))
        # What runs up the margin is a stamp.
        if words and abs(matrix.a) >= abs(matrix.b):
            yield Line(tuple(words), number, *places.most_common(1)[0][0])


def _undoubled(text: str) -> str:
    """A Mac writes some Chinese characters as a radical of the same shape, followed by the character itself."""

    def once(found: re.Match[str]) -> str:
        character = unicodedata.normalize("NFKC", found[1])
        return character if found[2] == character else character + found[2]

    return text if text.isascii() else _LOOK_ALIKE.sub(once, text)


@lru_cache(maxsize=256)
def _style(name: str) -> Style:
    return next((style for style, names in _STYLES.items() if re.search(names, name, re.IGNORECASE)), "")


def _pictures(page: pypdfium2.PdfPage, number: int, files: SourceFiles) -> Iterator[Line]:
    for image in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE], max_depth=2):
        left, bottom, right, top = image.get_bounds()
        # One that fills the page is the scan behind its text.
        is_figure = min(right - left, top - bottom) > _SMALLEST_PICTURE and top - bottom < 0.9 * page.get_height()
        if is_figure and math.prod(image.get_px_size()) < _MOST_PIXELS:
            saved = io.BytesIO()
            try:
                image.get_bitmap(render=True).to_pil().save(saved, "png", compress_level=3)
            except pypdfium2.PdfiumError:
                continue
            if name := files.keep(saved.getvalue(), ".png", f"page {number + 1}"):
                yield Line((Word("", "", left, right, False),), number, top, 0, name)


def with_code_measured(pages: list[list[Line]]) -> list[list[Line]]:
    """A font whose name says nothing is a typewriter's if its letters are all of one width."""
    pitches: defaultdict[str, Counter[float]] = defaultdict(Counter)
    for line in (line for page in pages for line in page if line.size):
        for word in line.words:
            if word.style != "code" and len(word.text) > 2 and word.text.isascii() and word.text.isalpha():
                pitches[word.font][round((word.right - word.left) / len(word.text) / line.size, 3)] += 1
    fonts = {font for font, counts in pitches.items() if max(counts.values()) > max(0.8 * counts.total(), 20)}
    for page in pages if fonts else ():
        page[:] = (
            line._replace(words=tuple(w._replace(style="code") if w.font in fonts else w for w in line.words))
            for line in page
        )
    return pages


def without_margins(pages: Sequence[list[Line]]) -> list[list[Line]]:
    """Page numbers, running heads and the lines of a table of contents are left out."""

    def shape(line: Line) -> tuple[str, float]:
        return line.picture or re.sub(r"[\d\s/|]+|\b[ivxl]+\b", "", line.text), round(line.height)

    def edges(page: list[Line]) -> list[Line]:
        heights = [line.height for line in page]
        low, high = min(heights, default=0), max(heights, default=0)
        return [line for line in page if min(line.height - low, high - line.height) < 4]

    shapes = Counter(edge for page in pages for edge in set(map(shape, edges(page))))
    # A head that names the section may never come twice, but it stands where page numbers do.
    numbered = Counter(
        (round(line.height), int(number) - line.page)
        for page in pages
        for line in edges(page)
        for number in set(re.findall(r"^[0-9]{1,4}\b|\b[0-9]{1,4}$", line.text))
    )
    heights = {height for (height, _shift), count in numbered.items() if count >= max(3, len(pages) / 4)}
    sizes = sorted(line.size for page in pages for line in page)

    def is_running(line: Line) -> bool:
        is_repeated = shapes[shape(line)] >= min(3, max(len(pages), 2)) and line.size <= 1.15 * sizes[len(sizes) // 2]
        return is_repeated or round(line.height) in heights or line.text.isdigit()

    # A second line of a head or a foot must stand on most pages.
    inner = Counter(text for page in pages for text in {shape(line)[0] for line in page[:2] + page[-2:]})
    stamps = {text for text, count in inner.items() if count >= max(len(pages) / 2, 3) and len(text) > 8}
    kept = []
    for page in pages:
        running = {*filter(is_running, edges(page)), *(x for x in page[:2] + page[-2:] if shape(x)[0] in stamps)}
        leaders = [line for line in page if re.search(r"(?:\. ?){5}\s*[\divx]+(?:, \d+)*$", line.text)]
        kept.append([] if len(leaders) > max(3, len(page) / 3) else [x for x in page if x not in running])
    return kept
