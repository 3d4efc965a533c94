"""What a look-up came to, for any front end to tell."""

from typing import Any

from plainlearn.lookup.keeping import Answer
from plainlearn.workspace.messages import _


def has_content(answer: Answer) -> bool:
    return bool(
        answer.items
        or answer.translation
        or answer.found.translation
        or any(gloss for _word, gloss in answer.found.gloss)
    )


def not_found(word: str, suggestions: tuple[str, ...]) -> str:
    if suggestions:
        return _("no dictionary has '{word}'; did you mean: {words}?", word=word, words=", ".join(suggestions))
    return _("no dictionary has '{word}'; to save it with your own meaning, use `learn words add`", word=word)


def answers_as_json(text: str, answers: list[Answer]) -> dict[str, Any]:
    last = answers[-1].found
    entries = {item.card.id: item.as_json() for answer in answers for item in answer.items}
    unknown = [pair for answer in answers for pair in answer.found.unknown]
    return {
        "type": last.type,
        "text": text,
        "entries": list(entries.values()),
        "added": [key for answer in answers for key in answer.added],
        "unknown": [word for word, _suggestions in unknown],
        "suggestions": [word for _word, suggestions in unknown for word in suggestions],
        "gloss": [{"text": word, "gloss": gloss} for word, gloss in last.gloss],
        "translation": answers[-1].translation or None,
        "model": answers[-1].model,
        "pronunciation": last.translation.pronunciation if last.translation else last.pronunciation,
    }
