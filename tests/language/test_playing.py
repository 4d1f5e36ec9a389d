"""Whole games in other languages, and two languages at once."""

import asyncio

from bot.chat.markup import spoken
from bot.engine.wording import describe, label
from bot.language import speaking
from tests.arena import labels
from tests.games import finished_record, with_first_empty_columns


def speaker(arena, locale):
    player = arena.player()
    player.seat.locale = locale
    return player


async def test_a_puzzle_is_solved_and_a_game_is_won_in_german_by_buttons(arena):
    player = speaker(arena, "de")
    await player.command("puzzle", difficulty="easy")
    assert "Tipp" in labels(player.last)
    solution = await player.solution()
    while not (game := await player.game()).is_over:
        with speaking("de"):
            await player.press(label(game.view, solution[len(game.history.moves)]))
    assert "Gelöst" in player.last.text

    record = finished_record("interchange")
    await player.deal(record)
    for move in with_first_empty_columns(record):
        with speaking("de"):
            await player.press(label((await player.game()).view, move))
    assert "Gewonnen" in player.last.text


async def test_a_puzzle_is_solved_and_a_game_is_won_in_russian_words(arena):
    player = speaker(arena, "en-US")
    await player.command("settings", language="ru", display="text")
    board = await player.command("puzzle", difficulty="easy")
    assert not board.attachments
    solution = await player.solution()
    while not (game := await player.game()).is_over:
        with speaking("ru"):
            words = spoken(describe(game.view, solution[len(game.history.moves)]))
        await player.command("move", moves=words)
    assert "Решен" in player.last.text

    record = finished_record("interchange")
    await player.deal(record)
    with speaking("ru"):
        phrases = [spoken(describe(step.before.view, step.move)) for step in record.steps()]
    assert not any(letter in "".join(phrases) for letter in "aeiou")
    for start in range(0, len(phrases), 20):
        await player.command("move", moves=", ".join(phrases[start : start + 20]))
    assert "Победа" in player.last.text


async def test_players_who_press_at_once_get_what_each_would_get_alone(arena):
    locales = ("de", "ru", "ja", "en-GB")

    async def shown(player):
        await player.command("play", seed="the same cards")
        board = await player.press_id(board_draw(player.last), player.last)
        (picture,) = board.attachments
        return board.text.partition("·")[2], labels(board), picture.description, picture.data

    def board_draw(board):
        return next(each.custom_id for each in board.buttons if each.custom_id.endswith(":d"))

    together = await asyncio.gather(*(shown(speaker(arena, each)) for each in locales))
    assert together == [await shown(speaker(arena, each)) for each in locales]
    german, russian, japanese, english = together
    assert japanese == english
    for parts in zip(german, russian, english, strict=True):
        assert len(set(map(str, parts))) == 3
