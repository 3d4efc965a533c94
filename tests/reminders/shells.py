"""A shell that has nothing of this machine's for a job to lack."""

import pytest

from plainlearn.reminders import cron
from plainlearn.workspace import secrets


@pytest.fixture(autouse=True)
def plain_shell(_own_home, tmp_path, monkeypatch):
    for name in secrets.VARIABLES:
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)
    monkeypatch.setattr(cron, "_PAM", tmp_path / "pam")
