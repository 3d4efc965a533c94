import pytest


@pytest.fixture
def bring(learn, tmp_path):
    """Import a file with this content. It gives the outcome, or with a `code` the error."""

    def bring(content, *options, name="list.txt", code=0):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return learn.json("import", path, *options) if code == 0 else learn("import", path, *options, code=code).err

    return bring
