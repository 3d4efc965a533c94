"""The decks and media that an import writes."""

import filecmp
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import accumulate, count, takewhile
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_of
from plainlearn.decks.source import MARKDOWN, deck_reader, read_deck
from plainlearn.decks.writer import new_deck_file
from plainlearn.exchange.incoming import MEDIA_FOLDER, DeckFolder, Medium, NewDeck
from plainlearn.exchange.notes import NoteText, content_name, deck_path, digest, portable, quoted
from plainlearn.exchange.whole_notes import is_whole
from plainlearn.workspace import limits
from plainlearn.workspace.content import Content, Reading
from plainlearn.workspace.encoding import Decoded, read_decoded, read_stored, spliced
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.front_matter import find_front_matter
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import OWN_FOLDERS, Workspace
from plainlearn.workspace.values import canonical
from plainlearn.workspace.yamltext import read_mapping

_WIDEST_CHARACTER = 4
# It leaves room for the last note, and for edits.
_CHARACTERS_PER_FILE = limits.FILE_BYTES // (_WIDEST_CHARACTER + 1)
_LONGEST_TITLE = 40
_AFTER_CARD = re.compile(r"\n(?=\n?(?:#{1,6} |---|<!--|Q:|C:))")
_MARKER = re.compile("(?:[QC]|Explain|Argue)[:：]")
# Such as `1m 10m`, `sun=minimum` and `random_notes`.
_PLAIN_OPTION = re.compile(r"[0-9]+[smhd](?: [0-9]+[smhd])*|[a-z]+(?:[=_][a-z]+)(?: [a-z]+=[a-z]+)*")
_MEDIA_LINK = re.compile(rf"(?<=\]\(){MEDIA_FOLDER}/[^ \n)]+")


class Block(NamedTuple):
    """A note's text in a deck, with its cards."""

    cards: list[Card]
    text: str


class Replacement(NamedTuple):
    """Some lines of a deck, from `first` on, and the text that takes their place."""

    first: int
    length: int
    text: str
    # Those whose history the new text inherits.
    cards: Sequence[Card]


def successors(old: Sequence[Card], new: Sequence[Content]) -> Iterator[tuple[Card, str]]:
    """The version that each card of a note has after an edit of that note. A deletion that has gone has none."""
    before, after = list(old), list(new)
    for key in (attrgetter("kind", "front", "back"), attrgetter("kind", "back")):
        for card in list(before):
            if same := next((heir for heir in after if key(heir) == key(card)), None):
                before.remove(card)
                after.remove(same)
                yield card, version_of(same)
    if len(before) == len(after) or old[0].kind != "cloze":
        yield from zip(before, map(version_of, after), strict=False)


