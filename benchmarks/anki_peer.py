"""The same jobs through Anki's library: `anki_peer.py build|due|grade|start COLLECTION`."""

import sys

from anki.collection import Collection


def build(collection: Collection, folder: str) -> None:
    """Import the notes, put in their reviews and due days, and let Anki compute every memory state."""
    import json

    from anki import deck_config_pb2, import_export_pb2

    metadata = collection.get_csv_metadata(f"{folder}/notes.tsv", import_export_pb2.CsvMetadata.TAB)
    collection.import_csv(import_export_pb2.ImportCsvRequest(path=f"{folder}/notes.tsv", metadata=metadata))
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
    deck = collection.decks.get_current_id()
    config = collection.decks.get_deck_configs_for_update(deck).all_config[0].config
    config.config.reviews_per_day = 9999
    request = deck_config_pb2.UpdateDeckConfigsRequest(target_deck_id=deck, configs=[config], fsrs=True)
    collection.decks.update_deck_configs(request)
    assert collection.db.scalar("SELECT count(*) FROM cards WHERE data LIKE '%\"s\":%'") == len(ids)


def main(job: str, folder: str) -> None:
    if job == "start":
        return
    collection = Collection(f"{folder}/collection.anki2")
    if job == "build":
        build(collection, folder)
    elif job == "due":
        print(collection.sched.counts())
    else:
        card = collection.sched.getCard()
        assert card
        collection.sched.answerCard(card, 3)
    collection.close()


if __name__ == "__main__":
    main(*sys.argv[1:])
