"""Whether a deal is decided, and playing it out."""

from itertools import accumulate, combinations

from bot.analysis.finishing import batches, is_still_sure, play_on, wins_all
from bot.engine.endings import Status, status_of
from bot.engine.moves import DRAW
from bot.engine.position import Position
from tests.decided import decided, decided_early, nearly_decided, undecided, with_other_stocks
from tests.games import finished_record


def is_decided(view):
    return bool(batches(view)) and all(wins_all(view, each) for each in batches(view))


def test_a_deal_is_decided_once_every_order_that_is_tried_wins():
    assert [is_decided(each.end.view) for each in (undecided(), decided())] == [False, True]


def test_no_deal_is_checked_while_a_column_hides_a_card_or_once_it_is_won():
    record = finished_record()
    for position in accumulate(record.moves, Position.play, initial=record.start):
        is_open = not any(position.face_down) and not position.view.is_won
        assert bool(batches(position.view)) == is_open


def test_finish_wins_an_alternations_with_most_of_its_stock_unseen():
    position = decided_early().end
    assert position.view.unseen == 45
    assert position.play_all(play_on(position)).view.is_won


def test_finish_stops_after_the_draw_that_puts_the_win_in_doubt_and_before_a_dead_end():
    ends = []
    for record in with_other_stocks(nearly_decided(), 6):
        moves = play_on(record.end)
        ends.append(end := record.end.play_all(moves).view)
        if not end.is_won:
            assert moves[-1] == DRAW and not is_still_sure(end)
    assert {end.is_won for end in ends} == {True, False}
    assert Status.LOST not in map(status_of, ends)


def test_no_card_of_the_stock_changes_a_move_of_finish_before_it_is_drawn():
    starts = [each.end for each in with_other_stocks(decided(), 4)]
    # The first half of the stock is the same in these, so that their games part late.
    for start in list(starts):
        stock = start.unseen_stock
        starts.append(start._replace(unseen_stock=stock[7::-1] + stock[8:]))
    games = [(start, [*play_on(start), None]) for start in starts]
    longest = 0
    for (one, moves), (other, other_moves) in combinations(games, 2):
        for played, (move, other_move) in enumerate(zip(moves, other_moves, strict=False)):
            if one.view != other.view or not move:
                break
            assert move == other_move
            one, other, longest = one.play(move), other.play(move), max(longest, played)
    assert longest > 10
