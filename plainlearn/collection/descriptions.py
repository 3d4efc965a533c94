"""The `card` events that history needs in order to follow cards through edits."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from plainlearn.collection.card import Card
from plainlearn.collection.database import AMONG, listed
from plainlearn.collection.index import Index

_MOST_BESIDE = 20
_OTHERS = "FROM cards AS other WHERE other.{0} = own.{0} AND other.id != own.id"
# The other cards with its question, its siblings with its answer, its neighbours, and whether its answer is shared.
_SURROUNDINGS = f"""
SELECT version,
    (SELECT group_concat(version) FROM (SELECT version {_OTHERS.format("question_key")} LIMIT {_MOST_BESIDE})),
    (SELECT group_concat(version) {_OTHERS.format("note")} AND +other.answer_key = own.answer_key),
    (SELECT group_concat(version) {_OTHERS.format("file")} AND position IN (own.position - 1, own.position + 1)),
    EXISTS (SELECT 1 {_OTHERS.format("answer_key")} AND NOT coalesce(other.note = own.note, 0))
FROM cards AS own WHERE live AND version IN {AMONG}
"""


def due_descriptions(
    index: Index, cards: Mapping[str, Card], card_ids: Mapping[str, str]
) -> Iterator[tuple[str, dict[str, Any]]]:
    """By version, each card's fields, unless history's latest are of its version and file and know its look-alikes.

    `card_ids` gives the card of every version of these cards.
    """
    query = f"SELECT version, data FROM events WHERE +type = 'card' AND version IN {AMONG} ORDER BY utc, seq, key"
    latest = {card_ids[version]: (version, data) for version, data in index.rows(query, listed(card_ids))}
    surroundings = {row[0]: row[1:] for row in index.rows(_SURROUNDINGS, listed(cards))}
    for version, card in cards.items():
        described, data = latest.get(card_ids[version], (None, ""))
        known = json.loads(data) if described == version else {}
        same_question, same_answer, neighbours, shared = surroundings.get(version, (None, None, None, False))
        alike = _versions(same_question) + _versions(same_answer)
        noticed = all(other in str(known.get("beside")) for other in alike) and (known.get("shared") or not shared)
        if known.get("file") == card.file and noticed:
            continue
        fields: dict[str, Any] = {"front": card.front, "back": card.back, "kind": card.kind, "file": card.file}
        extras = {
            "note": card.note and f"{card.note:x}",
            "beside": sorted({*alike, *_versions(neighbours)}),
            "shared": bool(shared),
        }
        yield version, fields | {name: value for name, value in extras.items() if value}


def _versions(joined: str | None) -> list[str]:
    return joined.split(",") if joined else []
