"""Drawing a picture's boxes in SVG, for the browser to lay over the picture, or as a file for a viewer."""

from base64 import b64encode
from html import escape

from plainlearn.decks.occlusion import ELLIPSE, POLYGON, Label, Occlusion, Shape
from plainlearn.workspace.pictures import picture_size
from plainlearn.workspace.text import printable

_ASKED = 'fill="#ff8e8e" stroke="#b3261e" stroke-width="3"'
_REVEALED = 'fill="none" stroke="#b3261e" stroke-width="3"'
_OTHER = 'fill="#ffeba2" stroke="#212121"'


def overlay(picture: Occlusion, asked: str, revealed: bool, size: tuple[int, int] | None = None) -> str:
    """Elements for an `svg` that is as large as the picture. Only a browser can turn a box without its `size`."""
    drawn = []
    for shape, is_asked in picture.masks(asked):
        left, top, _width, _height = shape.bounds
        element = _shape(shape, (_REVEALED if revealed else _ASKED) if is_asked else _OTHER)
        if shape.turn and size:
            element = f'<g transform="rotate({shape.turn} {left * size[0] / 100} {top * size[1] / 100})">{element}</g>'
        elif shape.turn:
            element = f'<g style="transform: rotate({shape.turn}deg); transform-origin: {left}% {top}%">{element}</g>'
        drawn.append(element)
    return "".join([*drawn, *map(_label, picture.labels)])


def as_picture(picture: Occlusion, asked: str, revealed: bool, data: bytes, type_: str) -> bytes:
    """An SVG that is shown as a picture may load no other file, so it holds a copy."""
    width, height = size = picture_size(data)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">'
        f'<image width="{width}" height="{height}" preserveAspectRatio="none"'
        f' href="data:{type_};base64,{b64encode(data).decode()}"/>{overlay(picture, asked, revealed, size)}</svg>\n'
    ).encode(errors="replace")


def _shape(shape: Shape, paint: str) -> str:
    left, top, width, height = shape.bounds
    if shape.kind == ELLIPSE:
        return (
            f'<ellipse cx="{left + width / 2}%" cy="{top + height / 2}%" rx="{width / 2}%" ry="{height / 2}%" {paint}/>'
        )
    if shape.kind == POLYGON:
        points = " ".join(map(str, shape.numbers))
        return (
            '<svg width="100%" height="100%" viewBox="0 0 100 100" preserveAspectRatio="none">'
            f'<polygon points="{points}" vector-effect="non-scaling-stroke" {paint}/></svg>'
        )
    return f'<rect x="{left}%" y="{top}%" width="{width}%" height="{height}%" {paint}/>'


def _label(label: Label) -> str:
    return (
        f'<svg x="{label.left}%" y="{label.top}%" width="100%" height="{label.size}%" viewBox="0 0 1 20"'
        ' preserveAspectRatio="xMinYMin" overflow="visible"><text y="18" font-size="20" fill="#000" stroke="#fff"'
        f' stroke-width="2" paint-order="stroke">{escape(printable(label.text))}</text></svg>'
    )
