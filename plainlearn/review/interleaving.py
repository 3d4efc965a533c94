"""Ordering cards so that neighbours come from different materials."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


def interleave(items: Sequence[Item], material: Callable[[Item], str], chance: random.Random) -> list[Item]:
    """A random order with as few neighbours of one material as any order has."""
    waiting, left = chance.sample(items, len(items)), Counter(map(material, items))
    order: list[Item] = []
    last = None
    while waiting:
        # The next card may be any that leaves the best outcome within reach.
        clashes = {name: (name == last) + _fewest_clashes(left - Counter([name]), name) for name in +left}
        best = min(clashes.values())
        order.append(waiting.pop(next(i for i, item in enumerate(waiting) if clashes[material(item)] == best)))
        last = material(order[-1])
        left[last] -= 1
    return order


def _fewest_clashes(left: Counter[str], last: str) -> int:
    """A material clashes once for each card that the others are too few to keep apart."""
    total = left.total()
    return max([0, *(2 * count - total - 1 + (name == last) for name, count in left.items())])
