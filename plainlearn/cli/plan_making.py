"""The commands that make a plan, start one over, and give it sources."""

import functools
import re
import sys
from datetime import date, timedelta
from typing import Any

import click

from plainlearn.activity.words import YES_WORDS, folded
from plainlearn.cli import options
from plainlearn.cli.output import emit, progress_bar, say_wrapped, warn, warn_wrapped
from plainlearn.cli.plan_options import DAILY_MINUTES, PLAN, checked, opened, show_plan
from plainlearn.cli.syllabus import syllabus_text, with_enough_days
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.collection import Collection
from plainlearn.plans import making, replanning, updating
from plainlearn.plans.draft import Draft, chapters_named
from plainlearn.plans.outline import BACKGROUNDS, FEWEST_DAYS, MOST_BOOK_DAYS, Pace, PlanRequest, topic_and_language
from plainlearn.plans.path_file import (
    FEWEST_MINUTES,
    KNOWN,
    LOCAL_ZONE,
    MOST_MINUTES,
    SKIPPED_CHAPTER,
    STYLES,
    TO_READ,
    USUAL_MINUTES,
    USUAL_TIME,
    parse_date,
    parse_zone,
)
from plainlearn.plans.plan import Plan, plan_as_json
from plainlearn.plans.proposing import Proposal, notes_on, propose
from plainlearn.plans.replanning import days_until
from plainlearn.reminders import has_sender
from plainlearn.tutor import open_tutor
from plainlearn.workspace import values
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _, use_language

_MOST_ROWS = 30
_STATES = {"skip": SKIPPED_CHAPTER, "known": KNOWN, "include": TO_READ}
_CHANGES = "skip 4 9-11 · known 1 · include 9 · order 7 5 · minutes 45 · days 20 · end YYYY-MM-DD"
_NO_WORDS = ("", "n", "no", "q", "quit", "stop", "不", "否")
_SOURCE = click.option(
    "-s", "--source", "given", multiple=True, metavar="PATH_OR_URL",
    help="A file, folder or web address: Markdown, text, HTML, PDF or EPUB. May be repeated.",
)  # fmt: skip
_SEARCH = click.option("--search", "searches", is_flag=True, help="Search the web, as is done when there is no source.")


def _request_options(handler: options.Handler) -> options.Handler:
    """Passes them on as `request`, which lacks only its topic and settings."""

    @_SOURCE
    @_SEARCH
    @click.option(
        "--days", type=click.IntRange(FEWEST_DAYS, MOST_BOOK_DAYS), help="How many days, in place of the estimate."
    )
    @click.option("--end", metavar="DATE", help="The last day, such as 2027-03-31, in place of the estimate.")
    @click.option("--skip", "skipped", multiple=True, metavar="CHAPTERS", help="Leave these out, such as 4,9-11.")
    @click.option("--known", multiple=True, metavar="CHAPTERS", help="You know these already.")
    @click.option("--order", "first", multiple=True, metavar="CHAPTERS", help="Read these first, in this order.")
    @click.option("--read-all", "reads_all", is_flag=True, help="Read every source, and none as further reading.")
    @click.option("--background", type=click.Choice(list(BACKGROUNDS)), default="some",
                  help="What you know already. none takes 1.3 times the days, and related 0.7 times.")  # fmt: skip
    @click.option("--systematic", is_flag=True, help="Go thoroughly, in 1.5 times the days.")
    @click.option("--hands-on", is_flag=True, help="Two more days, for practice.")
    @click.option("--crash", is_flag=True, help="A crash course, with two days fewer.")
    @functools.wraps(handler)
    def with_request(given: tuple[str, ...], searches: bool, days: int | None, end: str | None, **others: Any) -> Any:
        pace = Pace(*(others.pop(name) for name in Pace._fields))
        if days and end:
            raise UsageError(_("give --days or --end, and not both"))
        chosen = {name: others.pop(name) for name in ("reads_all", "skipped", "known", "first")}
        last = checked("--end", parse_date, end) if end else None
        return handler(request=PlanRequest("", given, searches, days, pace, end=last, **chosen), **others)

    return with_request


