import random

from plainlearn.decks.source import read_deck
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.settings import Settings

PIECES = [
    *("Q: ", "A: ", "C: ", "B: ", "\n", "\n", "\n\n", "---\n", "```", "`", "$", "$$", "[", "]", "(", ")", "!", "\\"),
    *("{{c1::", "{{c2::", "}}", "{", "::", "<!--", "-->", "<<<<<<< ", "# ", "word", "字", " ", "- ", "q: ", "c: "),
    *("name: ", "name = ", "syntax: hashcards\n", "&a ", "*a", '"', "cards:\n", "limits: ", "tags: ", "? ", "%"),
]


def test_any_text_gives_cards_or_problems_at_real_lines():
    chance, cards = random.Random(1), 0
    for round_ in range(4000):
        text = chance.choice(["", "C: [a] ", "Q: a\nA: ", "---\n", "- "]) + "".join(
            chance.choices(PIECES, k=chance.randint(1, 25))
        )
        try:
            reading = read_deck("d.yaml" if round_ % 4 == 0 else "d.md", text, Settings())
        except LearnError as error:
            assert error.line, text
            continue
        cards += len(reading.cards)
        assert all(1 <= item.line <= text.count("\n") + 1 for item in [*reading.cards, *reading.problems]), text
    assert cards > 100
