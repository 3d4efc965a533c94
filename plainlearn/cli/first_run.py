"""`learn start`: it asks what the learner wants to do, sets up only that, and ends in a first sitting."""

import contextlib
import getpass
import importlib
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from plainlearn.activity.words import STOP_WORDS, folded
from plainlearn.cli import options
from plainlearn.cli.output import at_exit, progress_bar
from plainlearn.cli.samples import lay_out, settle_samples
from plainlearn.cli.terminal.lines import Line, show
from plainlearn.cli.terminal.screen import Screen, stopped_by_hang_up, uninterrupted
from plainlearn.cli.typed_paths import newest_file, path_in, shortened
from plainlearn.workspace import extras
from plainlearn.workspace.errors import LearnError, MissingExtraError, UsageError
from plainlearn.workspace.messages import _, deferred, language, speaking, use_language
from plainlearn.workspace.paths import Workspace, locate
from plainlearn.workspace.scaffold import is_missing, scaffold, staged
from plainlearn.workspace.settings_file import change_settings

# Each is shown to those who may not read the language of the other choices.
_OTHER_LANGUAGE = {"en": ("zh", "中文 (Chinese)"), "zh": ("en", "English")}


class _BackError(Exception):
    """The learner wants the list of ways again."""


class _Way(NamedTuple):
    label: str
    # It asks, sets up, and gives the command of the first sitting. KeyboardInterrupt is the learner stopping.
    prepare: Callable[[Screen], list[str]]
    # Commands for the days after, each with what it does.
    then: dict[str, str]


@click.command()
def start() -> None:
    """Say what you want to do, have only that set up, and begin.

    You can write cards, move from Anki, learn a language, prepare for IELTS, learn from a book, or try the samples.
    At a terminal, `learn` and `learn study` start here while you have no workspace. Run it again to add another way.

    \b
      learn start
      learn -C ~/dutch start
    """
    options.follow_workspace_language()
    if not options.can_ask():
        raise UsageError(_("this asks questions at a terminal; in a script, use `learn init`"))
    screen, root = Screen(), locate(options.chosen_folder())
    try:
        with stopped_by_hang_up():
            way, sitting = _set_up(screen, root)
    except KeyboardInterrupt:
        _tell(screen, _("Stopped. `learn start` asks again."))
        return
    if sitting == ["practice"]:
        from plainlearn.cli.offer import offer

        offer(screen, options.settings())
    screen.say()
    _tell(screen, _("All set. Your files are in {path}.", path=shortened(root)), "bold")
    spoken = language()
    if sitting:
        _call(*sitting)
    with speaking(spoken):
        _show_next_steps(screen, way, root)


def _set_up(screen: Screen, root: Path) -> tuple[_Way, list[str]]:
    is_new, usual = is_missing(root), language()
    if is_new:
        _tell(screen, _("Welcome to plainlearn. What you learn is kept as plain text in {path}.", path=shortened(root)))
    while True:
        way = _choose(screen, is_new)
        screen.say()
        if not is_new and way.prepare is not _samples:
            settle_samples(options.collection(quiet=True), even_alone=True)
        # A scheduled job has no locale, so Chinese is written down even where the locale gave it.
        chosen = language() if "zh" in (usual, language()) else None
        with contextlib.suppress(_BackError), _new_workspace(root, chosen) if is_new else contextlib.nullcontext():
            return way, way.prepare(screen)


@contextlib.contextmanager
def _new_workspace(root: Path, spoken: str | None) -> Iterator[None]:
    """Commands work on a folder that becomes the workspace only once all has gone well."""
    meta, given = click.get_current_context().meta, options.chosen_folder()
    with contextlib.ExitStack() as moving, staged(root) as folder:
        scaffold(Workspace(folder), starter=False, has_notes=False)
        if spoken:
            change_settings(Workspace(folder), {"language": spoken})
        meta["learn.folder"] = str(folder)
        try:
            yield
        finally:
            moving.enter_context(uninterrupted())
            meta["learn.folder"] = given
            at_exit.close()


def _choose(screen: Screen, offers_language: bool) -> _Way:
    while True:
        other, its_name = _OTHER_LANGUAGE[language()]
        labels = [*(_(way.label) for way in _WAYS), *[its_name] * offers_language]
        screen.say()
        screen.say(_("What would you like to do?"), "bold")
        if (choice := screen.choose(labels, usual=len(_WAYS) - 1)) is None:
            raise KeyboardInterrupt
        if choice < len(_WAYS):
            return _WAYS[choice]
        use_language(other)


