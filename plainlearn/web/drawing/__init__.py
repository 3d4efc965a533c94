"""A flowchart as SVG, drawn here so that it needs no script."""

import re
from itertools import pairwise
from typing import NamedTuple

from markupsafe import Markup
from rich.cells import cell_len

from plainlearn.plans.diagram import Diagram
from plainlearn.web.drawing.layers import Box, Layout, Size, lay_out

_LINE, _PADDING, _MARGIN, _ARROW = 18, 11, 3, 7
# How wide a drawing may be without shrinking, and how wide its labels may be, from the roomiest.
_PAGE, _PHONE = (640, (190, 130)), (320, (190, 130, 95))
_WORD = re.compile(r"[^\s\u2e80-\uffef]{1,22}[，。、）]?\s*|\S[，。、）]?\s*")


class _Label(NamedTuple):
    lines: list[str]
    width: float

    @property
    def height(self) -> float:
        return _LINE * len(self.lines)


class _Drawing(NamedTuple):
    layout: Layout
    downward: bool
    nodes: list[_Label]
    edges: list[_Label]

    def xy(self, across: float, along: float) -> tuple[float, float]:
        x, y = (across, along) if self.downward else (along, across)
        return round(x, 1), round(y, 1)

    @property
    def width(self) -> float:
        return self.xy(*self.layout.size)[0]


def draw(diagram: Diagram) -> Markup | None:
    """It runs down or across, whichever fits, and a phone may get another drawing than a wide page."""
    page, phone = (_fitted(diagram, room, widths) for room, widths in (_PAGE, _PHONE))
    if not (page and phone):
        return None
    if page.width <= phone.width:
        return _svg(diagram, page, "")
    return _svg(diagram, page, "wide") + _svg(diagram, phone, "slim")


def _fitted(diagram: Diagram, room: int, label_widths: tuple[int, ...]) -> _Drawing | None:
    tried = []
    for widest in label_widths:
        for downward in (True, False):
            if not (drawing := _arranged(diagram, widest, downward)) or drawing.width <= room:
                return drawing
            tried.append(drawing)
    return min(tried, key=lambda drawing: drawing.width)


def _arranged(diagram: Diagram, widest: int, downward: bool) -> _Drawing | None:
    def size(label: _Label, padding: float) -> Size:
        width, height = label.width + 2 * padding, label.height + 1.4 * padding
        return Size(width, height) if downward else Size(height, width)

    nodes = [_wrapped(node.label, widest) for node in diagram.nodes]
    edges = [_wrapped(edge.label, min(widest, 110)) for edge in diagram.edges]
    labelled = [(edge.start, edge.end, size(label, 0)) for edge, label in zip(diagram.edges, edges, strict=True)]
    layout = lay_out([size(label, _PADDING) for label in nodes], labelled)
    return layout and _Drawing(layout, downward, nodes, edges)


def _wrapped(text: str, widest: int) -> _Label:
    lines: list[str] = []
    for part in re.split(r"<br ?/?>", text[:300]):
        for index, word in enumerate(_WORD.findall(part)):
            if index and _width(lines[-1] + word.rstrip()) <= widest:
                lines[-1] += word
            else:
                lines.append(word)
    return _Label([line.rstrip() for line in lines], max((_width(line.rstrip()) for line in lines), default=0))


def _width(text: str) -> float:
    """An estimate for type of 14 pixels, since the reader's font is not known."""
    wide, narrow = len(re.findall("[A-HJ-Zmw]", text)), len(re.findall("[ fijlrtI.,:;'()]", text))
    return 7.9 * cell_len(text) + 2.8 * wide - 2.9 * narrow


def _svg(diagram: Diagram, drawing: _Drawing, class_: str) -> Markup:
    width, height = (round(side + 2 * _MARGIN) for side in drawing.xy(*drawing.layout.size))
    parts = [_edge(drawing, route) for route in drawing.layout.routes]
    for route, label in zip(drawing.layout.routes, drawing.edges, strict=True):
        parts += [_shape(drawing, route[len(route) // 2], label, "caption")] if label.lines else []
    for node, box, label in zip(diagram.nodes, drawing.layout.nodes, drawing.nodes, strict=True):
        parts.append(_shape(drawing, box, label, f"node {node.state or ''}".strip()))
    return Markup(
        '<svg class="flowchart {0}" role="img" aria-label="{1}" viewBox="{2} {2} {3} {4}" width="{3}"'
        ' style="min-width:{5}px">{6}</svg>'
    ).format(class_, diagram.as_text()[:2000], -_MARGIN, width, height, round(width * 0.75), Markup().join(parts))


def _shape(drawing: _Drawing, box: Box, label: _Label, class_: str) -> Markup:
    (x, y), (width, height) = drawing.xy(box.across, box.along), drawing.xy(*box.size)
    lines = (
        Markup('<text x="{}" y="{:.1f}">{}</text>').format(x, y - label.height / 2 + _LINE * (number + 0.76), line)
        for number, line in enumerate(label.lines)
    )
    html = Markup('<g class="{}"><rect x="{:.1f}" y="{:.1f}" width="{}" height="{}" rx="8"/>{}</g>')
    return html.format(class_, x - width / 2, y - height / 2, width, height, Markup().join(lines))


def _edge(drawing: _Drawing, route: list[Box]) -> Markup:
    """It bends only between layers, so it crosses no node."""

    def at(across: float, along: float) -> str:
        return "{},{}".format(*drawing.xy(across, along))

    start, end, is_loop = route[0], route[-1], route[0] is route[-1]
    out, in_ = (1 if later.rank > earlier.rank else -1 for earlier, later in (route[:2], route[-2:]))
    first, last = _port(start, route[1]) - 10 * is_loop, _port(end, route[-2]) + 10 * is_loop
    tip = end.along - in_ * end.size.along / 2
    points = [(first, start.along + out * start.size.along / 2), (first, start.along + out * start.depth / 2)]
    # An edge to the next layer of nodes has nothing to go round, unless it has a label.
    if len(route) > 3 or route[1].depth or is_loop or out < 0:
        points += [(box.across, box.along + side * box.depth / 2) for box in route[1:-1] for side in (-out, in_)]
    points += [(last, end.along - in_ * (end.depth / 2 + _ARROW)), (last, base := tip - in_ * _ARROW)]
    curves = (
        f"C{at(one[0], (one[1] + other[1]) / 2)} {at(other[0], (one[1] + other[1]) / 2)} {at(*other)}"
        for one, other in pairwise(points)
    )
    html = Markup('<path d="M{}{}"/><polygon points="{} {} {}"/>')
    return html.format(at(*points[0]), "".join(curves), at(last, tip), at(last - 4, base), at(last + 4, base))


def _port(node: Box, toward: Box) -> float:
    """The edges at one side of a node keep apart, in the order of where they lead."""
    others = sorted(set(node.after if toward.rank > node.rank else node.before), key=lambda box: box.across)
    return node.across + min(node.size.across / (len(others) + 1), 18) * (others.index(toward) - (len(others) - 1) / 2)
