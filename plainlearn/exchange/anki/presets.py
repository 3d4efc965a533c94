"""Anki's deck options as settings and front matter, and back. An import changes no setting that the learner chose."""

from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from fsrs_rs_python import check_and_fill_parameters

from plainlearn.exchange.anki import losses
from plainlearn.exchange.anki.library import AnkiCollection
from plainlearn.exchange.anki.package import AnkiCard, Package
from plainlearn.exchange.reviews import Stage
from plainlearn.workspace import values
from plainlearn.workspace.content import Deck
from plainlearn.workspace.settings import Settings

_UNLIMITED = 9999
_OWN_PRESET = "plainlearn"
_STOCK_PRESET: Mapping[str, Any] = {"name": "Default", "new": {"perDay": 20}, "rev": {"perDay": 200}}
# Each limit's name here, as a deck's own in Anki, and as a section of its preset.
_LIMITS = (("new_per_day", "newLimit", "new"), ("reviews_per_day", "reviewLimit", "rev"))


class _Options(NamedTuple):
    limits: Mapping[str, int]
    retention: float
    parameters: tuple[float, ...]
    preset: str


class Presets:
    def __init__(self, package: Package, cards: Iterable[AnkiCard], lost: losses.Losses) -> None:
        self._package, self._lost = package, lost
        self._presets = {preset["id"]: preset for preset in package.anki.decks.all_config()}
        self._named = {deck["name"]: deck for deck in package.decks.values()}
        # A deck weighs as much as it has been studied.
        self._weights: Counter[int] = Counter()
        for card in cards:
            self._weights[card.deck] += 1 if card.stage == Stage.NEW else 1000
        self._names = {deck: package.deck_name(deck) for deck in self._weights}
        self._family = Counter(name.partition("::")[0] for name in self._names.values())
        self.settings = Settings()

    def changes(self, current: Settings, earlier: Mapping[str, Any], studied: bool) -> dict[str, Any]:
        """`earlier` is what imports have set before. Where studying has begun, the habits stay as they are."""
        wanted: dict[str, Any] = {"fsrs_parameters": list(self._commonest("parameters") or ()) or None}
        if not studied and self._weights:
            wanted |= {"retention": self._commonest("retention"), "day_starts_at": self._package.day_starts_at}
            ours = next((preset for preset in self._presets.values() if preset["name"] == _OWN_PRESET), None)
            for key, _own, part in _LIMITS:
                # Anki limits each deck by itself, where the workspace has one limit for all.
                total = ours[part]["perDay"] if ours else sum(self._options(top).limits[key] for top in self._family)
                wanted[key] = total if total < _UNLIMITED else None
        changes = {
            key: value
            for key, value in wanted.items()
            if (value is not None or key.endswith("_per_day"))
            and value not in (getattr(current, key), earlier.get(key, getattr(current, key)))
            and getattr(current, key) == earlier.get(key, Settings._field_defaults[key])
        }
        self.settings = current._replace(**changes)
        kept = {(), tuple(self.settings.fsrs_parameters or ())}
        for options in {o.parameters: o for o in map(self._options, self._names.values())}.values():
            self._lost.add(losses.PARAMETERS, options.parameters not in kept, options.preset)
        return changes

    def front_matter(self, deck: int) -> dict[str, object]:
        """Call it after `changes`."""
        name = self._names[deck]
        options, fields = self._options(name), dict[str, object]()
        for key, own in options.limits.items():
            shared = getattr(self.settings, key)
            shared = _UNLIMITED if shared is None else shared
            # A limit above the workspace's stands apart from it, so each subdeck would get the whole of its parent's.
            if own > shared and self._family[name.partition("::")[0]] > 1:
                self._lost.add(losses.LIMITS, 1, f"{name}: {key}: {own}")
            elif own != shared:
                fields[key] = own if own < _UNLIMITED else "unlimited"
        return fields | ({"retention": options.retention} if options.retention != self.settings.retention else {})

    def _commonest(self, field: str) -> Any:
        weights: Counter[Any] = Counter()
        for deck, name in self._names.items():
            if value := getattr(self._options(name), field):
                weights[value] += self._weights[deck]
        return next((value for value, _weight in weights.most_common(1)), None)

    def _options(self, name: str) -> _Options:
        """A parent's limits hold for its subdecks too."""
        deck = self._named.get(name, {})
        preset = self._presets.get(deck.get("conf")) or self._presets.get(1) or _STOCK_PRESET
        limits = {key: preset[part]["perDay"] if deck.get(own) is None else deck[own] for key, own, part in _LIMITS}
        above = self._options(name.rpartition("::")[0]).limits if "::" in name else {}
        limits = {key: min(limit, above.get(key, _UNLIMITED)) for key, limit in limits.items()}
        # A deck's own retention is a percentage.
        retention = (deck.get("desiredRetention") or 0) / 100 or preset.get("desiredRetention") or 0.9
        return _Options(limits, min(max(round(retention, 3), 0.7), 0.99), _parameters(preset), preset["name"])


def _parameters(preset: Mapping[str, Any]) -> tuple[float, ...]:
    given = preset.get("fsrsParams6") or preset.get("fsrsParams5") or preset.get("fsrsWeights") or ()
    try:
        return tuple(round(number, 6) for number in values.fsrs_parameters(list(map(str, given))) or ())
    except ValueError:
        return ()


def give_presets(anki: AnkiCollection, settings: Settings, decks: Mapping[Deck, int]) -> None:
    """The settings become one preset, and a deck's front matter its own limits and retention."""
    preset = anki.decks.add_config(_OWN_PRESET)
    preset |= {"desiredRetention": settings.retention}
    if settings.fsrs_parameters:
        preset["fsrsParams6"] = check_and_fill_parameters(list(settings.fsrs_parameters))
    for key, _own, part in _LIMITS:
        limit = getattr(settings, key)
        preset[part]["perDay"] = _UNLIMITED if limit is None else min(limit, _UNLIMITED)
    anki.decks.update_config(preset)
    ours = {number: deck for deck, number in decks.items()}
    for stored in anki.decks.all():
        stored["conf"] = preset["id"]
        if deck := ours.get(stored["id"]):
            limits = ((own, getattr(deck, key)) for key, own, _part in _LIMITS)
            stored |= {own: min(limit, _UNLIMITED) for own, limit in limits if limit is not None}
            stored["desiredRetention"] = deck.retention and round(deck.retention * 100)
        anki.decks.update_dict(stored)
