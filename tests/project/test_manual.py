import re
from collections import Counter
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from plainlearn.workspace.paths import OWN_FOLDERS
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.text import heading_anchor
from tests.driver import PROJECT

PAGES = [PROJECT / "README.md", PROJECT / "SKILL.md", *sorted((PROJECT / "docs").rglob("*.md"))]


def anchors_and_links(page):
    tokens, seen = MarkdownIt("commonmark").enable("table").parse(page.read_text()), Counter()
    headings = (tokens[index + 1].children for index, token in enumerate(tokens) if token.type == "heading_open")
    anchors = {heading_anchor("".join(part.content for part in heading), seen) for heading in headings}
    children = (child for token in tokens for child in token.children or ())
    links = (child.attrs.get("href") or child.attrs.get("src") for child in children)
    return anchors, [unquote(link) for link in links if link and ":" not in link]


@pytest.fixture(scope="module")
def manual():
    return {page: anchors_and_links(page) for page in PAGES}


def test_every_link_leads_to_a_file_and_its_heading(manual):
    def resolves(page, link):
        path, _mark, anchor = link.partition("#")
        target = (page.parent / path).resolve() if path else page
        return anchor in manual[target][0] if anchor and target in manual else target.exists() and not anchor

    links = [(page, link) for page, (_anchors, own) in manual.items() for link in own]
    assert links
    assert [(page.name, link) for page, link in links if not resolves(page, link)] == []


def test_the_readmes_link_to_every_page(manual):
    indexes = [page for page in PAGES if page.name == "README.md"]
    linked = {(page.parent / link.partition("#")[0]).resolve() for page in indexes for link in manual[page][1]}
    assert [page.name for page in PAGES[2:] if page not in linked] == []


def test_every_setting_and_folder_is_described():
    rows = "".join(re.findall(r"(?m)^\| (`[^|]*)", (PROJECT / "docs/reference/workspace.md").read_text()))
    assert [name for name in Settings._fields if f"`{name}`" not in rows] == []
    assert [name for name in OWN_FOLDERS if f"`{name}/" not in rows] == []


def test_every_variable_is_described():
    sources = "".join(path.read_text() for path in (PROJECT / "plainlearn").rglob("*.py"))
    variables, page = (
        set(re.findall(r"\bLEARN_[A-Z_]+", sources)),
        (PROJECT / "docs/reference/scripting.md").read_text(),
    )
    assert set(re.findall(r"`(LEARN_[A-Z_]+)`", page)) == variables


def test_the_python_example_rates_the_days_cards(learn):
    learn.write("decks/a.md", "Q: one\nA: 1\n\nQ: two\nA: 2\n")
    example = re.search(r"(?s)```python\n(.*?)```", (PROJECT / "docs/reference/scripting.md").read_text())[1]
    exec(example.replace("~/notes", str(learn.root)), {})
    assert [card["reps"] for card in learn.cards()] == [1, 1]
