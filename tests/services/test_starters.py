"""The first minutes of a new database."""

import asyncio
from collections import Counter
from itertools import product

import pytest

from bot.analysis.difficulty import GRADES, PUZZLE_GRADES
from bot.analysis.puzzles.builder import PUZZLE_GAMES, BuiltPuzzle
from bot.analysis.puzzles.judging import hand_moves
from bot.engine.records import Record
from bot.engine.rules import VARIANTS, rules_for
from bot.services.context import Visitor
from bot.services.deals.dealing import PoolEmpty
from bot.services.deals.starters import starter_set, store_starters
from bot.services.playing.games import Request

ANN, BOB = Visitor(1, "Ann", 10), Visitor(2, "Bob", 10)


def test_every_game_and_grade_has_starters_and_each_is_won_by_its_solution():
    kinds = Counter()
    for rules, grade, built in starter_set():
        record, puzzle = Record(rules, built[0], built.solution), isinstance(built, BuiltPuzzle)
        assert record.end.view.is_won
        assert not puzzle or len(hand_moves(record.start.view, record.moves)) == built.par
        kinds[rules.game, grade, puzzle] += 1
    wanted = {*product(VARIANTS, GRADES, [False]), *product(PUZZLE_GAMES, PUZZLE_GRADES, [True])}
    assert kinds.keys() == wanted
    assert len({starter.built[0] for starter in starter_set()}) == kinds.total()


async def test_casual_play_and_practice_start_at_once_and_nothing_that_counts_does(services):
    for _start in range(2):
        await store_starters(services.context)
    async with services.context.database.reading() as db:
        assert await db.value("SELECT count(*) FROM deals") == len(list(starter_set()))

    for game, grade in product(VARIANTS, GRADES):
        started = await services.games.start(ANN, Request(game, grade))
        assert (started.view.rules.game, started.row.difficulty) == (game, grade)
        assert not started.row.assisted
    for game in PUZZLE_GAMES:
        assert (await services.puzzles.practise(ANN, game, None, False)).row.puzzle

    duel = await services.duels.invite(ANN, BOB, rules_for("alternations"), "easy", None)
    await services.duels.accept(BOB, duel.id)
    for start in (
        lambda: services.dailies.enter(BOB, "alternations"),
        lambda: services.dailies.enter(BOB, "puzzle"),
        lambda: services.duels.play(BOB, duel.id),
        lambda: services.puzzles.run(BOB, None, False),
    ):
        with pytest.raises(PoolEmpty):
            await start()


async def test_the_first_days_dailies_are_built_first_and_not_in_the_background(services):
    dealer, lanes, enough = services.dealer, [], asyncio.Event()

    def noting(lane):
        async def run(build, *arguments):
            if len(lanes) == 4:
                enough.set()
                await asyncio.Event().wait()
            if build in (dealer.build, dealer.build_puzzle):
                lanes.append((lane, build is dealer.build_puzzle))
            return build(*arguments)

        return run

    dealer.pool_size = 1
    services.workers.requests.run = noting("requests")
    services.workers.background.run = noting("background")
    # As at a start, where upkeep has to wait for Discord.
    running = asyncio.create_task(dealer.run())
    await dealer.depths()
    await services.keep_up()
    await asyncio.wait_for(enough.wait(), 30)
    running.cancel()
    await asyncio.wait([running])
    puzzle, deal = ("requests", True), ("requests", False)
    assert lanes == [puzzle, deal, deal, ("background", True)]
    for game in ("puzzle", "alternations", "interchange"):
        assert (await services.dailies.enter(ANN, game)).challenge
