"""Opening a workspace, with every source of cards. Programs that use plainlearn start here."""

import os

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import ITEM, PATTERN
from plainlearn.decks.source import DECKS
from plainlearn.vocab.source import VOCABULARY
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _, use_language
from plainlearn.workspace.paths import Workspace, locate

# A file belongs to the first source that finds it.
SOURCES = (VOCABULARY, DECKS)


def as_shown(collection: Collection, card: Card) -> Card:
    """A card as it is asked this time. A pattern's shows one of its exercises."""
    if card.kind not in (PATTERN, ITEM):
        return card
    from plainlearn.practice.cards import dressed

    return dressed(collection, card)


def open_collection(folder: str | os.PathLike[str] | None = None, create: bool = False) -> Collection:
    """The workspace in `folder`, or the one that `learn` would find. Messages then follow its language.

    A workspace that does not exist yet reads as empty, unless `folder` names it. `create` makes its folder.
    """
    workspace = Workspace(locate(folder))
    if not workspace.root.is_dir():
        if folder or workspace.root.exists():
            import shlex

            place = str(folder or workspace.root)
            message = _(
                "this is not a folder; check the path, or make a workspace there with `learn init {path}`",
                path=shlex.quote(place),
            )
            raise LearnError(message, place)
        if create:
            workspace.root.mkdir(parents=True, exist_ok=True)
    collection = Collection(workspace, SOURCES)
    use_language(collection.settings.language)
    return collection
