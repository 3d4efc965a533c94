"""What the commands of `learn plan` share: naming a plan, opening it, and printing it."""

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say_wrapped
from plainlearn.collection.collection import Collection
from plainlearn.plans.path_file import FEWEST_MINUTES, MOST_MINUTES
from plainlearn.plans.plan import Plan, find_plan, plan_as_json
from plainlearn.plans.replanning import as_it_stands
from plainlearn.plans.reports import lateness, summary_lines
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _, use_language

Value = TypeVar("Value")
DAILY_MINUTES = click.IntRange(FEWEST_MINUTES, MOST_MINUTES)
PLAN = click.argument("name", metavar="[PLAN]", required=False)


def opened(name: str | None, prefer_idle: bool = False) -> tuple[Collection, Plan]:
    """Messages then follow the plan's language."""
    collection = options.collection()
    plan = find_plan(collection, name, prefer_idle)
    use_language(plan.path.language or collection.settings.language)
    return collection, as_it_stands(collection, plan)


def name_and_value(words: Sequence[str], parse: Callable[[Any], Value]) -> tuple[str | None, Value | None]:
    """From `[PLAN] [VALUE]`."""
    if len(words) > 2:
        raise UsageError(_("give at most a plan and one value; put a topic with spaces in quotes"))
    try:
        return (words[0] if len(words) == 2 else None), (parse(words[-1]) if words else None)
    except ValueError as error:
        if len(words) == 2 or words[0][:1].isdigit():
            raise UsageError(
                _("'{key}' cannot be used; give {expected}", key=words[-1], expected=error.args[0])
            ) from None
        return words[0], None


def checked(option: str, parse: Callable[[Any], Value], text: str) -> Value:
    try:
        return parse(text)
    except ValueError as error:
        raise UsageError(
            _("'{key}' cannot be used; give {expected}", key=text, expected=error.args[0]), option
        ) from None


def show_plan(collection: Collection, plan: Plan, as_json_: bool) -> None:
    if as_json_:
        emit(plan_as_json(plan))
    else:
        say_wrapped("\n".join([*summary_lines(collection, plan), *lateness(collection, plan)]))
