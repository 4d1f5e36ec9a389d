import gzip
from collections import defaultdict
from datetime import date, timedelta
from itertools import product
from random import Random

from bot.engine.rules import rules_for
from bot.services.context import Visitor
from bot.services.league.leaderboards import (
    PERIODS,
    Absence,
    leaderboard_page,
    refresh_totals,
    result_of,
)
from bot.storage import daily_results, games
from bot.storage.db import backups, schema
from bot.storage.db.opening import connected, opened
from bot.storage.totals import Ranking
from tests.arena import Clock
from tests.games import DATA
from tests.league import DEAL_PAR, PUZZLE_PAR, league

GAMES = ("alternations", "interchange")
EVERY_TOTAL = "SELECT * FROM totals ORDER BY player_id, scope, period, game"


def expected_points(results, first, best, game):
    """`results` maps a day and a game to points."""
    days = defaultdict(lambda: {"puzzle": 0, "alternations": 0, "interchange": 0})
    for (day, played), points in results.items():
        if day >= first and game in (None, played):
            days[day][played] = points
    scores = [
        each["puzzle"] + max(each["alternations"], each["interchange"]) for each in days.values()
    ]
    return sum(sorted(scores, reverse=True)[:best]) if scores else None


async def test_recording_results_one_by_one_gives_the_totals_that_a_rebuild_gives(database_url):
    rng, everywhere, void = Random(1), {}, set()
    async with league(database_url, Clock.at("2027-03-28T12:00Z")) as run:
        await run.join(1, 10, 20)
        for day in (date(2027, 3, 28) + timedelta(n) for n in range(29)):
            run.clock.now = Clock.at(f"{day}T12:00Z").now
            for game in rng.sample(GAMES, rng.randint(1, len(GAMES))):
                home, moves = rng.choice((104, rng.randrange(104))), rng.randrange(180, 260)
                game_id = await run.play(1, game, home=home, moves=moves)
                everywhere[str(day), game] = 600 - moves if home == 104 else home
                if day.day % 9 == 0:
                    await run.services.admin.set_void(20, 1, game_id, True)
                    void.add((str(day), game))

        unvoided = {key: points for key, points in everywhere.items() if key not in void}
        spans = zip(
            PERIODS, ("2027-04-25", "2027-04-19", "2027-04-01", ""), (1, 5, 20, 99), strict=True
        )
        for period, first, best in spans:
            for guild_id, results in ((10, everywhere), (20, unvoided)):
                for game in (None, *GAMES):
                    points = expected_points(results, first, best, game)
                    expected = [] if points is None else [(1, 1, points)]
                    assert await run.board(guild_id, period, game) == expected

        recorded = await run.query(EVERY_TOTAL)
        async with run.context.database.transaction() as db:
            await refresh_totals(db, 1, run.context.today())
        rebuilt = await run.query(EVERY_TOTAL)
        assert all(row in rebuilt for row in recorded)


async def test_results_recorded_together_add_up_with_puzzles_and_voids(database_url):
    rng, points, void = Random(3), {player: {} for player in (1, 2, 3)}, set()
    async with league(database_url) as run:
        for player in points:
            await run.join(player, 10, 20)
        for day in (date(2027, 3, 1) + timedelta(n) for n in range(28)):
            run.clock.now = Clock.at(f"{day}T12:00Z").now
            for game in rng.sample((*GAMES, "puzzle"), rng.randint(1, 3)):
                playing = rng.sample(sorted(points), rng.randint(1, 3))
                for player in playing:
                    over_par = rng.randrange(20)
                    moves = over_par + (PUZZLE_PAR if game == "puzzle" else DEAL_PAR)
                    game_id = await run.play(player, game, moves=moves, record=False)
                    points[player][str(day), game] = 400 - over_par * (1 + (game == "puzzle"))
                await run.record(game, playing)
                if day.day % 8 == 0:
                    await run.services.admin.set_void(20, player, game_id, True)
                    void.add((20, player, str(day), game))

        spans = ("week", "2027-03-22", 5), ("month", "2027-03-01", 20), ("all", "", 99)
        for (period, first, best), guild_id, game in product(spans, (10, 20), (None, "puzzle")):
            expected = {}
            for player, own in points.items():
                counted = {key: own[key] for key in own if (guild_id, player, *key) not in void}
                expected[player] = expected_points(counted, first, best, game)
            board = await run.board(guild_id, period, game)
            assert {player: total for _, player, total in board} == expected


async def test_wins_beat_volume_by_points_while_cards_keeps_the_sum(sqlite_url):
    async with league(sqlite_url) as run:
        for player in (1, 2, 3):
            await run.join(player, 10)
        await run.play(1)
        for game in GAMES:
            await run.play(2, game, home=90)
        await run.play(3, home=0, moves=0)
        assert await run.board(10, "month") == [(1, 1, 400), (2, 2, 90)]
        by_cards = await run.board(10, "month", by=Ranking.CARDS)
        assert [player for _, player, _ in by_cards] == [2, 1]


