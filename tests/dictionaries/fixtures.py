"""One build of the embedded dictionaries for a whole test run, shared by workers and subprocesses."""

import os
import sys

import pytest

from plainlearn.dictionaries import embedded, frequency
from plainlearn.dictionaries.library import open_library
from tests.dictionaries.samples import serving


@pytest.fixture(autouse=True)
def no_system_dictionaries(monkeypatch):
    monkeypatch.setenv("LEARN_DICTIONARY_PATH", "")
    for name in ("LEARN_DICTIONARY_CACHE", "LEARN_ECDICT_URL", "LEARN_FREEDICT_URL"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def built_dictionaries(tmp_path_factory):
    base = tmp_path_factory.getbasetemp()
    # Each xdist worker has its own folder inside the run's. The build's lock makes the second one wait.
    folder = (base.parent if "PYTEST_XDIST_WORKER" in os.environ else base) / "built-dictionaries"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LEARN_DICTIONARY_CACHE", str(folder))
        patch.setenv("LEARN_DICTIONARY_PATH", "")
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        open_library("en", "zh").close()
    return folder


@pytest.fixture
def dictionaries(built_dictionaries, no_system_dictionaries, monkeypatch):
    """Let this test, and the processes it starts, find the embedded dictionaries ready."""
    monkeypatch.setenv("LEARN_DICTIONARY_CACHE", str(built_dictionaries))


@pytest.fixture
def without_extra(monkeypatch):
    """As if the `dictionary` extra were not installed."""
    monkeypatch.setattr(embedded, "find_spec", lambda name: None)
    for name in ("simplemma", "wordfreq", "rjieba"):
        monkeypatch.setitem(sys.modules, name, None)
    frequency.shares.cache_clear()
    frequency.ranks.cache_clear()
    yield
    frequency.shares.cache_clear()
    frequency.ranks.cache_clear()


@pytest.fixture
def server(monkeypatch):
    """A web server on loopback that stands in for the makers of every download."""
    with serving() as running:
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setenv("LEARN_ECDICT_URL", f"{running.url}/ecdict.csv")
        monkeypatch.setenv("LEARN_FREEDICT_URL", f"{running.url}/catalogue.json")
        for name in ("LEARN_TATOEBA_URL", "LEARN_WORDNET_URL", "HF_ENDPOINT"):
            monkeypatch.setenv(name, running.url)
        yield running


@pytest.fixture
def library(dictionaries):
    """English for a Chinese speaker."""
    opened = open_library("en", "zh")
    yield opened
    opened.close()
