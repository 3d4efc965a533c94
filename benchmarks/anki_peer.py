"""The same jobs through Anki's library: `anki_peer.py build|rebuild|due|search|grade|suspend|start FOLDER`."""

import sys
from contextlib import closing

from anki.collection import Collection


def import_notes(collection: Collection, folder: str) -> None:
    from anki import import_export_pb2

    metadata = collection.get_csv_metadata(f"{folder}/notes.tsv", import_export_pb2.CsvMetadata.TAB)
    collection.import_csv(import_export_pb2.ImportCsvRequest(path=f"{folder}/notes.tsv", metadata=metadata))


def add_reviews(collection: Collection, folder: str) -> None:
    import json

    assert collection.db
    ids = collection.db.list("SELECT id FROM cards ORDER BY due")
    log, states, today = [], [], collection.sched.today
    with open(f"{folder}/reviews.jsonl", encoding="utf-8") as file:
        for card, line in zip(ids, file, strict=True):
            due, reviews = json.loads(line)
            log += [(at, card, rating, min(n, 1)) for n, (at, rating) in enumerate(reviews)]
            states.append((today + due, len(reviews), card))
    database = collection.db

    def insert() -> None:
        database.executemany("INSERT INTO revlog VALUES (?, ?, -1, ?, 1, 1, 2500, 3000, ?)", log)
        database.executemany(
            "UPDATE cards SET type = 2, queue = 2, due = ?, ivl = 10, factor = 2500, reps = ? WHERE id = ?", states
        )

    database.transact(insert)


def compute_states(collection: Collection) -> None:
    from anki import deck_config_pb2

    deck = collection.decks.get_current_id()
    config = collection.decks.get_deck_configs_for_update(deck).all_config[0].config
    config.config.reviews_per_day = 9999
    request = deck_config_pb2.UpdateDeckConfigsRequest(target_deck_id=deck, configs=[config], fsrs=True)
    collection.decks.update_deck_configs(request)


def build(folder: str) -> None:
    """Leaves `reviewed.anki2`, which has the reviews but no memory states, and `collection.anki2`, which has both."""
    import shutil

    with closing(Collection(f"{folder}/reviewed.anki2")) as collection:
        import_notes(collection, folder)
        add_reviews(collection, folder)
    with closing(Collection(shutil.copyfile(f"{folder}/reviewed.anki2", f"{folder}/collection.anki2"))) as collection:
        compute_states(collection)
        assert collection.db and not collection.db.scalar("SELECT count(*) FROM cards WHERE data NOT LIKE '%\"s\":%'")


def rebuild(folder: str) -> None:
    """Putting the reviews in is left out, since Anki has no quick way to read them from text."""
    with closing(Collection(f"{folder}/imported.anki2")) as collection:
        import_notes(collection, folder)
    with closing(Collection(f"{folder}/computed.anki2")) as collection:
        compute_states(collection)


def due(folder: str) -> None:
    with closing(Collection(f"{folder}/collection.anki2")) as collection:
        print(collection.sched.counts())


def search(folder: str, query: str) -> None:
    """Prints a line for each card, as `learn cards` does."""
    with closing(Collection(f"{folder}/collection.anki2")) as collection:
        assert collection.db
        found = ",".join(map(str, collection.find_cards(query)))
        columns = "cards.id, queue, due, did, sfld FROM cards JOIN notes ON notes.id = nid"
        for row in collection.db.all(f"SELECT {columns} WHERE cards.id IN ({found})"):
            print(*row, sep="\t")


def grade(folder: str) -> None:
    with closing(Collection(f"{folder}/collection.anki2")) as collection:
        card = collection.sched.getCard()
        assert card
        collection.sched.answerCard(card, 3)


def suspend(folder: str, query: str) -> None:
    with closing(Collection(f"{folder}/collection.anki2")) as collection:
        print(collection.sched.suspend_cards(collection.find_cards(query)).count)


if __name__ == "__main__":
    if sys.argv[1] != "start":
        jobs = {job.__name__: job for job in (build, rebuild, due, search, grade, suspend)}
        jobs[sys.argv[1]](*sys.argv[2:])
