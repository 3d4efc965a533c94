import shutil
import subprocess
import sys

import pytest

from tests.driver import PROJECT


def test_a_write_that_does_not_fit_is_refused_and_nothing_is_lost(learn, tmp_path):
    """The disk is a tmpfs in a private namespace. Without one, test_survival.py still tries a limit on file size."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mounted = ["unshare", "-rm", "sh", "-c", 'mount -t tmpfs -o size=8m tmpfs "$0" && exec "$@"', disk]
    if not shutil.which("unshare") or subprocess.run([*mounted, "true"], capture_output=True).returncode:
        pytest.skip("this system does not let a user mount a tmpfs")
    command = [*mounted, sys.executable, "-m", "tests.stress.full_disk", disk, tmp_path]
    done = subprocess.run(command, cwd=PROJECT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
