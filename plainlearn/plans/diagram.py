"""Small flowcharts: as Mermaid, as text for terminals, and read back from Mermaid."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from plainlearn.plans.sources.markdown import fenced

# What a node of a knowledge map may be.
MASTERED, LEARNING, PENDING = "mastered", "learning", "pending"
MARKS = {MASTERED: "✅", LEARNING: "🔄", PENDING: "⬜"}
_FILLS = {MASTERED: "#c8e6c9", LEARNING: "#fff3c4", PENDING: "#eceff1"}
_MOST_NODES = 300
_NODE = re.compile(r'\s*(\w{1,40})(?:[\[({]{1,2}(?:"([^"\n]*)"|([^\])}\n]*))[\])}]{1,2})?(?::::(\w+))?\s*')
_ARROW = re.compile(r'(?:-{2,3}>?|-\.->|==>)(?:\|"?([^|"\n]*)"?\|)?')
_FENCE = re.compile(r"(?m)^```mermaid\n((?:(?!```).*\n){1,700})```$(?:\n\n```text\n(?:(?!```).*\n){1,700}```$)?")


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


def _unquoted(label: str) -> str:
    return re.sub(r"#([3-9]\d|1[01]\d|12[0-6]);", lambda code: chr(int(code[1])), label.replace("#quot;", '"')).strip()


def parse_mermaid(text: str) -> Diagram | None:
    """Flowcharts of nodes and arrows. None for any other kind."""
    head, *lines = [line.strip().rstrip(";") for line in text.strip().split("\n")]
    places: dict[str, int] = {}
    nodes: list[Node] = []
    edges: list[Edge] = []
    for line in lines:
        if not line or re.match(r"%%|(?:classDef|class|style|linkStyle|subgraph|end|direction)\b", line):
            continue
        position, before, label = 0, None, ""
        while node := _NODE.match(line, position):
            place = places.setdefault(node[1], len(places))
            nodes += [Node(node[1])] * (len(places) - len(nodes))
            if node[2] or node[3]:
                nodes[place] = Node(_unquoted(node[2] or node[3]), node[4] if node[4] in MARKS else None)
            edges += [] if before is None else [Edge(before, place, label)]
            position = node.end()
            if not (arrow := _ARROW.match(line, position)):
                break
            position, before, label = arrow.end(), place, _unquoted(arrow[1] or "")
        if position < len(line) or len(nodes) > _MOST_NODES:
            return None
    return Diagram(nodes, edges) if nodes and head.startswith(("graph", "flowchart")) else None


def parts_of(markdown: str) -> Iterator[str | Diagram]:
    """Markdown, cut at its diagrams. The text form that follows a diagram goes with it."""
    position = 0
    for fence in _FENCE.finditer(markdown):
        if diagram := parse_mermaid(fence[1]):
            yield markdown[position : fence.start()]
            yield diagram
            position = fence.end()
    yield markdown[position:]
