"""Every lesson, searched in full, and what playing one stores."""

from dataclasses import replace
from itertools import permutations

import pytest

from bot.analysis.puzzles.ideas import Idea
from bot.engine.cards import Card
from bot.engine.errors import Refusal
from bot.engine.moves import DRAW, HOME, Move
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.services.context import Visitor
from bot.services.league.stats import stats_of
from bot.services.playing.course import LESSONS
from bot.services.playing.games import Request
from bot.services.playing.history import History
from bot.services.playing.snapshot import snapshot_of
from tests.services.solvers import Solver

ANN = Visitor(1, "Ann")
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


class Direct:
    async def result(self, job, view, move):
        return job(view, move)


def moves_of(view):
    return neutral_order(view) + [DRAW] * view.can_draw


def table_of(position):
    view = position.view
    return tuple(sorted(map(repr, view.columns))), view.waste, len(view.stock)


def can_win(position, allowed=lambda view, move: True):
    """By the engine's rules alone: it knows nothing of the puzzles' search or of the referee."""
    seen, pending = {table_of(position)}, [position]
    while pending:
        position = pending.pop()
        if position.view.is_won:
            return True
        for move in reversed(moves_of(position.view)):
            after = position.play(move)
            if allowed(position.view, move) and table_of(after) not in seen:
                seen.add(table_of(after))
                pending.append(after)
    return False


async def explored(game):
    """Each game that standing moves lead to, nearest first, and each that ends in a slip."""
    reached, seen, slipped = [replace(game, slip=None)], {table_of(game.history.position)}, []
    for each in reached:
        for move in moves_of(each.view):
            after = await game.referee.judge(each, move, Direct())
            if after.slip:
                slipped.append(after)
            elif table_of(after.history.position) not in seen:
                seen.add(table_of(after.history.position))
                reached.append(after)
    return reached, slipped


@on_sqlite
async def test_each_lesson_is_small_and_is_won_within_six_moves_and_never_stuck(services):
    for name, lesson in LESSONS.items():
        game = await services.lessons.start(ANN, name)
        assert 104 - game.view.home <= 16
        reached, _slipped = await explored(game)
        assert all(can_win(each.history.position) for each in reached), name
        followed, _slipped = await explored(
            await game.referee.judge(game, lesson.first_move, Direct())
        )
        won = next(each for each in followed if each.view.is_won)
        assert won.history.moves[0] == lesson.first_move
        assert 2 <= game.referee.count(won) <= 6, name


@on_sqlite
async def test_each_lesson_on_an_idea_is_lost_by_missing_that_idea(services):
    for idea in Idea:
        game = await services.lessons.start(ANN, idea)
        after_arrow = await game.referee.judge(game, LESSONS[idea].first_move, Direct())
        _reached, slipped = await explored(game)
        assert {each.slip.idea for each in slipped} == {idea}
        assert after_arrow.view in [each.view for each in slipped], "the arrow gives it away"
        assert not any(can_win(each.history.position.play(each.slip.move)) for each in slipped)


@on_sqlite
async def test_the_lessons_on_rules_cannot_be_won_without_their_rule(services):
    async def start(name):
        return (await services.lessons.start(ANN, name)).history.position

    assert not can_win(await start("build"), lambda view, move: len(view.lifted(move)) == 1)
    assert not can_win(await start("stock"), lambda view, move: move != DRAW)
    interchange = await start("interchange")
    for target in (lambda column: not column), bool:
        assert not can_win(
            interchange,
            lambda view, m, kept=target: m.target == HOME or kept(view.columns[m.target]),
        )
    assert (await start("twins")).view.foundations.count(11) == 2


@on_sqlite
async def test_hidden_cards_never_change_a_lessons_verdict(services):
    game = await services.lessons.start(ANN, "stock")
    view, verdicts = game.view, set()
    for first, *others in permutations(map(Card.parse, ("KD", "JD", "QD"))):
        face_down = tuple((first,) * column.count(None) for column in view.columns)
        shuffled = replace(game, history=History.load(Position(view, face_down, tuple(others))))
        judged = [await game.referee.judge(shuffled, m, Direct()) for m in view.legal_moves()]
        verdicts.add(tuple(each.slip for each in judged))
    assert verdicts == {(None,) * len(view.legal_moves())}


async def won(services, game):
    reached, _slipped = await explored(game)
    line = next(each for each in reached if each.view.is_won).history.text.split()
    for turn in line[len(game.history.text.split()) :]:
        player = await services.players.get(ANN.id)
        game = await services.play.move(player, game, Move.from_code(turn.split("+")[0]))
    return game


async def test_a_wrong_move_is_taken_back_with_its_reason_and_nothing_is_counted(services):
    game, player = await services.lessons.start(ANN, "stock"), await services.players.get(ANN.id)
    game = (await services.play.typed(player, game, "3f d")).game
    for _again in range(4):
        game = await services.play.move(player, game, DRAW)
        assert "bury J♦" in game.slip.reason
    reopened = await services.play.recall_slip(await services.games.current(ANN.id))
    assert (reopened.slip, reopened.row.moves, reopened.row.slips) == (game.slip, 2, 0)
    assert await services.games.unfinished(ANN.id) == []
    for refused in (services.coach.hint(game, 1), services.games.export(game, 1)):
        with pytest.raises(Refusal, match="only moves"):
            await refused

    game = await won(services, game)
    assert (game.outcome, game.rating, snapshot_of(game).actions) == ("won", None, set())
    for refused in (services.reviews.allowed(1, game.id), services.games.retry(ANN, game, ())):
        with pytest.raises(Refusal):
            await refused
    stats = await stats_of(services.context, ANN.id, None)
    assert (stats.tallies, stats.puzzles.played, stats.progress.results) == ([], 0, 0)


async def test_progress_is_kept_exported_and_deleted(services):
    lessons = services.lessons
    first = await lessons.start(ANN)
    assert (first.row.practising, (await lessons.start(ANN)).id) == ("home", first.id)
    for name in ("home", "stock", "twins"):
        await won(services, await lessons.start(ANN, name))
    assert (await lessons.start(ANN)).row.practising == "build"
    assert (
        await services.dealer.when_ready(lambda: services.games.start(ANN, Request()))
    ).row.difficulty == "easy"
    exported = (await services.privacy.export(ANN.id))["games"]
    done = {row["practising"] for row in exported if row["status"] == "won"}
    assert done == await lessons.done(ANN.id) == {"home", "stock", "twins"}
    await services.privacy.delete(ANN.id)
    assert await lessons.done(ANN.id) == set()
    with pytest.raises(Refusal, match="Choose a lesson"):
        await lessons.start(ANN, "luck")


async def test_a_lesson_is_offered_once_before_a_newcomers_ranked_deal(services):
    offered, new, old_hand = services.lessons.offered_before, Solver(services), Solver(services, 2)
    assert not await offered(await new.daily())
    assert await offered(await new.start(services.dailies.enter, "alternations"))
    await services.lessons.start(new.visitor)
    assert (await services.lessons.interrupted(1)).id == new.game.id
    assert not await offered(await new.start(services.dailies.enter, "alternations"))
    assert not await offered(await new.start(services.dailies.enter, "interchange"))

    await services.players.change(old_hand.visitor, autoplay=False)
    await old_hand.start(services.games.start, Request())
    await old_hand.solve()
    assert not await offered(await old_hand.start(services.dailies.enter, "alternations"))
