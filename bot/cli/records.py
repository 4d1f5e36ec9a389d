"""Reading records from files, and `replay`."""

import json
from argparse import Namespace
from pathlib import Path

from bot.engine.endings import status_of
from bot.engine.errors import Refusal
from bot.engine.records import Record, parse_record
from bot.textfile import read_text


def read_records(options: Namespace) -> list[tuple[Path, Record]]:
    """All are read before any is used, so bad input leaves no partial output."""
    found = []
    for path in options.records:
        text = read_text(path, options.max_bytes)
        try:
            found.append((path, parse_record(text)))
        except Refusal as error:
            raise Refusal(f"{path}: {error}") from None
    return found


def replay(options: Namespace) -> None:
    for path, record in read_records(options):
        views = [record.start.view, *(step.after.view for step in record.steps())]
        status, home = status_of(views[-1]), views[-1].home
        if options.json:
            legal = [sorted(map(str, view.legal_moves())) for view in views]
            print(json.dumps({"status": status, "home": home, "legal": legal}))
        else:
            print(f"{path}: {record.rules.title}, {status}, {home} home, {len(record.moves)} moves")
