"""Being shown why: a slip played out, a solution's purposes, and a puzzle's main idea."""

import re

import pytest

from bot.analysis.puzzles.explanations import explain_slip, purposes
from bot.analysis.puzzles.ideas import idea_advice, idea_name, main_idea
from bot.engine.errors import Refusal
from bot.services.calendar import DAY
from bot.services.errors import NotYet, NotYours
from bot.services.playing.snapshot import snapshot_of
from tests.arena import labels


async def test_a_practice_slip_is_played_out_and_the_game_stays_as_it_was(arena):
    player = arena.player()
    assert "Show me" not in labels(await player.command("puzzle", difficulty="easy"))
    board = await player.slip()
    game = await arena.services.play.recall_slip(await player.game())
    assert (game.slip.reason, game.slip.named) == explain_slip(game.view, game.slip.move)[:2]
    assert game.slip.reason in board.text
    card, cover, cause = re.search(
        r"(\S+) would be stuck under (\S+) .*?\. (.*)", board.text
    ).groups()

    end = await player.press("Show me")
    assert f"Even the best play ends here, with {card} under {cover}" in end.text
    assert cause in end.text
    assert labels(end) == ["From the slip", "Back"]
    first = await player.press("From the slip")
    assert cause in first.text
    total = int(re.search(r"Move 1 of (\d+)", first.text)[1])
    for _ in range(total):
        await player.press("Next")
    assert player.last.text == end.text
    assert (await player.game()).row == game.row
    assert "Show me" in labels(arena.discord.current(board))
    with pytest.raises(NotYours):
        await arena.services.coach.show_slip(arena.player().user.id, game.id)


async def test_every_slip_can_be_seen_after_the_puzzle_which_names_its_idea(arena):
    player = arena.player()
    await player.command("puzzle", difficulty="easy")
    await player.slip()
    await player.slip()
    game = await player.game()
    assert snapshot_of(game).idea == ""
    await player.play_out()
    ended = player.last
    idea = main_idea(game.view, await player.solution())
    assert f"The main idea: **{idea_name(idea)}**\n-# {idea_advice(idea)}" in ended.text
    shown = [await player.press("Show me")]
    shown += [await player.press("Another slip") for _ in range(2)]
    assert shown[0].text == shown[2].text != shown[1].text

    step = await player.press("Solution", ended)
    for purpose in purposes(game.view, await player.solution()):
        assert step.text.partition("💡 ")[2] == purpose.text
        step = await player.press("Next")


async def test_a_ranked_slip_is_shown_only_once_the_puzzle_has_closed(arena):
    player, coach = arena.player(), arena.services.coach
    await player.command("puzzle")
    assert "Show me" not in labels(await player.slip())
    game = await player.game()
    with pytest.raises(Refusal, match="waits until you finish"):
        await coach.show_slip(player.user.id, game.id)
    assert "Show me" not in labels(await player.resign())
    with pytest.raises(NotYet):
        await coach.show_slip(player.user.id, game.id)
    arena.clock.now += 2 * DAY
    await player.command("board")
    assert "Even the best play ends here" in (await player.press("Show me")).text


async def test_a_run_shows_no_slip_while_its_puzzle_is_played(arena):
    player = arena.player()
    await player.command("puzzle", run=True)
    assert "Show me" not in labels(await player.slip())
    await player.play_out()
    assert "Show me" in labels(player.last)
