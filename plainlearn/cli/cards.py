"""The commands that add, find and show cards, and list their history."""

import re
import sys
from datetime import datetime
from itertools import islice

import click

from plainlearn.app import as_shown
from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.cli.samples import mention_samples
from plainlearn.collection.card import FLAGS, Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.log import Logged
from plainlearn.collection.scope import EVERYTHING, STATES, Scope
from plainlearn.collection.search.sorting import SORTS, Order
from plainlearn.collection.statistics import Statistics
from plainlearn.decks.writer import NewCard
from plainlearn.review.actions import intervals, is_leech
from plainlearn.review.wording import describe, event_word, leech_advice, outlook, state_name
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line, printable


@click.command()
@click.argument("front", required=False)
@click.argument("back", required=False)
@click.option("-d", "--deck", default="inbox", show_default=True, metavar="NAME",
              shell_complete=options.complete_deck, help="The deck; it is made if need be.")  # fmt: skip
@click.option("-f", "--field", "fields", multiple=True, metavar="NAME=TEXT", help="A field, for a deck with templates.")
@options.json_option
def add(front: str | None, back: str | None, deck: str, fields: tuple[str, ...], as_json: bool) -> None:
    """Add a question and its answer, or one text with the words to recall in [brackets]. Without either, it asks.

    \b
      learn add "harbor" "港口" --deck english
      learn add "Water boils at [100] °C."
      learn add -d dutch -f "Word=de kat" -f "Meaning=the cat"
    """
    from plainlearn.review.authoring import add_card, add_fields

    if fields and front is not None:
        raise UsageError(_("give either fields, or a question and its answer"))
    collection = options.collection(create=True)
    if fields:
        added = add_fields(collection, deck, fields)
    else:
        added = add_card(collection, deck, _ask() if front is None else NewCard(front, back))
    if as_json:
        emit([card.as_json() for card in added])
        return
    for each in added:
        say(f"{each.id}  {each.place}  {one_line(each.front, 60)}")
    mention_samples(collection)


def _ask() -> NewCard:
    from plainlearn.cli.terminal.keyboard import make_prompter

    prompter = make_prompter(to_stderr=True)
    if not (front := prompter.ask(_("Question, or text with [deletions]: "))):
        raise UsageError(_("give a question and an answer; see `learn add --help`"))
    return NewCard(front, prompter.ask(_("Answer (none for deletions): ")) or None)


@click.command(cls=options.Searching)
@click.argument("query", nargs=-1)
@options.scope_options
@click.option("--state", "states", multiple=True, type=click.Choice(STATES), help="Only cards in this state.")
@click.option("--kind", "kinds", multiple=True, metavar="KIND", help="Only this kind, such as basic or cloze.")
@click.option("--leeches", is_flag=True, help="Only cards that keep being forgotten.")
@click.option("--sort", type=click.Choice(SORTS), default="file", show_default=True, help="The order of the cards.")
@click.option("--reverse", is_flag=True, help="From the greatest to the least.")
@click.option("-n", "--limit", type=options.AtLeast(1), metavar="N", help="Only the first N cards.")
@click.option("--count", is_flag=True, help="Print only how many there are.")
@options.json_option
def cards(
    query: tuple[str, ...],
    scope: Scope,
    states: tuple[str, ...],
    kinds: tuple[str, ...],
    leeches: bool,
    sort: str,
    reverse: bool,
    limit: int | None,
    count: bool,
    as_json: bool,
) -> None:
    """List the cards that QUERY finds: plain words, or a search in Anki's syntax.

    \b
      learn cards harbor
      learn cards deck:git is:due -tag:easy
      learn cards 'prop:lapses>3 (tag:verb or "a phrase")' --sort lapses --reverse
      learn cards --deck git --state suspended

    \b
      and  or  -not  ( )  "a phrase"  wild*  w_ld  re:  w:  nc:  front:  back:
      deck:  tag:  file:  kind:  cid:  flag:1  rated:7:1  added:7  introduced:7
      is:new  is:learn  is:review  is:due  is:suspended  is:buried  is:leech
      prop:ivl>=10  prop:due|reps|lapses|ease|s|d|r|rated
    """
    collection = options.collection()
    scope = scope.narrowed(" ".join(query))._replace(states=states, kinds=kinds)
    scope, order = scope.narrowed("is:leech") if leeches else scope, Order(sort, reverse)
    if count:
        emit(min(Statistics(collection, scope).card_count(), limit or sys.maxsize))
        return
    if order != Order():
        found = collection.cards(scope, limit, order)
    elif leeches:
        found = Statistics(collection, scope).leeches()[:limit]
    else:
        found = collection.cards(scope, limit)
    if as_json:
        emit([card.as_json() for card in found])
    elif not found:
        warn(_("No cards match."))
    elif sys.stdout.isatty():
        _list_to_fit(found, by_file=sort == "file")
    else:
        rows = ((card.id, card.state, str(card.memory.due or "-"), card.place, one_line(card.front)) for card in found)
        say("\n".join(map("\t".join, rows)))


