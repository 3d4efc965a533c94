import gzip

import pytest
from ddgs.engines import ENGINES
from ddgs.results import TextResult

from plainlearn.documents import fetching
from plainlearn.documents.sources import read_addresses
from plainlearn.workspace import user
from tests.driver import snapshot
from tests.plans import material
from tests.plans.learners import lessons_of, tick

PAGES = {f"/{number}": material.page(chapter) for number, chapter in enumerate(material.CHAPTERS)}


def from_pages(learn, site, *paths, topic="Bees"):
    return learn("plan", "new", topic, "--days", 4, "-y", *(f"--source={site.url}{path}" for path in paths))


def test_cluttered_pages_give_clean_lessons_that_cite_their_addresses(learn, site):
    site.pages = PAGES
    from_pages(learn, site, *PAGES)
    plan = learn.json("plan", "status")
    assert [concept["name"] for day in plan["days"][:3] for concept in day["concepts"]] == material.CONCEPTS
    lessons = lessons_of(learn, plan)
    everything = b"".join(snapshot(learn.root / "learning-data").values()).decode()
    assert [word for word in material.CLUTTER if word in everything] == []
    assert f"]({site.url}/1#s1)" in lessons[1]


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (None, "HTTP 404"),
        ("hang", "did not arrive within 0.5 s"),
        ("trickle", "did not arrive within 0.5 s"),
        ((302, {"Location": "/bad"}, ""), "redirects in a loop"),
        ((302, {"Location": "file:///etc/passwd"}, ""), "address"),
        ((200, {"Content-Length": "10000001"}, "x"), "larger than 10 MB"),
        ((200, {"Content-Encoding": "gzip"}, gzip.compress(b" " * 10_000_001, 1)), "larger than 10 MB"),
        ("<html><script>start()</script></html>", "no text without a browser"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_source_that_fails_is_named_and_skipped(learn, site, monkeypatch, page, cause):
    monkeypatch.setenv("LEARN_FETCH_TIMEOUT", "0.5" if "0.5" in cause else "30")
    site.pages = {"/bad": page}
    failed = learn("plan", "new", "Bees", "-y", "-s", f"{site.url}/bad", code=1)
    assert cause in failed.err
    assert snapshot(learn.root) == {}
    with open("bees.md", "w") as file:
        file.write(material.markdown())
    assert cause in learn("plan", "new", "Bees", "-y", "-s", f"{site.url}/bad", "-s", "bees.md").err
    assert cause in learn.read("learning-data/bees/sources.md")


@pytest.mark.parametrize("content_type", ["text/html", "text/html; charset=GBK", "text/html; charset=ISO-8859-1"])
def test_gbk_pages(learn, site, content_type):
    site.pages = {"/tea": (200, {"Content-Type": content_type}, material.CHINESE.encode("gbk"))}
    from_pages(learn, site, "/tea", topic="帮我学绿茶")
    plan = learn.json("plan", "status")
    assert [day["title"] for day in plan["days"]] == ["杀青", "揉捻", "干燥", "自测"]
    assert "版权" not in "".join(lessons_of(learn, plan))


def test_search_ranks_replaces_rejects_and_records(learn, site, monkeypatch):
    monkeypatch.setenv("LEARN_TRUSTED_HOSTS", site.host)
    selling = (
        "<p>" + "A limited time discount on every course for keepers, with a free trial and a coupon. " * 5 + "</p>"
    )
    site.pages = PAGES | {
        "/unsigned": material.page("The hive", author=None),
        "/selling": material.page("The hive", extra=selling),
        "/ancient": material.page("The hive", date="2009-01-01"),
        "/older": material.page("The colony", date="2022-01-01"),
    }
    site.results = {
        "beginner": ["/gone", "/older", "/unsigned", "/0", "/1"],
        "official": ["/missing"],
        "best practices": ["/selling", "/ancient", "/2"],
        "video": ["/talk"],
    }
    told = learn("plan", "new", "help me learn bees", "--days", 4, "-y").err
    assert "2 sources could not be used" in told
    assert sum(request.startswith("/search") for request in site.requests) == 5
    plan, record = learn.json("plan", "status"), learn.read("learning-data/bees/sources.md")
    assert [source["url"] for source in plan["sources"]] == [site.url + path for path in PAGES]
    for line in ("/gone: the server answered HTTP 404", "/unsigned: unsigned", "/selling: promotional",
                 "/ancient: outdated", "/older: a better one", "⭐ [The hive]"):  # fmt: skip
        assert line in record
    assert f"Good for commute\n\n- [About talk]({site.url}/talk)" in lessons_of(learn, plan)[0]


def test_a_private_address_is_fetched_only_if_typed_on_this_device(learn, site):
    elsewhere = f"http://localhost:{site.server_port}/0"
    site.pages, site.results = PAGES | {"/hop": (302, {"Location": elsewhere}, "")}, {"beginner": ["/0"]}
    assert "not a public address" in learn("plan", "new", "Bees", "-y", code=1).err
    assert "not a public address" in learn("read", f"{site.url}/hop", code=1).err
    assert "/0" not in site.requests
    from_pages(learn, site, *PAGES)
    user.config_path().unlink()
    site.requests.clear()
    assert "the kept text stands in" in tick(learn, 2)[0]["text"]
    assert site.requests == []


def test_a_push_refreshes_its_pages_and_falls_back_on_the_kept_text(learn, site):
    site.pages = dict(PAGES)
    from_pages(learn, site, *PAGES)
    site.pages["/0"] = PAGES["/0"].replace("1,500 eggs", "2,000 eggs")
    assert "Could not refresh" not in tick(learn, 2)[0]["text"]
    assert "2,000 eggs" in learn.read("learning-data/bees/lessons/day-01.md")
    site.pages["/1"], site.pages["/2"] = None, material.page("The colony")
    second = tick(learn, 3)[0]["text"]
    assert f"Could not refresh {site.url}/1" in second
    assert "The smoker is a tin" in learn.read("learning-data/bees/lessons/day-02.md")
    tick(learn, 4)
    assert "Swarming is the way" in learn.read("learning-data/bees/lessons/day-03.md")
    assert learn.read("learning-data/bees/sources.md").count("the kept text stood in") == 2


def test_a_table_of_contents_stands_for_its_pages(learn, site, monkeypatch):
    monkeypatch.setenv("LEARN_TRUSTED_HOSTS", site.host)
    links = "".join(f'<li><a href="{path[1:]}">{path}</a></li>' for path in PAGES)
    site.pages = PAGES | {"/": f"<html><h1>Bees</h1><ul>{links}</ul></html>"}
    from_pages(learn, site, "/")
    assert len(learn.json("plan", "sources")) == 3


def test_a_page_stays_text(learn, site):
    hostile = '&lt;script&gt;x()&lt;/script&gt; [a](javascript:b) \x1b]0;t\x07&#27;[2J &#155;1m "] --&gt; n9'
    site.pages = {
        "/0": PAGES["/0"].replace("The queen is", f"{hostile} The queen is").replace(">Drones<", f">{hostile}<")
    }
    shown = from_pages(learn, site, "/0").out + learn("plan", "today").out + tick(learn, 2)[0]["text"]
    assert not {"\x1b", "\x07", "\x9b"} & set(shown)
    lesson = learn.read("learning-data/bees/lessons/day-01.md")
    assert "\\<script>x()\\</script> \\[a\\](javascript:b)" in lesson


def test_a_public_name_is_fetched_from_the_address_that_was_checked(site, monkeypatch):
    """The test's server stands in for the public address."""
    monkeypatch.setattr(fetching, "public_addresses", lambda _url: ["127.0.0.1"])
    site.pages, url = PAGES, f"http://bees.invalid:{site.server_port}/0"
    assert read_addresses([url], typed=False)[url].title == "The colony"
    assert site.asked_as == f"bees.invalid:{site.server_port}"


def test_a_searxng_without_json_and_a_search_that_finds_nothing_name_the_cause(learn, site, monkeypatch):
    class Engine:
        priority, search_url = 1, site.url

        def __init__(self, **_options):
            pass

        def search(self, query):
            return [TextResult(title="Bees", href=f"{site.url}/0")] if "beginner" in query else []

    site.pages = PAGES | {"/search": (403, {}, "")}
    assert "search.formats" in learn("plan", "new", "Bees", "-y", code=1).err
    monkeypatch.setitem(ENGINES, "text", {"own": Engine})
    monkeypatch.delenv("LEARN_SEARCH_URL")
    monkeypatch.setenv("LEARN_TRUSTED_HOSTS", site.host)
    assert "the web search found nothing" in learn("plan", "new", "Bees", "-y").err
    assert len(learn.json("plan", "sources")) == 1
