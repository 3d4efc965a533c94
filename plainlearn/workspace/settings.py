"""The settings of a workspace, as values. `settings_file` reads and writes them."""

from collections.abc import Sequence
from typing import NamedTuple

FORMAT = 1
SCHEDULERS = ("fsrs", "ladder", "sm2", "steps")
SYNTAXES = ("default", "hashcards", "obsidian")
LEVELS = ("A1", "A2", "B1", "B2", "C1", "C2")
CURVES = {
    "default": (1, 3, 7, 14, 30, 60),
    "quick": (1, 2, 4, 8, 16),
    "extended": (1, 4, 10, 21, 45, 90),
}


class Settings(NamedTuple):
    format: int = FORMAT
    language: str | None = None
    decks: Sequence[str] | None = None
    syntax: str = "default"
    daily_target: int = 15
    new_per_day: int | None = 10
    reviews_per_day: int | None = None
    day_starts_at: str = "04:00"
    leech_lapses: int = 8
    scheduler: str = "fsrs"
    retention: float = 0.9
    fsrs_parameters: Sequence[float] | None = None
    curve: str | Sequence[int] = "default"
    target_language: str = "en"
    native_language: str | None = None
    level: str | None = None
    name: str | None = None
    target_level: str | None = None
    exam: str | None = None
    daily_minutes: int = 20
    spelling_cards: bool = False
    auto_sync: bool = False
    reminder: str = "0 8 * * *"
    timezone: str | None = None
    push_device: str | None = None

    @property
    def own_language(self) -> str:
        """The learner's language: Chinese for a learner of English, and otherwise English, unless set."""
        return self.native_language or ("zh" if self.target_language == "en" else "en")
