"""The command line, which is also where the bot's parts are put together."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper

from bot.cli.parser import build_parser
from bot.cli.secrets import without_secrets
from bot.engine.errors import Refusal

BAD_INPUT, INTERRUPTED = 2, 130


def main(arguments: Sequence[str] | None = None) -> int:
    if isinstance(sys.stdout, TextIOWrapper):
        # A pipe on Windows, or an ASCII locale, has no ♥.
        sys.stdout.reconfigure(errors="backslashreplace")
    options = build_parser().parse_args(arguments)
    # Imported only now, so that `replay` does not wait for discord.py.
    module, function = options.handler.split(".")
    handler = getattr(import_module(f"bot.cli.{module}"), function)
    try:
        return int(handler(options) or 0)
    except Refusal as error:
        complain(str(error))
    except BrokenPipeError:
        # The reader, such as `head`, has closed the pipe.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    return BAD_INPUT


def complain(message: str) -> None:
    print("solitaire-bot:", without_secrets(" ".join(message.split())), file=sys.stderr)
