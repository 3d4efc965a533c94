"""Compact pictures of the index, for comparing it with how it was."""

from plainlearn.collection.collection import Collection
from plainlearn.workspace import history


def file_marks(collection: Collection) -> dict[str, str]:
    """For each file, something that changes when its content does."""
    query = "SELECT name, CASE source WHEN ? THEN stamp ELSE size || ' ' || crc END FROM files"
    return dict(collection.index.rows(query, history.FOLDER))


def packed_cards(collection: Collection, file: str) -> str:
    """A file's cards with commas between, each as its version, its id and a key for either side."""
    row = "version || ' ' || coalesce(id, version) || ' ' || question_key || ' ' || answer_key"
    return collection.index.value(f"SELECT group_concat({row}) FROM cards WHERE file = ?", file) or ""
