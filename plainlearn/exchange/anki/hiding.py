"""Fields that a template's front holds out of sight, until a click or the back reveals them."""

import re

from plainlearn.workspace import limits

_TOKEN = re.compile(
    r"<(/?)([a-zA-Z][\w-]{0,30})([^<>]{0,2000})>|\{\{((?:(?:text|furigana|kana|kanji):)?[^{}:#^/]+)\}\}"
)
_UNSEEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_NAMES = re.compile(r"""(?i)\b(class|id)\s*=\s*("[^"]*"|'[^']*'|[^\s"']+)""")
_NO_FIELDS = ("FrontSide", "Tags", "Type", "Deck", "Subdeck", "Card", "CardFlag", "CardID")


def hidden_selectors(css: str) -> set[str]:
    """Each `.class` and `#id` that a note type's styles hide on every screen."""
    hiding: dict[str, bool] = {}
    depth, selectors = 0, ""
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", css)):
        if brace == "}" and depth == 1 and re.search("display|visibility", text):
            hiding |= dict.fromkeys(map(str.strip, selectors.split(",")), bool(_UNSEEN.search(text)))
        selectors, depth = text.rpartition(";")[2], max(depth + (1 if brace == "{" else -1), 0)
    return {selector for selector, hides in hiding.items() if hides}


def with_hints(front: str, selectors: set[str]) -> str:
    """Each hidden field becomes a hint, and so goes to the back. If all are hidden, a script shows the question."""
    elements: list[tuple[str, bool]] = []
    shown, closed = "cloze:" in front, set(re.findall(r"</([\w-]+)", front.lower()))

    def marked(token: re.Match[str]) -> str:
        nonlocal shown
        closing, tag, attributes, field = token.groups()
        if field and field.strip() not in _NO_FIELDS:
            names = [name for name, _hides in elements]
            if any(hides for _name, hides in elements) or ("details" in names and "summary" not in names):
                return "{{hint:" + field.strip() + "}}"
            shown = True
        elif tag and not closing and tag.lower() in closed and len(elements) < limits.NESTING:
            elements.append((tag.lower(), _is_hidden(attributes, selectors)))
        elif tag and closing and any(name == tag.lower() for name, _hides in elements):
            while elements.pop()[0] != tag.lower():
                pass
        return token[0]

    hinted = _TOKEN.sub(marked, front)
    return hinted if shown else front


def _is_hidden(attributes: str, selectors: set[str]) -> bool:
    if "{{" in attributes:
        return False
    if "display" in attributes or _UNSEEN.search(attributes):
        return bool(_UNSEEN.search(attributes))
    own = {
        ("#" if kind.lower() == "id" else ".") + name
        for kind, names in _NAMES.findall(attributes)
        for name in names.strip("\"'").split()
    }
    return bool(own & selectors) or "hidden" in _NAMES.sub("", attributes).split()
