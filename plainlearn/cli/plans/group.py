"""`learn plan`."""

import click

from plainlearn.cli.plans import changing, making, reporting, studying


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
        context.invoke(reporting.list_plans, as_json=as_json or bool(context.find_root().params.get("as_json")))


for command in (
    making.new, studying.today, reporting.list_plans, reporting.status, reporting.show_map, reporting.report,
    studying.test, changing.pause, changing.resume, changing.time, changing.style, changing.pace, changing.back,
    making.restart, changing.abandon, making.sources, studying.lesson, studying.log,
):  # fmt: skip
    plan.add_command(command)
