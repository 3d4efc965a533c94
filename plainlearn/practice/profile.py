"""Saving who the learner is."""

from collections.abc import Callable, Mapping

from plainlearn.collection.collection import Collection
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings_file import change_settings


def save_profile(collection: Collection, profile: Mapping[str, object], warn: Callable[[str], None]) -> None:
    """`profile` holds some of the settings, parsed."""
    before = collection.settings
    after = before._asdict() | dict(profile)
    if after["level"] and after["target_level"] and str(after["target_level"]) < str(after["level"]):
        raise UsageError(_("the goal is below your level; give a goal of {level} or above", level=after["level"]))
    with collection.lock:
        change_settings(collection.workspace, profile)
        collection.refresh()
    if after["target_language"] != before.target_language and Vocabulary(collection).keys():
        message = _(
            "This workspace holds words in '{language}'. `learn init DIR` makes one for each language.",
            language=before.target_language,
        )
        warn(message)
