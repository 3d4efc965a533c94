"""Merging decks as text, so that comments, quoting and layout stay.

A deck of any syntax is cut into chunks, of which each card is one. `CardMerge` says what becomes of a card that both
sides changed.
"""

import contextlib
import json
import re
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise, starmap
from typing import NamedTuple

from plainlearn.decks.blocks import MARKER
from plainlearn.decks.header import default_header, read_front_matter
from plainlearn.decks.vault import Vault
from plainlearn.sync.conflicts import BOTH_CHANGED, ONE_DELETED, UnmergeableError, hash_comment, html_comment
from plainlearn.sync.rules.cards import (
    MARKDOWN_FIELD,
    NOTE_FIELD,
    ROW_FIELD,
    YAML_FIELD,
    CardMerge,
    DeckFile,
    as_card,
    fields_of,
    one_line_field,
)
from plainlearn.sync.rules.chunks import Chunk, ThreeWay, join_chunks, merge_chunks, origins, text_of
from plainlearn.sync.rules.text import decoded, merge_cleanly, merge_keys, merge_lines
from plainlearn.workspace.content import Content
from plainlearn.workspace.encoding import decode
from plainlearn.workspace.errors import LearnError, Problem
from plainlearn.workspace.verbatim import Fences, opener
from plainlearn.workspace.yamltext import read_yaml

# The journal opens each entry with a comment that names its event.
_ENTRY = re.compile(r"<!-- \w+ \w+ -->$")
_CARDS = re.compile(r"(?i)cards *: *(\[ *\] *)?(#.*)?$")
_ITEM = re.compile(r"( *)-(?: |$)")


class _Markdown(NamedTuple):
    # With its fences and the empty lines after it.
    front_matter: str
    chunks: list[Chunk]

    def text(self) -> str:
        return self.front_matter + join_chunks(_rows_joined(self.chunks), usual_gap=1)


def _rows_joined(chunks: list[Chunk]) -> list[Chunk]:
    """An empty line would end a table of notes."""
    return [
        one._replace(gap=0) if next_.is_card and one.text[:1] == next_.text[:1] == "|" else one
        for one, next_ in pairwise(chunks)
    ] + chunks[-1:]


def merge_markdown(sides: ThreeWay[str], file: DeckFile) -> str:
    """Front matter by key, cards by field, and the prose between them by paragraph and line."""
    decks = sides.map(lambda text: _read_markdown(text, file))
    cards = CardMerge(html_comment, lambda chunk: _field_start(chunk, file.vault))
    chunks = _kept_apart(merge_chunks(decks.map(lambda deck: deck.chunks), partial(_resolve_markdown, cards)))
    front_matter = _merge_front_matter(decks.map(lambda deck: deck.front_matter))
    # Text that lands right beside a card could become part of it, and a fence or comment left open could swallow it.
    for attempt in (chunks, _spaced(chunks, decks)):
        text = _Markdown(front_matter, attempt).text()
        if _holds_cards(_read_markdown(text, file).chunks, chunks):
            cards.tell(file, sides, text, lambda text: _read_markdown(text, file).chunks)
            return text
    raise UnmergeableError


def _holds_cards(found: Sequence[Chunk], meant: Sequence[Chunk]) -> bool:
    """A side may have given a note its deck tag or taken it away, which makes cards of prose or prose of cards."""
    cards = {chunk.text for chunk in found if chunk.is_card}
    blocks, found_blocks = ([chunk.text for chunk in side if _is_block(chunk)] for side in (meant, found))
    others = {chunk.text for chunk in meant if chunk.is_card}.difference(blocks)
    if blocks != found_blocks:
        return False
    return others <= cards or cards == set(blocks)


def _spaced(chunks: list[Chunk], decks: ThreeWay[_Markdown]) -> list[Chunk]:
    """With an empty line between any two that were neighbours on no side."""
    known = {(one.text, next_.text) for deck in decks for one, next_ in pairwise(deck.chunks) if not one.gap}
    return [
        one if one.gap or (one.text, next_.text) in known else one._replace(gap=1) for one, next_ in pairwise(chunks)
    ] + chunks[-1:]


