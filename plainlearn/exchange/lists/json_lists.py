"""JSON files: our own export, and lists of words or of records."""

import json
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.exchange.lists.importing import import_tables
from plainlearn.exchange.lists.rows import Row, Table
from plainlearn.exchange.own import document
from plainlearn.exchange.transfer import Imported, ImportRequest
from plainlearn.vocab.shards import depth_of, finite_number
from plainlearn.workspace import limits
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_MOST_COLUMNS = 64


def import_json(collection: Collection, request: ImportRequest, text: str) -> Imported:
    place = str(request.path)
    lines = [line for line in text.split("\n") if line.strip()]
    one_a_line = lines[1:] and all(line.startswith("{") and line.rstrip().endswith("}") for line in lines)
    value = _parsed(f"[{','.join(lines)}]" if one_a_line else text, place)
    value = value if isinstance(value, dict | list) else []
    if isinstance(value, dict) and document.MARK in value:
        return document.import_document(collection, request, value)
    if isinstance(value, dict) and len(lists := [v for v in value.values() if isinstance(v, list)]) == 1:
        value = lists[0] if all(isinstance(record, dict) for record in lists[0]) else value
    if isinstance(value, dict):
        value = [{"word": k, **v} if isinstance(v, dict) else {"front": k, "back": v} for k, v in value.items()]
    names = list(dict.fromkeys(key for record in value if isinstance(record, dict) for key in record))[:_MOST_COLUMNS]
    cells = (
        [record.get(name) for name in names]
        if isinstance(record, dict)
        else record
        if type(record) is list
        else [record]
        for record in value
    )
    rows = [Row(number, texts) for number, row in enumerate(cells, 1) if any(texts := [_text(cell) for cell in row])]
    return import_tables(collection, request, [Table(place, rows, names=names)])


def _parsed(text: str, place: str) -> Any:
    try:
        value = json.loads(text, parse_constant=finite_number, parse_float=finite_number)
        if "\\ud" in text.lower():
            json.dumps(value, ensure_ascii=False).encode()
        if depth_of(value) > limits.NESTING + 5:
            raise RecursionError
    except RecursionError:
        raise LearnError(_("this is nested more than {depth} deep; flatten it", depth=limits.NESTING), place) from None
    except ValueError as error:
        cause = getattr(error, "msg", getattr(error, "reason", "number"))
        message = _("this is not valid JSON ({cause}); check the commas, quotes and brackets", cause=cause)
        raise LearnError(message, place, getattr(error, "lineno", 1)) from None
    return value


def _text(value: object) -> str:
    if isinstance(value, dict):
        return " ".join(filter(None, map(_text, value.values())))
    if isinstance(value, list):
        return "\n".join(filter(None, map(_text, value)))
    return "" if value is None else str(value).strip()
