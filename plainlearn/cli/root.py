"""The table of commands. A command's module is loaded only when it is called."""

import difflib
import importlib
from collections.abc import Iterable
from typing import Any

import click

from plainlearn import __version__
from plainlearn.cli.help_text import Formatter, translated_cause
from plainlearn.cli.options import follow_workspace_language, global_options, is_first_run
from plainlearn.workspace import secrets
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _, deferred, freeze, is_language_chosen, thaw

# By task: each command's name, its module and attribute in this package, and its summary.
COMMANDS: dict[str, list[tuple[str, str, str]]] = {
    deferred("Study"): [
        ("study", "study:study", deferred("Review today's cards (also 背单词, 复习)")),
        ("sprint", "study:sprint", deferred("Review against the clock, with a test after it")),
        ("activity", "study:activity", deferred("List the activities, or run one by its name")),
        ("due", "queue:due", deferred("Count the cards that are waiting")),
        ("decks", "decks:decks", deferred("Show the tree of decks, with today's cards")),
        ("more", "decks:more", deferred("Allow more cards today")),
        ("stats", "stats:stats", deferred("Show retention, streak, forecast and calendar")),
        ("postpone", "scheduling:postpone", deferred("Spread a backlog over the coming days")),
        ("forecast", "scheduling:forecast", deferred("Estimate the daily workload")),
        ("optimize", "scheduling:optimize", deferred("Tune the scheduler to your own history")),
        ("serve", "servers:serve", deferred("Study in a browser")),
        ("devices", "devices:devices", deferred("Pair, list and revoke phones")),
        ("report", "stats:report", deferred("Write your progress as one HTML file")),
    ],
    deferred("Cards"): [
        ("add", "cards:add", deferred("Add a card to a deck")),
        ("generate", "generate:generate", deferred("Draft cards from your notes")),
        ("cards", "cards:cards", deferred("List or search cards")),
        ("searches", "searches:searches", deferred("Save searches, to study as filtered decks")),
        ("show", "cards:show", deferred("Show one card with its history")),
        ("relink", "relink:relink", deferred("Give a rewritten card its history back")),
    ],
    deferred("Changing many cards"): [
        ("suspend", "changes:suspend", deferred("Take cards out of the queue")),
        ("unsuspend", "changes:unsuspend", deferred("Put suspended cards back")),
        ("bury", "changes:bury", deferred("Hide cards until tomorrow")),
        ("unbury", "changes:unbury", deferred("Put buried cards back")),
        ("reset", "changes:reset", deferred("Make cards new again")),
        ("reschedule", "changes:reschedule", deferred("Set the day on which cards are due")),
        ("flag", "changes:flag", deferred("Give cards a coloured flag")),
        ("tag", "changes:tag", deferred("Add tags to cards")),
        ("untag", "changes:untag", deferred("Take tags off cards")),
        ("move", "changes:move", deferred("Move cards to a deck")),
        ("replace", "changes:replace", deferred("Find and replace in the text of cards")),
        ("delete", "changes:delete", deferred("Take cards out of their files")),
    ],
    deferred("Vocabulary"): [
        ("lookup", "lookup:lookup", deferred("Look up a word, phrase or sentence, and keep it")),
        ("quiz", "study:quiz", deferred("Be quizzed on your weakest words (also 学习)")),
        ("words", "words:words", deferred("List, edit and get suggestions for words")),
        ("reader", "reader:reader", deferred("Read a book or subtitles, with new words marked")),
        ("mine", "reader:mine", deferred("Find the words worth learning in a text")),
        ("dict", "dictionaries:dict_group", deferred("Add, download and list dictionaries")),
        ("say", "sound:say_aloud", deferred("Say a word or a text aloud")),
        ("voice", "sound:voice", deferred("Download and list natural voices")),
    ],
    deferred("Language practice"): [
        ("setup", "practice:setup", deferred("Say who you are and what you are learning")),
        ("practice", "practice:practice", deferred("Do today's practice, made from real sentences")),
        ("proofread", "writing:proofread", deferred("Find and correct the mistakes in your writing")),
        ("exam", "writing:exam", deferred("Do a timed IELTS task")),
        ("progress", "progress:progress", deferred("Show skills, trends and achievements")),
        ("mistakes", "progress:mistakes", deferred("Show the patterns that you get wrong")),
        ("context", "progress:context", deferred("Print the practice databases for an assistant")),
        ("record", "progress:record", deferred("Record a sitting that an assistant ran")),
    ],
    deferred("Plans and reading"): [
        ("plan", "plans:plan", deferred("Make and follow a plan of daily lessons")),
        ("read", "lessons:read", deferred("Break down an article or a book")),
    ],
    deferred("Import and export"): [
        ("import", "exchange:import_path", deferred("Bring in Anki packages, word lists and more")),
        ("export", "exchange:export", deferred("Write cards and history for Anki or other tools")),
    ],
    deferred("One step at a time"): [
        ("next", "queue:next_card", deferred("Print the next card without its back")),
        ("grade", "queue:grade", deferred("Rate a card")),
        ("undo", "queue:undo", deferred("Take back the last rating or change")),
        ("mcp", "servers:mcp", deferred("Let an AI assistant be your tutor")),
        ("lsp", "servers:lsp", deferred("Check and explain cards in your text editor")),
        ("log", "cards:log", deferred("List what history holds")),
    ],
    deferred("Sync and reminders"): [
        ("sync", "sync:sync", deferred("Commit, merge and push with git")),
        ("watch", "watch:watch", deferred("Follow saved files, and keep .learn/due.json current")),
        ("cron", "cron:cron", deferred("Have cron send reminders")),
        ("tick", "reminders:tick", deferred("Send the pushes that are due")),
        ("push", "reminders:push", deferred("Set up and try the channels for pushes")),
        ("inbox", "reminders:inbox", deferred("Read the pushes sent to the inbox")),
        ("secrets", "secrets:secrets_group", deferred("Store keys and proxies for scheduled jobs")),
    ],
    deferred("Workspace"): [
        ("help", "root:help_command", deferred("List all commands, or explain one")),
        ("start", "first_run:start", deferred("Say what you want to learn, and set it up")),
        ("samples", "samples:samples_group", deferred("Remove or keep the sample cards")),
        ("init", "workspace:init", deferred("Make a workspace")),
        ("config", "workspace:config", deferred("Show or change settings")),
        ("model", "model:model", deferred("Set up and try a language model as tutor")),
        ("check", "workspace:check", deferred("Look for problems in decks, settings and history")),
        ("doctor", "doctor:doctor", deferred("Say what is set up, and how to set up the rest")),
        ("reindex", "workspace:reindex", deferred("Build the index anew from the files")),
        ("schema", "workspace:schema", deferred("Print the JSON Schema of a kind of file")),
        ("completion", "workspace:completion", deferred("Print a script for shell completion")),
    ],
}
_EVERYDAY = (
    "start",
    "study",
    "add",
    "cards",
    "lookup",
    "practice",
    "reader",
    "plan",
    "import",
    "serve",
    "stats",
    "sync",
)
ALIASES = {"背单词": "study", "复习": "study", "学习": "quiz"}
_ENTRIES = {name: (target, summary) for group in COMMANDS.values() for name, target, summary in group}


