"""The field in which an exported note keeps its Markdown, where converting its HTML would not give that back."""

import html
import json
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from urllib.parse import unquote

from plainlearn.decks.writer import NewCard
from plainlearn.exchange.anki.entries import Text
from plainlearn.exchange.anki.outline import quoted
from plainlearn.exchange.reviews import derived_id
from plainlearn.workspace.content import OPEN_KINDS

FIELD = "Markdown"
_LINK = re.compile(r'(?<=\]\()(?:<[^<>\n]{1,500}>|[^()"\n]{0,500}[^()"\s](?= ?[")]))')
# Anki looks for deletions, sounds and maths in every field.
_INERT = {ord(character): f"&#{ord(character)};" for character in "{[\\"}


def source_field(text: Text, media: Mapping[str, str], fields: Sequence[str]) -> str:
    """`media` gives the name in Anki for each link, and `fields` are the note's others."""
    card = text.card
    stored = [_checksum(fields), text.kind, card.front, card.back, card.extra, card.reverse, media]
    return html.escape(json.dumps(stored, separators=(",", ":")), quote=False).translate(_INERT)


def text_in(fields: Sequence[str], link: Callable[[str], str]) -> Text | None:
    """None if there is no source, or the note has been edited in Anki since."""
    try:
        checksum, kind, front, back, extra, reverse, media = json.loads(html.unescape(fields[-1]))
        if checksum != _checksum(fields[:-1]) or kind not in ("", *OPEN_KINDS):
            return None
        sides = [side and side.encode().decode() for side in (front, back, extra)]
        places = {unquote(target): quoted(link(name)) for target, name in media.items()}
        sides = [side and _LINK.sub(partial(_relinked, places), side) for side in sides]
    except (ValueError, TypeError, AttributeError, RecursionError):
        return None
    text = Text(NewCard(sides[0] or "", sides[1], extra=sides[2] or "", reverse=reverse is True), kind)
    reading = text.read()
    return text if reading.cards and not reading.problems else None


def _relinked(places: Mapping[str, str], link: re.Match[str]) -> str:
    return places.get(unquote(link[0].strip("<>")), link[0])


def _checksum(fields: Sequence[str]) -> str:
    return derived_id(unicodedata.normalize("NFC", "\0".join(fields)))
