"""What the editor is told about cards: on hovering, at the ends of lines, and as symbols."""

from itertools import groupby

from lsprotocol import types

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.lsp.buffer import Buffer, start_of_line
from plainlearn.lsp.open_workspace import OpenWorkspace
from plainlearn.lsp.words import as_text, entry_text, sentence_at, word_under
from plainlearn.review.wording import outlook, when
from plainlearn.scheduling.fsrs import Fsrs
from plainlearn.scheduling.schedulers import scheduler_for
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.paths import SETTINGS_FILE
from plainlearn.workspace.text import one_line

_MOST_HOVERED, _MOST_HINTED, _MOST_SYMBOLS = 20, 3, 200
# In seconds.
_PATIENCE = 4
_KIND = types.SymbolKind.String


def _state(collection: Collection, card: Card, in_full: bool = False) -> str:
    memory, today = card.memory, collection.today()
    parts = [outlook(collection, card)]
    if in_full and memory.due and card.state != "suspended" and not memory.retry:
        day = when(memory.due, today)
        parts = [_("due {when}", when=day if str(memory.due) in day else f"{memory.due} ({day})")]
    if memory.lapses or (in_full and memory.reps):
        parts.append(plural(memory.lapses, "{n} lapse", "{n} lapses"))
    scheduler = scheduler_for(card.deck, collection.settings)
    if isinstance(scheduler, Fsrs) and (recall := scheduler.recall(memory, today)) is not None:
        parts.append(_("recall {share:.0%}", share=recall))
    return ", ".join(parts)


def hover(opened: OpenWorkspace, buffer: Buffer, position: types.Position) -> types.Hover | None:
    offset = buffer.offset(position)
    _span, cards = opened.note_at(buffer, buffer.line_at(offset))
    parts = [
        f"**{as_text(card.front, 120)}** → {as_text(card.back, 120)}  \n"
        f"{_state(opened.preview, card, in_full=True)} · `{card.id[:8]}`"
        for card in cards[:_MOST_HOVERED]
    ]
    if len(cards) > _MOST_HOVERED:
        parts.append(_("… and {n} more", n=len(cards) - _MOST_HOVERED))
    if buffer.name != SETTINGS_FILE and sentence_at(buffer, offset):
        if word := word_under(opened, buffer, offset, _PATIENCE):
            parts += ["---"] * bool(parts) + [entry_text(word)]
        elif not opened.dictionaries().are_ready:
            parts.append(_("The dictionaries are being prepared; try again in a moment."))
    return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, "\n\n".join(parts))) if parts else None


def inlay_hints(opened: OpenWorkspace, buffer: Buffer, range_: types.Range) -> list[types.InlayHint]:
    cards = opened.preview.cards_between(buffer.name, range_.start.line + 1, range_.end.line + 1)
    hints = []
    for line, group in groupby(cards, lambda card: card.line):
        states = [_state(opened.preview, card) for card in group]
        shown = states[:1] if len(set(states)) == 1 else states[:_MOST_HINTED] + ["…"] * (len(states) > _MOST_HINTED)
        label = "; ".join(shown)
        label = _("{n} cards: {states}", n=len(states), states=label) if len(states) > 1 else label
        hints.append(types.InlayHint(buffer.position(buffer.line_end(line)), str(label), padding_left=True))
    return hints


def _name(card: Card) -> str:
    return one_line(card.front, 80) or card.id


def symbols_in(opened: OpenWorkspace, buffer: Buffer) -> list[types.DocumentSymbol]:
    spans, symbols = opened.spans(buffer), []
    for card in opened.preview.cards_between(buffer.name, 1, len(buffer.lines)):
        first, last = spans[card.line][:2] if card.line in spans else (card.line, card.line)
        whole = buffer.range_of_lines(min(first, card.line), max(last, card.line))
        detail = one_line(card.back, 60)
        symbols.append(types.DocumentSymbol(_name(card), _KIND, whole, buffer.range_of_lines(card.line), detail))
    return symbols


def symbols_like(opened: OpenWorkspace, query: str) -> list[types.SymbolInformation]:
    """The query is a search. While it is half typed, and so no search, its words are looked for."""
    try:
        cards = opened.preview.cards(Scope(search=query.strip()), _MOST_SYMBOLS)
    except UsageError:
        cards = opened.preview.cards(Scope(words=query.split()[:20]), _MOST_SYMBOLS)
    return [
        types.SymbolInformation(
            location=types.Location(opened.uri_of(card.file), start_of_line(card.line)),
            name=_name(card),
            kind=_KIND,
            container_name=card.deck.name,
        )
        for card in cards
        if opened.preview.source_of(card.file)
    ]