class DeckEdits:
    """Changes to several decks."""

    def __init__(self, collection: Collection, decks: Mapping[str, NewDeck]) -> None:
        self._collection, self._decks = collection, decks
        self._files: dict[tuple[str, int], str] = {}
        # By file, the front matter that it gets if it is new.
        self._openings: dict[str, dict[str, object]] = {}
        # The new files that are written even without a card.
        self._bare: set[str] = set()
        self._stored: dict[str, Decoded] = {}
        # By file, the texts that go to its end.
        self.added: defaultdict[str, list[str]] = defaultdict(list)
        self._replaced: defaultdict[str, dict[int, Replacement]] = defaultdict(dict)
        # By deck, the part that is being filled; and by file, how many characters it has room for.
        self._parts: Counter[str] = Counter()
        self._room: dict[str, int] = {}
        # The files of rows and pictures: by deck, and each with what writes its start from its settings.
        self._beside: defaultdict[str, dict[str, None]] = defaultdict(dict)
        self._lists: dict[str, Callable[[Mapping[str, str]], str]] = {}

    @cached_property
    def cards(self) -> list[Card]:
        """As they were before the import."""
        return self._collection.cards()

    def file_for(self, deck: str, part: int = 0) -> str:
        """A deck that is too large for one file has further parts."""
        if not (file := self._files.get((deck, part))):
            name, path, options, _presets = self._decks.get(deck) or NewDeck(deck, deck)
            path += f" {part + 1}" * bool(part)
            file = self._files[deck, part] = self._file_at(deck_path(path))
            self._openings.setdefault(
                file, {**({} if name == path else {"name": name}), **options, "syntax": "default"}
            )
        return file

    def files_of(self, deck: str) -> Iterator[str]:
        """Those of its parts that exist, or are about to."""
        files = (self.file_for(deck, part) for part in count())
        yield from takewhile(self._will_exist, files)
        yield from filter(self._will_exist, self._beside.get(deck, ()))

    def _will_exist(self, file: str) -> bool:
        return file in self.added or self._collection.workspace.status(file) is not None

    def file_beside(self, deck: str, title: str, suffix: str) -> str:
        """For those of a deck's notes that need a file of their own."""
        path = (self._decks.get(deck) or NewDeck(deck, deck)).path
        title = deck_path(title.replace("/", "-"))[-_LONGEST_TITLE:]
        stem = os.path.splitext(self._file_at(deck_path(path)))[0]
        return self._spellings.setdefault((file := f"{stem} ({title}){suffix}").casefold(), file)

    def count_as(self, deck: str, file: str) -> None:
        self._beside[deck][file] = None

    def start_list(
        self, file: str, deck: str, settings: Mapping[str, object], opening: Callable[[Mapping[str, str]], str]
    ) -> None:
        """What is added to this file follows line by line. If it is new, `opening` writes its start."""
        name, _path, options, _presets = self._decks.get(deck) or NewDeck(deck, deck)
        self._openings.setdefault(file, {"name": name, **options, "syntax": "default", **settings})
        self._lists[file] = opening

    def has_room(self, file: str) -> bool:
        if file not in self._room:
            status = self._collection.workspace.status(file)
            self._room[file] = _CHARACTERS_PER_FILE - (status.st_size // _WIDEST_CHARACTER if status else 0)
        return self._room[file] > 0

    def reserve(self, file: str, characters: int) -> None:
        self._room[file] -= characters

    def is_new(self, file: str) -> bool:
        return not self.text(file).strip()

    def set_front_matter(self, file: str, fields: Mapping[str, object]) -> bool:
        """Only the lines of these keys change. False if what stands there is no plain YAML to add to."""
        if self.is_new(file):
            self._openings.setdefault(file, {}).update(fields)
            self._bare.add(file)
            return True
        if not (found := find_front_matter(self.text(file))) or found.is_toml:
            return False
        text = "\n".join(self.lines(file)[found.line : found.end - 1])
        try:
            spellings = {canonical(key): key for key in found.settings(file)}
            for key, value in fields.items():
                line = f"{key}: {_as_yaml(value)}"
                # An editor may have spread a list over the lines below its key.
                old = re.search(rf"""(?m)^["']?{re.escape(spellings.get(key, key))}["']? *:.*(?:\n[ \t\]-].*)*""", text)
                text = text[: old.start()] + line + text[old.end() :] if old else f"{text}\n{line}"
            read_mapping(text, file)
        except LearnError:
            return False
        self.put(file, Replacement(found.line + 1, found.end - found.line - 1, text, ()))
        return True

    def _file_at(self, path: str) -> str:
        own = [file for file in self._deck_files.get(path.casefold(), ()) if file.lower().endswith(MARKDOWN)]
        file = own[0] if own else new_deck_file(self._collection.workspace, self._collection.settings, path)
        if not own and file.partition("/")[0] in OWN_FOLDERS:
            file = f"_{file}"
        if not file.lower().endswith(MARKDOWN):
            file = file.rpartition(".")[0] + MARKDOWN[0]
        # Names that differ only in capitals are one file on other systems.
        return self._spellings.setdefault(file.casefold(), file)

    @cached_property
    def _deck_files(self) -> dict[str, dict[str, None]]:
        files: defaultdict[str, dict[str, None]] = defaultdict(dict)
        apart = {card.file for card in self.cards if is_whole(card)}
        for card in self.cards:
            if card.file not in apart:
                files[card.deck.name.casefold()][card.file] = None
        return files

    @cached_property
    def _spellings(self) -> dict[str, str]:
        return {card.file.casefold(): card.file for card in self.cards}

    @cached_property
    def blocks(self) -> dict[str, Block]:
        """By the digest of its text, every block that stands in a Markdown deck."""
        starts: defaultdict[str, defaultdict[int, list[Card]]] = defaultdict(lambda: defaultdict(list))
        for card in self.cards:
            if card.file.lower().endswith(MARKDOWN):
                starts[card.file][card.line].append(card)
        blocks = {}
        for file, cards in starts.items():
            lines, numbers = self._read(file).text.split("\n"), sorted(cards)
            for start, end in zip(numbers, [*numbers[1:], len(lines) + 1], strict=True):
                whole = "\n".join(lines[start - 1 : end - 1]).rstrip()
                for text in (whole, _AFTER_CARD.split(whole, 1)[0].rstrip()) if _MARKER.match(whole) else ():
                    blocks[digest(text + "\n")] = Block(cards[start], text)
        return blocks

    @cached_property
    def shortest_blocks(self) -> dict[str, Block]:
        """By a card's place, the shortest block that starts there."""
        longest_first = sorted(self.blocks.values(), key=lambda block: -len(block.text))
        return {block.cards[0].place: block for block in longest_first}

    def add(self, deck: str, text: str) -> str:
        """To the end of the deck, or of its next part once a file is full. Returns that file."""
        while True:
            file = self.file_for(deck, self._parts[deck])
            if self.has_room(file):
                self.reserve(file, len(text))
                self.added[file].append(text)
                return file
            self._parts[deck] += 1

    def has_file(self, deck: str) -> bool:
        return self._collection.workspace.status(self.file_for(deck)) is not None

    def replace(self, block: Block, text: str, cards: Sequence[Card]) -> None:
        self.put(block.cards[0].file, Replacement(block.cards[0].line, block.text.count("\n") + 1, text[:-1], cards))

    def put(self, file: str, replacement: Replacement) -> None:
        self._replaced[file][replacement.first] = replacement

    def text(self, file: str) -> str:
        return self._read(file).text

    def lines(self, file: str) -> list[str]:
        return self.text(file).split("\n")

    def reading(self, file: str, replacements: Iterable[Replacement] = ()) -> Reading:
        read = deck_reader(self._collection.workspace, self._collection.settings, file)
        return read(self._replacing(file, replacements))

    def outcome(self, file: str, replacements: Sequence[Replacement]) -> tuple[list[list[Content]], list[Content]]:
        """The cards that each replacement would give where it stands, and the file's other cards."""
        by_line: defaultdict[int, list[Content]] = defaultdict(list)
        for card in self.reading(file, replacements).cards:
            by_line[card.line].append(card)
        made, shift = {}, 0
        for first, length, text, cards in sorted(replacements, key=attrgetter("first")):
            made[first] = by_line.pop((cards[0].line if cards else first) + shift, [])
            shift += text.count("\n") + 1 - length
        return [made[one.first] for one in replacements], [card for cards in by_line.values() for card in cards]

    def edited_cards(self) -> list[tuple[Card, str]]:
        """Each with its new version."""
        edits: list[tuple[Card, str]] = []
        for file, replaced in self._replaced.items():
            if any(replacement.cards for replacement in replaced.values()):
                made, _others = self.outcome(file, replacements := list(replaced.values()))
                for replacement, cards in zip(replacements, made, strict=True):
                    edits += successors(replacement.cards, cards) if replacement.cards else ()
        return edits

    def contents(self) -> dict[str, bytes]:
        return {file: self._content(file) for file in sorted({*self.added, *self._replaced, *self._bare})}

    def _replacing(self, file: str, replacements: Iterable[Replacement]) -> str:
        lines: list[str | None] = list(self.lines(file))
        for first, length, text, _cards in replacements:
            lines[first - 1 : first - 1 + length] = [text, *[None] * (length - 1)]
        return "\n".join(line for line in lines if line is not None)

    def _content(self, file: str) -> bytes:
        stored, text = self._read(file), self._replacing(file, self._replaced.get(file, {}).values())
        if (added := self.added.get(file, [])) or file in self._bare:
            settings = {key: _as_yaml(value) for key, value in self._openings.get(file, {}).items()}
            old = text.rstrip("\n") + "\n" if text.strip() else self._lists.get(file, _front_matter)(settings)
            text = ("" if file in self._lists else "\n").join([old, *added])
            if stored.text.strip():
                self._require_readable(file, old, text, added)
        if len(data := self._encoded(file, text)) > limits.FILE_BYTES:
            size = limits.FILE_BYTES // 1_000_000
            raise LearnError(_("this deck would pass {size} MB; import the list in parts", size=size), file)
        return data

    def _encoded(self, file: str, text: str) -> bytes:
        """A file with line ends of both kinds keeps each, outside the notes that change."""
        stored, replaced = self._read(file), self._replaced.get(file, {})
        data = self._collection.workspace.path(file).read_bytes() if stored.text.strip() else b""
        if not data or stored.encode(stored.text) == data:
            return stored.encode(text)
        starts = [0, *accumulate(len(line) + 1 for line in self.lines(file))]
        for first, length, new, _cards in sorted(replaced.values(), key=attrgetter("first"), reverse=True):
            data = spliced(data, file, starts[first - 1], starts[first - 1 + length] - 1, new)
        edited = self._replacing(file, replaced.values())
        same = len(edited if text.startswith(edited) else edited.rstrip("\n"))
        return spliced(data, file, same, len(edited), text[same:])

    def _require_readable(self, file: str, old: str, text: str, added: Sequence[str]) -> None:
        """An open fence or comment, or another syntax, could swallow what is added."""
        first = old.count("\n") + 1 + (file not in self._lists)
        lines = {card.line for card in read_deck(file, text, self._collection.settings).cards if card.line >= first}
        if len(lines) != len(added):
            raise LearnError(_("the cards cannot be added to the end of this file; choose another --deck"), file)

    def _read(self, file: str) -> Decoded:
        if file not in self._stored:
            self._stored[file] = read_stored(self._collection.workspace, file)
        return self._stored[file]


def _front_matter(fields: Mapping[str, str]) -> str:
    lines = (f"{key}: {fields[key]}\n" for key in sorted(fields, key=lambda key: key == "syntax"))
    return "".join(["---\n", *lines, "---\n"])


def _as_yaml(value: object) -> str:
    is_plain = isinstance(value, str) and (value.isalpha() or _PLAIN_OPTION.fullmatch(value))
    return str(value) if is_plain else json.dumps(value, ensure_ascii=False)


class MediaCopies:
    """No file of the workspace is ever overwritten."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._places: dict[Medium, str] = {}
        # By a place with its case folded, the original that goes there.
        self._holders: dict[str, Path] = {}
        # By their places, the files to copy.
        self.originals: dict[str, Path] = {}

    def add(self, file: str, original: Path) -> None:
        if not self._workspace.status(file):
            self.originals[file] = original

    def include(self, media: Iterable[Medium]) -> None:
        """For media that have been linked."""
        for medium in media:
            if medium.path and self._places[medium] not in self.originals:
                self.add(self._places[medium], medium.path)

    def linked(self, text: NoteText, media: Sequence[Medium], deck_file: str) -> NoteText:
        """The text with its links as that deck must write them."""
        up = "../" * deck_file.count("/")
        targets = {quoted(f"{MEDIA_FOLDER}/{medium.name}"): up + quoted(self._place(medium)) for medium in media}
        front, back, extra = (
            side and _MEDIA_LINK.sub(lambda link: targets.get(link[0], link[0]), side)
            for side in (text.card.front, text.card.back, text.card.extra)
        )
        return text.changed(front=front, back=back, extra=extra)

    def _place(self, medium: Medium) -> str:
        """Its own name, unless another file has that, in any letter case."""
        if not medium.path:
            return f"{MEDIA_FOLDER}/{medium.name}"
        if medium not in self._places:
            stem, suffix = os.path.splitext(medium.name)
            place = f"{MEDIA_FOLDER}/{portable(stem)}{suffix}"
            holder = self._holders.get(place.casefold()) or self._workspace.path(place)
            if holder.exists() and not filecmp.cmp(holder, medium.path, shallow=False):
                place = f"{MEDIA_FOLDER}/{content_name(portable(stem), medium.path.read_bytes(), suffix)}"
            self._places[medium] = place
            self._holders.setdefault(place.casefold(), medium.path)
        return self._places[medium]


class FolderCopy:
    """Of a folder that is apart from the workspace, each deck none of whose cards is here is copied."""

    def __init__(self, collection: Collection, folder: DeckFolder, media: MediaCopies) -> None:
        self._collection, self._hashed_cards = collection, folder.hashed_cards
        self.contents: dict[str, bytes] = {}
        # The hashes of their cards.
        self.added: set[str] = set()
        workspace = collection.workspace
        if workspace.holds(folder.root) or Workspace(folder.root).holds(workspace.root):
            return
        inside = new_deck_file(workspace, collection.settings, f"{deck_path(folder.name)}/deck")
        target, here = inside.rpartition("/")[0] or ".", self.cards_by_hash()
        for name, text in folder.decks:
            hashes = {card.hash for card in folder.hashed_cards(text)}
            if hashes and hashes.isdisjoint(here) and not workspace.status(f"{target}/{name}"):
                self.contents[f"{target}/{name}"] = text.encode()
                self.added |= hashes
        for name, original in folder.media if self.contents else ():
            media.add(f"{target}/{name}", original)

    def cards_by_hash(self) -> dict[str, Card]:
        files: defaultdict[str, defaultdict[tuple[int, str | None], list[Card]]] = defaultdict(
            lambda: defaultdict(list)
        )
        for card in self._collection.cards():
            if card.file.lower().endswith(MARKDOWN) and card.kind in ("basic", "cloze"):
                files[card.file][card.line, card.back if card.kind == "cloze" else None].append(card)
        return {
            hashed.hash: cards[hashed[1:]].pop(0)
            for file, cards in files.items()
            for hashed in self._hashed_cards(read_decoded(self._collection.workspace.path(file), file).text)
            if cards[hashed[1:]]
        }
