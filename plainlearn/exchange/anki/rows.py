"""A note type's templates as a deck's, and its notes as rows. A row counts only if it shows what Anki's cards do."""

import re
from collections.abc import Callable, Mapping, Sequence
from urllib.parse import unquote

from plainlearn.collection.identity import as_read
from plainlearn.decks import templates as ours
from plainlearn.exchange.anki.markdown import numbers_in, to_markdown, without_repeats
from plainlearn.exchange.anki.templates import EXTRA_OPENING, NoteType
from plainlearn.exchange.whole_notes import by_ordinal, cards_of_row
from plainlearn.workspace.content import Content
from plainlearn.workspace.verbatim import verbatim_spans

# While a template is converted, each mention is a word that neither HTML nor Markdown would change.
_MENTION = re.compile(r"\{\{([#^/]?)([^{}]+)\}\}")
_WORD = re.compile("xq([fse])([0-9]+)qx")
_EMPHASIS = re.compile(r"(?<!\\)(\*\*|\*|~~)(?=\S)([^*~\n]*xq[fse][0-9]+qx[^*~\n]*)\1")
_IN_PICTURE = re.compile(r"!\[[^\]\n]*\]\([^)\n]*xqf[0-9]+qx")
_STARTS, _ENDS = r"(?:xqs[0-9]+qx)", r"(?:xqe[0-9]+qx)"
_LIST_OR_TABLE = re.compile(r"\s*(?:[-|>] |\d+\. )")
# Front and back say all that there is to say about a note with fewer.
_SEVERAL = 3


class Mentions:
    """Carries a template's mentions through a conversion of its markup."""

    def __init__(self) -> None:
        self._mentions: list[str] = []

    def hidden(self, template: str) -> str:
        def word(mention: re.Match[str]) -> str:
            self._mentions.append(mention[0])
            return f"xq{'f' if not mention[1] else 'e' if mention[1] == '/' else 's'}{len(self._mentions) - 1}qx"

        return _MENTION.sub(word, template)

    def restored(self, text: str) -> str | None:
        """None if a section has lost its start or its end."""
        known = dict(enumerate(self._mentions))
        text, opened = _WORD.sub(lambda word: known.get(int(word[2]), word[0]), text), []
        for sign, name in _MENTION.findall(text):
            if sign in ("#", "^"):
                opened.append(name)
            elif sign and (not opened or opened.pop() != name):
                return None
        return None if opened else text


def is_in_prose(markdown: str) -> bool:
    """Whether no hidden mention stands in code, a formula or a picture's address, where a field is not Markdown."""
    verbatim = (markdown[start:end] for start, end, _kind in verbatim_spans(markdown))
    return not _IN_PICTURE.search(markdown) and not any(map(_WORD.search, verbatim))


def has_several_fields(note_type: NoteType) -> bool:
    return note_type.is_from_a_deck or len(note_type.fields) - len(note_type.switches) >= _SEVERAL


def deck_templates(note_type: NoteType, deck: str) -> ours.NoteType | None:
    """None if they do more than put a field's text in its place."""
    keys = {ours.field_key(name) for name in (*note_type.fields, ours.TAGS)}
    if len(keys) <= len(note_type.fields) or any(re.search(r"[{}]|^[cC]\d+::", name) for name in note_type.fields):
        return None
    made = []
    for name, faces in zip(note_type.template_names, note_type.plain_templates(deck), strict=True):
        mentions, back, extra = Mentions(), faces.back, ""
        if note_type.is_from_a_deck:
            back, _opening, extra = back.partition(EXTRA_OPENING)
            # The section around an extra is how Anki leaves an empty one out, which a deck does by itself.
            if section := re.search(r"\{\{#([^{}]+)\}\}\Z", back):
                back, extra = back[: section.start()], extra.removesuffix(f"{{{{/{section[1]}}}}}")
        sides = [_markdown(side, mentions, note_type.is_cloze) for side in (faces.front, back, extra)]
        if None in sides:
            return None
        front, back, extra = map(str, sides)
        back = ((faces.repeats or note_type.is_cloze) and without_repeats(back, front).strip()) or (
            "" if note_type.is_cloze else back
        )
        if not {ours.field_key(field) for field in ours.fields_in(front + back + extra)} <= keys:
            return None
        if not ours.fields_in(front) or mentions.restored(back) is None or not (back or note_type.is_cloze):
            return None
        cloze = ours.Template(name, c=front, extra=back or extra)
        made.append(cloze if note_type.is_cloze else ours.Template(name, front, back, extra=extra))
    return ours.NoteType(tuple(made), tuple(note_type.fields))


def _markdown(html: str, mentions: Mentions, cloze: bool) -> str | None:
    text = to_markdown(mentions.hidden(html), cloze, lambda name: name if _WORD.search(name) else "", reveal=True)
    if not is_in_prose(text):
        return None
    # Markdown's emphasis would break around a field that is empty, has several lines or has its own.
    while (plain := _EMPHASIS.sub(r"\2", text)) != text:
        text = plain
    text = re.sub(rf"(?m)^({_STARTS}+)\s+", r"\1", text)
    text = re.sub(rf"\s+({_ENDS}+)(?=\s*$|{_STARTS})", lambda end: end[1] + "\n" * ("\n" in end[0]), text, flags=re.M)
    # A long field would be shown joined to the line below it, so each line is a paragraph.
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    are_items = [bool(_LIST_OR_TABLE.match(line)) for line in lines]
    gaps = [
        "\n" if above and below else "\n\n" for above, below in zip(are_items, [*are_items[1:], False], strict=False)
    ]
    return mentions.restored("".join(line + gap for line, gap in zip(lines, gaps, strict=True)).strip())


def row_of(
    note_type: NoteType, templates: ours.NoteType | None, fields: Sequence[str], convert: Callable[[str, bool], str]
) -> tuple[dict[str, str], dict[int, str]]:
    """Its fields as Markdown, and by ordinal the template of each card that it may give."""
    asked = {name for each in templates.templates for name in ours.fields_in(each.c)} if templates else set()
    asked |= {note_type.fields[index] for index in note_type.cloze_fields}
    row = {name: convert(text, name in asked) for name, text in zip(note_type.fields, fields, strict=True)}
    if not note_type.is_cloze:
        return row, dict(enumerate(note_type.template_names))
    numbers = numbers_in(" ".join(text for name, text in row.items() if name in asked))
    return row, {number - 1: note_type.template_names[0] for number in numbers}


def shows_the_same(
    templates: ours.NoteType, row: Mapping[str, str], labels: Mapping[int, str], cards: Mapping[int, Content]
) -> bool:
    """`cards` are as Anki renders them, by ordinal."""
    made = cards_of_row(templates, row)
    own = by_ordinal(made, labels)
    return len(made) == len(own) and own.keys() == cards.keys() and all(_words(own[n]) == _words(cards[n]) for n in own)


def _words(card: Content) -> list[str]:
    sides = (card.front, f"{card.back}\n{(card.details or {}).get('extra', '')}")
    # Code is a block only where its fence has a line of its own.
    fences = [fence for side in sides for fence in re.findall("(?m)^```", side)]
    return [*fences, *(re.sub(r"[\s*\\]|[.?!。？！\s]+\Z", "", as_read(unquote(side))) for side in sides)]
