"""No way of looking back shows a card that is still hidden, whatever kind of game it is."""

from random import Random

import pytest

from bot.engine.decks import format_cards
from bot.engine.errors import Refusal
from bot.engine.rules import rules_for
from bot.services.calendar import DAY, MINUTE
from bot.services.challenges.competitions import Plan
from bot.services.challenges.races import COUNTDOWN_SECONDS, Terms, Venue
from bot.services.context import Visitor
from bot.services.errors import NotYet
from bot.services.playing.games import Request
from bot.services.playing.kinds import GameKind
from bot.services.playing.past import daily_to_review
from bot.storage import challenges

ANN, BOB = Visitor(1, "Ann", 10), Visitor(2, "Bob", 10)
RULES = rules_for("alternations")


@pytest.fixture(autouse=True)
def no_search_time(services):
    services.reviews._seconds = 0.01


async def duel(services, puzzle):
    made = await services.duels.invite(BOB, ANN, RULES, "easy", None, puzzle=puzzle)
    await services.duels.accept(ANN, made.id)
    return await services.dealer.when_ready(lambda: services.duels.play(ANN, made.id))


async def competition(services, puzzle):
    plan = Plan("Cup", RULES, "easy", 2, "now", "2 days", weekly=False, puzzle=puzzle)
    made = await services.competitions.create(10, 20, plan, BOB)
    return await services.dealer.when_ready(lambda: services.competitions.join(ANN, made.id))


async def race(services):
    made = await services.races.create(ANN, Venue(20), Terms(puzzles=2))
    await services.races.prepare(made.id)
    await services.races.start(ANN.id, made.id)
    services.clock.now += COUNTDOWN_SECONDS
    return await services.races.play(ANN.id, made.id)


async def one_of_each_kind(services):
    starts = [
        lambda: services.games.start(ANN, Request()),
        lambda: services.puzzles.practise(ANN, None, None, True),
        lambda: services.puzzles.run(ANN, None, True),
        lambda: services.dailies.enter(ANN, "interchange"),
        lambda: services.dailies.enter(ANN, "puzzle"),
    ]
    games = [await services.dealer.when_ready(start) for start in starts]
    games += [await kind(services, puzzle) for kind in (duel, competition) for puzzle in (0, 1)]
    return [*games, await race(services)]


async def resign(services, game, move_first=False):
    player = await services.players.get(game.row.player_id)
    if move_first:
        game = await services.play.move(player, game, game.view.legal_moves()[-1])
    return await services.play.resign(player, game)


async def is_shown(services, visitor, game):
    """Whether the game can be looked back at. Every way of doing so must agree."""
    reviews, shown = services.reviews, set()
    for look in (
        lambda: reviews.analysis(visitor, game.id, on_wait=lambda: services.players.get(0)),
        lambda: reviews.line(visitor, game.id),
        lambda: reviews.line(visitor, game.id, winning=True),
        lambda: reviews.play_on(visitor, game.id, False, 0),
    ):
        try:
            await look()
            shown.add(True)
        except Refusal:
            shown.add(False)
    (agreed,) = shown
    return agreed


@pytest.mark.parametrize("seed", range(3))
async def test_a_game_is_shown_only_to_its_player_once_it_and_its_challenge_are_over(
    services, seed
):
    games, rng, resigned = await one_of_each_kind(services), Random(seed), set()
    assert {each.kind for each in games} >= set(GameKind) - {GameKind.LESSON}
    for wait in (0, 0, 13 * MINUTE, DAY, DAY):
        services.clock.now += wait
        if rng.random() < 0.5:
            await services.challenges.settle_ended()
        for game in games:
            has_closed = game.challenge and services.clock.now >= game.challenge.ends_at
            if game.id not in resigned and not has_closed and rng.random() < 0.3:
                resigned.add((await resign(services, game)).id)
            is_free = has_closed if game.challenge else game.id in resigned
            assert await is_shown(services, ANN, game) == bool(is_free), game.title
            assert not await is_shown(services, BOB, game)


async def test_cards_that_a_challenge_holds_are_secret_in_any_game_under_any_rules(services):
    ranked = await duel(services, puzzle=False)
    async with services.context.database.transaction() as db:
        await challenges.update(db, ranked.challenge.id, settled=True)
    request = Request(game="interchange", deal=format_cards(ranked.record.deck))
    twin = await resign(services, await services.games.start(BOB, request))
    async with services.context.database.transaction() as db:
        await challenges.update(db, ranked.challenge.id, settled=False)
    with pytest.raises(NotYet) as refused:
        await services.reviews.analysis(BOB, twin.id)
    assert refused.value.when == ranked.challenge.ends_at


async def test_a_clean_game_of_the_same_cards_holds_a_review_back(services):
    first, second = [
        await services.games.start(ANN, Request(game=game, seed="same"))
        for game in ("alternations", "interchange")
    ]
    await resign(services, first)
    assert not second.row.assisted and not await is_shown(services, ANN, first)
    await resign(services, second)
    assert (await services.reviews.line(ANN, first.id)).record == first.record


async def test_the_last_dailys_review_is_offered_from_its_close_until_it_is_opened(services):
    async def offered():
        game = await daily_to_review(services.games, ANN.id)
        return game and game.id

    played = []
    for name in ("interchange", "puzzle"):
        game = await services.dealer.when_ready(lambda name=name: services.dailies.enter(ANN, name))
        played.append(await resign(services, game, move_first=True))
    services.clock.now = played[0].challenge.ends_at - 1
    assert await offered() is None
    services.clock.now += 1
    assert await offered() == played[0].id
    services.clock.now += 5 * DAY
    assert await offered() == played[0].id
    assert await is_shown(services, ANN, played[0])
    assert await offered() is None
