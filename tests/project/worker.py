"""Runs commands of whichever plainlearn this Python has: a JSON line in for each, and a JSON line out.

Two things that differ between any two runs are tamed. Stopwatches stand still. A random id starts with a mark, by which
it is told from a derived one, and with a byte of its device's name, so that ties between devices fall the same way.
"""

import importlib.util
import io
import json
import os
import pkgutil
import subprocess  # noqa: F401  (imported first, so that its time limits keep the real clock)
import sys
import time
from contextlib import redirect_stderr, redirect_stdout

RANDOM_MARK = "eeeeee"
_urandom = os.urandom


def marked_random(size):
    if size != 8:
        return _urandom(size)
    return bytes.fromhex(RANDOM_MARK) + os.environ.get("LEARN_DEVICE", "-").encode()[:1] + _urandom(4)


def match_as_released():
    """The release gave up on many edits that are followed since. tests/collection/test_matching.py judges those."""
    if importlib.util.find_spec("plainlearn.collection.likeness"):
        from plainlearn.collection import links, matching

        matching.Matcher.by_text = matching.Matcher.by_shared_change = matching.Matcher.by_place = lambda *given: None
        matching.Matcher.by_renumbering = lambda *given: None
        matching.has_other_subject = matching._was_there = lambda *given: False
        matching.LEAST_SHARING = 1000
        # Nor did it record that a word was removed on purpose.
        links.follow_deletions = lambda *given: None


def import_as_released():
    """The release recorded neither what an import wrote nor, unless matching failed, which card it had edited. So its
    `undo` passed over imports. tests/exchange/ judges those."""
    if importlib.util.find_spec("plainlearn.exchange.undo"):
        from plainlearn.exchange import undo
        from plainlearn.exchange.merger import decks
        from plainlearn.review import actions

        undo.UndoLog.finish = lambda *given: None
        decks.DeckEdits.edited_cards = lambda *given: []
        actions._done = lambda *given: iter(())


def rate_as_released():
    """The release wrote no deck on a rating's line. tests/collection/test_search.py judges that."""
    if importlib.util.find_spec("plainlearn.collection.search"):
        from plainlearn.history.events import Rated

        Rated.deck = ""


def run(entry, arguments, environment, stdin):
    os.environ.clear()
    os.environ.update(environment)
    sys.argv, sys.stdin = arguments, io.StringIO(stdin)
    with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as err:
        try:
            code = pkgutil.resolve_name(entry)()
        except SystemExit as stop:
            code = stop.code
    return code or 0, out.getvalue(), err.getvalue()


if __name__ == "__main__":
    os.urandom, time.monotonic = marked_random, lambda: 0.0
    match_as_released()
    import_as_released()
    rate_as_released()
    for request in sys.stdin:
        print(json.dumps(run(*json.loads(request))), flush=True)
