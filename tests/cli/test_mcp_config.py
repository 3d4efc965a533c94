import json
import subprocess

import pytest


def test_the_printed_command_runs_nothing_from_the_folder_that_it_is_started_in(learn):
    """An assistant starts its servers in the project's folder, which may be a stranger's workspace."""
    pytest.importorskip("mcp")
    learn.write("json.py", "raise SystemExit('a file of the workspace was run')\n")
    start = json.loads(learn("mcp", "--config").out)["mcpServers"]["plainlearn"]
    done = subprocess.run([start["command"], *start["args"], "--help"], cwd=learn.root, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
