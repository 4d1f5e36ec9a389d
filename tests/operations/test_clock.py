"""A host whose clock is wrong, beside a Discord whose clock is right."""

from contextlib import asynccontextmanager

from bot.playground.stand_in.server import StandIn
from bot.services.calendar import DAY, HOUR
from tests.arena import Arena, Clock, posts
from tests.operations.conftest import LONG_DEADLINE
from tests.operations.seats import SEED, moves_on

MONTH = 30 * DAY


class Host:
    def __init__(self, error=0):
        self.truth, self.error = Clock(), error

    def __call__(self):
        return self.truth() + self.error


@asynccontextmanager
async def hosted(url, host):
    async with StandIn(clock=host.truth) as discord:
        discord.interactions.deadline = LONG_DEADLINE
        async with Arena(url, clock=host, discord=discord) as arena:
            yield arena


async def test_a_clock_a_month_fast_ends_nothing_and_is_reported_until_put_right(sqlite_url):
    host = Host()
    async with hosted(sqlite_url, host) as arena:
        admin, player = arena.player(admin=True), arena.player()
        await admin.command("admin channel")
        await player.command("settings", autoplay=False)
        await player.command("daily")
        await player.press("Draw")
        await arena.tick()
        before = await arena.query("SELECT * FROM challenges"), posts(arena.channel)

        host.error = MONTH
        await arena.tick()
        assert "clock is about 4 weeks fast" in arena.bot.trouble()
        await arena.restart()
        assert "clock is about 4 weeks fast" in arena.bot.trouble()
        assert (await arena.query("SELECT * FROM challenges"), posts(arena.channel)) == before
        assert moves_on(await player.press("Draw")) == 2

        host.error = 0
        assert moves_on(await player.press("Draw")) == 3
        assert arena.bot.trouble() is None
        host.truth.now += DAY + HOUR
        await arena.tick()
        assert len(posts(arena.channel)) == len(before[1]) + 1


async def test_a_press_is_dated_by_discord_before_any_tick_has_noticed(sqlite_url):
    host = Host()
    async with hosted(sqlite_url, host) as arena:
        first = arena.player()
        await first.command("daily")
        today = await first.game()
        for host.error in (MONTH, -MONTH, 0):
            player = arena.player()
            await player.command("daily")
            game = await player.game()
            assert game.challenge.id == today.challenge.id
            assert abs(game.id - today.id) >> 22 < 2000  # an id's upper bits are milliseconds
            assert (await first.press("Draw")).buttons and (
                await first.game()
            ).row.status == today.row.status


async def test_while_discord_cannot_confirm_a_jump_nothing_is_done(sqlite_url):
    host = Host()
    async with hosted(sqlite_url, host) as arena:
        player = arena.player()
        await player.command("daily")
        before = await arena.query("SELECT * FROM challenges")
        arena.discord.faults.at_random(seed=0, only="GET", reset_before=1)
        host.error = MONTH
        await arena.tick()
        assert await arena.query("SELECT * FROM challenges") == before
        host.error = -MONTH
        assert "can't check the time" in (await player.press("Draw")).text
        assert (await player.game()).row.moves == 0


async def test_a_clock_two_seconds_fast_does_not_make_presses_look_old(sqlite_url):
    host = Host(error=2)
    host.truth.now += 0.9
    async with hosted(sqlite_url, host) as arena:
        player = arena.player()
        await player.command("play", seed=SEED)
        assert arena.bot.ages.of(player.answer.interaction.origin.interaction_id) < 0.2
        assert arena.bot.trouble() is None