def merge_deleted_markdown(base: bytes, changed: bytes, file: DeckFile) -> bytes | None:
    """The whole file stays, under a marker, unless all that was done to it was to take things out."""
    stored = decoded(changed)
    old, new = _read_markdown(decoded(base).text, file), _read_markdown(stored.text, file)
    if new.front_matter == old.front_matter and set(map(text_of, new.chunks)) <= set(map(text_of, old.chunks)):
        return None
    return stored.encode(new._replace(chunks=[Chunk(html_comment(ONE_DELETED)), *new.chunks]).text())


def _read_markdown(text: str, file: DeckFile) -> _Markdown:
    lines = text.split("\n")
    start = read_front_matter(text, default_header(), "", [])[1]
    while start < len(lines) and not lines[start].strip():
        start += 1
    reading, fences, position = file.read(text), Fences(lines), start
    places: list[tuple[int, int, Content | None]] = []
    for card in reading.cards:
        # A sibling, or in Logseq a card among another's children, stands in the chunk before.
        if (span := reading.span(card)).first > position:
            places += [(*place, None) for place in _paragraphs(lines, fences, position, span.first - 1)]
            places.append((span.first - 1, span.last, card))
            position = span.last
    places += [(*place, None) for place in _paragraphs(lines, fences, position, len(lines))]
    gaps = [following[0] - place[1] for place, following in pairwise(places)]
    chunks = []
    for (first, end, held), gap in zip(places, [*gaps, None], strict=False):
        chunk = Chunk("\n".join(lines[first:end]), lines[first] if _ENTRY.match(lines[first]) else None, gap=gap)
        chunks.append(as_card(chunk, held, reading.span(held)) if held else chunk)
    front_matter = "\n".join(lines[:start])
    return _Markdown(f"{front_matter}\n" if front_matter.strip() else "", chunks)


def _field_start(card: Chunk, vault: Vault) -> re.Pattern[str]:
    if _is_block(card):
        return MARKDOWN_FIELD
    if card.text.startswith("|"):
        return ROW_FIELD
    return NOTE_FIELD if card.answer is None or card.answer_at else one_line_field(vault)


def _is_block(chunk: Chunk) -> bool:
    return chunk.is_card and MARKER.match(chunk.text.lstrip()) is not None


def _paragraphs(lines: list[str], fences: Fences, index: int, stop: int) -> Iterator[tuple[int, int]]:
    """An empty line inside a fence or a comment ends no paragraph."""
    while index < stop:
        first = index
        while index < stop and lines[index].strip():
            if lines[index].startswith("<!--"):
                index = next((i for i in range(index, stop) if "-->" in lines[i]), index)
            elif run := opener(lines[index]):
                index = min(fences.end(index, run) or index, stop - 1)
            index += 1
        if index > first:
            yield first, index
        index += 1


def _resolve_markdown(cards: CardMerge, sides: ThreeWay[Chunk | None]) -> list[Chunk]:
    _base, ours, theirs = sides
    if not ours or not theirs or ours.is_card or theirs.is_card:
        return cards.resolve(sides)
    # A marker inside a comment would end it, and bring out the cards that it hides.
    if any(chunk.text.startswith("<!--") and not chunk.key for chunk in (ours, theirs)):
        return cards.resolve(sides)
    return [ours._replace(text=merge_lines(sides.map(text_of), html_comment(BOTH_CHANGED)))]


def _kept_apart(chunks: Sequence[Chunk]) -> list[Chunk]:
    """A card runs on to the next heading or rule, so prose that lands after one gets a rule before it."""
    result: list[Chunk] = []
    in_card = False
    for chunk in chunks:
        if in_card and not chunk.is_card:
            if _joins_a_card(chunk.text):
                result[-1] = result[-1]._replace(gap=result[-1].gap or 1)
                result.append(Chunk("---", gap=1))
            in_card = not _joins_a_card(chunk.text) and _joins_a_card(f"{chunk.text}\n\nmore")
        in_card = _is_block(chunk) if chunk.is_card else in_card
        result.append(chunk)
    return result


