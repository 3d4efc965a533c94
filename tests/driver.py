"""Drives the real command over real files."""

import ctypes
import io
import json
import os
import shutil
import subprocess
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from datetime import datetime, timedelta
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import pytest

from plainlearn.app import open_collection
from plainlearn.cli import main
from plainlearn.workspace.messages import use_language

START = "2026-03-02T09:00:00+08:00"
PROJECT = Path(__file__).parent.parent
TIDES = (PROJECT / "tests/tides.md").read_text()
COMMAND = [sys.executable, "-m", "plainlearn"]


def corpus(name):
    path = PROJECT.parent / "shared" / "corpus" / name
    if not path.exists():
        pytest.skip(f"the corpus of other tools' files is not beside the checkout ({name})")
    return path


def questions(count, prefix="q"):
    return "".join(f"Q: {prefix}{n}\nA: answer to {prefix}{n}\n\n" for n in range(count))


def snapshot(folder):
    """Every file's content, apart from the index and git's own."""
    paths = (path for path in Path(folder).rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): p.read_bytes() for p in paths if not {".learn", ".git"} & set(p.parts)}


def obey_permissions():
    """For `preexec_fn`: make a child of root as bound by file modes as anyone else."""
    if os.geteuid() == 0 and sys.platform == "linux":
        for capability in (1, 2):
            ctypes.CDLL(None).prctl(24, capability, 0, 0, 0)


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, stdin="", entry=main):
    """Run a command in this process."""
    out, err = io.StringIO(), io.StringIO()
    use_language(None)
    with (
        mock.patch.object(sys, "argv", ["learn", *map(str, arguments)]),
        mock.patch.object(
            sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin.encode(errors="surrogateescape")), newline="\n")
        ),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as stop,
    ):
        entry()
    assert "--debug" not in err.getvalue(), err.getvalue()
    return Result(stop.value.code, out.getvalue(), err.getvalue())


class Learner:
    def __init__(self, root):
        self.root = Path(root)
        self.root.mkdir(parents=True, exist_ok=True)

    def __call__(self, *arguments, stdin="", code=0):
        result = run("-C", self.root, *arguments, stdin=stdin)
        assert code in (None, result.code), result
        return result

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).out)

    def process(self, *arguments, stdin="", **options):
        command = [*COMMAND, "-C", self.root, *arguments]
        done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=120, **options)
        return Result(done.returncode, done.stdout, done.stderr)

    def collection(self):
        return closing(open_collection(self.root))

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_text()

    def deck(self, text, name="deck.md"):
        return self.write(f"decks/{name}", text)

    def cards(self, *query):
        return self.json("cards", *query)

    def card(self, front):
        (card,) = [card for card in self.cards() if card["front"] == front]
        return card

    def grade(self, front, *ratings):
        return [self.json("grade", self.card(front)["id"], rating) for rating in ratings][-1]

    def counts(self, *options):
        counts = self.json("due", *options)
        return counts["due"], counts["new"], counts["today"]

    def problems(self):
        return json.loads(run("-C", self.root, "check", "--json").out)

    def events(self, type_=None):
        lines = (line for path in sorted(self.root.glob("history/*.jsonl")) for line in path.read_bytes().splitlines())
        return [event for event in map(json.loads, lines) if type_ in (None, event["type"])]

    def drop_index(self):
        shutil.rmtree(self.root / ".learn", ignore_errors=True)

    @staticmethod
    def at(moment):
        os.environ["LEARN_NOW"] = moment

    def wait(self, **duration):
        self.at((datetime.fromisoformat(os.environ["LEARN_NOW"]) + timedelta(**duration)).isoformat())