def _own_cards(screen: Screen) -> list[str]:
    from plainlearn.decks.writer import NewCard
    from plainlearn.review.authoring import add_card

    collection, count = options.collection(), 0
    _tell(screen, _("Write a question and then its answer. Or hide words in brackets, and give no answer:"))
    screen.say("  " + _("Water boils at [100] °C."), "dim")
    while True:
        cue = _("Next question (Enter to study): ") if count else _("Question (Enter to go back): ")
        front = screen.prompter.ask(cue)
        back = screen.prompter.ask(_("Answer: ")) if front else front
        if not front or back is None:
            break
        try:
            with uninterrupted():
                count += len(add_card(collection, "inbox", NewCard(front, back or None)))
        except LearnError as error:
            _tell(screen, str(error))
    # Ctrl-C must not cost the cards that are finished.
    if not count:
        raise KeyboardInterrupt if back is None else _BackError
    return [] if back is None else ["study"]


def _anki(screen: Screen) -> list[str]:
    _tell(screen, _("In Anki, choose File > Export, and save an Anki Collection Package (.colpkg) with its media."))
    _tell(screen, _("Your schedules and history come along. An .apkg, a CSV file or a word list works too."))

    def bring_in(typed: str) -> None:
        _call("import", "--", str(path_in(typed)))
        if not options.collection(quiet=True).has_cards():
            raise LearnError(_("this gave no cards; choose another file"))

    _with_file(screen, bring_in, newest_file(".colpkg", ".apkg"))
    return ["study"]


def _book(screen: Screen) -> list[str]:
    from plainlearn.cli.plan_making import agreed, has_model
    from plainlearn.documents.sources import is_address
    from plainlearn.plans.making import create_plan
    from plainlearn.plans.outline import PlanRequest
    from plainlearn.plans.path_file import LOCAL_ZONE
    from plainlearn.plans.proposing import propose

    _tell(
        screen, _("A book is shared out into daily lessons. It can be an EPUB, a PDF, Markdown, a folder or a website.")
    )

    slugs: list[str] = []

    def make_plan(typed: str) -> None:
        source = typed if is_address(typed) else str(path_in(typed))
        collection = options.collection()
        today, settings = collection.now().date(), {"timezone": collection.settings.timezone or LOCAL_ZONE}
        request = PlanRequest(_topic_of(source), (source,), settings=settings, reads_all=True)
        with progress_bar() as report:
            proposal = propose(request, today, has_model(collection), report)
        proposal = agreed(proposal, today, _("Write this plan?"), as_json=False, by_default=True)
        with uninterrupted():
            slugs.append(create_plan(collection, proposal).slug)

    _with_file(screen, make_plan, newest_file(".epub"))
    return ["plan", "today", *slugs]


def _topic_of(source: str) -> str:
    name = Path(source).name if os.path.isdir(source) else Path(source).stem
    return " ".join(name.replace("-", " ").replace("_", " ").split())[:60] or "book"


def _with_file(screen: Screen, use: Callable[[str], None], usual: Path | None) -> None:
    """Asks until a file has worked."""
    _tell(screen, _("Type its path, or drag it into this window."))
    while True:
        cue = _("File [{path}]: ", path=shortened(usual)) if usual else _("File (Enter to go back): ")
        if not (typed := _answer(screen, cue) or str(usual or "")):
            raise _BackError
        try:
            try:
                use(typed)
            except MissingExtraError as missing:
                _install(screen, missing.extra)
                use(typed)
            return
        except LearnError as error:
            _tell(screen, str(error))
            usual = None


def _install(screen: Screen, extra: str) -> None:
    command = extras.install_command(extra)
    _tell(screen, _("An optional part is missing, for {purpose}. This installs it:", purpose=_(extras.EXTRAS[extra])))
    # A command that the terminal wraps by itself can still be copied as one line.
    screen.console.print(f"  {command}", soft_wrap=True)
    if not screen.agrees(_("Run it now?")):
        raise KeyboardInterrupt
    screen.say(_("Installing; this may take a minute."), "dim")
    if subprocess.run([*shlex.split(command), "--quiet"]).returncode:
        raise KeyboardInterrupt
    importlib.invalidate_caches()


