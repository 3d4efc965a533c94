"""`learn study`, `quiz`, `sprint` and `activity`."""

import re

import click

from plainlearn.activities import ACTIVITIES, activity_named
from plainlearn.app import as_shown
from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.cli.quick import counts_as_json
from plainlearn.cli.samples import settle_samples
from plainlearn.cli.terminal.layouts import Layouts, show
from plainlearn.cli.terminal.renderer import run, screen_for, synced, terminal_context
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope, is_deck
from plainlearn.collection.search.saved import saved_search
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.review import sprint as sprints
from plainlearn.review.focus import FOCUSES, KINDS
from plainlearn.review.queue import DayQueue
from plainlearn.review.quiz import USUAL_SIZE, Quiz
from plainlearn.review.sprint import Sprint
from plainlearn.review.study import Study
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line


@click.command(cls=options.Searching)
@click.argument("named", metavar="[DECK|QUERY]...", nargs=-1, shell_complete=options.complete_deck)
@options.scope_options
@click.option("-n", "--limit", type=options.AtLeast(1), metavar="N", help="One sitting of at most N cards.")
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
      learn study deck:dutch -tag:easy
    """
    if scope == EVERYTHING and not (named or limit or cram or hardest or as_json) and options.is_first_run():
        from plainlearn.cli.first_run import start

        click.get_current_context().invoke(start)
        return
    collection, screen = options.collection(), screen_for(as_json)
    if (scope := _with_named(collection, scope, named)) == EVERYTHING:
        settle_samples(collection, as_json)
    with synced(collection):
        run(screen, sittings := Study(terminal_context(screen, collection), scope, limit, cram, hardest))
        if sittings.is_idle and scope == EVERYTHING and not (cram or hardest) and _adds_words(screen, collection):
            run(screen, sittings := Study(sittings.context, limit=limit))
    if as_json:
        emit(sittings.result() | counts_as_json(DayQueue(collection, scope).counts()))


def _with_named(collection: Collection, scope: Scope, named: tuple[str, ...]) -> Scope:
    """Plain words name decks or saved searches, so that a mistyped name is not sought in the cards' text."""
    others = (name for name in named if not is_deck(collection.index, name, by_any_level=True))
    marked = (name for name in others if re.search(r'^-|[:"(*]|(?i:(^|\s)(or|and)(\s|$))', name))
    if any(not saved_search(collection.workspace, name) for name in marked if not is_deck(collection.index, name)):
        return scope.narrowed(" ".join(named))
    return scope._replace(decks=(*named, *scope.decks))


def _adds_words(screen: Screen, collection: Collection) -> bool:
    """More new cards are of no use while some are waiting for their turn."""
    from plainlearn.cli.terminal.new_words import offer_words

    try:
        return not DayQueue(collection).counts().new and offer_words(screen, collection)
    except LearnError as error:
        warn(str(error))
        return False


@click.command()
@click.option(
    "-n", "--limit", type=options.AtLeast(1), default=5, show_default=True, metavar="N", help="Items in a round."
)
@click.option(
    "--type", "kind", type=click.Choice(list(KINDS)), default="all", show_default=True, help="Words, phrases or both."
)
@click.option(
    "--focus",
    type=click.Choice(FOCUSES),
    default="low_mastery",
    show_default=True,
    help="Which come first: the weakest, the most looked up, the newest or any.",
)
@options.json_option
def quiz(limit: int, kind: str, focus: str, as_json: bool) -> None:
    """Be asked about saved words and phrases, due or not.

    Say whether you know each, see it, and say how well. Those answers are the ratings Good, Hard and Again, so they
    move both its mastery and its schedule.

    \b
      learn quiz
      learn quiz --limit 10 --type phrase --focus new
    """
    settle_samples(collection := options.collection(), as_json)
    with synced(collection):
        finished = run_quiz(screen_for(as_json), collection, limit, kind, focus)
    if as_json:
        emit(finished.result())


def run_quiz(
    screen: Screen, collection: Collection, size: int = USUAL_SIZE, kind: str = "all", focus: str = "low_mastery"
) -> Quiz:
    rounds = Quiz(terminal_context(screen, collection), size, kind, focus)
    if rounds.has_cards() or Vocabulary(collection).keys():
        run(screen, rounds)
    else:
        show(screen.console, Layouts(collection.settings).empty_vocabulary())
    return rounds


@click.command()
@click.argument("minutes", type=click.Choice(list(sprints.MOST_CARDS)), default=sprints.USUAL_MINUTES)
@options.scope_options
@click.option(
    "--list",
    "listing",
    is_flag=True,
    help="Only print its cards, to be rated by `learn grade ID RATING --flow sprint`.",
)
@click.option(
    "--finish", is_flag=True, help="After --list and `learn grade`, report on that sprint and write it in the journal."
)
@options.json_option
def sprint(minutes: int, scope: Scope, listing: bool, finish: bool, as_json: bool) -> None:
    """Review against the clock, with your subjects mixed: up to 20, 35 or 60 cards in 15, 25 or 45 minutes.

    Rate each card 1 (Again) or 3 (Good). After a break, five of them come back as a test. The default is 25.

    \b
      learn sprint 15
      learn sprint 25 --deck dutch
    """
    collection, screen = options.collection(), screen_for(as_json)
    if listing and finish:
        raise UsageError(_("give either --list or --finish"))
    if listing:
        _list_cards(collection, Sprint(terminal_context(screen, collection), minutes, scope), as_json)
        return
    if scope == EVERYTHING and not finish:
        settle_samples(collection, as_json)
    with synced(collection):
        planned = Sprint(terminal_context(screen, collection), minutes, EVERYTHING if finish else scope)
        if finish:
            planned.finish_from_history()
        run(screen, planned)
    if as_json:
        emit(planned.result())


def _list_cards(collection: Collection, planned: Sprint, as_json: bool) -> None:
    cards = [as_shown(collection, card) for card in planned.cards]
    if as_json:
        emit(
            {
                "minutes": planned.minutes,
                "materials": planned.materials,
                "cards": [card.without_back() for card in cards],
            }
        )
        return
    for card in cards:
        say(f"{card.id}  {card.deck.material}  {one_line(card.front)}")


@click.command()
@click.argument("name", metavar="[NAME]", required=False, shell_complete=lambda *_: list(ACTIVITIES))
@click.argument("settings", metavar="[PARAMETER=VALUE]...", nargs=-1)
@options.json_option
def activity(name: str | None, settings: tuple[str, ...], as_json: bool) -> None:
    """Run any activity by its name, as the browser and an assistant can. Without a name, list them.

    \b
      learn activity placement
      learn activity study deck=chemistry limit=10
    """
    if name is None:
        options.follow_workspace_language()
        _list_activities(as_json)
        return
    given: dict[str, list[str]] = {}
    for setting in settings:
        parameter, equals, value = setting.partition("=")
        if not equals:
            raise UsageError(_("'{key}' cannot be used; give {expected}", key=setting, expected="PARAMETER=VALUE"))
        given.setdefault(parameter, []).append(value)
    collection, screen = options.collection(), screen_for(as_json)
    with synced(collection):
        run(screen, started := activity_named(name).start(terminal_context(screen, collection), given))
    if as_json:
        emit(started.result())


def _list_activities(as_json: bool) -> None:
    if as_json:
        emit([{"name": name, **each.as_json()} for name, each in ACTIVITIES.items()])
        return
    for name, each in ACTIVITIES.items():
        parameters = ", ".join(parameter.name for parameter in each.parameters)
        say(f"{name:<10} {_(each.summary)}" + (parameters and f" ({parameters})"))
