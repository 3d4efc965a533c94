import os

import pytest
from lsprotocol import types

from tests.dictionaries.samples import write_dictd
from tests.driver import PROJECT, START
from tools.lsp_client import Editor


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    """One server does for all the tests, as it does for all of an editor's workspaces."""
    home = tmp_path_factory.mktemp("editor")
    write_dictd(home, articles={"hond": "hond\ndog", "kat": "kat\ncat"})
    own = {"HOME": str(home), "LANG": "C.UTF-8", "LEARN_NOW": START, "LEARN_DEVICE": "laptop"}
    editor = Editor(
        patience=60,
        cwd=home,
        env={"PATH": os.environ["PATH"], "PYTHONPATH": str(PROJECT), "LEARN_DICTIONARY_PATH": "", **own},
    )
    editor.home = home
    yield editor
    editor.quit()


@pytest.fixture
def editor(_server, learn):
    learn.write("learn.yaml", "target_language: nl\n")
    yield _server
    for path in list(_server.texts):
        _server.close(path)
    # Whatever the server had to say comes before this answer.
    _server.symbols(learn.root)
    failures, _server.messages[:] = [m.message for m in _server.messages if m.type == types.MessageType.Error], []
    assert failures == [], _server.traceback()
