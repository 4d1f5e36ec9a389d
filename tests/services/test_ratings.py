"""What is rated, and what each attempt scores."""

import asyncio
import gzip

import pytest

from bot.analysis.glicko import Rating
from bot.engine.errors import Refusal
from bot.services.calendar import DAY, HOUR
from bot.services.deals.starters import store_starters
from bot.services.league.stats import stats_of
from bot.services.playing.games import Request
from bot.services.playing.snapshot import snapshot_of
from bot.storage.db import backups
from bot.storage.db.opening import connected, opened
from tests.arena import MONDAY_NOON
from tests.games import DATA
from tests.league import league
from tests.services.solvers import Solver

on_sqlite = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


def rating_of(puzzle):
    return Rating(puzzle.rating, puzzle.deviation, puzzle.volatility)


async def test_a_result_moves_the_player_and_the_puzzle_by_glicko(services):
    solver = Solver(services)
    assert await solver.rating() == 1500
    await solver.practise()
    before = rating_of(await solver.puzzle())
    await solver.slip()
    assert await solver.scores() == []
    solved, after = await solver.solve(), await solver.puzzle()
    expected = round(Rating().after([(before, 2 / 3)]).rating)
    assert await solver.rating() == expected
    assert rating_of(after) == pytest.approx(before.after([(Rating(), 1 / 3)]))
    note = f"Rating {expected} ({expected - 1500:+}), provisional"
    reopened = await services.games.current(1)
    assert (snapshot_of(solved).rating_note, snapshot_of(reopened).rating_note) == (note, note)

    await services.privacy.delete(1)
    assert (await solver.rating(), await solver.scores()) == (1500, [])
    assert rating_of(await solver.puzzle()) == rating_of(after)


@on_sqlite
async def test_each_slip_takes_off_a_third_and_giving_up_or_help_scores_nothing(services):
    solver = Solver(services)
    for slips in range(3):
        await solver.practise()
        await solver.slip(slips)
        await solver.solve()
    await solver.practise()
    await solver.slip(3)
    await solver.practise()
    await solver.resign()
    assert await solver.scores() == [1, 0.67, 0.33, 0, 0]

    await solver.practise()
    assert snapshot_of(await solver.hint()).rating_note.endswith("provisional: help scores 0.")
    await solver.solve()
    await services.coach.solution(solver.visitor, (await solver.practise()).row.deal_code)
    await solver.solve()
    await services.games.export(await solver.practise(), 1)
    assert (await solver.scores())[5:] == [0, 0, 0]


@on_sqlite
async def test_a_second_try_is_unrated_and_so_is_one_after_seeing_the_solution(services):
    solver, friend = Solver(services), Solver(services, 2)
    code = (await solver.practise()).row.deal_code
    await solver.resign()
    await services.coach.solution(friend.visitor, code)
    for each in (solver, friend):
        await each.open(code)
        assert snapshot_of(await each.solve()).rating_note == "Unrated: only a first try counts."
    assert (await solver.scores(), await friend.scores()) == ([0], [])
    assert (await solver.puzzle()).plays == 1


@on_sqlite
async def test_a_starter_and_a_puzzle_opened_by_its_code_are_unrated(services):
    solver, friend = Solver(services), Solver(services, 2)
    code = (await friend.practise()).row.deal_code
    assert snapshot_of(friend.game).rating_figure == "rated"
    assert snapshot_of(await solver.open(code)).rating_figure == "unrated"
    assert "that I choose" in snapshot_of(await solver.solve()).rating_note
    await store_starters(services.context)
    assert snapshot_of(await solver.practise()).rating_figure == "unrated"
    assert "comes with the bot" in snapshot_of(await solver.solve()).rating_note
    assert await solver.scores() == []


@pytest.mark.parametrize("way", ["deleted", "public board", "left open", "daily", "none"])
async def test_practice_passes_over_a_puzzle_whose_solution_could_have_been_read(services, way):
    first, second = Solver(services, 1), Solver(services, 2)
    if way == "daily":
        await first.daily()
    else:
        await first.start(services.puzzles.practise, None, "easy", way != "public board")
    known = first.game.row
    if way != "left open":
        await first.solve()
    if way == "deleted":
        await services.privacy.delete(1)
        second = first
    services.clock.now += 6 * DAY
    asked = first.game.view.rules.game, known.difficulty, True
    given = await second.start(services.puzzles.practise, *asked)
    assert (given.row.deal_code == known.deal_code, given.will_be_rated) == (way == "none", True)

    await second.solve()
    services.clock.now += DAY
    given = await second.start(services.puzzles.practise, *asked)
    assert (given.row.deal_code == known.deal_code) == (way in ("public board", "left open"))


async def test_the_open_rated_puzzle_comes_back_until_it_is_over(services):
    solver = Solver(services)
    await solver.practise()
    missed = (await solver.resign()).row.deal_code
    rated = await solver.practise("hard")
    assert not (await solver.practise("hard")).brought_back, "a double tap"
    for untouched in (True, False):
        services.clock.now += 30 * DAY
        await services.keep_up()
        again = await solver.practise("easy")
        assert (again.id, again.brought_back) == (rated.id, True)
        if untouched:
            await solver.slip()
    with pytest.raises(Refusal, match="until you finish"):
        await services.games.retry(solver.visitor, again, ())
    by_code = await services.games.start(solver.visitor, Request(deal=rated.row.deal_code))
    assert by_code.id == rated.id

    assert (await solver.missed()).row.deal_code == missed
    await solver.solve()
    assert await solver.scores() == [0]
    assert (await solver.practise()).id == rated.id
    await solver.solve()
    assert await solver.scores() == [0, 0.67]
    assert (await solver.practise()).id != rated.id