def _list_to_fit(found: list[Card], by_file: bool) -> None:
    from rich.text import Text

    from plainlearn.cli.terminal.screen import make_console

    console, file = make_console(), None
    for card in found:
        if by_file and card.file != file:
            console.print(Text(printable(file := card.file), "bold"))
        due = card.memory.due and card.state != "suspended"
        when = Text(str(card.memory.due) if due else state_name(card.state), "cyan")
        when.align("left", 10)
        front = printable(one_line(card.front))
        line = Text.assemble((f"{card.line:>4} " * by_file + f"{card.id[:8]} ", "dim"), when, " ", front)
        console.print(line, no_wrap=True, overflow="ellipsis")


@click.command()
@click.argument("name", metavar="ID")
@options.json_option
def show(name: str, as_json: bool) -> None:
    """Show both sides of a card, its state and its history.

    ID is a card's id, at least four characters of it, or FILE:LINE.

    \b
      learn show 3f9a
      learn show decks/dutch.md:12
    """
    collection = options.collection()
    card = as_shown(collection, collection.card(name))
    history = list(collection.log(card))[::-1]
    if as_json:
        extras = {
            "leech": is_leech(collection, card),
            "intervals": {rating.word: days for rating, days in intervals(collection, card).items()},
            "history": [entry.event.as_json() for entry in history if not entry.undone],
        }
        emit(card.as_json() | extras)
        return
    from plainlearn.cli.terminal.blocks import show_back, show_front
    from plainlearn.cli.terminal.screen import make_console

    console, memory = make_console(), card.memory
    flag = f"  flag:{card.flag} ({event_word(FLAGS[card.flag])})" if card.flag else ""
    say(f"{card.id}  {card.place}" + "".join(f"  #{tag}" for tag in card.tags) + flag)
    show_front(console, card)
    show_back(console, card)
    counts = _("ratings: {reps}; lapses: {lapses}", reps=memory.reps, lapses=memory.lapses)
    say(f"\n{outlook(collection, card)}; {counts}")
    if memory.stability:
        say(_("stability: {s:.1f} days; difficulty: {d:.1f}", s=memory.stability, d=memory.difficulty))
    if is_leech(collection, card):
        say(f"{card.place}: {leech_advice(card)}")
    for entry in history:
        say(log_line(entry, with_card=False))


@click.command(cls=options.Searching)
@click.argument("query", metavar="[ID|QUERY]...", nargs=-1)
@options.scope_options
@click.option("--since", type=click.DateTime(["%Y-%m-%d"]), metavar="DATE", help="From this study day on.")
@click.option("-n", "--limit", type=options.AtLeast(0), metavar="N", help="The last N events; 0 is all.")
@options.json_option
def log(query: tuple[str, ...], scope: Scope, since: datetime | None, limit: int | None, as_json: bool) -> None:
    """List events, oldest first: the last 50, or all since a day, of one card, or of the cards that a search finds.

    \b
      learn log --since 2026-03-01 --deck dutch
      learn log tag:verb 'prop:lapses>3'
    """
    collection, text = options.collection(), " ".join(query)
    card = collection.card(text) if _names_a_card(collection, text) else None
    scope = scope if card else scope.narrowed(text)
    limit = (0 if card or scope.search or since else 50) if limit is None else limit
    newest = collection.log(card, scope, since and since.date())
    entries = list(islice(newest, limit or None))[::-1]
    if as_json:
        emit([{**entry.event.as_json(), "device": entry.device, "undone": entry.undone} for entry in entries])
        return
    for entry in entries:
        say(log_line(entry))
    if not entries:
        say(_("No events match.") if card or since or scope != EVERYTHING else _("No events yet."))


def _names_a_card(collection: Collection, text: str) -> bool:
    """A word such as "face" could be the start of an id."""
    if re.fullmatch(r"(?i)(?=.*[0-9])[0-9a-f]{4,}|[0-9a-f]{8,}|[^:]+\.(md|markdown|ya?ml|json):[0-9]{1,9}", text):
        return True
    return text.isascii() and text.isalnum() and bool(collection.versions_starting(text))


def log_line(entry: Logged, with_card: bool = True) -> str:
    event = entry.event
    card = f"{(event.card or '')[:8]:8}  " if with_card else ""
    undone = f" ({_('undone')})" if entry.undone else ""
    return f"{event.at:%Y-%m-%d %H:%M}  {card}{describe(event, with_card)}{undone}"
