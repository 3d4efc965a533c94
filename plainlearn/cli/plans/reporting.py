"""`learn plan list`, `status`, `map` and `report`. They write nothing."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.cli.plans.naming import opened, plan_argument
from plainlearn.plans.cards import knowledge_map
from plainlearn.plans.path_file import COMPLETED
from plainlearn.plans.plan import all_plans
from plainlearn.plans.reports import overview
from plainlearn.plans.reports.recommendations import completion_text
from plainlearn.plans.reports.weekly import week_of
from plainlearn.workspace.errors import Problem


@click.command("list")
@options.json_option
def list_plans(as_json: bool) -> None:
    """Show where each plan stands."""
    collection = options.collection()
    problems: list[Problem] = []
    plans = all_plans(collection, problems)
    for problem in problems:
        warn(str(problem))
    if as_json:
        emit([overview.standing(collection, plan) for plan in plans])
    elif plans or not problems:
        say(overview.overview(collection, plans))


@click.command()
@plan_argument
@options.json_option
def status(name: str | None, as_json: bool) -> None:
    """Show a plan day by day, and once it is complete, what to learn next."""
    collection, plan = opened(name)
    if as_json:
        emit(overview.standing(collection, plan))
        return
    say(overview.status_text(collection, plan))
    if plan.status == COMPLETED:
        say(f"\n{completion_text(collection, plan)}")


@click.command("map")
@plan_argument
@click.option("--mermaid", is_flag=True, help="Print it as a Mermaid diagram.")
@options.json_option
def show_map(name: str | None, mermaid: bool, as_json: bool) -> None:
    """Show which concepts are mastered, being learnt and pending."""
    concepts = knowledge_map(*opened(name))
    if as_json:
        emit(concepts.as_json())
    else:
        say(concepts.diagram.as_mermaid() if mermaid else concepts.as_text())


@click.command()
@plan_argument
@options.json_option
def report(name: str | None, as_json: bool) -> None:
    """Show the last seven days: time, progress, mood and stars."""
    collection, plan = opened(name)
    week = week_of(collection, plan, plan.today(collection.now()))
    if as_json:
        emit(week.as_json())
    else:
        say(week.as_text())
