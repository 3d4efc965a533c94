"""vocab_manager.py, quiz_manager.py and sentence_parser.py, which take positional arguments and print JSON.

They parse by hand: a word may start with a dash, and click is slow to load.
"""

import json
import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, NoReturn

from plainlearn.cli.output import emit, read_input, run_and_exit, say, warn
from plainlearn.cli.quick import open_and_warn
from plainlearn.collection.vocabulary import Item, Vocabulary, lookup_event
from plainlearn.history.events import Queried
from plainlearn.lookup.stats import mastery_counts, totals
from plainlearn.review.focus import FOCUSES, KINDS, in_focus, newest_first, review_score
from plainlearn.scheduling.memory import Rating
from plainlearn.vocab.entry import PHRASE, WORD, WordEntry, item_key
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _

_NOT_FOUND = {"error": "not_found"}
_RESULTS = {"true": Rating.GOOD, "partial": Rating.HARD, "false": Rating.AGAIN}

_RECENT = 10


class _Call(NamedTuple):
    arguments: list[str]
    folder: str | None

    def vocabulary(self, create: bool = False) -> Vocabulary:
        return Vocabulary(open_and_warn(self.folder, create))

    @property
    def text(self) -> str:
        """All the arguments as one text, so that a phrase needs no quotes."""
        if not (text := " ".join(self.arguments)).strip():
            raise UsageError(_("give a word, phrase or sentence to look up"))
        return text

    def optional(self, position: int, default: str = "") -> str:
        return self.arguments[position] if position < len(self.arguments) else default

    def batch(self) -> str:
        """The argument, or standard input if there is none or it is a dash."""
        return self.arguments[0] if self.optional(0, "-") != "-" else read_input(whole=True).lstrip("\ufeff")


class _Command(NamedTuple):
    # Such as "WORD DEFINITION [PHONETIC]". It also says how many arguments there may be.
    usage: str
    run: Callable[[_Call], object]

    def takes(self, count: int) -> bool:
        names = self.usage.split()
        least = sum(not name.startswith("[") for name in names)
        return least <= count and (count <= len(names) or "..." in self.usage)


def _json_list(text: str, example: str) -> list[Any]:
    try:
        value = json.loads(text)
        json.dumps(value, ensure_ascii=False, allow_nan=False).encode()
    except (ValueError, RecursionError) as error:
        raise UsageError(
            _("this is not valid JSON ({cause}); give a list such as {example}", cause=reported(error), example=example)
        ) from None
    if not isinstance(value, list):
        raise UsageError(_("give a JSON list such as {example}", example=example))
    return value


def _text_list(text: str) -> list[str]:
    example = '["harbor", "light"]'
    items = _json_list(text, example)
    if not all(isinstance(item, str) for item in items):
        raise UsageError(_("give a JSON list such as {example}", example=example))
    return items


def _choice(text: str, choices: Mapping[str, Any]) -> Any:
    if text.lower() not in choices:
        raise UsageError(_("'{text}' is not one of {names}", text=text, names=", ".join(choices)))
    return choices[text.lower()]


def _run_script(name: str, commands: Mapping[str, _Command]) -> NoReturn:
    run_and_exit(lambda: _dispatch(name, commands, [argument for argument in sys.argv[1:] if argument != "--debug"]))


def _dispatch(name: str, commands: Mapping[str, _Command], arguments: list[str]) -> int:
    folder = None
    if arguments[:1] == ["-C"] and len(arguments) > 1:
        folder, arguments = arguments[1], arguments[2:]
    if not arguments or arguments[0] in ("-h", "--help"):
        say("\n".join(f"{name} [-C DIR] {word} {command.usage}".rstrip() for word, command in commands.items()))
        return 0 if arguments else 2
    command, rest = commands.get(arguments[0]), [argument for argument in arguments[1:] if argument != "--json"]
    if not command or not command.takes(len(rest)):
        emit({"error": "invalid_command"})
        usage = f"{arguments[0]} {command.usage}" if command else "|".join(commands)
        raise UsageError(_("usage: {name} {usage}", name=name, usage=usage))
    try:
        emit(command.run(_Call(rest, folder)))
    except LearnError as error:
        emit({"error": "invalid_input" if isinstance(error, UsageError) else "failed", "message": str(error)})
        raise
    return 0


