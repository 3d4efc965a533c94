"""The daily limits: which of them bind a deck, and what is left of each."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from plainlearn.collection.agenda import Agenda, Extra
from plainlearn.workspace.content import UNLIMITED, Deck
from plainlearn.workspace.settings import Settings

# A limit goes by the name of its deck or folder. The workspace's has none.
Owner = str | None
# The limit that an exam sets goes by this and its date.
EXAM = "\0"


def levels(name: str) -> list[str]:
    """A deck's parents from the top down, and then itself: `a`, `a/b` and `a/b/c`."""
    parts = name.replace("::", "/").split("/")
    return ["/".join(parts[:count]) for count in range(1, len(parts) + 1)]


def is_within(name: str, parent: str) -> bool:
    return not parent or f"{levels(name)[-1]}/".casefold().startswith(f"{levels(parent)[-1]}/".casefold())


class Limits:
    """One kind of daily limit, for the workspace, its folders and its decks."""

    def __init__(self, key: str, agenda: Agenda, settings: Settings, extras: Iterable[Extra] = ()) -> None:
        shared = getattr(settings, key)
        self.sizes: dict[Owner, int] = {None: UNLIMITED if shared is None else shared}
        self.extras = [(extra.deck, count) for extra in extras if (count := getattr(extra, key)) > 0]
        # A deck draws on its own addition before one that other decks could use.
        self.extras.sort(key=lambda extra: -len(extra[0]))
        self._from_top = settings.limits_from_top
        self._decks: dict[str, Deck] = {}
        self._folders: dict[str, dict[str, None]] = {}
        self._exams: dict[str, str] = {}
        for deck in agenda.decks_with_options.values():
            self._decks[deck.name] = deck
            self._set(levels(deck.name)[-1], getattr(deck, key))
            for limits in deck.folder_limits:
                if (size := getattr(limits, key)) is not None:
                    self._set(limits.folder, size)
                    self._folders.setdefault(deck.name, {})[limits.folder] = None

    @property
    def is_shared(self) -> bool:
        """Whether all decks are alike."""
        return len(self.sizes) == 1 and not any(deck for deck, _count in self.extras)

    def usual(self, decks: Iterable[str]) -> int:
        """The most that one of these decks may have in a day, or 0 if none has a limit."""
        sizes = (min(self.sizes[owner] for owner in self.owners(deck)) for deck in decks)
        return max((size for size in sizes if size < UNLIMITED), default=0)

    def set_for_exam(self, day: date, decks: Iterable[str], size: int) -> None:
        """These decks share this limit, and no other binds them."""
        self.sizes[owner := f"{EXAM}{day}"] = size
        self._exams |= dict.fromkeys(decks, owner)

    def owners(self, deck: str | None, chosen: Sequence[str] = ()) -> tuple[Owner, ...]:
        """Whose limits bind a deck, from the top down. A topmost one above the workspace's stands in its place."""
        if deck is None or len(self.sizes) == 1:
            return (None,)
        if deck in self._exams:
            return (self._exams[deck],)
        named = {*self._folders.get(deck, ()), *(level for level in levels(deck) if level in self.sizes)}
        own = levels(deck)[-1]
        every = sorted(named, key=lambda owner: (owner == own, len(owner), owner))
        binding = every if self._from_top else self._below_choice(deck, every, chosen)
        is_apart = any(self.sizes[owner] > self.sizes[None] for owner in (*every[:1], *binding[:1]))
        return (*binding,) if is_apart else (None, *binding)

    def _below_choice(self, deck: str, owners: list[str], chosen: Sequence[str]) -> list[str]:
        """As in Anki, the limits start from the deck that was chosen. One that has none takes the nearest above it."""
        own, path = levels(deck)[-1], self._decks[deck].path if deck in self._decks else deck
        labels = [_marked(own), _marked(path)]
        starts = []
        for name in map(_marked, chosen):
            if any(name in label for label in labels):
                below = [n for n, owner in enumerate(owners) if name in _marked(owner) or owner == own]
                first = below[0] if below else len(owners)
                own_labels = [] if not below else labels if owners[first] == own else [_marked(owners[first])]
                starts.append(first if any(label.endswith(name) for label in own_labels) else max(first - 1, 0))
        return owners[min(starts, default=0) :]

    def _set(self, owner: str, size: int | None) -> None:
        if size is not None:
            self.sizes[owner] = min(size, self.sizes.get(owner, UNLIMITED))


def _marked(name: str) -> str:
    return f"/{name.casefold()}/"


class Allowance:
    """What is left of one kind of limit. Cards added for today are taken once a limit is reached."""

    def __init__(self, limits: Limits, chosen: Sequence[str], used: Mapping[str | None, int]) -> None:
        self._limits, self._chosen = limits, chosen
        self._left = dict(limits.sizes)
        self._extra = [count for _deck, count in limits.extras]
        self._groups: dict[str | None, tuple[tuple[Owner, ...], tuple[int, ...]]] = {}
        for deck, count in used.items():
            self._spend(deck, count - self.take(deck, count))

    def group(self, deck: str | None) -> tuple[tuple[Owner, ...], tuple[int, ...]]:
        """The limits and additions that a deck draws on. Decks with the same run out together."""
        if deck not in self._groups:
            extras = (n for n, (parent, _count) in enumerate(self._limits.extras) if is_within(deck or "", parent))
            self._groups[deck] = self._limits.owners(deck, self._chosen), tuple(extras)
        return self._groups[deck]

    def sizes(self, deck: str) -> dict[Owner, int]:
        """The limits that bind a deck, as they are before any card is taken."""
        return {owner: size for owner in self.group(deck)[0] if (size := self._limits.sizes[owner]) < UNLIMITED}

    def room(self, deck: str | None) -> int:
        owners, extras = self.group(deck)
        return max(min(map(self._left.__getitem__, owners)), 0) + sum(map(self._extra.__getitem__, extras))

    def take(self, deck: str | None, wanted: int = 1) -> int:
        owners, extras = self.group(deck)
        granted = max(min(wanted, *map(self._left.__getitem__, owners)), 0)
        self._spend(deck, granted)
        for number in extras:
            more = min(wanted - granted, self._extra[number])
            self._extra[number] -= more
            granted += more
        return granted

    def tightest(self, deck: str) -> tuple[Owner, int]:
        """The limit that leaves a deck least, or the innermost of several, and its size."""
        owner = min(reversed(self.group(deck)[0]), key=lambda owner: max(self._left[owner], 0))
        return owner, self._limits.sizes[owner]

    def _spend(self, deck: str | None, count: int) -> None:
        for owner in self.group(deck)[0]:
            self._left[owner] -= count
