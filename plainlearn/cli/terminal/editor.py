"""Editing a card in the learner's editor, which gets a file that holds the card's own lines alone."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from plainlearn.activity.words import YES_WORDS, folded
from plainlearn.cli.output import warn
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.decks.source import CSV, MARKDOWN, YAML
from plainlearn.review.editing import ChangedElsewhereError, Excerpt, edit_card, excerpt_of
from plainlearn.workspace.encoding import read_decoded
from plainlearn.workspace.errors import LearnError, cause_of
from plainlearn.workspace.messages import _

_CAPTION = re.compile(r"\A(?:(?:<!--|#) learn: .*\n)+")


def edit_in_editor(collection: Collection, card: Card, screen: Screen) -> list[Card] | None:
    """The cards as they are afterwards, or None if the text was refused. That text is kept, and its place is told."""
    excerpt = excerpt_of(collection, card)
    path = Path(tempfile.mkdtemp(prefix="learn-"), Path(card.file).name)
    text, mark, remark, cards = excerpt.text, excerpt.mark, "", None
    try:
        while cards is None:
            caption = _caption(excerpt, remark)
            path.write_text(f"{caption}{text}\n", encoding="utf-8")
            run_editor(path, caption.count("\n") + 1)
            text = _CAPTION.sub("", read_decoded(path, str(path)).text).strip("\n").rstrip()
            if text == excerpt.text:
                warn(_("Nothing was changed."))
                return [card]
            try:
                cards = edit_card(collection, card, text, mark)
            except (LearnError, OSError) as error:
                warn(remark := cause_of(error))
                if isinstance(error, ChangedElsewhereError):
                    mark = error.present.mark
                    screen.say(_("The file holds this:"), "dim")
                    screen.say(error.present.text)
                text = text or excerpt.text
                if not _wants_another_try(screen):
                    break
    finally:
        if cards is None and text != excerpt.text:
            warn(_("Nothing was saved. Your text is in {file}.", file=path))
        else:
            shutil.rmtree(path.parent, ignore_errors=True)
    return cards


def _caption(excerpt: Excerpt, remark: str) -> str:
    """A comment says where the lines are from, or why they were refused, and names a row's columns. JSON has none."""
    told = " ".join((remark or f"{excerpt.file}:{excerpt.line}").split())
    name = excerpt.file.lower()
    form = "<!-- learn: {} -->\n" if name.endswith(MARKDOWN) else "# learn: {}\n" * name.endswith(YAML + CSV)
    lines = filter(None, (told, excerpt.columns.replace("\n", " ")))
    return "".join(map(form.format, lines)) + "\n" * bool(form)


def _wants_another_try(screen: Screen) -> bool:
    """A pipe's lines are answers to other questions."""
    if not screen.prompter.has_keys:
        return False
    typed = screen.prompter.ask(f"{_('Edit it again?')} [Y/n] ", {"y": "y", "e": "y", "n": "n", "q": "n"})
    return typed is not None and folded(typed or "y") in YES_WORDS


def run_editor(path: Path, line: int) -> None:
    editor = os.environ.get("VISUAL") or os.environ.get("EDITOR") or shutil.which("nano") or "vi"
    try:
        command = [editor] if os.path.isfile(editor) else shlex.split(editor)
        # A pipe's lines are answers, and are not for the editor to read.
        stdin = None if sys.stdin.isatty() else subprocess.DEVNULL
        subprocess.run([*command, *_place(Path(command[0]).name, path, line)], stdin=stdin, check=False)
    except (OSError, ValueError, IndexError):
        raise LearnError(_("the editor '{editor}' does not start; set EDITOR", editor=editor)) from None


def _place(program: str, path: Path, line: int) -> list[str]:
    """An editor with a window of its own is also told to wait until the file is closed."""
    if program in ("code", "code-insiders", "codium", "cursor"):
        return ["--wait", "--goto", f"{path}:{line}"]
    if program in ("subl", "zed"):
        return ["--wait", f"{path}:{line}"]
    if program in ("hx", "helix"):
        return [f"{path}:{line}"]
    if program in ("mate", "kate"):
        return ["-w" if program == "mate" else "--block", "-l", str(line), str(path)]
    waiting = {"gvim": ["-f"], "mvim": ["-f"], "gedit": ["--wait"]}.get(program, [])
    return [*waiting, f"+{line}", str(path)]
