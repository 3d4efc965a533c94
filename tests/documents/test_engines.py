"""ddgs's own client and parser, with engines that are pages of the test's server, behind the test's proxy."""

from unittest.mock import Mock

import pytest
from ddgs.base import BaseSearchEngine
from ddgs.engines import ENGINES

from plainlearn.documents.search import LINES, search_all
from tests.plans.site import serve
from tests.proxies import serving_proxy

site = pytest.fixture(serve, name="site")
RESULTS = "<ul>" + "".join(f'<li><a href="https://bees.test/{number}">Bees</a></li>' for number in range(8))


@pytest.fixture
def engines(site, monkeypatch):
    def use(*pages):
        site.pages = {f"/{number}": page for number, page in enumerate(pages)}
        fields = {
            "category": "text",
            "search_method": "GET",
            "items_xpath": "//li",
            "elements_xpath": {"title": "./a/text()", "href": "./a/@href"},
            "build_payload": lambda *_arguments, **_options: {},
        }
        made = {
            path: type(
                "Engine",
                (BaseSearchEngine,),
                fields | {"priority": -place, "search_url": f"http://engine.test:{site.server_port}{path}"},
            )
            for place, path in enumerate(site.pages)
        }
        monkeypatch.setitem(ENGINES, "text", made)

    return use


@pytest.mark.parametrize(("scheme", "written"), [("http", "http"), ("socks5", "socks")])
def test_engines_that_hang_or_fail_are_passed_over(engines, monkeypatch, scheme, written):
    engines("hang", (403, {}, ""), RESULTS, *[None] * 40)
    with serving_proxy(scheme, ("ann", "p@ssword")) as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url.replace(scheme, written))
        found = search_all("bees")
    assert {line: len(links) for line, links in found.items()} == dict.fromkeys(LINES, 6)


def test_one_deadline_holds_for_all_engines_and_a_dead_proxy_is_named(engines, monkeypatch):
    engines("hang", "trickle")
    monkeypatch.setenv("LEARN_FETCH_TIMEOUT", "0.3")
    with serving_proxy("http", ("ann", "a-password")) as proxy:
        monkeypatch.setenv("all_proxy", proxy.url)
        late = f"the web search failed (no engine answered within 0.3 s); check the proxy http://{proxy.address}"
        assert set(map(str, search_all("bees").values())) == {late}
    monkeypatch.delenv("LEARN_FETCH_TIMEOUT")
    assert set(map(str, search_all("bees").values())) == {late.replace("answered within 0.3 s", "was reached")}


def test_the_installed_engines_take_what_they_are_given(monkeypatch):
    """They are stopped where they would make a request."""
    asked = []
    monkeypatch.setattr(
        "ddgs.http_client.HttpClient.__init__", lambda self, **_options: vars(self).update(client=Mock())
    )
    monkeypatch.setattr(
        "ddgs.http_client.HttpClient.request",
        lambda *given, **_options: asked.append(given) or Mock(status_code=403, text="<p>No."),
    )
    monkeypatch.setattr("plainlearn.documents.search.LINES", {"one": ("", "{topic}")})
    assert "engines turned it away" in str(search_all("bees")["one"]) and len(asked) >= len(ENGINES["text"])
