"""Offering the downloads for a learner's languages."""

import contextlib
import os
import sys

from plainlearn.activity.words import YES_WORDS, folded
from plainlearn.cli import options
from plainlearn.cli.dictionaries import added_line, install_each
from plainlearn.cli.output import progress_bar, say, warn
from plainlearn.cli.terminal.screen import Screen
from plainlearn.workspace import extras, user
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.settings import Settings


def is_due(screen: Screen, settings: Settings) -> bool:
    """A look-up makes the offer once for each pair of languages."""
    return _can_ask(screen) and _pair(settings) not in _offered()


def offer(screen: Screen, settings: Settings) -> bool:
    """The result says whether a dictionary came."""
    if not _can_ask(screen):
        return False
    from plainlearn.dictionaries import download
    from plainlearn.sound import voices

    wanted = download.missing(settings.target_language, settings.own_language)
    gains = {item.name: item.gives for item in wanted}
    if extras.is_installed("voice") and not voices.voice_for(settings.target_language):
        gains["voice"] = _("a natural voice for words, dictation and texts (about 65 MB)")
    with contextlib.suppress(LearnError, OSError), user.changing_config() as config:
        config["offered"] = sorted({*_offered(), _pair(settings)})
    if not gains:
        return False
    screen.say(_("These free downloads make entries and practice much better. They then work offline."))
    for name, gain in gains.items():
        screen.say(f"  {name:{max(map(len, gains))}}  {gain}")
    answer = screen.prompter.ask(_("Download them now?") + " [Y/n] ", {"y": "y", "n": "n", "q": "n"})
    if answer is None or (answer and folded(answer) not in YES_WORDS):
        screen.say(_("`learn dict install` gets them at any time."), "dim")
        return False
    added = []
    for item in install_each(wanted):
        added.append(item)
        say(added_line(item))
    if len(added) < len(wanted):
        screen.say(_("`learn dict install` gets the rest. Until then, the dictionaries that you have still answer."))
    if "voice" in gains:
        _install_voice(settings.target_language)
    return bool(added)


def _install_voice(language: str) -> None:
    from plainlearn.cli.sound import report_voice
    from plainlearn.sound import download

    try:
        with progress_bar() as progress:
            voice = download.install(language, progress)
    except LearnError as error:
        warn(str(error))
        warn(_("`learn voice install` gets the voice."))
    else:
        report_voice(voice)


def _can_ask(screen: Screen) -> bool:
    """Only a person at a terminal is asked, so no script starts a download that it did not name."""
    is_watched = screen.prompter.has_keys and screen.console.file is sys.stdout
    return is_watched and not (options.assumes_yes() or os.environ.get("LEARN_NO_OFFER"))


def _pair(settings: Settings) -> str:
    return f"{settings.target_language}-{settings.own_language}"


def _offered() -> list[str]:
    offered = user.read_config().get("offered")
    return list(map(str, offered)) if isinstance(offered, list) else []
