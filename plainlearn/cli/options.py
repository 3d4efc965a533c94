"""What the commands share: their common options, and the workspace that those name."""

import contextlib
import functools
import re
import sys
from collections.abc import Callable
from typing import Any

import click

from plainlearn.app import open_collection
from plainlearn.cli.quick import open_and_warn
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import Scope
from plainlearn.workspace.errors import LearnError, UsageError
from plainlearn.workspace.messages import _, use_language
from plainlearn.workspace.paths import Workspace, locate
from plainlearn.workspace.settings import Settings

Handler = Callable[..., Any]
# Well within what SQLite and slices can count to.
_MOST_DIGITS = 15


class AtLeast(click.IntRange):
    """A whole number whose only upper limit is the machine's."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if (number := super().convert(value, param, ctx)) >= 10**_MOST_DIGITS:
            follow_workspace_language(ctx)
            name = param.get_error_hint(ctx) if param and ctx else value
            raise UsageError(
                _("{name} takes at most {most} digits; give a smaller number", name=name, most=_MOST_DIGITS)
            )
        return number


def _remember(context: click.Context, parameter: click.Parameter, value: object) -> None:
    if value:
        context.meta[f"learn.{parameter.name}"] = value


def global_options(hidden: bool) -> list[click.Parameter]:
    """They work before the command's name and after it."""
    shared: dict[str, Any] = {
        "callback": _remember,
        "expose_value": False,
        "hidden": hidden,
        "is_eager": True,
    }
    return [
        click.Option(["-C", "folder"], metavar="DIR", type=click.Path(), help="Use this workspace.", **shared),
        click.Option(["-y", "--yes"], is_flag=True, help="Answer yes to confirmations.", **shared),
        click.Option(["--debug"], is_flag=True, help="Show a traceback on an error.", **shared),
    ]


def chosen_folder() -> str | None:
    folder: str | None = click.get_current_context().meta.get("learn.folder")
    return folder


def assumes_yes() -> bool:
    return bool(click.get_current_context().meta.get("learn.yes"))


def can_ask() -> bool:
    """Whether a person is there to answer a question that the command did not announce."""
    return sys.stdin.isatty() and sys.stdout.isatty() and not assumes_yes()


def is_first_run() -> bool:
    from plainlearn.workspace.scaffold import is_missing

    root = locate(chosen_folder())
    # A folder that was named and does not exist is likelier to be mistyped than to be wanted.
    return can_ask() and is_missing(root) and (root.exists() or not chosen_folder())


def collection(create: bool = False, quiet: bool = False) -> Collection:
    """With `create`, for a command that adds content, a workspace that does not exist yet is made."""
    return open_and_warn(chosen_folder(), create, quiet)


def settings() -> Settings:
    """For what serves every workspace, and so works before there is one."""
    from plainlearn.workspace.settings_file import load_settings

    follow_workspace_language()
    return load_settings(Workspace(locate(chosen_folder())))[0]


def follow_workspace_language(context: click.Context | None = None) -> None:
    """For what needs no workspace, and so is not stopped by a missing or broken one."""
    from plainlearn.workspace.settings_file import load_settings

    with contextlib.suppress(LearnError, OSError):
        folder = context.meta.get("learn.folder") if context else chosen_folder()
        use_language(load_settings(Workspace(locate(folder)))[0].language)


def json_option(handler: Handler) -> Handler:
    def inherit(context: click.Context, _parameter: click.Parameter, value: bool) -> bool:
        return value or bool(context.find_root().params.get("as_json"))

    return click.option("--json", "as_json", is_flag=True, callback=inherit, help="Print JSON.")(handler)


def scope_options(handler: Handler) -> Handler:
    """Adds --deck, --tag and --search, and passes them on as `scope`."""

    @click.option("-d", "--deck", "decks", multiple=True, metavar="NAME", shell_complete=complete_deck,
                  help="Only this deck, or folder of decks. May be repeated.")  # fmt: skip
    @click.option("-t", "--tag", "tags", multiple=True, metavar="TAG", help="Only this tag. May be repeated.")
    @click.option("-s", "--search", "searches", multiple=True, metavar="QUERY",
                  help="Only what this search finds, in Anki's syntax.")  # fmt: skip
    @functools.wraps(handler)
    def with_scope(decks: tuple[str, ...], tags: tuple[str, ...], searches: tuple[str, ...], **others: Any) -> Any:
        scope = Scope(decks, tags)
        for search in searches:
            scope = scope.narrowed(search)
        return handler(scope=scope, **others)

    return with_scope


class Searching(click.Command):
    """A command whose arguments may be a search, in which -tag:x is a term and not the option -t."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        known = {name: p for p in self.get_params(ctx) if isinstance(p, click.Option) for name in p.opts}
        given: list[str] = []
        terms: list[str] = []
        rest = iter(args)
        for argument in rest:
            if argument == "--":
                terms += rest
            elif argument in known:
                given.append(argument)
                if not known[argument].is_flag:
                    if (value := next(rest, None)) is None:
                        return super().parse_args(ctx, given)
                    given.append(value)
            else:
                is_term = re.match(r'-[^-].*[:\s("*]|-[("*]', argument) and not argument.startswith("-C")
                is_short = argument[:2] in known and not is_term
                is_option = argument.startswith("--") or is_short or re.fullmatch("-[a-zA-Z]", argument)
                (given if is_option else terms).append(argument)
        return super().parse_args(ctx, [*given, "--", *terms] if terms else given)


def complete_deck(context: click.Context, _parameter: click.Parameter, typed: str) -> list[str]:
    try:
        names = open_collection(context.meta.get("learn.folder")).deck_names()
    except (LearnError, OSError):
        return []
    return [name for name in names if name.casefold().startswith(typed.casefold())]
