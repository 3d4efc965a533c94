"""`due`, `next`, `grade` and `undo`: the queue, one step at a time."""

import sys

import click

from plainlearn.cli import options, quick
from plainlearn.cli.output import emit, say
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.history.events import SPRINT, SPRINT_TEST, Edited, Imported
from plainlearn.review.actions import last_import, undo_last
from plainlearn.review.queue import DayQueue
from plainlearn.review.wording import describe, event_word
from plainlearn.scheduling.memory import RATINGS, Rating
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


@click.command()
@click.argument("name", metavar="[ID]", required=False)
@options.scope_options
@click.option("--why", is_flag=True, help="Say why the other cards are not offered today.")
@options.json_option
def due(name: str | None, scope: Scope, why: bool, as_json: bool) -> None:
    """Count the due and new cards, and how many of them the daily limits leave for today.

    With a card's ID or FILE:LINE, say why that card is held back.

    \b
      learn due --why
      learn due --why 3f9a
    """
    collection = options.collection()
    if not (name or why):
        quick.due(collection, scope, as_json)
        return
    from plainlearn.review.held_back import reason_for, reasons

    if name:
        reason = reason_for(collection, card := collection.card(name), scope)
        if as_json:
            emit({"id": card.id, **reason.as_json()})
        else:
            say(f"{card.place}: {reason.text}")
        return
    counts, held = DayQueue(collection, scope).counts(), reasons(collection, scope)
    if as_json:
        emit({**quick.counts_as_json(counts), "held_back": [{**r.as_json(), "cards": n} for r, n in held]})
        return
    say(counts.line())
    for reason, count in held:
        say(f"{count:>6}  {reason.text}")
    if not held:
        say(_("No card is held back."))


@click.command("next")
@options.scope_options
@options.json_option
def next_card(scope: Scope, as_json: bool) -> None:
    """Print the card that `study` would show first, without its back.

    \b
      learn next
      learn next --deck dutch --json
    """
    quick.next_card(options.collection(), scope, as_json)


@click.command()
@click.argument("name", metavar="ID")
@click.argument("rating", metavar="RATING", type=click.Choice([*RATINGS, *"1234"], case_sensitive=False))
@click.option("--ms", type=click.IntRange(0, 86_400_000), metavar="N", help="The response time in milliseconds.")
@click.option("--flow", type=click.Choice([SPRINT, SPRINT_TEST]), help="For a card of `learn sprint --list`.")
@options.json_option
def grade(name: str, rating: str, ms: int | None, flow: str | None, as_json: bool) -> None:
    """Rate any card again, hard, good or easy (or 1 to 4).

    ID is a card's id, at least four characters of it, or FILE:LINE.

    \b
      learn grade 3f9a good
    """
    quick.grade(options.collection(), name, RATINGS.get(rating) or Rating(int(rating)), ms, as_json, flow or "grade")


@click.command()
@click.option("--earlier", is_flag=True, help="Pass over imports, and changes to the text of cards.")
@options.json_option
def undo(earlier: bool, as_json: bool) -> None:
    """Take back this device's last rating, practice answer or record, or change to any number of cards.

    Run it again to go further back. An import is taken back whole, after a confirmation.

    \b
      learn undo
    """
    collection = options.collection()
    if run := None if earlier else last_import(collection):
        _take_back(collection, run, as_json)
        return
    undone = undo_last(collection, earlier)
    if as_json:
        card = collection.find(undone[0].version or "")
        emit({**(card.as_json() if card else {}), "undone": [event.as_json() for event in undone]})
    elif edits := [event for event in undone if isinstance(event, Edited)]:
        files = len({edit.file for edit in edits})
        say(_("Undone: {what} (files restored: {n})", what=event_word(edits[0].action), n=files))
    elif len(undone) == 1:
        say(_("Undone: {what}", what=describe(undone[0])))
    else:
        say(_("Undone: {what}, and {n} more", what=describe(undone[0]), n=len(undone) - 1))


def _take_back(collection: Collection, run: Imported, as_json: bool) -> None:
    from plainlearn.cli.terminal.screen import Screen
    from plainlearn.exchange.undo import Reversal

    files = Reversal(collection, run).files
    removed, restored = ([file for file, old in files.items() if (old is None) == is_new] for is_new in (True, False))
    counts = {"name": run.file, "removed": len(removed), "restored": len(restored)}
    question = _("Take back the import of {name} (files to delete: {removed}; to restore: {restored})?", **counts)
    if not (options.assumes_yes() or (sys.stdin.isatty() and Screen(to_stderr=as_json).confirm(question))):
        message = _(
            "there is nothing to undo after the import of {name}; `learn undo --yes` takes back that import,"
            " and `learn undo --earlier` what came before it",
            name=run.file,
        )
        raise LearnError(message)
    # The files may have changed while the learner was asked.
    with collection.lock:
        Reversal(collection, run).carry_out()
    if as_json:
        emit({"undone": [run.as_json()], "removed": removed, "restored": restored})
    else:
        say(_("Undone: the import of {name} (files deleted: {removed}; restored: {restored})", **counts))
