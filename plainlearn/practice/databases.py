"""The six databases that an assistant reads, as views of history. Whatever else was imported with them is kept."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import ITEM, PATTERN
from plainlearn.collection.scope import Scope
from plainlearn.history.events import Rated
from plainlearn.practice.cards import item_id, pattern_card
from plainlearn.practice.profile import Proficiency
from plainlearn.practice.progress import MOST_MASTERY, PatternProgress, Session, mapping, number, records, total
from plainlearn.vocab.entry import PHRASE, WORD, WordEntry
from plainlearn.workspace.clock import StudyDay
from plainlearn.workspace.languages import is_name_of, language_name

Json = dict[str, Any]
_TYPES = {WORD: "vocabulary", PHRASE: "vocabulary", PATTERN: "error_pattern", ITEM: "item"}
NAMES = ("learner_profile", "progress_db", "mistakes_db", "mastery_db", "spaced_repetition", "session_log")
_EXAMPLES_SHOWN = 5
_SCALE = ("Not started", "Just started", "Learning", "Good understanding", "Strong skill", "Mastered")


def context(collection: Collection, proficiency: Proficiency) -> Json:
    views = _Views(collection, proficiency)
    built = (views.profile(), views.progress(), views.mistakes(), views.mastery(), views.repetition(), views.log())
    databases = {
        name: _over(proficiency.progress.imported.get(name, {}), view) for name, view in zip(NAMES, built, strict=True)
    }
    _restore_untouched(databases, proficiency)
    due, sessions = databases["spaced_repetition"]["review_queue"]["today"], proficiency.sessions
    computed = {
        "today": proficiency.today.isoformat(),
        "due_reviews_count": len(due),
        "due_review_items": due,
        "next_session_id": f"session-{len(sessions) + 1:03}",
        "streak_active": proficiency.streak() > 0,
        "days_since_last_session": max((proficiency.today - sessions[-1].day).days, 0) if sessions else None,
    }
    return {"databases": databases, "computed": computed}


def _restore_untouched(databases: Json, proficiency: Proficiency) -> None:
    """An imported skill, day or week keeps the other tool's own figures until a sitting here adds to it."""
    imported, own = (
        proficiency.progress.imported,
        [session for session in proficiency.sessions if not session.is_imported],
    )
    practised = {skill for session in own for skill in session.skills}
    for name, key in (("learner_profile", "skills"), ("progress_db", "skill_progress"), ("mastery_db", "skills")):
        given = mapping(imported.get(name, {}).get(key))
        databases[name][key] |= {skill: figures for skill, figures in given.items() if skill not in practised}
    for key, start, weekly in (("accuracy_trend", "date", False), ("weekly_summary", "week_start", True)):
        touched = {iso(session.day - timedelta(days=session.day.weekday() * weekly)) for session in own}
        given = {str(row.get(start)): row for row in records(imported.get("progress_db", {}).get(key))}
        rows = {row[start]: row for row in databases["progress_db"][key]}
        rows |= {day: row for day, row in given.items() if day not in touched}
        databases["progress_db"][key] = [rows[day] for day in sorted(rows)]


def _over(imported: Mapping[str, Any], view: Mapping[str, Any]) -> Json:
    merged = dict(imported)
    for key, value in view.items():
        merged[key] = _over(mapping(imported.get(key)), value) if isinstance(value, dict) else value
    return merged


def _share(value: float | None) -> float:
    return round(value or 0, 3)


