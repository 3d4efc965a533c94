"""KOReader's vocabulary_builder.sqlite3: the words looked up while reading, with the text on either side of each."""

import re

from plainlearn.documents.tokens import sentences_in
from plainlearn.exchange.foreign import rows_of
from plainlearn.exchange.incoming import Incoming
from plainlearn.exchange.lists import read_items
from plainlearn.exchange.tables import roles
from plainlearn.exchange.tables.columns import Column
from plainlearn.exchange.tables.items import Item
from plainlearn.exchange.transfer import WORDS, Destination, ImportReport, ImportRequest
from plainlearn.workspace.messages import deferred

# After so many right answers in a row, KOReader waits a month or more.
_KNOWN_STREAK = 8
_SENTENCE = Column(roles.EXAMPLE)
_ENDED = re.compile(r"""[.?!。？！…]["'”’」』)]*$""")


def read_vocabulary(request: ImportRequest, destination: Destination) -> Incoming:
    """Its tables have gained columns over the years, and those that a file lacks are left empty."""
    path, report = request.path, ImportReport()
    names = [name for (name,) in rows_of(path, "SELECT name FROM pragma_table_info('vocabulary')")]
    titles = dict(rows_of(path, "SELECT id, name FROM title")) if "title_id" in names else {}
    rows = [
        dict(zip(names, row, strict=True)) for row in rows_of(path, "SELECT * FROM vocabulary ORDER BY create_time")
    ]
    items, begun = [], 0
    for row in rows:
        word, before, after, written = (
            str(row.get(name) or "") for name in ("word", "prev_context", "next_context", "highlight")
        )
        sentence = _sentence(before, written or word, after)
        title = str(titles.get(row.get("title_id")) or row.get("book_title") or "")
        book = "-".join(re.findall(r"\w+", re.sub(r"['’]|[:(].*", "", title.lower()))[:6])
        streak = row.get("streak_count", row.get("review_count"))
        is_known = isinstance(streak, int) and streak >= _KNOWN_STREAK
        begun += bool(streak) and not is_known
        parts = [(_SENTENCE, sentence)] if sentence else []
        items.append(Item(str(path), word, parts, (book,) if book else (), known=is_known))

    def count() -> None:
        if report.added or report.updated:
            report.carried[deferred("sentences")] = sum(len(item.parts) for item in items)
            report.lose(deferred("schedules of words that are not yet learnt"), begun)

    request = request._replace(deck=request.deck or "koreader", into=request.into or WORDS)
    return read_items(request, destination, items, report, count, as_lemmas=True)


def _sentence(before: str, word: str, after: str) -> str:
    """The file has a fixed number of words on each side. Where they end inside the sentence, dots say so."""
    if not (before.strip() or after.strip()):
        return ""
    # A line break there is the end of a paragraph.
    starts = sentences_in(" ".join(f"{before}{word}".split("\n")[-1].split()))
    ends = sentences_in(" ".join(f"{word}{after}".split("\n")[0].split()))
    start, end = next(reversed(starts), word), next(iter(ends), word)
    is_whole_start = len(starts) > 1 or "\n" in before or not start.lstrip("\"'“‘")[:1].islower()
    sentence = start + end[len(word) :]
    return f"{'' if is_whole_start else '… '}{sentence}{'' if _ENDED.search(sentence) or len(ends) > 1 else ' …'}"
