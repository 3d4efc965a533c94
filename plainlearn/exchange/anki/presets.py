"""Anki's decks and presets as our options, and our options as presets."""

import json
from collections import Counter
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from datetime import UTC, datetime
from typing import Any, NamedTuple

from fsrs_rs_python import DEFAULT_PARAMETERS, FSRS, check_and_fill_parameters

from plainlearn.exchange.anki.package import AnkiCard, AnkiCollection, DeckId, day_start_of
from plainlearn.exchange.incoming import NO_LIMIT, LimitChange, NewDeck, Preset, Presets
from plainlearn.exchange.notes import deck_path
from plainlearn.exchange.transfer import Report
from plainlearn.workspace.content import UNLIMITED, Deck, FolderLimits
from plainlearn.workspace.deck_options import Options, easy_days_text, options_for, steps_text
from plainlearn.workspace.messages import deferred
from plainlearn.workspace.paths import FOLDER_OPTIONS, OWN_FOLDERS
from plainlearn.workspace.settings import MOST_STEPS, NONE, SIBLING_KINDS, Settings
from plainlearn.workspace.settings_file import PARSERS

# The preset that holds a workspace's settings. It is also the key under which each preset of an export keeps our
# options as they were typed, since Anki has no place for some.
OWN_PRESET = "plainlearn"
# Each daily limit's name here, as a deck's own in Anki, and as a section of its preset.
_LIMITS = (("new_per_day", "newLimit", "new"), ("reviews_per_day", "reviewLimit", "rev"))
# By our name: the key in a preset, and what each of its numbers means here. An export takes the first that fits.
_CHOICES = {
    "new_order": (
        "newGatherPriority",
        {0: "file", 1: "file", 2: "reverse", 3: "random_notes", 4: "random", 5: "random_notes"},
    ),
    "review_order": (
        "reviewOrder",
        {
            0: "due", 1: "due", 2: "deck", 3: "shortest_interval", 4: "longest_interval", 5: "hardest", 6: "easiest",
            7: "lowest_recall", 8: "random", 9: "file", 10: "reverse", 11: "highest_recall", 12: "lowest_recall",
        },
    ),
    "new_position": ("newMix", {0: "mixed", 1: "after", 2: "before"}),
}  # fmt: skip
_LEECH_ACTIONS = ("suspend", "flag")
# What has no counterpart here, by its label in Anki. Each is 0 until someone changes it.
_LEFT_OUT = {
    "newSortOrder": "New card sort order",
    "interdayLearningMix": "Interday learning/review order",
    "secondsToShowQuestion": "Seconds to show question for",
    "secondsToShowAnswer": "Seconds to show answer for",
    "timer": "Show on-screen timer",
}
# These tune SM-2, whose place FSRS takes here. By section and key: the usual value, and the label.
_OF_SM2 = {
    ("new", "initialFactor"): (2500, "Starting ease"),
    ("rev", "ease4"): (1.3, "Easy bonus"),
    ("rev", "ivlFct"): (1, "Interval modifier"),
    ("rev", "hardFactor"): (1.2, "Hard interval"),
    ("lapse", "mult"): (0, "New interval"),
    ("lapse", "minInt"): (1, "Minimum interval"),
}
_LOST_OPTIONS = deferred("options that have no counterpart here")
# Without steps, a card that fails here returns after ten minutes, and any pass ends its learning.
_LIKE_NO_STEPS = (600,)
_DEFAULTS = Settings()
_Stored = Mapping[str, Any]


class Scheduling(NamedTuple):
    """What a preset says about how its cards' logs and states are to be read."""

    model: FSRS
    past_retention: float
    # In milliseconds: ratings before it are left out of the memory.
    cutoff: int
    # How many there are.
    learning_steps: int
    relearning_steps: int