class _Context(click.Context):
    formatter_class = Formatter

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.meta["learn.innermost"] = self


class _Learn(click.Group):
    context_class = _Context

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_ENTRIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if (name := ALIASES.get(cmd_name, cmd_name)) not in _ENTRIES:
            return None
        target, summary = _ENTRIES[name]
        module, attribute = target.split(":")
        command: click.Command = getattr(importlib.import_module(f"plainlearn.cli.{module}"), attribute)
        command.short_help = _(summary)
        accept_global_options(command)
        return command

    def resolve_command(self, ctx: click.Context, args: list[str]) -> Any:
        if not ctx.resilient_parsing and args[0] not in (*_ENTRIES, *ALIASES):
            if meant := difflib.get_close_matches(args[0], list(_ENTRIES), 1):
                raise UsageError(
                    _("there is no command '{name}'; did you mean '{meant}'?", name=args[0], meant=meant[0])
                )
            raise UsageError(_("there is no command '{name}'; `learn --help` lists them", name=args[0]))
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except click.UsageError as error:
            # Click's parser does not say which command it was reading for.
            error.ctx = error.ctx or ctx.meta["learn.innermost"]
            raise
        except LearnError as error:
            # A command may refuse its arguments before it has opened the workspace, which names the language.
            if not is_language_chosen():
                follow_workspace_language(ctx)
                error.message = thaw(freeze(error.message))
            raise

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        _write_commands(formatter, _("Everyday commands"), _EVERYDAY)
        with formatter.section(_("Other commands")):
            others = " ".join(name for name in _ENTRIES if name not in _EVERYDAY)
            formatter.write_text(others)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self.format_commands(ctx, formatter)
        click.Command.format_options(self, ctx, formatter)


