"""Plain text. Its headings may be underlined, numbered, short lines that stand alone, or those of a man page."""

import re
import textwrap
from collections.abc import Iterator

from plainlearn.documents.formats.page import Page, Part
from plainlearn.documents.tokens import word_count
from plainlearn.documents.writing import clean_line, fenced, inline
from plainlearn.workspace.text import printable

_UNDERLINE = re.compile(r"([=\-~^*#+])\1{2,}")
_MARKED = re.compile(r"(#{1,6}|={1,6}) +(\S.{0,150}?)(?: +[=#]+)?")
_CHAPTER = re.compile(
    r"(?i)(?:chapter|part|lesson|book|hoofdstuk|kapitel|chapitre|capítulo) (?:\d+|[ivxlc]+)\b"
    r"|第 ?[\d一二三四五六七八九十百]+ ?[章回课篇]"
)
_NUMBERED = re.compile(
    r"(\d{1,2}(?:\.\d{1,2}){0,4})[.、]?\s+(?![a-z]+ [a-z]+ [a-z]+)[^\d\s/*+=<>-]|[一二三四五六七八九十]+、"
)
BULLET = re.compile(r"\s*(?:[-*•·+▪◦]|\d{1,2}[.)])\s+")
_DIRECTIVE = re.compile(r"\.\. |\[[^\[\]]*\]+$|\[\[|:[\w-]+:|\w+::\S*\[|//|\+$|--$")
_CONTENTS_LINE = re.compile(r"(?:\. ?){5}\s*\d+$")
_OUTSIDE_THE_BOOK = re.compile(r"(?m)^\*\*\* ?(?:START|END) OF TH(?:E|IS) PROJECT GUTENBERG.*$")


def read_plain(text: str) -> Page:
    title = ""
    if len(pieces := _OUTSIDE_THE_BOOK.split(text)) == 3:
        title, text = "".join(re.findall(r"(?m)^Title: (.*)", pieces[0])[:1]), pieces[1]
    text = re.sub(r"(?<=\w)[\u2010\u00ad]\n[ \t]*", "", re.sub(".\x08", "", text))
    text = _with_whole_words(text)
    if man_page := re.match(r"\s*([\w.:-]+)\(\d\w*\) .*\n+NAME\n", text[:500]):
        title, text = man_page[1].lower(), _from_man_page(text[man_page.end() - len("NAME\n") :].expandtabs())
    parts: list[tuple[Part, list[str]]] = [(Part(0, ""), [])]
    underlines, after_colon = list[str](), False
    for lines, is_fenced in _paragraphs(text.expandtabs().split("\n")):
        while lines and not is_fenced and (heading := _heading(lines, underlines)):
            parts.append((heading[0], []))
            lines = lines[heading[1] :]
        if is_fenced or (lines and _is_code(lines, after_colon)):
            parts[-1][1].append(fenced(printable(textwrap.dedent("\n".join(lines)))))
        elif lines and not any(_CONTENTS_LINE.search(line) for line in lines):
            parts[-1][1].extend(_prose(lines))
            after_colon = lines[-1].endswith("::")
    return Page([part._replace(body="\n\n".join(blocks)) for part, blocks in parts], title)


def _with_whole_words(text: str) -> str:
    """A hyphen at the end of a line goes if the text has the word without it, and otherwise joins the halves."""
    words = set(re.findall(r"\w+", text.lower())) if "-\n" in text else set()

    def whole(halves: re.Match[str]) -> str:
        return halves[1] + "-" * (f"{halves[1]}{halves[2]}".lower() not in words) + halves[2]

    return re.sub(r"\b([^\W\d]{2,30})-\n {0,8}([a-zß-ÿ]{2,30})", whole, text)


def _from_man_page(text: str) -> str:
    """Its headings are the lines that stand further left than its text."""
    lines = text.rstrip().split("\n")[:-1]
    margin = len(lines[1]) - len(lines[1].lstrip()) if len(lines) > 1 else 0
    marked = (
        f"\n{'==' if line[0] != ' ' else '==='} {line.strip()}\n" if line[:margin].strip() else line[margin:]
        for line in lines
    )
    return "\n".join(marked)


def heading_level(line: str) -> int | None:
    """For a line that is numbered as headings are."""
    if word_count(line) > 14 or line.endswith((",", ";", "，", "；", "。")) or _CONTENTS_LINE.search(line):
        return None
    if _CHAPTER.match(line):
        return 2
    numbered = _NUMBERED.match(line)
    return 3 + (numbered[1] or "").count(".") if numbered and not line.endswith(".") else None


