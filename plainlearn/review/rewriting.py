"""Changes to the text of many cards: tags, find and replace, moving and deleting. They act on whole notes."""

import posixpath
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from plainlearn import history
from plainlearn.collection import links
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import normalise, version_of
from plainlearn.collection.recording import About
from plainlearn.collection.scope import Scope
from plainlearn.collection.search.patterns import Expression
from plainlearn.decks.field_writer import as_field_deck
from plainlearn.decks.note_file import Edit, Made, Note, NoteFile, Outcome
from plainlearn.decks.note_text import FIELDS, as_moved, as_moved_fields, with_image, with_tags, with_words
from plainlearn.decks.source import CSV, MARKDOWN, YAML
from plainlearn.decks.templates import field_key
from plainlearn.decks.writer import new_deck_file
from plainlearn.history.events import BY_HAND, INITIAL, Edited, Event, Gone, Linked, Scheduled
from plainlearn.review.changes import Change, Planner
from plainlearn.review.restoring import checksum, is_shard
from plainlearn.vocab.writer import EntryFile
from plainlearn.workspace import values
from plainlearn.workspace.content import OCCLUSION, Content
from plainlearn.workspace.encoding import Splice, all_spliced, with_splices
from plainlearn.workspace.errors import Problem, UsageError
from plainlearn.workspace.media import media_at
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import common_start, one_line

if TYPE_CHECKING:
    import regex

_EXAMPLES, _EXAMPLE_WIDTH = 3, 60
_LINK = re.compile(r"""(\]\(<?|\bsrc=["'])((?:(?<=<)[^<>\n]|[^\s()<>"'])+)""")
_GROUP = re.compile(r"\$(?:\{(\w+)\}|([0-9]+)|\$)|\\([1-9n\\])")
_Tags = Callable[[Sequence[str]], Sequence[str]]


def tagging(names: str, remove: bool = False) -> Planner:
    """A tag that is taken away takes those below it along."""
    if not (
        tags := values.tags([name.replace("::", "/") for name in re.split(r"[,，、\s]", names) if name.strip("#")])
    ):
        raise UsageError(_("give one or more tags, as in verbs or 'verbs a1'"))
    prefixes = tuple(f"{tag.casefold()}/" for tag in tags)

    def changed(present: Sequence[str]) -> Sequence[str]:
        if remove:
            return [tag for tag in present if not f"{tag.casefold().replace('::', '/')}/".startswith(prefixes)]
        known = {tag.casefold().replace("::", "/") for tag in present}
        return [*present, *(tag for tag in tags if tag.casefold() not in known)]

    def needs(cards: Sequence[Content]) -> bool:
        return any(list(card.tags) != changed(card.tags) for card in cards)

    def edit(file: NoteFile, note: Note) -> Edit | str | None:
        def objection(cards: Sequence[Content]) -> str:
            if list(map(version_of, cards)) != list(map(version_of, note.cards)):
                return no_place
            return _("the whole deck has this tag; take it out of the top of the file") if needs(cards) else ""

        no_place = _("this syntax has no tags for a single card; edit the file, or move the card to another deck")
        if note.columns:
            no_place = _("this table has no column for a note's tags; add one named Tags")
        if not needs(note.cards):
            return None
        return Edit(note, [text], objection) if (text := with_tags(note, file.is_yaml, changed)) else no_place

    def plan(collection: Collection, scope: Scope) -> Change:
        cards = collection.cards(scope)
        work = _Work(collection, cards, "untag" if remove else "tag")
        work.rewrite(edit)
        work.rewrite_entries(lambda file, chosen: file.retagged(chosen, changed))
        return work.change()

    return plan


