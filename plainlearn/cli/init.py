"""`learn init`."""

import click

from plainlearn.cli import options
from plainlearn.cli.opening import open_and_warn
from plainlearn.cli.output import emit, say
from plainlearn.decks.source import holds_notes
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import PRIVATE_FOLDER, SETTINGS_FILE, locate
from plainlearn.workspace.scaffold import scaffold
from plainlearn.workspace.settings_file import change_settings


@click.command()
@click.argument("directory", metavar="[DIR]", required=False, type=click.Path(file_okay=False))
@click.option("--starter", is_flag=True, help="Add the starter content.")
@click.option("--skill", is_flag=True, help="Add SKILL.md, which tells an AI assistant how to tutor you.")
@click.option("--if-missing", is_flag=True, help="Do nothing if the folder exists and is not empty.")
@options.json_option
def init(directory: str | None, starter: bool, skill: bool, if_missing: bool, as_json: bool) -> None:
    """Write settings, .gitattributes, a Makefile and empty folders. No file is overwritten.

    Without DIR, this is the workspace that other commands would use.

    \b
      learn init --starter
      learn init ~/notes
    """
    root = locate(directory or options.chosen_folder())
    written: list[str] = []
    skipped = if_missing and root.is_dir() and any(path.name != PRIVATE_FOLDER for path in root.iterdir())
    if not skipped:
        root.mkdir(parents=True, exist_ok=True)
        collection = open_and_warn(str(root))
        with collection.lock:
            has_notes = holds_notes(collection.workspace, collection.settings)
            written = scaffold(collection.workspace, starter, has_notes, skill)
            if has_notes and SETTINGS_FILE not in written and not collection.settings.decks:
                change_settings(collection.workspace, {"decks": "."})
    if as_json:
        emit({"workspace": str(root), "written": written})
    elif not skipped:
        say(_("Workspace: {path}", path=root))
        say(_("Written: {names}", names=", ".join(written)) if written else _("Everything was in place already."))
        if root != locate():
            say(_("To use it, work in that folder, or set LEARN_HOME to it."))
