"""`learn plan` with its commands, and `learn read`."""

import functools
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.cli.terminal.renderer import run, synced, terminal_context
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.collection import Collection
from plainlearn.history import require_writable
from plainlearn.plans import changes, making, reports
from plainlearn.plans.cards import knowledge_map
from plainlearn.plans.layout import authorship
from plainlearn.plans.lessons import store_own_text
from plainlearn.plans.making import Proposal, propose
from plainlearn.plans.outline import BACKGROUNDS, FEWEST_DAYS, MOST_DAYS, Pace, PlanRequest, topic_and_language
from plainlearn.plans.path_file import (
    COMPLETED,
    FEWEST_MINUTES,
    LOCAL_ZONE,
    MOST_MINUTES,
    STYLES,
    USUAL_MINUTES,
    USUAL_TIME,
    parse_zone,
)
from plainlearn.plans.plan import Plan, all_plans, find_plan, open_plan, plan_as_json
from plainlearn.plans.progress import ADJUSTMENTS, CORE_ONLY, EXTENDED, MOODS, SIMPLIFIED
from plainlearn.plans.reading import TextStudy, read_document
from plainlearn.plans.reports import completion_text, summary_lines, week_of
from plainlearn.plans.studying.day import DayLesson, DayStudy, Result
from plainlearn.plans.studying.reading import ReadingLesson
from plainlearn.plans.studying.self_test import SelfTest
from plainlearn.reminders import has_sender
from plainlearn.tutor import open_tutor
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace import limits, values
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError, Problem, UsageError
from plainlearn.workspace.messages import _, use_language

Value = TypeVar("Value")
_DAILY_MINUTES = click.IntRange(FEWEST_MINUTES, MOST_MINUTES)
_PLAN = click.argument("name", metavar="[PLAN]", required=False)

_DAY = click.option("--day", type=options.AtLeast(1), help="This day, and not the first that is open.")

_SOURCE = click.option(
    "-s", "--source", "given", multiple=True, metavar="PATH_OR_URL",
    help="A file, folder or web address: Markdown, text, HTML, PDF or EPUB. May be repeated.",
)  # fmt: skip
_SEARCH = click.option("--search", "searches", is_flag=True, help="Search the web, as is done when there is no source.")


@click.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_context
def plan(context: click.Context, as_json: bool) -> None:
    """Make and follow plans of daily lessons, built from real sources. By itself, it lists them.

    PLAN is a plan's topic or folder, or the start of either. It may be left out while only one is under way.

    \b
      learn plan new Git --source /usr/share/doc/git-doc --days 7
      learn plan today
    """
    if context.invoked_subcommand is None:
        context.invoke(list_plans, as_json=as_json or bool(context.find_root().params.get("as_json")))


def _opened(name: str | None, prefer_idle: bool = False) -> tuple[Collection, Plan]:
    """Messages then follow the plan's language."""
    collection = options.collection()
    plan = find_plan(collection, name, prefer_idle)
    use_language(plan.path.language or collection.settings.language)
    return collection, plan


def _name_and_value(words: Sequence[str], parse: Callable[[Any], Value]) -> tuple[str | None, Value | None]:
    """From `[PLAN] [VALUE]`."""
    if len(words) > 2:
        raise UsageError(_("give at most a plan and one value; put a topic with spaces in quotes"))
    try:
        return (words[0] if len(words) == 2 else None), (parse(words[-1]) if words else None)
    except ValueError as error:
        if len(words) == 2 or words[0][:1].isdigit():
            raise UsageError(_("'{key}' cannot be used; give {expected}", key=words[-1], expected=error)) from None
        return words[0], None


def _checked(option: str, parse: Callable[[Any], Value], text: str) -> Value:
    try:
        return parse(text)
    except ValueError as error:
        raise UsageError(_("'{key}' cannot be used; give {expected}", key=text, expected=error), option) from None


def _show(collection: Collection, plan: Plan, as_json_: bool) -> None:
    if as_json_:
        emit(plan_as_json(plan))
    else:
        say("\n".join(summary_lines(collection, plan)))


def _ask_pace(screen: Screen, collection: Collection, plan: Plan) -> Plan:
    choices = changes.choices_for(collection, plan)
    picked = screen.choose([_(changes.CHOICES[choice]) for choice in choices])
    return plan if picked is None else changes.change_pace(collection, plan, choices[picked])


