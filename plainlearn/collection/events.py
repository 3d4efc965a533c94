"""Events other than ratings, as rows of the index. Ratings are in `trails`."""

from plainlearn.workspace import history
from plainlearn.workspace.history import Event

# The flows that replay and the limits treat apart.
CRAM, IMPORT, IN_PASSING, INITIAL = "cram", "import", "passing", "initial"
# The card that the version of the row named `e` belongs to today.
CARD = "coalesce((SELECT card FROM lineage WHERE lineage.version = e.version), e.version)"
KEY_LENGTH = 16


def key_of(id_: str) -> str:
    """An id at a fixed length. Those that we write are their own keys, and shorter ones keep their order."""
    if len(id_) <= KEY_LENGTH and id_.isascii():
        return id_.ljust(KEY_LENGTH)
    from hashlib import blake2b

    return id_.encode().hex()[:2] + blake2b(id_.encode(), digest_size=KEY_LENGTH // 2 - 1).hexdigest()


def event_of(line: str, card: str | None) -> Event:
    event = history.decode(line.encode())
    assert event
    return event._replace(card=card)
