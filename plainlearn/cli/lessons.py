"""The commands of `learn plan` that study a day, and `learn read`."""

import sys
from pathlib import Path
from typing import Any
from urllib.parse import quote

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.cli.plan_options import PLAN, opened, show_plan
from plainlearn.cli.terminal.editor import run_editor
from plainlearn.cli.terminal.renderer import run, synced, terminal_context
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.collection import Collection
from plainlearn.history import require_writable
from plainlearn.plans.layout import marks_in
from plainlearn.plans.lessons import store_own_text, stored_lesson
from plainlearn.plans.path_file import (
    COMPLETED,
)
from plainlearn.plans.plan import FOLDER, open_plan
from plainlearn.plans.progress import ADJUSTMENTS, CORE_ONLY, EXTENDED, MOODS, SIMPLIFIED
from plainlearn.plans.reading import TextStudy, read_document
from plainlearn.plans.reports import completion_text
from plainlearn.plans.studying.day import DayLesson, DayStudy, Result, cards_from_day
from plainlearn.plans.studying.reading import ReadingLesson
from plainlearn.plans.studying.self_test import SelfTest
from plainlearn.plans.wishes import Wish
from plainlearn.tutor import open_tutor
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace import limits
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.messages import _, use_language

_DAY = click.option("--day", type=options.AtLeast(1), help="This day, and not the first that is open.")


def _wish_options(handler: options.Handler) -> options.Handler:
    for name, wish, text in (
        ("--more", EXTENDED, "Also read some of what comes next."),
        ("--simpler", SIMPLIFIED, "Add what the lesson builds on, and another source's explanation."),
        ("--short", CORE_ONLY, "Only 15 minutes; the rest moves to tomorrow."),
    ):
        handler = click.option(name, "wish", flag_value=wish, help=text)(handler)
    return handler


@click.command()
@PLAN
@_DAY
@_wish_options
@click.option("--minutes", type=click.IntRange(0, 999), help="How long you studied, in place of the clock's count.")
@click.option(
    "--in", "reader", type=click.Choice(["pager", "editor", "browser"]), default="pager", envvar="LEARN_READER",
    help="Where to read it. LEARN_READER sets your usual choice.",
)  # fmt: skip
@options.json_option
def today(name: str | None, day: int | None, wish: str | None, minutes: int | None, reader: str, as_json: bool) -> None:
    """Study a lesson, explain it, see your gaps, simplify it, and get stars.

    The day is complete at three stars, or when you type done, skip or move on. You can also type: didn't get it,
    what is TERM, only 15 minutes, more, mark: WORDS, skip feynman, more diagrams, more code, concise, stop.

    \b
      learn plan today
      learn plan today git --short
    """
    collection, plan = opened(name)
    require_writable(collection.workspace)
    context = terminal_context(screen := Screen(to_stderr=as_json), collection)
    with synced(collection):
        study = DayStudy(collection, open_plan(collection, plan.slug), day, context.tutor)
        activity = DayLesson(context, study, wish, minutes)
        activity.open()
        if reader == "browser":
            from plainlearn.cli.servers import serve

            page = "/plans" + quote(study.file.removeprefix(FOLDER))
            click.get_current_context().invoke(serve, as_json=as_json, page=page)
            return
        if reader == "editor" and wish != SIMPLIFIED and collection.workspace.status(study.file):
            run_editor(collection.workspace.path(study.file), 1)
            activity.was_read(marks_in(stored_lesson(collection, study.plan, study.day.number)))
        run(screen, activity)
        _close(collection, study, as_json)


def _close(collection: Collection, study: DayStudy, as_json: bool) -> None:
    plan = study.plan
    if as_json:
        emit(study.status_as_json())
    elif plan.status == COMPLETED and not plan.next_day:
        say(completion_text(collection, plan))
    else:
        show_plan(collection, plan, False)


