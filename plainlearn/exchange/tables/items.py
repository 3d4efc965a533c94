"""The items of a list: its rows with each cell put to its use, and the notes or words that they give."""

import html
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, zip_longest
from typing import Any, NamedTuple

from plainlearn.decks.writer import NewCard
from plainlearn.exchange.incoming import Note, Word
from plainlearn.exchange.notes import NoteText, tags_of, with_plain_brackets
from plainlearn.exchange.tables import roles
from plainlearn.exchange.tables.columns import OTHER, SAMPLE, Column, Sheet
from plainlearn.exchange.tables.glossary import (
    has_cjk,
    is_heading,
    is_pos,
    read_gloss,
    senses_in,
    split_sound,
    starts_with_pos,
    tag_of,
    without_item_mark,
)
from plainlearn.exchange.tables.rows import Row
from plainlearn.lookup.entries import kind_of
from plainlearn.vocab.entry import WordEntry, item_key

_UNNAMED_SHEET = re.compile(r"(?i)^(?:sheet|工作表|blad|tabelle) ?\d*$")
_BEYOND = Column(roles.BACK)
# In the names of Anki's own note types.
_REVERSED, _OPTIONAL = re.compile("(?i)reversed card|翻转|反转|umgekehrte"), re.compile("(?i)optional|可选")
_TAG = re.compile(r"<(/?)([a-zA-Z][a-zA-Z0-9]{0,9})(?:\s[^<>]{0,500})?/?>")
_ALONE = {"br", "hr", "img"}
_FORMATTING = re.compile("[biusp]|em|strong|div|span|font|su[bp]|[ou]l|li|code|pre|ruby|rt|table|tbody|t[rdh]")
_IN_PROSE = re.compile(r"(?:^|[\s`])<(?:br|hr|img)>(?:$|[\s`])")

_RELATED = {"synonyms": "(?i)synonym|[同近]义", "antonyms": "(?i)antonym|反义"}
_MOST_EXAMPLES = 10
_LEVEL = re.compile("([ABC][12]),?")
_DELETION = re.compile(r"\{\{c\d{1,4}::")


class Item(NamedTuple):
    # The file and line, for messages.
    place: str
    front: str
    # The other cells that hold something to learn, in their order.
    parts: list[tuple[Column, str]]
    tags: tuple[str, ...] = ()
    deck: str = ""
    guid: str = ""
    reverse: bool = False
    torn: bool = False
    # Whether its source says that the learner has mastered it.
    known: bool = False

    def texts(self, role: str) -> list[str]:
        return [text for column, text in self.parts if column.role == role]


def items_of(sheet: Sheet) -> Iterator[Item]:
    table, columns = sheet.table, sheet.columns
    lone = (row.filled[0] for row in (*sheet.titles, *sheet.rows) if row.cells.count("") == len(row.cells) - 1)
    has_units = sum(bool(tag_of(text)) for text in lone) > 1
    common = (*tags_of(table.directives.get("tags", "")), *tags_in(_UNNAMED_SHEET.sub("", table.sheet), "sheet"))
    unit = tags_in(next((tag for row in sheet.titles[::-1] if has_units and (tag := tag_of(row.filled[0]))), ""), "")
    is_plain = [column.role for column in columns] == [roles.FRONT, roles.BACK] and not table.directives
    usual = Counter(len(row.cells) for row in sheet.rows[:SAMPLE] if not row.has_space_before(1)).most_common(1)
    is_tight = bool(usual) and usual[0][1] * 2 >= len(sheet.rows[:SAMPLE])
    for row, below in zip_longest(sheet.rows, sheet.rows[1:]):
        if is_plain and len(row.cells) == 2 and all(row.cells) and not row.torn:
            yield Item(f"{table.place}:{row.line}", row.cells[0], [(columns[1], row.cells[1])], common + unit)
            continue
        if row.cells.count("") == len(row.cells) - 1 and _parts_the_list(row.filled[0], below):
            unit = tags_in(tag_of(row.filled[0]), "") or unit if has_units else ()
            continue
        front, parts, tags, given = "", [], (*common, *unit), dict(table.directives)
        options = ""
        is_spaced = row.has_space_before(1) and not (is_tight and _has_comma_in_front(row, usual[0][0]))
        for index, text in enumerate(row.cells if is_spaced else _rejoined(row, sheet)):
            column = columns[index] if index < len(columns) else _BEYOND
            if not text or column.role == roles.IGNORED:
                continue
            if column.role == roles.FRONT:
                front = text
            elif column.role == roles.TAGS:
                is_ankis = "tags column" in table.directives
                tags += tags_of(text) if is_ankis else tags_in(text, column.name)
            elif column.role == roles.OPTION:
                options += f"\n\n{text}" if re.match(f"{column.name}[.、．)]", text) else f"\n\n({column.name}) {text}"
            elif column.role in (roles.DECK, roles.GUID, roles.NOTETYPE):
                given[column.role] = text
            else:
                parts.append((column, text))
        reverse = bool(_REVERSED.search(notetype := given.get(roles.NOTETYPE, "")))
        if reverse and _OPTIONAL.search(notetype):
            # Its third field only says whether to ask both ways.
            reverse, parts = len(parts) > 1, parts[:1]
        deck, guid = given.get(roles.DECK, "").replace("::", "/"), given.get(roles.GUID, "")
        yield Item(f"{table.place}:{row.line}", front and front + options, parts, tags, deck, guid, reverse, row.torn)


