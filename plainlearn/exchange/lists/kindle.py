"""A Kindle's vocab.db: the words looked up while reading, with the sentences that they stood in."""

from collections import Counter

from plainlearn.collection.collection import Collection
from plainlearn.exchange.databases import rows_of
from plainlearn.exchange.lists import roles
from plainlearn.exchange.lists.columns import Column
from plainlearn.exchange.lists.importing import import_items
from plainlearn.exchange.lists.items import Item
from plainlearn.exchange.stocking import WORDS
from plainlearn.exchange.transfer import Imported, ImportRequest
from plainlearn.vocab.entry import item_key
from plainlearn.workspace.messages import _, deferred

_LOOKUPS = """
    SELECT coalesce(nullif(w.stem, ''), w.word, ''), coalesce(w.lang, ''), w.category = 100, coalesce(l.usage, '')
    FROM WORDS AS w LEFT JOIN LOOKUPS AS l ON l.word_key = w.id ORDER BY w.timestamp, w.id, l.timestamp
"""
_SENTENCE = Column(roles.EXAMPLE)


def import_kindle(collection: Collection, request: ImportRequest) -> Imported:
    target = collection.settings.target_language
    items: dict[str, Item] = {}
    foreign: set[tuple[str, str]] = set()
    for stem, language, mastered, usage in rows_of(request.path, _LOOKUPS):
        word, code = str(stem), str(language).partition("-")[0].lower() or target
        if code != target:
            foreign.add((code, word))
            continue
        item = items.setdefault(item_key(word), Item(str(request.path), word, [], known=bool(mastered)))
        if sentence := " ".join(str(usage).split()):
            item.parts.append((_SENTENCE, sentence))
    into = request.into or WORDS
    outcome = import_items(collection, request._replace(deck=request.deck or "kindle"), list(items.values()), into)
    advice = [
        _("words in '{language}' are left out ({n}); import them into a workspace for it", language=code, n=count)
        for code, count in Counter(code for code, _word in foreign).items()
    ]
    sentences = sum(len(item.parts) for item in items.values())
    return outcome._replace(
        skipped=outcome.skipped + len(foreign),
        warnings=[*advice, *outcome.warnings],
        carried={**outcome.carried, deferred("sentences"): sentences if outcome.added or outcome.updated else 0},
        not_carried={**outcome.not_carried, deferred("words of other languages"): len(foreign)},
    )
