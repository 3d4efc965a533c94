import random
import re
from itertools import combinations
from urllib.parse import unquote

import pytest

from plainlearn.web.drawing import Size, lay_out
from plainlearn.web.markup.pieces import diagram
from tests.driver import snapshot
from tests.plans.books import chapter, write_book
from tests.web.serving import PNG

SOURCE = "# Tides\n\n" + "".join(
    f"## {name}\n\n"
    + f"{name} is one of the causes of the tides, and it moves a great deal of water every day. " * 30
    + "\n\n"
    for name in ("Gravity", "Spring tides", "潮汐 `lookup`", "Resonance")
)


@pytest.fixture
def plan(learn, tmp_path):
    (source := tmp_path / "tides.md").write_text(SOURCE)
    learn("plan", "new", "Tides", "--days", "3", "--source", source, "--yes")


def test_a_lesson_is_drawn_and_cites_its_sources_and_reading_it_writes_nothing(learn, plan, tab):
    before = snapshot(learn.root)
    assert "0% of 3 days done" in tab.go("/plans").text
    lessons = re.findall(r'href="(/plans/tides/lessons/[^"]+)"', tab.go("/plans/tides").html)[1:]
    assert len(lessons) == 3 and "preview" in tab.go(lessons[0]).text
    assert "Core Concepts" in tab.text
    citations = {pair for url in lessons for pair in re.findall(r'href="(/plans/[^"#]+)#([^"]+)"', tab.go(url).html)}
    assert len(citations) >= 2
    for url, anchor in citations:
        assert f'id="{unquote(anchor)}"' in tab.go(url).html
    assert snapshot(learn.root) == before


def test_a_stored_lesson_and_a_breakdown_are_shown_as_written(learn, plan, tab):
    learn.write("learning-data/tides/lessons/day-01.md", "# Mine\n\n$x$ <script>\n\n```mermaid\npie\n```\n")
    learn.write("learning-data/quick-a-note/breakdown.md", "# A note\n\nIn short.\n")
    assert "Mine x <script> pie" in tab.go("/plans/tides/lessons/day-01.md").text and "preview" not in tab.text
    assert "a note" in tab.go("/plans").text and "In short." in tab.go("/plans/quick-a-note").text


def test_nothing_but_a_plans_markdown_is_shown(learn, plan, tab, tmp_path):
    learn.deck("Q: a\nA: b\n")
    (learn.root / "learning-data/tides/out.md").symlink_to(tmp_path / "tides.md")
    for name in ("tides/path.json", "tides/out.md", "tides/..%2f..%2fdecks/deck.md", "nope", "tides/lessons/day-09.md"):
        tab.go(f"/plans/{name}", 404)


def test_progress_and_the_report_have_each_map_and_name_a_broken_plan(learn, plan, tab):
    learn("plan", "log", "--skipped")
    learn.write("learning-data/broken/path.json", "{")
    concepts = learn.json("plan", "map", "tides")["concepts"]
    report = learn("report", "--html", "-")
    for html in (tab.go("/progress").html, report.out):
        assert re.findall(r'class="concept (\w+)"', html) == [concept["state"] for concept in concepts]
    assert {concept["state"] for concept in concepts} == {"learning", "pending"}
    assert "learning-data/broken/path.json" in report.err and "learning-data/broken/path.json" in tab.text


def test_a_diagrams_labels_are_text():
    drawn = diagram('graph LR\n a["#60;script#62;"] -->|"a & b"| b[中文] --> a\n b --> b')
    assert ">&lt;script&gt;</text>" in drawn and ">a &amp; b</text>" in drawn and drawn.count("<path") == 3


def test_no_two_boxes_overlap_whatever_the_graph():
    chance = random.Random(3)
    for _round in range(60):
        nodes = [Size(chance.randint(30, 200), chance.randint(30, 70)) for _node in range(chance.randint(1, 12))]
        ends = [chance.choices(range(len(nodes)), k=2) for _edge in range(chance.randint(0, 16))]
        layout = lay_out(nodes, [(start, end, chance.choice([Size(0, 0), Size(60, 18)])) for start, end in ends])
        boxes = {*layout.nodes, *(box for route in layout.routes for box in route)}
        for one, other in combinations(boxes, 2):
            assert (
                abs(one.across - other.across) > (one.size.across + other.size.across) / 2
                or abs(one.along - other.along) > (one.size.along + other.size.along) / 2
            )


def test_chapters_are_changed_and_searched_on_the_plans_page(learn, tab):
    book = write_book()
    (book / "knots.md").write_text(chapter("Knots") + "\n![A bowline](bowline.png)\n\nA bowline `<b>` never slips.\n")
    (book / "bowline.png").write_bytes(PNG)
    learn("plan", "new", "Sailing", "--source", book, "--yes")
    tab.go("/plans/sailing?view=chapters").send(("/plans/sailing", {"skip": "2"}))
    assert "Charts 16 min · skipped" in tab.text and "7 days of up to 30 minutes" in tab.text
    before = snapshot(learn.root)
    tab.send(("/plans/sailing", {"end": "2026-03-06", "fit": ""}))
    assert "They leave out: 6 Lights; 7 Radio." in tab.text and snapshot(learn.root) == before
    tab.press("more_minutes")
    assert [learn.json("plan", "status")[key] for key in ("total_days", "end_date")] == [5, "2026-03-06"]
    tab.send(("/plans/sailing", {"end": "soon"}), 400)
    assert "A <mark>bowline</mark> &lt;b&gt; never slips." in tab.go("/plans/sailing?q=bowlines+slip").html.replace(
        "<mark>slips</mark>", "slips"
    )
    url, anchor = re.search(r'class="hits">\s*<li><a href="([^"#]+)#([^"]+)"', tab.html).groups()
    assert f'id="{anchor}"' in tab.go(url).html and "address=" not in tab.html
    assert tab.client.get(re.search(r'<img src="(/media/[^"]+)"', tab.html)[1]).content == PNG
