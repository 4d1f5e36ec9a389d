import asyncio
import os
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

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
def cli(tmp_path):
    """Runs the command in an empty folder, with no settings but those given."""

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
