from dataclasses import replace

import pytest

from bot.chat.screens.race import race_card
from bot.engine.errors import Refusal
from bot.engine.moves import format_moves, moves_from_codes
from bot.language import speaking
from bot.language.catalogue import LANGUAGES
from bot.services.calendar import HOUR
from bot.services.challenges.race import Phase, Progress, RaceRecord
from bot.services.challenges.races import Terms, Venue
from bot.services.context import Visitor
from bot.services.errors import NotYet
from bot.services.playing.games import Request
from bot.storage.races import Finish

HERE = Venue(channel_id=20)
ANN, BOB, CAT = (Visitor(id, name, 10) for id, name in enumerate(("Ann", "Bob", "Cat"), 1))


@pytest.fixture
def database_url(sqlite_url):
    return sqlite_url


async def started(services, host, *guests, **terms):
    races = services.races
    race = await races.create(host, HERE, Terms(**terms))
    for guest in guests:
        await races.join(guest, race.id, HERE.channel_id)
    await races.prepare(race.id)
    return await races.start(host.id, race.id)


async def running(services, host, *guests, **terms):
    race = await started(services, host, *guests, **terms)
    services.clock.now = race.challenge.opens_at
    return await services.races.advance(race.id)


async def column(services, sql):
    async with services.context.database.reading() as db:
        return await db.column(sql)


async def solve(services, visitor, race):
    game = await services.races.play(visitor.id, race.id)
    (line,) = await column(
        services, f"SELECT solution FROM deals WHERE code = '{game.row.deal_code}'"
    )
    player = await services.players.get(visitor.id)
    await services.play.typed(player, game, format_moves(moves_from_codes(line)))


@pytest.mark.parametrize(
    ("terms", "grades"),
    [
        ({}, "easy medium hard"),
        ({"puzzles": 1}, "easy"),
        ({"puzzles": 5}, "easy easy medium medium hard"),
        ({"puzzles": 2, "difficulty": "hard"}, "hard hard"),
    ],
)
async def test_a_race_holds_all_its_puzzles_before_its_countdown(services, terms, grades):
    await started(services, ANN, **terms)
    query = "SELECT difficulty FROM rounds JOIN deals ON code = deal_code ORDER BY number"
    assert await column(services, query) == grades.split()


async def test_its_puzzles_are_new_to_everyone_and_secret_until_it_ends(services):
    practice = await services.dealer.when_ready(
        lambda: services.puzzles.practise(BOB, None, "easy", True)
    )
    race = await running(services, ANN, puzzles=1)
    code = (await services.games.current(ANN.id)).row.deal_code
    assert code != practice.row.deal_code and race.codes == ()
    with pytest.raises(NotYet):
        await services.puzzles.by_code(CAT, Request(deal=code))
    await solve(services, ANN, race)
    assert (await services.races.get(race.id)).codes == (code,)


async def test_a_race_that_never_starts_gives_its_puzzles_back(services):
    race = await started(services, ANN)
    await services.races.leave(ANN.id, race.id)
    assert (await services.races.advance(race.id)).phase is Phase.CLOSED
    assert await column(services, "SELECT pooled FROM deals") == [1, 1, 1]
    lobby = await services.races.create(BOB, HERE, Terms())
    assert not lobby.lacks_puzzles and lobby.codes == ()
    services.clock.now = lobby.challenge.ends_at
    assert (await services.races.advance(lobby.id)).phase is Phase.CLOSED
    assert await column(services, "SELECT * FROM rounds") == []
    assert await column(services, "SELECT pooled FROM deals") == [1, 1, 1]


async def test_a_lobby_stays_open_for_its_puzzles_once_start_is_pressed(services):
    race = await services.races.create(ANN, HERE, Terms())
    services.clock.now = race.challenge.ends_at - 1
    assert (await services.races.start(ANN.id, race.id)).phase is Phase.LOBBY
    services.clock.now += 60
    await services.races.prepare(race.id)
    assert (await services.races.get(race.id)).challenge.opens_at == services.clock.now + 10


