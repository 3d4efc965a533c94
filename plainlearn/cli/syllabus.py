"""The commands that show, change and search a plan's syllabus."""

from collections.abc import Sequence
from datetime import date

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say_wrapped, warn, warn_wrapped
from plainlearn.cli.plan_options import DAILY_MINUTES, PLAN, name_and_value, opened
from plainlearn.cli.terminal.screen import Screen, plain
from plainlearn.collection.collection import Collection
from plainlearn.plans import contents, replanning
from plainlearn.plans.book import open_book
from plainlearn.plans.draft import Draft, chapters_named
from plainlearn.plans.path_file import KNOWN, SKIPPED_CHAPTER, TO_READ, PathFile, parse_date
from plainlearn.plans.plan import Plan, all_plans, plan_as_json, slugs_in
from plainlearn.plans.replanning import Change, draft_of, last_date, replan
from plainlearn.plans.search import Query, hit_as_json
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _

_CHAPTERS = click.argument("words", metavar="[PLAN] CHAPTER...", nargs=-1)
_NO_END = "none"


def syllabus_text(path: PathFile, last: date | None, done: Sequence[int] = (), most_rows: int | None = None) -> str:
    def some(lines: list[str]) -> list[str]:
        if not most_rows or len(lines) <= most_rows + 5:
            return lines
        return [*lines[:most_rows], "      " + _("… and {n} more; type all to see them", n=len(lines) - most_rows)]

    further = contents.further_line(path)
    return "\n".join(
        [
            *(_("Chapters"), *some(contents.chapter_lines(path, done)), ""),
            *(_("Days"), *some(contents.day_lines(path, done)), ""),
            *[further] * bool(further),
            contents.headline(path, last),
        ]
    )


def with_enough_days(screen: Screen, draft: Draft) -> Draft | None:
    """Where the days are too few, the learner chooses. With --yes, the rest is left out. None: they stopped."""
    if not (remedies := list(contents.remedies(draft).values())):
        return draft
    labels = [remedy.label for remedy in remedies]
    if screen.assumes_yes:
        warn_wrapped(f"⚠️ {contents.shortage_text(draft)}")
        warn_wrapped(_("Other ways: {ways}", ways="; ".join(labels[1:])))
        return remedies[0].draft
    screen.say(contents.shortage_text(draft))
    picked = screen.choose(labels)
    return None if picked is None else remedies[picked].draft


def _plan_and_rest(words: Sequence[str]) -> tuple[Collection, Plan, Sequence[str]]:
    """The first word names the plan if it is one's name. Among several plans, the start of a name is enough."""
    collection, first = options.collection(), "".join(words[:1]).casefold()
    slugs = slugs_in(collection.workspace)
    names = [*slugs, *(plan.path.topic.casefold() for plan in all_plans(collection, []))]
    is_start = len(slugs) > 1 and not first[:1].isdigit() and any(name.startswith(first) for name in names)
    is_named = (len(words) > 1 and (first in names or is_start)) or (len(slugs) > 1 and first in names)
    return *opened(words[0] if is_named else None), words[is_named:]


def _changed(collection: Collection, plan: Plan, change: Change, as_json: bool) -> None:
    before, plan = {each.file: each for each in plan.path.chapters}, replan(collection, plan, change)
    if as_json:
        emit(plan_as_json(plan))
        return
    lines = zip(plan.path.chapters, contents.chapter_lines(plan.path, plan.progress.learnt_days), strict=True)
    for chapter, line in lines:
        if chapter._replace(minutes=0) != before[chapter.file]._replace(minutes=0):
            say_wrapped(line)
    say_wrapped(contents.headline(plan.path, last_date(collection, plan)))
    if day := plan.next_day:
        say_wrapped(_("Next: {title}", title=day.title))


@click.command()
@PLAN
@options.json_option
def syllabus(name: str | None, as_json: bool) -> None:
    """Show a plan's chapters, its days, and how much of its sources they cover.

    \b
      learn plan syllabus git
    """
    collection, plan = opened(name)
    last, done = last_date(collection, plan), sorted(plan.progress.learnt_days)
    if as_json:
        emit({"plan": plan.slug} | contents.syllabus_as_json(plan.path, done, last))
    elif plan.path.has_syllabus:
        say_wrapped(syllabus_text(plan.path, last, done))
    else:
        say_wrapped("\n".join(contents.day_lines(plan.path, done)))
        warn(replanning.without_chapters(plan))


def _mark(words: Sequence[str], state: str, as_json: bool) -> None:
    collection, plan, names = _plan_and_rest(words)
    _changed(
        collection, plan, lambda draft: replanning.marked(draft, chapters_named(draft.decided, names), state), as_json
    )