def _count_lookups(vocabulary: Vocabulary, items: list[Item]) -> None:
    try:
        vocabulary.collection.record(*map(lookup_event, items))
    except LearnError as error:
        warn(str(error))


def _get_word(call: _Call) -> object:
    vocabulary = call.vocabulary()
    if not (item := vocabulary.get(WORD, call.text)):
        return _NOT_FOUND
    _count_lookups(vocabulary, [item])
    return item.as_json()


def _batch_get(call: _Call) -> object:
    words, vocabulary = _text_list(call.batch()), call.vocabulary()
    found = {word: item for word in words if (item := vocabulary.get(WORD, word))}
    _count_lookups(vocabulary, list(found.values()))
    missing = [word for word in words if word not in found]
    return {"found": {word: item.as_json() for word, item in found.items()}, "not_found": missing}


def _get_phrase(call: _Call) -> object:
    item = call.vocabulary().get(PHRASE, call.text)
    return item.as_json() if item else _NOT_FOUND


def _save(call: _Call, kind: str) -> object:
    from plainlearn.lookup.entries import save_given

    examples = _json_list(call.optional(3) or "[]", '["The ship left the harbor."]')
    fields = {"definition": call.arguments[1].strip(), "phonetic": call.optional(2), "examples": examples}
    return save_given(call.vocabulary(create=True), [(kind, call.arguments[0], fields)])[0].as_json()


def _batch_save(call: _Call) -> object:
    from plainlearn.lookup.entries import save_given

    given: list[tuple[str, str, Any]] = []
    for number, fields in enumerate(_json_list(call.batch(), '[{"word": "harbor", "definition": "港口"}]'), 1):
        kind = PHRASE if isinstance(fields, dict) and PHRASE in fields and WORD not in fields else WORD
        if not isinstance(fields, dict) or not isinstance(fields.get(kind), str) or not fields[kind].strip():
            raise UsageError(_('item {n} has no "word", so nothing was saved; add it', n=number))
        given.append((kind, fields[kind], fields))
    saved = [item.entry.key for item in save_given(call.vocabulary(create=True), given)]
    return {"saved": saved, "count": len(saved)}


def _log_query(call: _Call) -> object:
    text = call._replace(arguments=call.arguments[:1]).text
    call.vocabulary(create=True).collection.record(Queried(text=text, kind=call.arguments[1]))
    return {"status": "logged"}


def _stats(call: _Call) -> object:
    return totals(call.vocabulary())


def _update_mastery(call: _Call) -> object:
    from plainlearn.review.actions import rate

    text, kind = call.arguments[0], _choice(call.arguments[1], {"true": WORD, "false": PHRASE})
    rating, vocabulary = _choice(call.arguments[2], _RESULTS), call.vocabulary()
    if not (item := vocabulary.get(kind, text) or vocabulary.find(text)):
        return {"mastery": 0, **_NOT_FOUND}
    rate(vocabulary.collection, item.card, rating, "quiz")
    return {"mastery": vocabulary.item_of(item.card).mastery}


_VOCAB_MANAGER = {
    "get_word": _Command("WORD...", _get_word),
    "save_word": _Command("WORD DEFINITION [PHONETIC] [EXAMPLES_JSON]", lambda call: _save(call, WORD)),
    "get_phrase": _Command("PHRASE...", _get_phrase),
    "save_phrase": _Command("PHRASE DEFINITION [PHONETIC] [EXAMPLES_JSON]", lambda call: _save(call, PHRASE)),
    "batch_get": _Command("[WORDS_JSON]", _batch_get),
    "batch_save": _Command("[ENTRIES_JSON]", _batch_save),
    "log_query": _Command("QUERY TYPE", _log_query),
    "stats": _Command("", _stats),
    "update_mastery": _Command("ITEM IS_WORD true|partial|false", _update_mastery),
}


