"""`learn proofread` and `learn exam`."""

import sys
from pathlib import Path

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, progress_bar, say, warn
from plainlearn.exams import PAPERS
from plainlearn.proofreading import download
from plainlearn.proofreading.checker import proofread as proof_of
from plainlearn.proofreading.files import Writing, as_writing, read_writing
from plainlearn.tutor import open_tutor
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.limits import FILE_BYTES
from plainlearn.workspace.messages import _, plural


@click.command()
@click.argument("file", required=False, type=click.Path(allow_dash=True))
@click.option("--list", "lists", is_flag=True, help="Only list the remarks, with their suggestions.")
@click.option("--download", "downloads", is_flag=True, help="Download a checker that finds more (330 MB).")
@options.json_option
def proofread(file: str | None, lists: bool, downloads: bool, as_json: bool) -> None:
    """Find the mistakes in a .txt, .md or .docx file of yours, and correct them yourself. The file is not changed.

    A mistake that you accept comes back in practice. Without a file you paste a text, and - reads standard input.

    \b
      learn proofread essay.docx
      learn proofread essay.md --list
    """
    if downloads:
        if not download.is_installed():
            with progress_bar() as progress:
                download.install(progress)
        warn(_("The checker is in {folder}. Delete that folder to do without it.", folder=download.folder()))
        if not file:
            return
    if file == "-" or (not file and not sys.stdin.isatty()):
        _list(as_writing(sys.stdin.buffer.read(FILE_BYTES), "-"), "-", as_json)
    elif not (lists or as_json) and sys.stdin.isatty() and sys.stdout.isatty():
        _correct(read_writing(Path(file), file) if file else None)
    elif file:
        _list(read_writing(Path(file), file), file, as_json)
    else:
        raise UsageError(_("name the file to proofread"))


def _correct(writing: Writing | None) -> None:
    from plainlearn.cli.terminal.renderer import run, screen_for, synced, terminal_context
    from plainlearn.proofreading.correcting import Proofreading

    collection, screen = options.collection(create=True), screen_for(False)
    with synced(collection):
        if writing:
            screen.say(_("Proofreading") + "…", "dim")
        run(screen, Proofreading(terminal_context(screen, collection), writing))


def _list(writing: Writing, name: str, as_json: bool) -> None:
    """It needs no workspace."""
    try:
        collection = options.collection(quiet=True)
    except LearnError:
        language, tutor = "en", Tutor()
    else:
        language, tutor = collection.settings.target_language, open_tutor(collection, warn)
    with progress_bar() as progress:
        proof = proof_of(writing, language, tutor, progress)
    remarks = proof.as_json()
    if as_json:
        emit(remarks)
    for remark in () if as_json else remarks:
        words = " ".join(f"{remark['text']} {remark.get('rest', '')}".split())
        fix = remark["suggestion"].strip() or _("(leave it out)")
        origin = f" ({_('written by the model {name}', name=remark['model'])})" if "model" in remark else ""
        say(f"{name}:{remark['line']}:{remark['start'] + 1}: {words} → {fix}  {remark['message']}{origin}")
    warn(" ".join([plural(len(remarks), "The checker has {n} remark.", "The checker has {n} remarks."), *proof.notes]))


@click.command()
@click.argument("task", required=False, type=click.Choice(PAPERS, case_sensitive=False))
@options.json_option
def exam(task: str | None, as_json: bool) -> None:
    """Do one IELTS task against the clock: describe a chart (task1), write an essay (task2), speak, or read.

    Without a choice, you get the kind that you have not done for longest. No band score is given.

    \b
      learn exam
      learn exam task2
    """
    from plainlearn.cli.terminal.renderer import run, screen_for, synced, terminal_context
    from plainlearn.exams.attempt import Exam

    collection, screen = options.collection(create=True), screen_for(as_json)
    with synced(collection):
        run(screen, activity := Exam(terminal_context(screen, collection), task))
    if as_json:
        emit(activity.result())
