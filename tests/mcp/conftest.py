import pytest

from tests.mcp.assistant import in_process


@pytest.fixture
def assistant(learn):
    with in_process(learn) as connected:
        yield connected
