from plainlearn.decks.writer import NewCard, cards_of


def test_a_card_has_its_own_extra_tags_and_reversal(learn):
    learn.deck(
        "---\ntags: nl\n---\nQ: hond\nA: dog\nExtra: blaft\n\nluid\nTags: dier 动物\nReverse: yes\n\nC: [Ik] ben\n"
    )
    shown = [(card["front"], card["back"], card["tags"], card.get("extra")) for card in learn.cards()]
    assert shown == [
        ("hond", "dog", ["nl", "dier", "动物"], "blaft\n\nluid"),
        ("dog", "hond", ["nl", "dier", "动物"], "blaft\n\nluid"),
        ("[...] ben", "Ik", ["nl"], None),
    ]


def test_they_are_no_part_of_the_id(learn):
    learn.deck("C: [Ik] ben\n")
    (before,) = learn.cards()
    learn.deck("C: [Ik] ben\nExtra: [not hidden]\nTags: a\n")
    assert [(card["id"], card["extra"]) for card in learn.cards()] == [(before["id"], "[not hidden]")]


def test_elsewhere_they_are_text(learn):
    backs = ["x\nTags: a\nmore", "x\n```\nExtra: code\n```", "x\nReverse: the gear", "Tags: all there is"]
    learn.deck("".join(f"Q: q{n}\nA:\n{back}\n\n" for n, back in enumerate(backs)))
    learn.deck("---\nsyntax: hashcards\n---\nQ: h\nA: x\nTags: a\n", "hash.md")
    assert [card["back"] for card in learn.cards()] == [*backs, "x\nTags: a"]


def test_yaml_has_an_extra(learn):
    learn.deck("- c: '[Ik] ben'\n  extra: 12:30\n", "deck.yaml")
    assert learn.cards()[0]["extra"] == "12:30"


def test_the_writer_keeps_look_alikes_in_the_text():
    card, _reverse = cards_of(NewCard("q", "a\nTags: no", extra="```\nQ: x\n```", tags=("t",), reverse=True))
    assert (card.back, card.tags, card.details) == ("a\n Tags: no", ("t",), {"extra": "```\nQ: x\n```"})


def test_the_next_card_does_not_give_its_extra_away(learn):
    learn.deck("Q: q\nA: a\nExtra: secret\n")
    assert "secret" not in learn("next", "--json").out
