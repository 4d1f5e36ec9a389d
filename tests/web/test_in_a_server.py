"""A browser plays in the server where its link was asked for, while its player is a member."""

import pytest

from bot.services.calendar import DAY
from tests.services.solvers import Solver
from tests.web.conftest import Client


@pytest.mark.parametrize("stays", [True, False])
async def test_a_first_daily_from_an_old_bookmark_counts_for_a_member(arena, http, stays):
    player = arena.player(name="Ann")
    browser = await Client.of(http, player)
    arena.clock.now += 2 * DAY
    if not stays:
        arena.discord.remove_member(arena.guild, player.user)
    await browser.start(what="daily", game="puzzle")
    solver = Solver(arena.services, player.user.id)
    solver.game = await player.game()
    await solver.solve()
    if not stays:
        assert arena.discord.refusals.pop().code == 10007
        assert (await arena.services.sign_ins.browser(browser.token)).visitor.guild_id is None
    assert len(await arena.query("SELECT * FROM members")) == stays
    assert ("**1st** Ann · 400 points" in (await arena.player().command("season")).text) == stays
