"""What a look-up came to, for any front end to tell."""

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