def _wish_options(handler: options.Handler) -> options.Handler:
    for name, wish, text in (
        ("--more", EXTENDED, "A longer lesson."),
        ("--simpler", SIMPLIFIED, "Another, plainer passage."),
        ("--short", CORE_ONLY, "Only the core, for 15 minutes."),
    ):
        handler = click.option(name, "wish", flag_value=wish, help=text)(handler)
    return handler


@plan.command()
@_PLAN
@_DAY
@_wish_options
@click.option("--minutes", type=click.IntRange(0, 999), help="How long you studied, in place of the clock's count.")
@options.json_option
def today(name: str | None, day: int | None, wish: str | None, minutes: int | None, as_json: bool) -> None:
    """Study a lesson, explain it, see your gaps, simplify it, and get stars.

    The day is complete at three stars, or when you type done, skip or move on. You can also type: didn't get it,
    only 15 minutes, more, skip feynman, more diagrams, more code, concise, stop.
    """
    collection, plan = _opened(name)
    require_writable(collection.workspace)
    context = terminal_context(screen := Screen(to_stderr=as_json), collection)
    with synced(collection):
        study = DayStudy(collection, open_plan(collection, plan.slug), day, context.tutor)
        run(screen, DayLesson(context, study, wish, minutes))
        _close(collection, study, as_json)


def _close(collection: Collection, study: DayStudy, as_json: bool) -> None:
    plan = study.plan
    if as_json:
        emit(study.status_as_json())
    elif plan.status == COMPLETED and not plan.next_day:
        say(completion_text(collection, plan))
    else:
        _show(collection, plan, False)


@plan.command()
@_PLAN
@_DAY
@_wish_options
@click.option("--write", "file", metavar="FILE", help="Store this Markdown as the lesson; - is stdin.")
@options.json_option
def lesson(name: str | None, day: int | None, wish: str | None, file: str | None, as_json: bool) -> None:
    """Print a day's lesson as Markdown, or store one that you or an assistant wrote.

    With --json, it also gives the key points, and the passages of the sources from which to write one.
    """
    collection, plan = _opened(name)
    study = DayStudy(collection, plan, day, open_tutor(collection, warn))
    if file:
        text = sys.stdin.read(limits.CARD_BYTES + 1) if file == "-" else read_decoded(Path(file), file).text
        stored = store_own_text(collection, plan.lesson_file(study.day.number), text, options.assumes_yes())
        if not as_json:
            say(_("Written to {file}.", file=stored))
            return
    text = study.changed(wish, study.text()) if wish else study.text()
    if as_json:
        emit(study.as_json() | {"lesson": text})
    else:
        say(text.rstrip())


@plan.command()
@_PLAN
@_DAY
@click.option("--restate", default="", metavar="TEXT", help="The learner's explanation.")
@click.option("--weak", "weak_points", multiple=True, metavar="TEXT", help="A gap in it. May be repeated.")
@click.option("--simplified", default="", metavar="TEXT", help="Their three to five plain sentences.")
@click.option("--stars", type=click.IntRange(1, 5), help="The quality of those. Three complete the day.")
@click.option("--rated-by", "model", metavar="MODEL", help="The model that gave the stars, unless the learner did.")
@click.option("--mood", type=click.Choice(list(MOODS)))
@click.option("--minutes", type=click.IntRange(0, 999), help="How long it took. Without it, the planned time.")
@click.option("--adjusted", type=click.Choice(ADJUSTMENTS), help="How the lesson was changed.")
@click.option("--skipped", is_flag=True, help="The learner said done, skip or move on, which completes the day.")
@options.json_option
def log(name: str | None, day: int | None, as_json: bool, **result: Any) -> None:
    """Record a Feynman sitting that took place elsewhere, as with an assistant."""
    collection, plan = _opened(name)
    study = DayStudy(collection, plan, day, Tutor())
    study.log(Result(**result))
    if not as_json:
        say(study.verdict())
    _close(collection, study, as_json)


@plan.command()
@_PLAN
@options.json_option
def test(name: str | None, as_json: bool) -> None:
    """Be asked about every concept. What you miss comes due again in `learn study`."""
    collection, plan = _opened(name)
    screen = Screen(to_stderr=as_json)
    with synced(collection):
        run(screen, self_test := SelfTest(terminal_context(screen, collection), plan))
    if as_json:
        emit(self_test.result())


