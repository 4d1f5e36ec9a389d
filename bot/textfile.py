"""Reading a file that a person typed, however their editor saved it."""

from pathlib import Path

import webencodings

from bot.engine.errors import Unreadable

MOST_BYTES = 1_000_000


def read_text(path: Path, most_bytes: int = MOST_BYTES) -> str:
    """The text of a UTF-8 file, or of a UTF-16 one with a byte order mark, as PowerShell writes.

    Raises `Unreadable`, which names the file and, for a bad byte, its line.
    """
    try:
        with path.open("rb") as file:
            data = file.read(most_bytes + 1)
    except OSError as error:
        raise Unreadable(f"{path}: {error.strerror}") from None
    if len(data) > most_bytes:
        raise Unreadable(f"{path}: the file is over {most_bytes:,} bytes")
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(error.encoding).count("\n") + 1
        raise Unreadable(f"{path}: line {line}: this is not UTF-8 text; save it as UTF-8") from None
    return text
