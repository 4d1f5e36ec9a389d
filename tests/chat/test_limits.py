async def test_typed_text_moves_and_unfinished_games_have_adjustable_limits(arena):
    await arena.restart(
        LIMIT_TYPED_CHARACTERS="20", LIMIT_MOVES_PER_GAME="12", LIMIT_UNFINISHED_GAMES="2"
    )
    player = arena.player()
    await player.command("settings", autoplay=False)
    await player.command("play", game="unlimited", seed="a")
    assert "over 20 characters" in (await player.command("move", moves="d " * 11)).text
    await player.command("move", moves="d" * 12)
    assert "12 moves at most" in (await player.command("move", moves="d")).text
    assert (await player.game()).row.moves == 12
    await player.command("play", seed="b")
    assert "2 unfinished games" in (await player.command("play", seed="c")).text
    assert "Daily" in (await player.command("daily")).text


async def test_open_duels_are_limited(arena):
    await arena.restart(LIMIT_OPEN_DUELS="1")
    host = arena.player()
    card = await host.command("duel")
    assert "the most allowed" in (await host.command("duel")).text
    await host.press("Withdraw", card)
    assert "challenges anyone" in (await host.command("duel")).text


async def test_a_puzzle_takes_sixty_typed_moves_at_once_and_no_more(arena):
    player = arena.player()
    await player.command("puzzle")
    assert "at most 60 moves" in (await player.command("move", moves="d" * 61)).text
    assert "stock is empty" in (await player.command("move", moves="d" * 60)).text
