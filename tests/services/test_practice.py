"""Which puzzle practice gives: by rating, by idea, or from the player's misses."""

from random import Random

import pytest

from bot.analysis.puzzles.builder import BuiltPuzzle
from bot.analysis.puzzles.explanations import slip_cause
from bot.analysis.puzzles.first_rating import first_rating
from bot.analysis.puzzles.ideas import idea_advice, main_idea
from bot.analysis.puzzles.judging import judge
from bot.engine.errors import Refusal
from bot.engine.moves import moves_from_codes
from bot.engine.rules import rules_for
from bot.engine.shortcuts import home_moves
from bot.services.calendar import DAY
from bot.services.deals import dealing
from bot.services.deals.measuring import measure_backlog
from bot.services.deals.starters import starter_set
from bot.services.errors import NoGame
from bot.services.league.stats import stats_of
from bot.services.playing.snapshot import snapshot_of
from bot.services.rating import choosing
from harness.deals import quick_puzzle
from tests.services.solvers import Solver

RULES = rules_for("alternations")
on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def stock(services, grade, rating, plays=0, idea="", pooled=False):
    """Stores a puzzle with these figures, and returns its code."""
    built = quick_puzzle(RULES, grade, Random(f"{grade} {rating} {idea}"))
    async with services.context.database.transaction() as db:
        code = (await dealing.store(db, services.context, RULES, grade, built, pooled)).code
        await db.execute(
            "UPDATE deals SET rating = :rating, plays = :plays, idea = :idea, measured = 1 "
            "WHERE code = :code",
            code=code,
            rating=rating,
            plays=plays,
            idea=idea,
        )
    return code


async def rated(services, number, rating):
    solver = Solver(services, number)
    async with services.context.acting_for(solver.visitor) as db:
        figures = {"rating": rating, "deviation": 60, "volatility": 0.06, "results": 30}
        await db.insert("ratings", player_id=number, rated_at=services.context.now(), **figures)
    return solver


async def given(solver, count, difficulty=None, practising=""):
    """The ratings of the next puzzles. Each is closed unrated, so that the player's stays."""
    found = []
    for _ in range(count):
        await solver.start(solver.services.puzzles.practise, None, difficulty, True, practising)
        found.append((await solver.puzzle()).rating)
        async with solver.services.context.database.transaction() as db:
            await db.execute("DELETE FROM attempts_to_rate")
        await solver.resign()
    return found


async def test_practice_aims_at_two_thirds_and_prefers_what_others_have_played(services):
    await stock(services, "easy", 1500, plays=9)
    await stock(services, "medium", 1790)
    await stock(services, "hard", 1840, plays=1)
    await stock(services, "medium", 1775, pooled=True)
    await stock(services, "hard", 2300, plays=9)
    # Two thirds is expected against a puzzle 120 points below the player.
    assert await given(await rated(services, 1, 1900), 3) == [1840, 1775, 1790]
    assert await given(await rated(services, 2, 1900), 2, difficulty="hard") == [1840, 2300]
    assert (await services.dealer.depths(puzzle=True))[RULES, "medium"] == 0


@on_sqlite
async def test_a_newcomer_starts_with_beginners_puzzles_and_leaves_them_by_solving_two(services):
    for rating in range(1000, 1200, 40):
        await stock(services, "beginner", rating)
    await stock(services, "easy", 1380, plays=5)
    strong, weak = Solver(services, 1), Solver(services, 2)
    for solver, play, third in ((strong, strong.solve, "easy"), (weak, weak.resign, "beginner")):
        for grade in ("beginner", "beginner", third):
            game = await solver.practise()
            assert (game.row.difficulty, game.will_be_rated) == (grade, True)
            await play()


@on_sqlite
async def test_between_two_grades_a_failure_is_followed_by_the_easier_one(services):
    for step in range(3):
        await stock(services, "beginner", 1120 + step)
        await stock(services, "easy", 1480 + step)
    solver, grades = await rated(services, 1, 1480), []
    for play in (solver.resign, solver.solve, solver.solve):
        grades.append((await solver.practise()).row.difficulty)
        await play()
    assert grades == ["easy", "beginner", "easy"]


@on_sqlite
async def test_two_clean_solutions_of_hard_puzzles_lead_to_a_hard_one(services):
    for rating in (1990, 2000, 2010):
        await stock(services, "hard", rating)
    keen = Solver(services, 2)
    for _ in range(2):
        await keen.practise("hard")
        await keen.solve()
    assert (await keen.practise()).row.difficulty == "hard"


