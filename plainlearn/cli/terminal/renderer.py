"""Any activity, as a conversation in the terminal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import assert_never

from rich.text import Text

from plainlearn.activities import context_for
from plainlearn.activity import blocks
from plainlearn.activity.base import Activity, Context, UnfitAnswerError
from plainlearn.activity.lines import browsing_lines, heading_line
from plainlearn.activity.prompts import (
    EDIT,
    NO,
    STOP,
    UNDO,
    YES,
    Action,
    Answer,
    Browse,
    Choose,
    Confirm,
    Countdown,
    End,
    Prompt,
    Rate,
    Read,
    Type,
    Write,
)
from plainlearn.activity.words import folded
from plainlearn.cli import options
from plainlearn.cli.output import warn
from plainlearn.cli.terminal.blocks import STYLES, show_blocks
from plainlearn.cli.terminal.keyboard import Key
from plainlearn.cli.terminal.layouts import Layouts
from plainlearn.cli.terminal.programs import open_media, opening_verb, with_masks
from plainlearn.cli.terminal.screen import Screen, plain, stopped_by_hang_up, uninterrupted
from plainlearn.collection.card import Card
from plainlearn.collection.collection import Collection
from plainlearn.review.wording import deck_name
from plainlearn.sound.speaker import Speaker
from plainlearn.sound.speech import Speech
from plainlearn.tutor import open_tutor
from plainlearn.tutor.comparing import is_same
from plainlearn.workspace.content import OCCLUSION
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.media import Media, MediaFinder
from plainlearn.workspace.messages import Message, _

# The terminal's own, which no activity sees.
_SPEAK, _SLOWLY, _OPEN, _MORE, _BACK = "speak", "slowly", "open", "more", "back"
# Options that are no longer than this stand side by side, where several can be chosen.
_SHORT_LABEL = 24


def screen_for(as_json: bool) -> Screen:
    """With --json the conversation goes to stderr, and leaves stdout to the result."""
    return Screen(to_stderr=as_json, assume_yes=options.assumes_yes())


def terminal_context(screen: Screen, collection: Collection) -> Context:
    context = context_for(collection, open_tutor(collection, warn, screen.waiting), warn)
    return replace(context, lack_of_sound=lambda: Speech(collection.settings.target_language).lack())


@contextmanager
def synced(collection: Collection) -> Iterator[None]:
    """With `auto_sync`, pull before and push after."""
    _sync(collection)
    yield
    _sync(collection)


def _sync(collection: Collection) -> None:
    if collection.settings.auto_sync:
        from plainlearn.sync import auto_sync

        for line in auto_sync(collection):
            warn(line)


def run(screen: Screen, activity: Activity) -> None:
    """However it ends, it is finished and its end is shown."""
    conversation = _Conversation(screen, activity)
    try:
        with suppress(KeyboardInterrupt), stopped_by_hang_up():
            conversation.run()
    finally:
        with uninterrupted():
            conversation.hush()
            activity.stop()
        if conversation.shown and not isinstance(conversation.shown, End):
            conversation.show(activity.prompt())


class _Conversation:
    def __init__(self, screen: Screen, activity: Activity) -> None:
        self._screen, self._activity, self._collection = screen, activity, activity.collection
        self._layouts = Layouts(activity.collection.settings)
        self.shown: Prompt | None = None
        self._media: list[Media] = []
        self._paged: blocks.Markdown | None = None
        self._has_explained_guessing = False
        self._speaker = Speaker(Speech(activity.collection.settings.target_language))
        self._has_failed_to_speak = False

    def run(self) -> None:
        while True:
            with uninterrupted():
                prompt = self._activity.prompt()
            if isinstance(prompt, Browse) and self._screen.prompter.has_keys:
                from plainlearn.cli.terminal.browsing import browse

                self.shown = prompt
                browse(self._screen, self._activity, self._speaker)
                continue
            self.show(prompt)
            if not (answer := self._ask(prompt)):
                return
            try:
                with uninterrupted():
                    meant = self._activity.answer(answer)
            except UnfitAnswerError as error:
                if answer.line:
                    self._screen.say(str(error), "dim")
                continue
            if meant.action == EDIT.name and prompt.card:
                self._edit(prompt.card)

    def show(self, prompt: Prompt) -> None:
        """Whatever of it is not on the screen yet."""
        screen, before, self.shown = self._screen, self.shown, prompt
        if before and before.id == prompt.id:
            return
        is_new_sound = not (before and before.page == prompt.page and before.listen == prompt.listen)
        if is_new_sound:
            self.hush()
        self._draw(prompt.feedback)
        for block in blocks.added(before.passage if before else (), prompt.passage):
            screen.say()
            self._draw([block])
        if before and before.page != prompt.page:
            before, self._media = None, []
        if prompt.heading and not before:
            heading = replace(prompt.heading, title=deck_name(prompt.heading.title))
            screen.rule(heading_line(heading) + _time_left(prompt))
        body = blocks.added(before.body if before else (), prompt.body)
        # A lesson that was read is not opened again after a step aside, unless the activity gives it anew.
        body = [block for block in body if block is not self._paged]
        self._paged = next((each for each in body if isinstance(each, blocks.Markdown) and each.is_paged), self._paged)
        if (named := self._draw(body)) and prompt.card:
            found = map(MediaFinder(self._collection.workspace).locate, [prompt.card.file] * len(named), named)
            self._media = [media for media in dict.fromkeys(found) if media and media not in self._media] or self._media
        if isinstance(prompt, Browse):
            screen.say("\n".join(browsing_lines(prompt, is_new=not before)))
            self._show_legend(prompt)
        elif body or not before or _asked(before) != _asked(prompt):
            self._show_question(prompt)
        if is_new_sound and prompt.listen and prompt.listen.plays_at_once and not self._has_failed_to_speak:
            self._do_own(prompt, _SPEAK)

    def hush(self) -> None:
        try:
            self._speaker.stop()
        except LearnError as error:
            warn(str(error))

    def _draw(self, shown: Sequence[blocks.Block]) -> list[str]:
        return show_blocks(self._screen, self._layouts, shown)

    def _show_question(self, prompt: Prompt) -> None:
        screen = self._screen
        if isinstance(prompt, Confirm | End):
            return
        if prompt.question or any(isinstance(block, blocks.Front | blocks.Markdown) for block in prompt.body):
            screen.say()
        if prompt.question:
            screen.say(self._label(prompt, prompt.question), "bold")
        if instruction := self._instruction(prompt):
            screen.say(instruction, "dim")
        if isinstance(prompt, Choose):
            self._show_choices(prompt)
        elif isinstance(prompt, Rate):
            self._show_scale(prompt)
        if isinstance(prompt, Type | Write) and (own := self._while_typing(prompt)):
            names = {key: f"Ctrl-{key[-1].upper()}" if screen.prompter.has_keys else f"{own[key].name}:" for key in own}
            screen.legend({names[key]: action.label for key, action in own.items()})
        elif isinstance(prompt, Choose) and prompt.listen:
            screen.legend({action.key: action.label for action in self._own_actions(prompt)})
        elif isinstance(prompt, Read) or (isinstance(prompt, Rate) and prompt.has_single_keys):
            self._show_legend(prompt)

    def _instruction(self, prompt: Prompt) -> str:
        has_keys = self._screen.prompter.has_keys
        if isinstance(prompt, Write) and prompt.is_long:
            ending = _("Ctrl-D hands it in.") if has_keys else _("A line with only a full stop hands it in.")
            return f"{prompt.instruction} {ending}".strip()
        if isinstance(prompt, Write) and has_keys and prompt.draft:
            return f"{prompt.instruction} {_('Ctrl-C stops.')}"
        if isinstance(prompt, Write) and has_keys:
            return f"{prompt.instruction} {_('Alt-Enter starts a new line.')}".strip()
        is_bare_guess = isinstance(prompt, Type) and prompt.reveals and not prompt.instruction
        if is_bare_guess and not self._has_explained_guessing:
            self._has_explained_guessing = True
            return _("Type a guess, or Enter to show. Tab: more.") if has_keys else _("Type a guess, show or stop.")
        return prompt.instruction

    def _show_choices(self, prompt: Choose) -> None:
        if prompt.several and all(len(option.label) <= _SHORT_LABEL and not option.note for option in prompt.options):
            self._screen.flow(plain(f"{keys[0]} {option.label}") for keys, option in prompt.keyed)
            return
        for keys, option in prompt.keyed:
            self._screen.say(f"{keys[0]}. {option.label}")
            if option.note:
                self._screen.say(f"   {option.note}", "dim")

    def _show_scale(self, prompt: Rate) -> None:
        if not prompt.is_numbers:
            self._screen.flow(
                Text.assemble(
                    plain(f"{keys[0]} {self._label(prompt, option.label)}", f"bold {STYLES[option.tone]}"),
                    plain(option.note and f" ({option.note})"),
                )
                for keys, option in prompt.keyed
            )

    def _show_legend(self, prompt: Prompt) -> None:
        if len(actions := [action for action in self._keyed_actions(prompt) if action.is_shown]) > 1:
            self._screen.legend({action.key: _(action.label) for action in actions})

    def _label(self, prompt: Prompt, text: str) -> str:
        """Beside a word's entry, labels are in the languages of the entry's own."""
        is_beside_entry = any(isinstance(block, blocks.Word) for block in prompt.body)
        return self._layouts.label(text) if is_beside_entry and isinstance(text, Message) else text

    def _keyed_actions(self, prompt: Prompt) -> list[Action]:
        return self._own_actions(prompt) + [action for action in prompt.actions if action.key and action.is_shown]

    def _own_actions(self, prompt: Prompt) -> list[Action]:
        own = [Action(_OPEN, opening_verb(self._media), "o")] if self._media else []
        if _to_say(prompt):
            own += [Action(_SPEAK, _("speak"), "p"), Action(_SLOWLY, _("slowly"), "w", is_shown=bool(prompt.listen))]
        return own

    def _while_typing(self, prompt: Prompt) -> dict[str, Action]:
        """The terminal's own actions, by the keys that they have where letters are text."""
        keys = {_OPEN: "c-o"} | ({_SPEAK: "c-p", _SLOWLY: "c-s"} if prompt.listen else {})
        return {keys[action.name]: action for action in self._own_actions(prompt) if action.name in keys}

    def _ask(self, prompt: Prompt) -> Answer | None:
        """None: the input has ended, or the activity has."""
        screen = self._screen
        match prompt:
            case Write() if prompt.is_long or prompt.draft:
                status = partial(_status, prompt) if prompt.is_long else None
                return _line(prompt, screen.prompter.compose(prompt.draft, status))
            case Type() | Write():
                return self._ask_for_text(prompt)
            case Choose() | Rate():
                several = isinstance(prompt, Choose) and prompt.several
                is_instant = prompt.has_single_keys and not several
                keys = {key: key for own, _option in prompt.keyed for key in own if is_instant}
                if isinstance(prompt, Rate) and is_instant:
                    if usual := next((own for own, option in prompt.keyed if option.value == prompt.by_space), None):
                        keys[" "] = usual[0]
                    words = (word for option in prompt.options for word in (option.value, *option.words))
                    # A key that is an answer does not wait to become the word for one.
                    return _line(
                        prompt,
                        self._ask_for_key(prompt, prompt.cue, keys, [word for word in words if word[:1] not in keys]),
                    )
                cue = _("Numbers such as 1 3 5-7, all or none: ") if several else prompt.cue
                ask = partial(screen.ask, cue)
                typed = self._past_own(prompt, keys, ask) if prompt.listen else ask(keys)
                return _line(prompt, typed)
            case Confirm():
                return Answer(prompt.id, YES if screen.confirm(prompt.question) else NO)
            case Read():
                if screen.assumes_yes and not prompt.countdown:
                    return Answer(prompt.id, line="")
                keys = {" ": "", **{action.key: action.name for action in prompt.actions if action.key}}
                return _line(prompt, self._past_own(prompt, keys, partial(screen.prompter.ask, _cue_of(prompt))))
            case Browse():
                return _line(prompt, self._ask_for_key(prompt, prompt.cue, {}))
            case End():
                goes_on = prompt.question and screen.confirm(prompt.question)
                return Answer(prompt.id, action=prompt.actions[0].name) if goes_on else None
            case _:
                assert_never(prompt)

    def _ask_for_text(self, prompt: Type | Write) -> Answer | None:
        screen, prompter = self._screen, self._screen.prompter
        keys = {"tab": _MORE} if len(self._keyed_actions(prompt)) > 1 else {}
        keys |= {" ": ""} if prompt.reveals else {}
        keys |= {"c-z": UNDO.name} if UNDO in prompt.actions else {}
        own = self._while_typing(prompt)
        opening = _OPEN if "c-o" in own else next((each.name for each in prompt.actions if each.key == "o"), None)
        keys |= {"c-o": opening} if opening else {}
        # These leave what has been typed where it is.
        meanwhile = {key: partial(self._do_own, prompt, own[key].name) for key in own if key not in keys}
        while True:
            if prompt.reveals:
                typed = prompter.ask(prompt.cue, keys, erase=isinstance(prompt, Type), meanwhile=meanwhile)
            else:
                typed = screen.ask(prompt.cue, keys, meanwhile)
            if isinstance(typed, Key) and typed == _MORE:
                self._show_legend(prompt)
                typed = self._ask_for_key(prompt, "? ", {"\t": _BACK})
                names = {word: action.name for action in prompt.actions for word in (action.name, *action.words)}
                if typed is None or folded(typed) in names:
                    return Answer(prompt.id, action=names[folded(typed or STOP.name)])
            elif typed and self._is_own(prompt, typed):
                self._do_own(prompt, folded(typed))
            else:
                return Answer(prompt.id, action=typed) if isinstance(typed, Key) else _line(prompt, typed)

    def _is_own(self, prompt: Prompt, typed: str) -> bool:
        """A pipe has no Ctrl-O, and gives the word, unless that is the answer."""
        if folded(typed) not in [action.name for action in self._while_typing(prompt).values()]:
            return False
        answers = prompt.card.answers if prompt.card else [_to_say(prompt)]
        return isinstance(typed, Key) or not (self._screen.prompter.has_keys or is_same(typed, answers))

    def _ask_for_key(self, prompt: Prompt, cue: str, keys: Mapping[str, str], words: Sequence[str] = ()) -> str | None:
        """One of the keys or of the actions' own, or a word for one."""
        actions = self._keyed_actions(prompt)
        keys = {action.key: action.name for action in actions} | dict(keys)
        words = [*words, *(word for action in actions for word in (action.name, *action.words))]
        return self._past_own(prompt, keys, lambda keys: self._screen.prompter.ask(cue, keys, erase=True, words=words))

    def _past_own(
        self, prompt: Prompt, keys: Mapping[str, str], ask: Callable[[Mapping[str, str]], str | None]
    ) -> str | None:
        """Ask until the learner gives something else than the terminal's own actions, which are done here."""
        own = {action.key: action.name for action in self._own_actions(prompt)}
        keys = own | dict(keys)
        while (typed := ask(keys)) is not None and (meaning := keys.get(folded(typed), folded(typed))) in own.values():
            self._do_own(prompt, meaning)
        return typed

    def _do_own(self, prompt: Prompt, action: str) -> None:
        try:
            if action == _OPEN:
                workspace, media = self._collection.workspace, self._media
                if prompt.card and prompt.card.kind == OCCLUSION:
                    media = with_masks(workspace, prompt.card, _shows_back(prompt.body), media)
                open_media(workspace, media)
                return
            self._speaker.say(_to_say(prompt), slowly=action == _SLOWLY)
            if not (prompt.listen and self._screen.prompter.has_keys):
                self._speaker.wait()
        except LearnError as error:
            self._has_failed_to_speak |= action != _OPEN
            warn(str(error))

    def _edit(self, card: Card) -> None:
        from plainlearn.cli.terminal.editor import edit_in_editor

        collection = self._collection
        collection.refresh()
        try:
            edit_in_editor(collection, collection.find(card.version) or card, self._screen)
        except LearnError as error:
            warn(str(error))


