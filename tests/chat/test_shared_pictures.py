"""A puzzle's pictures are drawn once for all who see the same."""

from unittest.mock import patch

from bot.render.board import board_picture


async def test_a_picture_is_shared_only_where_position_marks_look_and_language_agree(arena):
    first, second, wine, german = players = [arena.player() for _ in range(4)]
    await wine.command("settings", theme="wine")
    german.seat.locale = "de"
    with patch("bot.chat.screens.board.board_picture", wraps=board_picture) as draw:
        # However slow this machine is, nothing is drawn again to be timed.
        with patch("bot.services.shared_work.SLOW_SECONDS", 60):
            boards = [await each.command("daily", game="puzzle") for each in players]
            boards += [await first.slip(), await second.slip()]
        pictures = [board.attachments[0].data for board in boards]
    assert [pictures.index(each) for each in pictures] == [0, 0, 2, 3, 4, 4]
    assert draw.call_count == 4
