"""`learn searches`: saved searches, which are studied as Anki's filtered decks are."""

import shlex

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.collection.search.saved import SavedSearch
from plainlearn.collection.search.sorting import SORTS
from plainlearn.review import filtered
from plainlearn.workspace.errors import Problem
from plainlearn.workspace.messages import _, plural
from plainlearn.workspace.text import one_line


@click.group(invoke_without_command=True)
@options.json_option
@click.pass_context
def searches(context: click.Context, as_json: bool) -> None:
    """Save searches, to be studied as filtered decks. Alone, it lists them with the number of cards that each finds.

    \b
      learn searches
      learn searches save verbs tag:verb
    """
    if context.invoked_subcommand:
        return
    problems: list[Problem] = []
    found = list(filtered.counted_searches(options.collection(), problems))
    for problem in problems:
        warn(str(problem))
    if as_json:
        emit([_as_json(saved, count) for saved, count in found])
        return
    for saved, count in found:
        choices = "".join(f" --{key}" + f" {value}" * (value is not True) for key, value in saved.choices().items())
        say(f"{count:>6}  {saved.name}: {one_line(saved.search)}{choices}")
    if not found and not problems:
        say(_("No search is saved; `learn searches save NAME QUERY` saves one."))


@searches.command(cls=options.Searching)
@click.argument("name")
@click.argument("query", nargs=-1, required=True)
@click.option("--sort", type=click.Choice(SORTS), default="due", show_default=True, help="The order of the cards.")
@click.option("--reverse", is_flag=True, help="From the greatest to the least.")
@click.option("-n", "--limit", type=click.IntRange(1, 999_999_999), metavar="N", help="Only the first N cards.")
@click.option("--cram", is_flag=True, help="Studying it changes no schedule.")
@options.json_option
def save(
    name: str, query: tuple[str, ...], sort: str, reverse: bool, limit: int | None, cram: bool, as_json: bool
) -> None:
    """Save a search in searches.yaml, in place of any of that name. The name then works wherever a deck's does.

    \b
      learn searches save hard 'prop:lapses>3' --sort lapses --reverse --limit 50
      learn study hard
    """
    saved = SavedSearch(name.strip(), " ".join(query).strip(), sort, reverse, limit, cram)
    count = filtered.save(options.collection(), saved)
    if as_json:
        emit(_as_json(saved, count))
        return
    command = f"learn study {shlex.quote(saved.name)}"
    if limit and limit < count:
        say(_("Saved. It finds {n} cards; `{command}` studies {most} of them.", n=count, command=command, most=limit))
        return
    say(
        plural(
            count,
            "Saved. It finds {n} card; `{command}` studies it.",
            "Saved. It finds {n} cards; `{command}` studies them.",
            command=command,
        )
    )


@searches.command()
@click.argument("name")
@options.json_option
def remove(name: str, as_json: bool) -> None:
    """Forget a saved search. Its cards stay as they are.

    \b
      learn searches remove hard
    """
    filtered.remove(options.collection(), name)
    if as_json:
        emit({"removed": name})
    else:
        say(_("Removed the search '{name}'.", name=name))


def _as_json(saved: SavedSearch, count: int) -> dict[str, object]:
    return {key: value for key, value in saved._asdict().items() if key != "line"} | {"cards": count}
