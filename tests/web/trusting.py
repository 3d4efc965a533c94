"""A Chromium that trusts an authority as a phone does: from its own store."""

import os
import shutil
import subprocess
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.web.chromium import _FLAGS


@contextmanager
def launched_trusting(authority):
    """`authority` is a file, or None. Names in .local and .test lead to loopback, and no others are looked up."""
    with sync_playwright() as playwright, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        (store := Path(home, ".pki/nssdb")).mkdir(parents=True)
        certutil = ["certutil", "-d", f"sql:{store}"]
        subprocess.run([*certutil, "-N", "--empty-password"], check=True)
        if authority:
            form = ["-a"] if Path(authority).suffix == ".pem" else []
            subprocess.run([*certutil, "-A", *form, "-n", "plainlearn", "-t", "C,,", "-i", authority], check=True)
        env = {name: value for name, value in os.environ.items() if not name.startswith("XDG_")} | {"HOME": home}
        names = "--host-resolver-rules=MAP *.local 127.0.0.1, MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        options = {"executable_path": shutil.which("chromium"), "args": [*_FLAGS, names], "env": env}
        with closing(playwright.chromium.launch(**options)) as browser:
            yield browser
