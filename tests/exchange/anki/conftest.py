import pytest


@pytest.fixture
def new_anki(tmp_path):
    from tests.exchange.anki.packages import Anki

    made = []
    yield lambda: made.append(Anki(tmp_path)) or made[-1]
    for anki in made:
        anki.col.close()


@pytest.fixture
def anki(new_anki):
    return new_anki()


@pytest.fixture
def export(learn, tmp_path):
    def run(*options):
        learn("export", "anki", tmp_path / "out.apkg", *options)
        return tmp_path / "out.apkg"

    return run
