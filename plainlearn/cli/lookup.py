"""`learn lookup`."""

import contextlib
from collections.abc import Mapping

import click

from plainlearn.activity.words import STOP_WORDS, folded
from plainlearn.cli import offer, options
from plainlearn.cli.dictionaries import library_for
from plainlearn.cli.output import emit, warn
from plainlearn.cli.terminal.layouts import Layouts, Line, show
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.dictionaries.library import Library
from plainlearn.lookup.interpret import Interpreter
from plainlearn.lookup.picking import Lookup, lookup_of
from plainlearn.lookup.results import (
    LookupResult,
    checked_query,
    enrich,
    has_content,
    not_found,
    save_lookup,
    with_model_definition,
)
from plainlearn.lookup.showing import is_outdated, more_senses
from plainlearn.lookup.stats import totals
from plainlearn.tutor import open_tutor
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _

_READINGS = ("list", "text", "both")


@click.command()
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@click.option("--as", "reading", type=click.Choice(_READINGS), help='How to read input such as "apple, banana".')
@click.option(
    "--as-written",
    "insist",
    is_flag=True,
    help="Take the word as it stands: saw as the tool, or a new word for a model.",
)
@click.option("--all", "whole", is_flag=True, help="Show every sense, with the rare and specialist ones.")
@click.option(
    "--pick", type=options.AtLeast(1), metavar="N", help="Put the sense or the word with this number on a card."
)
@options.json_option
def lookup(
    words: tuple[str, ...], reading: str | None, insist: bool, whole: bool, pick: int | None, as_json: bool
) -> int:
    """Look up a word, phrase or sentence, in either of your languages. What is found is saved for study.

    A word's card teaches its first sense, or the one that it has in your sentence; a number picks another. For a word
    of your own language you get candidates, and only the one that you pick is saved.

    Without TEXT this is a prompt. There, quiz, review and 学习 start a quiz, stats and 统计 show totals, + shows all
    senses, and stop ends it. Put one of those words in quotes to look it up.

    \b
      learn lookup serendipity
      learn lookup address --all --pick 2
      learn lookup 港口
      learn lookup She gave up smoking last year.
    """
    if pick and not words:
        raise UsageError(_("give a word, phrase or sentence to look up"))
    lookups = _Lookups(Vocabulary(options.collection(create=True)), reading, insist, whole, as_json)
    if words:
        is_found = lookups.once(" ".join(words), pick)
        lookups.offer_downloads()
        return 0 if is_found else 1
    lookups.offer_downloads()
    lookups.prompt()
    return 0


