"""Anki's HTML as Markdown that a person would want to edit. It needs no extra.

A character is escaped only where Markdown or a deck would otherwise act on it.
"""

import re
from collections.abc import Callable

from plainlearn.exchange.anki.deletions import OPENING, for_a_deck
from plainlearn.exchange.anki.outline import EMPHASIS, END, FENCE, INDENT, SLOT, STYLE_MARKS, Outline

_UNWANTED = re.compile("[\x00-\x08\x0b\x0e-\x1f\x7f-\x9f\u200b\ufeff\u2028\u2029\ufdd0-\ufdef]")
_NEEDS_CARE = re.compile(r"[<&\\\[\]*_`$~{}]|^\s*[#>=-]")
_MATHS = {r"\(": r"\)", r"\[": r"\]", "[$]": "[/$]", "[$$]": "[/$$]", "[latex]": "[/latex]"}
_MATHS_OPENING = re.compile("|".join(map(re.escape, _MATHS)))
_DELETION_MARKS = re.compile(rf"(?:{OPENING.pattern}|(?:::[^{{}}]{{0,200}})?\}}\}}){{1,9}}")
# How Anki's users keep `std::map` from starting a hint. An invisible joiner does the same in a deck.
_KEPT_APART = re.compile(":(?:&#58;|&colon;)|(?:&#58;|&colon;)(?::|&#58;|&colon;)")
_SOUND = re.compile(r"\[sound:([^\]\n]{1,255})\]")
_SPEECH = re.compile(r"\[/?anki:tts[^\]\n]{0,200}\]")
_ACTIVE = re.compile(
    r"\\(?![A-Za-z0-9 ])|`|<(?=[A-Za-z/!?])|&(?=#?\w{1,30};)|~(?=~)|(?<=~)~|\](?=\()|\[(?=\[|\^|sound:)|(?<=\[)\["
)
_LINE_START = re.compile(r"(?m)^(?=#{1,6}(?: |$)|>|[-=_*][-=_* ]*$)")
_UNDERSCORES = re.compile(r"(?<!\w)_+|(?<!_)_+(?!\w)")
_SLOTS = re.compile(f"[{SLOT}{FENCE}]([0-9]+){END}")
_STARTS, _ENDS = ("".join(marks[side] for marks in EMPHASIS) for side in (0, 1))
_PUNCTUATION = rf"[^\w\s{{}}\\{SLOT}-\ufdef]{{1,8}}"
# Markdown sees no emphasis that has punctuation just inside it and a letter just outside.
_BAD_START = re.compile(rf"(?<=\w)([{_STARTS}]+)({_PUNCTUATION} ?)")
_BAD_END = re.compile(rf"( ?{_PUNCTUATION})([{_ENDS}]+)(?=\w)")
_AS_MARKDOWN = {ord(mark): text for marks, text in EMPHASIS.items() for mark in marks} | {ord(INDENT): " "}
# It is among the unwanted characters, and so is gone in the end.
_APART = "\ufdd5"
# A line of this width is shown joined to the next, unless it ends in two spaces.
_WRAPPED_AT = 60


def to_markdown(html: str, cloze: bool = False, link: Callable[[str], str] = str, reveal: bool = True) -> str:
    """With `cloze`, only the numbered deletions hide anything. `link` gives the place of a media file."""
    html = _UNWANTED.sub("", html)
    if not _NEEDS_CARE.search(html):
        return " ".join(html.split())
    outline = Outline(link, reveal)
    html = _KEPT_APART.sub(":\u2060:", html) if cloze else html
    text = outline.read(html) if "<" in html or "&" in html else re.sub(r"[ \t\r\n\f]+", " ", html)
    if "[" in text or "\\(" in text:
        text = _SOUND.sub(lambda sound: outline.media(STYLE_MARKS.sub("", sound[1])), _SPEECH.sub("", text))
        text = _without_maths(text, outline)
    text = _escaped(_tidied(text, outline.aside), cloze, any(part.startswith("$") for part in outline.aside))
    text = re.sub(f"([{FENCE}][0-9]+{END})", f"{FENCE}\\1{FENCE}", text)
    text = _SLOTS.sub(lambda slot: outline.aside[int(slot[1])], text).translate(_AS_MARKDOWN)
    if cloze:
        text = for_a_deck(text)
    if FENCE in text:
        text = re.sub(f"(?<![ \n])[ \n]*{FENCE}[ \n{FENCE}]*", "\n", text)
    return _UNWANTED.sub("", text).strip()


