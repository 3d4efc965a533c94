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
# For steps, easy days or an exam date, also where a folder or the workspace has some.
NONE = "none"
STEP_UNITS = {"s": 1, "m": 60, "h": 3600, "d": 86400}
MOST_STEPS = 100
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
DAY_LOADS = {"normal": 1.0, "reduced": 0.5, "minimum": 0.0}
# A card that is `learning` waits for a step of a day or more. One whose step is shorter is never buried.
SIBLING_KINDS = ("new", "review", "learning")
NEW_ORDERS = ("file", "reverse", "random", "random_notes")
REVIEW_ORDERS = (
    "due", "random", "deck", "file", "reverse", "shortest_interval", "longest_interval", "hardest", "easiest",
    "lowest_recall", "highest_recall",
)  # fmt: skip
NEW_POSITIONS = ("after", "before", "mixed")
LEECH_ACTIONS = ("flag", "suspend")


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
    # These are as a person writes them. `deck_options` gives their meaning.
    learning_steps: str = NONE
    relearning_steps: str = NONE
    maximum_interval: int = 36500
    bury_siblings: bool | str = True
    easy_days: str = NONE
    load_balance: bool = False
    new_order: str = "file"
    review_order: str = "due"
    new_position: str = "after"
    new_ignore_review_limit: bool = True
    leech_action: str = "flag"
    exam_date: str = NONE
    learn_ahead: str = "20m"
    limits_from_top: bool = False

    @property
    def own_language(self) -> str:
        """The learner's language: Chinese for a learner of English, and otherwise English, unless set."""
        return self.native_language or ("zh" if self.target_language == "en" else "en")
