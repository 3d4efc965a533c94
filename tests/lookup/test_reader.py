import re
import shutil
from collections import Counter

import pytest

from plainlearn.documents.sources import read_bytes
from plainlearn.lookup.reader.paging import Book
from plainlearn.lookup.reader.shelf import sentences_read
from tests.documents.making import epub
from tests.sync.machines import Network, meet
from tests.terminal import Terminal

pytestmark = pytest.mark.usefixtures("dictionaries")

FIRST = "The captain was reluctant to leave the harbor."
# Numbers fill pages, and cost no time to tag.
FILLER = f"<p>We counted {' '.join(['1000'] * 17)} fish.</p>" * 20
BOOK = epub(
    {
        "a": f"<body><h1>Home</h1><p>{FIRST} His <i>lucrative</i> trade was over.</p>{FILLER}</body>",
        "b": f"<body><h1>Afloat</h1>{FILLER * 8}<p>A reluctant cook saw a snorble.</p></body>",
    }
)


@pytest.fixture
def book(tmp_path):
    (path := tmp_path / "tides.epub").write_bytes(BOOK)
    return path


def text(tmp_path, words, name="a.txt"):
    (path := tmp_path / name).write_text(words)
    return path


def saved(learn):
    return {entry["word"]: entry for entry in learn.json("words", "list")}


def test_a_word_is_shown_in_its_sense_and_saved_with_its_sentence(learn, book):
    out = learn("reader", book, stdin="\nreluctant\ns\nlucrative\nk\nnothing\nstop\n").out
    assert re.search(r"You know 99\.\d% of its words", out) and "was [reluctant] to" in out and "1. adj." in out
    assert "'nothing' is not on this page" in out
    (card,) = learn.cards("reluctant")
    assert FIRST in card["back"].replace("*", "") and learn.counts()[1] == 1
    again = learn("reader", stdin="\nstop\n").out
    assert "was {reluctant} to" in again and "His lucrative trade" in again


def test_what_was_saved_or_called_known_can_be_taken_back(learn, tmp_path):
    path = text(tmp_path, "He was reluctant, but it was lucrative.")
    assert learn.json("reader", path, stdin="\nreluctant\ns\na\nu\nu\nstop\n")["saved"] == []
    assert saved(learn) == {} and learn.problems() == []
    assert learn.json("reader", stdin="\na\nstop\n")["known"] == ["reluctant", "lucrative"]
    assert learn.json("reader", stdin="\nlucrative\ns\nstop\n")["saved"] == ["lucrative"]
    learn("reader", stdin="\nreluctant\ns\nu\nstop\n")
    assert "He was reluctant, but it was {lucrative}." in learn("reader", stdin="\nstop\n").out


def test_a_phrase_of_ones_own_gets_ones_own_meaning_and_is_marked_again(learn, tmp_path):
    path = text(tmp_path, "We had hot bread. They had no hot bread, and a snorble.")
    learn("reader", path, stdin="\nhot bread\ns\n热面包\nsnorble\ns\n怪物\nstop\n")
    assert [("热面包" in card["back"], "怪物" in card["back"]) for card in learn.cards()] == [
        (True, False),
        (False, True),
    ]
    assert "We had {hot bread}. They had no {hot bread}, and a {snorble}." in learn("reader", stdin="\nstop\n").out


def test_contractions_hyphens_names_and_code_are_no_new_words(learn, tmp_path):
    words = "I don’t think she’d've seen the tea-green ta\u00adble or the kit-chen. We met Ms. Thatcher. Thatcher's "
    path = text(tmp_path, words + "dog can't `obfuscate` it, but it is relu\u00adctant.", "a.md")
    assert re.findall(r"\[(.*?)\]", learn("reader", path, stdin="\nstop\n").out) == ["reluctant"]
    assert [each["word"] for each in learn.json("mine", path)["unknown"]] == ["reluctant"]


