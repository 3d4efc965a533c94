import os
import re
from pathlib import Path

from tests.driver import Learner, snapshot
from tests.plans import material
from tests.plans.learners import SIMPLE
from tests.tutor.endpoint import completion

PARTS = [
    "One-Sentence Summary",
    "Key Arguments",
    "Supporting Evidence",
    "Practical Takeaways",
    "Outline",
    "Critical Perspective",
]
FILE = "learning-data/quick-the-year/breakdown.md"


def test_an_article_is_broken_down_explained_and_turned_into_cards(learn, site):
    site.pages = {"/a": material.page("The year")}
    shown = learn("read", f"{site.url}/a", stdin=f"Colonies swarm in May.\n{SIMPLE}\n4\n1\n1 2\n").out
    text = learn.read(FILE)
    assert re.findall(r"(?m)^## \d\. (.*)", text) == PARTS
    assert text.count("🤔") == 4
    assert [word for word in material.CLUTTER if word in text] == []
    quotes = re.findall(r"(?m)^(?:- )?(.*) → \[(.*)\]", text)
    assert len(quotes) == len(set(quotes)) == 4
    assert all(quote in " ".join(material.CHAPTERS["The year"][heading]) for quote, heading in quotes)
    assert f"- [Harvesting honey]({site.url}/a#s1) (1 min)" in text
    assert "Which did you miss" in shown
    assert "⭐⭐⭐⭐" in learn.read("learning-data/quick-the-year/daily-log.md")
    assert [card["deck"] for card in learn.cards()] == ["reading/the-year"] * 2
    assert learn.json("plan") == []


def test_a_book_goes_by_chapter(learn):
    Path("b.epub").write_bytes(material.epub())
    book = learn.json("read", "b.epub")
    assert [chapter["title"] for chapter in book["chapters"]] == list(material.CHAPTERS)
    text = learn.read(book["file"])
    assert ("Type: Book" in text, text.count("Critical Perspective")) == (True, 4)
    shown = learn("read", "b.epub", "--chapter", 2, "--yes", stdin="done\n").out
    assert ("Chapter 2: The hive" in shown, "arroa" in shown) == (True, False)
    assert learn.cards()
    assert "it has 3" in learn("read", "b.epub", "--chapter", 4, code=2).err


def test_reading_again_keeps_changes_and_other_texts_of_the_same_title(learn):
    Path("a.html").write_text(material.page("The year"))
    Path("b.html").write_text(material.page("The hive").replace("The hive", "The year"))
    learn("read", "a.html")
    learn.write(FILE, changed := learn.read(FILE).replace("## 2.", "My thought.\n\n## 2."))
    assert "holds your changes" in learn("read", "a.html").err
    assert learn.json("read", "b.html")["slug"] == "quick-the-year-2"
    assert learn.read(FILE) == changed


def test_what_cannot_be_read_leaves_nothing(learn):
    Path("scan.pdf").write_bytes(material.pdf(has_text=False))
    Path("a.docx").write_bytes(b"PK\x03\x04")
    Path("short.txt").write_text("Hello.")
    for name, cause in {
        "scan.pdf": "OCR",
        "a.docx": "save it as",
        "short.txt": "too little",
        ".": "give a file",
    }.items():
        assert cause in learn("read", name, code=1).err
    assert snapshot(learn.root) == {}


def test_a_model_gives_the_critical_view(learn, model):
    Path("a.html").write_text(material.page("The year"))
    claims = [{"text": "Invented.", "quote": "nothing of the kind is said"}]
    reply = {"summary": "Three jobs.", "arguments": claims, "evidence": [], "takeaways": ["Count mites."], "links": []}
    model.script = [completion(reply | {"critique": "One climate only.", "question": "Why weekly?"})]
    learn("read", "a.html")
    text = learn.read(FILE)
    assert all(part in text for part in ("Written by the model tiny", "One climate only.", "Feynman: Why weekly?"))
    assert "Invented" not in text


def test_a_section_goes_by_its_whole_heading_before_its_ending(learn):
    queen, drones = (material.CHAPTERS["The colony"][name] for name in ("The queen", "Drones"))
    Path("a.md").write_text(material.markdown({"Bees": {"Young drones": queen, "Drones": drones}}))
    assert learn.json("read", "a.md", "--section", "drones")["title"] == "Drones"


def test_the_same_sentences_are_chosen_in_every_run(learn):
    source, written = Path.home() / "bees.md", set()
    # Each flower stands in two paragraphs, so all of them tie as the text's themes.
    flowers = "aster borage clover dahlia elder fennel gorse heather iris jasmine knapweed lavender mallow nettle poppy"
    flowers = f"{flowers} quince rosemary sage thyme violet willow yarrow zinnia lupin".split()
    pairs = zip(flowers[::2], flowers[1::2], strict=True)
    text = " ".join(f"The {one} is a better food than the {other}, because bees find it early." for one, other in pairs)
    source.write_text(f"# Forage\n\n{text}\n\n{text.replace('better food', 'worse home')}\n")
    for seed in "134":
        reader = Learner(learn.root / seed)
        assert reader.process("read", source, env={**os.environ, "PYTHONHASHSEED": seed}).code == 0
        written |= {path.read_text() for path in reader.root.glob("learning-data/*/breakdown.md")}
    assert len(written) == 1