@on_sqlite
async def test_practice_never_gives_a_secret_puzzle(services):
    first, second = Solver(services, 1), Solver(services, 2)
    daily = (await first.daily()).row
    await first.solve()
    asked = first.game.view.rules.game, daily.difficulty, False
    assert (await second.start(services.puzzles.practise, *asked)).row.deal_code != daily.deal_code


@on_sqlite
async def test_a_puzzle_is_measured_when_it_is_made_or_else_later(services):
    solver = Solver(services)
    made = await solver.practise()
    built = quick_puzzle(RULES, "hard", Random(5))
    async with services.context.database.transaction() as db:
        stored = await dealing.store(db, services.context, RULES, "hard", built, pooled=False)
    assert (stored.rating, stored.idea) == (2000, "")
    measured = [
        await measure_backlog(services.context, services.workers.background) for _ in range(2)
    ]
    assert measured == [1, 0]
    for code in (made.row.deal_code, stored.code):
        start, puzzle = (await solver.open(code)).view, await solver.puzzle()
        solution = moves_from_codes(puzzle.solution)
        assert puzzle.rating == first_rating(start, solution)
        assert puzzle.idea == main_idea(start, solution)


async def test_advice_follows_the_slips_that_were_made(services):
    solver, (starter, twin) = Solver(services), starter_with_a_wrong_twin()
    async with services.context.database.transaction() as db:
        code = (await dealing.store(db, services.context, *starter, pooled=False)).code
        await db.execute("UPDATE deals SET idea = 'space'")
    await solver.open(code)
    for _charged_once in range(2):
        player = await services.players.get(1)
        solver.game = await services.play.move(player, solver.game, twin)
    assert snapshot_of(await solver.solve()).advice == idea_advice("twin")
    await solver.daily()
    await solver.slip(3)
    progress = (await stats_of(services.context, 1)).progress
    assert (progress.weakest_idea, progress.weakest_slips) == ("twin", 1)
    assert "idea" not in (await services.privacy.export(1))["games"][-1]


def starter_with_a_wrong_twin():
    for starter in starter_set():
        if isinstance(starter.built, BuiltPuzzle):
            view = starter.built.layout.view(starter.rules)
            for move, card in home_moves(view).items():
                twins = list(home_moves(view).values()).count(card) == 2
                if twins and judge(view, move).slip and slip_cause(view, move).idea == "twin":
                    return starter, move
    raise AssertionError


async def test_an_idea_can_be_practised(services, monkeypatch):
    solver = Solver(services)
    await stock(services, "easy", 1390, idea="twin")
    await stock(services, "hard", 2100, idea="wait")
    assert await given(solver, 1, practising="wait") == [2100]
    monkeypatch.setattr(choosing, "_MOST_SPARE", 0)
    with pytest.raises(Refusal, match="no new puzzle with that idea"):
        await solver.practise(practising="wait")
    with pytest.raises(Refusal, match="Choose an idea"):
        await solver.practise(practising="luck")


async def test_misses_come_back_oldest_first_and_unrated_until_solved_cleanly(services):
    solver, codes = Solver(services), []
    for play in (solver.resign, solver.solve, solver.resign):
        codes.append((await solver.practise()).row.deal_code)
        await play()
    first, _clean, second = codes
    again = await solver.missed()
    assert (again.row.deal_code, (await solver.missed()).id) == (first, again.id)
    await solver.slip()
    assert (await solver.missed()).id == again.id
    await solver.solve()
    assert (await solver.missed()).row.deal_code == second
    await solver.hint()
    for code in (first, second):
        await solver.solve()
        assert (await solver.missed()).row.deal_code == code
    await solver.solve()
    with pytest.raises(NoGame, match="No missed puzzle"):
        await solver.missed()
    assert (await solver.scores(), await services.games.unfinished(1)) == ([0, 1, 0], [])


@on_sqlite
async def test_a_ranked_miss_waits_for_the_close_and_a_runs_for_its_end(services):
    solver = Solver(services)
    daily = await solver.daily()
    await solver.slip(3)
    await solver.start(services.puzzles.run, None, False)
    await solver.slip()
    with pytest.raises(NoGame):
        await solver.missed()
    services.clock.now += DAY
    assert (await solver.missed()).row.deal_code == daily.row.deal_code


@on_sqlite
async def test_a_puzzle_that_cannot_be_measured_does_not_hold_up_the_pool(services, caplog):
    await stock(services, "easy", 1500)
    async with services.context.database.transaction() as db:
        await db.execute("UPDATE deals SET measured = 0, solution = 'd'")
    measured = [await measure_backlog(services.context, services.workers.hints) for _ in range(2)]
    assert (measured, "Could not measure" in caplog.text) == ([1, 0], True)
