from bot.services.timekeeper import Timekeeper
from tests.arena import Clock


def test_a_jump_of_the_host_is_ignored_until_discord_confirms_it():
    host, steady = Clock(1000), Clock(0)
    keeper = Timekeeper(host, steady)
    host.now, steady.now = 90_005, 5
    assert (keeper.now(), keeper.error()) == (1005, 89_000)
    keeper.compare(asked_at=90_005, stated=90_005)
    assert (keeper.now(), keeper.error()) == (90_005, 0)


def test_a_host_that_is_put_right_is_believed_at_once():
    host = Clock(90_000)
    keeper = Timekeeper(host, steady=Clock(0))
    keeper.compare(asked_at=90_000, stated=1000)
    assert 1000 <= keeper.now() <= 1001
    host.now = 1000
    assert (keeper.now(), keeper.problem()) == (1000, None)


def test_a_slow_host_is_corrected_too():
    keeper = Timekeeper(Clock(1000))
    keeper.compare(asked_at=1000, stated=8200)
    assert keeper.now() == 8200
    assert "about 2 hours slow" in keeper.problem()


def test_an_answer_that_spans_a_jump_proves_nothing():
    keeper = Timekeeper(Clock(90_000))
    keeper.compare(asked_at=1000, stated=1000)
    assert not keeper.is_confirmed()
