"""The deck files that a package's decks go to."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.exchange.anki.entries import Entry
from plainlearn.exchange.anki.package import Package
from plainlearn.exchange.anki.receipts import Receipt
from plainlearn.exchange.deck_edits import Block, DeckEdits, safe_name
from plainlearn.workspace import limits
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.paths import OWN_FOLDERS

# It leaves room for characters of three bytes, and for later imports.
_CHARACTERS_PER_FILE = limits.FILE_BYTES // 5


class Written(NamedTuple):
    block: Block
    text: str


class Homes:
    def __init__(
        self,
        collection: Collection,
        package: Package,
        folder: str | None,
        known: Mapping[str, Receipt],
        front_matter: Callable[[int], dict[str, object]],
    ) -> None:
        self._workspace, self._package, self._folder = collection.workspace, package, folder
        self._known, self._front_matter = known, front_matter
        self._headers: dict[str, dict[str, object]] = {}
        self.edits = DeckEdits(collection, self._headers)
        self._files: dict[tuple[int, int], str] = {}
        self._filled: Counter[int] = Counter()
        self._lines: dict[str, list[str]] = {}
        self._existing: dict[str, bool] = {}

    def file_for(self, key: str, deck: int) -> str:
        """An entry stays where it first went, and its links to media stay as they were."""
        known = self._known.get(key)
        return known.file if known and (self.exists(known.file) or self.edits.cards) else self._file(deck, 0)

    def exists(self, file: str) -> bool:
        if file not in self._existing:
            self._existing[file] = self._workspace.status(file) is not None
        return self._existing[file]

    def append(self, entry: Entry) -> str:
        text = entry.text.markdown()
        file = self._file(entry.deck, self._filled[entry.deck] // _CHARACTERS_PER_FILE)
        self._filled[entry.deck] += len(text)
        self.edits.added[file].append(text)
        return file

    def block_of(self, card: Card) -> Written | None:
        if not (block := self._blocks.get(card.place)):
            return None
        if card.file not in self._lines:
            self._lines[card.file] = read_decoded(self._workspace.path(card.file), card.file).text.split("\n")
        return Written(block, "\n".join(self._lines[card.file][card.line - 1 : card.line - 1 + block.lines]))

    @cached_property
    def _blocks(self) -> dict[str, Block]:
        longest_first = sorted(self.edits.blocks.values(), key=lambda block: -block.lines)
        return {block.cards[0].place: block for block in longest_first}

    def _file(self, deck: int, part: int) -> str:
        if (deck, part) not in self._files:
            levels = [*filter(None, [self._folder]), *self._package.deck_name(deck).split("::")]
            path = safe_name("/".join(level if level is self._folder else _level(level) for level in levels))
            if path.partition("/")[0] in (*OWN_FOLDERS, "decks") and "/" in path:
                path = f"_{path}"
            path += f" {part + 1}" * bool(part)
            name = "/".join(levels)
            self._headers[path] = ({} if name == path else {"name": name}) | self._front_matter(deck)
            self._files[deck, part] = self.edits.file_for(path)
        return self._files[deck, part]


def _level(name: str) -> str:
    """A slash would start a folder, and a suffix would choose the kind of file."""
    name = name.replace("/", "-").replace(": ", " - ").replace("?", "")[:55]
    return name.replace(".", "_") if name.lower().endswith((".md", ".markdown", ".yaml", ".yml")) else name or "_"
