"""`learn quiz`."""

import click

from plainlearn.cli import options
from plainlearn.cli.output import emit
from plainlearn.cli.sittings import around_sittings, run_sitting
from plainlearn.cli.terminal.layouts import Layouts, show
from plainlearn.cli.terminal.quiz_view import QuizView
from plainlearn.cli.terminal.screen import Screen
from plainlearn.collection.vocabulary import Vocabulary
from plainlearn.review.quiz import FOCUSES, KINDS, Quiz
from plainlearn.review.sitting import Summary
from plainlearn.workspace.messages import _


@click.command()
@click.option(
    "-n", "--limit", type=click.IntRange(1), default=5, show_default=True, metavar="N", help="Items in a round."
)
@click.option("--type", "kind", type=click.Choice(list(KINDS)), default="all", show_default=True)
@click.option("--focus", type=click.Choice(FOCUSES), default="low_mastery", show_default=True)
@options.json_option
def quiz(limit: int, kind: str, focus: str, as_json: bool) -> None:
    """Be asked about saved words and phrases, due or not.

    Say whether you know each, see it, and say how well. Those answers are the ratings Good, Hard and Again, so they
    move both its mastery and its schedule.
    """
    vocabulary, screen = Vocabulary(options.collection()), Screen(to_stderr=as_json, assume_yes=options.assumes_yes())
    with around_sittings(vocabulary.collection):
        summaries = run_quiz(screen, vocabulary, Quiz(vocabulary, limit, kind, focus))
    if as_json:
        emit({"sittings": [summary.as_json() for summary in summaries]})


def run_quiz(screen: Screen, vocabulary: Vocabulary, flow: Quiz) -> list[Summary]:
    layouts = Layouts(vocabulary.collection.settings)
    if not flow.has_items():
        if vocabulary.keys():
            screen.say(_("No saved item fits this quiz."))
        else:
            show(screen.console, layouts.empty_vocabulary())
    summaries: list[Summary] = []
    while flow.has_items() and (not summaries or screen.confirm(_("Another round?"))):
        view = QuizView(screen, flow.sit(), layouts)
        summaries.append(run_sitting(screen, view))
        if view.stopped:
            break
    return summaries
