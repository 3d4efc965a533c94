"""What a card was made from, where that is a template and a note's fields, or a box on a picture."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple
from zlib import crc32

from plainlearn.history.events import Described, DescribedPart
from plainlearn.workspace.content import OCCLUSION


class Origin(NamedTuple):
    """As `DescribedPart` has it. A box shows three values: its picture's file name, its own name and its place."""

    template: str
    templates: tuple[str, ...]
    wording: int
    shown: tuple[int, ...]
    unshown: tuple[int, ...]

    @property
    def values(self) -> set[int]:
        return {*self.shown, *self.unshown}

    def is_note_of(self, later: "Origin") -> bool:
        """Whether the later card's note still has all that this one showed, or has only lost fields."""
        return bool(self.shown) and (later.values.issuperset(self.shown) or later.values <= self.values)


def origin_of(back: str, details: Mapping[str, Any]) -> Origin | None:
    if picture := details.get(OCCLUSION):
        name = picture["image"].rpartition("/")[2]
        return Origin("", (), 0, _checksums([f"picture {name}", f"box {back}", str(picture["boxes"][back])]), ())
    if "template" not in details:
        return None
    fields = details["note"]
    shown = _checksums(fields.get(name, "") for name in details["shown"])
    unshown = tuple(value for value in _checksums(fields.values()) if value not in shown)
    return Origin(details["template"], tuple(details["templates"]), details["wording"], shown, unshown)


def described_origin(event: Described) -> Origin | None:
    if not isinstance(event, DescribedPart):
        return None
    return Origin(event.template, tuple(event.templates), event.wording, tuple(event.shown), tuple(event.unshown))


def _checksums(texts: Iterable[str]) -> tuple[int, ...]:
    return tuple(sorted({crc32(" ".join(text.split()).encode(errors="replace")) for text in texts if text}))