def _without_maths(text: str, outline: Outline) -> str:
    parts, position = [], 0
    unclosed: set[str] = set()
    for opening in _MATHS_OPENING.finditer(text):
        if opening.start() < position or opening[0] in unclosed:
            continue
        if (end := text.find(_MATHS[opening[0]], opening.end())) < 0:
            unclosed.add(opening[0])
            continue
        tex = _SLOTS.sub("", STYLE_MARKS.sub("", text[opening.end() : end])).replace(INDENT, " ")
        parts.append(text[position : opening.start()])
        position = end + len(_MATHS[opening[0]])
        after = _DELETION_MARKS.match(text, position)
        next_ = after.end() if after else position
        parts.append(outline.put_aside(_maths(opening[0], " ".join(tex.split()), text[next_ : next_ + 1].isdigit())))
        parts.append(" " if _MATHS_OPENING.match(text, next_) else "")
    return "".join(parts) + text[position:]


def _maths(opening: str, tex: str, before_digit: bool) -> str:
    """Dollar signs, unless the rule that tells maths from prices would miss them."""
    if not tex:
        return ""
    if opening == "[latex]" and ("$" in tex or "\\(" in tex or "\\[" in tex or "\\" not in tex):
        # Words with formulas among them, in which a backtick is a quotation mark and a tilde a space.
        words = tex.replace("``", '"').replace("''", '"').translate({ord("`"): "'", ord("~"): " "})
        return re.sub(r"(?<!\\)\\[\[\]]", "$$", words).replace("<!", "< !").strip()
    tex += " " * tex.endswith("\\")
    if tex.count("{") == tex.count("}") and not OPENING.search(tex):
        # Anki ends a deletion in the middle of `\frac{\sqrt{2}}{2}`, which its author did not mean.
        tex = re.sub(r"\}(?=\})", "}" + _APART, tex)
    if opening not in (r"\(", "[$]"):
        return f"$${tex}$$"
    return rf"\({tex}\)" if before_digit or "$" in tex or tex[-1] in "[( " or OPENING.search(tex) else f"${tex}$"


def _tidied(text: str, aside: list[str]) -> str:
    for marks in EMPHASIS if STYLE_MARKS.search(text) else ():
        text = re.sub(f"{marks[1]}([ \xa0]*){marks[0]}", r"\1", text)
        text = _BAD_END.sub(r"\2\1", _BAD_START.sub(r"\2\1", text)).replace(marks, "")
    lines = [_line(line) for line in text.split("\n")]
    for index, line in enumerate(lines[:-1]):
        shown = _SLOTS.sub(lambda slot: "" if slot[0][0] == FENCE else aside[int(slot[1])].partition("](")[0], line)
        wide = len(shown) + (0 if shown.isascii() else sum(character >= "\u2e80" for character in shown))
        if wide >= _WRAPPED_AT and lines[index + 1] and not re.match(rf"{INDENT}*(?:[-*|] |\d+\. )", lines[index + 1]):
            lines[index] += "  "
    return re.sub("\n{3,}", "\n\n", "\n".join(lines)).strip()


def _line(line: str) -> str:
    """Indentation, as of code, stays in no-break spaces, since Markdown would drop plain ones."""
    words = " ".join(line.split())
    lead = line[: len(line) - len(line.lstrip())]
    if not words.strip(INDENT):
        return ""
    return "\xa0" * len(lead) + words if lead.count("\xa0") > 1 else words


def _escaped(text: str, cloze: bool, has_maths: bool) -> str:
    text = _ACTIVE.sub(r"\\\g<0>", text)
    if cloze:
        text = re.sub(r"\\.|[\[\]]", lambda found: found[0] if found[0][0] == "\\" else f"\\{found[0]}", text)
    if "$" in text and (has_maths or (text.count("$") > 1 and re.search(r"\$(?![0-9])", text))):
        text = text.replace("$", r"\$")
    if "*" in text:
        text = _disarmed(text, re.compile(r"\*+"), STYLE_MARKS.search(text) is not None)
    return _LINE_START.sub(r"\\", _disarmed(text, _UNDERSCORES, False) if "_" in text else text)


def _disarmed(text: str, runs: re.Pattern[str], paired: bool) -> str:
    """A run of stars or underscores does nothing between spaces, or without a partner."""
    active = {
        run.start()
        for run in runs.finditer(text)
        if text[run.start() - 1 : run.start()].strip() or text[run.end() : run.end() + 1].strip()
    }
    if len(active) + paired < 2:
        return text
    return runs.sub(lambda run: "\\" + "\\".join(run[0]) if run.start() in active else run[0], text)
