"""`make test-anki`: searches of other people's packages, here and in Anki. It uses the real clock, as Anki must."""

import os
import random
import time

import pytest

from plainlearn.exchange.anki.package import calendar_of
from tests.driver import corpus
from tests.exchange.anki.searching import STATES, TEXTS, Pair, opened, use

PACKAGES = (
    "BarRonPcAp.colpkg",
    "collection.apkg",
    "simple-spanish-w-audio.colpkg.apkg",
    "spoken-languages__english__Vocab__2023.apkg",
)


@pytest.fixture
def enter_zone():
    def enter(zone):
        minutes = int(zone.utcoffset(None).total_seconds() // 60)
        patch.setenv("TZ", f"ZONE{'-' if minutes > 0 else '+'}{abs(minutes) // 60}:{abs(minutes) % 60:02}")
        time.tzset()
        # Anki's library looks at the zone once a second.
        time.sleep(1.1)

    with pytest.MonkeyPatch.context() as patch:
        yield enter
    time.tzset()


@pytest.mark.parametrize("is_used", [False, True], ids=["as it is", "after a day's work"])
@pytest.mark.parametrize("name", PACKAGES)
def test_searches_find_the_cards_that_anki_finds(learn, tmp_path, monkeypatch, enter_zone, name, is_used):
    monkeypatch.delenv("LEARN_NOW")
    path, chance = corpus(f"anki/{name}"), random.Random(f"{name} {is_used} {os.environ.get('SEED', 2)}")
    with opened(path) as anki:
        enter_zone(calendar_of(anki, "04:00").zone)
    if is_used:
        with opened(path) as anki:
            use(anki, chance)
            anki.export_collection_package(str(path := tmp_path / "used.colpkg"), include_media=False, legacy=False)
    learn("import", path)
    with opened(path) as anki, learn.collection() as collection:
        pair = Pair(anki, collection)
        assert len(pair.cards) == anki.card_count()
        tally = pair.compare([*STATES, *TEXTS, "extra:", *pair.places(), *pair.words(chance, 60)], chance, 300)
    print(f"\n{name}: {dict(tally)}")
