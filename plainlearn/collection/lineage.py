"""Which versions are one card, by the links in history."""

from collections.abc import Container, Iterable
from typing import NamedTuple


class Link(NamedTuple):
    """A `link` or `unlink` event."""

    joins: bool
    old: str
    new: str
    by_hand: bool


class Lineage:
    """A forest of versions. A tree is one card, whose id is its root.

    Links take effect in order, so of two rivals the earlier wins. A link has no effect if its new version has
    inherited already, or if it would make one card of two that both stand in the files.
    """

    def __init__(self, links: Iterable[Link], present: Container[str]) -> None:
        self._present = present
        self._parent: dict[str, str] = {}
        self._shortcut: dict[str, str] = {}
        self._inhabited: set[str] = set()
        self.refused: set[tuple[str, str]] = set()
        standing: dict[tuple[str, str], None] = {}
        for link in links:
            pair = (link.old, link.new)
            if not link.joins:
                standing.pop(pair, None)
                self.refused.add(pair)
            elif link.by_hand or pair not in self.refused:
                standing.setdefault(pair)
                self.refused.discard(pair)
        for old, new in standing:
            self.join(old, new)

    def join(self, old: str, new: str) -> None:
        root = self.card(old)
        if new in self._parent or root == new or (self.is_present(root) and self.is_present(new)):
            return
        if self.is_present(old) or self.is_present(new):
            self._inhabited.add(root)
        self._parent[new] = old
        self._shortcut[new] = root

    def card(self, version: str) -> str:
        while version in self._shortcut:
            above = self._shortcut[version]
            self._shortcut[version] = self._shortcut.get(above, above)
            version = above
        return version

    def is_present(self, version: str) -> bool:
        """Whether any version of this version's card stands in the files."""
        root = self.card(version)
        return root in self._inhabited or root in self._present

    def parent(self, version: str) -> str | None:
        return self._parent.get(version)

    def later_versions(self) -> dict[str, str]:
        return {version: self.card(version) for version in self._parent}
