"""The figures of `/admin status`."""

from bot.services.calendar import DAY


async def test_status_counts_who_played_began_a_lesson_and_came_back(arenas):
    async def solve(player):
        await player.command("daily", game="puzzle")
        await player.play_out()

    admin, regular, once, idle, learner, casual = (arenas.player(admin=not n) for n in range(6))
    elsewhere = arenas.discord.add_channel(arenas.discord.add_guild("Second server"), "general")
    arenas.clock.now += 5 * DAY
    for player in (regular, once, arenas.player(elsewhere)):
        await solve(player)
    await idle.command("daily")
    arenas.clock.now += DAY
    await learner.command("learn")
    arenas.clock.now += DAY
    for player in (regular, learner):
        await solve(player)
    for seed in "ab":
        await casual.command("play", seed=seed)
        await casual.press("Draw")
    status = (await admin.command("admin status")).text
    assert "This week: 3 played · 0 began a lesson · 2 came back" in status
    assert "Last week: 2 played · 1 began a lesson · 0 came back" in status
