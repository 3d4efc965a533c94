"""Starting a top-level script with whatever Python ran it. This must stay readable to old Pythons."""

import gc
import os
import sys
from importlib import import_module
from importlib.util import find_spec

_CHECKOUT = os.path.dirname(os.path.dirname(os.path.realpath(__file__)))
_NEEDED = ("fsrs_rs_python", "msgspec", "rapidfuzz", "ruamel")


def launch(script: str) -> None:
    """Run a script: here if the dependencies are, and else in the checkout's environment."""
    if sys.version_info >= (3, 11) and all(map(find_spec, _NEEDED)):
        if script == "learner":
            import_module("plainlearn.cli.learner").main()
        # A script is over in a moment, and collecting would only add to it.
        gc.disable()
        getattr(import_module("plainlearn.cli.scripts"), script)()
    environment = os.path.join(_CHECKOUT, ".venv")
    python = os.path.join(environment, "bin", "python")
    if os.path.exists(python) and os.path.realpath(sys.prefix) != os.path.realpath(environment):
        os.execv(python, [python, *sys.argv])
    sys.exit(script + ".py: this Python lacks plainlearn's dependencies; run `make setup` in " + _CHECKOUT)
