"""`learn decks` and `more`: today's cards by deck, and more of them."""

import shutil
import sys

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.cli.quick import counts_as_json
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.review.deck_tree import Branch, deck_tree
from plainlearn.review.held_back import extend_today, reasons
from plainlearn.review.queue import DayQueue
from plainlearn.review.wording import state_name
from plainlearn.workspace.content import Deck
from plainlearn.workspace.deck_options import LIMITS, OPTION_NAMES, as_written
from plainlearn.workspace.messages import _, plural

_NARROWEST_NAME = 8


@click.command()
@click.argument("named", metavar="[DECK]...", nargs=-1, shell_complete=options.complete_deck)
@options.scope_options
@click.option("--options", "shows_options", is_flag=True, help="Show the options in force for each deck instead.")
@options.json_option
def decks(named: tuple[str, ...], scope: Scope, shows_options: bool, as_json: bool) -> None:
    """Show the tree of decks, with the new, learning and due cards that each would give today.

    A parent's counts include its children's, within its own limits.

    \b
      learn decks
      learn decks dutch --options
    """
    collection, scope = options.collection(), scope._replace(decks=(*named, *scope.decks))
    if shows_options:
        _show_options(collection, scope, as_json)
        return
    tree = deck_tree(collection, scope)
    if as_json:
        emit([branch.as_json() for branch in tree])
    elif not tree:
        say(_("No cards match.") if collection.has_cards() else _("No cards yet"))
    else:
        total = Branch("", DayQueue(collection, scope).shares(), sum(b.cards for b in tree if not b.depth))
        _show_table(
            [
                [_("Deck"), state_name("new").capitalize(), _("Learning"), _("Due"), _("Cards")],
                *(["  " * b.depth + b.name.rpartition("/")[2], *map(str, (*b.today, b.cards))] for b in tree),
                [_("All together"), *map(str, (*total.today, total.cards))],
            ]
        )


def _show_table(rows: list[list[str]]) -> None:
    from rich.cells import cell_len
    from rich.text import Text

    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    if sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - sum(width + 2 for width in widths[1:])
        widths[0] = min(widths[0], max(room, _NARROWEST_NAME))
    for name, *figures in rows:
        label = Text(name)
        label.truncate(widths[0], overflow="ellipsis", pad=True)
        cells = (" " * (width - cell_len(cell)) + cell for cell, width in zip(figures, widths[1:], strict=True))
        say("  ".join([label.plain, *cells]))


def _show_options(collection: Collection, scope: Scope, as_json: bool) -> None:
    chosen = sorted(DayQueue(collection, scope).agenda.chosen_decks(), key=lambda deck: deck.name.casefold())
    if as_json:
        emit([{"name": deck.name, **_in_force(collection, deck)} for deck in chosen])
        return
    for deck in chosen:
        say(deck.name)
        for key, value in _in_force(collection, deck).items():
            mark = "" if getattr(deck, key) is None else "  # " + _("from the deck or its folder")
            if key in LIMITS and not mark:
                mark = "  # " + _("shared by the workspace")
            say(f"  {key}: {as_written(key, value)}".rstrip() + mark)
        for limits in deck.folder_limits:
            for key, size in list(limits._asdict().items())[1:]:
                if size is not None:
                    say(
                        f"  {key}: {as_written(key, size)}  # "
                        + _("shared by {folder}/", folder=limits.folder or "decks")
                    )


def _in_force(collection: Collection, deck: Deck) -> dict[str, object]:
    return {key: getattr(collection.settings if getattr(deck, key) is None else deck, key) for key in OPTION_NAMES}


@click.command()
@click.argument("count", metavar="[N]", type=click.IntRange(1, 1_000_000), default=10)
@click.option("-d", "--deck", metavar="NAME", shell_complete=options.complete_deck, help="From this deck or folder.")
@click.option("--reviews", is_flag=True, help="Add due cards instead of new ones.")
@options.json_option
def more(count: int, deck: str | None, reviews: bool, as_json: bool) -> None:
    """Allow N more new cards today, or 10, whichever limit holds them back.

    No setting changes, and `learn undo` takes it back.

    \b
      learn more
      learn more 50 --reviews --deck dutch
    """
    collection = options.collection()
    before = DayQueue(collection, Scope(decks=[deck] if deck else ())).counts().today
    scope = extend_today(collection, deck, 0 if reviews else count, count if reviews else 0)
    counts = DayQueue(collection, scope).counts()
    added = counts.today - before
    if as_json:
        emit({"added": added, **counts_as_json(counts)})
        return
    say(plural(added, "{n} more card today.", "{n} more cards today.") + " " + counts.line())
    for reason, held in reasons(collection, scope) if added < count else ():
        warn(f"{held}: {reason.text}")