def _write_commands(formatter: click.HelpFormatter, title: str, names: Iterable[str]) -> None:
    with formatter.section(title):
        formatter.write_dl([(name.ljust(10), _(_ENTRIES[name][1])) for name in names])


def accept_global_options(command: click.Command) -> None:
    command.context_class = _Context
    taken = {option for parameter in command.params for option in parameter.opts}
    command.params += [option for option in global_options(hidden=True) if not taken & set(option.opts)]
    for child in getattr(command, "commands", {}).values():
        # Click would cut the first sentence off at the end of the line.
        child.short_help = child.get_short_help_str(limit=1000)
        accept_global_options(child)


@click.group(
    "learn",
    cls=_Learn,
    params=global_options(hidden=False),
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
@click.version_option(__version__, prog_name="plainlearn", message="%(prog)s %(version)s")
@click.pass_context
def learn(context: click.Context, as_json: bool) -> None:
    """Learn from plain text. Without a command, this prints today's status.

    `learn help` says what every command does, and `learn help COMMAND` explains one, with examples.

    \b
      learn study
      learn help import
    """
    if context.invoked_subcommand is not None:
        return
    if not as_json and is_first_run():
        from plainlearn.cli.first_run import start

        context.invoke(start)
    else:
        from plainlearn.cli.workspace import status

        status(as_json)


@click.command("help")
@click.argument(
    "names",
    metavar="[COMMAND]...",
    nargs=-1,
    shell_complete=lambda _c, _p, typed: [name for name in _ENTRIES if name.startswith(typed)],
)
@click.pass_context
def help_command(context: click.Context, names: tuple[str, ...]) -> None:
    """List all commands by task, or explain one.

    \b
      learn help
      learn help plan new
    """
    formatter, asked = context.make_formatter(), context.find_root()
    if not names:
        for task, group in COMMANDS.items():
            _write_commands(formatter, _(task), (name for name, _target, _summary in group))
        click.echo(formatter.getvalue(), nl=False)
        return
    for name in names:
        if not isinstance(asked.command, click.Group):
            raise click.UsageError(f"No such command {name!r}.", asked)
        found, command, _rest = asked.command.resolve_command(asked, [name])
        assert command
        asked = command.context_class(command, asked, found)
    click.echo(asked.get_help())


def run(arguments: list[str], group: click.Group = learn) -> int:
    try:
        with secrets.applied():
            code = group.main(arguments, group.name, standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return 2
    except click.UsageError as error:
        follow_workspace_language(error.ctx or click.Context(group))
        cause = translated_cause(" ".join(error.format_message().split()).rstrip("."))
        command = error.ctx.command_path if error.ctx else "learn"
        raise UsageError(_("{cause}; see `{command} --help`", cause=cause, command=command)) from error
    except click.Abort:
        return 130
    return code if type(code) is int else 0
