"""`learn plan`, and those of its commands that show and manage a plan."""

import click

from plainlearn.cli import lessons, options, plan_making, syllabus
from plainlearn.cli.output import emit, say, say_wrapped, warn
from plainlearn.cli.plan_options import DAILY_MINUTES, PLAN, checked, name_and_value, opened, show_plan
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.collection import Collection
from plainlearn.plans import changes, reports
from plainlearn.plans.cards import knowledge_map
from plainlearn.plans.path_file import (
    COMPLETED,
    LOCAL_ZONE,
    STYLES,
    parse_zone,
)
from plainlearn.plans.plan import Plan
from plainlearn.plans.replanning import standing_plans
from plainlearn.plans.reports import completion_text, week_of
from plainlearn.workspace import values
from plainlearn.workspace.errors import Problem, UsageError
from plainlearn.workspace.messages import _


@click.group(invoke_without_command=True)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.pass_context
def plan(context: click.Context, as_json: bool) -> None:
    """Make and follow plans of daily lessons, built from real sources. By itself, it lists them.

    PLAN is a plan's topic or folder, or the start of either. It may be left out while only one is under way.

    \b
      learn plan new Git --source progit.epub --minutes 20
      learn plan today
    """
    if context.invoked_subcommand is None:
        context.invoke(list_plans, as_json=as_json or bool(context.find_root().params.get("as_json")))


for _command in (*lessons.COMMANDS, *plan_making.COMMANDS, *syllabus.COMMANDS):
    plan.add_command(_command)


def _ask_pace(screen: Screen, collection: Collection, plan: Plan) -> Plan:
    choices = changes.choices_for(collection, plan)
    picked = screen.choose([_(changes.CHOICES[choice]) for choice in choices])
    return plan if picked is None else changes.change_pace(collection, plan, choices[picked])


@plan.command("list")
@options.json_option
def list_plans(as_json: bool) -> None:
    """Show where each plan stands.

    \b
      learn plan list
    """
    collection = options.collection()
    problems: list[Problem] = []
    plans = standing_plans(collection, problems)
    for problem in problems:
        warn(str(problem))
    if as_json:
        emit([reports.status_as_json(collection, plan) for plan in plans])
    elif plans or not problems:
        say_wrapped(reports.overview(collection, plans))


@plan.command()
@PLAN
@options.json_option
def status(name: str | None, as_json: bool) -> None:
    """Show a plan day by day, and once it is complete, what to learn next.

    \b
      learn plan status git
    """
    collection, plan = opened(name)
    if as_json:
        emit(reports.status_as_json(collection, plan))
        return
    say_wrapped(reports.status_text(collection, plan))
    if plan.status == COMPLETED:
        say_wrapped(f"\n{completion_text(collection, plan)}")


@plan.command("map")
@PLAN
@click.option("--mermaid", is_flag=True, help="Print it as a Mermaid diagram.")
@options.json_option
def show_map(name: str | None, mermaid: bool, as_json: bool) -> None:
    """Show which concepts are mastered, being learnt and pending.

    \b
      learn plan map git
      learn plan map git --mermaid
    """
    concepts = knowledge_map(*opened(name))
    if as_json:
        emit(concepts.as_json())
    else:
        say(concepts.diagram.as_mermaid() if mermaid else concepts.as_text())


@plan.command()
@PLAN
@options.json_option
def report(name: str | None, as_json: bool) -> None:
    """Show the last seven days: time, progress, mood and stars.

    \b
      learn plan report git
    """
    collection, plan = opened(name)
    week = week_of(collection, plan, plan.today(collection.now()))
    if as_json:
        emit(week.as_json())
    else:
        say_wrapped(week.as_text())


@plan.command()
@PLAN
@options.json_option
def pause(name: str | None, as_json: bool) -> None:
    """Stop a plan's pushes until you resume it.

    \b
      learn plan pause git
    """
    collection, plan = opened(name)
    show_plan(collection, changes.pause(collection, plan), as_json)


