"""The `chromium` on PATH, headless and kept off the network."""

import shutil
from contextlib import closing, contextmanager

from playwright.sync_api import sync_playwright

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
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=shutil.which("chromium"), args=_FLAGS)) as browser,
    ):
        yield browser
