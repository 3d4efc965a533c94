"""`learn study`."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, warn
from plainlearn.cli.quick import counts_as_json
from plainlearn.cli.sittings import around_sittings, run_sitting
from plainlearn.cli.terminal.screen import Screen
from plainlearn.cli.terminal.study_view import StudyView
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.review.queue import DayQueue
from plainlearn.review.sitting import Study, Summary
from plainlearn.review.wording import nothing_to_study
from plainlearn.tutor import open_tutor
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


@click.command()
@click.argument("named", metavar="[DECK]...", nargs=-1, shell_complete=options.complete_deck)
@options.scope_options
@click.option("-n", "--limit", type=click.IntRange(1), metavar="N", help="One sitting of at most N cards.")
@click.option("--cram", is_flag=True, help="Go through cards, due or not, and change no schedule.")
@click.option("--hardest", is_flag=True, help="Take the cards that you forget most, due or not.")
@options.json_option
def study(named: tuple[str, ...], scope: Scope, limit: int | None, cram: bool, hardest: bool, as_json: bool) -> None:
    """Review due cards, oldest first, and then new ones.

    Type a guess, or press Enter to see the back. Rate with 1 to 4. The other keys are u (undo), b (bury until
    tomorrow), ! (suspend), e (edit), p (speak a word) and q (stop); on the front, press Tab first. From a pipe,
    give one line for each prompt. With --json the cards go to stderr, and a summary to stdout.

    \b
      learn study
      learn study --tag exam --cram
    """
    collection, screen = options.collection(), Screen(to_stderr=as_json, assume_yes=options.assumes_yes())
    scope = scope._replace(decks=(*named, *scope.decks))
    flow, tutor = Study(collection, scope, limit, cram, hardest), open_tutor(collection, warn)
    summaries: list[Summary] = []
    with around_sittings(collection):
        if not flow.has_cards():
            _explain_empty_queue(screen, collection, scope, hardest)
            if scope == EVERYTHING and not (cram or hardest):
                _offer_words(screen, collection, flow)
        while flow.has_cards() and (not summaries or (limit is None and screen.confirm(_("Another sitting?")))):
            view = StudyView(screen, flow.sit(), tutor)
            summaries.append(run_sitting(screen, view, scope))
            if view.stopped:
                break
    if as_json:
        emit(
            {
                "sittings": [summary.as_json() for summary in summaries],
                **counts_as_json(DayQueue(collection, scope).counts()),
            }
        )


def _explain_empty_queue(screen: Screen, collection: Collection, scope: Scope, hardest: bool) -> None:
    counts = DayQueue(collection, scope).counts()
    if not collection.has_cards():
        screen.say(
            _(
                "There are no cards in {path}. `learn init --starter` adds some.",
                path=collection.workspace.root,
            )
        )
    elif scope != EVERYTHING and not collection.has_cards(scope):
        screen.say(_("No cards match."))
    elif hardest:
        screen.say(_("No card that you have studied is left for today."))
    else:
        screen.say(nothing_to_study(collection, counts))
        if counts.due or counts.new:
            held = _(
                "{due} due and {new} new cards wait for a daily limit or a sibling; `learn config` shows the limits.",
                due=counts.due,
                new=counts.new,
            )
            screen.say(held, "dim")
    screen.say(_("To add cards, run `learn add`, or write Q: and A: lines in a Markdown file."), "dim")


def _offer_words(screen: Screen, collection: Collection, flow: Study) -> None:
    """More new cards are of no use while some are waiting for their turn."""
    from plainlearn.cli.terminal.new_words import offer_words

    if DayQueue(collection).counts().new:
        return
    try:
        if offer_words(screen, collection) and not flow.has_cards():
            screen.say(nothing_to_study(collection, DayQueue(collection).counts()))
    except LearnError as error:
        warn(str(error))
