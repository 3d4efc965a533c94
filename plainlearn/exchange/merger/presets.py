"""Another program's options, as the front matter of decks and folders. What the learner has changed stays."""

import posixpath
from collections.abc import Iterator
from functools import cached_property
from typing import Any

from plainlearn.collection.collection import Collection
from plainlearn.decks.header import Header, default_header, read_front_matter
from plainlearn.exchange.incoming import Incoming, Preset
from plainlearn.exchange.merger.decks import DeckEdits
from plainlearn.exchange.merger.writer import Writer
from plainlearn.exchange.receipts import DECK_IN_ANKI, MODIFIED, NoteReceipts
from plainlearn.workspace.content import UNLIMITED
from plainlearn.workspace.deck_options import LIMITS, OPTION_NAMES, as_written
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.option_fields import option_name, value_name
from plainlearn.workspace.paths import FOLDER_OPTIONS
from plainlearn.workspace.settings import NONE, Settings

_DEFAULTS = Settings()
# The first release carried these, and reads them only from a deck's own file or the settings.
_RELEASED = (*LIMITS, "retention", "fsrs_parameters")
_STEPS = ("learning_steps", "relearning_steps")
_Values = dict[str, Any]


class PresetMerger:
    """Each file says only what it would not inherit, apart from the limits, which are each deck's own."""

    def __init__(
        self, collection: Collection, edits: DeckEdits, receipts: NoteReceipts, incoming: Incoming, settings: Settings
    ) -> None:
        """After the notes are merged. `settings` are as they will be."""
        self._collection, self._edits, self._receipts, self._report = collection, edits, receipts, incoming.report
        self._settings = settings
        self._headers: dict[str, Header] = {}
        # By file: the options that it gains, and its preset as it is remembered.
        self._changes: dict[str, _Values] = {}
        self._settled: dict[str, _Values] = {}
        decks = {file: deck for name, deck in incoming.decks.items() if deck.presets for file in edits.files_of(name)}
        self._own = set(filter(self._is_imported, decks))
        holders = {deck.presets[-1].deck for file, deck in decks.items() if file in self._own}
        for file, deck in sorted(decks.items()):
            *parents, preset = deck.presets
            if file not in self._own:
                if file in edits.added:
                    self._report.lose(deferred("options for decks that you had already"), 1, file)
                continue
            for folder, parent in reversed(list(zip(_folder_files(file), reversed(parents), strict=False))):
                self._take_folder(folder, parent, has_cards=parent.deck in holders)
            self._take(file, preset)
        if keys := dict.fromkeys(key for changes in self._changes.values() for key in changes):
            options = "; ".join(map(self._in_words, keys))
            message = _("Its decks keep these options from Anki, over the workspace's: {options}", options=options)
            self._report.remarks.append(message)

    def _in_words(self, key: str) -> str:
        """With its value, where the decks agree on a short one."""
        values = {as_written(key, changes[key]) for changes in self._changes.values() if key in changes}
        is_shown = len(values) == 1 and key != "fsrs_parameters"
        return f"{option_name(key)} ({value_name(key, values.pop())})" if is_shown else option_name(key)

    def record(self, writer: Writer) -> None:
        """An export of the first release has only the options that it imported without a receipt, and gets none."""
        beyond = {
            file: given for file, given in self._settled.items() if given.keys() - {*_RELEASED, DECK_IN_ANKI, MODIFIED}
        }
        writer.record(self._receipts.option_events(beyond))

    def _is_imported(self, file: str) -> bool:
        """Whether an import made it. The first release left no receipt for its options."""
        if file in self._receipts.options or self._edits.is_new(file):
            return True
        return file in self._files_with_notes and self._header(file).syntax == "default"

    @cached_property
    def _files_with_notes(self) -> set[str]:
        return {receipt.file for receipt in self._receipts.notes.values() if not receipt.exported}

    @cached_property
    def _others_folders(self) -> set[str]:
        """The options of these would reach a deck of the learner's own."""
        files = {card.file for card in self._edits.cards}
        return {folder for file in files if not self._is_imported(file) for folder in _folder_files(file)}

    def _take_folder(self, file: str, preset: Preset, has_cards: bool) -> None:
        if file in self._settled:
            return
        # A deck's own limits bind the decks below it already.
        left_out = ("retention", *(LIMITS if has_cards else ()))
        options = {key: value for key, value in preset.options.items() if key not in left_out}
        if file in self._receipts.options or file not in self._others_folders:
            self._take(file, preset._replace(options=options))
        elif options.keys() & LIMITS:
            self._report.lose(deferred("daily limits"), 1, preset.deck)
            self._settled[file] = {}

    def _take(self, file: str, preset: Preset) -> None:
        # A folder's file that was deleted while its decks stayed is not wanted back.
        is_fresh = self._edits.is_new(file) and file not in self._folders_with_cards
        earlier = {} if is_fresh else self._receipts.options.get(file, {})
        if type(earlier.get(MODIFIED)) is int and preset.modified < earlier[MODIFIED]:
            self._settled[file] = earlier
            return
        changes, stated = {}, self._stated(file)
        for key, value in preset.options.items():
            if key in earlier:
                is_chosen = self._in_force(file, key, before=True) != earlier[key]
                is_lost = is_chosen and value not in (earlier[key], self._in_force(file, key, before=True))
                self._report.lose(deferred("changes to options that you have set here"), is_lost, f"{file}: {key}")
            else:
                is_chosen = key in stated or (self._is_learners(key) and (not value or not is_fresh))
            # Steps that nobody has set go back to Anki as one step, so to have none must be said.
            is_unsaid = key in _STEPS and value == NONE and self._said(file, key, before=False) is None
            if not is_chosen and (is_unsaid or self._in_force(file, key, before=False) != value):
                changes[key] = value
        shown = {key: "unlimited" if value == UNLIMITED else value for key, value in changes.items()}
        if not changes or self._edits.set_front_matter(file, shown):
            self._changes[file] = changes
        else:
            self._report.lose(deferred("options for decks that you had already"), 1, file)
        given = {**preset.options, DECK_IN_ANKI: preset.deck, MODIFIED: preset.modified}
        self._settled[file] = earlier if earlier | {MODIFIED: preset.modified} == given else given

    @cached_property
    def _folders_with_cards(self) -> set[str]:
        return {folder for file in {card.file for card in self._edits.cards} for folder in _folder_files(file)}

    def _is_learners(self, key: str) -> bool:
        """Whether the workspace's setting is the learner's own choice, made over what an import would have set."""
        value = _plain(getattr(self._collection.settings, key))
        return key in _RELEASED and value != _plain(self._receipts.settings.get(key, getattr(_DEFAULTS, key)))

    def _in_force(self, file: str, key: str, before: bool) -> Any:
        """Before this import, or with what it has decided so far. A limit is in force only where it is stated."""
        said = self._said(file, key, before)
        if said is not None or key in LIMITS:
            return said
        return _plain(getattr(self._collection.settings if before else self._settings, key))

    def _said(self, file: str, key: str, before: bool) -> Any:
        for source in (file, *(() if key in LIMITS else _folder_files(file))):
            values = self._stated(source) | ({} if before else self._changes.get(source, {}))
            if key in values:
                return values[key]
        return None

    def _stated(self, file: str) -> _Values:
        deck = self._header(file).deck
        return {key: _plain(value) for key in OPTION_NAMES if (value := getattr(deck, key)) is not None}

    def _header(self, file: str) -> Header:
        if file not in self._headers:
            self._headers[file] = read_front_matter(self._edits.text(file), default_header(syntax=""), file, [])[0]
        return self._headers[file]


def _folder_files(file: str) -> Iterator[str]:
    """The files that would hold the options of the folders above it, from the nearest out."""
    while file:
        file = posixpath.dirname(file)
        yield posixpath.join(file, FOLDER_OPTIONS)


def _plain(value: object) -> Any:
    """As JSON gives it back. FSRS's own parameters are an empty list."""
    return list(value or ()) if value is None or isinstance(value, tuple) else value
