"""Having cron run `learn tick`: one tagged line for each workspace. Every other line is kept byte for byte."""

import contextlib
import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from plainlearn.reminders.job_runners import JobRunner, own_pythons
from plainlearn.workspace import user
from plainlearn.workspace.background import Invocation, assignments, bare_environment, invocation
from plainlearn.workspace.causes import reported
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.user import workspace_key

_KEY = "cron"
_PAM = Path("/etc/pam.d/cron")


def installed(root: Path) -> JobRunner | None:
    """By the line as it stands, with whatever the user has put before the command."""
    if (line := own_line(root)) is None:
        return None
    command = re.sub(r"^(@\w+|(\S+\s+){4}\S+)\s+", "", line.removesuffix(_tag(root)))
    start = re.sub(r"\s+tick\b(?!.*\stick\b).*", "", command).replace("\\%", "%")
    return JobRunner("cron", _environment_at(root, _read()), start)


def planned(root: Path) -> JobRunner:
    """As it will be once `line_for` is put in."""
    call = invocation(root)
    return JobRunner("cron", {**_environment_at(root, _read()), **call.environment}, _shell_command(call))


def _environment_at(root: Path, lines: Sequence[bytes]) -> dict[str, str]:
    """A crontab's own variables hold for the lines below them."""
    end = next((number for number, line in enumerate(lines) if _is_own(line, root)), len(lines))
    return {**_from_pam(), **bare_environment(), **assignments(os.fsdecode(b"\n".join(lines[:end])))}


def _from_pam() -> Mapping[str, str]:
    """Debian's cron reads the system's files of variables, where a machine's proxy often is."""
    variables: dict[str, str] = {}
    with contextlib.suppress(OSError):
        for name in re.findall(r"(?m)^session\s.*pam_env\.so(?:.*envfile=(\S+))?", _PAM.read_text(errors="replace")):
            with contextlib.suppress(OSError):
                variables |= assignments(Path(name or "/etc/environment").read_text(errors="replace"))
    return variables


def no_daemon() -> str:
    return _("no cron daemon seems to be running; start it, as with `sudo service cron start`")


def line_for(root: Path) -> str:
    """Every minute, since the jobs' own times are in the workspace and may change with any sync."""
    return f"* * * * * {_shell_command(invocation(root, 'tick', '--quiet'))}{_tag(root)}"


def _shell_command(call: Invocation) -> str:
    """The same command to `sh` whether or not cron has taken out its escapes first."""
    settings = (f"{name}={_quoted(value)}" for name, value in call.environment.items())
    return " ".join([*settings, *map(_quoted, call.words)])


def _quoted(word: str) -> str:
    if "%" not in word and "\\" not in word:
        return shlex.quote(word)
    # cron ends the command at a bare %, even within quotes. Some crons also halve a pair of backslashes, so an
    # empty pair of quotes follows each.
    escapes = {"'": "'\\''", "\\": "\\''", "%": "'\\%'"}
    return "'" + "".join(escapes.get(character, character) for character in word) + "'"


def own_line(root: Path) -> str | None:
    return next((line.decode(errors="replace").strip() for line in _read() if _is_own(line, root)), None)


def runs_this_installation(line: str) -> bool:
    return any(f" {_quoted(path)} " in line for path in own_pythons())


def was_installed(root: Path) -> bool:
    """Whether it is worth asking cron, which costs a process."""
    return str(root) in _installed()


def put_line(root: Path, line: str | None) -> bool:
    """Set the workspace's line, in its old place if it has one, or remove it. Says whether there was one."""
    # The config's lock covers the crontab too.
    with user.changing_config() as config:
        roots = _installed()
        old = _read()
        places = [number for number, each in enumerate(old) if _is_own(each, root)]
        new = [each for each in old if not _is_own(each, root)]
        if line:
            new.insert(places[0] if places else len(new), line.encode())
        if new != old:
            _write(new)
        config[_KEY] = sorted(roots | {str(root)} if line else roots - {str(root)}) or None
    return bool(places)


def daemon_is_missing() -> bool:
    """True only where processes can be seen and cron is not among them, as often in WSL and containers."""
    names = {}
    for path in Path("/proc").glob("[0-9]*/comm"):
        with contextlib.suppress(OSError):
            names[path.parent.name] = path.read_bytes()
    return "1" in names and not any(b"cron" in name for name in names.values())


def _installed() -> set[str]:
    roots = user.read_config().get(_KEY)
    return set(map(str, roots)) if isinstance(roots, list) else set()


def _tag(root: Path) -> str:
    return f" # plainlearn:{workspace_key(root)}"


def _is_own(line: bytes, root: Path) -> bool:
    return line.rstrip().endswith(_tag(root).encode()) and not line.lstrip().startswith(b"#")


def _read() -> list[bytes]:
    done = _crontab("-l", b"")
    if done.returncode == 0:
        return done.stdout.removesuffix(b"\n").split(b"\n") if done.stdout else []
    # Taking any other failure for an empty crontab would overwrite the user's lines. The second form is BusyBox's.
    if b"no crontab" in done.stderr.lower() or (b"can't open" in done.stderr and b"No such file" in done.stderr):
        return []
    raise _refusal(done)


def _write(lines: Iterable[bytes]) -> None:
    done = _crontab("-", b"".join(line + b"\n" for line in lines))
    if done.returncode:
        raise _refusal(done)


def _crontab(argument: str, text: bytes) -> subprocess.CompletedProcess[bytes]:
    try:
        return subprocess.run(["crontab", argument], input=text, capture_output=True)
    except FileNotFoundError:
        raise LearnError(_("crontab is not installed; install cron, or use `learn watch --service`")) from None


def _refusal(done: subprocess.CompletedProcess[bytes]) -> LearnError:
    cause = " ".join(done.stderr.decode(errors="replace").split()).rstrip(".") or done.returncode
    return LearnError(
        _("crontab failed ({cause}); put that right, or use `learn watch --service`", cause=reported(cause))
    )
