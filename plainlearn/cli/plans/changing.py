"""`learn plan pause`, `resume`, `time`, `style`, `pace`, `back` and `abandon`."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import say
from plainlearn.cli.plans.naming import DAILY_MINUTES, checked, name_and_value, opened, plan_argument, show
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.collection import Collection
from plainlearn.plans import managing, pacing
from plainlearn.plans.path_file import LOCAL_ZONE, STYLES, parse_zone
from plainlearn.plans.plan import Plan
from plainlearn.workspace import values
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _


@click.command()
@plan_argument
@options.json_option
def pause(name: str | None, as_json: bool) -> None:
    """Stop a plan's pushes until you resume it."""
    collection, plan = opened(name)
    show(collection, managing.pause(collection, plan), as_json)


@click.command()
@plan_argument
@options.json_option
def resume(name: str | None, as_json: bool) -> None:
    """Go on with a paused or abandoned plan, from its next time of day."""
    collection, plan = opened(name, prefer_idle=True)
    show(collection, managing.resume(collection, plan), as_json)


@click.command()
@click.argument("words", metavar="[PLAN] [HH:MM]", nargs=-1)
@click.option("--zone", metavar="ZONE", help="The time zone, such as Asia/Shanghai, or auto.")
@click.option("--channel", metavar="NAME", help="The channel to push to. An empty name means all.")
@click.option("--minutes", type=DAILY_MINUTES, help="Your time each day.")
@options.json_option
def time(words: tuple[str, ...], zone: str | None, channel: str | None, minutes: int | None, as_json: bool) -> None:
    """Change when and where a plan is pushed, or how long a day takes."""
    name, clock = name_and_value(words, values.time_of_day)
    collection, plan = opened(name)
    zone = zone and (checked("--zone", parse_zone, zone) or LOCAL_ZONE)
    given = {"preferred_time": clock, "timezone": zone, "push_channel": channel, "daily_time_min": minutes}
    if changes := {key: value for key, value in given.items() if value is not None}:
        plan = managing.set_field(collection, plan, **changes)
    show(collection, plan, as_json)


@click.command()
@click.argument("words", metavar=f"[PLAN] {'|'.join(STYLES)}", nargs=-1)
@options.json_option
def style(words: tuple[str, ...], as_json: bool) -> None:
    """Choose what lessons lean on. With auto, they follow how your last sittings went."""
    name, chosen = name_and_value(words, values.one_of(*STYLES))
    if not chosen:
        raise UsageError(_("'{text}' is not one of {names}", text=name or "", names=", ".join(STYLES)))
    collection, plan = opened(name)
    show(collection, managing.set_field(collection, plan, style=chosen), as_json)


@click.command()
@click.argument("words", metavar=f"[PLAN] [{'|'.join(pacing.CHOICES)}]", nargs=-1)
@options.json_option
def pace(words: tuple[str, ...], as_json: bool) -> None:
    """Spread what is left over more days, or halve the daily time."""
    name, choice = name_and_value(words, values.one_of(*pacing.CHOICES))
    collection, plan = opened(name)
    plan = pacing.change_pace(collection, plan, str(choice)) if choice else ask_pace(Screen(as_json), collection, plan)
    show(collection, plan, as_json)


def ask_pace(screen: Screen, collection: Collection, plan: Plan) -> Plan:
    choices = pacing.choices_for(collection, plan)
    picked = screen.choose([_(pacing.CHOICES[choice]) for choice in choices])
    return plan if picked is None else pacing.change_pace(collection, plan, choices[picked])


@click.command()
@click.argument("words", metavar="[PLAN] [DAY]", nargs=-1)
@options.json_option
def back(words: tuple[str, ...], as_json: bool) -> None:
    """Go back to a day, or to the last one. It is open again with those after it, and is pushed next."""
    name, day = name_and_value(words, values.whole_number(1))
    collection, plan = opened(name)
    show(collection, managing.go_back(collection, plan, day), as_json)


@click.command()
@plan_argument
@click.option("--reason", metavar="TEXT", help="hard, easy, busy, or your own words.")
@options.json_option
def abandon(name: str | None, reason: str | None, as_json: bool) -> None:
    """Give a plan up. It asks why and offers a remedy first; --yes goes straight to summary-abandoned.md."""
    collection, plan = opened(name)
    managing.require_under_way(plan)
    screen = Screen(to_stderr=as_json)
    if not options.assumes_yes():
        if not reason:
            screen.say(_("Plans often need changing, and what you have learnt stays. What is in the way?"))
            picked = screen.choose([_(text) for text in managing.REASONS.values()])
            reason = None if picked is None else list(managing.REASONS)[picked]
        remedies = pacing.remedies(collection, plan, reason) if reason else {}
        picked = screen.choose([*remedies.values(), _("Abandon the plan")]) if reason else None
        if picked is None or picked < len(remedies):
            plan = plan if picked is None else pacing.change_pace(collection, plan, list(remedies)[picked])
            screen.say(_("The plan is not abandoned."))
            show(collection, plan, as_json)
            return
    plan, summary = managing.abandon(collection, plan, reason or "other")
    show(collection, plan, as_json)
    if not as_json:
        say(_("The summary is in {file}.", file=summary))
