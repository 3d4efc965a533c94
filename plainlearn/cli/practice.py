"""`learn setup` and `learn practice`."""

import click

from plainlearn.activity.words import STOP_WORDS, folded
from plainlearn.cli import options
from plainlearn.cli.dictionaries import library_for
from plainlearn.cli.offer import offer
from plainlearn.cli.output import emit, warn
from plainlearn.cli.samples import settle_samples
from plainlearn.cli.terminal.renderer import run, synced, terminal_context
from plainlearn.cli.terminal.screen import Screen
from plainlearn.practice import ROUTES
from plainlearn.practice.activity import Practice, require_profile, route_named
from plainlearn.practice.profile import parse_profile, save_profile
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _, deferred, language, speaking
from plainlearn.workspace.settings import LEVELS, Settings

PROFILE_QUESTIONS = {
    "name": deferred("Your name"),
    "native_language": deferred("Your own language"),
    "target_language": deferred("The language that you are learning"),
    "level": deferred("Your level now, A1 to C2"),
    "target_level": deferred("The level that you aim for, or a band such as IELTS 7"),
    "daily_minutes": deferred("Minutes a day"),
}


@click.command()
@click.option("--name", "name", metavar="NAME", help="What to call you.")
@click.option("--native", "native_language", metavar="LANGUAGE", help="Your own language, such as zh or Chinese.")
@click.option("--target", "target_language", metavar="LANGUAGE", help="The language that you are learning.")
@click.option("--level", "level", metavar="LEVEL", help="Your CEFR level now, A1 to C2.")
@click.option(
    "--goal", "target_level", metavar="LEVEL", help="The level that you aim for, or a band such as 'IELTS 7'."
)
@click.option("--minutes", "daily_minutes", metavar="N", help="Minutes of practice a day.")
@options.json_option
def setup(as_json: bool, **given: str | None) -> None:
    """Make the profile that `learn practice` needs. It asks for whatever the options leave out.

    \b
      learn setup --name Lin --native zh --target en --level B1 --goal C1 --minutes 20
    """
    profile = {k: v for key, text in given.items() if text is not None for k, v in parse_profile(key, text).items()}
    collection, screen = options.collection(create=True), Screen(to_stderr=as_json)
    before = collection.settings
    accepted = set()
    for key in PROFILE_QUESTIONS:
        if key not in profile:
            known = {name: value for name, value in profile.items() if name in PROFILE_QUESTIONS}
            answered, is_usual = _ask(screen, key, _usual(key, before._replace(**known)))  # type: ignore[arg-type]
            profile |= answered
            accepted |= {key} if is_usual else set()
    # Chinese is offered as the own language before it is known that the language to learn is not English.
    likely = before._replace(target_language=str(profile["target_language"])).own_language
    if "native_language" in accepted and likely != profile["native_language"] and language() != "zh":
        profile["native_language"] = likely
        warn(
            _("Your own language is taken to be '{code}'; `learn config native_language LANG` changes it.", code=likely)
        )
    save_profile(collection, profile, warn)
    if as_json:
        emit(profile)
    else:
        offer(screen, collection.settings)
        screen.say(_("Saved. `learn practice` starts."))
        if not before.name:
            _show_first_steps(screen, collection.settings)


def _show_first_steps(screen: Screen, settings: Settings) -> None:
    screen.say(_("If you are not sure of your level, `learn activity placement` finds it."), "dim")
    if settings.own_language == "zh" and not settings.language and language() != "zh":
        with speaking("zh"):
            screen.say(_("`learn config language zh` puts the messages into Chinese."), "dim")


def _usual(key: str, settings: Settings) -> str:
    level = settings.level or LEVELS[0]
    above = LEVELS[min(LEVELS.index(level) + 1, len(LEVELS) - 1)]
    derived = {
        "native_language": settings.own_language,
        "level": level,
        "target_level": max(settings.target_level or above, level),
    }
    return derived.get(key) or str(getattr(settings, key) or "")


def _ask(screen: Screen, key: str, usual: str) -> tuple[dict[str, object], bool]:
    """Enter takes the usual value, and so do --yes and the end of a pipe. The second result says that it was taken."""
    while True:
        typed = (
            None
            if options.assumes_yes()
            else screen.prompter.ask(_(PROFILE_QUESTIONS[key]) + (f" [{usual}]: " if usual else ": "))
        )
        interrupted = typed is None and screen.prompter.has_keys and not options.assumes_yes()
        if interrupted or folded(typed or "") in STOP_WORDS or (typed is None and not usual):
            raise LearnError(_("the profile is not complete, and nothing was saved; see `learn setup --help`"))
        try:
            return parse_profile(key, typed or usual), not typed
        except UsageError as error:
            warn(str(error))


@click.command()
@click.argument("choice", metavar=f"[{'|'.join(ROUTES)}]", required=False, shell_complete=lambda *_: list(ROUTES))
@click.option("--minutes", type=click.IntRange(1, 180), metavar="N", help="In place of your daily minutes.")
@options.json_option
def practice(choice: str | None, minutes: int | None, as_json: bool) -> None:
    """Do today's practice: your words, your weak patterns and new sentences. `learn setup` comes first.

    At a question, ? gives a hint, and stop ends the sitting. After a wrong verdict, ! says that you were right.

    \b
      learn practice
      learn practice writing --minutes 10
    """
    route = route_named(choice) if choice else None
    if choice and not route:
        raise UsageError(_("'{text}' is not one of {names}", text=choice, names=", ".join(ROUTES)))
    collection, screen = options.collection(), Screen(to_stderr=as_json)
    require_profile(collection)
    settle_samples(collection, as_json, even_alone=True)
    library = library_for(collection, optional=True)
    with synced(collection):
        run(screen, sitting := Practice(terminal_context(screen, collection), route, minutes, library))
    if as_json:
        emit(sitting.result())
