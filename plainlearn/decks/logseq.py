"""The cards of a Logseq page: blocks that are tagged #card. docs/reference/logseq.md describes them."""

import posixpath
import re
from collections.abc import Container, Iterator
from typing import Any, NamedTuple
from urllib.parse import unquote

from plainlearn.decks.cloze import Cloze, Deletion
from plainlearn.decks.header import Header
from plainlearn.decks.notes import NoteReader, schedule_day, schedule_number
from plainlearn.workspace import limits
from plainlearn.workspace.content import Span
from plainlearn.workspace.messages import _
from plainlearn.workspace.verbatim import Fences, code_mask, opener

_BULLET = re.compile(r"([ \t]*)[-*+](?:\s|$)")
_HEADING = re.compile(r"#{1,6}(?: +|$)")
# mdformat writes a backslash before some of these signs.
_HASHTAG = re.compile(r"(?i)(?<![A-Za-z0-9/&#(\\])\\?#(?:card(?![\w/-])|\\?\[\[card\]\\?\])")
_CARD_LINK = re.compile(r"(?i)\\?\[\[card\]\\?\]")
_TAG = re.compile(r"(?<!\S)#(?:\[\[([^\[\]\n]{1,100})\]\]|([^\W\d][\w/-]{0,100}))")
_PROPERTY = re.compile(r"([\w.-]{1,60})::(?: +(.*))?$")
# Prose wrap joins these to the text, or parts them from their values.
_OWN_PROPERTY = re.compile(r"(?<!\S)(card-[a-z-]{1,20}|collapsed|id)::\s+([\w.:+-]+)")
_LOGBOOK = re.compile(r"(?s):LOGBOOK:(?:(?!:LOGBOOK:).)*?:END:")
_CLOZE = re.compile(r"\{\{cloze\s")
_BRACE = re.compile(r"[{}]")
_REFERENCE = re.compile(r"\{\{embed \(\(([0-9a-f-]{36})\)\)\}\}|\(\(([0-9a-f-]{36})\)\)")
_IMAGE_SIZE = re.compile(r"(?<=\))\{:(?:height|width) [^{}\n]{0,60}\}")
_LONGEST_CONTEXT = 100
_MOST_TAGS = 20


class _Block(NamedTuple):
    # The indexes of its first line and of its last that is not empty.
    first: int
    last: int
    text: str
    properties: dict[str, str]
    parents: tuple[int, ...]


