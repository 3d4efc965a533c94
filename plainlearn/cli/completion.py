"""`learn completion`."""

import click
from click.shell_completion import get_completion_class


@click.command()
@click.argument("shell", type=click.Choice(["bash", "zsh", "fish"]))
@click.pass_context
def completion(context: click.Context, shell: str) -> None:
    """Print the script that completes commands, options and deck names.

    \b
      eval "$(learn completion bash)"     in ~/.bashrc
      eval "$(learn completion zsh)"      in ~/.zshrc
      learn completion fish | source      in config.fish
    """
    completer = get_completion_class(shell)
    assert completer
    click.echo(completer(context.find_root().command, {}, "learn", "_LEARN_COMPLETE").source())
