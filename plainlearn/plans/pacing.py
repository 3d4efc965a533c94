"""Sharing passages out over days: how much a day holds, and where it is best to stop."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from plainlearn.plans.chapters import Passage

# What it costs to stop before a chapter, a section, a subsection and so on. One more day costs 1.
_BEFORE_HEADING = (0, 0.2, 0.35, 0.45)
_WITHIN_SECTION, _AFTER_LEAD_IN = 0.7, 2.5
# For each end of a day that lies inside a chapter, if the day also holds some of another chapter.
_STRADDLING = 0.5
_LEAD_IN_MINUTES = 0.6
# A section that takes less is never cut.
_LEAST_CUT_MINUTES = 4
# A day's candidates for its start are this many pieces back at most, which keeps the time linear.
_MOST_PIECES = 300
_TRIES, _PRESSED = 14, 0.05
Run = list[Passage]


class Piece(NamedTuple):
    """A passage, or one paragraph of a long one."""

    passage: Passage
    start: int
    stop: int | None
    minutes: float
    # Of ending a day just before it.
    cost: float


def feynman_minutes(daily_minutes: int) -> float:
    return min(daily_minutes / 4, 10)


def reading_minutes(daily_minutes: int) -> float:
    return daily_minutes - feynman_minutes(daily_minutes)


def shared_out(passages: Sequence[Passage], most_minutes: float, days: int = 0) -> list[Run]:
    """Over that many `days` if they can be filled and are enough, and otherwise over as many as it takes."""
    total = sum(passage.minutes for passage in passages)
    longest = min(most_minutes, max(1.5 * total / days, _LEAST_CUT_MINUTES)) if days else most_minutes
    pieces = list(_pieces(passages, longest))
    cuts = _cuts_for(pieces, most_minutes, days) if days else _cuts(pieces, most_minutes, most_minutes)
    return [_joined(pieces[start:end]) for start, end in pairwise(cuts)]


def fewest_days(passages: Sequence[Passage], most_minutes: float) -> int:
    return len(_fewest_cuts(list(_pieces(passages, most_minutes)), most_minutes)) - 1


def first_run(passages: Sequence[Passage], most_minutes: float) -> Run:
    """As much as fits, less what it takes to stop at a good place."""
    pieces, minutes = list[Piece](), 0.0
    for piece in _pieces(passages, most_minutes):
        pieces.append(piece)
        if (minutes := minutes + piece.minutes) > most_minutes and len(pieces) > 1:
            sums = [0, *accumulate(piece.minutes for piece in pieces)]
            end = min(range(1, len(pieces)), key=lambda end: pieces[end].cost - 2 * sums[end] / most_minutes)
            return _joined(pieces[:end])
    return _joined(pieces)


def _pieces(passages: Iterable[Passage], longest: float) -> Iterator[Piece]:
    last = None
    for passage in passages:
        cost = _BEFORE_HEADING[min(passage.depth, len(_BEFORE_HEADING) - 1)]
        if last and last.whole in passage.holders and last.minutes < _LEAD_IN_MINUTES:
            cost = _AFTER_LEAD_IN
        last = passage
        if passage.minutes <= longest or len(passage.paragraphs) < 2:
            yield Piece(passage, passage.start, passage.stop, passage.minutes, cost)
            continue
        for number, paragraph in list(enumerate(passage.paragraphs))[passage.start : passage.stop]:
            if number > passage.start:
                is_led_in = passage.paragraphs[number - 1].markdown.endswith((":", "："))
                is_shown = paragraph.kind not in ("paragraph", "definition")
                cost = _AFTER_LEAD_IN if is_led_in or is_shown else _WITHIN_SECTION
            yield Piece(passage, number, number + 1, passage.whole.paragraph_minutes[number], cost)


def _cuts(pieces: Sequence[Piece], most: float, aim: float, straddling: float = _STRADDLING) -> list[int]:
    """The cheapest way, where days that are even and near the `aim` cost least."""
    best = [(0.0, 0)]
    for end in range(1, len(pieces) + 1):
        minutes, cheapest, last = 0.0, (math.inf, 0), pieces[end - 1].passage.chapter
        ends_inside = end < len(pieces) and pieces[end].passage.chapter is last
        for start in range(end - 1, max(end - _MOST_PIECES, 0) - 1, -1):
            if (minutes := minutes + pieces[start].minutes) > most and start < end - 1:
                break
            cost = best[start][0] + 1 + pieces[start].cost + (minutes / aim) ** 2
            if (first := pieces[start]).passage.chapter is not last:
                cost += straddling * (ends_inside + bool(first.passage.index or first.start))
            if cost < cheapest[0]:
                cheapest = (cost, start)
        best.append(cheapest)
    cuts = [len(pieces)]
    while cuts[-1]:
        cuts.append(best[cuts[-1]][1])
    return cuts[::-1]


def _cuts_for(pieces: Sequence[Piece], most: float, days: int) -> list[int]:
    low, high = 0.05, 4 * most
    if len(cuts := _cuts(pieces, most, high)) - 1 > days:
        pressed = _fewest_cuts(pieces, most)
        return _halved(pieces, pressed, days) if len(pressed) - 1 <= days else _cuts(pieces, most, most)
    for _try in range(_TRIES):
        if len(cuts) - 1 == days:
            break
        aim = math.sqrt(low * high)
        if len(tried := _cuts(pieces, most, aim)) - 1 > days or _leaves_a_heading_alone(pieces, tried):
            low = aim
        else:
            cuts, high = tried, aim
    return _halved(pieces, cuts, days)


def _fewest_cuts(pieces: Sequence[Piece], most: float) -> list[int]:
    """Where the days are barely enough, a good place to stop has to give way."""
    pressed = [piece._replace(cost=piece.cost * _PRESSED) for piece in pieces]
    return _cuts(pressed, most, 4 * most, _STRADDLING * _PRESSED)


def _halved(pieces: Sequence[Piece], cuts: list[int], days: int) -> list[int]:
    while len(cuts) - 1 < days and (halving := _best_halving(pieces, cuts)):
        cuts = sorted([*cuts, halving])
    return cuts


def _leaves_a_heading_alone(pieces: Sequence[Piece], cuts: Sequence[int]) -> bool:
    return any(pieces[cut].cost == _AFTER_LEAD_IN for cut in cuts[1:-1])


def _best_halving(pieces: Sequence[Piece], cuts: Sequence[int]) -> int | None:
    sums = [0, *accumulate(piece.minutes for piece in pieces)]
    gains = (
        ((sums[cut] - sums[start]) * (sums[end] - sums[cut]) / (1 + pieces[cut].cost), cut)
        for start, end in pairwise(cuts)
        for cut in range(start + 1, end)
        if pieces[cut].cost < _AFTER_LEAD_IN
    )
    gain, cut = max(gains, default=(0, None))
    return cut if gain else None


def _joined(pieces: Iterable[Piece]) -> Run:
    groups = (list(group) for _passage, group in groupby(pieces, lambda piece: piece.passage))
    return [group[0].passage.cut(group[0].start, group[-1].stop) for group in groups]
