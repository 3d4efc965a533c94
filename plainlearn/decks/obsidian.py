"""Notes written for the Spaced Repetition plugin of Obsidian. docs/reference/obsidian.md describes them."""

import posixpath
import re
import textwrap
from collections.abc import Iterable, Iterator
from datetime import date
from typing import Any, Literal, NamedTuple

from plainlearn.decks.cloze import card_count, marks_in, pattern_clozes
from plainlearn.decks.formatters import is_wrapped, wrapped_lines
from plainlearn.decks.header import Header
from plainlearn.decks.notes import NoteReader, schedule_day, schedule_number
from plainlearn.decks.vault import Vault
from plainlearn.workspace import limits
from plainlearn.workspace.content import Span
from plainlearn.workspace.messages import _
from plainlearn.workspace.verbatim import Fences, code_mask, opener

_BLOCK_ID = re.compile(r"\s\^[A-Za-z0-9-]{1,100}$")
_BULLET = re.compile(r"[\s>]*(?:[-*+] +(?:\[.\] +)?|#{1,6} +)?")
_LONGEST_HEADING = 100
_MOST_TAGS = 20
_HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
_OUR_QUESTION, _OUR_ANSWER = re.compile(r"(?:Q|Explain|Argue)[:：]"), re.compile(r"A[:：]")
_OUR_CLOZE = re.compile(r"C[:：].*?(?:\[|\{\{c\d)")
_TAG = re.compile(r"(?<!\S)#([^\s!-,.:-@\[-^`{-~\u2000-\u206f，。；：！？、）]{1,200})")
_SCHEDULE_OPENING = "<!--SR:"
_CALLOUT = "> [!sr|card-metadata]"
_SCHEDULE = re.compile(rf"{_SCHEDULE_OPENING}([^<>\n]*?)-->")
_CALLOUT_MARK = re.compile(r"> ?\\?\[![^\]\n]{1,60}\][-+]? *")
_OPENS_BLOCK = re.compile(r"[-*+] |\d{1,9}[.)] |[>|]|```|~~~|\$\$")
# It keeps the place of a line that was joined to the one above. As a comment, it is passed over, in a callout too.
_JOINED_ABOVE = "<!---->"
_CALLOUT_LINE = re.compile(rf"(?m)^{re.escape(_CALLOUT)}.*\n> *")
# The plugin gives this day to a sibling that has not been reviewed yet.
_NEVER = date(2000, 1, 1)


class _Passage(NamedTuple):
    form: Literal["line", "lines", "cloze"]
    # The indexes of its lines, without those of comments.
    rows: list[int]
    separator: str
    # The index of the separator's line, or for a card on one line its offset.
    split: int
    headings: tuple[str, ...]


