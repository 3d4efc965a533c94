from contextlib import ExitStack

import pytest

from tests.driver import Learner
from tests.web.serving import Tab, serving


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
