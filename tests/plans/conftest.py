import pytest

from tests.plans.site import serve

site = pytest.fixture(serve, name="site")


@pytest.fixture(autouse=True)
def _no_web(_own_home, monkeypatch, site):
    """A search goes to the test's own server, and nothing goes through a proxy."""
    monkeypatch.setenv("LEARN_SEARCH_URL", site.url)
    for name in ("http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
