"""Having systemd or launchd keep the server running."""

import os
import shlex
import subprocess
from pathlib import Path

from plainlearn.web.access import Wishes
from plainlearn.workspace import services
from plainlearn.workspace.errors import LearnError
from plainlearn.workspace.messages import _
from plainlearn.workspace.services import ServiceFile


def file_for(root: Path, wishes: Wishes, port: int, manager: str | None = None) -> ServiceFile:
    """The port is fixed, as a phone keeps its cards by address. There is no token, as it would be in the log."""
    files = {name: path and path.absolute() for name, path in (("cert", wishes.cert), ("key", wishes.key))}
    valued = {"port": port, "host": wishes.host, "url": wishes.url, **files}
    flags = {"https": wishes.https, "no-token": not wishes.is_open, "no-open": True}
    arguments = [f"--{name}={value}" for name, value in valued.items() if value is not None]
    arguments += [f"--{name}" for name, is_on in flags.items() if is_on]
    return services.service_file(root, "serve", *arguments, manager=manager or services.NATIVE_MANAGER)


def install(root: Path, service: ServiceFile) -> None:
    """One that runs already is started again, with the new options."""
    path, name = services.save(service), services.service_name(root, "serve")
    steps: list[tuple[str, ...]]
    if services.NATIVE_MANAGER == "launchd":
        _run("launchctl", "bootout", f"gui/{os.getuid()}/{name}")
        steps = [("launchctl", "bootstrap", f"gui/{os.getuid()}", str(path))]
    else:
        steps = [("systemctl", "--user", *words) for words in (["daemon-reload"], ["enable", name], ["restart", name])]
    for step in steps:
        if cause := _run(*step):
            message = _("it is saved, but did not start ({cause}); run: {command}", cause=cause, command=service.start)
            raise LearnError(message, str(path))


def remove(root: Path) -> tuple[Path, bool, str]:
    """Its file, whether there was one, and a warning if it could not be stopped."""
    path, name = Path(file_for(root, Wishes(), 0).path).expanduser(), services.service_name(root, "serve")
    if not path.exists():
        return path, False, ""
    stop: tuple[str, ...] = ("systemctl", "--user", "disable", "--now", name)
    if services.NATIVE_MANAGER == "launchd":
        stop = ("launchctl", "bootout", f"gui/{os.getuid()}/{name}")
    cause = _run(*stop)
    path.unlink()
    return (
        path,
        True,
        cause and _("It may still be running: `{command}` said: {cause}", command=shlex.join(stop), cause=cause),
    )


def _run(*words: str) -> str:
    """Why it failed, or nothing."""
    try:
        done = subprocess.run(words, capture_output=True, stdin=subprocess.DEVNULL, text=True, errors="replace")
    except FileNotFoundError:
        return _("{program} is not installed", program=words[0])
    return (" ".join(done.stderr.split()).rstrip(".") or str(done.returncode)) if done.returncode else ""