def _request_options(handler: options.Handler) -> options.Handler:
    """Passes them on as `request`, which lacks only its topic and settings."""

    @_SOURCE
    @_SEARCH
    @click.option(
        "--days", type=click.IntRange(FEWEST_DAYS, MOST_DAYS), help="How many days, in place of the estimate."
    )
    @click.option("--background", type=click.Choice(list(BACKGROUNDS)), default="some",
                  help="With none, 1.3 times the days; with related experience, 0.7 times.")  # fmt: skip
    @click.option("--systematic", is_flag=True, help="1.5 times the days.")
    @click.option("--hands-on", is_flag=True, help="Two more days, for practice.")
    @click.option("--crash", is_flag=True, help="Two days fewer.")
    @functools.wraps(handler)
    def with_request(given: tuple[str, ...], searches: bool, days: int | None, **others: Any) -> Any:
        pace = Pace(*(others.pop(name) for name in Pace._fields))
        return handler(request=PlanRequest("", given, searches, days, pace), **others)

    return with_request


@plan.command()
@click.argument("topic", nargs=-1, required=True)
@_request_options
@click.option(
    "--time", "clock", default=USUAL_TIME, show_default=True, metavar="HH:MM", help="When the lesson is pushed."
)
@click.option("--zone", metavar="ZONE", help="The time zone of that time, such as Asia/Shanghai.")
@click.option("--channel", default="", metavar="NAME", help="The channel to push to. Without it, all of them.")
@click.option("--minutes", type=_DAILY_MINUTES, default=USUAL_MINUTES, show_default=True, help="Your time each day.")
@click.option("--style", type=click.Choice(STYLES), default="auto", help="What lessons lean on.")
@click.option("--language", type=click.Choice(["en", "zh"]), help="The plan's language, if not that of the request.")
@click.option("--dry-run", is_flag=True, help="Show the plan, and write nothing.")
@options.json_option
def new(
    topic: tuple[str, ...], request: PlanRequest, clock: str, zone: str | None, channel: str, minutes: int, style: str,
    language: str | None, dry_run: bool, as_json: bool,
) -> None:  # fmt: skip
    """Find the concepts in sources, estimate the days, and write a plan once you confirm.

    \b
      learn plan new "help me learn Docker"
      learn plan new 帮我学 React Hooks --source ~/notes/react --time 20:30
    """
    collection = options.collection(create=not dry_run)
    subject, asked_in = topic_and_language(" ".join(topic))
    use_language(language or asked_in)
    settings = {
        "daily_time_min": minutes,
        "preferred_time": _checked("--time", values.time_of_day, clock),
        "timezone": (_checked("--zone", parse_zone, zone) if zone else collection.settings.timezone) or LOCAL_ZONE,
        "push_channel": channel,
        "style": style,
    }
    slug = making.free_slug(collection, subject)
    proposal = _proposed(collection, request._replace(topic=subject, settings=settings), 0, as_json)
    if dry_run:
        if as_json:
            emit(proposal.fields | {"slug": slug})
        return
    _confirm(_("Write this plan?"), as_json)
    _announce(collection, making.create_plan(collection, proposal), as_json)


def _proposed(collection: Collection, request: PlanRequest, last_number: int, as_json: bool) -> Proposal:
    model = open_tutor(collection, warn).model
    proposal = propose(request, collection.now().date(), model is not None, warn, last_number)
    tell, fields = warn if as_json else say, proposal.fields
    concepts = sum(len(day.get("concepts", ())) for day in fields["days"])
    tell(
        _(
            "{topic}: {concepts} concepts over {days} days, {minutes} minutes a day at {time}",
            topic=request.topic, concepts=concepts, days=fields["total_days"], minutes=fields["daily_time_min"],
            time=fields["preferred_time"],
        )
    )  # fmt: skip
    for day in fields["days"]:
        tell(f"{day['day']:4}. {day['title']}")
    for note in proposal.notes:
        warn(f"⚠️ {note}")
    tell(_("The model {name} writes each lesson from these sources.", name=model) if model else authorship(None))
    return proposal


def _confirm(question: str, as_json: bool) -> None:
    if not Screen(to_stderr=as_json, assume_yes=options.assumes_yes()).confirm(question):
        raise LearnError(
            _("Nothing was written.") if sys.stdin.isatty() else _("nothing was written; confirm with --yes")
        )


def _announce(collection: Collection, plan: Plan, as_json: bool) -> None:
    if as_json:
        emit(plan_as_json(plan))
        return
    say(_("Written to {folder}. Start with: learn plan today {plan}", folder=plan.folder, plan=plan.slug))
    if not has_sender(collection):
        say(_("For a push each day, run: learn cron install"))


