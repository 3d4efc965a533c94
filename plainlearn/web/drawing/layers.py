"""Laying a graph out in layers, after Sugiyama. Edges run along the flow, and a layer lies across it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

_GAP_ACROSS, _GAP_ALONG, _SWEEPS = 14, 22, 4
_MOST_BOXES = 3000


class Size(NamedTuple):
    across: float
    along: float


@dataclass(slots=True, eq=False)
class Box:
    """A node, an edge's label, or a point that an edge passes. Its place is that of its middle."""

    size: Size
    rank: int
    across: float = 0
    along: float = 0
    # Of its layer, which is that of the longest box there.
    depth: float = 0
    before: list["Box"] = field(default_factory=list)
    after: list["Box"] = field(default_factory=list)


class Layout(NamedTuple):
    nodes: list[Box]
    # For each edge: its start, the boxes that it passes, and its end. The middle one is its label's.
    routes: list[list[Box]]
    size: Size


def lay_out(nodes: Sequence[Size], edges: Sequence[tuple[int, int, Size]]) -> Layout | None:
    """None if it is too tangled to be of use. Nodes take the even layers, which leaves the odd ones for labels."""
    ranks = _ranks(len(nodes), [(start, end) for start, end, _label in edges])
    if len(nodes) + sum(abs(ranks[start] - ranks[end]) + 1 for start, end, _label in edges) > _MOST_BOXES:
        return None
    boxes = [Box(size, rank) for size, rank in zip(nodes, ranks, strict=True)]
    routes = [_route(boxes[start], boxes[end], label) for start, end, label in edges]
    by_rank: defaultdict[int, list[Box]] = defaultdict(list)
    for box in [*boxes, *(box for route in routes for box in route[1:-1])]:
        by_rank[box.rank].append(box)
    layers = [by_rank[rank] for rank in sorted(by_rank)]
    _spread(layers)
    least = min(box.across - box.size.across / 2 for layer in layers for box in layer)
    along = 0.0
    for layer in layers:
        depth = max(box.size.along for box in layer)
        for box in layer:
            box.across, box.along, box.depth = box.across - least, along + depth / 2, depth
        along += depth + _GAP_ALONG
    across = max(box.across + box.size.across / 2 for layer in layers for box in layer)
    return Layout(boxes, routes, Size(across, along - _GAP_ALONG))


def _ranks(count: int, edges: Sequence[tuple[int, int]]) -> list[int]:
    """The longest way to each node, leaving out the edges that close a circle."""
    leaving, earlier = defaultdict(list), dict[int, list[int]]()
    for start, end in edges:
        leaving[start].append(end)

    def walk(node: int, path: frozenset[int]) -> None:
        earlier[node] = []
        for end in leaving[node]:
            if end not in earlier:
                walk(end, path | {end})
            if end not in path:
                earlier[end].append(node)

    for node in range(count):
        if node not in earlier:
            walk(node, frozenset([node]))
    ranks = [0] * count
    for node in TopologicalSorter(earlier).static_order():
        ranks[node] = max((ranks[start] + 2 for start in earlier[node]), default=0)
    return ranks


def _route(start: Box, end: Box, label: Size) -> list[Box]:
    step = 1 if end.rank >= start.rank else -1
    passed = [Box(Size(0, 0), rank) for rank in range(start.rank + step, end.rank, step) or [start.rank + 1]]
    passed[len(passed) // 2].size = label
    for one, other in pairwise(route := [start, *passed, end]):
        upper, lower = (one, other) if one.rank < other.rank else (other, one)
        upper.after.append(lower)
        lower.before.append(upper)
    return route


def _spread(layers: list[list[Box]]) -> None:
    """Each box moves toward its neighbours in the layer before, then after, by turns. Crossings go as they do."""
    for layer in layers:
        _place(layer, [0] * len(layer))
    for sweep in range(2 * _SWEEPS):
        for layer in reversed(layers) if sweep % 2 else layers:
            near = {box: (box.after if sweep % 2 else box.before) or [box] for box in layer}
            wanted = {box: fmean(other.across for other in others) for box, others in near.items()}
            layer.sort(key=lambda box: round(wanted[box], 3))
            _place(layer, [wanted[box] for box in layer])


def _place(layer: list[Box], wanted: Sequence[float]) -> None:
    """As near as they can be to where they want, in this order: boxes that would overlap move as one block."""
    offsets = [0.0]
    for one, other in pairwise(layer):
        offsets.append(offsets[-1] + (one.size.across + other.size.across) / 2 + _GAP_ACROSS)
    blocks: list[tuple[float, int]] = []
    for place, offset in zip(wanted, offsets, strict=True):
        total, count = place - offset, 1
        while blocks and blocks[-1][0] / blocks[-1][1] > total / count:
            total, count = total + blocks[-1][0], count + blocks.pop()[1]
        blocks.append((total, count))
    shifts = (total / count for total, count in blocks for _box in range(count))
    for box, offset, shift in zip(layer, offsets, shifts, strict=True):
        box.across = offset + shift