class _Lookups:
    def __init__(self, vocabulary: Vocabulary, reading: str | None, insist: bool, whole: bool, as_json: bool) -> None:
        self._vocabulary, self._reading, self._as_json = vocabulary, reading, as_json
        self._screen = Screen(to_stderr=as_json, assume_yes=options.assumes_yes())
        self._layouts = Layouts(vocabulary.collection.settings)
        self._interpreter = Interpreter(vocabulary, self._open_library, insist, whole)
        self._tutor, self._insist = open_tutor(vocabulary.collection, warn), insist
        self._last = Lookup("", ())
        self._asked, self._added = 0, set[str]()

    def offer_downloads(self) -> None:
        settings = self._vocabulary.collection.settings
        if offer.is_due(self._screen, settings):
            self._screen.say()
            if offer.offer(self._screen, settings) and self._asked:
                self._screen.say(_("To upgrade the words that you saved before, run: learn words refresh"))

    def once(self, text: str, pick: int | None) -> bool:
        """Whether anything was found. On a terminal, a sentence or a list of candidates waits for a key."""
        self._look_up(text)
        is_found = any(has_content(part.result) for part in self._last.parts)
        if is_found and pick:
            self._last = self._last.pick(self._vocabulary, pick, reordered=True)
        elif self._screen.assumes_yes:
            self._last = self._last.with_first_candidates(self._vocabulary)
        self._show()
        is_sentence = any(part.result.found.is_example for part in self._last.parts)
        if pick or self._as_json or (self._last.offers_words and self._screen.assumes_yes):
            return is_found
        if self._screen.prompter.has_keys and not self._screen.assumes_yes and self._last.waits_for_pick:
            self._wait_for_picks(is_sentence)
        else:
            self._advise(_("--pick N saves that word."), _("--pick N puts another sense on its card."), "--all")
        return is_found

    def _wait_for_picks(self, is_sentence: bool) -> None:
        if self._last.offers_words:
            cue = _("A number saves that word, + shows more, Enter ends: ")
        else:
            cue = _("A number picks another sense, + shows more, Enter ends: ")
        while (typed := folded(self._ask(cue, {"q": ""}) or "")) and typed not in STOP_WORDS:
            if typed == "+":
                self._last = self._last.with_all_senses(self._vocabulary, self._interpreter)
                self._show()
                continue
            if not _is_number(typed) or not 1 <= int(typed) <= len(self._last.options):
                self._screen.say(_("Give {numbers} or stop.", numbers=f"1-{len(self._last.options)}"), "dim")
                continue
            self._pick(int(typed))
            if not is_sentence and len(self._last.parts) == 1:
                return

    def _ask(self, cue: str, keys: Mapping[str, str]) -> str | None:
        """A digit acts at once, unless a longer number starts with it."""
        numbers = [str(option.number) for option in self._last.options] if self._last.has_choice else []
        keys = {**{number: number for number in numbers[:9]}, "+": "+", **keys}
        return self._screen.prompter.ask(cue, keys, words=numbers[9:], meanwhile={"c-p": self._speak})

    def _speak(self) -> None:
        from plainlearn.sound.speaker import Speaker
        from plainlearn.sound.speech import Speech

        try:
            speaker = Speaker(Speech(self._vocabulary.collection.settings.target_language))
            if text := self._last.to_hear:
                speaker.say(text)
                speaker.wait()
        except LearnError as error:
            warn(str(error))

    def prompt(self) -> None:
        self._screen.say(_("Type anything to look it up, or quiz, stats or stop."), "dim")
        if self._screen.prompter.has_keys:
            self._screen.legend({"Ctrl-P": _("speak")})
        while (line := self._ask("🔎 ", {})) is not None and folded(line) not in STOP_WORDS:
            try:
                self._vocabulary.collection.refresh()
                self._obey(line)
            except LearnError as error:
                warn(str(error))
            except KeyboardInterrupt:
                break
        self._screen.say(_("Looked up: {asked}. Newly saved: {added}.", asked=self._asked, added=len(self._added)))

    def _obey(self, line: str) -> None:
        if folded(line) in ("学习", "review", "quiz"):
            from plainlearn.cli.study import run_quiz

            self._last = Lookup("", ())
            run_quiz(self._screen, self._vocabulary.collection)
        elif folded(line) in ("统计", "stats"):
            show(self._screen.console, self._layouts.totals(totals(self._vocabulary)))
        elif _is_number(folded(line)) and self._last.options:
            self._pick(int(folded(line)))
        elif line:
            if folded(line) == "+" and self._last.parts:
                self._last = self._last.with_all_senses(self._vocabulary, self._interpreter)
            else:
                self._look_up(line[1:-1] if len(line) > 2 and line[0] in "\"'“" and line[-1] in "\"'”" else line)
            self._show()
            self._advise(_("A number saves that word."), _("A number puts another sense on its card."), "+")
            self._screen.say()

    def _look_up(self, text: str) -> None:
        results: list[LookupResult] = []
        for part in self._meant(checked_query(text)):
            results.append(self._result(part, {item.entry.key for result in results for item in result.items}))
        self._last, self._asked = lookup_of(self._vocabulary, text, results), self._asked + 1
        self._added.update(key for result in results for key in result.added)

    def _pick(self, number: int) -> None:
        self._last = self._last.pick(self._vocabulary, number)
        self._added.update(key for part in self._last.parts for key in part.result.added)
        if self._as_json:
            emit(self._last.as_json())
        elif item := self._last.options[number - 1].item:
            self._screen.say(_("{mark} On its card:", mark="✓"), "green")
            show(self._screen.console, self._layouts.studied(item))

    def _show(self) -> None:
        if self._as_json:
            emit(self._last.as_json())
        for index, part in enumerate(self._last.parts):
            found = part.result.found
            if has_content(part.result) and not self._as_json:
                show(self._screen.console, [*[Line()] * bool(index), *self._layouts.answer(part)])
            if found.is_example and found.type == "phrase":
                warn(_("no dictionary has '{text}' as a phrase, so these are its words", text=found.text))
            for word, suggestions in found.unknown:
                warn(not_found(word, suggestions))
            is_rough = any(find.rough for find in found.finds)
            hint = is_rough and self._interpreter.library.take_hint()
            if hint and not offer.is_due(self._screen, self._vocabulary.collection.settings):
                warn(hint)

    def _advise(self, on_saving: str, on_picking: str, for_all: str) -> None:
        if self._as_json:
            return
        advice = [on_saving if self._last.offers_words else on_picking] if self._last.has_choice else []
        for found, items in (part.result[:2] for part in self._last.parts):
            for item in () if found.is_example or found.is_whole else items:
                if is_outdated(item.entry):
                    advice.append(_("`learn words refresh` gives your older entries senses and examples."))
                elif not item.entry.has_senses:
                    advice.append(_("{option} shows the dictionary's senses too.", option=for_all))
                elif more := more_senses(item.entry):
                    advice.append(_("{option} shows {n} more.", option=for_all, n=more))
        if advice:
            show(self._screen.console, [Line(text=" ".join(dict.fromkeys(advice)), style="dim")])

    def _result(self, text: str, shown: set[str]) -> LookupResult:
        """Ctrl-C while a model is being asked leaves the offline answer."""
        found, result = self._interpreter.interpret(text).without(shown), None
        with self._screen.waiting(self._tutor.model), contextlib.suppress(KeyboardInterrupt):
            result = save_lookup(
                self._vocabulary, with_model_definition(found, self._tutor, self._vocabulary, self._insist)
            )
            result = enrich(result, self._tutor, self._vocabulary)
        return result or save_lookup(self._vocabulary, found)

    def _open_library(self) -> Library:
        return library_for(self._vocabulary.collection, optional=self._tutor.model is not None)

    def _meant(self, text: str) -> list[str]:
        if self._reading == "text" or not (parts := self._interpreter.parts(text)):
            return [text]
        choices = dict(zip(_READINGS, (parts, [text], [*parts, text]), strict=True))
        if self._reading or options.assumes_yes():
            return choices[self._reading or "list"]
        label = self._layouts.label
        self._screen.say(label(_("Which do you mean?")))
        names = (
            f"{label(_('Each by itself'))}: {' | '.join(parts)}",
            f"{label(_('As one text'))}: {text}",
            label(_("Both")),
        )
        if (picked := self._screen.choose(names)) is None:
            raise UsageError(_("this may be a list or one text; say which with --as list or --as text"))
        return choices[_READINGS[picked]]


def _is_number(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 4
