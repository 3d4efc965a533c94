"""The learner: who they are, and their skills, streak, level and achievements.

docs/reference/practice.md has the formulas.
"""

from collections.abc import Callable, Mapping
from datetime import timedelta
from statistics import fmean
from typing import NamedTuple

from plainlearn.collection.collection import Collection
from plainlearn.collection.statistics import Statistics
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.practice.exercises import SKILLS
from plainlearn.practice.pack import Pack, in_language, load_pack
from plainlearn.practice.progress import MOST_MASTERY, Progress, Score, day_of, mapping, number, records, total
from plainlearn.proofreading.remarks import PATTERNS, pattern_name
from plainlearn.review.stats import streak
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.errors import Problem, UsageError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import LEVELS
from plainlearn.workspace.settings_file import change_settings, parse_setting
from plainlearn.workspace.values import band_in

# For mastery 1 to 5: the sittings, and the accuracy.
_SKILL_STEPS = ((1, 0), (3, 0.5), (5, 0.65), (10, 0.8), (20, 0.9))
_SOLID, _FOCUS_DAYS = 3, 30
_SITTINGS, _STREAKS = (1, 10, 50, 100), (3, 7, 30, 100)


class Skill(NamedTuple):
    sessions: int
    score: Score
    last_practiced: StudyDay | None
    # The sessions in which none of its answers was a first try.
    unchecked: int = 0

    @property
    def mastery(self) -> int:
        checked = self.sessions - self.unchecked
        return sum(checked >= least and (self.score.accuracy or 0) >= share for least, share in _SKILL_STEPS)


class Period(NamedTuple):
    start: StudyDay
    sessions: int
    score: Score


class Achievement(NamedTuple):
    id: str
    name: str
    earned: StudyDay | None


class Proficiency:
    def __init__(self, collection: Collection, progress: Progress, pack: Pack) -> None:
        self._collection, self.progress, self._pack = collection, progress, pack
        self.settings, self.today = collection.settings, collection.today()
        self.sessions = sorted(progress.sessions.values(), key=lambda session: session.day)
        streaks: dict[StudyDay, int] = {}
        for session in self.sessions:
            session.streak_day = streaks[session.day] = streaks.get(session.day - timedelta(days=1), 0) + 1

    @property
    def level(self) -> str:
        return self.settings.level or LEVELS[0]

    @property
    def next_level(self) -> str:
        return LEVELS[min(LEVELS.index(self.level) + 1, len(LEVELS) - 1)]

    def streak(self) -> int:
        days, statistics = {session.day for session in self.sessions}, Statistics(self._collection)
        return streak(lambda day: day in days or statistics.studied_on(day), self.today)

    def skills(self) -> dict[str, Skill]:
        skills = dict.fromkeys(SKILLS, Skill(0, Score(), None))
        timed = mapping(self.progress.imported.get("mastery_db", {}).get("skills"))
        for name, given in mapping(self.progress.imported.get("progress_db", {}).get("skill_progress")).items():
            given = mapping(given)
            sittings, exercises, correct = (
                int(number(given.get(key))) for key in ("sessions", "exercises_completed", "correct_count")
            )
            minutes = number(mapping(timed.get(name)).get("total_practice_time"))
            skills[name] = Skill(sittings, Score(exercises, correct, minutes), day_of(given.get("last_practiced")))
        for session in self.sessions:
            for name, score in session.skills.items():
                before = skills.get(name, Skill(0, Score(), None))
                unchecked = before.unchecked + (score.exercises > 0 and not score.first_tries)
                skills[name] = Skill(before.sessions + 1, total([before.score, score]), session.day, unchecked)
        return skills

    def level_progress(self) -> int:
        """A percentage: half from the level's patterns, and half from the four skills."""
        skills = self.skills()
        parts = [fmean(skills[name].mastery for name in SKILLS) / len(_SKILL_STEPS)]
        if patterns := [pattern.id for pattern in self._pack.patterns if pattern.level == self.level]:
            parts.append(fmean(min(self.progress.pattern(id_).mastery / _SOLID, 1) for id_ in patterns))
        return round(100 * fmean(parts))

    def level_line(self) -> str:
        share = self.level_progress()
        return _("Level: {level} → {next} ({share}%)", level=self.level, next=self.next_level, share=share)

    def name_of(self, pattern: str) -> str:
        names = (
            in_language(known.name, self.settings.own_language) for known in self._pack.patterns if known.id == pattern
        )
        return next(names, "") or (pattern_name(pattern) if pattern in PATTERNS else pattern.replace("_", " "))

    def focus(self) -> list[str]:
        """The weak patterns. One that has had no first try for a month has nothing left to practise with."""
        weak = self.progress.weak_patterns()
        latest = max(
            (pattern.last_seen for pattern in self.progress.patterns.values() if pattern.last_seen), default=None
        )
        return [p.id for p in weak if not (latest and p.last_seen) or (latest - p.last_seen).days <= _FOCUS_DAYS]

    def weakest_skill(self) -> str:
        skills = self.skills()
        return min(SKILLS, key=lambda name: (skills[name].mastery, skills[name].last_practiced or StudyDay.min))

    def periods(self, weekly: bool) -> list[Period]:
        """By day, or by week from Monday."""
        scores: dict[StudyDay, list[Score]] = {}
        for session in self.sessions:
            scores.setdefault(session.day - timedelta(days=session.day.weekday() * weekly), []).append(session.score)
        return [Period(start, len(own), total(own)) for start, own in scores.items()]

    def achievements(self) -> list[Achievement]:
        earned = [
            Achievement(str(given.get("id")), str(given.get("name")), day_of(given.get("earned_date")))
            for given in records(self.progress.imported.get("learner_profile", {}).get("achievements"))
        ]
        for count, session in enumerate(self.sessions, 1):
            run = session.streak_day
            if count in _SITTINGS:
                name = _("{n} sittings", n=count) if count > 1 else _("First sitting")
                earned.append(Achievement(f"sessions_{count}", name, session.day))
            if run in _STREAKS and all(done.id != f"streak_{run}" for done in earned):
                earned.append(Achievement(f"streak_{run}", _("{n} days in a row", n=run), session.day))
        for pattern in self.progress.patterns.values():
            if pattern.mastery == MOST_MASTERY:
                earned.append(
                    Achievement(f"mastered_{pattern.id}", _("Mastered: {name}", name=self.name_of(pattern.id)), None)
                )
        return earned


