"""What an import or an export cannot carry: counted by kind, with the first few of each named."""

from collections import Counter

from plainlearn.workspace.messages import _, deferred

EMPTY = deferred("cards that are empty in Anki")
UNREADABLE = deferred("cards that a deck cannot hold")
MERGED = deferred("cards that hide the same text as a sibling")
PLACEHOLDER = deferred("notes that only ask you to update Anki")
UNSHOWN = deferred("fields that no card shows")
SCRIPTS = deferred("note types' scripts")
SPEECH = deferred("note types' text-to-speech")
FLAGS = deferred("flags")
OTHER_DECK = deferred("cards placed apart from their siblings' deck")
FILTERED = deferred("filtered decks, whose cards are in their own decks")
EDITED = deferred("changes to notes that you have edited or deleted here")
MISSING_MEDIA = deferred("media files that are missing or of an unknown kind")
UNUSED_MEDIA = deferred("media files that no card shows")
MANUAL_ROWS = deferred("review rows that only reschedule a card")
ORPHAN_ROWS = deferred("review rows of deleted or empty cards")
PARAMETERS = deferred("sets of FSRS parameters")
LIMITS = deferred("daily limits")
_MOST_NAMED = 100


class Losses:
    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.warnings: list[str] = []
        self._named: Counter[str] = Counter()

    def add(self, kind: str, count: int = 1, name: str = "") -> None:
        if not count:
            return
        self.counts[kind] += count
        self._named[kind] += bool(name)
        if name and self._named[kind] <= _MOST_NAMED:
            self.warnings.append(_("not carried ({kind}): {name}", kind=_(kind), name=name))
