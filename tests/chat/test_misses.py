"""Going through one's missed puzzles."""


async def test_next_puzzle_after_a_slip_in_a_miss_is_never_that_miss(arena):
    player, missed = arena.player(), []

    async def code():
        return (await player.game()).row.deal_code

    for _ in range(2):
        await player.command("puzzle", difficulty="easy")
        missed.append(await code())
        await player.resign()
    await player.command("puzzle", missed=True)
    await player.slip()
    await player.play_out()
    await player.press("Next puzzle")
    assert await code() == missed[1]
    await player.play_out()
    await player.press("Next puzzle")
    assert await code() == missed[0]
    await player.slip()
    await player.play_out()
    await player.press("Next puzzle")
    assert await code() not in missed