async def test_open_races_are_bounded_for_a_channel_and_for_a_host(services):
    races = services.races
    first = await races.create(ANN, HERE, Terms())
    await races.create(ANN, HERE, Terms())
    with pytest.raises(Refusal, match="This channel has 2 races open"):
        await races.create(BOB, HERE, Terms())
    with pytest.raises(Refusal, match="You host 2 open races"):
        await races.create(ANN, Venue(21), Terms())
    await races.leave(ANN.id, first.id)
    for _ in range(18):
        await races.leave(ANN.id, (await races.create(ANN, HERE, Terms())).id)
    with pytest.raises(NotYet) as refused:
        await races.create(ANN, HERE, Terms())
    assert refused.value.when == services.clock.now + HOUR
    services.clock.now += HOUR
    assert (await races.create(ANN, HERE, Terms())).phase is Phase.LOBBY


@pytest.mark.parametrize(
    "terms",
    [Terms(0), Terms(11), Terms(minutes=13), Terms(game="unlimited"), Terms(difficulty="shuffled")],
)
async def test_terms_out_of_bounds_are_refused(services, terms):
    with pytest.raises(Refusal):
        await services.races.create(ANN, HERE, terms)


async def test_only_its_own_channel_joins_and_only_its_entrants_play(services):
    races, race = services.races, await started(services, ANN)
    with pytest.raises(NotYet):
        await races.play(ANN.id, race.id)
    services.clock.now += 10
    with pytest.raises(Refusal, match="another channel"):
        await races.join(BOB, race.id, 21)
    with pytest.raises(Refusal, match="not in this race"):
        await races.play(BOB.id, race.id)
    with pytest.raises(Refusal, match="no such competition"):
        await services.competitions.join(BOB, race.id)
    with pytest.raises(Refusal, match="too late to leave"):
        await races.leave(ANN.id, race.id)
    with pytest.raises(Refusal, match="not over yet"):
        await races.rematch(ANN, race.id, HERE)


async def test_fifty_can_join_and_all_fit_on_the_card_whatever_their_names(services):
    crowd = [Visitor(number, f"{number:02}" + "_*" * 15, 10) for number in range(1, 52)]
    race = await services.races.create(crowd[0], HERE, Terms(puzzles=10))
    for visitor in crowd[1:50]:
        race = await services.races.join(visitor, race.id, HERE.channel_id)
    with pytest.raises(Refusal, match="full"):
        await services.races.join(crowd[50], race.id, HERE.channel_id)
    result = {"progress": (Progress.SOLVED,) * 10, "slips": 20, "tenths": 11_200}
    racers = [each._replace(place=nth, **result) for nth, each in enumerate(race.racers, 1)]
    for language in LANGUAGES:
        for phase in (Phase.LOBBY, Phase.RUNNING, Phase.OVER):
            with speaking(language):
                text = race_card(replace(race, phase=phase, racers=tuple(racers))).text
            assert len(text) < 2000
            assert all(f"{number:02}" in text for number in range(1, 51))


async def test_deleting_ones_data_ends_the_wait_for_them_and_moves_no_final_place(services):
    race = await running(services, ANN, BOB, CAT, puzzles=1)
    for visitor in (ANN, BOB):
        services.clock.now += 10
        await solve(services, visitor, race)
    assert len((await services.privacy.export(ANN.id))["races"]) == 1
    await services.privacy.delete(CAT.id)
    with pytest.raises(Refusal, match="used your attempt"):
        await services.races.join(CAT, race.id, HERE.channel_id)
    assert (await services.races.advance(race.id)).challenge.settled
    await services.privacy.delete(ANN.id)
    racers = (await services.races.get(race.id)).racers
    assert [(each.name, each.place) for each in racers] == [("Bob", 2)]


def test_the_best_time_is_of_the_length_most_often_solved_in_full():
    finishes = [
        Finish(puzzles=1, won=False, solved=1, solved_ms=9_000, slips=0),
        Finish(puzzles=3, won=True, solved=3, solved_ms=100_000, slips=2),
        Finish(puzzles=3, won=False, solved=3, solved_ms=120_050, slips=0),
        Finish(puzzles=3, won=True, solved=2, solved_ms=50_000, slips=0),
    ]
    assert RaceRecord.of(finishes) == RaceRecord(raced=4, won=2, best_tenths=1200, best_puzzles=3)


async def test_a_press_at_the_very_limit_plays_nothing(services):
    race = await running(services, ANN, puzzles=1)
    game = await services.races.play(ANN.id, race.id)
    services.clock.now = race.challenge.deadline
    with pytest.raises(Refusal, match="Time is up"):
        await services.play.resign(await services.players.get(ANN.id), game)
