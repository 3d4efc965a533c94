"""A card's id, and the keys by which an edited card is recognised. Ids are stored, so this rule is fixed."""

import re
import unicodedata
import zlib
from hashlib import blake2b
from urllib.parse import unquote

from plainlearn.workspace.content import OPEN_KINDS, Content

_RULE = "plainlearn card 1"
# Chinese and Japanese wrap anywhere, so a line break next to their characters is no space.
_WIDE = "[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
# It takes a twentieth of `learn due` to compile, so that is left until it is used.
_SPACE_BY_WIDE = f" (?:(?<={_WIDE} )|(?={_WIDE}))"
_MAY_HAVE_MARKUP = re.compile(r"[*_`~=<%\\\n]|---|^(?:[-+>#]|\d+[.)] )")
_ADDRESS = re.compile(r"\]\(<([^<>]{0,2000})>\)")
_BREAK = re.compile(r"(?i)<(?:br|/?p|/?div) ?/?>|\\$", re.MULTILINE)
_MARKUP = re.compile(
    r"""
    \\([][()#+.!<>&|$-])                                  # an escaped sign, which stays
    | ^[ \t]*(?:(?:[-+*]|\d{1,3}[.)]|\#{1,6})[ ]+|>[ ]?)+  # the marks of a list, a heading or a quotation
    | \\?\*(?:(?<![ ]\*)|(?![ ])) | ==(?:(?<![ ]==)|(?![ ]))  # emphasis, but not a sign between spaces
    | \\?[_`] | ~~ | :?-{3,}:?
    | </?(?:b|i|u|s|em|strong|mark|code|span|font)(?:[ ][^<>]{0,200})?>
    """,
    re.MULTILINE | re.VERBOSE,
)


def normalise(text: str) -> str:
    text = " ".join(text.split())
    return text if text.isascii() else re.sub(_SPACE_BY_WIDE, "", unicodedata.normalize("NFC", text))


def version_id(kind: str, *texts: str) -> str:
    return normalised_id(kind, *map(normalise, texts))


def normalised_id(*parts: str) -> str:
    """The `version_id` of a kind and of texts that are normalised already."""
    return blake2b("\0".join((_RULE, *parts)).encode(), digest_size=8).hexdigest()


def version_of(card: Content) -> str:
    if card.key is None:
        return version_id(card.kind, card.front, card.back)
    return version_id(card.kind, *card.key.split("\0"))


def keys_of(card: Content) -> tuple[str, int, int]:
    """Its version, and the `side_key` of each of its `sides`."""
    kind, front, back = card.kind, normalise(card.front), normalise(card.back)
    version = normalised_id(kind, front, back) if card.key is None else version_of(card)
    front_key, back_key = side_key(kind, _as_read(card.front, front)), side_key(kind, _as_read(card.back, back))
    return (version, back_key, front_key) if kind == "reverse" else (version, front_key, back_key)


def note_number(card: Content) -> int | None:
    return None if card.note is None else int(version_id("note", card.deck.name, card.note)[:13], 16)


def sides(kind: str, front: str, back: str) -> tuple[str, str]:
    """The question and answer as they are compared. A reversed card follows the fate of its original."""
    question, answer = (back, front) if kind == "reverse" else (front, back)
    return as_read(question), as_read(answer)


def as_read(text: str) -> str:
    """Without markup, capitals or a closing stop."""
    return _as_read(text, normalise(text))


def _as_read(text: str, normalised: str) -> str:
    if _MAY_HAVE_MARKUP.search(text):
        # A formatter may double a backslash, and respell a link's address with % signs or between < and >.
        text = _ADDRESS.sub(r"](\1)", unquote(text)).replace("\\\\", "\\")
        normalised = normalise(_MARKUP.sub(r"\1", _BREAK.sub(" ", text))) or normalised
    folded = normalised.casefold()
    return folded.rstrip(".?!。？！ ") or folded


def family_of(kind: str) -> str:
    """A question keeps its history when it becomes one to explain or argue."""
    return "basic" if kind in OPEN_KINDS else kind


def side_key(kind: str, side: str) -> int:
    return zlib.crc32(f"{family_of(kind)}\0{side}".encode())