@plan.command()
@_PLAN
@_request_options
@options.json_option
def restart(name: str | None, request: PlanRequest, as_json: bool) -> None:
    """Start over from day 1, or with --source or --search from another angle.

    The old plan stays as path-v1-backup.json, and its lessons in lessons-v1/. Your cards keep their history.
    """
    collection, plan = _opened(name)
    proposal = None
    if request != PlanRequest(""):
        request = making.restart_request(collection, plan, request)
        proposal = _proposed(collection, request, making.last_source_number(collection, plan), as_json)
    _confirm(_("Start {topic} over?", topic=plan.path.topic), as_json)
    _announce(collection, making.restart_plan(collection, plan, proposal), as_json)


@plan.command()
@_PLAN
@_SOURCE
@_SEARCH
@options.json_option
def sources(name: str | None, given: tuple[str, ...], searches: bool, as_json: bool) -> None:
    """List a plan's sources, or add some. A plan that you wrote by hand takes its lessons from them."""
    collection, plan = _opened(name)
    if given or searches:
        plan, notes = making.add_sources(collection, plan, given, searches, warn)
        for note in notes:
            warn(note)
    if as_json:
        emit([{"title": each.title, "file": each.file, "url": each.url} for each in plan.path.sources])
    elif not plan.path.sources:
        _show(collection, plan, False)
        say(_("It has no sources; --source adds one."))
    for source in () if as_json else plan.path.sources:
        say(" ".join(filter(None, (f"{plan.folder}/{source.file}:", source.title, source.url))))


@plan.command("list")
@options.json_option
def list_plans(as_json: bool) -> None:
    """Show where each plan stands."""
    collection = options.collection()
    problems: list[Problem] = []
    plans = all_plans(collection, problems)
    for problem in problems:
        warn(str(problem))
    if as_json:
        emit([reports.status_as_json(collection, plan) for plan in plans])
    elif plans or not problems:
        say(reports.overview(collection, plans))


@plan.command()
@_PLAN
@options.json_option
def status(name: str | None, as_json: bool) -> None:
    """Show a plan day by day, and once it is complete, what to learn next."""
    collection, plan = _opened(name)
    if as_json:
        emit(reports.status_as_json(collection, plan))
        return
    say(reports.status_text(collection, plan))
    if plan.status == COMPLETED:
        say(f"\n{completion_text(collection, plan)}")


@plan.command("map")
@_PLAN
@click.option("--mermaid", is_flag=True, help="Print it as a Mermaid diagram.")
@options.json_option
def show_map(name: str | None, mermaid: bool, as_json: bool) -> None:
    """Show which concepts are mastered, being learnt and pending."""
    concepts = knowledge_map(*_opened(name))
    if as_json:
        emit(concepts.as_json())
    else:
        say(concepts.diagram.as_mermaid() if mermaid else concepts.as_text())


@plan.command()
@_PLAN
@options.json_option
def report(name: str | None, as_json: bool) -> None:
    """Show the last seven days: time, progress, mood and stars."""
    collection, plan = _opened(name)
    week = week_of(collection, plan, plan.today(collection.now()))
    if as_json:
        emit(week.as_json())
    else:
        say(week.as_text())


@plan.command()
@_PLAN
@options.json_option
def pause(name: str | None, as_json: bool) -> None:
    """Stop a plan's pushes until you resume it."""
    collection, plan = _opened(name)
    _show(collection, changes.pause(collection, plan), as_json)


@plan.command()
@_PLAN
@options.json_option
def resume(name: str | None, as_json: bool) -> None:
    """Go on with a paused or abandoned plan, from its next time of day."""
    collection, plan = _opened(name, prefer_idle=True)
    _show(collection, changes.resume(collection, plan), as_json)


@plan.command()
@click.argument("words", metavar="[PLAN] [HH:MM]", nargs=-1)
@click.option("--zone", metavar="ZONE", help="The time zone, such as Asia/Shanghai, or auto.")
@click.option("--channel", metavar="NAME", help="The channel to push to. An empty name means all.")
@click.option("--minutes", type=_DAILY_MINUTES, help="Your time each day.")
@options.json_option
def time(words: tuple[str, ...], zone: str | None, channel: str | None, minutes: int | None, as_json: bool) -> None:
    """Change when and where a plan is pushed, or how long a day takes."""
    name, clock = _name_and_value(words, values.time_of_day)
    collection, plan = _opened(name)
    zone = zone and (_checked("--zone", parse_zone, zone) or LOCAL_ZONE)
    given = {"preferred_time": clock, "timezone": zone, "push_channel": channel, "daily_time_min": minutes}
    if changed := {key: value for key, value in given.items() if value is not None}:
        plan = changes.set_field(collection, plan, **changed)
    _show(collection, plan, as_json)