@click.command()
@click.argument("topic", nargs=-1, required=True)
@_request_options
@click.option(
    "--time",
    "clock",
    default=USUAL_TIME,
    show_default=True,
    metavar="HH:MM",
    help="When the day's lesson is sent to you.",
)
@click.option("--zone", metavar="ZONE", help="The time zone of that time, such as Asia/Shanghai.")
@click.option("--channel", default="", metavar="NAME", help="The channel to push to. Without it, all of them.")
@click.option("--minutes", type=DAILY_MINUTES, default=USUAL_MINUTES, show_default=True, help="Your time each day.")
@click.option("--style", type=click.Choice(STYLES), default="auto", help="What lessons lean on.")
@click.option("--language", type=click.Choice(["en", "zh"]), help="The plan's language, if not that of the request.")
@click.option("--dry-run", is_flag=True, help="Show the plan, and write nothing.")
@options.json_option
def new(
    topic: tuple[str, ...], request: PlanRequest, clock: str, zone: str | None, channel: str, minutes: int, style: str,
    language: str | None, dry_run: bool, as_json: bool,
) -> None:  # fmt: skip
    """Share a book or other sources out over days, and write the plan once you confirm.

    The first source that is long enough is read from end to end, and the others are further reading.

    \b
      learn plan new Evolution --source origin-of-species.epub --end 2027-03-31
      learn plan new "help me learn Docker"
      learn plan new 帮我学 React Hooks --source ~/notes/react --time 20:30
    """
    collection = options.collection(create=not dry_run)
    subject, asked_in = topic_and_language(" ".join(topic))
    use_language(language or asked_in)
    settings = {
        "daily_time_min": minutes,
        "preferred_time": checked("--time", values.time_of_day, clock),
        "timezone": (checked("--zone", parse_zone, zone) if zone else collection.settings.timezone) or LOCAL_ZONE,
        "push_channel": channel,
        "style": style,
    }
    slug = making.free_slug(collection, subject)
    today, request = collection.now().date(), request._replace(topic=subject, settings=settings)
    with progress_bar() as report:
        proposal = propose(request, today, has_model(collection), report)
    proposal = agreed(proposal, today, _("Write this plan?"), as_json, dry_run)
    if dry_run:
        if as_json:
            emit(proposal.fields | {"slug": slug})
        return
    _announce(collection, making.create_plan(collection, proposal), as_json)


def _tell(proposal: Proposal, today: date, as_json: bool, most_rows: int | None = None) -> None:
    draft = proposal.draft
    last = today + timedelta(days=len(draft.path.days) - 1)
    (warn if as_json else say_wrapped)(syllabus_text(draft.path, last, most_rows=most_rows))
    for note in notes_on(proposal):
        warn_wrapped(f"⚠️ {note}")


def agreed(
    proposal: Proposal, today: date, question: str, as_json: bool, is_dry: bool = False, by_default: bool = False
) -> Proposal:
    """Shows it, and takes the learner's changes until they confirm it."""
    screen = Screen(to_stderr=as_json, assume_yes=options.assumes_yes() or is_dry)
    draft = proposal.draft
    rows: int | None = None if screen.assumes_yes else _MOST_ROWS
    while chosen := with_enough_days(screen, draft):
        _tell(shown := proposal._replace(draft=chosen), today, as_json, rows)
        if screen.assumes_yes:
            return shown
        screen.say(_("To change it, type: {changes}", changes=_CHANGES), "dim")
        while True:
            cue = f"{question} [Y/n] " if by_default else f"{question} [y/N] "
            line = screen.prompter.ask(cue, {} if by_default else {"y": "y", "n": "n", "q": "n"})
            if line is None and by_default:
                raise KeyboardInterrupt
            if (typed := folded(line or "")) in YES_WORDS or (by_default and not typed):
                return shown
            if typed in _NO_WORDS:
                raise _declined()
            try:
                rows = None if typed == "all" else rows
                # What was left out for want of days gets another chance once other chapters make room.
                draft = chosen if typed == "all" else _with_change(draft if chosen.is_cut else chosen, typed, today)
                break
            except UsageError as error:
                screen.say(error.message)
    raise _declined()


