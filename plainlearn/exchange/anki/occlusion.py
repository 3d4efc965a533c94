"""Image occlusion, in and out. Where a note cannot be a picture with boxes, each card is drawn with its masks on."""

import base64
import html
import math
import os
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from plainlearn.decks.occlusion import ELLIPSE, POLYGON, RECTANGLE, Label, Occlusion, Shape
from plainlearn.exchange.anki.markdown import to_markdown
from plainlearn.exchange.anki.package import AnkiCollection, AnkiNote, NoteId, PackageMedia
from plainlearn.exchange.anki.templates import Faces, NoteType
from plainlearn.exchange.notes import quoted
from plainlearn.exchange.whole_notes import SHAPES
from plainlearn.workspace.media import media_type
from plainlearn.workspace.pictures import picture_size

_ASKED, _OTHER = "#ff8e8e", "#ffeba2"
_FULL_TURN = 10_000
_SOURCE = re.compile(r"""(?i)<img[^<>]*?\ssrc=(?:"([^"]*)"|'([^']*)'|([^\s>]+))""")
# The fields of the Image Occlusion Enhanced add-on, which keeps each question's masks in a file.
_PICTURE, _MASK = "Image", "Question Mask"
OCCLUSION_TYPE = 1_767_225_600_200
# The field that our own type has beside Anki's. Its deletions are the boxes' names.
_NAMES = "Names"
_NAME = re.compile(r"\{\{c([0-9]{1,4})::(.*?)\}\}")
_NUMBER_AS_NAME = re.compile(r"(?:[0-9]+\.)?[0-9]+")
_LETTERS = 0.05


class _Picture(NamedTuple):
    name: str
    data: bytes

    def element(self, width: float, height: float) -> str:
        """An SVG that is shown as a picture may load no other file, so it holds a copy."""
        address = f"data:{media_type(self.name)};base64,{base64.b64encode(self.data).decode()}"
        return f'<image width="{width}" height="{height}" preserveAspectRatio="none" href="{address}"/>'


def is_occlusion(note: AnkiNote, note_type: NoteType) -> bool:
    if note_type.is_cloze:
        return any("::image-occlusion:" in field for field in note.fields)
    return _MASK in note_type.fields and _PICTURE in note_type.fields


def occlusion_faces(
    anki: AnkiCollection, note: AnkiNote, note_type: NoteType, media: PackageMedia
) -> Iterator[tuple[int, Faces]]:
    """By the ordinal of each card. There are none if the package lacks the picture.

    A drawing is named by its bytes, so any change to it would change the cards of decks that were imported before.
    """
    fields = dict(zip(note_type.fields, note.fields, strict=False))
    picture = _picture(fields.get(_PICTURE) or "".join(note.fields), media)
    if not picture:
        return
    width, height = picture_size(picture.data)
    if note_type.is_cloze:
        stored = anki.get_image_occlusion_note(NoteId(note.id)).note
        header, extra = stored.header, stored.back_extra
        shapes = [
            (group.ordinal, shape.shape, {item.name: item.value for item in shape.properties})
            for group in sorted(stored.occlusions, key=lambda group: group.ordinal)
            for shape in group.shapes
        ]
        masks = {
            asked - 1: "".join(_shape(kind, given, n == asked, width, height) for n, kind, given in shapes)
            for asked in {ordinal for ordinal, _kind, _given in shapes} & {card.ordinal + 1 for card in note.cards}
        }
    else:
        header, mask = fields.get("Header", ""), _picture(fields[_MASK], media)
        extra = "".join(
            f"<div>{fields.get(n, '')}</div>" for n in ("Footer", "Remarks", "Sources", "Extra 1", "Extra 2")
        )
        masks = {0: mask.element(width, height)} if mask else {}
    frame = f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
    for ordinal, drawn in sorted(masks.items()):
        question = f"{frame}\n{picture.element(width, height)}\n{drawn}</svg>\n"
        name = media.add(f"{os.path.splitext(picture.name)[0]}-{ordinal + 1}", question.encode(), ".svg")
        yield ordinal, Faces(f"<div>{header}</div>{_tag(name)}", f"{_tag(picture.name)}<div>{extra}</div>")


