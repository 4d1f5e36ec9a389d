"""Finding an earlier game again, in chat."""

from tests.arena import labels


async def test_review_completes_and_opens_any_of_ones_own_finished_games(arena):
    player, other = arena.player(), arena.player()
    await player.command("play", game="interchange")
    await player.play_out()
    won = await player.game()
    await player.command("play")
    ((name, value),) = await player.seat.autocomplete("review", game="")
    assert name == f"Interchange · easy · 1 Mar · won · {won.row.moves} moves"
    for given in (name, value, f" {value} "):
        assert "You won in" in (await player.command("review", game=given)).text
    assert await other.seat.autocomplete("review", game="") == []
    for given in (value, "yesterday", "9" * 30):
        assert "not one of your finished games" in (await other.command("review", game=given)).text


async def test_past_games_say_when_a_review_opens_and_lead_to_each_game(arena):
    player = arena.player()
    await player.command("play", seed="first")
    await player.command("play", game="interchange")
    await player.play_out(2)
    await player.command("daily", game="alternations")
    await player.play_out(3)
    closes = (await player.game()).challenge.ends_at
    assert labels(await player.command("review")) == ["Past games"]
    listed = await player.press("Past games")
    assert listed.ephemeral and listed.content.splitlines()[1:] == [
        f"🟥 Daily #1 · Alternations · 1 Mar · 1 home · 3 moves · review opens <t:{closes}:R>",
        "🟥 Interchange · easy · 1 Mar · 1 home · 2 moves",
        "⬜ Alternations · shuffled · 1 Mar · in play · 0 moves",
    ]
    assert "could still be won" in (await player.choose("Interchange · easy", listed)).text
    assert "Draw" in labels(await player.choose("Alternations · shuffled", listed))
