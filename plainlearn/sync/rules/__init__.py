"""One merge rule for each kind of file. `RULES` is the table, and a file's name alone says which row is its own."""

import re
from collections.abc import Callable
from importlib.resources import files
from typing import NamedTuple

from plainlearn.plans.layout import is_untouched
from plainlearn.sync.conflicts import UnmergeableError
from plainlearn.sync.rules.cards import DeckFile
from plainlearn.sync.rules.chunks import ThreeWay
from plainlearn.sync.rules.decks import merge_deleted_markdown, merge_markdown, merge_yaml
from plainlearn.sync.rules.entries import merge_json, merge_plan, merge_shard
from plainlearn.sync.rules.rows import merge_csv
from plainlearn.sync.rules.text import decoded, merge_text, unite_lines
from plainlearn.workspace.paths import SETTINGS_FILE

Merge = Callable[[ThreeWay[bytes], DeckFile], bytes]


def _keep_changed(_base: bytes, changed: bytes, _file: DeckFile) -> bytes:
    return changed


class Rule(NamedTuple):
    kind: str
    # Matches the end of a name, from the start of a folder or file: git's driver is given the path in the repository.
    pattern: str
    # For a file that both sides changed. The base is empty if both added it.
    merge: Merge
    # For one that a side deleted and the other changed: given the base and the changed file, what stays of it.
    merge_deleted: Callable[[bytes, bytes, DeckFile], bytes | None] = _keep_changed
    # Whether an edit of a card follows it when the other side moves it to another such file.
    follows_cards: bool = False


def _as_deck(merge: Callable[[ThreeWay[str], DeckFile], str]) -> Merge:
    """Merge the decoded text. The encoding and line ends are merged too, as one more thing that a side may change."""

    def merge_bytes(sides: ThreeWay[bytes], file: DeckFile) -> bytes:
        stored = sides.map(decoded)
        texts = stored.map(lambda side: side.text)
        text = texts.changed if texts.is_trivial else merge(texts, file)
        return stored.map(lambda side: side._replace(text="")).changed.encode(text)

    return merge_bytes


def _as_text(merge: Callable[[ThreeWay[str]], str]) -> Merge:
    return _as_deck(lambda sides, _file: merge(sides))


def _unite(sides: ThreeWay[bytes], _file: DeckFile) -> bytes:
    return unite_lines(sides)


def _merge_settings(sides: ThreeWay[bytes], file: DeckFile) -> bytes:
    # Two workspaces that each began with `learn init` share its settings, so what differs is what someone chose.
    base = sides.base or (files("plainlearn.workspace") / "templates" / SETTINGS_FILE).read_bytes()
    return _as_deck(merge_yaml)(sides._replace(base=base), file)


def _merge_view(sides: ThreeWay[str], file: DeckFile) -> str:
    """Two clones may each write a lesson. One that nobody has changed holds nothing that would be lost."""
    if is_untouched(sides.ours) or is_untouched(sides.theirs):
        return min(sides.ours, sides.theirs, key=lambda side: (is_untouched(side), side))
    return merge_markdown(sides, file)


def _merge_deleted_shard(base: bytes, changed: bytes, file: DeckFile) -> bytes | None:
    """Deleting a shard is deleting each of its entries."""
    sides = ThreeWay(base, changed, b"{}\n")
    left = sides.changed if sides.is_trivial else _as_text(merge_shard)(sides, file)
    return None if left.strip() == b"{}" else left


def _refuse(_sides: ThreeWay[bytes], _file: DeckFile) -> bytes:
    raise UnmergeableError


_MARKDOWN = r"(?i:\.md|\.markdown)"
_VIEWS = "(learning-data|memory/conversations|results)"
# The first row that fits holds.
RULES = (
    Rule("history", r".*\.jsonl", _unite),
    Rule("settings", r"learn\.yaml", _merge_settings),
    Rule("plan", r"learning-data/[^/]+/path(-v\d+-backup)?\.json", _as_text(merge_plan)),
    Rule("JSON view", r"learning-data/[^/]+/daily-log\.json", _as_text(merge_json)),
    Rule("view", f"{_VIEWS}/.*{_MARKDOWN}", _as_deck(_merge_view), merge_deleted_markdown, follows_cards=True),
    Rule("shard", r"(words|phrases)/.*\.json", _as_text(merge_shard), _merge_deleted_shard),
    Rule("Markdown deck", f".*{_MARKDOWN}", _as_deck(merge_markdown), merge_deleted_markdown, follows_cards=True),
    Rule("YAML deck", r".*(?i:\.ya?ml)", _as_deck(merge_yaml)),
    Rule("CSV deck", r".*(?i:\.[ct]sv)", _as_deck(merge_csv)),
    Rule("other JSON", r".*(?i:\.json)", _as_text(merge_json)),
    Rule("git's lists", r".*\.git(attributes|ignore)", _unite),
    Rule("other text", r".*(?i:\.txt)|Makefile", _as_text(merge_text)),
    Rule("binary", r".*", _refuse),
)


def rule_for(name: str) -> Rule:
    return next(rule for rule in RULES if re.fullmatch(f"(?s)(.*/)?({rule.pattern})", name))


def merge_file(file: DeckFile, base: bytes, ours: bytes, theirs: bytes) -> bytes:
    """Raises `UnmergeableError` if one file cannot hold both sides."""
    sides = ThreeWay(base, ours, theirs)
    if base and not (ours and theirs) and not file.name.endswith(".gitignore"):
        # A file without bytes is an accident, and no deletion of what it held.
        return ours or theirs
    return sides.changed if sides.is_trivial else rule_for(file.name).merge(sides, file)


def merge_deleted(file: DeckFile, base: bytes, changed: bytes) -> bytes | None:
    """What stays of a file that one side deleted and the other changed. None if nothing in it is new."""
    return rule_for(file.name).merge_deleted(base, changed, file)
