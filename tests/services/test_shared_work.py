import asyncio

import pytest

from bot.services import shared_work
from bot.services.shared_work import SharedWork

real_sleep = asyncio.sleep


class Bench:
    """Work whose time passes on a clock of its own."""

    def __init__(self, most):
        self.now, self.done, self.shared = 0.0, [], SharedWork(most)

    async def sleep(self, seconds):
        self.now += seconds

    async def time_of(self, key, seconds=0.05):
        async def do():
            self.done.append(key)
            self.now += seconds
            return key.upper()

        asked = self.now
        assert await self.shared.result(key, do) == key.upper()
        return pytest.approx(self.now - asked)


@pytest.fixture
def bench(monkeypatch):
    bench = Bench(most=2)
    monkeypatch.setattr(shared_work, "monotonic", lambda: bench.now)
    monkeypatch.setattr(asyncio, "sleep", bench.sleep)
    return bench


async def test_what_a_rival_has_asked_costs_no_work_and_takes_just_as_long(bench):
    for _player in range(3):
        assert [await bench.time_of("a", 0.02), await bench.time_of("b", 0.07)] == [0.02, 0.07]
    assert bench.done == ["a", "b"]


async def test_only_the_latest_are_kept(bench):
    for key in "abacab":
        await bench.time_of(key)
    assert bench.done == list("abcb")


async def test_work_that_was_held_up_does_not_slow_everyone_for_good(bench):
    times = [await bench.time_of("a", 3), *[await bench.time_of("a", 0.01) for _ in range(4)]]
    assert (times, bench.done) == ([3, 3, 3, 0.01, 0.01], ["a", "a"])


async def test_one_who_asks_meanwhile_shares_the_work_even_if_the_first_gives_up(bench):
    ready = asyncio.Event()
    first = asyncio.create_task(bench.shared.result("a", ready.wait))
    await real_sleep(0)
    bench.now = 0.03
    second = asyncio.create_task(bench.shared.result("a", pytest.fail))
    await real_sleep(0)
    first.cancel()
    bench.now = 0.05
    ready.set()
    assert (await second, bench.now) == (True, pytest.approx(0.08))


async def test_a_failure_is_not_kept(bench):
    with pytest.raises(ZeroDivisionError):
        await bench.shared.result("a", lambda: asyncio.to_thread(divmod, 1, 0))
    assert await bench.time_of("a") == 0.05