@plan.command()
@click.argument("words", metavar=f"[PLAN] {'|'.join(STYLES)}", nargs=-1)
@options.json_option
def style(words: tuple[str, ...], as_json: bool) -> None:
    """Choose what lessons lean on. With auto, they follow how your last sittings went."""
    name, chosen = _name_and_value(words, values.one_of(*STYLES))
    if not chosen:
        raise UsageError(_("'{text}' is not one of {names}", text=name or "", names=", ".join(STYLES)))
    collection, plan = _opened(name)
    _show(collection, changes.set_field(collection, plan, style=chosen), as_json)


@plan.command()
@click.argument("words", metavar=f"[PLAN] [{'|'.join(changes.CHOICES)}]", nargs=-1)
@options.json_option
def pace(words: tuple[str, ...], as_json: bool) -> None:
    """Spread what is left over more days, or halve the daily time."""
    name, choice = _name_and_value(words, values.one_of(*changes.CHOICES))
    collection, plan = _opened(name)
    plan = (
        changes.change_pace(collection, plan, str(choice)) if choice else _ask_pace(Screen(as_json), collection, plan)
    )
    _show(collection, plan, as_json)


@plan.command()
@click.argument("words", metavar="[PLAN] [DAY]", nargs=-1)
@options.json_option
def back(words: tuple[str, ...], as_json: bool) -> None:
    """Go back to a day, or to the last one. It is open again with those after it, and is pushed next."""
    name, day = _name_and_value(words, values.whole_number(1))
    collection, plan = _opened(name)
    _show(collection, changes.go_back(collection, plan, day), as_json)


@plan.command()
@_PLAN
@click.option("--reason", metavar="TEXT", help="hard, easy, busy, or your own words.")
@options.json_option
def abandon(name: str | None, reason: str | None, as_json: bool) -> None:
    """Give a plan up. It asks why and offers a remedy first; --yes goes straight to summary-abandoned.md."""
    collection, plan = _opened(name)
    changes.require_under_way(plan)
    screen = Screen(to_stderr=as_json)
    if not options.assumes_yes():
        if not reason:
            screen.say(_("Plans often need changing, and what you have learnt stays. What is in the way?"))
            picked = screen.choose([_(text) for text in changes.REASONS.values()])
            reason = None if picked is None else list(changes.REASONS)[picked]
        remedies = changes.remedies(collection, plan, reason) if reason else {}
        picked = screen.choose([*remedies.values(), _("Abandon the plan")]) if reason else None
        if picked is None or picked < len(remedies):
            plan = plan if picked is None else changes.change_pace(collection, plan, list(remedies)[picked])
            screen.say(_("The plan is not abandoned."))
            _show(collection, plan, as_json)
            return
    plan, summary = changes.abandon(collection, plan, reason or "other")
    _show(collection, plan, as_json)
    if not as_json:
        say(_("The summary is in {file}.", file=summary))


@click.command()
@click.argument("source", metavar="FILE_OR_URL")
@click.option("--chapter", type=options.AtLeast(1), metavar="N", help="Of a book, study this chapter.")
@click.option("--section", metavar="HEADING", help="Read only what stands under this heading.")
@click.option("--language", type=click.Choice(["en", "zh"]), help="The breakdown's language, if not that of messages.")
@options.json_option
def read(source: str, chapter: int | None, section: str | None, language: str | None, as_json: bool) -> None:
    """Break an article or a book down into six parts, explain it back, and keep cards from it.

    It reads Markdown, text, HTML, PDF and EPUB, and writes learning-data/quick-TITLE/breakdown.md. --yes accepts
    the cards that it offers. With --json it prints the breakdown and asks nothing.
    """
    collection = options.collection(create=True)
    use_language(language or collection.settings.language)
    context = terminal_context(screen := Screen(to_stderr=as_json), collection)
    reading = TextStudy(collection, read_document(collection, source, section), context.tutor, chapter, warn)
    if reading.was_edited:
        warn(_("{file} holds your changes, so it was left as it is.", file=reading.file))
    if as_json:
        emit(reading.as_json())
        return
    run(screen, ReadingLesson(context, reading, keeps_all_cards=options.assumes_yes()))
