"""Bare `learn`, and the commands that make, configure and check a workspace."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.cli.quick import counts_as_json, open_and_warn
from plainlearn.cli.samples import lay_out, mention_samples
from plainlearn.collection.agenda import Agenda
from plainlearn.collection.collection import Collection
from plainlearn.collection.links import orphan_count
from plainlearn.collection.statistics import Statistics
from plainlearn.review.queue import DayQueue
from plainlearn.review.wording import exam_line, nothing_to_study, orphans_line
from plainlearn.schemas import SCHEMAS, schema_path
from plainlearn.workspace import user, variables
from plainlearn.workspace.deck_options import as_written
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.paths import locate
from plainlearn.workspace.scaffold import is_missing
from plainlearn.workspace.settings_file import PARSERS, change_settings, known_key, parse_setting


def status(as_json: bool) -> None:
    from plainlearn.plans.path_file import ACTIVE
    from plainlearn.plans.plan import all_plans
    from plainlearn.practice.next_step import next_step
    from plainlearn.reminders.outbox import setback_lines
    from plainlearn.review.stats import streak
    from plainlearn.sync import unsynced_reviews

    collection = options.collection()
    queue, today = DayQueue(collection), collection.today()
    counts = queue.counts()
    studied = len(Agenda(collection).rated_today())
    days = streak(Statistics(collection).studied_on, today)
    unsynced = unsynced_reviews(collection)
    if as_json:
        place = {"workspace": str(collection.workspace.root), "day": today.isoformat()}
        done = {"studied_today": studied, "streak": days, "unsynced": unsynced}
        emit({**place, **counts_as_json(counts), **done, "unowned": orphan_count(collection)})
        return
    say(_("Workspace: {path}", path=collection.workspace.root))
    for plan in all_plans(collection, []):
        if plan.status == ACTIVE and plan.next_day:
            day, topic = plan.next_day.number, plan.path.topic
            say(_("{topic}, day {day}: learn plan today {plan}", topic=topic, day=day, plan=plan.slug))
    if unowned := orphans_line(collection):
        say(unowned)
    for line in setback_lines(collection.workspace.root, collection.now()):
        say(line)
    mention_samples(collection)
    step = next_step(collection)
    if not collection.has_cards():
        say(step or _("No cards yet. `learn start` helps you begin, and `learn init --starter` adds samples."))
        return
    say(counts.line())
    for exam in queue.exams:
        say(exam_line(exam, today))
    if studied or days:
        say(
            plural(
                days,
                "{studied} studied today; streak: {n} day",
                "{studied} studied today; streak: {n} days",
                studied=studied,
            )
        )
    if unsynced:
        say(
            plural(
                unsynced, "{n} review is not synced; run `learn sync`.", "{n} reviews are not synced; run `learn sync`."
            )
        )
    say(step or (_("`learn study` starts a sitting.") if counts.today else nothing_to_study(collection, counts)))


@click.command()
@click.argument("directory", metavar="[DIR]", required=False, type=click.Path(file_okay=False))
@click.option("--starter", is_flag=True, help="Add the sample cards, and a sample plan.")
@click.option("--skill", is_flag=True, help="Add SKILL.md, which tells an AI assistant how to tutor you.")
@click.option("--if-missing", is_flag=True, help="Do nothing if the folder exists and is not empty.")
@options.json_option
def init(directory: str | None, starter: bool, skill: bool, if_missing: bool, as_json: bool) -> None:
    """Make a workspace, the folder that holds your cards and history. It asks nothing, and overwrites no file.

    Without DIR, this is the workspace that other commands would use.

    \b
      learn init --starter
      learn init ~/notes
    """
    root = locate(directory or options.chosen_folder())
    written: list[str] = []
    skipped = if_missing and root.is_dir() and not is_missing(root)
    if not skipped:
        root.mkdir(parents=True, exist_ok=True)
        written = lay_out(open_and_warn(str(root)), starter, skill)
    if as_json:
        emit({"workspace": str(root), "written": written})
    elif not skipped:
        say(_("Workspace: {path}", path=root))
        say(_("Written: {names}", names=", ".join(written)) if written else _("Everything was in place already."))
        if root != locate():
            say(_("To use it, work in that folder, or set LEARN_HOME to it."))


@click.command()
@click.argument("key", required=False, shell_complete=lambda _c, _p, typed: [k for k in PARSERS if k.startswith(typed)])
@click.argument("value", required=False)
@click.option("--unset", is_flag=True, help="Return KEY to its default.")
@options.json_option
def config(key: str | None, value: str | None, unset: bool, as_json: bool) -> None:
    """Show all settings, show one, or change one. Comments in learn.yaml are kept.

    `device`, this machine's name in history, is kept in your own config folder. So is `mirror`, for downloads.

    \b
      learn config new_per_day 20
      learn config curve 1,3,7,21
      learn config language zh
    """
    if unset and (key is None or value is not None):
        raise UsageError(_("--unset takes a key and no value"))
    changing = unset or value is not None
    if key == "mirror":
        _mirror(value, changing, as_json)
        return
    collection = options.collection(create=changing)
    if key == "device" and changing:
        user.update_config(key, value)
    elif key and key != "device":
        key = known_key(key)
        if changing:
            with collection.lock:
                change_settings(
                    collection.workspace,
                    {key: None if value is None else parse_setting(key, value)},
                    remove=unset,
                )
                collection.refresh()
    settings = _all_settings(collection)
    if as_json:
        emit({key: settings[key]} if key else settings)
    elif key and not changing:
        say(as_written(key, settings[key]))
    else:
        for name in [key] if key else settings:
            say(f"{name}: {as_written(name, settings[name])}".rstrip())


def _mirror(value: str | None, changing: bool, as_json: bool) -> None:
    options.follow_workspace_language()
    if changing:
        user.update_config("mirror", variables.checked_mirror(value or "") or None)
    if as_json:
        emit({"mirror": variables.mirror() or None})
    else:
        say(f"mirror: {variables.mirror()}".rstrip() if changing else variables.mirror())


def _all_settings(collection: Collection) -> dict[str, object]:
    return {**collection.settings._asdict(), "device": user.device_name()}


@click.command()
@options.json_option
def check(as_json: bool) -> int:
    """List problems as FILE:LINE: MESSAGE.

    The exit code is 1 if there is an error or a warning. Notes, such as leeches and doubtful matches, leave it 0.

    \b
      learn check
    """
    from plainlearn.checking import all_problems

    collection = options.collection(quiet=True)
    problems = all_problems(collection)
    if as_json:
        emit([problem._asdict() for problem in problems])
    elif problems:
        for problem in problems:
            say(str(problem).replace("\n", " "))
    else:
        cards = Statistics(collection).card_count()
        warn(plural(cards, "No problems in {n} card.", "No problems in {n} cards."))
    return int(any(problem.level != "note" for problem in problems))


@click.command()
@options.json_option
def reindex(as_json: bool) -> None:
    """Throw the index away and build it from the files. Every command keeps it current, so this is rarely needed.

    \b
      learn reindex
    """
    collection = options.collection()
    collection.index.rebuild()
    cards = Statistics(collection).card_count()
    if as_json:
        emit({"cards": cards})
    else:
        say(_("Cards in the index: {n}", n=cards))


@click.command()
@click.argument("name", required=False, type=click.Choice(list(SCHEMAS), case_sensitive=False))
@options.json_option
def schema(name: str | None, as_json: bool) -> None:
    """Print a JSON Schema, for an editor or a validator. Without a name, list them and where they are installed.

    \b
      learn schema settings > learn.schema.json
    """
    if name:
        click.echo(schema_path(name).read_text(encoding="utf-8"), nl=False)
    elif as_json:
        emit([{"name": each, "describes": what, "path": str(schema_path(each))} for each, what in SCHEMAS.items()])
    else:
        options.follow_workspace_language()
        for each, what in SCHEMAS.items():
            say(f"{each:<10}{_(what)}\n{'':<10}{schema_path(each)}")


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands, options and deck names.

    Put the line for your shell in ~/.bashrc, ~/.zshrc or config.fish.

    \b
      eval "$(learn completion bash)"
      eval "$(learn completion zsh)"
      learn completion fish | source
    """
    from click.shell_completion import get_completion_class

    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "learn", "_LEARN_COMPLETE").source())