class ObsidianNote:
    def __init__(self, file: str, lines: list[str], start: int, header: Header, vault: Vault) -> None:
        # A longer line, such as an embedded image, is no card, and need not be taken apart to find that out.
        lines = [line[: limits.CARD_BYTES + 1] for line in lines]
        self._last_rows = _unwrap(lines, start, vault)
        _unquote_callouts(lines, vault)
        self._file, self._lines, self._header, self._vault = file, lines, header, vault
        self._scanner = _Scanner(lines, start, vault)
        self._tags = {index: found for index in self._scanner.prose if (found := _tags_in(lines[index]))}
        self._all_tags = [*header.tags, *(tag for found in self._tags.values() for tag in found)]

    def holds_cards(self) -> bool:
        vault = self._vault
        chosen = _among(self._all_tags, vault.tags) or vault.folder_deck(self._file)
        return bool(chosen or self._header.syntax == "obsidian") and not _among(self._all_tags, vault.ignored_tags)

    def read(self, notes: NoteReader) -> list[int]:
        """Add the cards. Returns the indexes of the lines that they take."""
        for index in self._scanner.dropped:
            message = _("the one-line card below cuts this card short, so it is skipped; put an empty line between")
            notes.report(index + 1, message, "note")
        for passage, header in self._with_headers():
            self._add(passage, header, notes)
        firsts = (index for passage in self._scanner.passages for index in passage.rows)
        rows = [row for index in firsts for row in range(index, self._last_rows.get(index, index) + 1)]
        self._report_damage(set(rows), notes)
        return rows

    def _report_damage(self, taken: set[int], notes: NoteReader) -> None:
        """The plugin's cards depend on their lines, so they do not survive a formatter's prose wrap."""
        if (index := next(self._rewrapped(), None)) is not None:
            message = _(
                "this card seems to have been wrapped or joined to another line, and may be read wrongly; "
                "restore its lines, and turn off the formatter's prose wrap"
            )
            notes.report(index + 1, message, "note")
        known = taken.union(self._scanner.dropped_rows)
        for index in self._scanner.prose:
            if index not in known and _SCHEDULE.search(line := self._lines[index]) and "`" not in line:
                message = _("this schedule comment belongs to no card; mend the card above it, or delete the comment")
                notes.report(index + 1, message, "note")

    def _rewrapped(self) -> Iterator[int]:
        lines, vault, scanner = self._lines, self._vault, self._scanner
        one_liners = {passage.rows[0]: passage for passage in scanner.passages if passage.form == "line"}
        taken = {index for passage in scanner.passages if passage.form != "cloze" for index in passage.rows}
        dividers = "|".join(map(re.escape, scanner.dividers)) or "(?!)"
        joined_divider = re.compile(rf"[^\W\d].* (?:{dividers})(?: \S|$)")
        for index in scanner.prose:
            line, below = lines[index], "".join(lines[index + 1 : index + 2])
            if passage := one_liners.get(index):
                back = _SCHEDULE.sub("", line[passage.split + len(passage.separator) :])
                is_cut = index + 1 not in taken and is_wrapped(line, below)
                is_cut = is_cut or (index > 0 and index - 1 not in taken and is_wrapped(lines[index - 1], line))
                if is_cut or (" " in back.strip() and scanner.separator(back.strip().partition(" ")[2])):
                    yield index
            elif index in taken:
                continue
            elif (
                is_wrapped(line, below) and self._marks(f"{line} {below}") > self._marks(line) + self._marks(below)
            ) or ("?" in line and "`" not in line and joined_divider.search(line[:2000]) and vault.several_lines):
                yield index

    def _marks(self, text: str) -> int:
        return len(marks_in(text, self._vault.cloze_patterns))

    def _with_headers(self) -> Iterator[tuple[_Passage, Header]]:
        """A deck tag within a card is that card's. Any other holds until the next, and the first also above itself."""
        roots, passages = self._vault.tags, self._scanner.passages
        inside = {index for passage in passages for index in passage.rows}
        between = [(i, found) for i, found in self._tags.items() if i not in inside and _among(found, roots)][::-1]
        common = tuple(tag for tag in self._header.tags if not _among([tag], roots))[:_MOST_TAGS]
        in_force = (_among(self._header.tags, roots) or _among(self._all_tags, roots)[:1])[:_MOST_TAGS]
        for passage in passages:
            while between and between[-1][0] < passage.rows[0]:
                in_force = between.pop()[1][:_MOST_TAGS]
            own = [tag for index in passage.rows for tag in self._tags.get(index, ())]
            given = own if _among(own, roots) else [*in_force, *own]
            name = self._vault.folder_deck(self._file) or next(iter(_among(given, roots)), "")
            deck = self._header.deck._replace(name=name or self._header.deck.name)
            yield passage, self._header._replace(deck=deck, tags=tuple(dict.fromkeys((*given, *common))))

    def _add(self, passage: _Passage, header: Header, notes: NoteReader) -> None:
        line, first = passage.rows[0] + 1, len(notes.cards)
        source, entries = _split_schedule("\n".join(self._lines[index] for index in passage.rows))
        if not notes.fits(source, line):
            return
        places = self._cloze(passage, header, notes) if passage.form == "cloze" else self._pair(passage, header, notes)
        last = next(index for index in reversed(passage.rows) if self._lines[index].strip())
        notes.spans[line] = Span(
            line, self._last_rows.get(last, last) + 1, passage.split + 1 if passage.form == "lines" else 0
        )
        context = self._context(passage)
        for position, place in enumerate(places, first):
            details: dict[str, Any] = {"context": context} if context else {}
            try:
                if start := 0 <= place < len(entries) and _schedule_of(entries[place]):
                    details["start"] = start
            except ValueError:
                notes.report(line, _("this card's schedule comment cannot be read, so it starts as new"), "warning")
            card = notes.cards[position]
            notes.cards[position] = card._replace(details={**(card.details or {}), **details} or None)

    def _pair(self, passage: _Passage, header: Header, notes: NoteReader) -> list[int]:
        rows, line = passage.rows, passage.rows[0] + 1
        if passage.form == "line":
            text = self._lines[rows[0]]
            sides = (text[: passage.split], text[passage.split + len(passage.separator) :])
            front, back = (_without_tags(_split_schedule(side)[0], self._vault) for side in sides)
            front, back = _BULLET.sub("", front, count=1).strip(), _tidied(back)
            both_ways = passage.separator == self._vault.one_line_both_ways
        else:
            middle = rows.index(passage.split)
            front, back = self._text(rows[:middle]), self._text(rows[middle + 1 :], self._lines[passage.split])
            both_ways = passage.separator == self._vault.several_lines_both_ways.strip()
        if not front or not back:
            notes.report(line, _("one side of {separator} is empty; fill it in", separator=passage.separator), "note")
            return []
        before = len(notes.cards)
        notes.question(front, back, line, header._replace(reverse=both_ways or header.reverse))
        return list(range(len(notes.cards) - before))

    def _cloze(self, passage: _Passage, header: Header, notes: NoteReader) -> list[int]:
        text, line = self._text(passage.rows), passage.rows[0] + 1
        marks = marks_in(text, self._vault.cloze_patterns)
        if not marks or not notes.siblings_fit(card_count(marks), text + "".join(header.tags), line):
            return []
        # Two patterns around the same words give one card.
        found = {(c.text, *c.groups[0]): (place, c) for place, c in reversed(list(pattern_clozes(text, marks)))}
        cards = sorted(found.values(), key=lambda card: card[0])
        for _place, cloze in cards:
            notes.deletion(cloze, cloze.groups[0], cards[0][1].text if len(cards) > 1 else None, line, header)
        return [place for place, _cloze in cards]

    def _text(self, rows: list[int], divider: str = "") -> str:
        """A formatter takes a divider that follows a quote into that quote, and the answer with it."""
        quote = divider[: len(divider) - len(divider.lstrip("> "))] if divider.startswith(">") else ""
        own = ((index, self._lines[index].removeprefix(quote)) for index in rows)
        lines = (_without_tags(line, self._vault) if index in self._tags else line for index, line in own)
        return _tidied(_split_schedule("\n".join(lines))[0])

    def _context(self, passage: _Passage) -> str:
        if not self._vault.shows_context:
            return ""
        title = posixpath.splitext(posixpath.basename(self._file))[0]
        headings = (_without_tags(text[:_LONGEST_HEADING], self._vault).strip() for text in passage.headings)
        return " > ".join(dict.fromkeys(filter(None, (title, *headings))))


