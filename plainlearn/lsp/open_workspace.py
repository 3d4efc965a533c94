"""A workspace with files that are open in the editor, kept in step with both their buffers and the disk."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from plainlearn.app import SOURCES
from plainlearn.collection.card import Card
from plainlearn.collection.preview import Placed, Preview
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.dictionaries import Dictionaries
from plainlearn.workspace.content import Reading, Span
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import settled_stamp
from plainlearn.workspace.messages import use_language
from plainlearn.workspace.unsaved import UnsavedWorkspace


class Saved(NamedTuple):
    """An open file as the disk has it."""

    stamp: str
    # None if it is not there, or cannot be read.
    text: str | None
    cards: list[Placed]


class OpenWorkspace:
    def __init__(self, root: Path) -> None:
        self.files = UnsavedWorkspace(root)
        self.buffers: dict[str, Buffer] = {}
        self.saved: dict[str, Saved] = {}
        # The texts that stand in for files.
        self.unsaved: dict[str, str] = {}
        # The files that were changed in the editor since they were opened or saved.
        self.touched: set[str] = set()
        self._preview: Preview | None = None
        self._readings: dict[str, tuple[object, Reading]] = {}
        self._dictionaries: Dictionaries | None = None

    @property
    def preview(self) -> Preview:
        """As of the last `refresh`."""
        self._preview = self._preview or Preview(self.files, SOURCES)
        return self._preview

    def close(self) -> None:
        if self._preview:
            self._preview.close()
        if self._dictionaries:
            self._dictionaries.close()
        self.files.close()

    def name_of(self, real: Path) -> str:
        """A file that decks or words reach through a link goes by the name that the link gives it."""
        name = real.relative_to(self.files.root).as_posix()
        with suppress(LearnError):
            if not self.preview.source_of(name):
                read = (file for source in SOURCES for file in self.preview.files_of_source(source.name))
                return next((file for file in read if self.files.saved.place(file) == str(real)), name)
        return name

    def uri_of(self, name: str) -> str:
        return self.buffers[name].uri if name in self.buffers else (self.files.root / name).as_uri()

    def forget(self, name: str) -> None:
        self._revert(name)
        self.touched.discard(name)
        for kept in (self.buffers, self.saved, self._readings):
            kept.pop(name, None)

    def refresh(self) -> None:
        texts = dict(self._saved_anew())
        for name in texts:
            self._revert(name)
        if texts:
            self.preview.refresh()
            self.saved |= {name: saved._replace(cards=self.preview.placed(name)) for name, saved in texts.items()}
        is_current = bool(texts)
        for name, buffer in self.buffers.items():
            saved, text = self.saved[name], buffer.text.removeprefix("\ufeff")
            # An editor may show a file that `learn` refuses, and that is worth telling until it is changed.
            is_refused = saved.text is None and saved.stamp != "absent" and name not in self.touched
            wanted = None if text == saved.text or is_refused else text
            if wanted != self.unsaved.get(name):
                is_current = False
                self._revert(name)
                if wanted is not None:
                    self.files.put(name, wanted.encode(errors="replace"))
                    self.unsaved[name] = wanted
        if not is_current:
            self.preview.refresh()
        use_language(self.preview.settings.language)

    def _revert(self, name: str) -> None:
        if self.unsaved.pop(name, None) is not None:
            self.files.revert(name)

    def _saved_anew(self) -> Iterator[tuple[str, Saved]]:
        for name in self.buffers:
            status, known = self.files.saved.status(name), self.saved.get(name)
            stamp = settled_stamp(status) if status else "absent"
            if known and stamp and known.stamp == stamp:
                continue
            try:
                text = read_decoded(self.files.saved.path(name), name).text
            except LearnError:
                text = None
            if known and text is not None and known.text == text:
                self.saved[name] = known._replace(stamp=stamp)
            else:
                yield name, Saved(stamp, text, [])

    def reading(self, buffer: Buffer) -> Reading:
        key = (buffer, self.preview.index.revision())
        if buffer.name not in self._readings or self._readings[buffer.name][0] != key:
            self._readings[buffer.name] = (key, self.preview.read(buffer.name, buffer.text))
        return self._readings[buffer.name][1]

    def spans(self, buffer: Buffer) -> dict[int, Span]:
        """Each note's lines, by the line of its cards."""
        reading = self.reading(buffer)
        firsts = {card.line: card for card in reading.cards}
        lines, spans = sorted(firsts), {}
        for line, following in zip(lines, [*lines[1:], len(buffer.lines) + 1], strict=False):
            span = reading.span(firsts[line])
            # A shard gives no spans, and its entries follow each other.
            last = following - 1 if buffer.name.endswith(".json") else span.last
            spans[line] = span._replace(last=buffer.last_filled(span.first, last))
        return spans

    def note_at(self, buffer: Buffer, line: int) -> tuple[Span | None, list[Card]]:
        """The innermost note that holds this line, and its cards."""
        holding = [(start, span) for start, span in self.spans(buffer).items() if span.first <= line <= span.last]
        if not holding:
            return None, []
        start, span = max(holding, key=lambda pair: (pair[1].first, pair[0] <= line, pair[0]))
        return span, self.preview.cards_between(buffer.name, start, start)

    def dictionaries(self) -> Dictionaries:
        settings = self.preview.settings
        if not (self._dictionaries and self._dictionaries.suit(settings)):
            if self._dictionaries:
                self._dictionaries.close()
            self._dictionaries = Dictionaries(settings)
        return self._dictionaries