def _language(screen: Screen, is_for_ielts: bool = False) -> list[str]:
    from plainlearn.cli.practice import PROFILE_QUESTIONS
    from plainlearn.practice.profile import parse_profile, save_profile
    from plainlearn.workspace.settings import LEVELS

    collection = options.collection()
    before, profile = collection.settings, dict[str, object]()
    if not extras.is_installed("dictionary"):
        _install(screen, "dictionary")

    def ask(key: str, usual: str, question: str = "") -> str:
        while True:
            try:
                typed = _answer(screen, f"{question or _(PROFILE_QUESTIONS[key])} [{usual}]: ")
                typed = f"IELTS {typed}" if key == "target_level" and typed[:1].isdigit() else typed
                profile.update(parse_profile(key, typed or usual))
                return str(profile[key])
            except UsageError as error:
                _tell(screen, error.message)

    if is_for_ielts:
        target = profile["target_language"] = "en"
    else:
        target = ask("target_language", before.target_language, _("The language to learn, by name or code"))
    if language() == "zh" != target and not before.native_language:
        profile["native_language"] = "zh"
    else:
        ask("native_language", before._replace(target_language=target).own_language)
    _tell(screen, _("A1 is a beginner, B1 gets by, and C1 is fluent. A guess will do."), "dim")
    level = ask("level", before.level or ("B1" if target == "en" else "A1"))
    above = LEVELS[min(LEVELS.index(level) + 1, len(LEVELS) - 1)]
    profile["target_level"] = max(before.target_level or above, level)
    usual_band = {"C1": "7.5", "C2": "8.5"}.get(level, "6.5")
    while is_for_ielts and ask("target_level", f"IELTS {usual_band}", _("The band that you aim for")) < level:
        _tell(screen, _("the goal is below your level; give a goal of {level} or above", level=level))
    ask("name", before.name or getpass.getuser())
    save_profile(collection, profile, screen.say)
    return ["practice"]


def _samples(_screen: Screen) -> list[str]:
    with uninterrupted():
        lay_out(options.collection(), starter=True)
    return ["study"]


_STUDY = {"learn study": deferred("Review the cards that are due, each day")}
_ADD = {"learn add": deferred("Add a card, or write more in decks/inbox.md")}
_PRACTICE = {
    "learn practice": deferred("Do today's exercises"),
    "learn lookup WORD": deferred("Look a word up, and it becomes a card"),
    **_STUDY,
    "learn activity placement": deferred("Find your level by a short test"),
}
_WAYS = (
    _Way(deferred("Write my own cards"), _own_cards, _STUDY | _ADD),
    _Way(
        deferred("Move from Anki, or import a list"),
        _anki,
        _STUDY | {"learn decks": deferred("Show your decks"), "learn sync --help": deferred("Use a second machine")},
    ),
    _Way(deferred("Learn English or another language"), _language, _PRACTICE),
    _Way(
        deferred("Prepare for IELTS"),
        lambda screen: _language(screen, is_for_ielts=True),
        _PRACTICE | {"learn exam": deferred("Do a timed IELTS task")},
    ),
    _Way(
        deferred("Learn from a book"),
        _book,
        {"learn plan today": deferred("Study the next lesson"), **_STUDY},
    ),
    _Way(
        deferred("Just try some sample cards"),
        _samples,
        _STUDY
        | {
            "learn start": deferred("Set up something of your own"),
            "learn samples remove": deferred("Take the samples out"),
        },
    ),
)


def _show_next_steps(screen: Screen, way: _Way, root: Path) -> None:
    screen.say()
    screen.say(_("From here:"), "bold")
    steps = way.then | {"learn --help": deferred("See what else there is")}
    for command, purpose in steps.items():
        screen.say(f"  {command:{max(map(len, steps))}}  {_(purpose)}")
    if root != locate():
        _tell(screen, _("To use it, work in that folder, or set LEARN_HOME to it."))
    if not shutil.which("learn") and (folder := Path(sys.executable).parent).joinpath("learn").exists():
        _tell(screen, _("Your shell does not know `learn` yet. Run this, and add it to ~/.bashrc or ~/.zshrc:"))
        screen.console.print(f'  export PATH="$PATH":{shlex.quote(str(folder))}', soft_wrap=True)


def _call(*arguments: str) -> None:
    """Run a command as if it had been typed."""
    top = click.get_current_context().find_root()
    assert isinstance(top.command, click.Group)
    name, command, rest = top.command.resolve_command(top, list(arguments))
    assert command
    with command.make_context(name, rest, parent=top) as context:
        command.invoke(context)


def _answer(screen: Screen, question: str) -> str:
    if (typed := screen.prompter.ask(question)) is None or folded(typed) in STOP_WORDS:
        raise KeyboardInterrupt
    return typed


def _tell(screen: Screen, text: str, style: str = "") -> None:
    show(screen.console, [Line(text=text, style=style)])
