import asyncio
import os
import sys
from pathlib import Path
from random import Random
from typing import NamedTuple
from unittest.mock import patch

import pytest

from bot.cli import main

ROOT = Path(__file__).parents[2]


class Run(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def complaint(self):
        """The one line that bad input gets."""
        assert (self.code, self.err.count("\n")) == (2, 1), self
        return self.err


@pytest.fixture
def cli(tmp_path, monkeypatch, capsys):
    """Runs the command in an empty folder, with no settings but those given."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("bot.cli.analyse.Random", lambda: Random(0))
    # Only the main thread may listen for signals.
    monkeypatch.setattr(asyncio.SelectorEventLoop, "add_signal_handler", lambda *_: None)

    def exit_code(arguments):
        try:
            return main(arguments)
        except SystemExit as stop:
            return stop.code

    async def run(*arguments, **settings):
        capsys.readouterr()
        with patch.dict(os.environ, settings, clear=True):
            code = await asyncio.to_thread(exit_code, list(map(str, arguments)))
        return Run(code, *capsys.readouterr())

    return run


@pytest.fixture
def program(tmp_path):
    """As `cli`, but in a new process. That is slower, and shows what Python prints as it ends."""

    async def run(*arguments, **settings):
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", *map(str, arguments)),
            cwd=tmp_path,
            env={
                "PYTHONPATH": str(ROOT),
                "PYTHONUTF8": "1",
                "PATH": os.environ["PATH"],
                **settings,
            },
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        out, err = await process.communicate()
        return Run(process.returncode, out.decode(), err.decode())

    return run
