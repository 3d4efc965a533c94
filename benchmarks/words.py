"""`vocab_manager.py get_word` among 20,000 saved words, against Anki's due count."""

import random
import string
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.measure import ANKI, LEARN, Table, by_turns, cost_of
from benchmarks.sample import Sample
from plainlearn.vocab.shards import shard_of, write_shard

WORDS, TARGET, RUNS = 20_000, 0.5, 15


def run(table: Table, sample: Sample) -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=9)) for _word in range(WORDS)]
    shards: defaultdict[str, dict[str, object]] = defaultdict(dict)
    for word in words:
        senses = [{"pos": "n.", "meaning": f"意思 {n} of {word}", "examples": [f"A {word}."]} for n in range(4)]
        shards[shard_of("word", word)][word] = {"word": word, "definitions": senses, "phonetic": f"/{word}/"}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "words").mkdir()
        for name, entries in shards.items():
            Path(folder, name).write_text(write_shard(entries), encoding="utf-8")
        ours, theirs = by_turns(
            RUNS,
            lambda: cost_of([LEARN.with_name("vocab_manager.py"), "-C", folder, "get_word", words.pop()]),
            lambda: cost_of([*ANKI, "due", sample.anki]),
        )
    table.row(f"`get_word`, {WORDS:,} words; Anki's due count, {sample.cards:,} cards", ours, theirs, TARGET)
