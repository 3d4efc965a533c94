"""`learn import`."""

from pathlib import Path

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.exchange import fluent
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


@click.command("import")
@click.argument("path", type=click.Path(exists=True, path_type=Path))
@options.json_option
def import_path(path: Path, as_json: bool) -> None:
    """Import a folder of the six practice databases (learner-profile.json and the rest).

    Importing again adds what is new, and doubles nothing.
    """
    if not any(file.exists() for file in fluent.files_of(path).values()):
        raise LearnError(
            _("this is no format that can be imported; give the folder with learner-profile.json"), str(path)
        )
    added, updated, skipped, warnings = fluent.import_fluent(options.collection(create=True), path)
    for warning in warnings:
        warn(warning)
    if as_json:
        emit({"added": added, "updated": updated, "skipped": skipped})
    else:
        say(_("Added: {added}; updated: {updated}; skipped: {skipped}", added=added, updated=updated, skipped=skipped))
