from types import SimpleNamespace

from bot.engine.moves import DRAW, Move
from bot.present.share import pace_squares, trail_squares
from bot.services.league.points import day_points, points_of
from harness.deals import conformance_games, record_of


def deal(home, moves, par=200):
    status = "won" if home == 104 else "lost"
    return points_of(SimpleNamespace(puzzle=False, status=status, home=home, moves=moves, par=par))


def puzzle(status, moves, slips, par=12, sent_home=0):
    """Of a puzzle that starts with eight cards away from home."""
    deck = "KS KH / QS / - / - / KD / - / KC | QH QD QC"
    row = SimpleNamespace(puzzle=True, status=status, moves=moves, slips=slips, par=par, deck=deck)
    row.home = 96 + sent_home
    return points_of(row)


def test_the_worst_win_is_worth_more_than_twice_the_best_loss():
    wins = [deal(104, 5000), puzzle("won", 5000, 2)]
    losses = [deal(103, 104), puzzle("resigned", 5000, 0, sent_home=7)]
    assert min(wins) > 2 * max(losses)


def test_fewer_moves_and_fewer_slips_earn_more_and_a_longer_loss_beats_a_shorter():
    assert [deal(104, moves) for moves in (190, 200, 250)] == [410, 400, 350]
    assert [puzzle("won", moves, 0) for moves in (10, 12, 15)] == [404, 400, 394]
    assert [puzzle("won", 12, slips) for slips in (1, 2)] == [340, 280]
    assert puzzle("won", 500, 0, par=20) > puzzle("won", 1, 1, par=20)
    assert [deal(home, 50) for home in (0, 3, 40)] == [0, 3, 40]
    assert [puzzle("lost", 5, 3, sent_home=cards) for cards in (0, 1, 7)] == [0, 2, 14]
    assert puzzle("resigned", 20, 0) == 0


def test_a_share_shows_how_fast_each_eighth_went_home():
    home = [Move.from_code("1f")] * 13
    moves = [*[DRAW] * 60, *home, *home, *[DRAW] * 10, *home, *[DRAW] * 30, *home, *home[1:]]
    assert pace_squares(moves) == "🔻🟩🟡🔶⬛⬛⬛⬛"
    assert trail_squares("..x..") == "🟩🟩❌🟩🟩"
    wins = [record_of(game) for game in conformance_games() if game["status"] == "won"][:40]
    assert len({pace_squares(win.moves) for win in wins}) > len(wins) / 2


def test_a_day_is_its_puzzle_plus_its_better_deal():
    earned = (("puzzle", 340), ("alternations", 60), ("interchange", 410))
    results = [SimpleNamespace(day="2027-03-01", game=game, points=each) for game, each in earned]
    assert day_points(results) == {"2027-03-01": 750}
