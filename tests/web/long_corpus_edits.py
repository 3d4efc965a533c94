"""Random edits through the form, to other people's decks and words. Nothing but the edited note may change."""

import random
import shutil
from collections import Counter

from plainlearn.review.deleted import bring_back, delete_note, deletions
from plainlearn.review.editing import OpenNote, edit_card, edit_in_form
from plainlearn.workspace.errors import LearnError
from tests.driver import corpus, snapshot

EDITS = 150
PIECES = (
    *("Q: why", "A: so", "C: see", "B: bee", "Extra: more", "Tags: x", "Reverse: yes", "Explain: it", "# head", "---"),
    *("a: b", "- item", "> quote", "| a | b |", '"quoted"', "it's", "#tag", "x # y", "\\n", "中文：问", "😀"),
    *("*b*", "1,2;3"),
    *("<!-- remark -->", "&a *a", "!x", "{a}", "$x$", "`c`", "no", "12:30", "%", "===", "a\tb", "<<<<<<< x"),
)  # fmt: skip


def workspace_of_the_corpus(learn):
    for name in ("hashcards", "obsidian"):
        shutil.copytree(corpus(name), learn.root / "decks" / name, copy_function=shutil.copyfile)
    for name in ("words", "phrases"):
        shutil.copytree(corpus("english-learner/store") / name, learn.root / name, copy_function=shutil.copyfile)
    learn.deck(next(corpus("wordlists").glob("*.csv")).read_bytes(), "jlpt.csv")
    learn.deck('templates:\n  read: {q: "{{expression}}", a: "{{reading}} {{meaning}}"}\n', "jlpt.yaml")
    for package in sorted(corpus("anki").glob("*.apkg")):
        learn("import", package)
    learn("move", "yaml.yaml", "--yes", "deck:hashcards/Pandas")


def changed(form, chance):
    names = [name for name in form.texts if name not in ("headword", "phonetic", "image", "points")]
    name = chance.choice(names)
    more = "".join(chance.choice((" ", "\n", "\n\n")) + chance.choice(PIECES) for _ in range(chance.randint(1, 4)))
    if form.kind == "entry":
        more = " ".join(more.split()).join(" .")
        form = form._replace(meanings=tuple(chance.sample(form.meanings, len(form.meanings))))
    return form._replace(texts={**form.texts, name: f"{form.texts[name]}{more}".strip()})


def content(learn):
    return {name: data for name, data in snapshot(learn.root).items() if not name.startswith("history/")}


def test_random_edits_change_their_own_note_alone(learn):
    workspace_of_the_corpus(learn)
    chance, tally = random.Random(1), Counter()
    with learn.collection() as collection:
        files = sorted({card.file for card in collection.cards()} - {"history"})
        for _edit in range(EDITS):
            cards, before, file = collection.cards(), content(learn), chance.choice(files)
            card = chance.choice([card for card in cards if card.file == file])
            note = OpenNote(collection, card)
            if len(collection.files_holding([card.version])) == 1:
                delete_note(collection, card)
                bring_back(collection, deletions(collection)[0].id)
                assert content(learn) == before
            try:
                if note.form:
                    heirs = edit_in_form(collection, card, form := changed(note.form, chance), note.excerpt.mark)
                else:
                    heirs = edit_card(collection, card, f"So {note.excerpt.text}", note.excerpt.mark, keeps_id=True)
            except LearnError as error:
                tally[f"refused: {error.message}"] += 1
                print(card.place, error.message, note.form and repr(form.texts))
                assert content(learn) == before
                continue
            tally[f"{note.form.kind if note.form else 'lines'} in {file.rpartition('.')[2]}"] += 1
            after, edited = content(learn), OpenNote(collection, heirs[0])
            old, new = (data.pop(file).splitlines(keepends=True) for data in (before, after))
            first, braces = note.excerpt.line - 1, 2 * file.endswith(".json")
            old_end, new_end = (first + each.excerpt.text.count("\n") + 1 - braces for each in (note, edited))
            assert (before, old[:first], old[old_end:]) == (after, new[:first], new[new_end:])
            kept = {each.id: (each.state, each.memory) for each in collection.cards()}
            assert all(kept[each.id] == (each.state, each.memory) for each in cards)
            assert not note.form or form.says_the_same(edited.form), (form, edited.form)
    print(*sorted(tally.items()), sep="\n")
    assert sum(count for name, count in tally.items() if not name.startswith("refused")) > 0.98 * EDITS