def _line(prompt: Prompt, typed: str | None) -> Answer | None:
    return None if typed is None else Answer(prompt.id, line=str(typed))


def _shows_back(body: Sequence[blocks.Block]) -> bool:
    return any(isinstance(block, blocks.Back) for block in body)


def _to_say(prompt: Prompt) -> str:
    if prompt.listen:
        return prompt.listen.text
    return str(prompt.card.details.get("speak") or "") if prompt.card else ""


def _asked(prompt: Prompt) -> object:
    return type(prompt), prompt.question, prompt.instruction, isinstance(prompt, Choose | Rate) and prompt.options


def _time_left(prompt: Prompt) -> str:
    """For a prompt that has no running clock."""
    if not prompt.countdown or not prompt.countdown.is_shown_each_time or isinstance(prompt, Read | Write):
        return ""
    return f" · {_clock(prompt.countdown)}"


def _clock(countdown: Countdown) -> str:
    minutes, seconds = divmod(round(countdown.seconds_left), 60)
    return f"{minutes}:{seconds:02}" if minutes or seconds else countdown.label_when_over


def _status(prompt: Write, text: str) -> str:
    count = f"{len(text.split())}/{prompt.least_words}" if prompt.least_words else len(text.split())
    parts = [_("Words: {count}", count=count), _("Ctrl-D hands it in.")]
    return " · ".join([_clock(prompt.countdown), *parts] if prompt.countdown else parts)


def _cue_of(prompt: Read) -> Callable[[], str] | str:
    if not (countdown := prompt.countdown):
        return prompt.cue

    def with_time_left() -> str:
        minutes, seconds = divmod(round(countdown.seconds_left), 60)
        if not (minutes or seconds):
            return countdown.cue_when_over or prompt.cue
        return _("{left} left. ", left=f"{minutes}:{seconds:02}") + prompt.cue

    return with_time_left
