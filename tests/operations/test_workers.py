import asyncio
import errno
import os
import pickle
import subprocess
import sys
import time
from contextlib import closing

import aiohttp
import psutil
import pytest

from bot.engine.errors import Refusal
from bot.services import worker_process
from bot.services.limits import Limits
from bot.services.workers import Lane, Workers
from harness.rig import ROOT
from tests.arena import Arena
from tests.operations.seats import eventually


@pytest.fixture
def shared_workers():
    """These tests need workers of their own."""


async def test_stopping_in_the_middle_of_a_job_logs_nothing(caplog):
    lane = Lane(1, niceness=0)
    job = asyncio.create_task(lane.run(time.sleep, 600))
    await asyncio.sleep(0.05)
    job.cancel()
    await asyncio.wait([job])
    lane.close()
    await asyncio.sleep(0.05)
    assert not caplog.records


async def test_an_idle_worker_exits_and_the_next_job_gets_a_new_one(caplog):
    with closing(Lane(1, niceness=0, idle_seconds=0.05)) as lane:
        first = await lane.run(os.getpid)
        # This job outlasts the wait that began when the first one ended.
        await lane.run(time.sleep, 0.2)
        assert await lane.run(os.getpid) == first
        await eventually(lambda: asyncio.sleep(0, not psutil.pid_exists(first)))
        assert await lane.run(os.getpid) != first
    assert not caplog.records


async def test_a_cancelled_job_stops_and_makes_way_for_the_next():
    with closing(Lane(1, niceness=0)) as lane:
        first = await lane.run(os.getpid)
        job = asyncio.create_task(lane.run(time.sleep, 600))
        await asyncio.sleep(0)
        assert not lane.is_free
        job.cancel()
        assert await lane.run(os.getpid) != first
        assert lane.is_free
        await eventually(lambda: asyncio.sleep(0, not psutil.pid_exists(first)))


@pytest.mark.parametrize("sent", [0, 20, None], ids=["nothing", "half a job", "a long job"])
def test_a_worker_whose_bot_is_killed_ends_at_once_and_prints_nothing(sent):
    job = pickle.dumps(pickle.dumps(("en", time.sleep, (600,))))
    command = [sys.executable, "-m", worker_process.__name__, "0"]
    ended = subprocess.run(command, input=job[:sent], capture_output=True, cwd=ROOT, timeout=60)
    assert (ended.returncode, ended.stdout, ended.stderr) == (0, b"", b"")


def forbid_new_processes(monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EAGAIN, os.strerror(errno.EAGAIN))

    monkeypatch.setattr(subprocess, "Popen", refuse)


async def test_workers_that_cannot_start_are_reported_once_and_until_one_can(monkeypatch, caplog):
    with closing(Workers(Limits(), 1)) as workers:
        with monkeypatch.context() as patch:
            forbid_new_processes(patch)
            for lane in (workers.hints, workers.requests):
                with pytest.raises(Refusal, match="tell whoever runs the bot"):
                    await lane.run(os.getpid)
            assert "limit on processes" in workers.problem
        assert len(caplog.records) == 1
        with pytest.raises(FileNotFoundError):
            await workers.background.run(os.stat, "a job's own fault")
        assert await workers.background.run(abs, -1) == 1
        assert workers.problem is None


async def test_workers_that_keep_dying_are_reported():
    with closing(Workers(Limits(), 1)) as workers:
        with pytest.raises(Refusal, match="kept stopping"):
            await workers.requests.run(os._exit, 1)
        assert "keep dying" in workers.problem


async def test_health_names_workers_that_cannot_start_before_anyone_plays(
    sqlite_url, free_port, monkeypatch
):
    forbid_new_processes(monkeypatch)
    async with (
        Arena(sqlite_url, METRICS_PORT=str(free_port)) as arena,
        aiohttp.request("GET", f"http://127.0.0.1:{free_port}/health") as response,
    ):
        assert (response.status, "no worker" in await response.text()) == (503, True)
        player = arena.player()
        await player.command("play", seed="plain")
        assert "tell whoever runs the bot" in (await player.command("hint")).text
