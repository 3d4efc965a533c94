import json
import re

import pytest

from plainlearn.web import charts
from tests.driver import questions, snapshot


@pytest.fixture
def studied(learn):
    learn.deck(questions(4))
    learn.write(
        "words/ha.json", json.dumps({"harbor": {"definition": "a", "created_at": "2026-03-04T10:00:00"}, "haste": "b"})
    )
    for n in range(4):
        learn.grade(f"q{n}", "good")
    learn.wait(days=3)
    for n, rating in enumerate(("again", "good", "good", "good")):
        learn.grade(f"q{n}", rating)
    error = {
        "pattern_id": "<b>articles</b>",
        "category": "grammar",
        "your_answer": "a apple",
        "correct_answer": "an apple",
    }
    learn("record", stdin=json.dumps({"session_id": "one", "date": "2026-03-05", "errors": [error]}))
    return learn


def titles(html, section):
    return re.findall("<span>([^<]*)</span></label>", re.search(rf'(?s)id="{section}".*?</section>', html)[0])


def test_the_page_and_the_report_show_the_same_figures_as_stats(studied, tab):
    stats, before = studied.json("stats"), snapshot(studied.root)
    for html in (tab.go("/progress").html, studied("report", "--html", "-").out):
        days = dict(re.findall(r'class="shade[1-4]"[^>]*><span>([\d-]+): (\d+)', html))
        assert days == {day: str(count) for day, count in stats["calendar"].items()} and len(days) == 2
        forecast = [title.split()[:2] for title in titles(html, "forecast")[:14]]
        assert forecast == [[f"{day}:", str(count)] for day, count in stats["forecast"].items()]
        assert titles(html, "retention") == ["2026-02-27 – 2026-03-05: 75% (3/4)"] and "Target 90%" in html
        assert titles(html, "vocabulary")[-3:] == ["2026-03-03: 1", "2026-03-04: 2", "2026-03-05: 2"]
        assert "&lt;b&gt;articles" in html and "<del>a apple</del> → an apple" in html
    assert snapshot(studied.root) == before


def test_a_backlog_stands_apart_and_the_shades_have_a_key(studied, tab):
    studied("reschedule", "20", "--search", "q1")
    studied("reschedule", "0", "--search", "q2 or q3")
    studied("suspend", "--search", "-(q1 or q2 or q3)")
    studied.wait(days=20)
    for html in (tab.go("/progress").html, report := studied("report", "--html", "-").out):
        assert "Overdue: 2" in html and "up to 20 days" in html and titles(html, "forecast")[0].endswith(": 1 card")
        assert re.findall(r'<i class="shade(\d)"></i>([^<]*)', html) == [("0", "0"), ("1", "4"), ("4", "5")]
    assert "<script" not in report and 'href="/' not in report


def test_a_deck_narrows_the_figures(studied, tab):
    studied.deck(questions(1, "other"), "other.md")
    assert "0 ratings on 0 days" in tab.go("/progress?deck=other").text and "Vocabulary" not in tab.text
    assert "0 ratings on 0 days" in studied("report", "--html", "-", "--deck", "other").out


def test_a_report_replaces_only_a_report_unless_told_to(learn, tmp_path):
    path, deck = tmp_path / "new folder" / "报告.html", learn.deck(questions(1))
    assert learn.json("report", "--html", path) == learn.json("report", "--html", path) == {"path": str(path)}
    assert "--yes" in learn("report", "--html", deck, code=1).err and deck.read_text() == questions(1)
    learn("report", "--html", deck, "--yes")
    assert deck.read_text().startswith("<!doctype html>")


@pytest.mark.parametrize(("most", "top"), [(0, "1"), (4, "4"), (5, "6"), (37, "40"), (81, "100"), (25_001, "30,000")])
def test_an_axis_ends_on_a_round_number(most, top):
    chart = charts.counts_chart([charts.Datum(most, "")])
    assert chart.grid[-1] == (0, top) and len(chart.grid) <= 5 and 0 <= chart.points[0].y <= 100
