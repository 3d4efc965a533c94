"""Tools for language practice that the assistant conducts."""

import json
from typing import Annotated

from pydantic import Field

from plainlearn.mcp.connection import Connection, Json
from plainlearn.practice import databases
from plainlearn.practice.payload import record_payload
from plainlearn.practice.profile import parse_profile, proficiency_of, save_profile
from plainlearn.practice.sitting import save_transcript
from plainlearn.workspace import limits
from plainlearn.workspace.messages import _

Language = Annotated[str, Field(description="A code or a name, such as zh or Dutch.")]
Level = Annotated[str, Field(description="A CEFR level, A1 to C2, or a band such as IELTS 7.")]
Transcript = Annotated[str, Field(max_length=limits.CARD_BYTES, description="The exchange, to be kept in results/.")]


class PracticeTools:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._collection = connection, connection.collection

    def set_profile(
        self,
        name: str = "",
        native_language: Language = "",
        target_language: Language = "",
        level: Level = "",
        target_level: Level = "",
        daily_minutes: int | None = None,
    ) -> Json:
        """Save who the learner is and what they are learning. What you leave out stays as it is."""
        given = {
            "name": name,
            "native_language": native_language,
            "target_language": target_language,
            "level": level,
            "target_level": target_level,
            "daily_minutes": daily_minutes,
        }
        parsed = (parse_profile(key, str(value)) for key, value in given.items() if value not in ("", None))
        profile = {key: value for settings in parsed for key, value in settings.items()}
        save_profile(self._collection, profile, self._connection.warn)
        return {key: getattr(self._collection.settings, key) for key in given}

    def get_context(self) -> Json:
        """Read this before a practice: the six `databases` (profile, progress, mistakes, mastery, review items and
        past sittings) and today's `computed` figures. It holds answers, so keep it to yourself."""
        if not self._collection.settings.name:
            self._connection.warn(_("there is no profile yet; ask the learner, and call `set_profile`"))
        return databases.context(self._collection, proficiency_of(self._collection, self._connection.warn))

    def record_practice(self, payload: Json, transcript: Transcript = "") -> Json:
        """Record a practice at its end, whole or not at all; the same payload counts once. Mistakes and new words
        become cards. The payload looks like this, and any key may be left out:
        {"session_id": "session-003", "duration_minutes": 15,
        "skill_scores": {"writing": {"exercises": 5, "correct": 4, "time_minutes": 15}},
        "errors": [{"pattern_id": "verb_t", "your_answer": "Hij werk", "correct_answer": "Hij werkt",
        "severity": "moderate"}], "new_vocabulary": [{"content": "huis", "answer": "house"}],
        "review_results": [{"item_id": "fiets", "quality": 4}],
        "breakthroughs": [], "focus_next_session": [], "session_notes": ""}.
        The skills are writing, speaking, vocabulary and reading; a severity is minor, moderate or critical; a quality
        is 0 to 5. Reuse the ids of patterns and items that `get_context` gives."""
        recorded = record_payload(self._collection, json.dumps(payload, ensure_ascii=False), self._connection.warn)
        proficiency = proficiency_of(self._collection, self._connection.warn)
        saved = (
            save_transcript(self._collection, len(proficiency.sessions), transcript)
            if recorded and transcript
            else None
        )
        self._connection.sync()
        return {"recorded": recorded, "streak": proficiency.streak(), "transcript": saved}