class Decks:
    """The decks that hold cards, and their options."""

    def __init__(self, anki: AnkiCollection, cards: Sequence[AnkiCard], report: Report) -> None:
        stored = {deck["id"]: deck for deck in anki.decks.all()}
        self._named = {deck["name"]: deck for deck in stored.values()}
        self._presets = {preset["id"]: preset for preset in anki.decks.all_config()}
        self._presets.setdefault(1, json.loads(anki._backend.new_deck_config_legacy()))
        self._config, self._day_start = anki.all_config(), day_start_of(anki)
        self._report = report
        self._options: dict[int, Mapping[str, Any]] = {}
        # A deck weighs as much as it has been studied.
        self._weights = Counter([card.deck for card in cards])
        for deck, studied in Counter([card.deck for card in cards if not card.is_new]).items():
            self._weights[deck] += 999 * studied
        self.names = {deck: str(stored[deck]["name"]) if deck in stored else "Default" for deck in self._weights}

    def new_deck(self, name: str, folder: str | None) -> NewDeck:
        above, levels = [folder] if folder else [], name.split("::")
        path = deck_path("/".join([*above, *map(_level, levels)]))
        if path.partition("/")[0] in (*OWN_FOLDERS, "decks") and "/" in path:
            path = f"_{path}"
        presets = [self._preset("::".join(levels[:depth])) for depth in range(1, len(levels) + 1)]
        return NewDeck("/".join([*above, *levels]), path, presets=presets)

    def limit_changes(self, day: int, folder: str | None) -> Iterator[LimitChange]:
        """For each deck that has cards in or below it, on Anki's day of this number."""
        names = self._with_parents()
        # A deck's counts include those of the decks below it.
        studied = {name: self._studied(name, day) for name in names}
        own = {name: Counter(counts) for name, counts in studied.items()}
        for name in names:
            if parent := name.rpartition("::")[0]:
                own[parent].subtract(studied[name])
        for name in sorted(names):
            deck, options, changes = self._named.get(name, {}), self._preset(name).options, []
            for key, field, _part in _LIMITS:
                raised = deck.get(f"{field}Today")
                is_raised = raised and raised["today"] == day and options.get(key, UNLIMITED) != UNLIMITED
                changes.append((raised["limit"] - options[key] if raised and is_raised else 0) - own[name][key])
            yield LimitChange("/".join([*([folder] if folder else []), *name.split("::")]), *changes)

    def _studied(self, name: str, day: int) -> dict[str, int]:
        deck = self._named.get(name, {})
        new, reviews = (count * (on == day) for on, count in (deck.get(k, (0, 0)) for k in ("newToday", "revToday")))
        is_apart = self._config.get("newCardsIgnoreReviewLimit") is True
        return {"new_per_day": new, "reviews_per_day": reviews + (0 if is_apart else new)}

    def scheduling(self) -> dict[int, Scheduling]:
        used = {deck: self._stored(name) for deck, name in self.names.items()}
        made = {id_: _scheduling(preset) for id_, preset in {preset["id"]: preset for preset in used.values()}.items()}
        return {deck: made[preset["id"]] for deck, preset in used.items()}

    def settings(self) -> Presets:
        if not self.names:
            return Presets((), {}, {})
        habits: dict[str, object] = {"retention": self._commonest("retention")}
        habits |= {"day_starts_at": self._day_start} if self._day_start else {}
        habits |= {"limits_from_top": True} if self._config.get("applyAllParentLimits") is True else {}
        if type(ahead := self._config.get("collapseTime")) is int:
            habits |= _checked({"learn_ahead": steps_text([ahead]) if ahead > 0 else NONE}, self._report, "Anki")
        ours = next((preset for preset in self._presets.values() if preset["name"] == OWN_PRESET), None)
        limits = {key: {"": ours[part]["perDay"]} if ours else self._most(key) for key, _own, part in _LIMITS}
        return Presets(self._commonest("fsrs_parameters") or (), habits, limits)

    def _most(self, key: str) -> dict[str, int]:
        """By top-level deck. Unless limits start from the top, choosing each subdeck in turn gives all of theirs."""
        below, most = Counter[str](), {}
        for name in sorted(self._with_parents(), key=len, reverse=True):
            most[name] = self._preset(name).options.get(key, UNLIMITED)
            if self._config.get("applyAllParentLimits") is not True:
                most[name] = max(most[name], below[name] + most[name] * (name in self.names.values()))
            below[name.rpartition("::")[0]] += most[name]
        return {name: limit for name, limit in most.items() if "::" not in name}

    def _with_parents(self) -> set[str]:
        levels = (name.split("::") for name in self.names.values())
        return {"::".join(own[:depth]) for own in levels for depth in range(1, len(own) + 1)}

    def _commonest(self, key: str) -> Any:
        weights: Counter[object] = Counter()
        for deck, name in self.names.items():
            if value := self._preset(name).options.get(key):
                weights[tuple(value) if isinstance(value, list) else value] += self._weights[deck]
        return next((value for value, _weight in weights.most_common(1)), None)

    def _stored(self, name: str) -> _Stored:
        return self._presets.get(self._named.get(name, {}).get("conf")) or self._presets[1]

    def _preset(self, name: str) -> Preset:
        deck, preset = self._named.get(name, {}), self._stored(name)
        if preset["id"] not in self._options:
            self._options[preset["id"]] = self._shared_options(preset)
        options = dict(self._options[preset["id"]])
        for key, own, part in _LIMITS:
            # The limits in a preset of ours are the workspace's.
            if (limit := deck.get(own)) is not None or not _is_ours(preset):
                limit = preset[part]["perDay"] if limit is None else limit
                options[key] = limit if limit < NO_LIMIT else UNLIMITED
        if percent := deck.get("desiredRetention"):
            options["retention"] = _retention(percent / 100)
        return Preset(name, options, max(int(preset["mod"]), int(deck.get("mod", 0))))

    def _shared_options(self, preset: _Stored) -> Mapping[str, Any]:
        options, name = _options_in(preset), preset["name"]
        if not _is_ours(preset):
            options["load_balance"] = self._config.get("loadBalancerEnabled") is not False
            options["new_ignore_review_limit"] = self._config.get("newCardsIgnoreReviewLimit") is True
            # Anki heeds them only while it balances the load.
            options |= {} if options["load_balance"] else {"easy_days": NONE}
        elif isinstance(typed := preset.get(OWN_PRESET), dict):
            typed = _checked({key: value for key, value in typed.items() if key in Options._fields}, self._report, name)
            given = _options_in(_filled(preset, _DEFAULTS._replace(**typed), typed))
            edited = {key: value for key, value in options.items() if value != given[key]}
            options = {"retention": options["retention"], **typed, **edited}
        else:
            options = {key: options[key] for key in ("retention", "fsrs_parameters")}
        for label in _left_out(preset, uses_fsrs=self._config.get("fsrs") is True):
            self._report.lose(_LOST_OPTIONS, 1, f"{name}: {label}")
        return _checked(options, self._report, name)