class _Views:
    def __init__(self, collection: Collection, proficiency: Proficiency) -> None:
        self._collection, self._proficiency, self._settings = collection, proficiency, collection.settings
        self._imported, self._sessions, self._skills = (
            proficiency.progress.imported,
            proficiency.sessions,
            proficiency.skills(),
        )
        self._score = total(session.score for session in self._sessions)
        days = [session.day for session in self._sessions] or [proficiency.today]
        self._first_day, self._last_day = iso(days[0]), iso(days[-1])
        self._learner = mapping(self._imported.get("learner_profile", {}).get("learner"))
        self._metadata = {
            "last_updated": self._last_day,
            "language": self._language("target_language", self._settings.target_language),
        }

    def _language(self, key: str, code: str) -> str:
        """By the name that it was imported under, such as Mandarin."""
        name = self._learner.get(key)
        return name if isinstance(name, str) and is_name_of(name, code) else language_name(code)

    def _kept(self, database: str, view: Json, **defaults: Any) -> Json:
        """A view, with fields that only an import can know better."""
        return {key: value for key, value in defaults.items() if key not in self._imported.get(database, {})} | view

    def profile(self) -> Json:
        settings, proficiency = self._settings, self._proficiency
        imported = {
            given.get("id"): given for given in records(self._imported.get("learner_profile", {}).get("achievements"))
        }
        view = {
            "learner": {
                "name": settings.name,
                "native_language": self._language("native_language", settings.own_language),
                "target_language": self._metadata["language"],
                "current_level": proficiency.level,
                "target_level": settings.target_level or proficiency.next_level,
                "daily_goal_minutes": settings.daily_minutes,
            },
            "last_updated": self._last_day,
            "current_streak_days": proficiency.streak(),
            "total_sessions": len(self._sessions),
            "total_study_minutes": round(self._score.minutes),
            "skills": {
                name: {
                    "current_level": skill.mastery,
                    "confidence": round(100 * (skill.score.share_right or 0)),
                    "last_practiced": iso(skill.last_practiced),
                    "total_practice_time": round(skill.score.minutes),
                }
                for name, skill in self._skills.items()
            },
            "achievements": [
                imported.get(a.id) or {"id": a.id, "name": a.name, "earned_date": iso(a.earned), "description": a.name}
                for a in proficiency.achievements()
            ],
        }
        focus = [pattern.id for pattern in proficiency.progress.weak_patterns()[:3]]
        return self._kept("learner_profile", view, profile_created=self._first_day, focus_areas=focus, preferences={})

    def progress(self) -> Json:
        score, count = self._score, len(self._sessions)
        started = mapping(self._imported.get("progress_db", {}).get("metadata")).get(
            "tracking_started", self._first_day
        )
        return {
            "metadata": {**self._metadata, "tracking_started": started},
            "overall_stats": {
                "total_sessions": count,
                "total_exercises": score.exercises,
                "total_correct": score.correct,
                "total_incorrect": score.exercises - score.correct,
                "accuracy_rate": _share(score.share_right),
                "total_study_minutes": round(score.minutes),
                "average_session_duration": round(score.minutes / max(count, 1)),
            },
            "accuracy_trend": [
                {"date": iso(day.start), "accuracy": _share(day.score.share_right), "exercises": day.score.exercises}
                for day in self._proficiency.periods(weekly=False)
            ],
            "skill_progress": {
                name: {
                    "sessions": skill.sessions,
                    "accuracy": _share(skill.score.share_right),
                    "last_practiced": iso(skill.last_practiced),
                    "exercises_completed": skill.score.exercises,
                    "correct_count": skill.score.correct,
                    "incorrect_count": skill.score.exercises - skill.score.correct,
                }
                for name, skill in self._skills.items()
            },
            "weekly_summary": [
                {
                    "week_start": iso(start),
                    "sessions": sessions,
                    "total_minutes": round(own.minutes),
                    "accuracy": _share(own.share_right),
                }
                for start, sessions, own in self._proficiency.periods(weekly=True)
            ],
        }

    def mistakes(self) -> Json:
        patterns = {
            id_: self._error_pattern(known)
            for id_, known in self._proficiency.progress.patterns.items()
            if known.frequency
        }
        return {"metadata": {**self._metadata, "total_patterns_tracked": len(patterns)}, "error_patterns": patterns}

    def _error_pattern(self, known: PatternProgress) -> Json:
        card = pattern_card(self._collection, known.id)
        usual = {
            "category": "grammar",
            "subcategory": "",
            "description": self._proficiency.name_of(known.id),
            "severity": "moderate",
        }
        return {
            **usual,
            "difficulty_score": _share(1 - known.recent_accuracy),
            "notes": "",
            **known.details,
            "frequency": known.frequency,
            "mastery_level": known.mastery,
            "last_seen": iso(known.last_seen),
            "last_occurred": iso(known.last_mistake),
            "next_review": iso(card.memory.due if card else None),
            "consecutive_correct": known.right_in_a_row,
            "consecutive_incorrect": known.wrong_in_a_row,
            "examples": known.examples[-_EXAMPLES_SHOWN:],
            "trend": known.trend,
        }

    def mastery(self) -> Json:
        skills = {
            name: {
                "mastery_level": skill.mastery,
                "confidence_score": _share(skill.score.share_right),
                "total_practice_time": round(skill.score.minutes),
                "last_practiced": iso(skill.last_practiced),
                "practice_count": skill.score.exercises,
                "avg_accuracy": _share(skill.score.share_right),
            }
            for name, skill in self._skills.items()
        }
        patterns = {id_: {"mastery_level": known.mastery} for id_, known in self._proficiency.progress.patterns.items()}
        view = {"metadata": self._metadata, "skills": skills, "patterns": patterns}
        return self._kept("mastery_db", view, mastery_scale={str(level): name for level, name in enumerate(_SCALE)})

    def repetition(self) -> Json:
        view, settings = _review_items(self._collection, self._proficiency), self._settings
        algorithm = "SM-2" if settings.scheduler == "sm2" else settings.scheduler.upper()
        view["metadata"] = {**self._metadata, "algorithm": algorithm, "total_items_tracked": len(view["items"])}
        limits = {"review_items_per_day": settings.reviews_per_day}
        return self._kept("spaced_repetition", view, daily_limits=limits, algorithm_notes={})

    def log(self) -> Json:
        sessions = [_session(session, count) for count, session in enumerate(self._sessions, 1)]
        milestones = records(self._imported.get("session_log", {}).get("milestones")) + [
            {"date": logged["date"], "milestone": given, "session_id": logged["session_id"]} | mapping(given)
            for session, logged in zip(self._sessions, sessions, strict=True)
            if isinstance(listed := session.notes.get("milestones"), list)
            for given in listed
        ]
        metadata = {
            "language": self._metadata["language"],
            "learner_name": self._settings.name,
            "total_sessions": len(sessions),
        }
        return {"metadata": metadata, "sessions": sessions, "milestones": milestones}