async def test_every_row_of_a_table_is_on_a_page_and_ties_cross_pages(database_url):
    async with league(database_url) as run:
        for player in range(1, 24):
            await run.join(player, 10)
            await run.play(
                player, home=50 if 8 <= player <= 12 else 100 - 5 * player // 2 - 30 * (player > 12)
            )
        places = [*range(1, 8), *[8] * 5, *range(13, 24)]

        async def pages(read, count=3):
            found = [await read(number) for number in range(count)]
            assert [(each.number, each.pages, each.own.place) for each in found] == [
                (number, count, 8) for number in range(count)
            ]
            return [(row.place, row.player_id) for each in found for row in each.standings]

        async def of_day(number):
            return (await services.dailies.page(12, 10, date(2027, 3, 1), None, number)).page

        async def of_season(number):
            return (await services.seasons.season(12, 10, date(2027, 3, 1), number)).page

        services, expected = run.services, list(zip(places, range(1, 24), strict=True))
        assert (
            await pages(lambda n: leaderboard_page(services.context, 12, 10, "all", None, n))
            == expected
        )
        assert await pages(of_day) == await pages(of_season, 5) == expected
        await run.go_to("2027-04-01T02:00Z")
        assert (await services.seasons.season(12, 10, date(2027, 3, 1))).final
        assert await pages(of_season, 5) == expected


async def test_a_player_is_told_why_they_are_not_on_a_board(sqlite_url):
    async with league(sqlite_url) as run:

        async def absence(guild_id):
            return (
                await leaderboard_page(run.services.context, 1, guild_id, "today", None, 0)
            ).absence

        await run.join(1)
        assert await absence(10) is Absence.NOT_PLAYED
        game_id = await run.play(1)
        assert (await absence(10), await absence(None)) == (
            Absence.NOT_JOINED,
            Absence.NOT_OPTED_IN,
        )
        await run.join(1, 10)
        assert await absence(10) is None
        await run.services.admin.set_void(10, 1, game_id, True)
        assert await absence(10) is Absence.VOIDED
        await run.services.admin.set_hidden(10, Visitor(1, "P1"), True)
        assert await absence(10) is Absence.HIDDEN


async def test_the_released_fixture_opens_with_its_points(database_url, tmp_path):
    fixture = tmp_path / "fixture.db"
    fixture.write_bytes(gzip.decompress((DATA / "schema-0001.db.gz").read_bytes()))
    async with backups.verified_backup(fixture) as source, opened(database_url) as database:
        await backups.replace_contents(source, database)
    async with league(database_url) as run:
        (member,) = await run.query("SELECT guild_id FROM members")
        assert await run.board(None, "all") == [(1, 1, 400)]
        await run.services.keep_up()
        february = await run.services.seasons.season(1, member["guild_id"], date(2027, 2, 1))
        assert [(each.player_id, each.points, each.wins) for each in february.champions] == [
            (1, 400, 1)
        ]


async def test_the_migration_gives_the_totals_that_the_services_give(
    database_url, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    rng, days = Random(2), [str(date(2027, 2, 20) + timedelta(n)) for n in range(37)]
    periods = ("today 2027-03-28", "week 2027-03-22", "month 2027-03-01", "all")
    async with connected(database_url) as database:
        await schema.migrate(database, 1)
        async with database.transaction() as db:
            await db.insert("players", id=1, name="P1", global_boards=1)
            await db.insert("members", guild_id=10, player_id=1)
            for number, (day, game) in enumerate(product(days, GAMES), 1):
                await add_released_result(db, number, day, game, rng)
            await db.insert("voids", game_id=70, guild_id=10)
            for scope, period, game in product((0, 10), periods, ("all", *GAMES)):
                figures = dict.fromkeys(("score", "home", "moves", "wins"), 1)
                await db.insert(
                    "totals", player_id=1, scope=scope, period=period, game=game, **figures
                )
    async with league(database_url, Clock.at("2027-03-28T12:00Z")) as run:
        migrated = await run.query(EVERY_TOTAL)
        async with run.context.database.transaction() as db:
            stored = {each.game_id: each for each in await daily_results.of_player(db, 1)}
            assert stored == {
                row.id: result_of(row, days[(row.id - 1) // 2])
                for row in await games.page_of_player(db, 1, 0, 1000)
                if row.moves
            }
            await refresh_totals(db, 1, run.context.today())
        rebuilt = await run.query(EVERY_TOTAL)
    assert len(migrated) == 2 * len(periods) * 3 + 1
    assert all(row in rebuilt for row in migrated)


async def add_released_result(db, number, day, game, rng):
    code, rules, home = f"D{number}", rules_for(game).key, rng.choice((104, rng.randrange(104)))
    dealt = {"rules": rules, "difficulty": "easy"}
    solution = " ".join("d" * rng.randrange(180, 220))
    await db.insert(
        "deals", code=code, pooled=0, fingerprint=code, deck="", solution=solution, **dealt
    )
    await db.insert(
        "challenges",
        id=number,
        kind="daily",
        title="Daily #1",
        state="on",
        day=day,
        **dealt,
        **dict.fromkeys(("rounds", "settled", "opens_at", "closes_at", "ends_at"), 1),
        weekly=0,
    )
    await games.add(
        db,
        id=number,
        player_id=1,
        deal_code=code,
        challenge_id=number,
        status="won" if home == 104 else "resigned",
        home=home,
        moves=0 if number % 11 == 0 else rng.randrange(150, 450),
        **dict.fromkeys(("round", "private", "version", "started_at", "assisted"), 1),
        **dict.fromkeys(("checkpoint", "turns"), ""),
    )
