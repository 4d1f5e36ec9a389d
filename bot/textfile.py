"""Reading a file that a person typed, however their editor saved it."""

import codecs
from pathlib import Path

from bot.engine.errors import Unreadable

MOST_BYTES = 1_000_000


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise Unreadable(f"{path}: the file is over {most_bytes:,} bytes")
    # PowerShell writes UTF-16, and Notepad may start UTF-8 with a mark.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable(f"{path}: line {line}: this is not UTF-8 text; save it as UTF-8") from None
