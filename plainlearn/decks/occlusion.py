"""Image occlusion: a picture and named boxes on it, each of which is a card."""

import math
import posixpath
import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from plainlearn.decks.header import Header
from plainlearn.decks.notes import NoteReader
from plainlearn.workspace import values
from plainlearn.workspace.content import OCCLUSION, Content
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.media import media_type
from plainlearn.workspace.messages import _
from plainlearn.workspace.yamltext import Node

RECTANGLE, ELLIPSE, POLYGON = "rectangle", "ellipse", "polygon"
KEYS = ("image", "header", "extra", "tags", "hide", "size", "boxes", "covers", "labels")
_LETTERS = 5.0
_SHAPE = re.compile(r"(?i)(rect(?:angle)?|ellipse|polygon)?([-+0-9.,%\s]+?)(?:turn\s+(-?[0-9]{1,3}(?:\.[0-9]+)?))?")


class Shape(NamedTuple):
    kind: str
    # In percent of the picture: left, top, width and height, or for a polygon each corner's two.
    numbers: Sequence[float]
    # Degrees clockwise, about the top left corner of its bounds.
    turn: float = 0

    @property
    def bounds(self) -> tuple[float, float, float, float]:
        if self.kind != POLYGON:
            return self.numbers[0], self.numbers[1], self.numbers[2], self.numbers[3]
        across, down = self.numbers[::2], self.numbers[1::2]
        return min(across), min(down), max(across) - min(across), max(down) - min(down)

    def __str__(self) -> str:
        numbers = [f"{round(number, 3):g}" for number in self.numbers]
        if self.kind == POLYGON:
            numbers = [f"{x},{y}" for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        turn = [f"turn {round(self.turn, 2):g}"] if self.turn else []
        return " ".join([*([] if self.kind == RECTANGLE else [self.kind]), *numbers, *turn])


class Label(NamedTuple):
    """Words that are always shown. The measures are in percent, and `size` is the height of its letters."""

    text: str
    left: float
    top: float
    size: float = _LETTERS


class Occlusion(NamedTuple):
    image: str
    boxes: Mapping[str, Sequence[Shape]]
    header: str = ""
    extra: str = ""
    tags: Sequence[str] = ()
    # Whether the boxes that are not asked for are covered too.
    hides_all: bool = True
    # These are always covered, and never asked for.
    covers: Sequence[Shape] = ()
    labels: Sequence[Label] = ()

    def masks(self, asked: str) -> list[tuple[Shape, bool]]:
        """What a card draws, each with whether it is asked for. Those come last, and so lie on top."""
        others = [shape for name, own in self.boxes.items() if name != asked and self.hides_all for shape in own]
        return [*((shape, False) for shape in (*self.covers, *others)), *((shape, True) for shape in self.boxes[asked])]


def occlusion_of(details: Mapping[str, Any]) -> Occlusion:
    """From a card's details. Its tags are the card's."""
    stored = details[OCCLUSION]
    return Occlusion(
        stored["image"],
        {name: [Shape(*shape) for shape in shapes] for name, shapes in stored["boxes"].items()},
        stored["header"],
        details.get("extra", ""),
        (),
        stored["hides_all"],
        [Shape(*shape) for shape in stored["covers"]],
        [Label(*label) for label in stored["labels"]],
    )


def read_occlusion(item: Node, text: str, header: Header, notes: NoteReader) -> None:
    """`text` is the whole deck, and `header` has the item's tags."""
    given = {key.lower(): node for key, node in item.value.items()} if isinstance(item.value, dict) else {}
    for key in (key for key in given if key not in KEYS):
        message = _("a picture has no '{key}'; its keys are {names}", key=key, names=", ".join(KEYS))
        notes.report(given[key].line, message, "warning")
    try:
        picture = _Parser(given, item.line, text, notes).picture()
    except LearnError as error:
        notes.problems.append(error.as_problem(notes.file))
        return
    stored = {name: value for name, value in picture._asdict().items() if name not in ("extra", "tags")}
    if not notes.fits(str(stored), item.line) or not notes.siblings_fit(len(picture.boxes), str(stored), item.line):
        return
    path = posixpath.normpath(posixpath.join(posixpath.dirname(notes.file), picture.image))
    start, note = len(notes.cards), "\0".join((path, *picture.boxes))
    for name, shapes in picture.boxes.items():
        # Whoever gets only the text can still tell which part is meant, by the W3C's media fragment.
        part = ",".join(f"{round(number, 1):g}" for number in shapes[0].bounds)
        front = f"{picture.header}\n\n![]({quote(picture.image)}#xywh=percent:{part})".lstrip()
        card = Content(OCCLUSION, front, name, item.line, header.deck, header.tags, note, f"{path}\0{name}")
        notes.cards.append(card._replace(details={OCCLUSION: stored}))
    notes.add_extra(start, picture.extra, item.line)


class _Parser:
    def __init__(self, given: Mapping[str, Node], line: int, text: str, notes: NoteReader) -> None:
        self._given, self._line, self._text, self._notes = given, line, text, notes
        self._size = (100.0, 100.0)

    def picture(self) -> Occlusion:
        image = unquote(self._words("image"))
        if not (media_type(image) or "").startswith("image/") or "://" in image:
            raise self._fault("image", _("'image' must be the path of a picture in the workspace, such as heart.png"))
        if "size" in self._given:
            if not (size := re.fullmatch(r"([1-9][0-9]{0,5}) *[x×, ] *([1-9][0-9]{0,5})", self._words("size"))):
                raise self._fault("size", _("'size' must be the picture's width and height in pixels, such as 800x600"))
            self._size = (float(size[1]), float(size[2]))
        boxes: dict[str, list[Shape]] = {}
        if not (named := self._named("boxes")):
            raise self._fault(
                "boxes", _("write each box below 'boxes:' as its name and place, such as 'aorta: 10 20 30 15'")
            )
        for name, node in named:
            if shapes := self._shapes(node):
                boxes.setdefault(name, []).extend(shapes)
        hide = values.parse_known(self._given, {"hide": values.one_of("all", "one")}, *self._report).get("hide")
        covers = self._shapes(self._given["covers"]) if "covers" in self._given else []
        labels = [label for name, node in self._named("labels") for label in self._labels(name, node)]
        return Occlusion(image, boxes, self._words("header"), self._words("extra"), (), hide != "one", covers, labels)

    @property
    def _report(self) -> tuple[str, list[Any]]:
        return self._notes.file, self._notes.problems

    def _words(self, key: str) -> str:
        return self._given[key].text(self._text).strip() if key in self._given else ""

    def _fault(self, key: str, message: str) -> LearnError:
        return LearnError(message, self._notes.file, self._given[key].line if key in self._given else self._line)

    def _named(self, key: str) -> list[tuple[str, Node]]:
        """A mapping, or a list of mappings."""
        node = self._given.get(key) or Node([], 0)
        named = []
        for part in node.value if isinstance(node.value, list) else [node]:
            if not isinstance(part.value, dict) or not all(name.strip() for name in part.value):
                raise self._fault(
                    key, _("write each box below 'boxes:' as its name and place, such as 'aorta: 10 20 30 15'")
                )
            named += [(" ".join(name.split()), child) for name, child in part.value.items()]
        return named

    def _places(self, node: Node) -> list[tuple[int, str]]:
        """A list of bare numbers is one place."""
        if not isinstance(node.value, list):
            return [(node.line, node.text(self._text))]
        places = [(child.line, child.text(self._text).strip("[] ")) for child in node.value]
        if all(" " not in words for _line, words in places):
            return [(node.line, " ".join(words for _line, words in places))]
        return places

    def _shapes(self, node: Node) -> list[Shape]:
        """None if one is at fault, since a card must not show a part of its answer."""
        shapes = []
        for line, words in self._places(node):
            found = _SHAPE.fullmatch(words.strip()[:20_000])
            kind = found[1].lower() if found and found[1] and found[1][0] not in "rR" else RECTANGLE
            shape = Shape(kind, self._numbers(found[2]) if found else [], float(found[3] or 0) if found else 0)
            count = len(shape.numbers)
            if not ((count >= 6 and count % 2 == 0) if kind == POLYGON else count == 4) or min(shape.bounds[2:]) <= 0:
                message = _(
                    "give a box's left, top, width and height, as in '10 20 30 15' or 'ellipse 10 20 30 15',"
                    " or its corners, as in 'polygon 1,1 9,1 5,8'"
                )
                self._notes.report(line, message)
                return []
            left, top, width, height = shape.bounds
            if not shape.turn and (
                max(left, top) >= 100 or min(left + width, top + height) <= 0 or max(width, height) > 150
            ):
                message = _("this box lies outside the picture; give percent, or add the picture's 'size' for pixels")
                self._notes.report(line, message)
                return []
            shapes.append(shape)
        return shapes

    def _labels(self, name: str, node: Node) -> list[Label]:
        labels = []
        for line, words in self._places(node):
            if len(numbers := self._numbers(words, "xyy")) in (2, 3):
                labels.append(Label(name, *numbers))
            else:
                self._notes.report(line, _("give a label's left and top, and perhaps the height of its letters"))
        return labels

    def _numbers(self, words: str, axes: str = "xy") -> list[float]:
        numbers = []
        for place, word in enumerate(words.replace(",", " ").split()):
            whole = 100 if word.endswith("%") else self._size[axes[place % len(axes)] == "y"]
            try:
                numbers.append(round(float(word.removesuffix("%")) * 100 / whole, 3))
            except ValueError:
                return []
        return numbers if all(map(math.isfinite, numbers)) else []
