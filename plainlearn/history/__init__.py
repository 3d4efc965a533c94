"""History: typed events, one to a line, in files that are only ever appended to.

docs/reference/formats.md describes it.
"""

from plainlearn.history.events import ID_PATTERN, new_id
from plainlearn.history.files import FOLDER, append, device_of, file_name, require_writable
from plainlearn.history.lines import decode, encode

__all__ = ["FOLDER", "ID_PATTERN", "append", "decode", "device_of", "encode", "file_name", "new_id", "require_writable"]
