import asyncio
import time

import pytest

from bot.services.workers import Lane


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
