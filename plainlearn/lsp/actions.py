"""The code actions that fit a place in a buffer."""

from collections.abc import Iterator

from lsprotocol import types

from plainlearn.collection.card import Card
from plainlearn.collection.links import Orphan, doubts, orphans
from plainlearn.decks.writer import NewCard
from plainlearn.lsp import commands
from plainlearn.lsp.buffer import Buffer
from plainlearn.lsp.edits import Edit, Editing
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.lsp.parting import parted_by
from plainlearn.lsp.words import word_under
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.paths import SETTINGS_FILE
from plainlearn.workspace.text import one_line

FIX, REWRITE = types.CodeActionKind.QuickFix, types.CodeActionKind.RefactorRewrite
_MOST_ORPHANS = 5
# In seconds. Some editors ask for the actions whenever the cursor moves.
_PATIENCE = 2


def code_actions(opened: OpenWorkspace, buffer: Buffer, range_: types.Range) -> list[types.CodeAction]:
    return [] if buffer.name == SETTINGS_FILE else list(_Actions(opened, buffer, range_))


class _Actions:
    def __init__(self, opened: OpenWorkspace, buffer: Buffer, range_: types.Range) -> None:
        self._opened, self._buffer = opened, buffer
        self._start, end = buffer.offsets(range_)
        self._editing = Editing(opened, buffer, self._start, end)

    def __iter__(self) -> Iterator[types.CodeAction]:
        editing = self._editing
        yield from self._for_lost_history()
        if edit := editing.deletion():
            yield self._edit(_("Make the selection a deletion"), edit)
        for card in editing.drafts():
            yield from self._for_draft(card)
        if edit := editing.reverse():
            yield self._edit(_("Add the reverse"), edit)
        for suspended in (True, False):
            if ids := [card.id for card in editing.cards if (card.state == "suspended") != suspended]:
                title = (
                    plural(len(ids), "Suspend this card", "Suspend these {n} cards")
                    if suspended
                    else plural(len(ids), "Unsuspend this card", "Unsuspend these {n} cards")
                )
                yield self._command(title, commands.SUSPEND, ids, suspended)
        for heir in (card for card in editing.cards if card.id != card.version):
            title = _('Part "{front}" from the history of its earlier text', front=one_line(heir.front, 40))
            yield self._command(title, commands.SPLIT, heir.version)
        if word := word_under(self._opened, self._buffer, self._start, _PATIENCE):
            headword = word.definition.headword
            title = _("Save the word '{word}': {meaning}", word=headword, meaning=one_line(word.senses[0].text, 40))
            yield self._command(title, commands.SAVE_WORD, self._start, headword)

    def _for_draft(self, card: NewCard) -> Iterator[types.CodeAction]:
        editing = self._editing
        title = _("Make a card from this passage: {front}", front=one_line(card.front, 60) or "…")
        if editing.is_deck and (edit := editing.below_paragraph(card)):
            yield self._edit(title, edit)
        elif card.front and not editing.is_deck:
            yield self._command(title, commands.ADD_CARD, editing.deck_for_drafts(), *card[:2], editing.line)

    def _for_lost_history(self) -> Iterator[types.CodeAction]:
        preview, editing, name = self._opened.preview, self._editing, self._buffer.name
        first, last = editing.span[:2] if editing.span else (editing.line, editing.line)
        here = [orphan for orphan, line in parted_by(self._opened, self._buffer) if first <= line <= last]
        pairs: list[tuple[Orphan, Card]] = [(old, card) for old, card in doubts(preview) if card in editing.cards]
        here += [old for old, _card in pairs]
        # A card without a past may be any that has gone from its file.
        others = [orphan for orphan in orphans(preview) if orphan.file == name][:_MOST_ORPHANS]
        fresh = [card for card in editing.cards if card.id == card.version and not card.memory.reps]
        pairs += [(old, card) for old in here[:_MOST_ORPHANS] or others for card in fresh[:_MOST_ORPHANS]]
        for old, card in {(old.id, card.id): (old, card) for old, card in pairs}.values():
            title = _(
                'Keep the history of "{old}" for "{new}"', old=one_line(old.front, 40), new=one_line(card.front, 40)
            )
            yield self._command(title, commands.KEEP, old.id, card.version, kind=FIX)
        # The note on a file's lost history stands on its first line.
        for old in dict.fromkeys(here or (others if editing.line == 1 else ())):
            title = _('Part with the history of "{old}": that card is gone', old=one_line(old.front, 40))
            yield self._command(title, commands.DISMISS, old.id, kind=FIX)

    def _edit(self, title: str, edit: Edit) -> types.CodeAction:
        changes = {self._buffer.uri: list(map(self._buffer.edit, edit))}
        return types.CodeAction(str(title), REWRITE, edit=types.WorkspaceEdit(changes))

    def _command(self, title: str, name: str, *arguments: object, kind: str = REWRITE) -> types.CodeAction:
        command = types.Command(title=str(title), command=name, arguments=[self._buffer.uri, *arguments])
        return types.CodeAction(str(title), kind, command=command)
