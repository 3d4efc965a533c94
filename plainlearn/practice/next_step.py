"""The one line with which `learn`, the first page and the daily push name today's practice."""

from plainlearn.collection.collection import Collection
from plainlearn.workspace.messages import _, plural

# A sitting that was stopped before this share of the minutes, or of as many exercises, leaves the day to be done.
_LEAST_SHARE = 0.5


def next_step(collection: Collection) -> str | None:
    contents = practice_for_today(collection)
    return contents and _("Next: learn practice ({contents})", contents=contents)


def practice_for_today(collection: Collection) -> str | None:
    """None for someone without a profile, and once today's practice is done."""
    minutes = collection.settings.daily_minutes
    if not collection.settings.name:
        return None
    # Cron imports this every minute, and most who study cards have no profile.
    from plainlearn.practice.profile import proficiency_of
    from plainlearn.practice.selection import waiting_cards

    proficiency = proficiency_of(collection, lambda _warning: None)
    today = [session.score for session in proficiency.sessions if session.day == proficiency.today]
    if sum(max(score.minutes, score.exercises) for score in today) >= minutes * _LEAST_SHARE:
        return None
    words, focus = len(waiting_cards(collection)), proficiency.focus()
    contents = [
        _("{n} min", n=minutes),
        plural(words, "{n} word is waiting", "{n} words are waiting") if words else "",
        _("focus: {name}", name=proficiency.name_of(focus[0])) if focus else "",
    ]
    return _("; ").join(filter(None, contents))
