"""Reading and changing the options in a deck's or a folder's file. Only their own lines change."""

import json
import re
from collections.abc import Mapping

from plainlearn.decks.source import YAML
from plainlearn.workspace.deck_options import as_written
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.front_matter import find_front_matter
from plainlearn.workspace.messages import _
from plainlearn.workspace.values import canonical
from plainlearn.workspace.yamltext import Node, read_mapping, read_yaml

# In place of a value: the option is to be taken out.
UNSET = object()
_CARD = re.compile(r"\n[QAC][:：]")
_TOML_VALUE = r"""(?:"[^"\n]*"|'[^'\n]*'|\[[^\]]*\]|[^\s#]+)"""


def stated_options(file: str, text: str) -> dict[str, Node]:
    """What the file itself says, right or wrong, by the usual spelling of each key."""
    if file.lower().endswith(YAML):
        return _by_key(next((node.value for node in read_yaml(text, file) if isinstance(node.value, dict)), {}))
    found = find_front_matter(_head(text))
    return _by_key(found.settings(file)) if found else {}


def _head(text: str) -> str:
    """A card is never front matter, even between two rules."""
    return text[: card.start() + 1] if (card := _CARD.search(text)) else text


def _by_key(nodes: Mapping[str, Node]) -> dict[str, Node]:
    given = {canonical(key): node for key, node in nodes.items()}
    if "limits" in given and isinstance(nested := given["limits"].value, dict):
        given |= {key if key.endswith("_per_day") else f"{key}_per_day": node for key, node in nested.items()}
    return given


def with_options(file: str, text: str, changes: Mapping[str, object], prefers_toml: bool = False) -> str:
    """`prefers_toml` is for a file that has no front matter yet."""
    # Front matter that is left empty goes, so those that come are first.
    for key, value in sorted(changes.items(), key=lambda change: change[1] is UNSET):
        if file.lower().endswith(YAML):
            text = _in_yaml_deck(file, text, key, value)
        else:
            text = _in_front_matter(file, text, key, value, prefers_toml)
    return text


def _in_front_matter(file: str, text: str, key: str, value: object, prefers_toml: bool) -> str:
    if not (found := find_front_matter(_head(text))):
        line = _in_toml("\n", key, value) if prefers_toml else _in_yaml("\n", {}, key, value, 1)
        return text if value is UNSET else f"---{line}---\n" + "\n" * bool(text.strip()) + text.lstrip("\n")
    found.settings(file)
    start = text.index(found.source, text.index(found.fence) + len(found.fence))
    source, before, after = f"{found.source}\n", text[:start], text[start + len(found.source) + 1 :]
    if found.is_toml:
        source = _in_toml(source, key, value)
    else:
        source = _in_yaml(source, read_mapping(source, file), key, value, len(source))
    if not source.strip():
        return after.partition("\n")[2].lstrip("\n")
    # Comments alone between two rules would be read as text.
    is_bare = all(line.lstrip().startswith("#") for line in source.split("\n") if line.strip())
    return before + source + ("tags = []\n" if found.is_toml else f"{key}:\n") * is_bare + after


def _in_yaml_deck(file: str, text: str, key: str, value: object) -> str:
    documents = [node for node in read_yaml(text, file) if node.value != ""]
    top = next((node for node in documents if isinstance(node.value, dict)), documents[0] if documents else None)
    if top is None or text[top.source[0]] in "[{":
        raise cannot_change(file)
    start = _line_start(text, top.source[0])
    if isinstance(top.value, dict):
        return _in_yaml(text, top.value, key, value, start)
    # A bare list of cards may stand under a key as it is.
    return text if value is UNSET else _in_yaml(f"{text[:start]}cards:\n{text[start:]}", {}, key, value, start)


def _in_yaml(text: str, nodes: Mapping[str, Node], key: str, value: object, new_at: int) -> str:
    written = as_written(key, value) or "[]"
    if not (node := _by_key(nodes).get(key)):
        return text if value is UNSET else f"{text[:new_at]}{key}: {written}\n{text[new_at:]}"
    line = sum(len(each) + 1 for each in text.split("\n", node.line)[: node.line - 1])
    start, end = node.source
    in_braces = "{" in text[line:start]
    colon = text.rindex(":", line, start) if in_braces else text.index(":", line)
    end = colon + 1 if node.value == "" and start == end else end
    # A value of several lines may have comments among them.
    comments = [found.strip() for found in re.findall(r"\s#.*", text[colon:end])]
    above, rest = "".join(f"{comment}\n" for comment in comments), text[end:]
    if value is not UNSET or in_braces:
        written = '""' if value is UNSET else written
        return f"{text[:line]}{above}{text[line:colon]}: {written}{rest}"
    return text[:line] + above + _without_empty_line(rest)


def _in_toml(text: str, key: str, value: object) -> str:
    is_plain = isinstance(value, bool | int | float | list)
    written = json.dumps(value if is_plain else as_written(key, value) or [])
    spelt = key.replace("_", "[-_ ]")
    top = table.start() if (table := re.search(r"(?m)^[ \t]*\[[\w\[\"']", text)) else len(text)
    found = re.search(rf"""(?mi)^([ \t]*["']?{spelt}["']?[ \t]*=[ \t]*){_TOML_VALUE}""", text[:top])
    if not found:
        return text if value is UNSET else f"{text[:top]}{key} = {written}\n{text[top:]}"
    if value is UNSET:
        return text[: found.start()] + _without_empty_line(text[found.end() :])
    return text[: found.end(1)] + written + text[found.end() :]


def _line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def _without_empty_line(rest: str) -> str:
    """What follows an option that is taken out. The comment on its line stays."""
    return rest.lstrip(" \t").removeprefix("\n")


def cannot_change(file: str) -> LearnError:
    return LearnError(_("its options are written in a way that cannot be changed here; edit the file"), file)
