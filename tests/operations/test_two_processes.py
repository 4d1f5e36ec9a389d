"""Two bots, a shard each, on one PostgreSQL."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

from bot.storage.db.opening import opened
from harness.rig import BotProcess, final, stock_pool
from tests.arena import posts
from tests.operations.cluster import own_cluster
from tests.operations.seats import draw, eventually, moves_on, new_game

ROUNDS = 4


@asynccontextmanager
async def two_bots(discord, url):
    async def query(sql):
        async with database.reading() as db:
            return await db.column(sql)

    def on_both(name):
        user = discord.add_user(name)
        return [discord.seat(user, channel, admin=True) for channel in channels]

    discord.shard_count = 2
    guilds = [discord.add_guild(f"Server {shard}", shard=shard) for shard in range(2)]
    channels = [discord.add_channel(guild, "general") for guild in guilds]
    first, second = (BotProcess(discord, url, SHARD_COUNT="2", SHARD_IDS=id) for id in "01")
    async with opened(url) as database:
        await stock_pool(database, 2 * ROUNDS + 6)
        async with first, second:
            await asyncio.gather(first.ready(), second.ready())
            yield SimpleNamespace(bots=[first, second], on_both=on_both, query=query)
    assert not any(word in first.log + second.log for word in ("Traceback", "deadlock"))


async def together(seats, name, **options):
    return await asyncio.gather(*(final(seat, seat.command(name, **options)) for seat in seats))


def button_id(message, label):
    return next(button.custom_id for button in message.buttons if label in button.label)


async def tap_on_both(seats, messages, custom_id):
    pairs = zip(seats, messages, strict=True)
    return await asyncio.gather(*(final(seat, seat.press_id(m, custom_id)) for seat, m in pairs))


async def test_two_processes_do_each_thing_once(discord, postgres_url):
    async with two_bots(discord, postgres_url) as pair:
        players = [pair.on_both(f"Player {number}") for number in range(ROUNDS)]
        everyone = [seat for seats in players for seat in seats]
        await together(players[0], "admin channel")

        # One daily deal, and one attempt a player.
        await together(everyone, "daily", game="alternations")
        assert await pair.query("SELECT count(*) FROM games") == [ROUNDS]
        assert await pair.query("SELECT count(DISTINCT deal_code) FROM games") == [1]
        assert set(await pair.query("SELECT count(*) FROM challenges GROUP BY day")) == {3}

        # One move, and one result, for a double tap that reaches both.
        for seats in players:
            boards = await together(seats, "board")
            boards = await tap_on_both(seats, boards, button_id(boards[0], "Draw"))
            assert sorted("already moved on" in board.text for board in boards) == [False, True]
            questions = await together(seats, "resign")
            await tap_on_both(seats, questions, button_id(questions[0], "Yes"))
        assert set(await pair.query("SELECT version FROM games")) == {2}
        (moves,) = set(await pair.query("SELECT moves FROM games"))
        assert set(await pair.query("SELECT moves FROM totals")) == {moves}

        # Each pool deal is handed out once.
        await together(everyone, "play", difficulty="easy")
        casual = await pair.query("SELECT deal_code FROM games WHERE challenge_id IS NULL")
        ranked = await pair.query("SELECT deal_code FROM rounds")
        assert len({*casual, *ranked}) == 2 * ROUNDS + len(ranked)

        # One post a server.
        async def all_posted():
            return not await pair.query("SELECT 1 FROM posts")

        for seat in players[0]:
            await seat.wait_for(lambda message: message.origin is None)
        await eventually(all_posted)
        assert [len(posts(seat.channel)) for seat in players[0]] == [1, 1]


async def test_a_process_that_logs_in_too_soon_after_the_other_tries_again(discord, postgres_url):
    discord.gateway.identify_interval = 5
    async with two_bots(discord, postgres_url) as pair:
        for seat in pair.on_both("Player"):
            assert moves_on(await draw(seat, await new_game(seat))) == 1


async def test_duels_across_two_processes_neither_deadlock_nor_double(discord, postgres_url):
    async with two_bots(discord, postgres_url) as pair:
        for number in range(ROUNDS):
            host, rivals = pair.on_both(f"Host {number}"), pair.on_both(f"Guest {number}")
            card, _ = await asyncio.gather(
                final(host[0], host[0].command("duel", opponent=rivals[1].user)),
                final(rivals[1], rivals[1].command("duel", opponent=host[0].user)),
            )
            card = await final(rivals[0], rivals[0].press(card, "Accept"))
            await rivals[0].wait_for(lambda new, card=card: new.id > card.id and new.attachments)
            await final(host[0], host[0].press(card, "Play"))
            duellists = [host[0], rivals[1]]
            questions = await together(duellists, "resign")
            pairs = zip(duellists, questions, strict=True)
            await asyncio.gather(*(seat.press(question, "Yes") for seat, question in pairs))
        settled = "SELECT count(*) FROM challenges WHERE kind = 'duel' AND settled = 1"
        assert await pair.query(settled) == [ROUNDS]
        assert await pair.query("SELECT count(*) FROM entrants WHERE place = 1") == [2 * ROUNDS]


async def test_play_goes_on_when_one_is_killed_or_postgresql_restarts(
    discord, postgres_server, free_port
):
    async with own_cluster(free_port) as cluster, two_bots(discord, cluster.url) as pair:
        here, there = pair.on_both("Player")
        board = await draw(here, await new_game(here))

        await cluster.crash()
        assert "database is not answering" in (await draw(here, board)).text
        await cluster.start()
        assert moves_on(await draw(here, board)) == 2
        assert moves_on(await final(there, there.command("move", moves="d"))) == 3

        await pair.bots[0].kill()
        assert moves_on(await final(there, there.command("move", moves="d"))) == 4
        await pair.bots[0].kill_and_restart()
        assert moves_on(await final(here, here.command("move", moves="d"))) == 5