def _parts_the_list(text: str, below: Row | None) -> bool:
    """A lone letter stands above words that start with it. Elsewhere "I" is a word."""
    if len(text) == 1 and below and not is_heading(below.filled[0]):
        return any(without_item_mark(cell).upper().startswith(text) for cell in below.filled[:2]) and is_heading(text)
    return is_heading(text)


def _has_comma_in_front(row: Row, width: int) -> bool:
    """As `Paris, France,a capital` has, among rows like `dog,an animal`."""
    return len(row.filled) > width and any(not row.has_space_before(i) for i in range(2, len(row.filled)))


def _rejoined(row: Row, sheet: Sheet) -> list[str]:
    """In `run,to go, to work` the second comma is the meaning's own."""
    separator, columns = sheet.table.separator, sheet.columns
    if separator not in (",", ";"):
        return row.cells
    cells = row.cells[:1]
    for index, text in enumerate(row.cells[1:], 1):
        if text and row.has_space_before(index) and not (len(cells) < len(columns) and columns[len(cells)].name):
            cells[-1] += f"{separator} {text}"
        else:
            cells.append(text)
    return cells


@lru_cache(maxsize=4096)
def tags_in(cell: str, column: str) -> tuple[str, ...]:
    """Spaces part the tags of a column called so, unless commas do. "Unit 3" in any other column is one tag."""
    names = re.split(r"[,;，；、|]", cell)
    if len(names) == 1 and re.match(r"(?i)$|tag|标签|標籤|タグ", column):
        names = cell.split()
    names = [f"{column} {name}".lower() if name.isdigit() and column else name for name in names]
    return tuple(filter(None, ("-".join(name.split()).lstrip("#").replace("::", "/") for name in names)))


def holds_html(items: Sequence[Item]) -> bool:
    """Whether tags only format these cells. In a list about HTML they stand unpaired, or are of every kind."""
    tags: Counter[tuple[str, str]] = Counter()
    texts = [item.front for item in items] + [text for item in items for _column, text in item.parts]
    for text in texts:
        if "<" in text:
            if _IN_PROSE.search(text):
                return False
            tags.update((slash, name.lower()) for slash, name in _TAG.findall(text))
    names = {name for _slash, name in tags} - _ALONE
    paired = all(_FORMATTING.fullmatch(name) and tags["", name] == tags["/", name] for name in names)
    return paired and bool(tags or any("&nbsp;" in text and text != "&nbsp;" for text in texts))


def without_html(item: Item, is_plain: bool) -> Item:
    from plainlearn.exchange.anki.markdown import to_markdown

    if is_plain:
        plain = [(column, new) for column, text in item.parts if (new := as_plain_text(text))]
        return item._replace(front=as_plain_text(item.front), parts=plain)
    parts = [(column, new) for column, text in item.parts if (new := to_markdown(text))]
    return item._replace(front=to_markdown(item.front, cloze="{{c" in item.front), parts=parts)


def as_plain_text(text: str) -> str:
    text = _TAG.sub(lambda tag: "\n" if tag[2].lower() in ("br", "div", "p", "li", "hr") else "", text)
    return html.unescape(re.sub(r"\[sound:[^\[\]]{1,255}\]", "", text)).replace("\xa0", " ").strip()