@plan.command()
@PLAN
@options.json_option
def resume(name: str | None, as_json: bool) -> None:
    """Go on with a paused or abandoned plan, from its next time of day.

    \b
      learn plan resume git
    """
    collection, plan = opened(name, prefer_idle=True)
    show_plan(collection, changes.resume(collection, plan), as_json)


@plan.command()
@click.argument("words", metavar="[PLAN] [HH:MM]", nargs=-1)
@click.option("--zone", metavar="ZONE", help="The time zone, such as Asia/Shanghai, or auto.")
@click.option("--channel", metavar="NAME", help="The channel to push to. An empty name means all.")
@click.option("--minutes", type=DAILY_MINUTES, help="Your time each day.")
@options.json_option
def time(words: tuple[str, ...], zone: str | None, channel: str | None, minutes: int | None, as_json: bool) -> None:
    """Change when and where a plan is pushed, or how long a day takes.

    \b
      learn plan time git 20:30
      learn plan time git --minutes 45
    """
    name, clock = name_and_value(words, values.time_of_day)
    collection, plan = opened(name)
    zone = zone and (checked("--zone", parse_zone, zone) or LOCAL_ZONE)
    given = {"preferred_time": clock, "timezone": zone, "push_channel": channel, "daily_time_min": minutes}
    if changed := {key: value for key, value in given.items() if value is not None}:
        plan = changes.set_field(collection, plan, **changed)
    show_plan(collection, plan, as_json)


@plan.command()
@click.argument("words", metavar=f"[PLAN] {'|'.join(STYLES)}", nargs=-1)
@options.json_option
def style(words: tuple[str, ...], as_json: bool) -> None:
    """Choose what lessons lean on. With auto, they follow how your last sittings went.

    \b
      learn plan style git code
    """
    name, chosen = name_and_value(words, values.one_of(*STYLES))
    if not chosen:
        raise UsageError(_("give a style, one of {names}", names=", ".join(STYLES)))
    collection, plan = opened(name)
    show_plan(collection, changes.set_field(collection, plan, style=chosen), as_json)


@plan.command()
@click.argument("words", metavar=f"[PLAN] [{'|'.join(changes.CHOICES)}]", nargs=-1)
@options.json_option
def pace(words: tuple[str, ...], as_json: bool) -> None:
    """Spread what is left over more days, or halve the daily time.

    \b
      learn plan pace git extend
    """
    name, choice = name_and_value(words, values.one_of(*changes.CHOICES))
    collection, plan = opened(name)
    plan = (
        changes.change_pace(collection, plan, str(choice)) if choice else _ask_pace(Screen(as_json), collection, plan)
    )
    show_plan(collection, plan, as_json)


@plan.command()
@click.argument("words", metavar="[PLAN] [DAY]", nargs=-1)
@options.json_option
def back(words: tuple[str, ...], as_json: bool) -> None:
    """Go back to a day, or to the last one. It is open again with those after it, and is pushed next.

    \b
      learn plan back
      learn plan back git 3
    """
    name, day = name_and_value(words, values.whole_number(1))
    collection, plan = opened(name)
    show_plan(collection, changes.go_back(collection, plan, day), as_json)


@plan.command()
@PLAN
@click.option("--reason", metavar="TEXT", help="hard, easy, busy, or your own words.")
@options.json_option
def abandon(name: str | None, reason: str | None, as_json: bool) -> None:
    """Give a plan up. It asks why and offers a remedy first; --yes goes straight to summary-abandoned.md.

    \b
      learn plan abandon git --reason "No time this month"
    """
    collection, plan = opened(name)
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
            show_plan(collection, plan, as_json)
            return
    plan, summary = changes.abandon(collection, plan, reason or "other")
    show_plan(collection, plan, as_json)
    if not as_json:
        say_wrapped(_("The summary is in {file}.", file=summary))