def replacing(
    old: str, new: str, is_regex: bool = False, ignore_case: bool = False, fields: Sequence[str] = ()
) -> Planner:
    """With `is_regex`, $1, ${name} or \\1 in the new text stands for a group."""
    if not old:
        raise UsageError(_("give the text that is to be replaced"))
    expression = Expression(old if is_regex else re.escape(old), ignore_case)

    def filled(found: "regex.Match[str]") -> str:
        def group(mention: re.Match[str]) -> str:
            name = mention[1] or mention[2] or mention[3] or "$"
            if mention[0] in ("$$", "\\n", "\\\\"):
                return "\n" if name == "n" else name
            try:
                return found[int(name) if name.isdecimal() else name] or ""
            except (IndexError, OverflowError):
                message = _("the expression has no group {name}; write $$ for a dollar sign", name=name)
                raise UsageError(message) from None

        return _GROUP.sub(group, new) if is_regex else new

    def changed(text: str) -> str:
        return expression.replace(text, filled)

    def plan(collection: Collection, scope: Scope) -> Change:
        cards = collection.cards(scope)
        work, keys = _Work(collection, cards, "replace"), list(map(field_key, fields))
        known = {
            field_key(name): name for name in (*FIELDS, *(n for card in cards for n in card.details.get("note", ())))
        }
        if cards and (unknown := next((name for name in fields if field_key(name) not in known), None)) is not None:
            raise UsageError(_("'{text}' is not one of {names}", text=unknown, names=", ".join(known.values())))

        def edit(file: NoteFile, note: Note) -> Edit | str | None:
            if (text := with_words(note, file.is_yaml, keys or FIELDS, changed)) is None:
                is_found = expression.is_in(note.text)
                return _("the sides of this card cannot be told apart; edit the file") if is_found else None
            return None if text == note.text else Edit(note, [text], lambda cards: work.objection(note, cards))

        work.rewrite(edit)
        words = (card for card in cards if is_shard(card.file) and expression.is_in(f"{card.front}\n{card.back}"))
        work.leave(words, _("a saved word is changed with `learn words edit WORD`"))
        return work.change()

    return plan


def deleting(collection: Collection, scope: Scope) -> Change:
    work = _Work(collection, collection.cards(scope), "delete")
    work.rewrite(lambda _file, note: _cut(note))
    work.rewrite_entries(EntryFile.without)
    return work.change()


def moving(deck: str) -> Planner:
    def plan(collection: Collection, scope: Scope) -> Change:
        cards = collection.cards(scope)
        name, workspace, settings = deck.strip().replace("::", "/"), collection.workspace, collection.settings
        files = [file for file in collection.files_of_deck(name) if file.lower().endswith(MARKDOWN + YAML + CSV)]
        target = NoteFile(workspace, settings, files[0] if files else new_deck_file(workspace, settings, name))
        wanted = [card for card in cards if card.file != target.name and card.deck.name.casefold() != name.casefold()]
        work = _Work(collection, wanted, "move")
        work.leave((card for card in wanted if is_shard(card.file)), _("a saved word belongs to no deck's file"))
        work.move(target)
        return work.change()

    return plan


def _cut(note: Note) -> Edit:
    return Edit(note, [""], lambda _cards: "")


