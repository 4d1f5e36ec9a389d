"""A PostgreSQL server of a test's own, which it may restart."""

import asyncio
import os
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest


class Cluster:
    def __init__(self, programs, folder, port):
        self.programs, self.folder = programs, folder
        self.options = f"-h 127.0.0.1 -p {port} -k {folder}"
        self.url = f"postgresql://postgres@127.0.0.1:{port}/postgres"

    async def run(self, program, *arguments):
        # PostgreSQL refuses to run as root.
        as_owner = ["runuser", "-u", "postgres", "--"] if os.getuid() == 0 else []
        command = [*as_owner, self.programs / program, "-D", f"{self.folder}/data", *arguments]
        child = await asyncio.create_subprocess_exec(*command, cwd=self.folder)
        return await child.wait()

    async def start(self):
        assert not await self.run("pg_ctl", "-l", "log", "-o", self.options, "-w", "start")

    async def crash(self):
        await self.run("pg_ctl", "-m", "immediate", "stop")


@asynccontextmanager
async def own_cluster(port):
    found = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    if not found:
        pytest.skip("it needs PostgreSQL's programs in /usr/lib/postgresql")
    with TemporaryDirectory() as folder:
        if os.getuid() == 0:
            shutil.chown(folder, "postgres")
        cluster = Cluster(found[-1].parent, folder, port)
        plainly = ("-U", "postgres", "-A", "trust", "-E", "UTF8", "--no-locale", "--no-sync")
        assert not await cluster.run("initdb", *plainly)
        try:
            await cluster.start()
            yield cluster
        finally:
            await cluster.crash()