def _session(session: Session, count: int) -> Json:
    notes = session.notes
    if session.is_imported:
        return dict(notes)
    return {
        "session_id": notes.get("session_id") or f"session-{count:03}",
        "plainlearn_id": notes.get("session"),
        "date": iso(session.day),
        "duration_minutes": round(session.score.minutes),
        "skills_practiced": notes.get("skills_practiced") or list(session.skills),
        "command_used": notes.get("command_used") or f"learn practice {notes.get('route', '')}".strip(),
        "exercises_completed": session.score.exercises,
        "accuracy": _share(session.score.share_right),
        "score_breakdown": {name: _share(score.share_right) for name, score in session.skills.items()},
        **{
            key: notes.get(key) or []
            for key in ("topics_covered", "breakthroughs", "focus_next_session", "achievements_earned")
        },
        "notes": notes.get("session_notes") or "",
        "streak_day": session.streak_day,
    }


def iso(day: StudyDay | None) -> str | None:
    return day.isoformat() if day else None


def _review_items(collection: Collection, proficiency: Proficiency) -> Json:
    """The `review_queue` and `items` of the spaced-repetition database."""
    today, imported = (
        proficiency.today,
        mapping(proficiency.progress.imported.get("spaced_repetition", {}).get("items")),
    )
    cards = [c for c in collection.cards(Scope(kinds=list(_TYPES))) if c.memory.due or item_id(c) != c.id]
    queue: dict[str, list[str]] = {"today": [], "tomorrow": [], "this_week": [], "later": []}
    for card in cards:
        if (due := card.memory.retry or card.memory.due) and card.state != "suspended":
            wait = (due - today) / timedelta(days=1)
            queue["today" if wait <= 0 else "tomorrow" if wait == 1 else "this_week" if wait <= 7 else "later"].append(
                item_id(card)
            )
    ratings: dict[str | None, list[Rated]] = {}
    for event in collection.card_events(cards, Rated):
        ratings.setdefault(event.card, []).append(event)
    items = {
        item_id(card): _item(proficiency, card, mapping(imported.get(item_id(card))), ratings.get(card.id, []))
        for card in cards
    }
    return {"review_queue": queue, "items": items}


def _item(proficiency: Proficiency, card: Card, imported: Json, ratings: list[Rated]) -> Json:
    memory, entry = card.memory, WordEntry(card.kind, card.details.get("name", ""), card.details.get("fields", {}))
    verdicts = "".join("x" if rating.rating == "again" else "v" for rating in ratings)
    right, wrong = (len(verdicts) - len(verdicts.rstrip(mark)) for mark in "vx")
    qualities = [{"again": 1, "hard": 3, "good": 4}.get(rating.rating, 5) for rating in ratings]
    known = proficiency.progress.pattern(item_id(card))
    about = {
        "id": item_id(card),
        "type": _TYPES[card.kind],
        "content": entry.headword or card.front,
        "answer": entry.definition or card.back,
        "category": entry.text("category"),
        "difficulty": entry.text("level"),
        "created_date": entry.text("created_at")[:10] or iso(ratings[0].day if ratings else None),
        "priority": "high" if wrong or card.kind == PATTERN else "medium",
    }
    recent = {
        "repetitions": right + (0 if "x" in verdicts else int(number(imported.get("repetitions")))),
        "consecutive_correct": right,
        "consecutive_incorrect": wrong,
        "last_reviewed": iso(memory.last_day),
        "last_quality": qualities[-1] if qualities else None,
        "mastery_level": known.mastery if card.kind == PATTERN else min(right, MOST_MASTERY),
    }
    schedule = {
        "due_date": iso(memory.due),
        "interval_days": memory.interval,
        "easiness_factor": memory.ease / 100,
        "total_reviews": memory.reps,
    }
    return about | recent | imported | (recent if ratings else {}) | schedule
