"""Replacing entries of a shard, in the text of the file, so that the others stay as they were written."""

from collections.abc import Callable, Sequence
from typing import Any

from plainlearn.vocab.entry import PHRASE, WORD, item_key, texts
from plainlearn.vocab.shards import ShardMember, is_at_home, read_shard, shard_of, write_shard
from plainlearn.vocab.source import VOCABULARY
from plainlearn.workspace.content import Content, Reading, Rewrite, require_no_new_problem
from plainlearn.workspace.encoding import Splice, decode, spliced
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import Workspace
from plainlearn.workspace.settings import Settings


class StoredEntry:
    """Its `text` is that of a shard which holds this entry alone."""

    def __init__(
        self, workspace: Workspace, settings: Settings, file: str, choose: Callable[[Reading], Content]
    ) -> None:
        self._workspace, self._settings, self._file = workspace, settings, file
        self._data = read_limited(workspace.path(file), file)
        self._before = VOCABULARY.read(file, self._data, settings)
        cards, chosen = self._before.cards, choose(self._before)
        self.cards = [card for card in cards if card == chosen or (card.note and card.note == chosen.note)]
        self._members, name = read_shard(self._data, file), (self.cards[0].details or {})["name"]
        self._member = next(member for member in self._members if member.name == name)
        self._whole = decode(self._data, file).text
        self.line, self.text = self._member.line, f"{{\n  {_source(self._whole, self._member)}\n}}"

    def rewrite(self, text: str, model: str) -> Rewrite:
        """An entry whose headword has changed goes to the shard of the new one."""
        old, file, kind = self._member, self._file, self.cards[0].kind
        new, source = self._parse(text)
        name = new.name
        if name == old.name and _field(new.value, kind) not in ("", _field(old.value, kind)):
            name = _field(new.value, kind)
        key, old_key = item_key(name), item_key(old.name)
        if not key or not key.isprintable():
            raise LearnError(_("this entry needs a word or phrase as its name"), file, self.line)
        new_kind = kind if (" " in key) == (" " in old_key) else PHRASE if " " in key else WORD
        value = new.value if key == old_key else _renamed(new.value, old_key, kind, name, new_kind)
        if model and isinstance(value, dict | str):
            value = (value if isinstance(value, dict) else {"definition": value}) | {"model": model}
        if (name, value) != new[:2]:
            source = write_shard({name: value}).strip()[1:-1].strip()
        if key == old_key or is_at_home(new_kind, key, file):
            files, before = {file: spliced(self._data, file, old.start, _end(old), source)}, self._before
        else:
            file = shard_of(new_kind, key)
            path = self._workspace.path(file)
            data = read_limited(path, file) if path.exists() else b"{}\n"
            # The new shard is first, so that a crash between the two leaves the entry in both and not in neither.
            files = {file: _with_member(data, file, name, source), self._file: self._without_entry()}
            before = VOCABULARY.read(file, data, self._settings)
        after = VOCABULARY.read(file, files[file], self._settings)
        require_no_new_problem(before, after)
        cards = [card for card in after.cards if card.key in (key, f"{new_kind} {key}")]
        return Rewrite(files, self.cards, cards)

    def _parse(self, text: str) -> tuple[ShardMember, str]:
        """The entry may also come as its lines stand in the file: without braces, and with the comma that it needs."""
        old, file, above = self._member, self._file, self.line - 2
        if not text.lstrip().startswith("{"):
            rest = self._whole[_end(old) :].lstrip().removeprefix(",")
            read_shard((self._whole[: old.start] + text + rest).encode(), file)
            text, above = f"{{{text.removesuffix(',')}}}", self.line - 1
        text = "\n" * above + text
        members = read_shard(text.encode(), file)
        if len(members) != 1:
            message = _("this must hold one entry; `learn words add` and `learn words remove` add and delete them")
            raise LearnError(message, file, self.line)
        return members[0], _source(text, members[0])

    def _without_entry(self) -> bytes:
        old, members = self._member, self._members
        place = members.index(old)
        if len(members) == 1:
            return spliced(self._data, self._file, 0, len(self._whole), "{}\n")
        start, end = (_end(members[place - 1]), _end(old)) if place else (old.start, members[1].start)
        return spliced(self._data, self._file, start, end, "")


