"""Shared results show the right figures, in their pictures too."""

from bot.present.scores import against_par
from bot.present.share import shared_result
from bot.render.looks import Look
from tests.render.reading import read


async def shared_words(player):
    screen = shared_result(await player.game(), "Ada", 3)
    return read(screen.picture.draw, Look()).words()


async def test_a_shared_loss_shows_its_cards_home_and_its_moves(arena):
    player = arena.player()
    await player.command("daily", game="alternations")
    home, moves = await player.play_out(40)
    assert home != moves
    words = await shared_words(player)
    assert str(home) in words
    assert f"of 104, in {moves} moves" in words


async def test_an_unsolved_puzzle_shows_its_moves_against_par(arena):
    player = arena.player()
    await player.command("daily", game="puzzle")
    await player.play_out(2)
    par = (await player.game()).row.par
    assert f"2 moves, par {par} · no slips" in await shared_words(player)


def test_fewer_moves_than_par_are_under_par():
    assert list(map(against_par, (-2, 0, 5))) == ["2 under par", "at par", "5 over par"]