@on_sqlite
async def test_an_old_rating_is_not_shown_as_the_present_one(services):
    solver = Solver(services)
    await solver.practise()
    helped = await solver.hint()
    services.clock.now += HOUR
    await solver.practise()
    await solver.solve()
    solver.game = await services.games.own(1, helped.id)
    note = snapshot_of(await solver.solve()).rating_note
    assert note == f"Rated earlier, at {helped.rating.change:+}: help scores 0."


async def test_a_puzzle_given_up_with_no_move_counts_as_played_and_as_rated(services):
    solver = Solver(services)
    for start, end in ((solver.practise, solver.solve), (solver.practise, solver.resign)):
        await start()
        await end()
    await solver.daily()
    await solver.resign()
    await solver.practise()
    stats = await stats_of(services.context, 1)
    assert (stats.puzzles.solved, stats.puzzles.played, stats.progress.results) == (1, 3, 3)


async def test_a_daily_is_rated_when_it_ends_or_runs_out_after_a_slip(services):
    solvers = solver, slipper, looker = [Solver(services, number) for number in (1, 2, 3)]
    for each in solvers:
        await each.daily()
    assert (await solver.solve()).rating.change > 0
    assert snapshot_of(await slipper.slip()).rating_figure == "rated 0 if time runs out"
    await looker.solve(1)
    assert [await each.scores() for each in solvers] == [[1], [], []]
    services.clock.now += 14 * HOUR
    await services.keep_up()
    assert [await each.scores() for each in solvers] == [[1], [0], []]


async def test_players_who_finish_one_puzzle_at_once_all_correct_its_rating(services):
    solvers = [Solver(services, number) for number in range(1, 5)]
    for each in solvers:
        await each.daily()
    expected = rating_of(await solvers[0].puzzle())
    await asyncio.gather(*(each.resign() for each in solvers))
    for _ in solvers:
        expected = expected.after([(Rating(), 1)])
    puzzle = await solvers[0].puzzle()
    assert (rating_of(puzzle), puzzle.plays) == (pytest.approx(expected), 4)


@on_sqlite
async def test_a_rating_settles_and_is_provisional_again_after_a_long_absence(services):
    solver = Solver(services)
    for played in range(1, 21):
        await solver.practise("easy")
        game = await (solver.solve() if played % 2 else solver.resign())
        if not game.rating.provisional:
            break
    assert 8 < played < 20
    assert snapshot_of(game).rating_note == f"Rating {game.rating.rating} ({game.rating.change:+})"
    assert not (await stats_of(services.context, 1)).progress.provisional
    services.clock.now += 100 * DAY
    progress = (await stats_of(services.context, 1)).progress
    assert (progress.provisional, progress.rating) == (True, game.rating.rating)
    assert (progress.curve[0], len(progress.curve), progress.results) == (1500, played + 1, played)


async def schema_2_with_results(path):
    """Adds player 7, whose games are stored out of order, to the fixture of schema 2."""
    path.write_bytes(gzip.decompress((DATA / "schema-0002.db.gz").read_bytes()))
    # The id, the puzzle, how it stands, its slips, and whether it was assisted.
    games = [
        (4, "hard-1", "won", 1, False),
        (1, "easy-1", "resigned", 0, False),
        (2, "easy-1", "won", 0, True),
        (3, "medium-1", "won", 0, False),
        (5, "medium-2", "won", 0, True),
        (6, "easy-2", "playing", 1, False),
        (7, "easy-3", "playing", 0, False),
    ]
    async with connected(f"sqlite:///{path}") as old, old.transaction() as db:
        await db.insert("players", id=7, name="Old hand")
        puzzle = await db.row("SELECT * FROM deals WHERE puzzle = 1")
        game = await db.row("SELECT * FROM games WHERE challenge_id IS NULL AND run_id IS NULL")
        for number, code, status, slips, assisted in games:
            kind = {"difficulty": code[:-2], "pooled": False}
            await db.insert("deals", **puzzle | kind | {"code": code, "fingerprint": code})
            how = {"status": status, "slips": slips, "assisted": assisted, "deal_code": code}
            when = int(MONDAY_NOON) - 2 * DAY + number
            await db.insert(
                "games", **game | how | {"id": number, "player_id": 7, "started_at": when}
            )


async def test_old_results_are_rated_once_and_in_order(database_url, tmp_path):
    """On SQLite the old file is migrated in place, and on PostgreSQL restored as a backup."""
    old = tmp_path / ("solitaire.db" if database_url.startswith("sqlite") else "backup.db")
    await schema_2_with_results(old)
    if not database_url.startswith("sqlite"):
        async with backups.verified_backup(old) as source, opened(database_url) as database:
            await backups.replace_contents(source, database)
    expected = Rating()
    for rating, score in ((1500, 0), (1650, 1), (2000, 2 / 3), (1650, 0)):
        expected = expected.after([(Rating(rating, 150), score)])
    for _start in range(2):
        async with league(database_url) as running:
            old_hand = Solver(running.services, 7)
            assert await old_hand.scores() == [0, 1, 0.67, 0]
            unfinished = await running.services.privacy.export(7)
            assert unfinished["attempts_to_rate"] == []
            assert {row["kind"] for row in unfinished["games"]} == {"practice-puzzle"}
            assert await old_hand.rating() == round(expected.rating)
            assert await Solver(running.services, 1).scores() == [0.67]
            (best_run,) = (await running.services.privacy.export(2))["best_runs"]
            assert best_run["solved"] == 1
