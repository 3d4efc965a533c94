"""A chart drawn with characters. Each series has its own sign as well as its own colour."""

import math
from collections.abc import Iterator
from itertools import accumulate, pairwise

from rich import box
from rich.columns import Columns
from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from plainlearn.activity.blocks import Chart

_COLOURS = ("blue", "yellow", "green", "red", "magenta")
_POINTS, _FILLS = "●■▲◆✚", "█▒▓░#"
_WIDEST, _LINE_ROWS, _PIE_RADIUS = 78, 16, 5
# The bit of each dot in a Braille character, which holds two across and four down.
_DOTS = ((0x01, 0x02, 0x04, 0x40), (0x08, 0x10, 0x20, 0x80))


def drawn(chart: Chart, width: int) -> RenderableType:
    draw = {"line": _lines, "bar": _bars, "pie": _pies, "table": _table}[chart.kind]
    return Group(Text(), Text(chart.title, "bold"), *draw(chart, min(width, _WIDEST)), Text())


def _table(chart: Chart, _width: int) -> Iterator[RenderableType]:
    table = Table("", box=box.SQUARE)
    for label in chart.labels:
        table.add_column(label, justify="right")
    for name, values in chart.series:
        table.add_row(name, *map(str, values))
    yield table


def _bars(chart: Chart, width: int) -> Iterator[Text]:
    margin = max(len(name) for name, _values in chart.series) + 3
    scale = max(width - margin - 6, 5) / chart.ticks[-1]
    for index, label in enumerate(chart.labels):
        yield Text(label)
        for number, (name, values) in enumerate(chart.series):
            bar = _FILLS[number] * max(round(values[index] * scale), 1)
            yield Text.assemble(f"  {name}".ljust(margin), (bar, _COLOURS[number]), f" {values[index]}")


def _pies(chart: Chart, _width: int) -> Iterator[RenderableType]:
    yield Columns([_pie(chart, index) for index in range(len(chart.labels))], padding=(1, 6))


def _pie(chart: Chart, index: int) -> Text:
    values = [values[index] for _name, values in chart.series]
    ends, pie = list(accumulate(values)), Text(f"{chart.labels[index]}\n")
    for y in range(-_PIE_RADIUS, _PIE_RADIUS + 1):
        # A character is twice as high as it is wide.
        for x in (column / 2 for column in range(-2 * _PIE_RADIUS - 1, 2 * _PIE_RADIUS + 2)):
            number = sum(end <= math.atan2(x, -y) % math.tau / math.tau * ends[-1] for end in ends[:-1])
            pie.append(_FILLS[number] if math.hypot(x, y) <= _PIE_RADIUS + 0.4 else " ", _COLOURS[number])
        pie.append("\n")
    for number, (name, _values) in enumerate(chart.series):
        pie.append("\n").append(_FILLS[number] * 2, _COLOURS[number]).append(f" {values[number]:2}% {name}")
    return pie


def _lines(chart: Chart, width: int) -> Iterator[RenderableType]:
    """Rows are too coarse to read a value from, so the figures stand below their points."""
    ticks, margin = chart.ticks, max(len(name) for name, _values in chart.series) + 3
    column, each = max((width - margin - 1) // len(chart.labels), 5), _LINE_ROWS // (len(ticks) - 1)
    rows, places = each * (len(ticks) - 1), [column * index + column // 2 for index in range(len(chart.labels))]
    cells: dict[tuple[int, int], tuple[int, str]] = {}
    points: dict[tuple[int, int], tuple[str, str]] = {}
    for number, (_name, values) in enumerate(chart.series):
        dots = [(2 * x, 4 * rows * (1 - value / ticks[-1]) + 1.5) for x, value in zip(places, values, strict=True)]
        points |= {(x // 2, round(y) // 4): (_POINTS[number], _COLOURS[number]) for x, y in dots}
        for (left, first), (right, last) in pairwise(dots):
            for step in range(steps := max(right - left, math.ceil(abs(last - first)))):
                x, y = round(left + (right - left) * step / steps), round(first + (last - first) * step / steps)
                bits = cells.get((x // 2, y // 4), (0, ""))[0] | _DOTS[x % 2][y % 4]
                cells[x // 2, y // 4] = bits, _COLOURS[number]
    signs = {place: (chr(0x2800 + bits), colour) for place, (bits, colour) in cells.items()} | points
    for y in range(rows + 1):
        axis = "│" if y % each else f"{ticks[(rows - y) // each]} {'┤' if y < rows else '└'}"
        line = (signs.get((x, y), (" " if y < rows else "─", "dim")) for x in range(column * len(places)))
        yield Text.assemble((axis.rjust(margin), "dim"), *line)
    yield Text(" " * margin + "".join(label.center(column) for label in chart.labels))
    for number, (name, values) in enumerate(chart.series):
        figures = "".join(str(value).center(column) for value in values)
        yield Text.assemble((f"{_POINTS[number]} {name}".ljust(margin), _COLOURS[number]), (figures, "dim"))
