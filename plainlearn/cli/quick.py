"""`due`, `next` and `grade`, which shell prompts and scripts call over and over.

Importing click takes about as long as all their work, so their plain forms run without it. Any other
form, and every mistake, goes through click to these same functions.
"""

from plainlearn.app import as_shown, open_collection
from plainlearn.cli.output import at_exit, emit, say, warn
from plainlearn.collection.collection import Collection
from plainlearn.collection.scope import EVERYTHING, Scope
from plainlearn.review.queue import Counts, DayQueue
from plainlearn.review.wording import error_lines, leech_notice, nothing_to_study, outlook, rating_name, step_line
from plainlearn.scheduling.memory import RATINGS, Rating


def open_and_warn(folder: str | None, create: bool = False, quiet: bool = False) -> Collection:
    """Every command names what could not be read, every time, and goes on."""
    collection = open_collection(folder, create)
    at_exit.callback(collection.close)
    for line in () if quiet else error_lines(collection):
        warn(line)
    return collection


def run_quickly(arguments: list[str]) -> bool:
    folder = None
    if arguments[:1] == ["-C"] and len(arguments) > 2:
        folder, arguments = arguments[1], arguments[2:]
    match [argument for argument in arguments if argument != "--json"]:
        case ["due"]:
            due(open_and_warn(folder), EVERYTHING, "--json" in arguments)
        case ["next"]:
            next_card(open_and_warn(folder), EVERYTHING, "--json" in arguments)
        case ["grade", name, word] if word in RATINGS and name.isalnum():
            grade(open_and_warn(folder), name, RATINGS[word], None, "--json" in arguments)
        case _:
            return False
    return True


def counts_as_json(counts: Counts) -> dict[str, object]:
    next_day = counts.next_day and counts.next_day.isoformat()
    return {"due": counts.due, "new": counts.new, "today": counts.today, "next_day": next_day}


def due(collection: Collection, scope: Scope, as_json: bool) -> None:
    counts = DayQueue(collection, scope).counts()
    if as_json:
        emit(counts_as_json(counts))
    else:
        say(counts.line())


def next_card(collection: Collection, scope: Scope, as_json: bool) -> None:
    queue = DayQueue(collection, scope)
    card = next((as_shown(collection, collection.card(id_)) for id_ in queue), None)
    if as_json:
        emit(card and card.without_back())
    elif card:
        say("\n".join(filter(None, (f"{card.id}  {card.place}", card.details.get("context"), card.front))))
    else:
        say(step_line(queue) or nothing_to_study(collection, queue.counts()))


def grade(
    collection: Collection, name: str, rating: Rating, ms: int | None, as_json: bool, flow: str = "grade"
) -> None:
    from plainlearn.review.actions import rate

    card = collection.card(name)
    rate(collection, card, rating, flow, ms=ms)
    card = collection.find(card.version) or card
    if as_json:
        emit(card.as_json())
    else:
        say(f"{rating_name(rating.word)}: {outlook(collection, card)}")
    if notice := rating is Rating.AGAIN and leech_notice(collection, card):
        warn(notice)