class LogseqPage:
    def __init__(self, file: str, lines: list[str], start: int, header: Header) -> None:
        self._file, self._header = file, header
        self._blocks = list(_blocks(lines, start))
        self._by_id = {block.properties["id"]: block for block in self._blocks if "id" in block.properties}
        top = lines[start : self._blocks[0].first if self._blocks else start]
        self._page = {match[1].lower(): match[2] or "" for line in top if (match := _PROPERTY.match(line))}
        # Elsewhere, [[card]] is a link like any other.
        self._is_outline = all(not line.strip() or _PROPERTY.match(line) for line in top)
        self._has_told_of_references = False

    def read(self, notes: NoteReader, taken: Container[int]) -> list[int]:
        """Add the cards that start on none of the `taken` lines. Returns the indexes of the lines that they take."""
        rows: list[int] = []
        for number, block in enumerate(self._blocks):
            if block.first not in taken and self._is_card(block):
                children = list(self._below(number))
                last, known = (children or [block])[-1].last, len(notes.cards)
                self._add(block, children, notes)
                if len(notes.cards) > known:
                    answer = children[0].first + 1 if children and notes.cards[-1].kind != "cloze" else 0
                    notes.spans[block.first + 1] = Span(block.first + 1, last + 1, answer)
                    rows += range(max(block.first, rows[-1] + 1 if rows else 0), last + 1)
                    self._add_details(block, notes, known)
        return rows

    def _is_card(self, block: _Block) -> bool:
        if "card" in (tag.lower() for tag in _listed(block.properties.get("tags", ""))):
            return True
        patterns = (_HASHTAG, _CARD_LINK) if self._is_outline else (_HASHTAG,)
        found = [match.start() for pattern in patterns for match in pattern.finditer(block.text)]
        code = code_mask(block.text) if found else b""
        return any(not code[offset] for offset in found)

    def _below(self, number: int) -> Iterator[_Block]:
        depth = len(self._blocks[number].parents)
        for index in range(number + 1, len(self._blocks)):
            if len(self._blocks[index].parents) <= depth:
                return
            yield self._blocks[index]

    def _add(self, block: _Block, children: list[_Block], notes: NoteReader) -> None:
        line, header = block.first + 1, self._header._replace(tags=self._tags(block))
        front, back = _unheaded(self._shown(block)), self._outline(children)
        if not children and not _CLOZE.search(front) and _HASHTAG.search(block.text.partition("\n")[0]):
            front, _break, back = front.partition("\n")
        if not front and block.parents:
            front = _unheaded(self._shown(self._blocks[block.parents[-1]]))
        if not notes.fits(front + back, line):
            return
        if (cloze := _cloze(front)).groups:
            notes.deletion(cloze, cloze.groups[0], None, line, header)
            notes.add_extra(len(notes.cards) - 1, _cloze(back).text, line)
        elif (cloze := _cloze(f"{front}\n\n{back}".strip())).groups:
            notes.deletion(cloze, cloze.groups[0], None, line, header)
        elif front and back.strip():
            notes.question(front, back.strip(), line, header)
        else:
            message = _("this #card needs a question, and either an answer indented below it or a {{cloze …}}")
            notes.report(line, message, "note")
        if _REFERENCE.search(front + back) and not self._has_told_of_references:
            self._has_told_of_references = True
            message = _("a ((reference)) to a block of another page is shown as its id; write out the text instead")
            notes.report(line, message, "note")

    def _add_details(self, block: _Block, notes: NoteReader, known: int) -> None:
        stem = posixpath.splitext(posixpath.basename(self._file))[0]
        title = self._page.get("title") or unquote(stem).replace("___", "/")
        above = (self._blocks[number].text[:_LONGEST_CONTEXT].partition("\n")[0] for number in block.parents)
        # A deletion of a parent stays hidden, since the parent may be a card too.
        crumbs = (_CLOZE.split(_unheaded(_without_card_tag(text)))[0].strip() for text in above)
        context = " > ".join(filter(None, (title[:_LONGEST_CONTEXT], *(_REFERENCE.sub("…", c) for c in crumbs))))
        for position in range(known, len(notes.cards)):
            details: dict[str, Any] = {**(notes.cards[position].details or {}), "context": context}
            try:
                if start := position == known and _schedule_of(block.properties):
                    details["start"] = start
            except ValueError:
                notes.report(block.first + 1, _("this card's progress cannot be read, so it starts as new"), "warning")
            notes.cards[position] = notes.cards[position]._replace(details=details)

    def _tags(self, block: _Block) -> tuple[str, ...]:
        code = code_mask(block.text)
        own = (match[1] or match[2] for match in _TAG.finditer(block.text) if not code[match.start()])
        given = (*_listed(self._page.get("tags", "")), *_listed(block.properties.get("tags", "")), *own)
        names = ["-".join(tag[:_LONGEST_CONTEXT].split()) for tag in given if tag.lower() != "card"]
        return tuple(dict.fromkeys((*self._header.tags, *names[:_MOST_TAGS])))

    def _shown(self, block: _Block) -> str:
        room = limits.CARD_BYTES

        def referred(match: re.Match[str]) -> str:
            nonlocal room
            target = self._by_id.get(match[1] or match[2])
            if not target or room < 0:
                return match[0]
            room -= len(target.text)
            return _unheaded(_without_card_tag(target.text))

        return _IMAGE_SIZE.sub("", _REFERENCE.sub(referred, _without_card_tag(block.text)))

    def _outline(self, blocks: list[_Block]) -> str:
        """One block is its text, and several are a list."""
        shown, size = [], 0
        for block in blocks:
            if size <= limits.CARD_BYTES and (text := self._shown(block)):
                shown.append((len(block.parents), text))
                size += len(text)
        if len(shown) == 1:
            return shown[0][1]
        top = min((depth for depth, _text in shown), default=0)
        items = (("  " * (depth - top), text) for depth, text in shown)
        return "\n".join(f"{indent}- " + text.replace("\n", f"\n{indent}  ") for indent, text in items)


def _blocks(lines: list[str], start: int) -> Iterator[_Block]:
    """A block starts at a bullet, or at a heading in the margin, which Logseq writes without one."""
    starts, fences, index = [], Fences(lines), start
    while index < len(lines):
        line = lines[index]
        if _BULLET.match(line) or _HEADING.match(line):
            starts.append(index)
        elif line.startswith("<!--") and "-->" not in line:
            index = next((i for i in range(index, len(lines)) if "-->" in lines[i]), len(lines))
        index = (((run := opener(line)) and index < len(lines) and fences.end(index, run)) or index) + 1
    open_blocks: list[tuple[int, int]] = []
    for number, (first, end) in enumerate(zip(starts, [*starts[1:], len(lines)], strict=False)):
        bullet = _BULLET.match(lines[first])
        indent = len(bullet[1].expandtabs(4)) if bullet else 0
        while open_blocks and (open_blocks[-1][0] >= indent or len(open_blocks) > limits.NESTING):
            open_blocks.pop()
        yield _block(lines, first, end, bullet, tuple(parent for _indent, parent in open_blocks))
        open_blocks.append((indent, number))


