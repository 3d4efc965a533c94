"""Code actions that change the buffer. Each way of writing one is read back, and offered only if it does its job."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator

from plainlearn.decks.blocks import is_structure
from plainlearn.decks.source import MARKDOWN, YAML
from plainlearn.decks.writer import NewCard, as_markdown, cards_of
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.tutor.drafting import Paragraph, Passage, draft_from, passages_of
from plainlearn.workspace.content import Content, Span
from plainlearn.workspace.encoding import Splice, with_splices
from plainlearn.workspace.front_matter import find_front_matter

Edit = list[Splice]
# Of a longer text, only the top and the lines around an edit are read back.
_LONG_MARKDOWN, _LONG_YAML = 200_000, 10_000
_MOST_DRAFTS = 3
_PLAIN_VALUE = re.compile(r"""[\s-]*[^\s:"'{][^:]*: +(?=[^\s"'|>])""")


class Editing:
    """At one selection, which may be empty."""

    def __init__(self, opened: OpenWorkspace, buffer: Buffer, start: int, end: int) -> None:
        self._opened, self._buffer = opened, buffer
        text = buffer.text[start:end]
        self._selected = text.strip()
        self._start = start + (len(text) - len(text.lstrip()) if self._selected else 0)
        self._end = self._start + len(self._selected)
        self.line = buffer.line_at(self._start)
        self.span, self.cards = opened.note_at(buffer, self.line)
        self._is_markdown, self._is_yaml = (buffer.name.lower().endswith(each) for each in (MARKDOWN, YAML))
        self.is_deck = opened.preview.source_of(buffer.name) is not None

    def deletion(self) -> Edit | None:
        if not (self._selected and self.is_deck):
            return None
        wanted = self._selected.split()
        return self._first(self._deletions(), lambda card: card.kind == "cloze" and card.back.split() == wanted)

    def _deletions(self) -> Iterator[Edit]:
        buffer, start, end = self._buffer, self._start, self._end
        first, last = self.span[:2] if self.span else (self.line, self.line)
        note = buffer.text[buffer.line_start(first) : buffer.line_end(last)]
        numbers = [int(number) for number in re.findall(r"\{\{c(\d{1,4})::", note)]
        marks = [("[", "]"), (f"{{{{c{max(numbers, default=0) + 1}::", "}}")]
        ways = [[Splice(start, start, left), Splice(end, end, right)] for left, right in marks[:: -1 if numbers else 1]]
        yield from ways
        # In YAML a text that starts with a bracket needs quotes.
        key = _PLAIN_VALUE.match(buffer.lines[self.line - 1]) if self._is_yaml else None
        if key and (value := buffer.line_start(self.line) + key.end()) <= start and end <= buffer.line_end(self.line):
            for way in ways:
                marked = with_splices(buffer.text, way)[value:].partition("\n")[0].rstrip()
                yield [Splice(value, buffer.line_end(self.line), json.dumps(marked, ensure_ascii=False))]
        if paragraph := self._paragraph():
            top, bottom = buffer.line_start(paragraph[0]), buffer.line_end(paragraph[1])
            for way in ways:
                yield [Splice(top, bottom, f"C: {self._marked(top, bottom, way)}{self._ending(paragraph[1])}")]

    def _marked(self, top: int, bottom: int, way: Edit) -> str:
        moved = (Splice(each.start - top, each.end - top, each.text) for each in way)
        return with_splices(self._buffer.text[top:bottom], moved)

    def reverse(self) -> Edit | None:
        if not self.span or [card.kind for card in self.cards] != ["basic"]:
            return None
        return self._first(self._reversals(self.span), lambda card: card.kind == "reverse")

    def _reversals(self, span: Span) -> Iterator[Edit]:
        start, end = self._buffer.line_start(span.first), self._buffer.line_end(span.last)
        text, yes = self._buffer.text[start:end], "true" if self._is_yaml else "yes"
        if said := re.search(r"(?i)\breverse[:：] *(\w+)", text):
            yield [Splice(start + said.start(1), start + said.end(1), yes)]
        if not self._is_yaml:
            # Obsidian's plugin doubles a sign.
            for sign in re.finditer(r"(?m)(?<=:):(?!:)|^\?$", text):
                yield [Splice(start + sign.end(), start + sign.end(), sign[0])]
            yield [Splice(end, end, "\nReverse: yes")]
        elif item := re.match(r" *- +(?=[^\s{])", text):
            yield [Splice(end, end, f"\n{' ' * item.end()}reverse: true")]
        elif (brace := text.rfind("}")) > 0:
            yield [Splice(start + brace, start + brace, ", reverse: true")]

    def drafts(self) -> list[NewCard]:
        """What the selection, or else the paragraph, gives by itself; and then all of it as an answer."""
        if not (paragraph := self._paragraph()):
            return []
        lines = self._buffer.lines
        text = self._selected or "\n".join(lines[paragraph[0] - 1 : paragraph[1]])
        headings = (line for line in reversed(lines[: paragraph[0]]) if re.match(r"#{1,6} ", line))
        heading = next(headings, "").strip("# ")
        parts: list[Paragraph] = [part for passage in passages_of(text) for part in passage.paragraphs]
        drafted = [draft.card for draft in draft_from(Passage("", parts)) if cards_of(draft.card)] if parts else []
        return [*drafted[:_MOST_DRAFTS], NewCard(heading, text)] if parts else []

    def below_paragraph(self, card: NewCard) -> Edit | None:
        """A card without a question is left for the learner to finish."""
        if not (paragraph := self._paragraph()):
            return None
        end = self._buffer.line_end(paragraph[1])

        def way(card: NewCard) -> Edit:
            return [Splice(end, end, "\n\n" + as_markdown(card).rstrip("\n") + self._ending(paragraph[1]))]

        return way(card) if self._first([way(card._replace(front=card.front or "?"))], lambda _card: True) else None

    def deck_for_drafts(self) -> str:
        return posixpath.splitext(posixpath.basename(self._buffer.name))[0]

    def _paragraph(self) -> tuple[int, int] | None:
        """The first and last line of the prose around the selection."""
        lines, front_matter = self._buffer.lines, find_front_matter(self._buffer.text)
        top = front_matter.end if front_matter else 0

        def is_prose(number: int) -> bool:
            return (
                top < number <= len(lines) and bool(lines[number - 1].strip()) and not is_structure(lines[number - 1])
            )

        first, last = self.line, self._buffer.line_at(self._end)
        if self.span or not self._is_markdown or not (is_prose(first) and is_prose(last)):
            return None
        while is_prose(first - 1):
            first -= 1
        while is_prose(last + 1):
            last += 1
        return first, last

    def _ending(self, last: int) -> str:
        """A card runs on, so a rule must keep the prose below out of it."""
        following = next((line for line in self._buffer.lines[last:] if line.strip()), None)
        return "" if following is None or is_structure(following) else "\n\n---"

    def _first(self, ways: Iterable[Edit], is_wanted: Callable[[Content], bool]) -> Edit | None:
        """The first that gives a new card of the wanted sort, takes no answer away and brings no problem."""
        before = None
        for way in ways:
            before = before or self._outcome([])
            after = self._outcome(way)
            added = [card for card in after[0] if before[1][card.kind, card.back] < after[1][card.kind, card.back]]
            if any(map(is_wanted, added)) and before[1] <= after[1] and after[2] <= before[2]:
                return way
        return None

    def _outcome(self, way: Edit) -> tuple[list[Content], Counter[tuple[str, str]], Counter[str]]:
        buffer, text = self._buffer, with_splices(self._buffer.text, way)
        if len(buffer.text) > (_LONG_YAML if self._is_yaml else _LONG_MARKDOWN) and self.span:
            top = buffer.line_start(min(span.first for span in self._opened.spans(buffer).values()))
            end = max(buffer.line_end(self.span.last), self._end) + len(text) - len(buffer.text)
            text = text[:top] + text[buffer.line_start(self.span.first) : end]
        reading = self._opened.preview.read(buffer.name, text)
        faults = Counter(str(problem.message) for problem in reading.problems if problem.level != "note")
        return reading.cards, Counter((card.kind, card.back) for card in reading.cards), faults
