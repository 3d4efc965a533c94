"""A real pseudo-terminal, with a screen that can be read."""

import os
import time

import pexpect
import pyte

from tests.driver import COMMAND


class Terminal:
    def __init__(self, learn, *arguments, columns=80, rows=120, command=COMMAND, **environment):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.ByteStream(self.screen)
        self.raw = b""
        self._sent = ""
        self.child = pexpect.spawn(
            command[0],
            [*command[1:], "-C", str(learn.root), *arguments],
            dimensions=(rows, columns),
            env={**os.environ, "TERM": "xterm-256color", **environment},
        )
        self.child.delaybeforesend = None

    def __enter__(self):
        return self

    def __exit__(self, *_error):
        self.child.close(force=True)

    @property
    def lines(self):
        rows = (self.screen.buffer[y] for y in range(self.screen.lines))
        return ["".join(row[x].data for x in range(self.screen.columns)).rstrip() for row in rows]

    @property
    def text(self):
        return "\n".join(self.lines).rstrip()

    def expect(self, text, prompt=None):
        """Wait until the screen holds `text` and, if given, its last line is `prompt`."""
        deadline = time.monotonic() + 60
        while text not in self.text or (prompt and self.text.split("\n")[-1] != prompt):
            assert time.monotonic() < deadline and self._read(), f"no {text!r} at {prompt!r} in:\n{self.text}"
        return self

    def send(self, keys):
        """An Enter or a Space that is meant must not look like a slip after a single key. Ctrl-E tells them apart."""
        is_after_key = len(self._sent) == 1 and self._sent.isprintable()
        self.child.send("\x05" * (is_after_key and keys[:1] == (" " if self._sent == " " else "\r")) + keys)
        self._sent = keys
        return self

    def finish(self):
        deadline = time.monotonic() + 60
        while self._read():
            assert time.monotonic() < deadline, self.text
        return self.child.wait()

    def _read(self):
        try:
            data = self.child.read_nonblocking(65536, timeout=0.2)
        except pexpect.TIMEOUT:
            return True
        except pexpect.EOF:
            return False
        self.raw += data
        self._stream.feed(data)
        return True
