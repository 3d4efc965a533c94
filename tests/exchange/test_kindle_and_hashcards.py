"""A Kindle's vocab.db, KOReader's words and a hashcards.db."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from plainlearn.exchange.hashcards import hashed_cards
from tests.driver import corpus, snapshot
from tests.exchange import samples
from tests.exchange.samples import DECK, kindle


def test_kindle_words_come_with_their_sentences(learn, tmp_path, dictionaries):
    outcome = learn.json("import", kindle(tmp_path))
    assert (outcome["added"], outcome["skipped"]) == (3, 1) and "'de'" in outcome["warnings"][0]
    gevulot, harbor, ship = learn.json("words", "list")
    assert harbor["examples"] == ["Two harbors.", "One harbor."] and "港" in str(harbor["definitions"])
    assert (gevulot["examples"], ship["mastery"]) == (["My gevulot."], 100)
    outcome = learn.json("import", kindle(tmp_path, ("en:harbor", "A third harbor.", 9)))
    assert (outcome["added"], outcome["updated"]) == (0, 1)
    assert len(learn.json("words", "list", "harbor")[0]["examples"]) == 3


def koreader(folder, columns, *rows):
    with closing(sqlite3.connect(path := folder / "vocabulary_builder.sqlite3")) as database, database:
        database.execute(f"CREATE TABLE vocabulary (word, create_time, due_time, {columns})")
        database.executemany(f"INSERT INTO vocabulary VALUES (?, 1, 1{', ?' * (len(rows[0]) - 1)})", rows)
        database.execute("CREATE TABLE title AS SELECT 1 AS id, 'The Sea: A Novel' AS name")
    return path


def test_koreaders_words_come_as_headwords_with_their_sentences(learn, tmp_path, dictionaries):
    rows = [
        ("harbors", 1, 2, "was over.  \nAll the  ", " froze. Then came", None),
        ("mitigate", 1, 0, "hoped that it ", " the harm done to", "mitigated"),
        ("ship", 1, 8, None, None, None),
    ]
    path = koreader(tmp_path, "title_id, streak_count, prev_context, next_context, highlight", *rows)
    assert learn.json("import", path)["added"] == 3
    harbor, mitigate, ship = learn.json("words", "list")
    assert (harbor["word"], harbor["tags"], ship["mastery"]) == ("harbor", ["the-sea"], 100)
    assert "'All the harbors froze.'" in str(harbor)
    assert "'… hoped that it mitigated the harm done to …'" in str(mitigate)
    assert learn.json("import", path)["added"] == 0


def test_koreaders_first_tables_are_read_too(learn, tmp_path, dictionaries):
    learn("import", koreader(tmp_path, "book_title, review_count", ("harbor", "Tides", 0)))
    assert [(word["word"], word["tags"]) for word in learn.json("words", "list")] == [("harbor", ["tides"])]


def test_kindle_words_wait_for_a_dictionary(learn, tmp_path, without_extra):
    outcome = learn.json("import", kindle(tmp_path))
    assert outcome["added"] == 2 and "'dictionary' extra" in str(outcome["warnings"])


def test_refresh_fills_words_without_a_meaning(learn, dictionaries):
    learn.write("words/ha.json", '{"harbor": {"examples": ["Two harbors."]}}')
    assert learn.json("words", "refresh") == {"updated": ["harbor"], "kept": [], "extended": []}
    assert "港" in learn.cards()[0]["back"] and "Two harbors." in learn.cards()[0]["back"]


def test_a_real_kindle(learn, dictionaries):
    outcome = learn.json("import", corpus("kindle") / "vocab.db")
    assert (outcome["added"], outcome["carried"]["sentences"]) == (430, 452)
    assert "descried the cones" in learn.json("words", "list", "descry")[0]["examples"][0]


@pytest.fixture
def hashcards(tmp_path):
    return samples.hashcards(tmp_path)


def progress(learn):
    return [(card["back"], card["due"], card["reps"], card["stability"]) for card in learn.cards()]


EXPECTED = [("groß", "2026-03-10", 2, 12.5), ("Küste", "2026-03-01", 1, 1.0), ("lang", None, 0, None)]


def test_hashcards_progress_reaches_decks_read_in_place(learn, hashcards):
    learn.write("seas.md", DECK)
    learn("config", "syntax", "hashcards")
    outcome = learn.json("import", hashcards.rename(learn.root / "hashcards.db"))
    assert [outcome[key] for key in ("added", "updated", "skipped")] == [0, 2, 1]
    assert (outcome["carried"], outcome["not_carried"]) == ({"reviews": 3}, {"reviews of cards that are gone": 1})
    assert progress(learn) == EXPECTED and learn.read("seas.md") == DECK
    assert [event["day"] for event in learn.events("rating")] == ["2026-02-20", "2026-02-25", "2026-02-28"]
    rated = learn.grade("Größe?", "good")
    assert learn.json("import", learn.root)["updated"] == 0
    assert learn.card("Größe?") == rated


def test_a_hashcards_folder_brings_its_decks(learn, hashcards):
    dry = learn.json("import", hashcards.parent, "--dry-run")
    assert snapshot(learn.root) == {}
    assert learn.json("import", hashcards.parent) == dry and dry["added"] == 3
    assert progress(learn) == EXPECTED and learn.read("decks/cards/map.png") == "png"
    before = snapshot(learn.root)
    assert learn.json("import", hashcards)["added"] == 0
    assert snapshot(learn.root) == before


def test_every_card_of_a_real_collection_has_its_hash(learn, tmp_path):
    pytest.importorskip("blake3")
    shutil.copytree(corpus("hashcards"), folder := tmp_path / "cards", copy_function=shutil.copyfile)
    folder.chmod(0o755)
    hashes = {card.hash for deck in folder.glob("*.md") for card in hashed_cards(deck.read_text())}
    states = [(hash_, 5.0, 5.0, "2026-04-01", 1) for hash_ in hashes]
    samples.database(
        folder / "hashcards.db",
        cards=["card_hash, stability, difficulty, due_date, review_count", *states],
        reviews=["review_id, card_hash, reviewed_at, grade"],
    )
    assert learn.json("import", folder) == {"added": 209, "updated": 0, "skipped": 0}
    assert [card["due"] for card in learn.cards()] == ["2026-04-01"] * 209