def _left_out(preset: _Stored, uses_fsrs: bool) -> Iterator[str]:
    yield from (label for key, label in _LEFT_OUT.items() if preset.get(key))
    if not uses_fsrs:
        yield from (label for (part, key), (usual, label) in _OF_SM2.items() if preset[part].get(key, usual) != usual)
        intervals = zip(preset["new"]["ints"], (1, 4), ("Graduating interval", "Easy interval"), strict=False)
        yield from (label for days, usual, label in intervals if days != usual)


def _is_ours(preset: _Stored) -> bool:
    return bool(preset["name"] == OWN_PRESET or OWN_PRESET in preset)


def _level(name: str) -> str:
    """A slash would start a folder, and a suffix would choose the kind of file."""
    name = name.replace("/", "-").replace(": ", " - ").replace("?", "")[:55]
    if f"{name}.md" == FOLDER_OPTIONS:
        return f"{name}_"
    return name.replace(".", "_") if name.lower().endswith((".md", ".markdown", ".yaml", ".yml")) else name or "_"


def _options_in(preset: _Stored) -> dict[str, Any]:
    """As our settings would hold them, but unchecked."""
    new, review, lapse = preset["new"], preset["rev"], preset["lapse"]
    buries = (new["bury"], review["bury"], preset.get("buryInterdayLearning"))
    return {
        "retention": _retention(preset.get("desiredRetention") or 0.9),
        "learning_steps": _steps(new["delays"]),
        "relearning_steps": _steps(lapse["delays"]),
        "maximum_interval": max(review["maxIvl"], 1),
        "bury_siblings": " ".join(kind for kind, is_on in zip(SIBLING_KINDS, buries, strict=True) if is_on) or False,
        "easy_days": easy_days_text(preset.get("easyDaysPercentages") or ()),
        **{name: meanings.get(preset.get(key, 0), preset.get(key)) for name, (key, meanings) in _CHOICES.items()},
        "leech_lapses": lapse["leechFails"] or NO_LIMIT,
        "leech_action": _LEECH_ACTIONS[bool(lapse["leechAction"])],
        "fsrs_parameters": _parameters(preset),
    }


def _steps(minutes: Sequence[float | None]) -> str:
    return steps_text([60 * (step or 0) for step in minutes])


def _retention(share: float) -> float:
    return min(max(round(share, 3), 0.7), 0.99)


def _parameters(preset: _Stored) -> list[float]:
    given = preset.get("fsrsParams6") or preset.get("fsrsParams5") or preset.get("fsrsWeights") or ()
    return [round(number or 0, 6) for number in given]


def _checked(options: Mapping[str, Any], report: Report, preset: str) -> dict[str, Any]:
    """Each as it would be read from a file. One that no file could hold is reported."""
    checked = {}
    for key, value in options.items():
        try:
            parsed = PARSERS[key](list(map(str, value)) if isinstance(value, list) else str(value))
            checked[key] = [] if parsed is None else parsed
        except ValueError:
            report.lose(_LOST_OPTIONS, 1, f"{preset}: {key}: {str(value)[:60]}")
    return checked