def note_of(item: Item, deck: str) -> Note:
    """Every cell after the front is a line of the back. Cells are Markdown, as a deck is."""
    back = "\n".join([f"{column.name}: {text}" if column.role == OTHER else text for column, text in item.parts])
    if "{{c" in item.front and _DELETION.search(item.front):
        card = NewCard(with_plain_brackets(item.front), extra=back, tags=item.tags)
    else:
        card = NewCard(item.front, back, "", "", item.tags, item.reverse)
    return Note(NoteText(card), item.deck or deck, item.place, item.guid)


def words_of(items: Sequence[Item], language: str) -> list[Word]:
    rows: defaultdict[str, list[Word]] = defaultdict(list)
    for item in items:
        entry = entry_of(item, language)
        rows[entry.key].append(Word(item.place, entry, item.known))
    return [same[0]._replace(entry=_joined(w.entry for w in same)) if same[1:] else same[0] for same in rows.values()]


def entry_of(item: Item, language: str) -> WordEntry:
    """It has only the fields that the item fills."""
    word, sounds, backs = (
        item.front.replace("\u200b", "").strip("*"),
        item.texts(roles.PHONETIC),
        item.texts(roles.BACK),
    )
    if language not in ("zh", "yue", "ja", "ko") and has_cjk(word) and backs and not has_cjk(backs[0]):
        word, backs = backs[0], [word, *backs[1:]]
    if word.isdigit() and len(backs) == 1 and backs[0].isalpha():
        word, backs = backs[0], []
    if re.search(r"[\[/*]", word) and ((gloss := read_gloss(word)).phonetic or not gloss.meaning):
        word, sounds, backs = gloss.word, [gloss.phonetic, *sounds], [gloss.meaning, *backs]
    word, pos = " ".join(word.split()), " ".join(item.texts(roles.POS))
    key, examples = item_key(word), item.texts(roles.EXAMPLE)
    definitions: list[dict[str, Any]] = []
    translations = {}
    for previous, back in pairwise(["", *filter(None, backs)]):
        sound, back = split_sound(back)
        sounds.append(sound)
        if definitions and _is_example(back, key):
            examples.append(back)
        elif examples and examples[-1] == previous and has_cjk(back) and not starts_with_pos(back):
            translations[previous] = back
        else:
            definitions += [{"pos": own or pos, "meaning": text, "examples": []} for own, text in senses_in(back)]
    # "abandon v. B2" and "anchor n." say what kind of word it is, and leave its meaning to the dictionary.
    levels = [level[1] for sense in definitions if sense["pos"] and (level := _LEVEL.fullmatch(sense["meaning"]))]
    fields: dict[str, Any] = {
        "definitions": [sense for sense in definitions if _is_meaning(sense["meaning"], levels)],
        "phonetic": " ".join(dict.fromkeys(filter(None, sounds))),
        "headword": word != key and word,
        "examples": list(dict.fromkeys(examples))[:_MOST_EXAMPLES],
        "translations": translations,
        "tags": list(dict.fromkeys((*item.tags, *levels, *filter(None, ["-".join(item.deck.split())])))),
    }
    for column, text in item.parts:
        if column.role != OTHER:
            continue
        if name := next((name for name, pattern in _RELATED.items() if re.match(pattern, column.name)), None):
            fields[name] = [part.strip() for part in re.split("[,;，；、]", text) if part.strip()]
        else:
            fields.setdefault("notes", []).append(f"{column.name}: {text}" if column.name else text)
    return WordEntry(kind_of(key), key, {name: value for name, value in fields.items() if value})


def _is_meaning(text: str, levels: list[str]) -> bool:
    return text.rstrip(",") not in levels and not (starts_with_pos(text) and is_pos(text))


def _is_example(text: str, key: str) -> bool:
    return text.count(" ") > key.count(" ") + 1 and text[0].isupper() and key[: max(len(key) - 2, 3)] in text.lower()


def _joined(entries: Iterable[WordEntry]) -> WordEntry:
    """One entry for the rows of one word: "bear" the animal, and "bear" the verb."""
    first, *others = entries
    fields = dict(first.fields)
    for name in dict.fromkeys(name for other in others for name in other.fields):
        values = [entry.fields[name] for entry in (first, *others) if name in entry.fields]
        distinct = {repr(part): part for value in values for part in value} if isinstance(values[0], list) else None
        fields[name] = list(distinct.values()) if distinct else values[0]
    return first._replace(fields=fields)
