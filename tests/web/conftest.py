import shutil
from contextlib import ExitStack

import pytest

from tests.driver import Learner
from tests.web.chromium import launched
from tests.web.serving import Tab, serving


@pytest.fixture(scope="module")
def browser():
    """Playwright holds the thread's event loop, so it must not outlast the modules that use it."""
    if not shutil.which("chromium"):
        pytest.skip("there is no chromium on PATH")
    with launched() as running:
        yield running


@pytest.fixture
def site(learn):
    with serving(learn) as running:
        yield running


@pytest.fixture
def new_tab():
    with ExitStack() as stack:

        def opened(url):
            stack.callback((tab := Tab(url)).client.close)
            return tab

        yield opened


@pytest.fixture
def tab(site, new_tab):
    return new_tab(site.url)


@pytest.fixture
def twin(learn, tmp_path):
    """A second workspace, for doing the same in the terminal."""
    return Learner(tmp_path / "twin")
