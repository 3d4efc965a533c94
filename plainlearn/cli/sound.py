"""`learn say` and `learn voice`."""

import sys

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit, progress_bar, read_input, say
from plainlearn.sound import voices
from plainlearn.sound.speaker import Speaker
from plainlearn.sound.speech import Speech, pieces_of
from plainlearn.workspace.errors import UsageError
from plainlearn.workspace.messages import _


@click.command("say")
@click.argument("words", metavar="[TEXT]...", nargs=-1)
@click.option("--slowly", is_flag=True, help="Speak at the slower speed.")
def say_aloud(words: tuple[str, ...], slowly: bool) -> None:
    """Say a word or a text in the language that you are learning. Without TEXT, standard input is read aloud.

    \b
      learn say thorough
      learn say --slowly < essay.txt
    """
    language = options.settings().target_language
    text = " ".join(words) or ("" if sys.stdin.isatty() else read_input(whole=True))
    if not pieces_of(text):
        raise UsageError(_("there is nothing to say"))
    speaker = Speaker(Speech(language))
    try:
        speaker.say(text, slowly)
        speaker.wait()
    finally:
        speaker.stop()


@click.group()
def voice() -> None:
    """Download, list and remove natural voices. They work offline, and serve all of your workspaces.

    \b
      learn voice install
      learn voice list
    """
    options.follow_workspace_language()


@voice.command()
@click.argument("name", required=False)
@options.json_option
def install(name: str | None, as_json: bool) -> None:
    """Download a piper voice, and use it for its language. Without NAME, it is one for the language being learnt.

    \b
      learn voice install
      learn voice install en_GB
      learn voice install en_US-john-medium
    """
    from plainlearn.sound import download

    with progress_bar() as progress:
        installed = download.install(name or options.settings().target_language, progress)
    if as_json:
        emit(_as_json(installed))
    else:
        report_voice(installed)


def report_voice(installed: voices.Voice) -> None:
    say(_("{name} is now your voice for '{language}'.", name=installed.name, language=installed.language))
    if lack := Speech(installed.language).hindrance():
        say(lack)


@voice.command("list")
@click.option("--all", "everything", is_flag=True, help="List those that can be downloaded for your language.")
@options.json_option
def list_voices(everything: bool, as_json: bool) -> None:
    """List your voices.

    \b
      learn voice list
      learn voice list --all
    """
    if everything:
        from plainlearn.sound import download

        found = download.published(options.settings().target_language)
        rows: list[dict[str, object]] = [{"name": one.name, "bytes": one.size} for one in found]
        lines = [f"{one.name:40} {one.size // 1_000_000:4} MB" for one in found]
    else:
        rows = [_as_json(one) for one in voices.installed()]
        lines = [f"{row['name']}  {_('(in use)') if row['in_use'] else ''}".rstrip() for row in rows]
    if as_json:
        emit(rows)
    else:
        say("\n".join(lines) or _("There are no voices yet. Try: learn voice install"))


@voice.command()
@click.argument("name")
@options.json_option
def remove(name: str, as_json: bool) -> None:
    """Remove a voice.

    \b
      learn voice remove en_US-john-medium
    """
    voices.remove(name)
    if as_json:
        emit({"removed": name})
    else:
        say(_("Removed the voice {name}.", name=name))


def _as_json(one: voices.Voice) -> dict[str, object]:
    in_use = one == voices.voice_for(one.language)
    return {"name": one.name, "language": one.language, "in_use": in_use, "path": str(one.path)}