def checked_pack(collection: Collection, warn: Callable[[str], None]) -> Pack:
    """The pack for the language being learnt, with a warning for each part that is left out."""
    problems: list[Problem] = []
    pack = load_pack(collection.workspace, collection.settings.target_language, problems)
    for problem in problems:
        warn(str(problem))
    return pack


def proficiency_of(collection: Collection, warn: Callable[[str], None]) -> Proficiency:
    return Proficiency(collection, Progress(collection), checked_pack(collection, warn))


def apart_lines(score: Score) -> list[str]:
    """The answers that count toward no accuracy and no mastery."""
    repeated = _("Repeated: {right} of {n} right", right=score.repeated_correct, n=score.repeated)
    own = _("Marked by yourself: {right} of {n} right", right=score.self_marked_correct, n=score.self_marked)
    return [line for line, count in ((repeated, score.repeated), (own, score.self_marked)) if count]


def skill_name(skill: str) -> str:
    names = {"writing": _("writing"), "speaking": _("speaking"), "vocabulary": _("vocabulary"), "reading": _("reading")}
    return (names | {"listening": _("listening")}).get(skill, skill)


def parse_profile(key: str, text: str) -> dict[str, object]:
    """The settings that one answer about the learner gives. A goal that is an IELTS band also gives `band`."""
    band = band_in(text) if key == "target_level" else None
    return {key: parse_setting(key, text)} | ({"band": band} if band else {})


def save_profile(collection: Collection, profile: Mapping[str, object], warn: Callable[[str], None]) -> None:
    """`profile` holds some of the settings, parsed."""
    before = collection.settings
    after = before._asdict() | dict(profile)
    if after["level"] and after["target_level"] and str(after["target_level"]) < str(after["level"]):
        raise UsageError(_("the goal is below your level; give a goal of {level} or above", level=after["level"]))
    changes = dict(profile)
    if band := changes.pop("band", None):
        changes["target_level"] = f"IELTS {band:g}"
    elif before.exam and after["target_level"] == before.target_level:
        changes.pop("target_level", None)
    with collection.lock:
        change_settings(collection.workspace, changes)
        collection.refresh()
    if after["target_language"] != before.target_language and Vocabulary(collection).keys():
        message = _(
            "This workspace holds words in '{language}'. `learn init DIR` makes one for each language.",
            language=before.target_language,
        )
        warn(message)
