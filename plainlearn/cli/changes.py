"""The commands that change many cards at once: their state, their tags, their deck or their text."""

import functools
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import click

from plainlearn import history
from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.collection.statistics import Statistics
from plainlearn.review import changes
from plainlearn.review.changes import Change, Planner
from plainlearn.workspace.bulk import collector_paused
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _, plural

_CHOOSING = (
    "CARDS is a search in Anki's syntax, or ids, or FILE:LINE. Give a search of plain words with --search."
    " One `learn undo` takes the whole change back."
)
_PLACE = re.compile(rf"(?:[^:]+\.\w+|{history.FOLDER}):[0-9]+")
_SEARCH_SIGN = re.compile(r'^-|[:*("\s]')
_MOST_LEFT = 10


class _Request(NamedTuple):
    """The cards that a command was given, and how it is to go about them."""

    command: str
    names: Sequence[str]
    scope: Scope
    dry_run: bool
    as_json: bool


def _command(*arguments: Callable[[options.Handler], options.Handler]) -> Callable[[options.Handler], click.Command]:
    """The handler gets a `_Request`, and then its own arguments and options."""

    def decorate(handler: options.Handler) -> click.Command:
        @click.argument("given", metavar="[CARDS]...", nargs=-1)
        @options.scope_options
        @click.option("--dry-run", is_flag=True, help="Show the count, and change nothing.")
        @options.json_option
        @functools.wraps(handler)
        def command(given: tuple[str, ...], scope: Scope, dry_run: bool, as_json: bool, **own: Any) -> Any:
            if any(_SEARCH_SIGN.search(word) and not _PLACE.fullmatch(word) for word in given):
                given, scope = (), scope.narrowed(" ".join(given))
            if bool(given) == (scope != EVERYTHING):
                options.follow_workspace_language()
                message = _(
                    "give either ids, or a search, --deck or --tag; see `learn {name} --help`", name=handler.__name__
                )
                if not given:
                    message = _('name the cards by ids, a search, --deck or --tag; for every card, add "deck:*"')
                raise UsageError(message)
            with collector_paused():
                return handler(_Request(handler.__name__, given, scope, dry_run, as_json), **own)

        for argument in reversed(arguments):
            command = argument(command)
        summary, gap, examples = (handler.__doc__ or "").partition("\n\n")
        text = f"{summary}\n\n    {_CHOOSING}{gap}{examples}"
        return click.command(cls=options.Searching, help=text)(command)

    return decorate


def _run(request: _Request, plan: Planner) -> int:
    collection, (count, report) = options.collection(), changes.WORDING[request.command]
    named = [_named(collection, name) for name in request.names]
    scope = Scope(search=f"cid:{','.join(card.id for card in named)}") if named else request.scope
    with collection.lock:
        change = plan(collection, scope)
        # The search may no longer find them afterwards.
        chosen = named or (collection.cards(scope) if request.as_json and not change.is_of_text else [])
        asks = not request.dry_run and _needs_consent(request, change)
        if not (asks or request.dry_run):
            changes.carry_out(collection, change)
    if request.dry_run and request.as_json:
        emit(change.as_json(is_done=False))
        return 0
    tell = warn if request.as_json else say
    for problem in change.left[:_MOST_LEFT]:
        warn(str(problem))
    if change.left:
        warn(plural(len(change.left), "{n} note is left as it is.", "{n} notes are left as they are."))
    if asks or request.dry_run:
        for line in _preview(change, Statistics(collection, scope).card_count(), count):
            tell(line)
    if request.dry_run:
        return 0
    if asks:
        if not _consents(request):
            return 1
        with collection.lock:
            collection.refresh()
            shown, change = change, plan(collection, scope)
            if change.mark != shown.mark:
                raise LearnError(_("the cards have changed meanwhile, so nothing was done; run the command again"))
            changes.carry_out(collection, change)
    if not request.as_json:
        say(_(report, n=len(change.cards)))
    elif not change.is_of_text:
        emit([collection.card(card.version).as_json() for card in chosen])
    else:
        emit(change.as_json(is_done=True))
    return int(bool(change.left))


def _named(collection: Collection, name: str) -> Card:
    if not re.fullmatch("[0-9a-fA-F]+", name) and not _PLACE.fullmatch(name) and not collection.find(name):
        raise LearnError(_("there is no card '{name}'; to search for that word, write --search {name}", name=name))
    return collection.card(name)


def _needs_consent(request: _Request, change: Change) -> bool:
    """A change to files always does. One of state does at a terminal, where a search has chosen its cards."""
    if options.assumes_yes() or not change.cards:
        return False
    return bool(change.files or (request.scope.search and sys.stdin.isatty()))


