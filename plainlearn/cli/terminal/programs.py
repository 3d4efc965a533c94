"""The system's own programs: a viewer for pictures and a player for sounds."""

import contextlib
import posixpath
import subprocess
from collections.abc import Sequence
from urllib.parse import quote

from plainlearn.collection.card import Card
from plainlearn.sound.system import PLAYERS, chosen_command
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.files import read_limited, write_atomically
from plainlearn.workspace.media import Media, locate_media
from plainlearn.workspace.messages import _
from plainlearn.workspace.paths import PRIVATE_FOLDER, Workspace

_VIEWERS = (["xdg-open"], ["wslview"], ["open"])
_MOST_AT_ONCE = 8
# A viewer that has not failed by now is taken to be showing the picture.
_STARTING_SECONDS = 0.5


def opening_verb(media: Sequence[Media]) -> str:
    return _("open the picture") if all(each.kind == "image" for each in media) else _("play")


def open_media(workspace: Workspace, media: Sequence[Media]) -> None:
    """Sounds play one after another, and Ctrl-C cuts them short. A viewer is left running."""
    with contextlib.suppress(KeyboardInterrupt):
        for each in sorted(media[:_MOST_AT_ONCE], key=lambda each: each.kind == "audio"):
            _open(workspace, each)


def with_masks(workspace: Workspace, card: Card, revealed: bool, media: Sequence[Media]) -> list[Media]:
    """A picture with boxes must not be opened as it is. A copy that has them drawn on it comes first in its place."""
    from plainlearn.decks.masks import as_picture
    from plainlearn.decks.occlusion import occlusion_of

    picture = occlusion_of(card.details)
    if not (bare := locate_media(workspace, card.file, quote(picture.image))):
        return list(media)
    data = read_limited(workspace.path(bare.name), bare.name)
    copy = Media(f"{PRIVATE_FOLDER}/{'back' if revealed else 'front'}.svg", "image/svg+xml")
    write_atomically(
        workspace.path(PRIVATE_FOLDER) / posixpath.basename(copy.name),
        as_picture(picture, card.back, revealed, data, bare.type),
    )
    return [copy, *(each for each in media if each != bare)]


def _open(workspace: Workspace, media: Media) -> None:
    is_sound = media.kind == "audio"
    variable, known = ("LEARN_PLAYER", PLAYERS + _VIEWERS) if is_sound else ("LEARN_VIEWER", _VIEWERS)
    quiet = subprocess.DEVNULL
    try:
        name, *options = chosen_command(variable, known)
        # The path is absolute, so that it can never be taken for an option.
        command = [name, *options, str(workspace.path(media.name))]
        program = subprocess.Popen(command, stdin=quiet, stdout=quiet, stderr=quiet, start_new_session=not is_sound)
        failed = program.wait(None if is_sound else _STARTING_SECONDS) != 0
    except subprocess.TimeoutExpired:
        failed = False
    except (OSError, ValueError):
        failed = True
    if failed:
        message = _("no program here opens this; set {variable} to one, or use `learn serve`", variable=variable)
        raise LearnError(message, media.name)