def _paragraphs(lines: list[str]) -> Iterator[tuple[list[str], bool]]:
    """Runs of lines, and whether they stand between the fences of Markdown or AsciiDoc."""
    run: list[str] = []
    fence = ""
    for index, line in enumerate(map(str.rstrip, lines)):
        following = [*lines[index + 1 : index + 3], "", ""]
        is_overline = following[1].rstrip() == line and 0 <= len(line) - len(following[0].strip()) <= 2
        opens = following[0].strip() and not is_overline and (not run or run[-1].endswith(":"))
        if fence and len(line) >= len(fence[:4]) and not line.strip(fence[0]):
            yield run, True
            run, fence = [], ""
        elif not fence and (line.startswith("```") or (opens and re.fullmatch(r"-{4,}|\.{4,}", line))):
            yield run, False
            run, fence = [], "```" if line[0] == "`" else line
        elif fence or (line and not (_DIRECTIVE.match(line) and len(line) < 200)):
            run.append(line)
        elif run:
            yield run, False
            run = []
    yield run, False


def _heading(lines: list[str], underlines: list[str]) -> tuple[Part, int] | None:
    """The heading that these lines start with, and how many of them it takes."""
    start = int(len(lines) > 2 and lines[0] == lines[2] and bool(_UNDERLINE.fullmatch(lines[0])))
    first = lines[start].strip()
    if len(lines) > start + 1 and _UNDERLINE.fullmatch(lines[start + 1]) and len(first) < 150 and "$ " not in first:
        if (style := lines[start + 1].strip()[0] * (start + 1)) not in underlines:
            underlines.append(style)
        return Part(underlines.index(style) + 1, _without_markup(first).replace("`", "")), start + 2
    if marked := _MARKED.fullmatch(lines[0]):
        underlines += [] if underlines else ["marked"]
        return Part(len(marked[1]), marked[2]), 1
    leads_prose = len(lines) == 1 or (not BULLET.match(lines[1]) and word_count(lines[1]) > 2 * word_count(first))
    if (level := heading_level(first)) and (leads_prose or level == 2) and not lines[0].startswith("    "):
        return Part(level, first), 1
    stands_alone = len(lines) == 1 or (len(lines[1]) > 100 and len(first) < 50)
    is_label = re.fullmatch(r"[^\W\da-z][^.,;:!。，；：！\"“”=|]{1,70}", first) and word_count(first) <= 8
    if stands_alone and is_label and not underlines and not lines[0].startswith("    "):
        return Part(9 - first.isupper(), first), 1
    return None


def _is_code(lines: list[str], after_colon: bool) -> bool:
    text = " ".join(lines).strip()
    if text.startswith((">>> ", "$ ")):
        return True
    is_prose = len(re.findall(r"[^\w\s,.'’，。、]", text)) < 0.05 * len(text) and word_count(text) > 8
    return all(line.startswith("  ") for line in lines) and not BULLET.match(text) and (after_colon or not is_prose)


def _prose(lines: list[str]) -> Iterator[str]:
    runs: list[list[str]] = []
    for line in lines:
        # A file that is not wrapped has a paragraph on each line.
        ended = runs and len(runs[-1][-1].encode()) > 150 and runs[-1][-1].endswith((".", "。", "！", "？", "”"))
        if not runs or ended or BULLET.match(line):
            runs.append([])
        runs[-1].append(line)
    for run in runs:
        bullet = BULLET.match(run[0])
        text = _without_markup(clean_line(" ".join(run)[bullet.end() if bullet else 0 :]))
        if re.search(r"\w", text):
            mark = "" if not bullet else f"{bullet[0].strip()} " if bullet[0].strip()[0].isdigit() else "- "
            yield mark + re.sub(r"(?<!\w)\\_(\w[^_]{0,200}?)\\_(?!\w)", r"*\1*", inline(text))


def _without_markup(text: str) -> str:
    """That of reStructuredText, which is often saved as `.txt`."""
    text = re.sub(r":[\w:]{1,20}:`[~!]?([^`<]{1,200}?)(?: ?<[^`<>]{1,200}>)?`", r"`\1`", text.replace("``", "`"))
    text = text.removesuffix(":") if text.endswith("::") else text
    return text if text.count("`") % 2 == 0 else text.replace("`", "'")
