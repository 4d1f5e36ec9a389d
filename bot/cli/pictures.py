"""`render`."""

from argparse import Namespace
from pathlib import Path

from bot.cli.progress import say, with_progress
from bot.cli.records import read_records
from bot.engine.errors import Refusal
from bot.engine.layouts import Layout
from bot.engine.records import Record
from bot.render.board import board_picture
from bot.render.marks import marks_of
from bot.render.replay import replay_gif


def render(options: Namespace) -> None:
    jobs: dict[Path, Record] = {}
    for path, record in read_records(options):
        target = options.out / f"{path.stem}.{'gif' if options.animate else 'png'}"
        if jobs.setdefault(target, record) != record:
            raise Refusal(f"{path}: another record would also be drawn as {target}; rename one")
    options.out.mkdir(parents=True, exist_ok=True)
    for target, record in with_progress(list(jobs.items()), "record"):
        if options.animate:
            target.write_bytes(replay_gif(record))
        else:
            marks = marks_of([(step.before.view, step.move) for step in record.steps()])
            marks = marks._replace(open_table=isinstance(record.deck, Layout))
            target.write_bytes(board_picture(record.end.view, marks=marks))
        say(str(target))
