"""Tools for the vocabulary."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library, library_of
from plainlearn.lookup import stats, suggesting
from plainlearn.lookup.entries import add_entries, kind_of, save_given
from plainlearn.lookup.interpret import Interpreter
from plainlearn.lookup.picking import lookup_of
from plainlearn.lookup.results import checked_query, save_lookup
from plainlearn.mcp.connection import ASSISTANT, Connection, Filled, Json, Limit, Model
from plainlearn.review.focus import in_focus
from plainlearn.vocab.entry import PHRASE
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _


class Meaning(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)
    meaning: Filled
    pos: str = Field("", description="The part of speech, such as n. or v.")
    explanation: str = Field("", description="The same sense in the language being learnt.")
    examples: list[Filled] = []


class Word(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)
    word: Filled = Field(description="A word or a phrase.")
    definitions: list[Meaning] = Field([], description="In the learner's own language, commonest first.")
    phonetic: str = ""
    literal: str = Field("", description="What a phrase says word for word.")
    examples: list[Filled] = []
    translations: dict[str, str] = Field({}, description="Of examples, by example.")
    synonyms: list[Filled] = []
    antonyms: list[Filled] = []

    def as_fields(self, kind: str) -> Json:
        """A phrase's shard holds one definition, with the examples beside it."""
        fields: Json = self.model_dump(exclude={"word"}) | {"translations": self.translations or None}
        for each in fields["definitions"]:
            if not each["explanation"]:
                del each["explanation"]
        if kind == PHRASE:
            fields["definition"] = "; ".join(each["meaning"] for each in fields.pop("definitions"))
            fields["examples"] += [text for each in self.definitions for text in each.examples]
        return fields


class WordTools:
    def __init__(self, connection: Connection) -> None:
        self._connection, self._vocabulary = connection, Vocabulary(connection.collection)

    def look_up(
        self,
        texts: Annotated[list[str], Field(min_length=1, max_length=50)],
        as_written: bool = False,
        all_senses: bool = False,
        pick: Annotated[int | None, Field(ge=1, description="A `number` from a single text's `choices`.")] = None,
    ) -> Json:
        """Look up words, phrases or sentences, in either of the learner's languages. What is found is saved for study
        and counted. Give whatever is `unknown` to `save_words`, unless `suggestions` shows it to be misspelt.
        `as_written` takes "saw" as the tool, and not as the past of "see". A card teaches the `chosen` one of the
        `choices`; if the learner means another, call again with `pick`. A word of their own language only gives
        `choices`, and nothing is saved until they pick one."""
        queries = [checked_query(text) for text in texts]
        if pick and len(queries) > 1:
            raise LearnError(_("there is nothing to pick here; look one word or sentence up by itself"))
        with self._dictionaries(optional=True) as library:
            interpreter = Interpreter(self._vocabulary, library, as_written, all_senses)
            answers = [save_lookup(self._vocabulary, interpreter.interpret(query)) for query in queries]
        lookups = [lookup_of(self._vocabulary, text, [answer]) for text, answer in zip(queries, answers, strict=True)]
        picked = [lookups[0].pick(self._vocabulary, pick, reordered=True)] if pick else lookups
        return {"results": [lookup.as_json() for lookup in picked]}

    def save_words(
        self, words: Annotated[list[Word], Field(min_length=1, max_length=500)], model: Model = ASSISTANT
    ) -> Json:
        """Save words and phrases as cards, all or none. For one that is saved already, the fields that you give replace
        its own, and the others and its history stay."""
        given = []
        for word in words:
            saved = self._vocabulary.find(word.word)
            if not (saved or word.definitions):
                raise LearnError(_("'{word}' is new, so it needs `definitions`; nothing was saved", word=word.word))
            kind = saved.entry.kind if saved else kind_of(word.word)
            given.append((kind, word.word, word.as_fields(kind) | {"model": model}))
        return {"entries": [item.as_json() for item in save_given(self._vocabulary, given)]}

    def list_words(
        self, focus: Literal["low_mastery", "high_lookup", "new", "random"] = "new", limit: Limit = 20
    ) -> Json:
        """The vocabulary's totals, and some of its words with their mastery but not their meanings."""
        words = [
            {
                "word": item.entry.headword,
                "card_id": item.card.id,
                "mastery": item.mastery,
                "lookup_count": item.lookup_count,
            }
            for item in in_focus(self._vocabulary.items(), focus)[:limit]
        ]
        return {**stats.totals(self._vocabulary), "words": words}

    def add_suggested_words(
        self, level: Literal["A1", "A2", "B1", "B2", "C1", "C2"] | None = None, limit: Limit = suggesting.USUAL_COUNT
    ) -> Json:
        """Save the commonest unsaved words of the learner's level. Offer this when nothing is left to study, and call
        it only on a yes."""
        if not (chosen := level or self._vocabulary.collection.settings.level):
            raise LearnError(_("the learner's level is not known; ask for it, and give it as `level`"))
        with self._dictionaries(optional=False) as library:
            entries = suggesting.suggest_at(self._vocabulary, library(), chosen, limit)
        return {"added": add_entries(self._vocabulary, [(entry, None) for entry in entries])[1]}

    @contextmanager
    def _dictionaries(self, optional: bool) -> Iterator[Callable[[], Library]]:
        """They are opened only if asked for. Where they are `optional` the assistant can stand in for them."""
        settings = self._vocabulary.collection.settings

        def opened() -> Library:
            library = library_of(settings, optional)
            closing.callback(library.close)
            for warning in library.warnings:
                self._connection.warn(str(warning))
            return library

        with ExitStack() as closing:
            yield opened
