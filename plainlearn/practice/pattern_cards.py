"""A pattern as a card: it comes due like any other, and shows another exercise each time."""

import zlib

from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.collection.kept import PATTERN, keep_draft, kept_id
from plainlearn.collection.recording import Draft
from plainlearn.practice.exercise import Exercise, drills_of
from plainlearn.practice.pack_files import load_pack
from plainlearn.practice.pack_format import GAP, Pack, alternatives
from plainlearn.practice.progress import OWN_MISTAKE, PatternProgress, Progress
from plainlearn.workspace.text import escape_markdown

DECK = "practice"


def pattern_card(collection: Collection, pattern: str) -> Card | None:
    return collection.find(kept_id(PATTERN, pattern))


def pattern_draft(pattern: str, name: str, why: str) -> Draft:
    return keep_draft(PATTERN, pattern, name, why or name, DECK)


def exercises_for(pack: Pack, progress: PatternProgress, language: str) -> list[Exercise]:
    """The pack's; or for a pattern that no pack has, the learner's own mistakes to correct."""
    drills = [drill for pattern in pack.patterns if pattern.id == progress.id for drill in drills_of(pattern, language)]
    if drills:
        return drills
    why = str(progress.details.get("notes") or progress.details.get("description") or "")
    own = {}
    for example in progress.examples:
        wrong, right, context = (str(example.get(key) or "") for key in ("incorrect", "correct", "context"))
        if wrong and right and wrong != right:
            id_ = f"{progress.id}/{OWN_MISTAKE}{zlib.crc32(wrong.encode()):08x}"
            has_gap = len(GAP.findall(context)) == 1
            prompt = context if has_gap else f"{wrong}  ({context})" if context and context != wrong else wrong
            type_ = "completion" if has_gap else "correction"
            own[id_] = Exercise(id_, type_, prompt, alternatives(right), mistake=wrong, why=why, pattern=progress.id)
    return list(own.values())


def dressed(collection: Collection, card: Card) -> Card:
    """A pattern's card with the exercise whose turn it is. Any other card stays as it is."""
    if card.kind != PATTERN:
        return card
    settings = collection.settings
    pack = load_pack(collection.workspace, settings.target_language, [])
    exercises = exercises_for(pack, Progress(collection).pattern(card.details["key"]), settings.own_language)
    if not exercises:
        return card
    exercise = exercises[card.memory.reps % len(exercises)]
    prompt = escape_markdown(GAP.sub("[...]", exercise.prompt))
    back = "\n\n".join(map(escape_markdown, filter(None, [exercise.answers[0], exercise.why])))
    details = {**card.details, "answers": exercise.answers, "exact": True}
    return card._replace(front=f"{exercise.instruction}\n\n{prompt}", back=back, details=details)
