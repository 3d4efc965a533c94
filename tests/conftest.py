import gc
import os
import signal
import tempfile

import pytest

from plainlearn.workspace.messages import use_language
from tests.driver import START, Learner

pytest_plugins = ["tests.dictionaries.fixtures", "tests.tutor.endpoint"]

# A background job ignores Ctrl-C, and so would every process that a test interrupts.
signal.signal(signal.SIGINT, signal.default_int_handler)

_INHERITED = ("LEARN_", "XDG_", "LC_", "GIT_", "MAKE", "MFLAGS", "ARGS", "NO_COLOR", "FORCE_COLOR", "VISUAL")
# pytest loads readline, which hands its workers a size of 80 by 24 that would overrule each test's own terminal.
_INHERITED += ("COLUMNS", "LINES", "PAGER", "LESS")


def pytest_collection_finish():
    """The modules and the tests last for the whole run, so the garbage collector need not walk them again and again."""
    gc.freeze()


def pytest_sessionfinish():
    """Nor need it walk the word lists and the taggers, as it would several times on the way out."""
    gc.freeze()


@pytest.fixture(autouse=True)
def _own_home(tmp_path_factory, monkeypatch):
    """Give every test an empty home, a working folder of its own and an English locale."""
    for name in [name for name in os.environ if name.startswith(_INHERITED)]:
        monkeypatch.delenv(name)
    # `mktemp` would list the thousands of folders that are there already, to number this one.
    home = tempfile.mkdtemp(prefix="home-", dir=tmp_path_factory.getbasetemp())
    monkeypatch.setenv("HOME", home)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("LEARN_DICTIONARY_PATH", "")
    monkeypatch.setenv("LEARN_NO_OFFER", "1")
    monkeypatch.chdir(home)
    use_language(None)


@pytest.fixture
def learn(tmp_path, monkeypatch):
    """`learn` on an empty workspace, with a clock that stands still until the test moves it."""
    monkeypatch.setenv("LEARN_NOW", START)
    monkeypatch.setenv("LEARN_DEVICE", "laptop")
    return Learner(tmp_path / "workspace")