def vocab_manager() -> None:
    _run_script("vocab_manager.py", _VOCAB_MANAGER)


def _whole_number(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise UsageError(_("'{key}' must be {expected}", key=text, expected=_("a whole number")))
    return int(text)


def _quiz_examples(entry: WordEntry) -> list[str]:
    """Those of the senses that are asked."""
    if not entry.has_senses:
        return entry.examples
    of_senses = (text for meaning in entry.studied for text in meaning.examples)
    return list(dict.fromkeys((*entry.unfiled_examples, *of_senses))) or entry.card_examples


def _generate(call: _Call) -> object:
    count, kinds = _whole_number(call.optional(0, "10")), _choice(call.optional(1, "all"), KINDS)
    focus = _choice(call.optional(2, "low_mastery"), {name: name for name in FOCUSES})
    return [
        {
            "id": item.entry.key,
            "type": item.entry.kind,
            "question": item.entry.key,
            "answer": item.entry.definition,
            "phonetic": item.entry.text("phonetic"),
            "examples": _quiz_examples(item.entry),
            "mastery": item.mastery,
            "lookup_count": item.lookup_count,
        }
        for item in in_focus(call.vocabulary().items(kinds), focus)[:count]
    ]


def _review(call: _Call) -> object:
    limit = _whole_number(call.optional(0, "20"))
    return [
        {
            "item": item.entry.key,
            "type": item.entry.kind,
            "mastery": item.mastery,
            "lookup_count": item.lookup_count,
            "definition": item.entry.definition,
            "score": review_score(item),
        }
        for item in sorted(call.vocabulary().items(), key=review_score, reverse=True)[:limit]
    ]


def _summary(call: _Call) -> object:
    items = call.vocabulary().items()
    return {
        "words": mastery_counts(items, WORD)._asdict(),
        "phrases": mastery_counts(items, PHRASE)._asdict(),
        "recent_additions": [item.as_json() for item in newest_first(items)[:_RECENT]],
    }


_QUIZ_MANAGER = {
    "generate": _Command(f"[COUNT] [{'|'.join(KINDS)}] [{'|'.join(FOCUSES)}]", _generate),
    "review": _Command("[LIMIT]", _review),
    "summary": _Command("", _summary),
}


def quiz_manager() -> None:
    _run_script("quiz_manager.py", _QUIZ_MANAGER)


def _distinct_words(text: str) -> list[str]:
    """Each word once, in lower case, without the one-letter ones."""
    from plainlearn.documents.tokens import words_in

    return list(dict.fromkeys(item_key(word) for word in words_in(text) if len(word) > 1 or not word.isascii()))


def _classify(call: _Call) -> object:
    from plainlearn.documents.tokens import classify

    return {"type": classify(call.text), "text": call.text}


def _parse(call: _Call) -> object:
    words, vocabulary = _distinct_words(call.text), call.vocabulary()
    known = [word for word in words if vocabulary.get(WORD, word[:200])]
    return {
        "sentence": call.text,
        "words": words,
        "known": known,
        "unknown": [word for word in words if word not in known],
        "word_count": len(words),
        "known_ratio": len(known) / len(words) if words else 0,
    }


def _batch_check(call: _Call) -> object:
    words = call.arguments
    if len(words) <= 1:
        text = call.batch()
        words = _text_list(text) if text.lstrip().startswith("[") else words if [text] == words else text.split()
    vocabulary = call.vocabulary()
    known = {word: item.as_json() for word in words if (item := vocabulary.get(WORD, word))}
    return {"known": known, "unknown": [word for word in words if word not in known]}


_SENTENCE_PARSER = {
    "classify": _Command("TEXT...", _classify),
    "parse": _Command("SENTENCE...", _parse),
    "extract": _Command("SENTENCE...", lambda call: {"words": _distinct_words(call.text)}),
    "batch_check": _Command("[WORD...]", _batch_check),
}


def sentence_parser() -> None:
    _run_script("sentence_parser.py", _SENTENCE_PARSER)
