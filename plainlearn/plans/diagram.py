"""Small flowcharts: as text for terminals, and to and from Mermaid, whose shapes, styles and groups are dropped."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from plainlearn.documents.writing import fenced

# What a node of a knowledge map may be.
MASTERED, LEARNING, PENDING = "mastered", "learning", "pending"
MARKS = {MASTERED: "✅", LEARNING: "🔄", PENDING: "⬜"}
_FILLS = {MASTERED: "#c8e6c9", LEARNING: "#fff3c4", PENDING: "#eceff1"}

_MOST_NODES, _MOST_EDGES = 300, 700
_FENCE = re.compile(r"(?m)^```mermaid\n((?:(?!```).*\n){1,700})```$(?:\n\n```text\n(?:(?!```).*\n){1,700}```$)?")
_HEAD = re.compile(
    r"\s*(?:---\n(?:.*\n){0,50}?---\s+)?(?:%%.*\s++)*(?:(mindmap)\b|(?:graph|flowchart)\b(?: +(?:T[BD]|BT|LR|RL)\b)?)"
)
_SKIPPED = re.compile(r"[\s;]+|%%.*|(?:classDef|class|style|linkStyle|click|subgraph|direction) [^;\n]*|end\b")
_END = re.compile(r"[;\n]|%%|\Z")
_BRACKETS = ("((( )))", "(( ))", "([ ])", "[[ ]]", "[( )]", "{{ }}", "[/ /]", r"[\ \]", r"[/ \]", r"[\ /]")
_SHAPE = "|".join(
    rf'{re.escape(start)}("[^"]{{0,999}}+"|[^"\n{re.escape(end[-1])}]{{0,999}}?){re.escape(end)}'
    for start, end in map(str.split, (*_BRACKETS, "[ ]", "( )", "{ }", "> ]"))
)
_NODE = re.compile(rf"[ \t]*(\w++(?:[-.]\w++)*+)(?:{_SHAPE})?(?::::(?P<state>\w+))?[ \t]*")
_IDEA = re.compile(rf"\w*(?:{_SHAPE})")
_LINK = re.compile(
    r"(?P<both><)?(?:(?:-{2,}+[>ox]|-{3,}+|={2,}+[>ox]|={3,}+|-\.++->?|(?P<unseen>~{3,}+))"
    r'(?:[ \t]*\|(?P<after>"[^"\n]*"|[^|\n]*)\|)?'
    r'|(?:--|==|-\.)(?P<within>[ \t]*+"[^"\n]*"[ \t]*|[^\n]{1,200}?)(?:-{2,}>|-{3,}|={2,}>|={3,}|\.+->?))\s*'
)


class Node(NamedTuple):
    label: str
    state: str | None = None


class Edge(NamedTuple):
    # Places among the nodes.
    start: int
    end: int
    label: str = ""


class Diagram(NamedTuple):
    nodes: Sequence[Node]
    edges: Sequence[Edge]

    def as_mermaid(self) -> str:
        lines = ["graph LR" if len(self.nodes) > 7 else "graph TD"]
        for number, node in enumerate(self.nodes):
            lines.append(f'  n{number}["{_quoted(node.label)}"]' + (f":::{node.state}" if node.state else ""))
        for start, end, label in self.edges:
            lines.append(f"  n{start} -->" + (f'|"{_quoted(label)}"|' if label else "") + f" n{end}")
        states = {node.state for node in self.nodes}
        styles = [f"  classDef {state} fill:{fill},color:#222" for state, fill in _FILLS.items() if state in states]
        return "\n".join(lines + styles)

    def as_text(self) -> str:
        """A tree. A node that is reached a second time is only named."""
        lines: list[str] = []
        seen: set[int] = set()

        def branch(node: int, indent: str) -> None:
            leaving = [edge for edge in self.edges if edge.start == node]
            fresh = {edge.end for edge in leaving} - seen
            seen.update(fresh)
            for edge in leaving:
                is_last = edge is leaving[-1]
                label = f"({edge.label}) " if edge.label else ""
                lines.append(f"{indent}{'└' if is_last else '├'}─▶ {label}{self._shown(edge.end)}")
                if edge.end in fresh:
                    branch(edge.end, indent + ("    " if is_last else "│   "))

        targets = {edge.end for edge in self.edges}
        for node in sorted(range(len(self.nodes)), key=lambda node: node in targets):
            if node not in seen:
                seen.add(node)
                lines.append(self._shown(node))
                branch(node, "")
        return "\n".join(lines)

    def as_markdown(self) -> str:
        return f"{fenced(self.as_mermaid(), 'mermaid')}\n\n{fenced(self.as_text().replace('`', ''), 'text')}"

    def _shown(self, place: int) -> str:
        node = self.nodes[place]
        return f"{MARKS[node.state]} {node.label}" if node.state in MARKS else node.label


def _quoted(label: str) -> str:
    return re.sub(r'[#"<>`|&%]', lambda symbol: f"#{ord(symbol[0])};", " ".join(label.split()))


def parse_mermaid(text: str) -> Diagram | None:
    """None for any other kind of diagram, and for one that would be drawn wrongly."""
    if not (head := _HEAD.match(text)):
        return None
    diagram = (_mind_map if head[1] else _flowchart)(text[head.end() :])
    return diagram if diagram and 0 < len(diagram.nodes) <= _MOST_NODES else None


def parts_of(markdown: str) -> Iterator[str | Diagram]:
    """Markdown, cut at its diagrams. The text form that follows a diagram goes with it."""
    position = 0
    for fence in _FENCE.finditer(markdown):
        if diagram := parse_mermaid(fence[1]):
            yield markdown[position : fence.start()]
            yield diagram
            position = fence.end()
    yield markdown[position:]


def _flowchart(text: str) -> Diagram | None:
    nodes: dict[str, Node] = {}
    links: list[tuple[str, str, str]] = []
    position = 0
    while position < len(text):
        if skipped := _SKIPPED.match(text, position):
            position = skipped.end()
            continue
        starts: list[str] = []
        link = None
        while True:
            ends, position = _group(text, position, nodes)
            if not ends or len(links) + len(starts) * len(ends) > _MOST_EDGES:
                return None
            if link and not link["unseen"]:
                label = _unquoted(link["after"] or link["within"] or "")
                links += [(start, end, label) for start, end in product(starts, ends)]
                links += [(end, start, "") for start, end in product(starts, ends) if link["both"]]
            if not (link := _LINK.match(text, position)):
                break
            starts, position = ends, link.end()
        if not _END.match(text, position):
            return None
    places = {name: place for place, name in enumerate(nodes)}
    return Diagram(list(nodes.values()), [Edge(places[start], places[end], label) for start, end, label in links])


def _group(text: str, position: int, nodes: dict[str, Node]) -> tuple[list[str], int]:
    """The names in `a & b[Label]`, which are added to `nodes`, and where they end."""
    names = []
    while found := _NODE.match(text, position):
        name, *labels, state = found.groups()
        known = nodes.get(name, Node(name))
        label = _unquoted(next(filter(None, labels), "")) or known.label
        nodes[name] = Node(label, state if state in MARKS else known.state)
        names.append(name)
        if not text.startswith("&", found.end()):
            return names, found.end()
        position = found.end() + 1
    return [], position


def _mind_map(text: str) -> Diagram:
    nodes: list[Node] = []
    edges: list[Edge] = []
    above: list[tuple[int, int]] = []
    for line in text.split("\n"):
        if not (idea := line.strip()) or idea.startswith(("%%", "::")):
            continue
        indent = len(line) - len(line.lstrip())
        while above and above[-1][0] >= indent:
            above.pop()
        edges += [Edge(above[-1][1], len(nodes))] if above else []
        above.append((indent, len(nodes)))
        shaped = _IDEA.fullmatch(idea)
        nodes.append(Node(_unquoted(next(filter(None, shaped.groups()), "") if shaped else idea)))
    return Diagram(nodes, edges)


def _unquoted(label: str) -> str:
    label = label.strip().removeprefix('"').removesuffix('"')
    if label.startswith("`") and label.endswith("`"):
        label = label.strip("`").replace("**", "")
    label = " ".join(re.sub(r"</?[biu]>", "", label).split())
    return re.sub(r"#(\d{1,6}|quot|amp|lt|gt);", lambda code: html.unescape(_entity(code[1])), label)


def _entity(name: str) -> str:
    return f"&#{name};" if name.isdigit() and int(name) >= 32 else f"&{name};"