class _Work:
    """Gathers a change, file by file. A card that stands twice is changed in both places."""

    def __init__(self, collection: Collection, cards: Sequence[Card], action: str) -> None:
        self._collection, self._action = collection, action
        self._chosen = {card.version: card for card in cards}
        self._files = collection.files_holding(self._chosen)
        self._left: list[Problem] = []
        self._edits: list[Event] = []
        self._written: dict[str, bytes | None] = {}
        # By each version that is changed, the one that it becomes, or None if it is deleted.
        self._heirs: dict[str, str | None] = {}
        # The other way round, for texts that are being tried.
        self._claimed: dict[str, str] = {}
        self._examples: list[tuple[str, str]] = []
        self.leave(
            (card for card in cards if card.file == history.FOLDER),
            _("no file holds this card, so it cannot be edited"),
        )

    def leave(self, cards: Iterable[Card], reason: str) -> None:
        self._left += (Problem(card.file, card.line, "error", reason) for card in cards)

    def rewrite(self, edit_of: Callable[[NoteFile, Note], Edit | str | None]) -> None:
        """`edit_of` gives a reason for a note that cannot be changed, and None for one that needs no change."""
        for file, notes in self._notes():
            edits = [(note, edit_of(file, note)) for note in notes]
            self._refuse(file, [(note, edit) for note, edit in edits if isinstance(edit, str)])
            outcome = file.rewrite([edit for _note, edit in edits if isinstance(edit, Edit)])
            self._refuse(file, outcome.refused)
            self._take(file, outcome.made)
            self._follow(outcome.made)

    def rewrite_entries(
        self, rewrite: Callable[[EntryFile, list[Content]], list[tuple[Splice, list[Content]]]]
    ) -> None:
        for name in filter(is_shard, self._files):
            file = EntryFile(self._collection.workspace, self._collection.settings, name)
            made = rewrite(file, [card for card in file.cards if version_of(card) in self._chosen])
            self._take(file, [Made(Note(cards[0].line, 0, "", cards), splice, ()) for splice, cards in made])
            versions = (version_of(card) for _splice, cards in made for card in cards)
            self._heirs |= {version: None if self._action == "delete" else version for version in versions}

    def move(self, target: NoteFile) -> None:
        """A note is cut out of its file only if it reads the same in the target, and added only if it can be cut."""
        sources = [(file, notes) for file, notes in self._notes() if file.name != target.name]
        first = next((note for _file, notes in sources for note in notes if note.note_type), None)
        if first and first.note_type and not target.text:
            target.declare(
                as_field_deck(first.note_type, [], target.is_yaml, columns=(first.cards[0].details or {})["note"])
            )
        while True:
            cuts = [(file, file.rewrite(list(map(_cut, notes)))) for file, notes in sources]
            known = {version_of(card) for note in target.notes for card in note.cards}
            additions: list[Edit] = []
            unwritten: list[tuple[Note, str]] = []
            homes = {}
            for file, outcome in cuts:
                self._refuse(file, outcome.refused)
                for note, _splice, _cards in outcome.made:
                    if not known.issuperset(versions := list(map(version_of, note.cards))):
                        known.update(versions)
                        if isinstance(addition := self._addition(file, note, target), str):
                            unwritten.append((note, addition))
                        else:
                            additions.append(addition)
                        homes[id(note)] = file
            # Rows go first, while the table is still at the end.
            added: Outcome = target.rewrite(sorted(additions, key=lambda edit: not edit.note.note_type))
            if not (refused := added.refused + unwritten):
                break
            for note, reason in refused:
                self._refuse(homes[id(note)], [(note, reason)])
            stay = {id(note) for note, _reason in refused}
            sources = [(file, [m.note for m in outcome.made if id(m.note) not in stay]) for file, outcome in cuts]
        self._take(target, added.made)
        for file, outcome in cuts:
            self._take(file, outcome.made)
            self._heirs |= {v: v for made in outcome.made for v in map(version_of, made.note.cards)}
        self._follow(added.made)

    def _addition(self, file: NoteFile, note: Note, target: NoteFile) -> Edit | str:
        def relinked(text: str) -> str:
            return _LINK.sub(lambda link: link[1] + self._link_from(target.name, link[2], file.name), text)

        def shown(card: Content, change: Callable[[str], str] = str) -> tuple[str, ...]:
            sides = (card.front, card.back, (card.details or {}).get("extra", ""))
            fields = sorted(filter(None, (card.details or {}).get("note", {}).values()))
            return (card.kind, *(normalise(change(side)) for side in (*sides[card.kind == OCCLUSION :], *fields)))

        def objection(cards: Sequence[Content]) -> str:
            tags = {tag.replace(" ", "_") for tag in note.cards[0].tags}
            if list(map(shown, cards)) != [shown(card, relinked) for card in note.cards] or tags - {*cards[0].tags}:
                return differs
            return self.objection(note, cards)

        differs = _("this card would not read the same in {file}; move it in your editor", file=target.name)
        if note.note_type:
            differs = _(
                "{file} has other fields or templates, or does not end in their table; choose a new deck",
                file=target.name,
            )
            texts = as_moved_fields(note, target)
        elif note.cards[0].kind == OCCLUSION:
            differs = _("a picture with boxes needs a YAML deck; give a name that ends in .yaml")
            moved = with_image(note, lambda image: self._link_from(target.name, image, file.name))
            texts = as_moved(moved, True, target.indent) if target.is_yaml else []
        else:
            texts = as_moved(note, file.is_yaml, target.indent if target.is_yaml else None)
        return Edit(note, list(map(relinked, texts)), objection, is_added=True) if texts else differs

    def _link_from(self, target: str, link: str, source: str) -> str:
        """A link to a picture or sound that went by a path from `source`, as it must read in `target`."""
        old, new = posixpath.dirname(source), posixpath.dirname(target)
        path = posixpath.normpath(posixpath.join(old, link))
        if old == new or link.startswith("/") or not media_at(self._collection.workspace, unquote(path)):
            return link
        moved = posixpath.relpath(f"/{path}", f"/{new}")
        return moved if " " in link else moved.replace(" ", "%20")

    def objection(self, note: Note, cards: Sequence[Content]) -> str:
        """Each card must have one heir, which is no other card."""
        if [card.kind for card in cards] != [card.kind for card in note.cards]:
            return _("this would make other cards of the text, or none; edit the file")
        for old, new in zip(map(version_of, note.cards), map(version_of, cards), strict=True):
            twin = self._collection.find(new) if new != old else None
            if (twin and twin.version == new) or self._claimed.setdefault(new, old) != old:
                return _("another card has this text; change it, or edit that card")
        return ""

    def _notes(self) -> Iterator[tuple[NoteFile, list[Note]]]:
        for name in self._files:
            if name.lower().endswith(MARKDOWN + YAML + CSV):
                file, notes = NoteFile(self._collection.workspace, self._collection.settings, name), []
                for note in file.notes:
                    chosen = {card.note or id(card) for card in note.cards if version_of(card) in self._chosen}
                    if chosen and all((card.note or id(card)) in chosen for card in note.cards):
                        notes.append(note)
                    elif chosen:
                        self._refuse(
                            file, [(note, _("these lines hold other cards too; choose them all, or edit the file"))]
                        )
                yield file, notes

    def _refuse(self, file: NoteFile, refused: Iterable[tuple[Note, str]]) -> None:
        self._left += (Problem(file.name, note.line, "error", reason) for note, reason in refused)

    def _take(self, file: NoteFile | EntryFile, made: Sequence[Made]) -> None:
        if not made:
            return
        splices = [each.splice for each in made]
        # A file of which nothing is left goes.
        text = with_splices(file.text, splices) or None
        sums, shift = (checksum(None if file.data is None else file.text), checksum(text)), 0
        self._written[file.name] = None if text is None else all_spliced(file.data or b"", file.name, splices)
        for note, (start, end, after), cards in made:
            card, before = (cards or note.cards)[0], file.text[start:end]
            self._edits.append(
                Edited(
                    version=version_of(card), front=one_line(card.front), action=self._action, file=file.name,
                    start=start + shift, before=before or None, after=after or None, sums=sums,  # type: ignore[arg-type]
                )
            )  # fmt: skip
            shift += len(after) - len(before)
            if self._action == "replace" and len(self._examples) < _EXAMPLES:
                self._examples.append(_example(before, after))

    def _follow(self, made: Iterable[Made]) -> None:
        for note, _splice, cards in made:
            heirs: Iterable[str | None] = map(version_of, cards) if cards else [None] * len(note.cards)
            self._heirs.update(zip(map(version_of, note.cards), heirs, strict=True))

    def change(self) -> Change:
        collection, heirs = self._collection, self._heirs
        cards = [card for version in heirs if (card := self._chosen.get(version) or collection.find(version))]
        known = links.with_events(collection, cards)
        lasting: list[Event | About] = [
            About(card, Linked(from_=card.version, to=heir, by=BY_HAND))
            for card in known
            if (heir := heirs[card.version]) not in (None, card.version) and heir
        ]
        # Another tool's schedule stays behind with its syntax.
        starts: dict[str, Any] = {heirs[c.version] or "": c.details["start"] for c in cards if "start" in c.details}
        if self._action == "move":
            lasting += (Scheduled(**start, flow=INITIAL, version=version) for version, start in starts.items())
        gone = [Gone(version=c.version, front=one_line(c.front), by=BY_HAND) for c in known if not heirs[c.version]]
        return Change(
            cards,
            [*self._edits, *gone],
            lasting,
            self._written,
            [heir for card in known if (heir := heirs[card.version])],
            sorted(set(self._left)),
            sum(card.version not in self._chosen for card in cards),
            self._examples,
            is_of_text=True,
        )


def _example(before: str, after: str) -> tuple[str, str]:
    """From a little before the first difference."""
    same = common_start(before, after)
    start = max(before.rfind("\n", 0, same) + 1, same - _EXAMPLE_WIDTH // 3)
    return one_line(before[start:].partition("\n")[0], _EXAMPLE_WIDTH), one_line(
        after[start:].partition("\n")[0], _EXAMPLE_WIDTH
    )
