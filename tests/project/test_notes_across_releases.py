"""Notes with fields and pictures with boxes, beside a clone that has the first release and cannot read them."""

from tests.driver import snapshot
from tests.sync.machines import Network, ReleasedMachine

TEMPLATES = 'templates:\n  read:\n    q: "{{Word}}"\n    a: "{{Meaning}}"\n'
FILES = {
    "decks/table.md": f"---\n{TEMPLATES}---\n\n| Word | Meaning |\n|---|---|\n| hond | dog |\n",
    "decks/list.yaml": f"{TEMPLATES}cards:\n  - Word: kat\n    Meaning: cat\n",
    "decks/sheet.md": f"---\n{TEMPLATES}---\n",
    "decks/sheet.csv": "Word,Meaning\nvis,fish\n",
    "decks/heart.yaml": "cards:\n  - image: heart.png\n    boxes:\n      aorta: 10 20 30 15\n",
}
ADDED = {"decks/table.md": "| {0} | the {0} |\n", "decks/list.yaml": "  - Word: {0}\n    Meaning: a {0}\n"}


def test_the_release_damages_no_deck_and_takes_no_card_for_deleted(learn, release, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")
    network = Network(tmp_path)
    laptop = network.first(FILES)
    for card in laptop.cards():
        laptop("grade", card["id"], "good")
    studied = {card["back"]: card["id"] for card in laptop.cards()}
    laptop.sync()

    old = ReleasedMachine(network.clone("old").root, "old", release)
    decks = snapshot(old.root / "decks")
    # These would inherit from any card that it took for deleted.
    old.deck("Q: hond\nA: a dog\n\nQ: kat\nA: a cat\n\nQ: vis\nA: a fish\n", "plain.md")
    assert [card["reps"] for card in old.cards()] == [0, 0, 0]
    old.grade("hond", "again")
    assert decks.items() <= snapshot(old.root / "decks").items()
    for machine, word in ((laptop, "koe"), (old, "muis")):
        for file, form in ADDED.items():
            machine.append(file, form.format(word))
    for machine in (laptop, old, laptop):
        machine("sync", code=None)
    assert laptop.events("gone") == laptop.events("link") == []
    cards = {card["back"]: card for card in laptop.cards()}
    assert {back: (cards[back]["id"], cards[back]["reps"]) for back in studied} == {
        b: (i, 1) for b, i in studied.items()
    }
    assert cards.keys() >= {"the koe", "the muis", "a koe", "a muis"}