def picture_of(
    anki: AnkiCollection, note: AnkiNote, note_type: NoteType, link: Callable[[str], str], uses: Counter[str]
) -> tuple[Occlusion | None, dict[int, str], dict[str, str]]:
    """The picture, its boxes' names by ordinal, and its parts as Anki has them.

    A box is known by its picture and its name, so `uses` counts each picture's notes, and later ones number apart.
    """
    given = dict(zip(note_type.fields, note.fields, strict=True))
    source = _SOURCE.search(image := given.get(_PICTURE) or "".join(note.fields))
    if not note_type.is_cloze or not source:
        return None, {}, {}
    target, stored = (
        link(html.unescape(source[source.lastindex or 0])),
        anki.get_image_occlusion_note(NoteId(note.id)).note,
    )
    uses[target] += 1
    prefix = f"{uses[target]}." * (uses[target] > 1)
    stated = {int(n): " ".join(html.unescape(name).split()) for n, name in _NAME.findall(given.get(_NAMES, ""))}
    boxes: dict[str, list[Shape]] = {}
    names: dict[int, str] = {}
    covers: list[Shape] = []
    labels: list[Label] = []
    hiding: set[bool] = set()
    for group in sorted(stored.occlusions, key=lambda group: group.ordinal):
        for one in group.shapes:
            measures = {item.name: item.value for item in one.properties}
            if one.shape == "text":
                size = (_number(measures.get("fs")) or _LETTERS) * (_number(measures.get("scale")) or 1)
                place = (round(100 * n, 3) for n in (_number(measures.get("left")), _number(measures.get("top")), size))
                words = " ".join(html.unescape(measures.get("text", "")).split())
                labels += [Label(words, *place)] if words else []
            elif group.ordinal:
                name = names.setdefault(group.ordinal - 1, stated.get(group.ordinal) or f"{prefix}{group.ordinal}")
                boxes.setdefault(name, []).append(_as_shape(one.shape, measures))
                hiding.add(measures.get("oi") == "1")
            elif measures.get("oi") == "1":
                covers.append(_as_shape(one.shape, measures))
    if len(hiding) != 1:
        return None, {}, {}
    header, extra = (to_markdown(text, link=link) for text in (stored.header, stored.back_extra))
    masks = next(field for field in note.fields if "::image-occlusion:" in field)
    sources = {"image": image, "header": stored.header, "extra": stored.back_extra, SHAPES: masks}
    return Occlusion(target, boxes, header, extra, (), hiding.pop(), covers, labels), names, sources


def _as_shape(kind: str, given: Mapping[str, str]) -> Shape:
    left, top, width, height, across, down = (
        100 * _number(given.get(name)) for name in ("left", "top", "width", "height", "rx", "ry")
    )
    numbers = [left, top, 2 * across or width, 2 * down or height]
    if kind == POLYGON:
        pairs = (point.partition(",") for point in given.get("points", "").split())
        points = [(100 * _number(x), 100 * _number(y)) for x, _comma, y in pairs] or [(0, 0)]
        least_x, least_y = map(min, zip(*points, strict=True))
        numbers = [number for x, y in points for number in (x - least_x + left, y - least_y + top)]
    turn = round(_number(given.get("angle")) * 360 / _FULL_TURN, 2)
    return Shape(kind if kind in (ELLIPSE, POLYGON) else RECTANGLE, [round(number, 3) for number in numbers], turn)


