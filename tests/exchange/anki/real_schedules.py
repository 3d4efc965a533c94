"""Every package of the corpus, and many made-up logs, against Anki's own scheduler. `make test-anki` runs this."""

import pytest

from tests.driver import corpus
from tests.exchange.anki.oracle import Lockstep, deck_counts, memory_gaps, odd_logs, odd_tree, our_deck_counts, restored

PACKAGES = [
    "BarRonPcAp.colpkg",
    "collection.apkg",
    "spoken-languages__english__Vocab__2023.apkg",
    "simple-spanish-w-audio.colpkg.apkg",
]


@pytest.mark.parametrize("name", PACKAGES)
def test_memories_and_counts_are_ankis(learn, name):
    with restored(corpus(f"anki/{name}")) as col:
        today = learn.json("import", corpus(f"anki/{name}"))["today"]
        gaps, counts = memory_gaps(col, learn), deck_counts(col)
        print(f"\n{name}: {len(gaps)} memories, largest gap {max(gaps.values(), default=0):.1e}; {today}")
        assert max(gaps.values(), default=0) < 1e-3
        assert our_deck_counts(learn, col) == counts and today["anki"] == today["here"]


@pytest.mark.parametrize("rounding", [False, True])
@pytest.mark.parametrize("name", PACKAGES)
def test_sixty_days_of_the_same_answers(learn, name, rounding):
    with restored(corpus(f"anki/{name}")) as col:
        learn("import", corpus(f"anki/{name}"))
        both = Lockstep(col, learn, 1, rounding)
        both.live(days=60, most=100)
        print(f"\n{name}, rounding {rounding}: {len(both.cards)} cards, {dict(both.tally)}")
        print(f"largest gap {both.worst:.1e}, over 1e-3 for {len(both.drifted)} cards")
        assert both.faults == [] and (rounding or both.worst < 1e-3)


@pytest.mark.parametrize("seed", range(3, 43))
def test_any_tree_of_decks_has_ankis_counts(learn, anki, seed):
    with restored(package := odd_tree(anki, seed)) as col:
        today = learn.json("import", package)["today"]
        assert our_deck_counts(learn, col) == deck_counts(col) and today["anki"] == today["here"]


@pytest.mark.parametrize("seed", range(3, 8))
def test_any_log_gives_ankis_memory(learn, anki, seed):
    odd_logs(anki, seed, 600)
    with restored(package := anki.save("colpkg")) as col:
        learn("import", package)
        gaps = memory_gaps(col, learn)
        print(f"\nseed {seed}: {len(gaps)} memories, largest gap {max(gaps.values()):.1e}")
        assert max(gaps.values()) < 1e-3
