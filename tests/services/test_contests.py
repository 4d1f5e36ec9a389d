"""Duels and competitions, through their services alone."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.analysis.difficulty import Difficulty
from bot.engine.errors import Refusal
from bot.engine.moves import DRAW
from bot.engine.rules import rules_for
from bot.services.calendar import DAY, HOUR, WEEK
from bot.services.challenges.competitions import Plan
from bot.services.challenges.races import COUNTDOWN_SECONDS, Terms, Venue
from bot.services.context import Visitor
from bot.services.deals.rounds import round_opens_at
from bot.services.errors import NotYet
from bot.services.titles import challenge_title
from bot.storage import challenges, games, posts, servers, standings
from bot.storage.challenges import Challenge, Kind, State
from bot.storage.posts import PostKind
from tests.services.solvers import Solver

GUILD, CHANNEL = 10, 20
ANN, BOB, CAT = (Visitor(number, name, GUILD) for number, name in enumerate("ABC", 1))
RULES = rules_for("alternations")
PLAN = Plan("Cup", RULES, "easy", None, "now", "1 day", weekly=False)


async def create(services, **changes):
    return await services.competitions.create(GUILD, CHANNEL, PLAN._replace(**changes), ANN)


async def join(services, visitor, competition):
    return await services.dealer.when_ready(
        lambda: services.competitions.join(visitor, competition.id)
    )


async def draw_and_resign(services, game):
    player = await services.players.get(game.row.player_id)
    await services.play.resign(player, await services.play.move(player, game, DRAW))


async def stored(services, query, *arguments):
    async with services.context.database.transaction() as db:
        return await query(db, *arguments)


async def pinged_by(services, duel):
    waiting = await stored(services, posts.waiting, GUILD)
    return [post.player_id for post in waiting if post.subject == str(duel.id)]


async def next_week(services, competition):
    services.clock.now = competition.ends_at
    await services.challenges.settle_ended()
    return await stored(services, challenges.following, competition.id)


def in_paris(moment):
    return f"{datetime.fromtimestamp(moment, ZoneInfo('Europe/Paris')):%m-%d %H:%M}"


def test_titles_are_worded_from_facts():
    def title(kind, stored_title="", **facts):
        return challenge_title(Challenge(1, kind, stored_title, "", "", 0, 0, 0, **facts))

    assert title(Kind.DAILY, number=12) == title(Kind.DAILY, "Daily #12") == "Daily #12"
    assert title(Kind.DAILY, number=12, puzzle=True) == "Daily puzzle #12"
    assert (title(Kind.DUEL), title(Kind.DUEL, puzzle=True)) == ("Duel", "Puzzle duel")
    assert title(Kind.COMPETITION, "{name} cup") == "{name} cup"


async def test_challenges_that_are_never_accepted_soon_stop_pinging(services):
    async def pings(host=ANN):
        duel = await services.duels.invite(host, BOB, RULES, "easy", CHANNEL)
        pinged = await pinged_by(services, duel)
        await services.duels.call_off(host, duel.id, as_host=True)
        return pinged == [BOB.id]

    assert [await pings(), await pings(), await pings(CAT)] == [True, False, True]
    await services.privacy.delete(ANN.id)
    assert not await pings()
    services.clock.now += WEEK
    daily = []
    for _ in range(4):
        daily.append(await pings())
        services.clock.now += DAY
    assert daily == [True, True, True, False]


async def test_two_who_ask_for_a_rematch_at_once_get_the_same_one(services):
    duel = await services.duels.invite(ANN, BOB, RULES, "easy", CHANNEL, puzzle=True)
    await services.duels.accept(BOB, duel.id)
    services.clock.now += DAY
    in_private = [visitor._replace(guild_id=None) for visitor in (ANN, BOB)]
    (first, is_new), (second, is_new_too) = await asyncio.gather(
        *(services.duels.offer_rematch(each, duel.id, post_card=True) for each in in_private)
    )
    assert first == second
    assert is_new != is_new_too
    assert (first.guild_id, first.channel_id, first.puzzle) == (GUILD, CHANNEL, True)
    assert await pinged_by(services, first) == [first.guest_id]
    with pytest.raises(Refusal, match="two other players"):
        await services.duels.offer_rematch(CAT, duel.id, post_card=True)


async def test_puzzles_rank_by_solved_then_slips_then_moves_live_and_frozen(services):
    competition = await create(services, puzzle=True)
    scores = [("lost", 3, 1), ("won", 1, 5), ("won", 0, 9), ("won", 0, 7), ("won", 0, 7)]
    scores += [("resigned", 0, 0), ("resigned", 1, 0)]
    for number, (status, slips, moves) in enumerate(scores, 1):
        game = await join(services, Visitor(number, str(number), GUILD), competition)
        async with services.context.database.transaction() as db:
            await games.advance(db, game.id, 0, status=status, slips=slips, moves=moves)
    live = await services.challenges.table(competition.id)
    places = [(each.player_id, each.place, each.tied) for each in live.standings]
    assert places[:3] == [(4, 1, True), (5, 1, True), (3, 3, False)]
    assert places[3:] == [(2, 4, False), (1, 5, True), (7, 5, True)]
    assert [each.player_id for each in live.idle] == [6]
    await next_week(services, competition)
    assert (await services.challenges.table(competition.id)).standings == live.standings
    titles = [await stored(services, standings.titles, each) for each in (4, 3)]
    assert titles == [[(GUILD, "Cup")], []]


async def test_giving_up_on_a_puzzle_never_beats_getting_further(services):
    competition = await create(services, puzzle=True, deals=2)
    # For each puzzle: how it ended, its slips, its moves, and the cards sent home in it.
    played = {
        ANN: [("won", 0, 5, 0), ("resigned", 0, 1, 0)],
        BOB: [("won", 0, 5, 0), ("lost", 3, 4, 2)],
        CAT: [("resigned", 1, 2, 3), ("playing", 0, 0, 0)],
    }
    for visitor, results in played.items():
        for status, slips, moves, sent in results:
            game = await join(services, visitor, competition)
            changes = {"status": status, "slips": slips, "moves": moves}
            async with services.context.database.transaction() as db:
                await games.advance(db, game.id, 0, home=game.row.home + sent, **changes)
    live = (await services.challenges.table(competition.id)).standings
    assert [(each.place, each.name, each.home) for each in live] == [
        (1, "B", 2),
        (2, "A", 0),
        (3, "C", 3),
    ]
    await next_week(services, competition)
    assert (await services.challenges.table(competition.id)).standings == live


async def test_a_paced_month_opens_a_deal_a_day_by_the_servers_clock(services):
    async with services.context.database.transaction() as db:
        await servers.update(db, GUILD, zone="Europe/Paris")
    competition = await create(services, start="18:00", length="1 month", paced=True)
    assert (in_paris(competition.opens_at), in_paris(competition.ends_at), competition.rounds) == (
        "03-01 18:00",
        "04-01 18:00",
        31,
    )
    services.clock.now = competition.opens_at + DAY
    for number in (1, 2):
        game = await join(services, ANN, competition)
        assert game.row.round == number
        assert (await services.competitions.sheet(competition.id, ANN.id)).may_play
        await draw_and_resign(services, game)
    assert not (await services.competitions.sheet(competition.id, ANN.id)).may_play
    with pytest.raises(NotYet) as wait:
        await join(services, ANN, competition)
    assert in_paris(wait.value.when) == "03-03 18:00"
    assert in_paris(round_opens_at(competition, 31)) == "03-31 18:00"


async def test_a_competition_takes_deals_late_and_gives_back_those_unseen(services):
    async def pooled():
        await services.dealer.next_job()
        return (await services.dealer.depths())[RULES, "easy"]

    for _ in range(5):
        await services.dealer.make(RULES, Difficulty.EASY, services.workers.background)
    await create(services, start="in 300 days", deals=5)
    assert await pooled() == 5
    await create(services, length="5 days", paced=True)
    assert await pooled() == 4
    competition = await create(services, deals=3)
    assert await pooled() == 1
    seen = (await join(services, ANN, competition)).row.deal_code
    await services.competitions.cancel(ANN, competition.id)
    assert await pooled() == 3
    assert await stored(services, challenges.deal_codes, competition.id) == [seen]

    competition = await create(services, deals=1)
    await join(services, BOB, competition)
    await services.privacy.delete(BOB.id)
    await services.competitions.cancel(ANN, competition.id)
    assert await pooled() == 2


@pytest.mark.parametrize(
    ("start", "length", "weeks"),
    [
        ("2027-03-19 18:00", "7 days", ["03-26 18:00", "04-02 18:00", "04-09 18:00"]),
        ("2027-03-21 02:30", "2h", ["03-28 03:30", "04-04 02:30"]),
    ],
)
async def test_weeks_keep_the_time_that_was_typed(services, start, length, weeks):
    week = await create(services, start=f"{start} Europe/Paris", length=length, weekly=True)
    for expected in weeks:
        week, last = await next_week(services, week), week
        assert in_paris(week.opens_at) == expected
        assert week.opens_at >= last.ends_at


async def test_cancelling_any_week_stops_the_repeats(services):
    first = await create(services, length="2h", weekly=True)
    await draw_and_resign(services, await join(services, ANN, first))
    second = await next_week(services, first)
    assert await services.competitions.find_table(GUILD, "cup") == first.id
    assert await services.competitions.find_table(GUILD, str(second.id)) == second.id
    cancelled = await services.competitions.cancel(ANN, first.id)
    assert (cancelled.id, cancelled.state) == (second.id, State.CANCELLED)
    assert await next_week(services, second) is None
    assert [post.kind for post in await stored(services, posts.waiting, GUILD)] == [PostKind.FINAL]
    with pytest.raises(Refusal, match="has ended"):
        await services.competitions.cancel(ANN, first.id)

    unsettled = await create(services, length="2h", weekly=True)
    services.clock.now += 2 * HOUR
    await services.competitions.cancel(ANN, unsettled.id)
    assert await next_week(services, unsettled) is None


async def test_a_settled_competition_stays_closed_when_the_clock_goes_back(services):
    competition = await create(services)
    await next_week(services, competition)
    services.clock.now -= HOUR
    with pytest.raises(Refusal, match="has closed"):
        await join(services, ANN, competition)
    assert (await services.challenges.table(competition.id)).idle == []


async def test_a_plan_out_of_bounds_is_refused_with_the_cause(services):
    causes = {
        "need 8 days": {"deals": 8, "length": "a week", "paced": True},
        "from 1 to 31": {"deals": 32},
        "to 3 months": {"length": "4 months"},
        "has passed": {"start": "1 march 11:19"},
        "needs a name": {"name": "\u200b "},
        "never shuffled": {"puzzle": True, "difficulty": "shuffled"},
        "without house rules": {"puzzle": True, "rules": rules_for("alternations", "any")},
        "Alternations or Interchange": {"puzzle": True, "rules": rules_for("unlimited")},
    }
    for cause, changes in causes.items():
        with pytest.raises(Refusal, match=cause):
            await create(services, **changes)
    for name in ("🩷", "山田\u3000太郎", "👩\u200d👧"):
        await create(services, name=name)
        assert (await services.competitions.find(GUILD, name)).title == name


async def test_a_table_holds_the_figures_that_ranked_it_without_what_was_voided(services):
    competition = await create(services, puzzle=True, deals=3)
    played = {ANN: [("won", 0, 6), ("lost", 2, 4)], BOB: [("won", 1, 9), ("won", 0, 5)]}
    for visitor, results in played.items():
        for status, slips, moves in results:
            game = await join(services, visitor, competition)
            async with services.context.database.transaction() as db:
                await games.advance(db, game.id, 0, status=status, slips=slips, moves=moves)
    await services.admin.set_void(GUILD, BOB.id, game.id, void=True)
    for _live_then_frozen in range(2):
        table = (await services.challenges.table(competition.id)).standings
        assert [(each.name, each.solved_slips, each.solved_moves) for each in table] == [
            ("A", 0, 6),
            ("B", 1, 9),
        ]
        await next_week(services, competition)


async def test_a_competitions_puzzles_are_rated_and_a_races_are_not(services):
    competition, solver = await create(services, puzzle=True), Solver(services, 1, GUILD)
    await solver.start(services.competitions.join, competition.id)
    await solver.solve()
    await next_week(services, competition)
    await services.keep_up()
    assert await solver.scores() == [1]

    race = await services.races.create(solver.visitor, Venue(CHANNEL), Terms(puzzles=1))
    await services.races.prepare(race.id)
    await services.races.start(solver.id, race.id)
    services.clock.now += COUNTDOWN_SECONDS
    solver.game = await services.races.play(solver.id, race.id)
    await solver.solve()
    await services.keep_up()
    assert await solver.scores() == [1]


async def test_a_daily_cannot_be_begun_from_the_second_that_it_closes(services):
    game = await services.dealer.when_ready(lambda: services.dailies.enter(ANN, "alternations"))
    services.clock.now = game.challenge.closes_at
    with pytest.raises(Refusal, match="has closed"):
        await stored(services, services.challenges.attempt, BOB.id, game.challenge)


async def test_a_duels_result_does_not_ping_a_player_whose_time_ran_out(services):
    duel = await services.duels.invite(ANN, BOB, RULES, "shuffled", CHANNEL)
    await services.duels.accept(BOB, duel.id)
    await services.duels.play(ANN, duel.id)
    await draw_and_resign(services, await services.duels.play(BOB, duel.id))
    services.clock.now += DAY
    await services.challenges.settle_ended()
    assert await pinged_by(services, duel) == [BOB.id]


async def test_the_week_after_an_early_end_has_its_full_length_and_no_early_end(services):
    first = await create(services, length="2h", weekly=True)
    services.clock.now += HOUR
    second = await next_week(services, await services.competitions.end_early(ANN, first.id, True))
    assert (second.ends_at - second.opens_at, second.planned_end) == (2 * HOUR, None)
