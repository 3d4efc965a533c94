"""The layouts of a word, a phrase, a sentence and the vocabulary's totals.

On a terminal they are styled and wrapped. In a pipe they are Markdown, for an assistant to pass on.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from plainlearn.cli.terminal.lines import BETWEEN, Line, show
from plainlearn.collection.vocabulary import Item
from plainlearn.lookup import showing
from plainlearn.lookup.picking import Listing, Numbered, Shown
from plainlearn.lookup.results import LookupResult
from plainlearn.lookup.showing import Quotation
from plainlearn.vocab.entry import WORD, Meaning, WordEntry, item_key
from plainlearn.workspace.messages import Message, _, catalogue, language
from plainlearn.workspace.settings import Settings
from plainlearn.workspace.text import one_line

__all__ = ["Layouts", "Line", "show"]

_RULE = Line(text="---", style="dim", is_markdown_only=True)
_TAKEN = "✓"
_INDENT = "   "
# Of a sense that is only named, beside others.
_LONGEST_NAME = 34


class Layouts:
    def __init__(self, settings: Settings) -> None:
        self._bilingual = settings.own_language == "zh" and settings.language is None and language() == "en"

    def label(self, message: Message) -> str:
        """A Chinese speaker on an English system gets both languages, until they choose one."""
        chinese = catalogue("zh").get(message.template, "").format(**message.values) if self._bilingual else ""
        return f"{message} {chinese}".strip()

    def _field(self, name: Message, text: str, lead: str = "") -> Iterator[Line]:
        if text:
            yield Line(lead, f"{self.label(name)}:", text)

    def answer(self, shown: Shown) -> Iterator[Line]:
        found = shown.result.found
        if found.is_example:
            yield from self._sentence(shown.result, shown.listings)
            return
        if found.translation:
            yield from self._candidates(shown)
            return
        for index, listing in enumerate(shown.listings):
            if not (item := listing.item):
                continue
            if index:
                yield Line()
            elif item_key(found.text).strip(".!?") != item.entry.key:
                yield Line(text=f"{found.text} → {item.entry.headword}", style="dim")
            whole = item._replace(entry=listing.current.choice.whole) if found.is_whole else item
            yield from self.item(whole, found.is_whole)
        for reading in found.other_readings:
            also = f"{reading.headword} ({f'{reading.pos} {reading.meaning}'.strip()})"
            yield Line(text=f"{self.label(_('Also'))}: {also}", style="dim")

    def item(self, item: Item, whole: bool = False) -> Iterator[Line]:
        entry, meanings = item.entry, item.entry.meanings
        yield _headword(entry, " ".join(showing.exams_of(entry)))
        if forms := entry.listed("inflections"):
            yield Line(_INDENT, text=BETWEEN.join(forms), style="dim")
        yield Line()
        title = _("Definitions") if entry.kind == WORD else _("Meaning")
        yield Line("", f"{self.label(title)}:", is_markdown_only=True)
        studied, quoted = entry.studied, []
        for number, meaning in enumerate(meanings, 1):
            line = _sense(f"{number}. ", meaning, meaning in studied and len(studied) < len(meanings))
            is_own = entry.has_senses and not meaning.language and not line.aside
            yield line._replace(aside=f"({self.label(_('your own'))})") if is_own else line
            quoted += (examples := showing.quotations(entry, meaning, whole))
            yield from _quoted(examples)
        further = showing.further_quotations(entry)
        below = [*([Line("", f"{self.label(_('Examples'))}:")] if further else []), *_quoted(further, "")]
        for label, lines in showing.facts_of(entry):
            if len(lines) == 1:
                below += self._field(label, ": ".join(filter(None, lines[0])))
            else:
                below += [Line("", f"{self.label(label)}:"), *(Line("- ", word, text) for word, text in lines)]
        yield from (Line(), *below) if below else ()
        yield from (Line(), _RULE, *_sources(entry, [*quoted, *further]))
        counts = f"{self.label(_('Look-ups'))}: {item.lookup_count} | {self.label(_('Mastery'))}: {item.mastery}%"
        yield Line("📊 ", text=counts, style="dim")

    def studied(self, item: Item) -> Iterator[Line]:
        """Only what its card teaches."""
        yield from (_headword(item.entry), *self.card_back(item.entry))

    def card_back(self, entry: WordEntry) -> Iterator[Line]:
        studied, quotations = entry.studied, showing.card_quotations(entry)
        yield from (_sense("- " * (len(studied) > 1), meaning) for meaning in studied)
        yield from _quoted(quotations, "  ")
        yield from (Line(text=note) for note in entry.listed("notes"))
        yield from _credits(quotations)

    def _candidates(self, shown: Shown) -> Iterator[Line]:
        found, quoted = shown.result.found, []
        assert found.translation
        options = [option for listing in shown.listings for option in listing.options]
        meanings = "" if options else "; ".join(found.translation.meanings)
        yield from (Line("🔎 ", found.text, f"{found.translation.pronunciation} {meanings}"), Line())
        for option in options:
            entry, sense = option.choice.whole, option.choice.sense
            said = f"{entry.text('phonetic')} {sense.pos} {_labelled(sense)} {_TAKEN * option.is_taken}"
            yield Line(f"{option.number}. ", entry.headword, said, aside=sense.explained)
            if option.choice.note:
                yield Line(_INDENT, text=option.choice.note, style="cyan")
            quoted += (examples := showing.quotations(entry, sense, found.is_whole))
            yield from _quoted(examples)
        yield from (Line(), *_credits(quoted))

    def _sentence(self, answer: LookupResult, listings: Sequence[Listing]) -> Iterator[Line]:
        found = answer.found
        yield from (Line("📝 ", self.label(_("Sentence"))), Line(is_markdown_only=True))
        yield from self._field(_("Original"), found.text)
        if answer.translation:
            by_model = _("written by the model {name}", name=answer.model)
            yield from self._field(_("Translation"), f"{answer.translation} ({by_model})")
        elif any(meaning for _word, meaning in found.gloss):
            glossed = " ".join(f"{word}[{meaning}]" if meaning else word for word, meaning in found.gloss)
            yield from self._field(_("Translation"), f"({self.label(_('word-by-word gloss'))}) {glossed}")
        yield from self._field(_("Sound"), found.pronunciation)
        yield from (Line(is_markdown_only=True), _RULE, Line())
        if listings:
            yield Line("", f"{self.label(_('Breakdown'))}:", is_markdown_only=True)
            yield Line(is_markdown_only=True)
        quoted: list[Quotation] = []
        for listing in listings:
            examples = showing.beside_sentence(listing)
            quoted += examples
            yield from (*self._in_sentence(listing, examples), Line())
        yield from _credits(quoted)
        if answer.items:
            yield Line("📊 ", text=f"{self.label(_('New words'))}: {', '.join(answer.added) or '-'}", style="dim")
        if resting := [item.entry.key for item in answer.items if not item.queued]:
            yield Line(text=_("Saved, but too easy to queue: {words}", words=", ".join(resting)), style="dim")

    def _in_sentence(self, listing: Listing, examples: Sequence[Quotation]) -> Iterator[Line]:
        if not (item := listing.item):
            yield Line("🔎 ", listing.written)
            for number, choice, _item in listing.options:
                said = f"{choice.sense.pos} {_labelled(choice.sense)}"
                yield Line(f"{number}. ", choice.entry.headword, said, aside=choice.note or choice.sense.explained)
            return
        yield _headword(item.entry, f"← {listing.written}" if item_key(listing.written) != item.entry.key else "")
        if listing.options:
            current = listing.current
            yield _sense(f"{current.number}. ", current.choice.sense, current.is_taken)
            yield from _quoted(examples)
            yield from self._field(_("Literally"), item.entry.text("literal"), _INDENT)
            if others := [_named(option) for option in listing.options if option is not current]:
                yield Line(_INDENT, text=BETWEEN.join(others), style="dim")
        if showing.has_other_card(listing):
            yield from self._field(_("Your card"), one_line(item.entry.definition, 200))

    def totals(self, totals: Mapping[str, int]) -> Iterator[Line]:
        names = {
            "total_words": self.label(_("Words")),
            "total_phrases": self.label(_("Phrases")),
            "mastered_words": f"{self.label(_('Mastered'))} (≥80%)",
            "learning_words": f"{self.label(_('Learning'))} (30-79%)",
            "new_words": f"{self.label(_('New'))} (<30%)",
            "total_lookups": self.label(_("All look-ups")),
        }
        yield from (Line("📊 ", self.label(_("Statistics"))), Line())
        yield Line(text=f"| {self.label(_('Category'))} | {self.label(_('Count'))} |")
        yield Line(text="|------|------|")
        yield from (Line(text=f"| {name} | {totals[key]} |") for key, name in names.items())

    def empty_vocabulary(self) -> Iterator[Line]:
        yield from (Line("📚 ", self.label(_("Your vocabulary is empty"))), Line())
        yield from (
            Line(text=self.label(_("Look up a few words or sentences, and they are saved for quizzes."))),
            Line(),
        )
        yield Line("", f"{self.label(_('For example'))}:")
        yield Line("- ", text=f"learn lookup apple ({self.label(_('a word'))})")
        yield Line("- ", text=f"learn lookup break the ice ({self.label(_('a phrase'))})")
        yield Line("- ", text=f"learn lookup The early bird catches the worm. ({self.label(_('a sentence'))})")


def _headword(entry: WordEntry, remark: str = "") -> Line:
    return Line("📖 ", entry.headword, entry.text("phonetic"), aside=remark)


def _labelled(sense: Meaning) -> str:
    return f"[{sense.label}] {sense.text}" if sense.label else sense.text


def _sense(lead: str, sense: Meaning, is_taken: bool = False) -> Line:
    return Line(lead, sense.pos, f"{_labelled(sense)} {_TAKEN * is_taken}", aside=sense.explained, is_sense=True)


def _named(option: Numbered) -> str:
    sense = option.choice.sense
    return f"{option.number} {sense.pos} {one_line(sense.text, _LONGEST_NAME)}"


def _quoted(quotations: Iterable[Quotation], indent: str = _INDENT) -> Iterator[Line]:
    for each in quotations:
        yield Line(f"{indent}- ", text=each.text, style="italic", aside=each.translation, stressed=each.pieces[1::2])


def _credits(quotations: Iterable[Quotation]) -> Iterator[Line]:
    if credits := showing.credits_of(quotations):
        yield Line(text=_("Examples: {credits}", credits=credits), style="dim")


def _sources(entry: WordEntry, quotations: Iterable[Quotation]) -> Iterator[Line]:
    yield from _credits(quotations)
    if note := showing.by_a_model(entry):
        yield Line(text=note, style="dim")