def _joins_a_card(prose: str) -> bool:
    cards = DeckFile("deck.md").read(f"Q: question\nA: answer\n\n{prose}\n")
    return not cards.cards or cards.span(cards.cards[0]).last > 2


def _merge_front_matter(sides: ThreeWay[str]) -> str:
    if sides.is_trivial:
        return sides.changed
    frame = sides.ours or sides.theirs
    opening, *_keys, closing = frame.strip().split("\n")
    keys = merge_keys(sides.map(lambda text: "\n".join(text.strip().split("\n")[1:-1])))
    merged = f"{opening}\n{keys}{closing}{frame[len(frame.rstrip()) :]}" if keys else ""
    if _is_broken(merged) and not (_is_broken(sides.ours) and _is_broken(sides.theirs)):
        raise UnmergeableError
    return merged


def _is_broken(front_matter: str) -> bool:
    problems: list[Problem] = []
    read_front_matter(front_matter, default_header(), "", problems)
    return any(problem.level == "error" for problem in problems)


class _Yaml(NamedTuple):
    """The text before the list of cards, the cards without their indent, and the text after."""

    head: str
    indent: str | None
    cards: list[Chunk]
    tail: str


def merge_yaml(sides: ThreeWay[str], file: DeckFile) -> str:
    """Cards by field, if there is a list of them, and the rest by key."""
    decks = sides.map(_read_yaml)
    merge = CardMerge(hash_comment, lambda _chunk: YAML_FIELD)
    cards = merge_chunks(decks.map(lambda deck: deck.cards), merge.resolve)
    indent = next((deck.indent for deck in (decks.ours, decks.theirs) if deck.indent is not None), "")
    head, tails = merge_keys(decks.map(lambda deck: deck.head)), decks.map(lambda deck: deck.tail)
    tail = tails.changed if tails.is_trivial else merge_keys(tails)
    text = head + textwrap.indent(join_chunks(cards, usual_gap=0), indent) + tail
    if _is_faithful(text, sides, [side for parents in merge.merged.values() for side in parents]):
        merge.tell(file, sides, text, lambda text: _read_yaml(text).cards)
        return text
    # Flow style, several documents or a broken side: lines may still merge.
    text = merge_cleanly(sides.map(str.encode)).decode()
    if not _is_faithful(text, sides):
        raise UnmergeableError
    return text


def _read_yaml(text: str) -> _Yaml:
    lines = text.rstrip("\n").split("\n")
    content = [index for index, line in enumerate(lines) if line.strip() not in ("", "---") and not _is_comment(line)]
    key = next((index for index in content if _CARDS.match(lines[index])), -1)
    first = next((index for index in content if index > key), None)
    item = None if first is None else _ITEM.match(lines[first])
    if key >= 0:
        lines[key] = re.sub(r"(?<! ) *\[ *\]", "", lines[key], count=1)
    if first is None or not item:
        cut = key + 1 or len(lines)
        return _Yaml(_joined_lines(lines[:cut]), None, [], _joined_lines(lines[cut:]))
    indent = item[1]
    starts = re.compile(rf"{indent}-(?: |$)| {{0,{len(indent)}}}#")
    inside = re.compile(rf"{indent} |\s*$")
    first = key + 1 or first
    end = next(
        (i for i in range(first, len(lines)) if not starts.match(lines[i]) and not inside.match(lines[i])), len(lines)
    )
    groups: list[tuple[int, list[str]]] = []
    for number, line in enumerate(lines[first:end], first + 1):
        if starts.match(line) or (not groups and line.strip()):
            groups.append((number, []))
        if groups:
            groups[-1][1].append(line.removeprefix(indent))
    return _Yaml(_joined_lines(lines[:first]), indent, list(starmap(_yaml_chunk, groups)), _joined_lines(lines[end:]))


def _yaml_chunk(number: int, lines: list[str]) -> Chunk:
    if _is_comment(lines[0]):
        return Chunk.of_lines(lines, None)
    chunk = Chunk.of_lines(lines, None, is_card=True)
    fields = fields_of(chunk, YAML_FIELD)
    answer = next((text for (name, _count), text in fields.items() if name.lower() in ("a", "answer", "back")), None)
    return chunk._replace(key=fields["", 1] if answer else lines[0], answer=answer, line=number)


