"""One build of the embedded dictionaries for a whole test run, shared by workers and subprocesses."""

import os

import pytest

from plainlearn.vocab.dictionaries import open_library


@pytest.fixture(autouse=True)
def _no_system_dictionaries(monkeypatch):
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
def dictionaries(built_dictionaries, _no_system_dictionaries, monkeypatch):
    """Let this test, and the processes it starts, find the embedded dictionaries ready."""
    monkeypatch.setenv("LEARN_DICTIONARY_CACHE", str(built_dictionaries))


@pytest.fixture
def library(dictionaries):
    """English for a Chinese speaker."""
    opened = open_library("en", "zh")
    yield opened
    opened.close()
