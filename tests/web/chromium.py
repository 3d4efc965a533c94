"""The `chromium` on PATH, headless and kept off the network."""

import os
import shutil
import tempfile
from contextlib import closing, contextmanager

from playwright.sync_api import expect, sync_playwright

# A busy machine is no failure.
expect.set_options(timeout=60_000)

_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
    "--no-proxy-server",
)


@contextmanager
def launched():
    """It gets a home of its own, since it writes crash reports and sound settings there."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {"HOME": home}
        program = shutil.which("chromium")
        with closing(playwright.chromium.launch(executable_path=program, args=_FLAGS, env=env)) as browser:
            yield browser
