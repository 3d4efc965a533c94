"""Turning history's lines into packed ratings and rows.

A rebuild spends much of its time here. So beside the plain way there is a quick one, for lines as we write them.
"""

import codecs
from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from functools import cache
from itertools import accumulate
from typing import Annotated, Any

from plainlearn.collection.events import KEY_LENGTH, key_of
from plainlearn.collection.footprints import FLOW_NAMES, PACKED, STUDIED
from plainlearn.scheduling.memory import RATINGS
from plainlearn.workspace import history

_FLOWS: dict[str | None, int] = {name: code for code, name in enumerate(FLOW_NAMES)}
_RATINGS = {word: int(rating) for word, rating in RATINGS.items()}
# A longer line could hold what only the quick decoder gets through, such as a number of 5,000 digits.
_LONG = 1500
_YEAR_8000 = 190_000_000_000_000_000
_LONGEST_MS = (1 << 32) - 1
# A higher number is taken for damage, and does not push up those of later events.
_HIGHEST_SEQ = (1 << 61) - 1


class LineReader:
    def __init__(self, trails: defaultdict[str, bytearray], seq: int) -> None:
        self._trails = trails
        self.seq = seq
        # For the table `events`.
        self.rows: list[tuple[Any, ...]] = []

    def read(self, texts: Sequence[bytes], file: int, start: int) -> list[int]:
        """Take lines that begin at an offset of a file. Returns the indexes of those that are no events."""
        offsets = accumulate((len(text) + 1 for text in texts), initial=start)
        return [i for i, (text, at) in enumerate(zip(texts, offsets, strict=False)) if not self._take(text, file, at)]

    def _take(self, text: bytes, file: int, offset: int) -> bool:
        text = text.removeprefix(codecs.BOM_UTF8)
        if not (event := history.decode(text)):
            return False
        if self.seq < event.seq <= _HIGHEST_SEQ:
            self.seq = event.seq
        word, flow, score, ms, target = map(event.fields.get, ("rating", "flow", "score", "ms", "target"))
        key, day, flow = key_of(event.id), event.day.toordinal(), flow if type(flow) is str else None
        if event.type == "rating" and event.version and type(word) is str and word in _RATINGS:
            score = int(score) if score is not None and type(score) in (int, float) and 0 <= score <= 10 else -1
            ms = ms if type(ms) is int and 0 <= ms <= _LONGEST_MS else 0
            verdict = (day, _RATINGS[word], score, _FLOWS.get(flow, STUDIED))
            self._trails[event.version] += PACKED.pack(
                event.instant, event.seq, key.encode(), *verdict, ms, file, offset
            )
        else:
            target = key_of(target) if event.type == "undo" and type(target) is str else None
            self.rows.append(
                (key, file, event.instant, event.seq, day, event.type, event.version, flow, target, text.decode())
            )
        return True

    def read_quickly(self, chunk: bytes, texts: Sequence[bytes], file: int, start: int) -> list[int]:
        """As `read`, given also the chunk that the lines came from."""
        trails, rows, pack, flow_of, ratings = self._trails, self.rows, PACKED.pack, _FLOWS.get, _RATINGS
        moment, epoch, days = datetime.fromisoformat, history.EPOCH, _DAYS
        offset, highest, faulty = start, 0, []
        for index, (line, text) in enumerate(zip(_decoded(chunk, texts), texts, strict=True)):
            try:
                since, seq, key, day = moment(line.at) - epoch, line.seq, line.id.encode(), days[line.day]
                utc = (since.days * 86400 + since.seconds) * 1_000_000 + since.microseconds
                if not 0 < utc < _YEAR_8000 or len(key) != KEY_LENGTH or not line.card or len(text) > _LONG:
                    raise ValueError
                if line.type == "rating":
                    rating, flow = ratings[line.rating], flow_of(line.flow, STUDIED)
                    packed = pack(utc, seq, key, day, rating, line.score, flow, line.ms, file, offset)
                    trails[line.version or line.card] += packed
                elif line.type == "undo":
                    raise ValueError
                else:
                    version = line.version or line.card
                    rows.append((line.id, file, utc, seq, day, line.type, version, line.flow, None, text.decode()))
                if seq > highest:
                    highest = seq
            except (ValueError, TypeError, KeyError, AttributeError):
                if not self._take(text, file, offset):
                    faulty.append(index)
            offset += len(text) + 1
        self.seq = max(self.seq, highest)
        return faulty


class _Days(dict[str, int]):
    def __missing__(self, text: str) -> int:
        day = date.fromisoformat(text)
        if not 1900 < day.year < 9000:
            raise ValueError(text)
        return self.setdefault(text, day.toordinal())


_DAYS = _Days()


def _decoded(chunk: bytes, texts: Sequence[bytes]) -> Sequence[Any]:
    """For each line its fields, or None if it is at all unusual."""
    decoder = _decoder()
    try:
        # The decoder does not check the text of the fields that it skips. It does refuse half a surrogate pair.
        chunk.decode()
        lines: list[Any] = decoder.decode_lines(chunk)
        if len(lines) == len(texts):
            return lines
    except (ValueError, RecursionError):
        pass

    def alone(text: bytes) -> Any:
        try:
            return decoder.decode(text.decode())
        except (ValueError, RecursionError):
            return None

    return list(map(alone, texts))


@cache
def _decoder() -> Any:
    import msgspec

    class Line(msgspec.Struct, gc=False):
        id: Annotated[str, msgspec.Meta(min_length=KEY_LENGTH)]
        at: str
        day: str
        type: str
        seq: Annotated[int, msgspec.Meta(ge=0, le=_HIGHEST_SEQ)] = 0
        card: str = ""
        version: Annotated[str, msgspec.Meta(min_length=1)] = ""
        rating: str = ""
        flow: str | None = None
        score: Annotated[int, msgspec.Meta(ge=0, le=10)] = -1
        ms: Annotated[int, msgspec.Meta(ge=0, le=_LONGEST_MS)] = 0

    return msgspec.json.Decoder(Line)
