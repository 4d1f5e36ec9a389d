"""The variables that settings are read from: the environment's and a `.env` file's."""

import io
import logging
import re
from collections.abc import Collection, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import parse_stream

from bot.engine.errors import Refusal
from bot.textfile import read_text

log = logging.getLogger(__name__)
# Names in `.env` that docker compose reads.
_FOR_COMPOSE = ("POSTGRES_", "COMPOSE_")
_WINDOWS_PREFIX = re.compile(r"^[ \t]*(\$env:|set[ \t]+)", re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r"""(["'])(.*?)\1(\s*#.*)?""")
_COMMENT = re.compile(r"(^|\s+)#.*")


def read_variables(
    environment: Mapping[str, str], file: Path, names: Collection[str]
) -> dict[str, str]:
    """The values given for `names`, which are in capitals. The environment wins over the file.

    An empty value is no value. Raises `Refusal` for a line that can't be read or a misspelt name.
    """
    lines = list(_entries(file))
    given = [(name, value.strip()) for _, name, value in lines]
    given += [
        (name.upper(), _bare(name.upper(), value))
        for name, value in environment.items()
        if name.upper() in names
    ]
    values = {name: value for name, value in given if value and name in names}
    unset = [name for name in names if name not in values]
    for line, name, value in lines:
        if value and name not in names and not name.startswith(_FOR_COMPOSE):
            if meant := _meant(name, unset):
                raise Refusal(f"{file}: line {line}: there is no such setting; is it {meant}?")
            log.warning("%s: line %d is ignored: there is no such setting", file, line)
    for name in environment:
        # Only a warning, because the environment also holds other programs' variables.
        if name.upper() not in names and (meant := _meant(name.upper(), unset)):
            log.warning("%s is ignored: there is no such setting; is it %s?", name, meant)
    return values


def _meant(name: str, names: list[str]) -> str | None:
    return next(iter(get_close_matches(name, names, n=1, cutoff=0.85)), None)


def _entries(file: Path) -> Iterator[tuple[int, str, str]]:
    """The line number, name and value of each entry. No message shows a line: it may be secret."""
    if not file.is_file():
        return
    text = _WINDOWS_PREFIX.sub("", io.StringIO(read_text(file), newline=None).read())
    for entry in parse_stream(io.StringIO(text)):
        # An entry begins with the blank lines above it.
        typed = entry.original.string
        line = entry.original.line + typed.removesuffix(typed.lstrip()).count("\n")
        if entry.key and entry.value is not None:
            yield line, entry.key.upper(), entry.value
        elif entry.error or entry.key:
            raise Refusal(f"{file}: line {line}: expected NAME=value")


def _bare(name: str, value: str) -> str:
    """The value without the quotes or comment that `docker run --env-file` leaves in it."""
    value = value.strip()
    if quoted := _QUOTED.fullmatch(value):
        return quoted[2].strip()
    bare = _COMMENT.sub("", value)
    # A file's name may hold " #", and a wrong guess would start a new, empty database.
    if name == "DATABASE_URL" and bare not in (value, ""):
        raise Refusal(
            "DATABASE_URL: it ends in a # comment, which docker --env-file keeps. Remove that, "
            "or put the value in quotes if your database's name really has it"
        )
    return bare
