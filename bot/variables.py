"""The variables that settings are read from: the environment's and a `.env` file's."""

import io
import logging
import re
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from dotenv.parser import parse_stream

from bot.engine.errors import Refusal
from bot.storage.db.opening import SQLITE_PREFIX
from bot.textfile import read_text

log = logging.getLogger(__name__)
# Names in `.env` that docker compose reads.
_FOR_COMPOSE = ("POSTGRES_", "COMPOSE_")
_WINDOWS_PREFIX = re.compile(r"^[ \t]*(\$env:|set[ \t]+)", re.IGNORECASE | re.MULTILINE)
_QUOTED = re.compile(r"""(["'])(.*?)\1(\s*#.*)?""")
_COMMENT = re.compile(r"(^|\s+)#.*")
_REFERENCE = re.compile(r"\$\{([A-Z_][A-Z0-9_]*)\}")
# A password may hold a $ or a %, so the other spellings of shells count only in a path.
_REFERENCE_IN_PATH = re.compile(r"\$[{(](.*?)[})]|\$(?:env:)?([A-Z_][A-Z0-9_]*)|%([A-Za-z_]{3,})%")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,' \u00a0\u202f]\d{3})+")
# What an editor, a file manager or a slip makes of the name `.env`.
_MISNAMED = (".env.txt", "env", "env.txt", ".env.env", ".env.example", ".env.local")
_CLONE = Path(__file__).parent.parent


def read_variables(
    environment: Mapping[str, str], file: Path, names: Collection[str]
) -> dict[str, str]:
    """The values given for `names`, which are in capitals. The environment wins over the file.

    An empty value is no value, and `${NAME}` is that variable's. Raises `Refusal` for a line that
    can't be read, a misspelt name, or a value that could be meant in two ways.
    """
    lines = list(_entries(file))
    given = [(name, value.strip()) for _, name, value in lines]
    given += [
        (name.upper(), _bare(name.upper(), value))
        for name, value in environment.items()
        if name.upper() in names
    ]
    values = {name: value for name, value in given if value and name in names}
    referred_to = _REFERENCE.findall(" ".join(values.values()))
    unset = [name for name in names if name not in values]
    for line, name, value in lines:
        if value and name not in (*names, *referred_to) and not name.startswith(_FOR_COMPOSE):
            if meant := _meant(name, unset):
                raise Refusal(f"{file}: line {line}: there is no such setting; is it {meant}?")
            log.warning("%s: line %d is ignored: there is no such setting", file, line)
    for name in environment:
        # Only a warning, because the environment also holds other programs' variables.
        if name.upper() not in names and (meant := _meant(name.upper(), unset)):
            log.warning("%s is ignored: there is no such setting; is it %s?", name, meant)
    known = {name: value for _, name, value in lines}
    known |= {name.upper(): value for name, value in environment.items() if value}
    for name, value in values.items():
        if name != "SHARD_IDS" and _THOUSANDS.fullmatch(value):
            raise Refusal(f"{name}: write {value} with no separator of thousands")
    return {name: _expanded(name, value, known) for name, value in values.items()}


def misplaced_token() -> str | None:
    """Advice, if the token is in a file that is not read because of its name or its folder."""
    here = Path.cwd()
    folders = [here, _CLONE] if (_CLONE / "start.py").is_file() else [here]
    for file in (folder / name for folder in folders for name in (".env", *_MISNAMED)):
        with suppress(Refusal, OSError):
            if any(name == "DISCORD_TOKEN" and value.strip() for _, name, value in _entries(file)):
                steps = [] if file.name == ".env" else ["rename it to .env"]
                steps += [] if file.parent.samefile(here) else [f"start the bot in {file.parent}"]
                return f"{file} has one, but is not read: {' and '.join(steps)}"
    return None


def _expanded(name: str, value: str, known: Mapping[str, str]) -> str:
    if name == "DATABASE_URL" and value.startswith("sqlite:"):
        as_written = value.removeprefix(SQLITE_PREFIX)
        # Releases up to 1.1.0 made such a file, and a new, empty database must not replace it.
        if _REFERENCE_IN_PATH.search(value) and Path(as_written).is_file():
            log.warning("DATABASE_URL is taken as written, because the file %s exists", as_written)
            return value
        # With two slashes, an absolute path would turn into a relative one.
        value = value.replace("sqlite://$", f"{SQLITE_PREFIX}$")
    elif name != "BACKUP_FOLDER":
        return _filled(name, _REFERENCE, value, known)
    return _filled(name, _REFERENCE_IN_PATH, value, known)


def _filled(name: str, reference: re.Pattern[str], text: str, known: Mapping[str, str]) -> str:
    def replacement(found: re.Match[str]) -> str:
        # A value may name other variables, but not its own.
        others = dict(known)
        if value := others.pop("".join(found.groups("")).upper(), ""):
            return _filled(name, reference, value, others)
        raise Refusal(f"{name}: {found[0]} is not set; set it, or write its value out")

    return reference.sub(replacement, text)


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
