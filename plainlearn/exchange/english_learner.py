"""The folder of the english-learner scripts: their shards with today's counters, and their logs of queries."""

import json
import shlex
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from plainlearn import history
from plainlearn.collection.collection import Collection
from plainlearn.collection.identity import version_id
from plainlearn.collection.vocabulary import Item, Vocabulary
from plainlearn.exchange.foreign import local_moment, without_offset
from plainlearn.exchange.incoming import Incoming, Merged, Word, WordList
from plainlearn.exchange.transfer import Destination, ExportReport, ExportRequest, ImportReport, ImportRequest
from plainlearn.history.events import Queried
from plainlearn.lookup.stats import Query, old_queries, queries
from plainlearn.vocab.entry import FOLDERS, WORD, WordEntry, item_key
from plainlearn.vocab.shards import read_shard, scripts_shard_of, write_shard
from plainlearn.workspace.errors import LearnError, Problem, UsageError
from plainlearn.workspace.files import read_limited, write_together
from plainlearn.workspace.messages import _, deferred
from plainlearn.workspace.paths import SETTINGS_FILE, Workspace

_MEMORY = ("memory/SOUL.md", "memory/USER.md")
_QUERIES = deferred("queries")


def read_store(request: ImportRequest, _destination: Destination) -> Incoming:
    store, problems, report = Workspace(request.path), list[Problem](), ImportReport()
    if next(store.walk(history.FOLDER, (".jsonl",), []), None) or next(store.walk("decks", (".md", ".yaml"), []), None):
        message = _(
            "this is a workspace; run `learn -C {path} export json cards.json`, and then `learn import cards.json`",
            path=shlex.quote(str(request.path)),
        )
        raise LearnError(message, str(request.path))
    words = {word.entry.key: word for word in _words(store, problems)}
    logged = [
        (query, Queried(id=version_id("english-learner", *query), at=at, text=query.query, kind=query.type))
        for query in old_queries(store, problems)
        if (at := local_moment(query.timestamp))
    ]
    report.warnings += (f"{request.path}/{problem}" for problem in problems)

    def conclude(merged: Merged) -> None:
        report.carried[_QUERIES] = merged.queries

    return Incoming(report, words=WordList(list(words.values())), queries=logged, conclude=conclude)


def _words(store: Workspace, problems: list[Problem]) -> Iterator[Word]:
    for kind, folder in FOLDERS.items():
        for file, _status in sorted(store.walk(folder, (".json",), problems)):
            try:
                members = read_shard(read_limited(store.path(file), file), file)
            except LearnError as error:
                problems.append(error.as_problem(file))
                continue
            for name, value, line, *_extent in members:
                fields = value if isinstance(value, dict) else {"definition": value}
                yield Word(f"{store.root / file}:{line}", WordEntry(kind, item_key(name), fields))


def write_store(collection: Collection, request: ExportRequest) -> ExportReport:
    """Words that only the folder has stay in it."""
    store, own = Workspace(request.path), collection.workspace
    if store.root == own.root or _is_workspace(store):
        message = _("this is a workspace, where the counters would count twice; give another folder")
        raise UsageError(message, str(request.path))
    if store.root.is_file():
        raise UsageError(_("this is a file; this format needs a folder"), str(request.path))
    cards = collection.cards(request.scope)
    chosen = {card.id for card in cards}
    items = [item for item in Vocabulary(collection).items() if item.card.id in chosen]
    shards: defaultdict[str, dict[str, Any]] = defaultdict(dict)
    for item in items:
        shards[scripts_shard_of(item.entry.kind, item.entry.key)][item.entry.key] = _as_scripts_hold_it(
            item, collection
        )
    problems: list[Problem] = []
    logged = list(map(without_offset, queries(Vocabulary(collection), problems)))
    contents: dict[Path, str | bytes] = {
        store.path(file): write_shard(_stored(store, file) | entries) for file, entries in shards.items()
    }
    contents |= _logs(store, [*old_queries(store, problems), *logged])
    for name in _MEMORY:
        if own.status(name) and not store.status(name):
            contents[store.path(name)] = read_limited(own.path(name), name)
    for folder in (*FOLDERS.values(), history.FOLDER, "memory"):
        store.path(folder).mkdir(parents=True, exist_ok=True)
    write_together(contents)
    report = ExportReport(len(items))
    report.warnings += map(str, problems)
    report.carried[_QUERIES] = len(logged)
    report.lose(deferred("cards that are no word or phrase"), len(cards) - len(items))
    return report


def _is_workspace(folder: Workspace) -> bool:
    return bool(folder.status(SETTINGS_FILE) or next(folder.walk(history.FOLDER, (".jsonl",), []), None))


def _as_scripts_hold_it(item: Item, collection: Collection) -> dict[str, Any]:
    entry, fields = item.entry, item.as_json()
    fields.setdefault("created_at", collection.now().replace(tzinfo=None).isoformat())
    listed = fields.get("definitions")
    is_standard = isinstance(listed, list) and all(isinstance(one, dict) and "meaning" in one for one in listed)
    if entry.kind == WORD and not is_standard:
        fields["definitions"] = [{"pos": m.pos, "meaning": m.text, "examples": m.examples} for m in entry.meanings]
    return fields | ({"queued": item.queued} if "queued" in fields else {})


def _stored(store: Workspace, file: str) -> dict[str, Any]:
    path = store.path(file)
    members = read_shard(read_limited(path, str(path)), str(path)) if path.exists() else []
    return {member.name: member.value for member in members}


def _logs(store: Workspace, logged: Iterable[Query]) -> dict[Path, str]:
    days: defaultdict[str, list[dict[str, str]]] = defaultdict(list)
    for query in dict.fromkeys(logged):
        if query.timestamp[:10].replace("-", "").isdigit():
            days[query.timestamp[:10]].append(query._asdict())
    return {
        store.path(f"{history.FOLDER}/{day}.json"): json.dumps({"queries": day_log}, ensure_ascii=False, indent=2)
        for day, day_log in days.items()
    }
