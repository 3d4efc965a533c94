"""The settings that a workspace takes from an import. None that the learner chose is changed."""

from collections.abc import Iterable, Mapping
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.collection.statistics import Statistics
from plainlearn.exchange.incoming import NO_LIMIT, ExportedSettings, Incoming, Presets, Profile
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.receipts import NoteReceipts
from plainlearn.history.events import Event
from plainlearn.review import samples
from plainlearn.workspace.deck_options import as_written
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.option_fields import option_name, value_name
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.settings_file import parse_setting

_DEFAULTS = Settings()


class SettingsMerger:
    def __init__(self, collection: Collection, incoming: Incoming, receipts: NoteReceipts) -> None:
        self._collection, self._receipts, self._report = collection, receipts, incoming.report
        self._changes: Mapping[str, Any] = {}
        self._has_receipt = isinstance(incoming.settings, Presets)
        match incoming.settings:
            case Presets() as presets:
                self._changes = self._from_presets(presets)
            case ExportedSettings(values):
                self._changes = self._from_export(values)
            case Profile(values):
                self._changes = self._from_profile(values)
        self._before = collection.settings
        # As they will be.
        self.settings = collection.settings._replace(**self._changes)

    def write(self, writer: Writer, others: Iterable[Event]) -> None:
        """`others` are recorded along with the receipt."""
        writer.settings(self._changes)
        if not (self._has_receipt and self._changes):
            writer.record(others)
            return
        writer.record([*others, self._receipts.settings_event(self._changes)])
        changes = "; ".join(self._in_words(key, value) for key, value in self._changes.items())
        self._report.remarks.insert(
            0, _("This import changes the whole workspace's settings to Anki's: {changes}", changes=changes)
        )

    def _in_words(self, key: str, value: object) -> str:
        if isinstance(value, list):
            return option_name(key)
        old, new = (value_name(key, as_written(key, each)) for each in (getattr(self._before, key), value))
        return f"{option_name(key)} {old} → {new}"

    def _from_presets(self, presets: Presets) -> dict[str, Any]:
        current, earlier = self._collection.settings, self._receipts.settings
        wanted: dict[str, object] = {"fsrs_parameters": list(presets.parameters)} if presets.parameters else {}
        if is_unstudied := not Statistics(self._collection).tallies() or samples.has_nothing_else(self._collection):
            wanted |= presets.habits
        known = self._receipts.top_decks
        for key, tops in presets.limits.items():
            total = sum(tops.values())
            # The limit that an earlier package set grows by that of each deck that joins its decks.
            if type(earlier.get(key)) is int:
                joining = sum(limit for name, limit in tops.items() if name and known and name not in known)
                total = max(total, earlier[key] + joining)
            if is_unstudied or key in earlier:
                wanted[key] = total if total < NO_LIMIT and earlier.get(key, 0) is not None else None
        return {
            key: value
            for key, value in wanted.items()
            if value not in (getattr(current, key), earlier.get(key, getattr(current, key)))
            and getattr(current, key) == earlier.get(key, getattr(_DEFAULTS, key))
        }

    def _from_export(self, values: Mapping[str, Any]) -> dict[str, Any]:
        changes = {}
        for key, value in values.items():
            own = getattr(self._collection.settings, key)
            if value == (list(own) if isinstance(own, tuple) else own):
                continue
            if self._collection.has_cards() or own != getattr(_DEFAULTS, key):
                self._report.warnings.append(_("'{key}' differs in the export; this workspace keeps its own", key=key))
                continue
            try:
                changes[key] = parse_setting(key, str(value))
            except UsageError as error:
                self._report.warnings.append(str(error))
        return changes

    def _from_profile(self, values: Mapping[str, object]) -> Mapping[str, object]:
        settings = self._collection.settings
        if settings.name and values.get("target_language", settings.target_language) != settings.target_language:
            raise LearnError(
                _(
                    "this is for another language than the workspace;"
                    " import it into a new one, made with `learn init DIR`"
                )
            )
        return {} if settings.name else values
