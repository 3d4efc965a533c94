"""`learn progress`, `mistakes`, `context` and `record`: what practice has come to."""

import sys

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, say, warn
from plainlearn.practice import databases
from plainlearn.practice.payload import LONGEST, record_payload
from plainlearn.practice.profile import apart_lines, proficiency_of, skill_name
from plainlearn.practice.progress import Score, total
from plainlearn.workspace.messages import _
from plainlearn.workspace.text import one_line

_WEEKS_SHOWN, _DAYS_SHOWN, _EXAMPLES_SHOWN = 8, 14, 2


def _accuracy(score: Score) -> str:
    return "   -" if score.accuracy is None else f"{score.accuracy:4.0%}"


def _stars(mastery: int) -> str:
    return "★" * mastery + "☆" * (5 - mastery)


@click.command()
@options.json_option
def progress(as_json: bool) -> None:
    """Show your skills, accuracy by day and week, and achievements.

    \b
      learn progress
    """
    collection = options.collection()
    proficiency = proficiency_of(collection, warn)
    score = total(session.score for session in proficiency.sessions)
    if as_json:
        views = databases.context(collection, proficiency)["databases"]
        level = {
            "level": proficiency.level,
            "level_progress": proficiency.level_progress(),
            "streak": proficiency.streak(),
            "first_try_accuracy": score.accuracy,
            "repeated": {"exercises": score.repeated, "correct": score.repeated_correct},
            "self_marked": {"exercises": score.self_marked, "correct": score.self_marked_correct},
        }
        emit(
            {
                **level,
                **views["progress_db"],
                "skills": views["mastery_db"]["skills"],
                "achievements": views["learner_profile"]["achievements"],
            }
        )
        return
    if not proficiency.sessions:
        say(_("No practice yet. `learn practice` starts one."))
        return
    say(proficiency.level_line())
    say(
        _("Sittings: {n}; streak: {days}", n=len(proficiency.sessions), days=proficiency.streak())
        + "\n\n"
        + _("Skills")
    )
    for name, skill in proficiency.skills().items():
        say(f"{_stars(skill.mastery)} {_accuracy(skill.score)} {skill.sessions:>3}× {skill_name(name)}")
    if apart := apart_lines(score):
        say("\n" + "\n".join([_("Only first tries count above. These stand apart:"), *apart]))
    say("\n" + _("Accuracy by day"))
    for day in proficiency.periods(weekly=False)[-_DAYS_SHOWN:]:
        say(f"{day.start} {_accuracy(day.score)} {'█' * round(20 * (day.score.accuracy or 0))}")
    say("\n" + _("By week"))
    for week in proficiency.periods(weekly=True)[-_WEEKS_SHOWN:]:
        say(f"{week.start} {_accuracy(week.score)} {week.sessions:>3}× " + _("{n} min", n=round(week.score.minutes)))
    say("\n" + _("Achievements"))
    for achievement in proficiency.achievements():
        say(f"🏆 {achievement.name} {achievement.earned or ''}".rstrip())


@click.command()
@options.json_option
def mistakes(as_json: bool) -> None:
    """Show the patterns that you have got wrong, most frequent first, with examples and their trend.

    \b
      learn mistakes
    """
    collection = options.collection()
    proficiency = proficiency_of(collection, warn)
    found = databases.context(collection, proficiency)["databases"]["mistakes_db"]["error_patterns"]
    ordered = sorted(
        (proficiency.progress.pattern(id_) for id_ in found), key=lambda known: (-known.frequency, known.id)
    )
    if as_json:
        emit([{"id": known.id, **found[known.id]} for known in ordered])
        return
    trends = {"rarer": _("has become rarer"), "commoner": _("has become commoner"), "steady": ""}
    for known in ordered:
        name = f"{proficiency.name_of(known.id)}  {trends[known.trend]}".rstrip()
        say(f"{_stars(known.mastery)} {known.frequency:>3}× {name}")
        for example in known.examples[-_EXAMPLES_SHOWN:]:
            wrong, right, where = (
                one_line(str(example.get(key) or ""), 80) for key in ("incorrect", "correct", "context")
            )
            say(f"    ✗ {wrong or '…'}  ✓ {right}" + (f"  ({where})" if "___" in where else ""))
    if not ordered:
        say(_("No mistakes are filed yet."))


@click.command()
@options.json_option
def context(as_json: bool) -> None:
    """Print the six practice databases and today's figures as JSON, for an assistant.

    \b
      learn context > context.json
    """
    collection = options.collection()
    emit(databases.context(collection, proficiency_of(collection, warn)))


@click.command()
@options.json_option
def record(as_json: bool) -> None:
    """Record a sitting that an assistant ran, from a JSON payload on standard input.

    It is recorded whole or not at all, and the same payload counts once.

    \b
      learn record < sitting.json
    """
    text = sys.stdin.read(LONGEST + 1)
    recorded = record_payload(options.collection(create=True), text, warn)
    if as_json:
        emit({"recorded": recorded})
    else:
        say(_("Recorded.") if recorded else _("This was recorded before."))
