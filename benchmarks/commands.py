"""`learn due` and `learn grade` as whole processes with a warm index."""

import json
import subprocess

from benchmarks.measure import ANKI, LEARN, Cost, Table, by_turns, cost_of
from benchmarks.sample import Sample

TARGET = 0.30
RUNS = 15


def run(table: Table, sample: Sample) -> None:
    learn, size = (LEARN, "-C", sample.workspace), f"{sample.cards:,} cards"
    counts = json.loads(subprocess.run([*learn, "due", "--json"], check=True, stdout=subprocess.PIPE).stdout)
    assert (counts["due"], counts["new"]) == (len(sample.due_ids), 0), counts
    ids, target, deck = iter(sample.due_ids), sample.target(TARGET), sample.workspace / "decks" / "deck0.md"
    text = deck.read_text(encoding="utf-8")

    def after_edit() -> Cost:
        deck.write_text(deck.read_text(encoding="utf-8").replace("\nA: ", "\nA: So: ", 1), encoding="utf-8")
        return cost_of([*learn, "due"])

    due, anki_due, grade, anki_grade, anki_start = by_turns(
        RUNS,
        lambda: cost_of([*learn, "due"]),
        lambda: cost_of([*ANKI, "due", sample.anki]),
        lambda: cost_of([*learn, "grade", next(ids), "good"]),
        lambda: cost_of([*ANKI, "grade", sample.anki]),
        lambda: cost_of([*ANKI, "start", sample.anki]),
    )
    table.row(f"`due`, {size} ({counts['due']:,} due)", due, anki_due, target, target)
    table.row(f"`grade`, {size}", grade, anki_grade, target, target)
    edited, anki_again = by_turns(RUNS // 3, after_edit, lambda: cost_of([*ANKI, "due", sample.anki]))
    deck.write_text(text, encoding="utf-8")
    table.row(f"First `due` after editing a card, {size}", edited, anki_again)
    (stats,) = by_turns(RUNS // 5, lambda: cost_of([*learn, "stats"]))
    table.notes.append(f"At {size}, `learn stats` takes {stats}.")
    table.notes.append(
        f"At {size}, starting Anki's library is {anki_start.seconds / anki_due.seconds:.0%} of its due count."
    )
