"""Saving the whole exchange of a sitting."""

import re

from plainlearn.collection.collection import Collection
from plainlearn.workspace import user
from plainlearn.workspace.files import write_atomically


def save_transcript(collection: Collection, number: int, text: str) -> str:
    """Returns the file's name. It names the device, so that two clones never write the same one."""
    with collection.lock:
        while collection.workspace.status(name := f"results/learn-session-{number:03}.{user.device_name()}.md"):
            number += 1
        # In a fence, whatever the learner typed stays text.
        fence = "`" * (1 + max(map(len, re.findall("`+", text + "``"))))
        heading = f"# Practice {number}, {collection.now():%Y-%m-%d %H:%M}"
        write_atomically(collection.workspace.path(name), f"{heading}\n\n{fence}text\n{text.strip()}\n{fence}\n")
    return name