def _tidied(text: str) -> str:
    text = _BLOCK_ID.sub("", text.rstrip())
    return textwrap.dedent(text).strip("\n").rstrip() if "\n" in text else text.strip()


def _unwrap(lines: list[str], start: int, vault: Vault) -> dict[int, int]:
    """Join the lines of each card that prose wrap broke. Returns the index of its last line by that of its first."""
    separators = "|".join(
        map(re.escape, sorted(filter(str.strip, (vault.one_line, vault.one_line_both_ways)), key=len)[::-1])
    )
    separator, joined = re.compile(separators or "(?!)"), {}
    for rows, whole in list(wrapped_lines(lines, start)):
        parts = lines[rows.start : rows.stop]
        if len(separator.findall(whole)) == 1:
            # A sentence that ends with its line may be prose that stands next to the card.
            row = next((row for row, part in enumerate(parts) if separator.search(part)), 0)
            is_indented = parts[-1].startswith(" ")
            is_broken = is_indented or not any(
                p.endswith((".", "!", "-->", "。")) for p in parts[max(row - 1, 0) : -1][:2]
            )
        else:
            is_broken = len(marks_in(whole, vault.cloze_patterns)) > len(
                marks_in("\n".join(parts), vault.cloze_patterns)
            )
            is_broken = is_broken and not separator.search(whole)
        if is_broken and len(whole) <= limits.CARD_BYTES:
            lines[rows.start : rows.stop] = [whole, *[_JOINED_ABOVE] * (len(rows) - 1)]
            joined[rows.start] = rows[-1]
    return joined