@click.command()
@PLAN
@_DAY
@_wish_options
@click.option("--write", "file", metavar="FILE", help="Store this Markdown as the lesson; - is stdin.")
@options.json_option
def lesson(name: str | None, day: int | None, wish: str | None, file: str | None, as_json: bool) -> None:
    """Print a day's lesson as Markdown, or store one that you or an assistant wrote.

    With --json, it also gives the key points, and the passages of the sources from which to write one.

    \b
      learn plan lesson git --day 3
      learn plan lesson git --day 3 --write lesson.md
    """
    collection, plan = opened(name)
    study = DayStudy(collection, plan, day, open_tutor(collection, warn))
    if file:
        text = sys.stdin.read(limits.CARD_BYTES + 1) if file == "-" else read_decoded(Path(file), file).text
        stored = store_own_text(collection, plan.lesson_file(study.day.number), text, options.assumes_yes())
        if not as_json:
            say(_("Written to {file}.", file=stored))
            return
    text = study.changed(Wish(wish), "") if wish else study.text()
    if as_json:
        emit(study.as_json() | {"lesson": text})
    else:
        say(text.rstrip())


@click.command()
@PLAN
@_DAY
@click.option("--restate", default="", metavar="TEXT", help="The learner's explanation.")
@click.option("--weak", "weak_points", multiple=True, metavar="TEXT", help="A gap in it. May be repeated.")
@click.option("--simplified", default="", metavar="TEXT", help="Their three to five plain sentences.")
@click.option("--stars", type=click.IntRange(1, 5), help="How good those sentences are. Three stars complete the day.")
@click.option("--rated-by", "model", metavar="MODEL", help="The model that gave the stars, unless the learner did.")
@click.option("--mood", type=click.Choice(list(MOODS)), help="How the learner felt about it.")
@click.option("--minutes", type=click.IntRange(0, 999), help="How long it took. Without it, the planned time.")
@click.option("--adjusted", type=click.Choice(ADJUSTMENTS), help="How the lesson was changed.")
@click.option("--skipped", is_flag=True, help="The learner said done, skip or move on, which completes the day.")
@options.json_option
def log(name: str | None, day: int | None, as_json: bool, **result: Any) -> None:
    """Record a lesson that was explained back somewhere else, such as to an assistant.

    \b
      learn plan log git --simplified "A branch is a name for a commit." --stars 4
    """
    collection, plan = opened(name)
    study = DayStudy(collection, plan, day, Tutor())
    study.log(Result(**result))
    if not as_json:
        say(study.verdict())
    _close(collection, study, as_json)


@click.command()
@PLAN
@click.option("--day", type=options.AtLeast(1), help="This day, and not the last that you studied.")
@click.option("--mark", "marks", multiple=True, metavar="TEXT", help="Words to hide, or a passage to be asked about.")
@options.json_option
def cards(name: str | None, day: int | None, marks: tuple[str, ...], as_json: bool) -> None:
    """Choose from the cards that a day offers, or make one from a passage that you mark.

    \b
      learn plan cards --day 3
      learn plan cards --mark "exception safety"
    """
    collection, plan = opened(name)
    screen = Screen(to_stderr=as_json)
    with synced(collection):
        run(screen, activity := cards_from_day(terminal_context(screen, collection), plan, day, marks))
    if as_json:
        emit(activity.result())


@click.command()
@PLAN
@options.json_option
def test(name: str | None, as_json: bool) -> None:
    """Be asked about the concepts that you have studied. What you miss comes due again in `learn study`.

    \b
      learn plan test git
    """
    collection, plan = opened(name)
    screen = Screen(to_stderr=as_json)
    with synced(collection):
        run(screen, self_test := SelfTest(terminal_context(screen, collection), plan))
    if as_json:
        emit(self_test.result())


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

    \b
      learn read article.pdf
      learn read origin-of-species.epub --chapter 4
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


COMMANDS = (today, lesson, log, cards, test)
