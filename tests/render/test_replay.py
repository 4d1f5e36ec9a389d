from io import BytesIO

from PIL import Image

from bot.engine.decks import seeded_deck
from bot.engine.layouts import Layout
from bot.engine.moves import DRAW, moves_from_codes
from bot.engine.records import Record
from bot.engine.rules import rules_for
from bot.render import replay
from bot.render.board import board_picture
from bot.render.looks import Look
from bot.render.marks import Marks
from bot.render.replay import replay_gif
from tests.games import finished_record, table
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


def test_a_puzzle_is_replayed_on_the_open_table_at_one_size():
    view = table("KS", "KH", waste="KD QS", home=(13, 13, 13, 12, 13, 12, 13, 11)).view
    record = Record(view.rules, Layout.of(view), moves_from_codes("wf wf 1f 2f"))
    gif = Image.open(BytesIO(replay_gif(record)))
    start = opened(board_picture(view, marks=Marks(open_table=True)))
    assert (gif.n_frames, gif.size) == (5, start.size)
    assert frame(gif, 0).tobytes() == start.tobytes()
    solved = opened(board_picture(record.end.view, marks=Marks(open_table=True)))
    top = (start.height - solved.height) // 2
    assert (
        frame(gif, 4).crop((0, top, solved.width, top + solved.height)).tobytes()
        == solved.tobytes()
    )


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