def _block(lines: list[str], first: int, end: int, bullet: re.Match[str] | None, parents: tuple[int, ...]) -> _Block:
    margin = f"{bullet[1]}  " if bullet else ""
    own, last = [lines[first][bullet.end() if bullet else 0 :]], first
    for index in range(first + 1, end):
        line = lines[index]
        # Prose in the margin, after an empty line, belongs to no block.
        if line[:1].strip() and not lines[index - 1].strip():
            break
        own.append(line[len(margin) :] if line.startswith(margin) else line.strip())
        last = index if line.strip() else last
    text, properties = "\n".join(own), {}
    if "::" in text:
        code = code_mask(text)
        properties = {match[1]: match[2] for match in _OWN_PROPERTY.finditer(text) if not code[match.start()]}
        text = _OWN_PROPERTY.sub(lambda match: match[0] if code[match.start()] else "\0", text)
        kept, code, offset = [], code_mask(text), 0
        for line in text.split("\n"):
            if (match := _PROPERTY.match(line)) and not code[offset]:
                properties[match[1].lower()] = (match[2] or "").replace("\0", "").strip()
            elif "\0" not in line or line.strip("\0 "):
                kept.append(line.replace("\0", ""))
            offset += len(line) + 1
        text = "\n".join(kept)
    return _Block(first, last, _LOGBOOK.sub("", text).strip(), properties, parents)


def _unheaded(text: str) -> str:
    return text[heading.end() :] if (heading := _HEADING.match(text)) else text


def _listed(text: str) -> list[str]:
    return [name for part in re.split("[,，]", text) if (name := part.strip(" #[]\\"))]


def _without_card_tag(text: str) -> str:
    for pattern in (_HASHTAG, _CARD_LINK):
        if pattern.search(text):
            code, parts, position = code_mask(text), [], 0
            for match in pattern.finditer(text):
                if not code[match.start()]:
                    parts.append(text[position : match.start()].rstrip(" "))
                    position = match.end()
            text = "".join(parts) + text[position:]
    return text.strip()


def _cloze(source: str) -> Cloze:
    r"""Logseq hides all of a card's deletions together. A cue follows the last \\ of one."""
    text, position, group = "", 0, []
    code = code_mask(source) if "{{cloze" in source else b""
    while opening := _CLOZE.search(source, position):
        if (end := _closing_braces(source, opening.end())) < 0:
            break
        if code[opening.start()]:
            text, position = text + source[position : opening.end()], opening.end()
            continue
        answer, separator, cue = source[opening.end() : end].rpartition("\\\\")
        # In a formula, it ends a row.
        if not separator or answer.count("$") % 2 or "$$" in cue:
            answer, cue = answer + separator + cue, ""
        text += source[position : opening.start()]
        if answer := answer.strip():
            group.append(Deletion(len(text), len(text) + len(answer), cue.strip()))
        text, position = text + answer, end + 2
    return Cloze(text + source[position:], [group] if group else [])


def _closing_braces(source: str, start: int) -> int:
    depth = 0
    for brace in _BRACE.finditer(source, start, start + 5000):
        if not depth and source.startswith("}}", brace.start()):
            return brace.start()
        depth = max(depth + (1 if brace[0] == "{" else -1), 0)
    return source.find("}}", start)


def _schedule_of(properties: dict[str, str]) -> dict[str, Any] | None:
    """None for a new card. A card that was forgotten has the interval -1, and one that was reset has nil."""
    given = {key: value for key, value in properties.items() if value not in ("", "nil")}
    if "card-next-schedule" not in given or schedule_number(given.get("card-repeats", "1")) < 1:
        return None
    memory: dict[str, Any] = {
        "interval": max(round(schedule_number(given.get("card-last-interval", "1"))), 1),
        "ease": schedule_number(given.get("card-ease-factor", "2.5")),
        "reps": round(schedule_number(given.get("card-repeats", "1"))),
    }
    if "card-last-reviewed" in given:
        memory["last_day"] = schedule_day(given["card-last-reviewed"]).isoformat()
    return {"due": schedule_day(given["card-next-schedule"]).isoformat(), "memory": memory}
