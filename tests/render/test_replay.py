from io import BytesIO

from PIL import Image

from bot.engine.decks import seeded_deck
from bot.engine.moves import DRAW
from bot.engine.records import Record
from bot.engine.rules import rules_for
from bot.render import replay
from bot.render.board import Marks, board_picture
from bot.render.looks import Look
from bot.render.replay import replay_gif
from tests.games import finished_record
from tests.render.pictures import opened


def frame(gif, number):
    gif.seek(number)
    return gif.convert("RGB")


def test_each_frame_is_the_board_after_its_move():
    won, look = finished_record("interchange"), Look("wine")
    record = won._replace(moves=won.moves[:12])
    gif = Image.open(BytesIO(replay_gif(record, look)))
    assert gif.n_frames == 13
    assert frame(gif, 0).tobytes() == opened(board_picture(record.start.view, look)).tobytes()
    for number, (before, move, after) in enumerate(record.steps(), 1):
        board = board_picture(after.view, look, Marks(((before.view, move),)))
        assert frame(gif, number).tobytes() == opened(board).tobytes()


def test_a_game_with_no_moves_is_one_frame():
    assert Image.open(BytesIO(replay_gif(finished_record()._replace(moves=())))).n_frames == 1


def test_a_game_of_5000_moves_fits_in_3_mb():
    record = Record(rules_for("unlimited"), seeded_deck("long"), (DRAW,) * 5000)
    gif = replay_gif(record)
    assert len(gif) <= 3_000_000
    assert Image.open(BytesIO(gif)).n_frames > 100


def test_a_replay_that_is_too_large_is_thinned_and_still_ends_on_the_win(monkeypatch):
    monkeypatch.setattr(replay, "SIZE_LIMIT", 300_000)
    monkeypatch.setattr(replay, "MOST_FRAMES", 40)
    record = finished_record()
    data = replay_gif(record)
    gif = Image.open(BytesIO(data))
    assert len(data) <= 300_000
    assert (
        frame(gif, gif.n_frames - 1).tobytes() == opened(board_picture(record.end.view)).tobytes()
    )
    assert gif.info["duration"] >= 3000