def _with_change(draft: Draft, typed: str, today: date) -> Draft:
    verb, _space, rest = typed.partition(" ")
    if verb in _STATES:
        return replanning.marked(draft.with_days(), chapters_named(draft.decided, [rest] * bool(rest)), _STATES[verb])
    if verb == "order":
        return draft.ordered(chapters_named(draft.decided, [rest] * bool(rest)))
    if verb == "minutes":
        return draft.with_fields({"daily_time_min": _number(verb, rest, FEWEST_MINUTES, MOST_MINUTES)})
    if verb == "days":
        return draft.bound_to(_number(verb, rest, FEWEST_DAYS, MOST_BOOK_DAYS))
    if verb == "end":
        end = checked(verb, parse_date, rest)
        return draft.bound_to(days_until(end, today, FEWEST_DAYS), end)
    raise UsageError(_("To change it, type: {changes}", changes=_CHANGES))


def _number(name: str, text: str, least: int, most: int) -> int:
    if not (re.fullmatch("[0-9]{1,6}", text) and least <= int(text) <= most):
        expected = _("a number from {least} to {most}", least=least, most=most)
        raise UsageError(_("'{key}' cannot be used; give {expected}", key=text, expected=expected), name)
    return int(text)


def _declined() -> LearnError:
    return LearnError(_("Nothing was written.") if sys.stdin.isatty() else _("nothing was written; confirm with --yes"))


def has_model(collection: Collection) -> bool:
    return open_tutor(collection, warn).model is not None


def _announce(collection: Collection, plan: Plan, as_json: bool) -> None:
    if as_json:
        emit(plan_as_json(plan))
        return
    say_wrapped(_("Written to {folder}. Start with: learn plan today {plan}", folder=plan.folder, plan=plan.slug))
    if not has_sender(collection):
        say_wrapped(_("For a push each day, run: learn cron install"))


@click.command()
@PLAN
@_request_options
@options.json_option
def restart(name: str | None, request: PlanRequest, as_json: bool) -> None:
    """Start over from day 1, or with --source or --search from another angle.

    The old plan stays as path-v1-backup.json, and its lessons in lessons-v1/. Your cards keep their history.

    \b
      learn plan restart git
      learn plan restart git --source progit.epub
    """
    collection, plan = opened(name)
    with progress_bar() as report:
        proposal = making.propose_restart(collection, plan, request, has_model(collection), report)
    question = _("Start {topic} over?", topic=plan.path.topic)
    if proposal:
        proposal = agreed(proposal, collection.now().date(), question, as_json)
    elif not Screen(to_stderr=as_json, assume_yes=options.assumes_yes()).confirm(question):
        raise _declined()
    _announce(collection, making.restart_plan(collection, plan, proposal), as_json)


@click.command()
@PLAN
@_SOURCE
@_SEARCH
@options.json_option
def sources(name: str | None, given: tuple[str, ...], searches: bool, as_json: bool) -> None:
    """List a plan's sources, add further reading, or give a newer text of a source that it has.

    \b
      learn plan sources git
      learn plan sources git --source notes.md
    """
    collection, plan = opened(name)
    if given or searches:
        with progress_bar() as report:
            plan, notes = updating.add_sources(collection, plan, given, searches, report)
        for note in notes:
            warn(note)
    if as_json:
        emit([{"title": each.title, "file": each.file, "url": each.url} for each in plan.path.sources])
    elif not plan.path.sources:
        show_plan(collection, plan, False)
        say_wrapped(_("It has no sources; --source adds one."))
    for source in () if as_json or given or searches else plan.path.sources:
        say_wrapped(" ".join(filter(None, (f"{plan.folder}/{source.file}:", source.title, source.url))))


COMMANDS = (new, restart, sources)
