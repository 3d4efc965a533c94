"""Ratings packed into bytes. A trail is a run of them, and the index keeps each version's in order."""

import struct
from array import array
from collections.abc import Container, Iterable
from itertools import starmap
from typing import NamedTuple

from plainlearn.collection.events import CRAM, IMPORT


class Footprint(NamedTuple):
    """What replay and the counts need of a rating, and where its line is for all the rest."""

    utc: int
    seq: int
    key: bytes
    day: int
    rating: int
    # -1 for none.
    score: int
    flow: int
    ms: int
    file: int
    offset: int


PACKED = struct.Struct("=qq16sibbbxIIq")
STUDIED, CRAMMED, IMPORTED = 0, 1, 2
FLOW_NAMES = ("", CRAM, IMPORT)

# Slices that take one field from every footprint without unpacking the rest: of `array("q", trail)`,
_WORDS = PACKED.size // 8
UTCS, SEQS, KEY_STARTS, VERDICTS = (slice(word, None, _WORDS) for word in (0, 1, 2, 4))
# of `array("I", trail)`,
DAYS, TIMES = (slice(half, None, 2 * _WORDS) for half in (8, 10))
# and of the trail itself.
RATINGS, FLOWS = (slice(byte, None, PACKED.size) for byte in (36, 38))
# A verdict is a day, rating, score and flow as one number.
VERDICT = struct.Struct("=ibbbx")


def footprints(trail: bytes) -> list[Footprint]:
    return list(map(Footprint._make, PACKED.iter_unpack(trail)))


def trail_of(prints: Iterable[Footprint]) -> bytes:
    return b"".join(starmap(PACKED.pack, prints))


def keys_in(trail: bytes) -> list[str]:
    return [fields[2].decode() for fields in PACKED.iter_unpack(trail)]


def key_start(key: bytes) -> int:
    return array("q", key)[0]


def sorted_out(trail: bytes, undone: Container[bytes] = ()) -> tuple[bytes, bytes]:
    """In order: the ratings that stand, and those that were undone or repeat another."""
    standing: dict[bytes, bytes] = {}
    aside = []
    for fields, start in sorted(zip(PACKED.iter_unpack(trail), range(0, len(trail), PACKED.size), strict=True)):
        if fields[2] in undone or fields[2] in standing:
            aside.append(trail[start : start + PACKED.size])
        else:
            standing[fields[2]] = trail[start : start + PACKED.size]
    return b"".join(standing.values()), b"".join(aside)
