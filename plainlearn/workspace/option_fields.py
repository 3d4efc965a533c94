"""The options in plain words: in groups, each with a name, a line that explains it, and any choices."""
# ruff: noqa: E501

from collections.abc import Mapping
from typing import NamedTuple

from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.settings import LEVELS


class Field(NamedTuple):
    label: str
    help: str
    # By the value as it is written.
    choices: Mapping[str, str] = {}


_SWITCH = {"true": deferred("Yes"), "false": deferred("No")}
# Values that are words, in fields that also take other values.
_WORDS = _SWITCH | {"unlimited": deferred("unlimited"), "none": deferred("none")}
_LEVELS = {level: level for level in LEVELS}

# fmt: off
OPTIONS: dict[str, dict[str, Field]] = {
    deferred("Each day"): {
        "new_per_day": Field(deferred("New cards a day"), deferred("How many cards you start in a day: a number, or unlimited.")),
        "reviews_per_day": Field(deferred("Reviews a day"), deferred("The most due cards that a day shows: a number, or unlimited.")),
        "new_ignore_review_limit": Field(deferred("New cards despite a backlog"), deferred("With No, new cards count toward the limit of reviews too."), _SWITCH),
        "exam_date": Field(deferred("Exam date"), deferred("Nothing is scheduled past this day, such as 2027-06-14, and new cards are paced to it.")),
    },
    deferred("Scheduling"): {
        "scheduler": Field(deferred("Scheduler"), deferred("What decides when a card comes back."), {
            "fsrs": "FSRS", "ladder": deferred("Ladder of days"), "sm2": "SM-2", "steps": deferred("Fixed steps"),
        }),
        "retention": Field(deferred("Target retention"), deferred("For FSRS, the share that you want to recall, from 0.7 to 0.99. More takes more reviews.")),
        "learning_steps": Field(deferred("Learning steps"), deferred("For FSRS, the waits of a new card, such as 1m 10m, or none.")),
        "relearning_steps": Field(deferred("Relearning steps"), deferred("For FSRS, the waits of a forgotten card, such as 10m, or none.")),
        "maximum_interval": Field(deferred("Longest interval"), deferred("The most days that a rating puts a card off.")),
        "load_balance": Field(deferred("Even out the days"), deferred("A card goes to the lightest day near its interval."), _SWITCH),
        "easy_days": Field(deferred("Easy days"), deferred("Weekdays with fewer reviews, such as sat sun, or sat=reduced sun=minimum.")),
        "curve": Field(deferred("Days of the ladder"), deferred("For the ladder: default, quick, extended, or days such as 1, 3, 7.")),
        "fsrs_parameters": Field(deferred("FSRS parameters"), deferred("The weights that `learn optimize` fits to your history. [] stands for FSRS's own.")),
    },
    deferred("Order"): {
        "new_order": Field(deferred("Order of new cards"), deferred("Which new cards are started first."), {
            "file": deferred("In the files' order"), "reverse": deferred("Last in the file first"),
            "random": deferred("At random"), "random_notes": deferred("At random, siblings together"),
        }),
        "review_order": Field(deferred("Order of reviews"), deferred("Which due cards come first."), {
            "due": deferred("By due day"), "random": deferred("At random"), "deck": deferred("By deck"),
            "file": deferred("In the files' order"), "reverse": deferred("Last in the file first"),
            "shortest_interval": deferred("Shortest interval first"),
            "longest_interval": deferred("Longest interval first"), "hardest": deferred("Hardest first"),
            "easiest": deferred("Easiest first"), "lowest_recall": deferred("Least likely recalled first"),
            "highest_recall": deferred("Most likely recalled first"),
        }),
        "new_position": Field(deferred("Place of new cards"), deferred("Where they come among the day's reviews."), {
            "after": deferred("After the reviews"), "before": deferred("Before the reviews"),
            "mixed": deferred("Mixed among them"),
        }),
        "bury_siblings": Field(deferred("Siblings wait a day"), deferred("Cards from one text come on different days: Yes, No, or some of new review learning.")),
    },
    deferred("Leeches"): {
        "leech_lapses": Field(deferred("Lapses that make a leech"), deferred("A card that you forget this often is named, so that you can reword it.")),
        "leech_action": Field(deferred("What happens to a leech"), deferred("It can also leave the queue until you unsuspend it."), {
            "flag": deferred("It is only named"), "suspend": deferred("It is suspended"),
        }),
    },
}

# Only the workspace has these.
SETTINGS: dict[str, dict[str, Field]] = {
    deferred("You"): {
        "language": Field(deferred("Language of the pages"), deferred("Without one, the pages follow your browser."), {"en": "English", "zh": "中文"}),
        "name": Field(deferred("Your name"), deferred("Practice and reports use it.")),
        "target_language": Field(deferred("Language that you learn"), deferred("A name or a code, such as en, zh or nl.")),
        "native_language": Field(deferred("Your own language"), deferred("Meanings are given in it. Without one, it is Chinese for a learner of English, and else English.")),
        "level": Field(deferred("Your level"), deferred("It decides which words count as known, and how hard exercises are."), _LEVELS),
        "daily_minutes": Field(deferred("Minutes a day"), deferred("How long a day's practice is.")),
    },
    deferred("The whole workspace"): {
        "day_starts_at": Field(deferred("A day starts at"), deferred("Studying before this time, such as 04:00, counts for the day before.")),
        "learn_ahead": Field(deferred("Show steps early"), deferred("With nothing else left, a card in a step may come this much early, such as 20m.")),
        "limits_from_top": Field(deferred("Folders' limits always hold"), deferred("A folder's daily limits also bind a deck in it that you study by itself."), _SWITCH),
        "spelling_cards": Field(deferred("Spelling cards"), deferred("Each saved word also gets a card on which you type it."), _SWITCH),
        "auto_sync": Field(deferred("Sync by itself"), deferred("Sync with git before and after studying."), _SWITCH),
    },
}
# fmt: on
_FIELDS = {key: field for fields in (OPTIONS | SETTINGS).values() for key, field in fields.items()}


def option_name(key: str) -> str:
    return _(_FIELDS[key].label) if key in _FIELDS else key


def value_name(key: str, text: str) -> str:
    """A written value in the language of messages."""
    names = (_FIELDS[key].choices if key in _FIELDS else None) or ({} if key == "name" else _WORDS)
    return _(names[text]) if text in names else text


def value_named(key: str, typed: str) -> str:
    """The written value for what was typed into a field."""
    return next((word for word in _WORDS if value_name(key, word) == typed), typed)