def test_the_place_and_the_text_reach_another_clone_and_the_words_come_back(learn, book, tmp_path):
    laptop, desk = Network(tmp_path).pair({})
    laptop("reader", book, stdin="\nreluctant\ns\nc\n2\n\n\nstop\n")
    book.unlink()
    meet(laptop, desk)
    assert "3/" in (out := desk("reader", "tide", stdin="\nstop\n").out) and "in “Afloat”" in out
    with desk.collection() as collection:
        assert len(desk.events("bookmark")) == 4 and (FIRST, "Tides") in sentences_read(collection)
    desk.wait(days=1)
    desk(
        "setup", "--name", "Lin", "--native", "zh", "--target", "en", "--level", "B1", "--goal", "B2", "--minutes", "10"
    )
    assert "reluctant" in desk("practice", stdin="x\n" * 6 + "stop\n").out


def test_an_edited_text_keeps_its_place_and_another_of_its_title_is_added(learn, tmp_path):
    days = [f"On day {number} we sat in the boat and ate our bread." for number in range(60)]
    learn("reader", text(tmp_path, "\n\n".join(days)), stdin="\n\n\nstop\n")
    opening = learn.events("bookmark")[-1]["opening"]
    path = text(tmp_path, "\n\n".join(["It began with rain."] * 40 + days))
    assert opening in learn("reader", path, stdin="\nstop\n").out
    assert learn.json("reader", text(tmp_path, "This is another."), stdin="\n\n")["read"] == 1
    first, second = learn.json("reader", "--list")
    assert (first["read"], second["name"]) == (1, "a") and 0 < second["read"] < 1
    learn("reader", "--remove", "a")
    assert learn.json("reader", "--list") == [first]


def test_pages_hold_every_word_once_and_end_with_a_sentence():
    body = "# T\n\n" + "One *two* three. " * 90 + "\n\n## H\n\n- a\n  1. b\n\n> c\n\n```\nd\n```\n\n" + "word " * 600
    pages = Book(read_bytes(body.encode(), "a.md"), 400).chapters[0].pages
    assert Counter(re.findall(r"\w+", " ".join(each.text for page in pages for each in page))) == Counter(
        re.findall(r"[^\W\d]+", body)
    )
    assert all(page[-1].text.endswith("three.") for page in pages[:4]) and max(len(p[0].text) for p in pages) <= 900


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [((), 1, "nothing to read yet"), (("lost.epub",), 1, "no such file"), (("--remove",), 2, "only the name")],
)
def test_what_cannot_be_opened_says_why(learn, arguments, code, cause):
    learn.deck("Q: a\nA: b\n")
    assert cause in learn("reader", *arguments, code=code).err


def test_a_long_sentence_is_saved_as_the_clause_that_holds_the_word(learn, tmp_path):
    clause = "we sat on the sand and ate our bread while the sun went down over the sea"
    path = text(tmp_path, f"Then {'; '.join([clause] * 3)}; but he was reluctant, for {clause}; and {clause}.")
    (found,) = learn.json("mine", path)["unknown"]
    assert found["sentence"].startswith("… ") and "but he was reluctant, for we sat" in found["sentence"]
    assert len(found["sentence"]) < 200


def test_a_text_in_another_language_is_not_kept(learn, tmp_path):
    assert "target_language" in learn("reader", text(tmp_path, "这是一篇中文文章。"), code=1).err
    assert learn.json("reader", "--list") == []


def test_keys_and_clicks_in_a_terminal(learn, book, tmp_path):
    heard = tmp_path / "heard"
    speak = f"{shutil.which('tee')} -a {heard}"
    with Terminal(learn, "reader", str(book), rows=24, LEARN_SPEECH=speak) as terminal:
        terminal.expect("Enter to read.").send("\r").expect("marked words").send("\x1b[C").expect("reluctant  /")
        terminal.send("s").expect("Saved with its sentence: reluctant")
        row = next(number for number, line in enumerate(terminal.lines, 1) if "lucrative" in line)
        column = terminal.lines[row - 1].index("lucrative") + 2
        terminal.send(f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m").expect("lucrative  /")
        terminal.send("vk").expect("Known: lucrative").send(" ").expect("2/").send("q")
        assert terminal.expect("Your place is kept").finish() == 0
    assert (sorted(saved(learn)), heard.read_text()) == (["lucrative", "reluctant"], "lucrative")


def test_a_level_that_is_only_assumed_is_not_called_the_learners(learn, tmp_path):
    path = text(tmp_path, "He was reluctant.")
    assert "no level, so B1 is assumed" in learn("reader", path, stdin="stop\n").out
    learn("config", "level", "B2")
    assert "by your level, B2" in learn("reader", path, stdin="stop\n").out
