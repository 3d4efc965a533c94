import pytest

from tests.driver import snapshot


def test_add_makes_a_deck_and_then_appends_to_it(learn):
    (card,) = learn.json("add", "harbor", "港口", "--deck", "english/nouns")
    assert len(learn.json("add", "[Oslo] is in [Norway]", "--deck", "english/nouns")) == 2
    assert learn.read(card["file"]) == "Q: harbor\nA: 港口\n\nC: [Oslo] is in [Norway]\n"


def test_add_finds_a_deck_by_its_name_and_keeps_its_encoding(learn):
    path = learn.deck("---\r\nname: 动物\r\n---\r\nQ: 猫\r\nA: cat".encode("gb18030"))
    learn("add", "--deck", "动物", stdin="狗\ndog\n")
    assert path.read_bytes().decode("gb18030").endswith("A: cat\r\n\r\nQ: 狗\r\nA: dog\r\n")


@pytest.mark.parametrize("deck", ["d.md", "d.yaml"])
@pytest.mark.parametrize("back", ["x\nQ: y\nA: z", "x\n---\n# y", "```\nQ: x\n```", 'say "no": [1]', "x\n<!-- y -->"])
def test_any_text_makes_exactly_one_card(learn, deck, back):
    learn("add", "first", "card", "--deck", deck)
    (card,) = learn.json("add", "front", back, "--deck", deck)
    assert card["back"].split() == back.split()
    assert len(learn.cards()) == 2


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        (["no deletion"], 2, "nothing is hidden"),
        (["a", " "], 2, "no answer"),
        (["a", "b"], 1, "decks/deck.md:1: this card is already"),
        (["x", "y", "--deck", "../out"], 2, "cannot be a file's name"),
        (["x", "y", "--deck", "/tmp/out"], 2, "cannot be a file's name"),
        (["x", "y", "--deck", "con"], 2, "cannot be a file's name"),
        (["x", "y", "--deck", "broken"], 1, "not valid YAML"),
    ],
)
def test_a_card_that_cannot_be_added_changes_nothing(learn, arguments, code, cause):
    learn.deck("Q: a\nA: b\n")
    learn.deck("- [", "broken.yaml")
    before = snapshot(learn.root.parent)
    assert cause in learn("add", *arguments, code=code).err.splitlines()[-1]
    assert snapshot(learn.root.parent) == before
