"""A Kindle's vocab.db and a hashcards.db."""

import sqlite3
from contextlib import closing

import pytest

from tests.driver import corpus, snapshot


def database(path, **tables):
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as connection, connection:
        for name, (columns, *rows) in tables.items():
            connection.execute(f"CREATE TABLE {name} ({columns})")
            connection.executemany(f"INSERT INTO {name} VALUES ({', '.join('?' * len(columns.split(',')))})", rows)
    return path


def kindle(path, *more):
    words = [
        ("en:harbors", "harbors", "harbor", "en", 0, 1),
        ("en:harbor", "harbor", "harbor", "en-GB", 0, 2),
        ("en:ship", "ship", "ship", "en", 100, 3),
        ("en:gevulot", "gevulot", None, "en", 0, 4),
        ("de:Hafen", "Hafen", "Hafen", "de", 0, 5),
    ]
    lookups = [("en:harbors", "Two harbors. ", 1), ("en:harbor", "One\nharbor.", 2), ("en:gevulot", "My gevulot.", 3)]
    return database(
        path / "vocab.db",
        WORDS=["id, word, stem, lang, category, timestamp", *words],
        LOOKUPS=["word_key, usage, timestamp", *lookups, *more],
    )


def test_kindle_words_come_with_their_sentences(learn, tmp_path, dictionaries):
    outcome = learn.json("import", kindle(tmp_path))
    assert (outcome["added"], outcome["skipped"]) == (3, 1) and "'de'" in outcome["warnings"][0]
    gevulot, harbor, ship = learn.json("words", "list")
    assert harbor["examples"] == ["Two harbors.", "One harbor."] and "港" in str(harbor["definitions"])
    assert (gevulot["examples"], ship["mastery"]) == (["My gevulot."], 100)
    outcome = learn.json("import", kindle(tmp_path, ("en:harbor", "A third harbor.", 9)))
    assert (outcome["added"], outcome["updated"]) == (0, 1)
    assert len(learn.json("words", "list", "harbor")[0]["examples"]) == 3


def test_kindle_words_wait_for_a_dictionary(learn, tmp_path, without_extra):
    outcome = learn.json("import", kindle(tmp_path))
    assert outcome["added"] == 2 and "'dictionary' extra" in str(outcome["warnings"])


def test_refresh_fills_words_without_a_meaning(learn, dictionaries):
    learn.write("words/ha.json", '{"harbor": {"examples": ["Two harbors."]}}')
    assert learn.json("words", "refresh") == {"updated": ["harbor"], "kept": []}
    assert "港" in learn.cards()[0]["back"] and "Two harbors." in learn.cards()[0]["back"]


def test_a_real_kindle(learn, dictionaries):
    outcome = learn.json("import", corpus("kindle") / "vocab.db")
    assert (outcome["added"], outcome["carried"]["sentences"]) == (430, 452)
    assert "descried the cones" in learn.json("words", "list", "descry")[0]["examples"][0]


DECK = '---\nname = "Seas"\n---\n\nQ: Größe?\nA: groß\n\n## More\n\nC: Die `[Küste]` ist [lang].\n![](map.png)\n'


@pytest.fixture
def hashcards(tmp_path):
    blake3 = pytest.importorskip("blake3").blake3
    text = "Die `Küste` ist lang.\n![](map.png)".encode()
    basic = blake3("BasicGröße?groß\n\n## More".encode()).hexdigest()
    cloze = blake3(b"Cloze" + text + (5).to_bytes(8, "little") + (10).to_bytes(8, "little")).hexdigest()
    (folder := tmp_path / "cards").mkdir()
    (folder / "seas.md").write_text(DECK)
    (folder / "map.png").write_bytes(b"png")
    return database(
        folder / "hashcards.db",
        cards=[
            "card_hash, stability, difficulty, due_date, review_count",
            (basic, 12.5, 4.0, "2026-03-10", 2),
            (cloze, 1.0, 7.0, "2026-03-01", 1),
            ("edited", 1.0, 7.0, "2026-03-01", 1),
            ("unseen", None, None, None, 0),
        ],
        reviews=[
            "review_id, card_hash, reviewed_at, grade",
            (1, basic, "2026-02-20T10:00:00.123", "forgot"),
            (2, basic, "2026-02-25T10:00:00", "good"),
            (3, cloze, "2026-02-27T23:00:00+00:00", "hard"),
            (4, "edited", "2026-02-28T10:00:00", "good"),
        ],
    )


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
