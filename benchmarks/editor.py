"""`learn lsp`: from an edit in a file of 1,000 cards until its diagnostics arrive, beside Anki's due count."""

import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.growth import copy_of
from benchmarks.measure import ANKI, LEARN, Cost, Table, by_turns, cost_of
from benchmarks.sample import CARDS_PER_FILE, Sample
from tools.lsp_client import Editor

TARGET = 0.2
RUNS = 9
CARDS = 1000


def run(table: Table, sample: Sample) -> None:
    with tempfile.TemporaryDirectory(dir=sample.workspace.parent) as folder:
        root = copy_of(sample, Path(folder, "edited"))
        (root / "learn.yaml").touch()
        parts = sorted(root.glob("decks/*"))[: CARDS // CARDS_PER_FILE]
        joined = b"".join(part.read_bytes() for part in parts)
        # The card that is edited stays in the file where history last saw it.
        path = parts.pop(len(parts) // 2)
        path.write_bytes(joined)
        for part in parts:
            part.unlink()
        subprocess.run([LEARN, "-C", root, "due"], check=True, capture_output=True)
        started = time.perf_counter()
        editor = Editor()
        editor.diagnostics(editor.open(path))
        first = Cost(time.perf_counter() - started, 0)
        *ours, theirs = by_turns(
            RUNS,
            *(partial(_timed, editor, path, *step) for step in _STEPS.values()),
            lambda: cost_of([*ANKI, "due", sample.anki]),
        )
        editor.quit()
    for name, cost in zip(_STEPS, ours, strict=True):
        job = f"`learn lsp`, diagnostics after {name}, {CARDS:,} of {sample.cards:,} cards"
        table.row(job, cost, theirs, sample.target(TARGET))
    table.notes.append(f"From the start of `learn lsp`, the first diagnostics take {first}.")


def _timed(editor: Editor, path: Path, act: Callable[[Editor, Path], object], is_faulty: bool) -> Cost:
    """Each starts from the saved text."""
    editor.close(path)
    if act is not Editor.open:
        editor.diagnostics(editor.open(path))
    started = time.perf_counter()
    act(editor, path)
    found = editor.diagnostics(path)
    seconds = time.perf_counter() - started
    assert bool(found) == is_faulty, found
    return Cost(seconds, 0)


def _retype(old: str, new: str, editor: Editor, path: Path) -> None:
    text = editor.texts[path]
    start = text.index(old, len(text) // 2)
    editor.splice(path, start, start + len(old), new)


# Each with whether it gives a diagnostic. The last makes matching search the whole file in vain.
_STEPS = {
    "opening the file": (Editor.open, False),
    "rewording an answer": (partial(_retype, "\nA: ", "\nA: So: "), False),
    "breaking a studied card": (partial(_retype, "\nA: ", "\n"), True),
}
