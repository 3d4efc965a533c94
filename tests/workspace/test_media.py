import unicodedata

import pytest

from plainlearn.workspace.media import locate_media
from plainlearn.workspace.paths import Workspace

FILES = (
    "decks/art/a.png",
    "decks/art/img/b c.JPG",
    "a.png",
    "decks/top.mp3",
    "decks/art/50%25.png",
    "far/away/café.webm",
)


@pytest.mark.parametrize(
    ("reference", "expected"),
    [
        ("a.png", "decks/art/a.png"),
        ("/a.png", "a.png"),
        ("../../a.png", "a.png"),
        ("./img/b%20c.JPG?v=2", "decks/art/img/b c.JPG"),
        ("img\\b c.JPG", "decks/art/img/b c.JPG"),
        ("@/top.mp3", "decks/top.mp3"),
        ("50%25.png", "decks/art/50%25.png"),
        (unicodedata.normalize("NFD", "Café.webm"), "far/away/café.webm"),
        ("../../../outside.png", None),
        ("link.png", None),
        ("deck.md", None),
        ("missing.png", None),
    ],
)
def test_where_a_link_leads(learn, tmp_path, reference, expected):
    for name in (*FILES, "decks/art/deck.md", "../outside.png"):
        learn.write(name, "")
    (learn.root / "decks/art/link.png").symlink_to(tmp_path / "outside.png")
    media = locate_media(Workspace(learn.root), "decks/art/deck.md", reference)
    assert (media and media.name) == expected