@click.command()
@_CHAPTERS
@options.json_option
def skip(words: tuple[str, ...], as_json: bool) -> None:
    """Leave chapters out. A CHAPTER is a number, a range, or some words of a title.

    \b
      learn plan skip 4 9-11
      learn plan skip rust "Implementing Vec"
    """
    _mark(words, SKIPPED_CHAPTER, as_json)


@click.command()
@_CHAPTERS
@options.json_option
def known(words: tuple[str, ...], as_json: bool) -> None:
    """Mark chapters as known. They get no days, and are not recommended afterwards as skipped ones are.

    \b
      learn plan known git 1-3
    """
    _mark(words, KNOWN, as_json)


@click.command()
@_CHAPTERS
@options.json_option
def include(words: tuple[str, ...], as_json: bool) -> None:
    """Give days to chapters that were skipped, known, left out or for reference.

    \b
      learn plan include git 9
    """
    _mark(words, TO_READ, as_json)


@click.command()
@_CHAPTERS
@options.json_option
def order(words: tuple[str, ...], as_json: bool) -> None:
    """Read these chapters next, in this order. `1-` puts all back in the author's order.

    \b
      learn plan order git 7 5
    """
    collection, plan, names = _plan_and_rest(words)
    _changed(collection, plan, lambda draft: draft.ordered(chapters_named(draft.decided, names)), as_json)


@click.command()
@click.argument("words", metavar=f"[PLAN] [DATE|{_NO_END}]", nargs=-1)
@click.option("--minutes", type=DAILY_MINUTES, help="Your time each day.")
@options.json_option
def end(words: tuple[str, ...], minutes: int | None, as_json: bool) -> None:
    """Fit what is left into the days up to a date. Without one, into those up to the date that it has.

    If they are too few, you choose between leaving chapters out, more days and more minutes. --yes leaves them out.

    \b
      learn plan end git 2027-03-31
      learn plan end git none
    """
    name, given = name_and_value(words, lambda text: text if text == _NO_END else parse_date(text))
    collection, plan = opened(name)
    draft_of(collection, plan)
    if not (wanted := given or plan.path.end_date):
        raise LearnError(_("this plan has no end date; give one, such as {date}", date=last_date(collection, plan)))
    ending = replanning.ending_on(collection, plan, wanted if isinstance(wanted, date) else None)
    draft = ending(draft_of(collection, plan)).with_fields({"daily_time_min": minutes} if minutes else {})
    if not (chosen := with_enough_days(Screen(as_json, options.assumes_yes()), draft)):
        raise LearnError(_("Nothing was written."))
    _changed(collection, plan, lambda current: current.with_decisions_of(chosen), as_json)


@click.command()
@click.argument("words", metavar="[PLAN] WORDS...", nargs=-1)
@click.option(
    "-n", "--limit", type=options.AtLeast(1), default=10, show_default=True, help="How many sections to show."
)
@options.json_option
def search(words: tuple[str, ...], limit: int, as_json: bool) -> None:
    """Find the sections of a plan's sources that hold all the words, the best first.

    \b
      learn plan search drop check
      learn plan search rust '"zero-sized types"'
    """
    collection, plan, wanted = _plan_and_rest(words)
    book, text = open_book(collection.workspace, plan.folder, plan.path), " ".join(wanted)
    hits = [hit_as_json(hit, plan.path) for hit in book.search(text, limit + 1)]
    for problem in book.problems:
        warn(problem)
    if as_json:
        emit(hits[:limit])
        return
    screen, patterns = Screen(), Query(text).patterns
    is_piped = not screen.console.is_terminal
    for hit in hits[:limit]:
        day = f" · {_('Day {day}', day=hit['day'])}" if hit["day"] else ""
        screen.console.print(plain(" › ".join(hit["trail"]), "bold") + plain(day, "dim"), soft_wrap=is_piped)
        snippet = plain(hit["text"])
        for pattern in patterns:
            snippet.highlight_regex(pattern, "bold yellow")
        for line in [snippet] if is_piped else snippet.wrap(screen.console, max(screen.console.width - 2, 1)):
            screen.console.print(plain("  ") + line, soft_wrap=True)
        screen.console.print(plain(f"  {plan.folder}/{hit['source']}#{hit['section']}\n", "dim"), soft_wrap=True)
    if len(hits) > limit:
        warn(_("There are more; --limit shows them."))
    if not hits:
        warn(_("No section of {topic} holds all of: {words}", topic=plan.path.topic, words=text))


COMMANDS = (syllabus, skip, known, include, order, end, search)
