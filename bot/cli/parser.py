"""The commands and their flags. Each names its handler as `module.function`."""

import math
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn, TypeVar

from bot.analysis.difficulty import DEAL_DIFFICULTIES, PUZZLE_GRADES
from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.cli.secrets import without_secrets
from bot.engine.rules import VARIANTS, Build, Spaces
from bot.textfile import MOST_BYTES

DEFAULT_PORT = 8080
_Number = TypeVar("_Number", int, float)


class Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {without_secrets(message)} (see --help)\n")


def build_parser() -> ArgumentParser:
    parser = Parser(
        prog="solitaire-bot",
        description="Alternations and Interchange solitaire in Discord. With no command: "
        "run if DISCORD_TOKEN is set, else playground.",
    )
    parser.set_defaults(handler="serve.run_or_playground", port=None)
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")

    def command(name: str, module: str, summary: str) -> ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.set_defaults(handler=f"{module}.{name.replace('-', '_')}")
        return added

    def on_records(name: str, module: str, summary: str, json: bool = True) -> ArgumentParser:
        added = command(name, module, summary)
        added.add_argument("records", nargs="+", type=Path, metavar="RECORD")
        added.add_argument(
            "--max-bytes",
            type=_between(int, 1, 10**9),
            default=MOST_BYTES,
            metavar="N",
            help="the largest record to read",
        )
        if json:
            added.add_argument("--json", action="store_true", help="a line of JSON a record")
        return added

    command("run", "serve", "connect to Discord")
    playground = command("playground", "serve", "play in a local chat page, with no token")
    playground.add_argument(
        "--port",
        type=_between(int, 0, 65535),
        metavar="N",
        help=f"default {DEFAULT_PORT}, or any free one",
    )
    command("check", "serve", "test the settings, database and token; print the invite link")

    on_records("replay", "records", "check game records")
    render = on_records("render", "pictures", "draw the last position of records", json=False)
    render.add_argument("--out", type=Path, required=True, metavar="DIR")
    render.add_argument("--animate", action="store_true", help="the whole game, as a GIF")
    on_records("hint", "analyse", "suggest a move, without looking at hidden cards")
    solve = on_records("solve", "analyse", "search for a win, seeing every card")
    solve.add_argument(
        "--seconds",
        type=_between(float, 0.01),
        default=10.0,
        metavar="S",
        help="CPU seconds for each record; default 10",
    )

    def making(name: str, games: Iterable[str], grades: Iterable[str]) -> ArgumentParser:
        added = command(name, "analyse", f"make new {name}s")
        for flag, choices in (("--game", games), ("--difficulty", grades)):
            added.add_argument(flag, type=str.lower, choices=list(map(str, choices)), required=True)
        added.add_argument("--count", type=_between(int, 1), default=1, metavar="N")
        added.add_argument("--json", action="store_true", help=f"a line of JSON a {name}")
        return added

    deal = making("deal", VARIANTS, DEAL_DIFFICULTIES)
    deal.add_argument("--build", type=str.lower, choices=[each.value for each in Build])
    deal.add_argument("--spaces", type=str.lower, choices=[each.value for each in Spaces])
    making("puzzle", PUZZLE_GAMES, PUZZLE_GRADES)

    backup = command("backup", "data", "copy the database to a file, while the bot runs")
    restore = command("restore", "data", "verify a backup, then load it into the database")
    copy = command("copy-to-postgres", "data", "copy the database into PostgreSQL, and verify it")
    backup.add_argument("file", type=Path, metavar="FILE")
    restore.add_argument("file", type=Path, metavar="FILE")
    copy.add_argument("url", metavar="URL", help="postgresql://…")
    for each in (backup, restore, copy):
        each.add_argument("--force", action="store_true", help="replace what is there")
    return parser


def _between(kind: type[_Number], least: float, most: float = math.inf) -> Callable[[str], _Number]:
    def number(text: str) -> _Number:
        value = kind(text)
        if not (least <= value <= most and value != math.inf):
            bounds = f"{least} or more" if most == math.inf else f"from {least} to {most}"
            raise ArgumentTypeError(f"{text} is not {bounds}")
        return value

    return number
