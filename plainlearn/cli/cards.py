"""`learn cards` and `learn show`."""

import sys

import click

from plainlearn.app import as_shown
from plainlearn.cli import options
from plainlearn.cli.log import log_line
from plainlearn.cli.output import emit, say, warn
from plainlearn.collection.card import Card
from plainlearn.collection.ledger import Ledger
from plainlearn.collection.scope import STATES, Scope
from plainlearn.review.actions import intervals, is_leech
from plainlearn.review.check import leech_advice
from plainlearn.review.wording import outlook, state_name
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line, printable


@click.command()
@click.argument("query", nargs=-1)
@options.scope_options
@click.option("--state", "states", multiple=True, type=click.Choice(STATES), help="Only cards in this state.")
@click.option("--kind", "kinds", multiple=True, metavar="KIND", help="Only this kind, such as basic or cloze.")
@click.option("--leeches", is_flag=True, help="Only cards that keep being forgotten.")
@options.json_option
def cards(
    query: tuple[str, ...],
    scope: Scope,
    states: tuple[str, ...],
    kinds: tuple[str, ...],
    leeches: bool,
    as_json: bool,
) -> None:
    """List the cards whose text, tags or file name hold every word of QUERY.

    \b
      learn cards harbor
      learn cards --deck git --state suspended
    """
    collection = options.collection()
    scope = scope._replace(words=" ".join(query).split(), states=states, kinds=kinds)
    found = Ledger(collection, scope).leeches(collection.settings.leech_lapses) if leeches else collection.cards(scope)
    if as_json:
        emit([card.as_json() for card in found])
    elif not found:
        warn(_("No cards match."))
    elif sys.stdout.isatty():
        _list_to_fit(found)
    else:
        for card in found:
            say("\t".join((card.id, card.state, str(card.memory.due or "-"), card.place, one_line(card.front))))


def _list_to_fit(found: list[Card]) -> None:
    from rich.text import Text

    from plainlearn.cli.terminal.console import make_console

    console, file = make_console(), None
    for card in found:
        if card.file != file:
            console.print(Text(printable(file := card.file), "bold"))
        due = card.memory.due and card.state != "suspended"
        standing = Text(str(card.memory.due) if due else state_name(card.state), "cyan")
        standing.align("left", 10)
        front = printable(one_line(card.front))
        line = Text.assemble((f"{card.line:>4} {card.id[:8]} ", "dim"), standing, " ", front)
        console.print(line, no_wrap=True, overflow="ellipsis")


@click.command()
@click.argument("name", metavar="ID")
@options.json_option
def show(name: str, as_json: bool) -> None:
    """Show both sides of a card, its state and its history.

    ID is a card's id, at least four characters of it, or FILE:LINE.
    """
    collection = options.collection()
    card = as_shown(collection, collection.card(name))
    history = list(Ledger(collection).log(card))[::-1]
    if as_json:
        extras = {
            "leech": is_leech(collection, card),
            "intervals": {rating.word: days for rating, days in intervals(collection, card).items()},
            "history": [entry.event.as_json() for entry in history if not entry.undone],
        }
        emit(card.as_json() | extras)
        return
    from plainlearn.cli.terminal.card_view import show_back, show_front
    from plainlearn.cli.terminal.console import make_console

    console, memory = make_console(), card.memory
    say(f"{card.id}  {card.place}" + "".join(f"  #{tag}" for tag in card.tags))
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