def _consents(request: _Request) -> bool:
    from plainlearn.cli.terminal.screen import Screen

    if not sys.stdin.isatty():
        raise LearnError(_("nothing was changed, since there is no terminal to ask; add --yes"))
    if not (agreed := Screen(to_stderr=request.as_json).confirm(_("Go ahead?"))):
        warn(_("Nothing was changed."))
    return agreed


def _preview(change: Change, found: int, count: str) -> list[str]:
    lines = [f"  {before}  →  {after}" for before, after in change.examples]
    lines.append(_("Cards found: {n}", n=found))
    lines.append(_(count, n=len(change.cards)))
    if change.siblings:
        lines.append(_("Of those, not found but made from the same text: {n}", n=change.siblings))
    if change.files:
        lines.append(_("Files: {names}", names=", ".join(list(change.files)[:5]) + ", …" * (len(change.files) > 5)))
    return lines


@_command()
def suspend(request: _Request) -> int:
    """Take cards out of the queue until they are unsuspended. Their schedule is kept.

    \b
      learn suspend deck:dutch "prop:lapses>5"
    """
    return _run(request, changes.suspending)


@_command()
def unsuspend(request: _Request) -> int:
    """Put suspended cards back in the queue.

    \b
      learn unsuspend deck:dutch is:suspended
    """
    return _run(request, changes.unsuspending)


@_command()
def bury(request: _Request) -> int:
    """Hide cards until the next study day.

    \b
      learn bury deck:dutch is:due
    """
    return _run(request, changes.burying)


@_command()
def unbury(request: _Request) -> int:
    """Bring back cards that were buried today.

    \b
      learn unbury deck:dutch
    """
    return _run(request, changes.unburying)


@_command()
def reset(request: _Request) -> int:
    """Make cards new again. Their history is kept, and `learn undo` restores their schedule.

    \b
      learn reset deck:dutch --dry-run
      learn reset 3f9a
    """
    return _run(request, changes.resetting)


@_command(click.argument("when"))
def reschedule(request: _Request, when: str) -> int:
    """Set the day on which cards are due. WHEN is a date, days from today, or a range such as 3-7 over which the cards
    are spread. With ! after it, the wait also becomes their interval.

    \b
      learn reschedule 0 tag:exam
      learn reschedule 3-7 deck:dutch is:due
    """
    return _run(request, changes.rescheduling(when))


@_command(click.argument("colour"))
def flag(request: _Request, colour: str) -> int:
    """Flag cards red, orange, green, blue, pink, turquoise or purple (or 1 to 7). `none` takes the flag away.

    \b
      learn flag red rated:1:1
    """
    return _run(request, changes.flagging(colour))


@_command(click.argument("names", metavar="TAGS"))
def tag(request: _Request, names: str) -> int:
    """Add tags to cards, in their files.

    \b
      learn tag "verbs a1" deck:dutch "front:*en"
    """
    from plainlearn.review.rewriting import tagging

    return _run(request, tagging(names))


@_command(click.argument("names", metavar="TAGS"))
def untag(request: _Request, names: str) -> int:
    """Take tags off cards. Taking off verbs also takes off verbs/irregular.

    \b
      learn untag a1 deck:dutch
    """
    from plainlearn.review.rewriting import tagging

    return _run(request, tagging(names, remove=True))


@_command(click.argument("deck", shell_complete=options.complete_deck))
def move(request: _Request, deck: str) -> int:
    """Move cards to a deck, which is made if need be. They keep their history and their tags.

    \b
      learn move dutch/hard deck:dutch "prop:lapses>3"
    """
    from plainlearn.review.rewriting import moving

    return _run(request, moving(deck))


@_command(
    click.argument("old"),
    click.argument("new"),
    click.option("--regex", is_flag=True, help="OLD is a regular expression, and $1 in NEW is its first group."),
    click.option("--ignore-case", is_flag=True, help="Take capitals and small letters as the same."),
    click.option("--in", "fields", multiple=True, metavar="FIELD",
                 help="Only in this field: front, back, extra, or one of a note's own. May be repeated."),
)  # fmt: skip
def replace(request: _Request, old: str, new: str, regex: bool, ignore_case: bool, fields: tuple[str, ...]) -> int:
    """Find and replace in the text of cards. They keep their history.

    \b
      learn replace colour color "deck:*"
      learn replace --regex --in back '^to (.*)' '$1' tag:verbs
    """
    from plainlearn.review.rewriting import replacing

    plan = replacing(old, new, regex, ignore_case, fields)
    return _run(request, plan)


@_command()
def delete(request: _Request) -> int:
    """Take cards out of their files. History keeps their ratings and their text.

    \b
      learn delete is:suspended tag:leech
    """
    from plainlearn.review.rewriting import deleting

    return _run(request, deleting)