def _is_comment(line: str) -> bool:
    return line.lstrip().startswith("#")


def _joined_lines(lines: list[str]) -> str:
    return "".join(f"{line}\n" for line in lines) if any(lines) else ""


def _is_faithful(merged: str, sides: ThreeWay[str], replaced: Sequence[str] = ()) -> bool:
    """Whether it is valid YAML with every card that a side added, or that both kept, but for those `replaced`."""
    try:
        result, mine, other = map(_yaml_cards, (merged, sides.ours, sides.theirs))
        result |= _yaml_cards("\n".join(replaced))
    except LearnError:
        return False
    try:
        old = _yaml_cards(sides.base)
    except LearnError:
        old = set()
    return result >= (mine & other) | ((mine | other) - old)


def _yaml_cards(text: str) -> set[str]:
    documents = [node.plain() for node in read_yaml(text, "")]
    lists = (document.get("cards") if isinstance(document, dict) else document for document in documents)
    return {json.dumps(card, sort_keys=True) for cards in lists if isinstance(cards, list) for card in cards}


class _EditableDeck:
    def __init__(self, content: bytes, file: DeckFile) -> None:
        self._stored = decode(content, "")
        self._markdown = _read_markdown(self._stored.text, file)
        self.chunks = self._markdown.chunks
        self.cards = {chunk.text for chunk in self.chunks if chunk.is_card}
        # A card's new text, or None to take it out.
        self.changes: dict[str, str | None] = {}

    def rewritten(self) -> bytes:
        texts = ((chunk, self.changes.get(chunk.text, chunk.text)) for chunk in self.chunks)
        chunks = [chunk._replace(text=text) for chunk, text in texts if text is not None]
        return self._stored.encode(self._markdown._replace(chunks=chunks).text())


def follow_moves(
    files: ThreeWay[Mapping[str, bytes]], file_at: Callable[[str], DeckFile]
) -> tuple[dict[str, bytes], dict[str, bytes]]:
    """Take what one side did to a card to the Markdown deck into which the other side moved it.

    Returns those of our and of their files that must be rewritten, for merging file by file to come out right.
    """
    decks = files.map(lambda side: _readable_decks(side, file_at))
    unreadable = {path for given, read in zip(files, decks, strict=True) for path in given.keys() - read.keys()}
    base = {path: deck for path, deck in decks.base.items() if path not in unreadable}
    _follow(base, mover=decks.ours, editor=decks.theirs)
    _follow(base, mover=decks.theirs, editor=decks.ours)
    rewritten = decks.map(lambda side: {path: deck.rewritten() for path, deck in side.items() if deck.changes})
    return rewritten.ours, rewritten.theirs


def _readable_decks(files: Mapping[str, bytes], file_at: Callable[[str], DeckFile]) -> dict[str, _EditableDeck]:
    decks = {}
    for path, content in files.items():
        with contextlib.suppress(LearnError):
            decks[path] = _EditableDeck(content, file_at(path))
    return decks


def _follow(base: dict[str, _EditableDeck], mover: dict[str, _EditableDeck], editor: dict[str, _EditableDeck]) -> None:
    homes = {
        card: deck
        for path, deck in mover.items()
        for card in deck.cards
        if path not in base or card not in base[path].cards
    }
    still_there = {card for deck in editor.values() for card in deck.cards}
    for path, deck in base.items():
        left = {card for card in deck.cards - (mover[path].cards if path in mover else set()) if card in homes}
        if not left or path not in editor or editor[path].chunks == deck.chunks:
            continue
        became: dict[str, Chunk] = {
            deck.chunks[old].text: editor[path].chunks[new]
            for new, old in origins(deck.chunks, editor[path].chunks).items()
        }
        for card in left:
            if card in became:
                editor[path].changes[became[card].text] = None
                if became[card].text != card:
                    homes[card].changes[card] = became[card].text
            elif card not in still_there:
                homes[card].changes[card] = None