def _unquote_callouts(lines: list[str], vault: Vault) -> None:
    """A callout that is no part of a card is read as the text that it holds."""
    dividers = {vault.several_lines.strip(), vault.several_lines_both_ways.strip()} - {""}
    index, fences = 0, Fences(lines)
    while index < len(lines):
        if (run := opener(lines[index])) and (end := fences.end(index, run)):
            index = end
        elif (mark := _CALLOUT_MARK.match(lines[index])) and not lines[index].startswith(_CALLOUT):
            end = next(
                (i for i in range(index, len(lines)) if not lines[i].startswith((">", _JOINED_ABOVE))), len(lines)
            )
            above, below = lines[index - 1] if index else "", "".join(lines[end : end + 1])
            if (not above.strip() or above.startswith(("#", "---"))) and below.strip() not in dividers:
                lines[index:end] = (
                    lines[index][mark.end() :],
                    *(x.removeprefix(">").removeprefix(" ") for x in lines[index + 1 : end]),
                )
            index = end - 1
        index += 1


class _Scanner:
    def __init__(self, lines: list[str], start: int, vault: Vault) -> None:
        self.passages: list[_Passage] = []
        # The lines that are neither code nor comment, where a tag counts.
        self.prose: list[int] = []
        # The first lines of cards that a one-line card cut short, and that the plugin drops.
        self.dropped: list[int] = []
        self.dropped_rows: list[int] = []
        # The paragraphs since the last card or heading. A formatter may have parted them from a divider.
        self._loose: list[list[int]] = []
        self._lines, self._vault, self._fences = lines, vault, Fences(lines)
        self._inline = sorted(filter(str.strip, (vault.one_line, vault.one_line_both_ways)), key=len, reverse=True)
        self.dividers = {vault.several_lines.strip(), vault.several_lines_both_ways.strip()} - {""}
        self._headings: dict[int, str] = {}
        self._rows: list[int] = []
        self._open: _Passage | None = None
        self._comments_close = True
        self._paragraph_end, self._is_ours = 0, False
        index = start
        while index < len(lines):
            index = self._take(index) + 1
        self._close()

    def _take(self, index: int) -> int:
        """Take the line at `index` and whatever it opens. Returns the index of the last line taken."""
        line, marker = self._lines[index], self._vault.end_marker.strip()
        bare = line.strip()
        if not bare and self._runs_on(index):
            self._rows.append(index)
            return index
        if bare == marker or not (bare or self._open):
            self._close()
            return index
        if line.startswith("<!--") and not line.startswith(_SCHEDULE_OPENING):
            return self._comment(index)
        if (run := opener(line)) and (end := self._fences.end(index, run)):
            self._rows += range(index, end + 1)
            return end
        self.prose.append(index)
        if self._open or not self._in_our_card(index):
            if found := self.separator(line):
                return self._one_line(index, *found)
            divider = bare.lstrip("> ") if bare.lstrip("> ") in self.dividers else bare
            is_divider = divider in self.dividers and not (self._open and self._open.form == "lines")
            if is_divider and (self._rows or self._loose):
                self._reach_back(line)
            if is_divider and self._rows:
                self._open = _Passage("lines", self._rows, divider, index, self._context())
            elif not self._open and marks_in(line, self._vault.cloze_patterns):
                self._open = _Passage("cloze", self._rows, "", 0, self._context())
        self._rows.append(index)
        return index

    def _runs_on(self, index: int) -> bool:
        """Whether this empty line is one that a formatter put into a card, before a list or a schedule comment."""
        if not self._open or not self._lines[index - 1].strip():
            return False
        above, below = self._lines[index - 1].strip(), "".join(self._lines[index + 1 : index + 2])
        if _SCHEDULE_OPENING in above:
            return False
        if below.lstrip().startswith((_SCHEDULE_OPENING, _CALLOUT)):
            return True
        is_announced = index - 1 == self._open.split or above.endswith((":", "："))
        if self._open.form != "lines" or not is_announced or not _OPENS_BLOCK.match(below):
            return False
        end = next((i for i in range(index + 1, len(self._lines)) if not self._lines[i].strip()), len(self._lines))
        return bool(opener(below)) or not any(map(self._makes_a_card, self._lines[index + 1 : end]))

    def _makes_a_card(self, line: str) -> bool:
        return bool(self.separator(line) or line.strip() in self.dividers or marks_in(line, self._vault.cloze_patterns))

    def _reach_back(self, divider: str) -> None:
        """Take in the parts of a question that a formatter set apart: a list or code, and the words that lead to it."""
        lines, loose = self._lines, self._loose
        if self._rows:
            is_parted = divider[0] in " >" and _OPENS_BLOCK.match(lines[self._rows[0]]) is not None
        elif loose and lines[loose[-1][-1]].startswith(("```", "~~~", "$$")) and loose[-1][-1] == self.prose[-1] - 2:
            self._rows, is_parted = [*loose.pop(), self.prose[-1] - 1], True
        else:
            return
        if is_parted and loose and loose[-1][-1] == self._rows[0] - 2:
            lead = lines[loose[-1][-1]]
            if lead.rstrip().endswith((":", "：", "?", "？")) and not _HEADING.match(lead):
                self._rows = [*loose.pop(), self._rows[0] - 1, *self._rows]

    def _close(self) -> None:
        if self._open:
            self.passages.append(self._open)
        self._loose = [] if self._open else [*self._loose[-1:], self._rows] if self._rows else self._loose
        self._forget()

    def _forget(self) -> None:
        """Move on from the lines so far. Their headings stand above whatever follows."""
        prose = set(self.prose[-len(self._rows) - 1 :])
        for index in self._rows:
            if index in prose and (heading := _HEADING.match(self._lines[index])):
                depth = len(heading[1])
                self._headings = {d: text for d, text in self._headings.items() if d < depth} | {depth: heading[2]}
        self._rows, self._open = [], None

    def _context(self) -> tuple[str, ...]:
        return tuple(self._headings.values())

    def separator(self, line: str) -> tuple[str, int] | None:
        for separator in self._inline:
            if (offset := line.find(separator)) >= 0:
                code = code_mask(line)
                while offset >= 0 and code[offset]:
                    offset = line.find(separator, offset + 1)
                if offset >= 0:
                    return separator, offset
        return None

    def _one_line(self, index: int, separator: str, offset: int) -> int:
        if self._open:
            self.dropped.append(self._rows[0])
            self.dropped_rows += self._rows
        self._forget()
        self._loose = []
        lines, following = self._lines, index + 1
        while following < len(lines) and lines[following] == _JOINED_ABOVE:
            following += 1
        following += not "".join(lines[following : following + 1]).strip() and _SCHEDULE_OPENING not in lines[index]
        first, second = [*lines[following : following + 2], "", ""][:2]
        in_callout = first.startswith(_CALLOUT) and _SCHEDULE_OPENING in second
        below = 2 if in_callout else first.lstrip().startswith(_SCHEDULE_OPENING)
        end = following + below - 1 if below else index
        self.passages.append(_Passage("line", list(range(index, end + 1)), separator, offset, self._context()))
        return end

    def _comment(self, index: int) -> int:
        ends = (end for end in range(index, len(self._lines)) if "-->" in self._lines[end])
        end = next(ends, None) if self._comments_close else None
        self._comments_close = end is not None
        return end or index

    def _in_our_card(self, index: int) -> bool:
        """Whether the line is in a paragraph that is a Q:/A: or C: card, and does not look like the plugin's."""
        line, lines = self._lines[index], self._lines
        if index >= self._paragraph_end and (_OUR_QUESTION.match(line) or _OUR_CLOZE.match(line)):
            self._paragraph_end = next((i for i in range(index, len(lines)) if not lines[i].strip()), len(lines))
            paragraph = lines[index : self._paragraph_end]
            theirs = any(text.strip() in self.dividers or _SCHEDULE_OPENING in text for text in paragraph)
            self._is_ours = not theirs and (line[0] == "C" or any(map(_OUR_ANSWER.match, paragraph)))
        return index < self._paragraph_end and self._is_ours


