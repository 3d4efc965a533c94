"""Writing plain text as Markdown, and tidying the text that other formats give."""

import re
import unicodedata
from collections.abc import Sequence
from urllib.parse import quote

from plainlearn.documents.tree import Hyperlink
from plainlearn.documents.wordings import wording
from plainlearn.workspace.text import printable

_WIDE = "\u2e80-\u9fff\uff00-\uffef"
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_BETWEEN_WIDE = re.compile(f"(?<=[{_WIDE}]) (?=[{_WIDE}])")
_MARK = re.compile(r"[\\`*$<\[\]]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|~(?=~)")
_OPENS_BLOCK = re.compile(r"^(\d{1,9}(?=[.)]( |$))|(?=[>#=~|]|[-+]( |$)|--+$))")
_NUMBERING = re.compile(
    r"(?i)^(?:(?:chapter|section|part|lesson|unit|step|appendix) (?:\d+(?:\.\d+)*|[ivxlc]+|[a-z])\b\s*+[.:：—–-]*+"
    r"|第 ?[\d一二三四五六七八九十百]+ ?[章节课讲回篇步][.:：、]?+|附录 ?[A-Z]\.?|[〇一二三四五六七八九十]+ ?[、.．]"
    r"|(?:[A-Z]|\d{1,2})(?:\.\d{1,2})+\.?(?= )|\d{1,2}(?:[.)](?!\d)|、)|(?-i:[IVX]{1,5})[.:](?= ))\s*(?=\S)"
)
_AFTER_TITLE = re.compile(r"(?i)(?:¶|§|🔗|\[ ?(?:edit|编辑)[^\]]*\]|\(\d\)(?: Manual Page)?)$")


def clean_text(text: str) -> str:
    """Lines of Chinese join without a space. Ligatures are spelt out, and invisible characters go."""
    text = re.sub(r"\s+", " ", text)
    if not text.isascii():
        text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), _INVISIBLE.sub("", text))
        text = _BETWEEN_WIDE.sub("", unicodedata.normalize("NFC", text))
    return printable(text)


def clean_line(text: str) -> str:
    return clean_text(text).strip()


def clean_title(text: str) -> str:
    """Without its number, and not in capitals."""
    text = _NUMBERING.sub("", _AFTER_TITLE.sub("", clean_line(text)[:300])).strip(" :：")
    text = text if text.endswith(("..", " .", "etc.")) else text.removesuffix(".")
    # One word in capitals may be a name, as HISTSIZE is.
    is_shouted = re.fullmatch(r"[A-Z][A-Z ,'’?—-]+", text) and (
        re.search("[A-Z]{4}.* | .*[A-Z]{4}", text) or wording("usual").fullmatch(text)
    )
    return text.capitalize() if is_shouted else text


def escaped(text: str) -> str:
    """For the middle of a line."""
    return _MARK.sub(r"\\\g<0>", text)


def as_paragraph(markdown: str) -> str:
    """So that its start is not taken for that of a list, a heading or a quotation."""
    return markdown if markdown.startswith("~~") else _OPENS_BLOCK.sub(r"\1\\", markdown)


def inline(text: str) -> str:
    """Plain text with code between backticks, written so that Markdown shows it as it is."""
    pieces = re.split("(`[^`]+`)", text)
    pieces[::2] = map(escaped, pieces[::2])
    return as_paragraph("".join(pieces))


def code_span(code: str) -> str:
    ticks = "`" * (max(map(len, re.findall("`+", code)), default=0) + 1)
    return f"{ticks} {code} {ticks}" if "`" in code else f"`{code}`"


def fenced(code: str, language: str = "") -> str:
    fence = "`" * max(3, max(map(len, re.findall("`+", code)), default=0) + 1)
    return f"{fence}{language}\n{code}\n{fence}"


def destination(address: str) -> str:
    return re.sub(r"[\s()<>\\|\x00-\x1f\x7f-\x9f]", lambda symbol: quote(symbol[0]), address)


def link(target: Hyperlink) -> str:
    return f"[{inline(target.title) or inline(target.address)}]({destination(target.address)})"


def listed(items: Sequence[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def raised(tag: str, text: str) -> str:
    """What stood in `sup` or `sub`. Without a mark, ten to the ninth would read 109."""
    text = text.strip()
    if re.fullmatch(r"[-−+0-9()]+", text):
        return text.translate(
            str.maketrans("0123456789-−+()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺⁽⁾" if tag == "sup" else "₀₁₂₃₄₅₆₇₈₉₋₋₊₍₎")
        )
    if re.fullmatch(r"st|nd|rd|th|e|er|TM|\W*|\[.*\]", text):
        return text
    return ("^" if tag == "sup" else "_") + (text if text.isalnum() else f"({text})")