def _scheduling(preset: _Stored) -> Scheduling:
    parameters = _checked({"fsrs_parameters": _parameters(preset)}, Report(), "").get("fsrs_parameters")
    cutoff = 0
    with suppress(ValueError):
        day = datetime.strptime(preset.get("ignoreRevlogsBeforeDate") or "", "%Y-%m-%d")
        cutoff = round(day.replace(tzinfo=UTC).timestamp() * 1000)
    return Scheduling(
        FSRS(check_and_fill_parameters(parameters or list(DEFAULT_PARAMETERS))),
        min(max(preset.get("sm2Retention") or 0.9, 0.5), 0.99),
        cutoff,
        *(min(len(preset[part]["delays"]), MOST_STEPS) for part in ("new", "lapse")),
    )


def give_presets(anki: AnkiCollection, settings: Settings, decks: Mapping[Deck, int]) -> None:
    """The settings become one preset, and each other set of options one more. A deck keeps its own limits."""
    presets: dict[str, int] = {}

    def preset_for(deck: Deck, name: str) -> int:
        typed = dict(_typed(deck, settings))
        if (key := json.dumps(typed)) not in presets:
            preset = _filled(anki.decks.add_config(name), settings._replace(**typed), typed.keys())
            anki.decks.update_config(preset | {OWN_PRESET: typed})
            presets[key] = preset["id"]
        return presets[key]

    shared = preset_for(Deck("", ""), OWN_PRESET)
    ours = {number: deck for deck, number in decks.items()}
    limits: dict[int, Deck | FolderLimits] = {}
    # Anki takes the order of a sitting from the deck that is chosen, so a parent needs a preset too.
    below: dict[int, Deck] = {}
    for number, deck in ours.items():
        parents = [parent["id"] for parent in anki.decks.parents(DeckId(number))]
        below = dict.fromkeys(parents, deck) | below
        for folder in deck.folder_limits:
            if 0 < (height := deck.path.count("/") - folder.folder.count("/")) <= len(parents):
                limits[parents[-height]] = folder
    for stored in anki.decks.all():
        number = stored["id"]
        model = ours.get(number) or below.get(number)
        stored["conf"] = preset_for(model, f"{OWN_PRESET}: {stored['name']}") if model else shared
        for key, own, _part in _LIMITS:
            given = [getattr(one, key) for one in (ours.get(number), limits.get(number)) if one]
            stored[own] = min((min(limit, NO_LIMIT) for limit in given if limit is not None), default=None)
        anki.decks.update_dict(stored)


def _typed(deck: Deck, settings: Settings) -> Iterator[tuple[str, Any]]:
    """The options that the deck or the workspace sets."""
    for key in Options._fields:
        if (value := getattr(deck, key)) is not None or (value := getattr(settings, key)) != getattr(_DEFAULTS, key):
            yield key, list(value) if isinstance(value, tuple) else value


def _filled(blank: _Stored, settings: Settings, typed: Container[str]) -> dict[str, Any]:
    """A preset with these settings. `typed` names those that someone chose."""
    preset, options = deepcopy(dict(blank)), options_for(Deck("", ""), settings)
    for key, _own, part in _LIMITS:
        limit = getattr(settings, key)
        preset[part]["perDay"] = NO_LIMIT if limit is None else min(limit, NO_LIMIT)
    for key, part in (("learning_steps", "new"), ("relearning_steps", "lapse")):
        preset[part]["delays"] = [step / 60 for step in (getattr(options, key) if key in typed else _LIKE_NO_STEPS)]
    buries = (kind in options.bury_siblings for kind in SIBLING_KINDS)
    preset["new"]["bury"], preset["rev"]["bury"], preset["buryInterdayLearning"] = buries
    preset["rev"]["maxIvl"] = options.maximum_interval
    preset["lapse"]["leechFails"] = min(options.leech_lapses, NO_LIMIT)
    preset["lapse"]["leechAction"] = _LEECH_ACTIONS.index(options.leech_action)
    for name, (key, meanings) in _CHOICES.items():
        preset[key] = next(number for number, meaning in meanings.items() if meaning == getattr(options, name))
    parameters = list(options.fsrs_parameters)
    return preset | {
        "desiredRetention": options.retention,
        "easyDaysPercentages": list(options.easy_days or [1.0] * 7),
        "fsrsParams6": parameters and check_and_fill_parameters(parameters),
    }