class EntryFile:
    """A shard in which many entries are to change. Each splice comes with the cards of its entry."""

    def __init__(self, workspace: Workspace, settings: Settings, file: str) -> None:
        self.name, self.data = file, read_limited(workspace.path(file), file)
        self.text, self._members = decode(self.data, file).text, read_shard(self.data, file)
        self.cards = VOCABULARY.read(file, self.data, settings).cards

    def retagged(
        self, chosen: Sequence[Content], change: Callable[[Sequence[str]], Sequence[str]]
    ) -> list[tuple[Splice, list[Content]]]:
        """The list that a word came in is a tag of it too."""
        made, cards = [], self._by_name(chosen)
        for member in (member for member in self._members if member.name in cards):
            old = list(cards[member.name][0].tags)
            if (wanted := list(change(old))) != old:
                fields = dict(member.value) if isinstance(member.value, dict) else {"definition": member.value}
                lists = texts(fields.get("list"))
                if kept := [name for name in lists if " ".join(name.split()) in wanted]:
                    fields["list"] = fields["list"] if len(kept) == len(lists) else kept
                else:
                    fields.pop("list", None)
                fields.pop("tags", None)
                if own := [tag for tag in wanted if tag not in kept]:
                    fields["tags"] = own
                source = write_shard({member.name: fields}).strip()[1:-1].strip()
                made.append((Splice(member.start, _end(member), source), cards[member.name]))
        return made

    def without(self, chosen: Sequence[Content]) -> list[tuple[Splice, list[Content]]]:
        """An entry goes with the comma after it or, if no entry is left after it, with the one before."""
        made, cards, members = [], self._by_name(chosen), self._members
        last_kept = max((n for n, member in enumerate(members) if member.name not in cards), default=-1)
        for n, member in enumerate(members):
            if member.name in cards:
                before = _end(members[n - 1]) if n else self.text.rindex("{", 0, member.start) + 1
                span = (member.start, members[n + 1].start) if n < last_kept else (before, _end(member))
                made.append((Splice(*span, ""), cards[member.name]))
        return made

    def _by_name(self, chosen: Sequence[Content]) -> dict[str, list[Content]]:
        cards: dict[str, list[Content]] = {(card.details or {})["name"]: [] for card in chosen}
        for card in self.cards:
            cards.get((card.details or {})["name"], []).append(card)
        return cards


def _end(member: ShardMember) -> int:
    return member.start + member.size


def _source(text: str, member: ShardMember) -> str:
    return text[member.start : _end(member)]


def _field(value: Any, name: str) -> str:
    return value[name] if isinstance(value, dict) and isinstance(value.get(name), str) else ""


def _renamed(value: Any, old_key: str, old_kind: str, name: str, kind: str) -> Any:
    """Without the fields that would go on showing the old word."""
    if not isinstance(value, dict):
        return value
    stale = (old_kind, "headword") if item_key(_field(value, "headword")) == old_key else (old_kind,)
    kept = {field: content for field, content in value.items() if field not in stale}
    return kept | ({kind: item_key(name)} if old_kind in value else {})


def _with_member(data: bytes, file: str, name: str, source: str) -> bytes:
    if not (members := read_shard(data, file)):
        return f"{{\n  {source}\n}}\n".encode()
    if later := next((member for member in members if member.name > name), None):
        return spliced(data, file, later.start, later.start, f"{source},\n  ")
    return spliced(data, file, _end(members[-1]), _end(members[-1]), f",\n  {source}")
