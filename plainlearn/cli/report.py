"""`learn report`."""

import sys
from pathlib import Path

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.collection.scope import Scope
from plainlearn.workspace.errors import LearnError, MissingExtraError, Problem
from plainlearn.workspace.files import write_atomically
from plainlearn.workspace.messages import _


@click.command()
@click.option("--html", "file", required=True, metavar="FILE", type=click.Path(dir_okay=False, readable=False),
              help="The file to write, or - for stdout.")  # fmt: skip
@options.scope_options
@options.json_option
def report(file: str, scope: Scope, as_json: bool) -> None:
    """Write the progress page as one file that needs no server, network or script.

    It has the calendar, the forecast, retention, your vocabulary's growth, weak patterns and each plan's map. An
    earlier report is written over; any other file only with --yes.

    \b
      learn report --html progress.html
    """
    collection = options.collection()
    try:
        from plainlearn.web.progress import SIGNATURE, report_of
    except ModuleNotFoundError:
        raise MissingExtraError("web") from None
    problems: list[Problem] = []
    html = report_of(collection, scope, problems)
    for problem in problems:
        warn(str(problem))
    if file == "-":
        sys.stdout.write(html.decode())
        return
    path = Path(file).expanduser().resolve()
    if path.exists() and not (path.is_file() and (options.assumes_yes() or _may_go(path, SIGNATURE))):
        raise LearnError(_("this exists and is no report; give another name, or --yes to replace a file"), file)
    write_atomically(path, html)
    if as_json:
        emit({"path": str(path)})
    else:
        say(_("Written: {names}", names=file))


def _may_go(path: Path, signature: str) -> bool:
    with path.open("rb") as file:
        start = file.read(1000)
    return not start or signature.encode() in start
