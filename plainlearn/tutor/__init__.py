"""One Tutor, offline or backed by a language model."""

from collections.abc import Callable

from plainlearn.collection.collection import Collection
from plainlearn.tutor.endpoint import configured_endpoint
from plainlearn.tutor.offline import Tutor
from plainlearn.workspace.errors import LearnError


def open_tutor(collection: Collection, warn: Callable[[str], None]) -> Tutor:
    """`warn` gets one line whenever the model fails and the offline tutor stands in."""
    try:
        endpoint = configured_endpoint()
    except LearnError as error:
        warn(str(error))
        return Tutor()
    if endpoint is None:
        return Tutor()
    from plainlearn.tutor.model import ModelTutor

    return ModelTutor(endpoint, collection.workspace, collection.settings, warn)
