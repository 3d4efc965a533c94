"""Each guide is followed from top to bottom, in an empty home.

A block that comes after "Save this as `NAME`:" is saved. The lines of an `sh` block are run, and so are those of a
`console` block, whose output must be what the guide shows; `…` stands for any text. Nobody answers, so a sitting
stops at its first question. Every other `learn` command that a guide names must at least parse.
"""

import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest
from markdown_it import MarkdownIt

from tests.cli.test_help import parsed
from tests.documents.making import epub
from tests.driver import PROJECT, START, TIDES, run
from tests.exchange.anki.packages import Anki
from tests.plans.books import NAMES, chapter
from tests.reminders.standins import Programs

GUIDES = [PROJECT / "README.md", *sorted(PROJECT.glob("docs/*.md")), *sorted(PROJECT.glob("docs/zh/*.md"))]
# These install, never end, or reach another machine. Their own tests have stand-ins for that.
NOT_RUN = re.compile(
    r"make |pipx |\.venv/|export PATH|tailscale "
    r"|learn (serve|(dict|voice) install|model test|push test|secrets set LEARN)"
)
# What the reader types where a guide says that a command asks.
TYPED = {"learn plan new": "y\n", "learn push add": "wecombot://a-key\n"}
REMOTE = "git@example.org:me/learning.git"


def samples():
    run("init", "--starter")
    os.chdir(".english-learner")


def notes():
    run("init")
    Path("notes").mkdir()
    Path("notes/tides.md").write_text("Q: What raises the tides?\nA: The Moon\n")
    os.chdir(".english-learner")


def texts():
    run("init")
    Path("article.txt").write_text(TIDES)
    pages = {name: f"<body>{MarkdownIt().render(chapter(name))}</body>" for name in NAMES}
    Path("sailing.epub").write_bytes(epub(pages))


def package():
    anki = Anki(Path.home())
    for n in range(30):
        anki.add(f"word {n}", f"meaning {n}", deck="English::Words")
    Path(anki.save("colpkg")).rename("collection.colpkg")


def remote():
    samples()
    subprocess.run(["git", "init", "-q", "--bare", "-b", "main", bare := Path.home() / "remote.git"], check=True)
    subprocess.run(["git", "config", "--global", f"url.{bare}.insteadOf", REMOTE], check=True)


# What the reader of each guide is taken to have.
GIVEN = {"start": lambda: None, "cards": notes, "english": texts, "book": texts, "from-anki": package}
GIVEN |= {"two-computers": remote, "README": lambda: (texts(), package())}


def execute(command):
    """Returns the exit code and the output."""
    words = [os.path.expanduser(word) for word in shlex.split(command, comments=True)]
    if words[0] == "cd":
        os.chdir(words[1])
    elif words[0] == "export":
        os.environ.update([words[1].split("=")])
    elif words[:2] == ["git", "clone"]:
        # It is the second computer's.
        return subprocess.run([*words[:3], Path.home() / "second"], capture_output=True).returncode, ""
    elif words[0] == "learn" and not re.search(r"[|$]", command):
        result = run(*words[1:], stdin=next((line for start, line in TYPED.items() if command.startswith(start)), ""))
        return result.code, result.out + result.err
    else:
        name = re.match(r"(?:(\w+)=)?", command)[1]
        script = f'{command} && printf %s "${name}"' if name else command
        done = subprocess.run(["bash", "-o", "pipefail", "-c", script], capture_output=True, text=True)
        os.environ.update({name: done.stdout} if name else {})
        return done.returncode, done.stdout + done.stderr
    return 0, ""


def steps_of(guide):
    """Each command with the output that is shown for it, or None. Files are saved on the way."""
    tokens = MarkdownIt().parse(guide.read_text())
    for index, token in enumerate(tokens):
        if token.type != "fence":
            continue
        if saved := re.search(r"(?:[Ss]ave\s+this\s+as|保存为)\s+`(.+)`[:：]$", tokens[index - 2].content):
            Path(saved[1]).write_text(token.content)
        elif token.info == "sh":
            yield from ((line, None) for line in token.content.splitlines())
        elif token.info == "console":
            yield from (part.partition("\n")[::2] for part in re.split(r"(?m)^\$ ", token.content)[1:])


def fits(shown, printed):
    parts = (r"\s+".join(map(re.escape, part.split())) for part in shown.split("…"))
    return re.fullmatch("(?s)" + ".*".join(parts), printed.replace(str(Path.home()), "/home/lin").strip())


@pytest.fixture
def reader(tmp_path, monkeypatch, dictionaries, server):
    programs = Programs(tmp_path / "bin")
    programs.add_desktop()
    monkeypatch.setenv("PATH", os.pathsep.join([str(programs.folder), str(Path(sys.executable).parent), os.defpath]))
    monkeypatch.setenv("LEARN_NOW", START)
    monkeypatch.setenv("LEARN_DEVICE", "laptop")
    before = dict(os.environ)
    yield
    for name in os.environ.keys() - before.keys():
        del os.environ[name]


@pytest.mark.parametrize("guide", GUIDES, ids=lambda guide: str(guide.relative_to(PROJECT)))
def test_a_guide_can_be_followed(guide, reader):
    GIVEN.get(guide.stem, samples)()
    faults, count = [], 0
    for command, shown in steps_of(guide):
        if not NOT_RUN.match(command):
            code, printed = execute(command)
            count += 1
            if not (fits(shown, printed) and code < 2 if shown is not None else code == 0):
                faults.append(f"$ {command}  # exit code {code}\n{printed}")
    assert count and not faults, "\n".join(faults)


def test_every_command_that_a_guide_names_is_one_that_the_command_line_takes(monkeypatch):
    monkeypatch.setattr(click.Path, "convert", lambda _type, value, _parameter, _context: value)
    text, refused = "".join(guide.read_text() for guide in GUIDES), []
    named = {*re.findall(r"`learn ([^`]+)`", text), *re.findall(r"(?m)^learn ([^|\n]+)", text)}
    for command in named:
        try:
            parsed(shlex.split(command, comments=True))
        except (click.MissingParameter, click.exceptions.Exit, click.exceptions.NoArgsIsHelpError):
            pass
        except Exception as error:
            refused.append((command, error))
    assert len(named) > 100
    assert refused == []