def _tags_in(line: str) -> list[str]:
    if "#" not in line:
        return []
    code = code_mask(line)
    return [tag[1].rstrip("/") for tag in _TAG.finditer(line) if not code[tag.start()] and not tag[1].isdigit()]


def _among(tags: Iterable[str], roots: Iterable[str]) -> list[str]:
    """The tags that are one of the roots, or below one."""
    starts = tuple(f"{root.lstrip('#').casefold()}/" for root in roots)
    return [tag for tag in tags if f"{tag.casefold()}/".startswith(starts)]


def _without_tags(line: str, vault: Vault) -> str:
    """A line with a deck tag loses it, and is empty if it held only tags."""
    if not (decks := set(_among(_tags_in(line), vault.tags))):
        return line
    if not _TAG.sub("", line).strip():
        return ""
    return _TAG.sub(lambda tag: "" if tag[1].rstrip("/") in decks else tag[0], line).strip()


def _split_schedule(text: str) -> tuple[str, list[str]]:
    """The text without its schedule comments, and the first one's entries: one for each card."""
    if not (comment := _SCHEDULE.search(text)):
        return text, []
    return _SCHEDULE.sub("", _CALLOUT_LINE.sub("", text)), [entry for entry in comment[1].split("!") if entry.strip()]


def _schedule_of(entry: str) -> dict[str, Any] | None:
    """None for a new card. A damaged entry raises ValueError."""
    first, *rest = (field.strip() for field in entry.split(","))
    memory: dict[str, Any]
    if first == "fsrs":
        first, interval, stability, difficulty, state, reps, lapses, _steps, last = rest[:9]
        if state == "0":
            return None
        numbers = {"interval": interval, "stability": stability, "difficulty": difficulty, "reps": reps}
        memory = {name: schedule_number(text) for name, text in (numbers | {"lapses": lapses}).items()}
        if last[:1].isdigit():
            memory["last_day"] = schedule_day(last).isoformat()
    else:
        interval, ease = rest[:2]
        memory = {"interval": max(schedule_number(interval), 1), "ease": schedule_number(ease) / 100}
    return None if schedule_day(first) == _NEVER else {"due": schedule_day(first).isoformat(), "memory": memory}