def add_occlusion_type(anki: AnkiCollection) -> None:
    """Anki's own, with fixed ids, and with the name of the box on the back."""
    stock: dict[str, Any] = next(one for one in anki.models.all() if "imageOcclusion" in one["tmpls"][0]["qfmt"])
    fields, (template,) = [*stock["flds"], anki.models.new_field(_NAMES)], stock["tmpls"]
    back = template["afmt"].replace("<div><button", f"<div>{{{{cloze-only:{_NAMES}}}}}</div>\n<div><button")
    own = stock | {"id": OCCLUSION_TYPE, "name": "plainlearn image occlusion", "mod": OCCLUSION_TYPE // 1000}
    own["flds"] = [field | {"id": OCCLUSION_TYPE + n} for n, field in enumerate(fields, 1)]
    own["tmpls"] = [template | {"id": OCCLUSION_TYPE + 10, "afmt": back}]
    anki.models.update(own, preserve_usn=True)


def occlusion_fields(picture: Occlusion, names: Mapping[int, str], as_html: Callable[[str], str]) -> dict[str, str]:
    """In the order of that type's. `names` has the boxes that give cards, by ordinal."""
    others = [shape for name, own in picture.boxes.items() if name not in names.values() for shape in own]
    masks = [
        *((n + 1, _as_mask(shape, picture.hides_all)) for n, name in names.items() for shape in picture.boxes[name]),
        *((0, _as_mask(shape, True)) for shape in (*picture.covers, *(others if picture.hides_all else ()))),
        *(
            (0, f"text:{_measures(left=left, top=top)}:text={_inert(text)}:scale=1:{_measures(fs=size)}")
            for text, left, top, size in picture.labels
        ),
    ]
    named = ((n + 1, _inert(name)) for n, name in names.items() if not _NUMBER_AS_NAME.fullmatch(name))
    return {
        SHAPES: "<br>".join(f"{{{{c{number}::image-occlusion:{mask}}}}}" for number, mask in masks),
        "image": as_html(f"![]({quoted(picture.image.replace('%', '%25'))})"),
        "header": picture.header and as_html(picture.header),
        "extra": picture.extra and as_html(picture.extra),
        "comments": "",
        "names": " ".join(f"{{{{c{number}::{name}}}}}" for number, name in named),
    }


def _as_mask(shape: Shape, is_always_shown: bool) -> str:
    left, top, width, height = shape.bounds
    if shape.kind == POLYGON:
        points = (f"{x / 100:.5f},{y / 100:.5f}" for x, y in zip(shape.numbers[::2], shape.numbers[1::2], strict=True))
        kind, size = POLYGON, f"points={' '.join(points)}"
    elif shape.kind == ELLIPSE:
        kind, size = ELLIPSE, _measures(rx=width / 2, ry=height / 2)
    else:
        kind, size = "rect", _measures(width=width, height=height)
    angle = f":angle={round(shape.turn % 360 * _FULL_TURN / 360)}" if shape.turn else ""
    return f"{kind}:{_measures(left=left, top=top)}:{size}{angle}{':oi=1' * is_always_shown}"


def _measures(**percents: float) -> str:
    return ":".join(f"{name}={value / 100:.6f}" for name, value in percents.items())


def _inert(text: str) -> str:
    return re.sub(r"[:{}\[\\]", lambda sign: f"&#{ord(sign[0])};", html.escape(text, quote=False))


def _tag(name: str) -> str:
    return f'<img src="{html.escape(name)}">'


def _picture(field: str, media: PackageMedia) -> _Picture | None:
    source = _SOURCE.search(field)
    name = source and media.find(html.unescape(source[source.lastindex or 0]))
    return _Picture(name, media.read(name)) if name and media_type(name) else None


def _shape(kind: str, given: Mapping[str, str], asked: bool, width: int, height: int) -> str:
    """Anki keeps each measure as a share of the picture's width or height."""

    def across(name: str) -> float:
        return round(_number(given.get(name)) * width, 1)

    def down(name: str) -> float:
        return round(_number(given.get(name)) * height, 1)

    paint = f'fill="{_ASKED if asked else _OTHER}" stroke="#212121"'
    if kind == "text":
        size = (down("fs") or 40) * (_number(given.get("scale")) or 1)
        words = html.escape("".join(filter(str.isprintable, given.get("text", ""))))
        drawn = f'<text y="{size}" font-size="{size}" stroke="#fff" paint-order="stroke">{words}</text>'
    elif not asked and given.get("oi") != "1":
        return ""
    elif kind == "ellipse":
        radius_x, radius_y = across("rx") or across("width") / 2, down("ry") or down("height") / 2
        drawn = f'<ellipse cx="{radius_x}" cy="{radius_y}" rx="{radius_x}" ry="{radius_y}" {paint}/>'
    elif kind == "polygon":
        pairs = (point.partition(",") for point in given.get("points", "").split())
        points = [(_number(x) * width, _number(y) * height) for x, _comma, y in pairs] or [(0, 0)]
        left, top = map(min, zip(*points, strict=True))
        drawn = f'<polygon points="{" ".join(f"{x - left:.1f},{y - top:.1f}" for x, y in points)}" {paint}/>'
    else:
        drawn = f'<rect width="{across("width")}" height="{down("height")}" {paint}/>'
    angle = _number(given.get("angle")) * 360 / _FULL_TURN
    return f'<g transform="translate({across("left")} {down("top")}) rotate({angle})">{drawn}</g>\n'


def _number(text: str | None) -> float:
    try:
        number = float(text or 0)
    except ValueError:
        return 0
    return number if math.isfinite(number) else 0
