"""The services keep the rules by themselves, whoever calls."""

import asyncio

import pytest

from bot.analysis.difficulty import Difficulty
from bot.engine.decks import format_cards
from bot.engine.errors import Refusal
from bot.engine.moves import DRAW, format_moves
from bot.engine.rules import rules_for
from bot.services.calendar import DAY
from bot.services.context import Visitor
from bot.services.deals.dealing import PoolEmpty
from bot.services.errors import NotYet, NotYours, Stale
from bot.services.playing.games import Request
from tests.games import STUCK

OWNER, OTHER = Visitor(1, "Owner"), Visitor(2, "Other")


async def test_every_action_checks_the_owner_and_the_version(services):
    play, games = services.play, services.games
    await services.players.change(OWNER, autoplay=False)
    owner, other = await services.players.get(1), await services.players.get(2)
    game = await games.start(OWNER, Request(seed="hello"))
    game = await play.undo(owner, await play.move(owner, await play.move(owner, game, DRAW), DRAW))
    actions = [
        lambda player: play.move(player, game, DRAW),
        lambda player: play.typed(player, game, "d"),
        *(
            lambda player, action=action: action(player, game)
            for action in (
                play.draw_until_playable,
                play.undo,
                play.redo,
                play.restart,
                play.resign,
            )
        ),
        lambda player: games.retry(Visitor(player.id, player.name), game, ()),
        lambda player: games.own(player.id, game.id, game.version),
        lambda player: services.coach.hint(game, player.id),
    ]
    for action in actions:
        with pytest.raises(NotYours, match="Owner's game"):
            await action(other)
    for action in (play.send_all_home, play.finish):
        with pytest.raises(NotYours):
            await action(other, game)
    with pytest.raises(NotYours):
        await games.export(game, other.id)
    assert (await games.own(1, game.id)).version == game.version
    moved = await play.move(owner, game, DRAW)
    for action in actions:
        with pytest.raises(Stale):
            await action(owner)
    stored = await games.own(1, game.id)
    assert (stored.version, stored.history.moves) == (moved.version, (DRAW, DRAW))
    assert not await games.unfinished(2)


async def test_a_ranked_game_takes_no_help_and_no_move_after_its_end(services):
    game = await services.dealer.when_ready(lambda: services.dailies.enter(OWNER, "alternations"))
    owner = await services.players.get(1)
    for refused in (services.coach.hint(game, 1), services.games.export(game, 1)):
        with pytest.raises(Refusal):
            await refused
    with pytest.raises(NotYet):
        await services.games.retry(OWNER, game, ())
    services.clock.now += DAY
    with pytest.raises(Stale):
        await services.play.move(owner, game, DRAW)


async def test_a_rush_shares_one_new_deal_and_never_a_secret_or_familiar_one(services):
    dealer, waits = services.dealer, []

    async def note_wait(puzzle):
        waits.append(puzzle)

    def start(visitor):
        return services.games.start(visitor, Request())

    daily = await dealer.when_ready(lambda: services.dailies.enter(OWNER, "alternations"))
    assert daily.row.difficulty == "easy"
    crowd = [Visitor(number, f"Player {number}") for number in range(10, 50)]
    started = await asyncio.gather(
        *(dealer.when_ready(lambda each=each: start(each), note_wait) for each in crowd)
    )
    codes = {game.row.deal_code for game in started}
    assert daily.row.deal_code not in codes
    assert len(codes) <= 2
    assert not any(game.row.assisted for game in started)
    assert waits and not any(waits)
    with services.workers.heavy(crowd[0].id):
        pass
    with pytest.raises(PoolEmpty):
        for _ in range(3):
            await start(crowd[0])


async def test_a_waiting_player_takes_the_background_jobs_deal_if_it_comes_first(services):
    dealer, workers, waiting = services.dealer, services.workers, asyncio.Event()
    making = asyncio.Event()

    async def once_someone_waits(build, *arguments):
        making.set()
        await waiting.wait()
        return build(*arguments)

    async def note_wait(_puzzle):
        waiting.set()

    await dealer.make(rules_for("alternations"), Difficulty.EASY, workers.background, True)
    dealer.pool_size = 1
    workers.background.run = once_someone_waits
    workers.requests.run = lambda *_: asyncio.Event().wait()
    dealer.wake()
    topping_up = asyncio.create_task(dealer.run())
    await making.wait()
    start = dealer.when_ready(lambda: services.games.start(OWNER, Request()), note_wait)
    game = await asyncio.wait_for(start, 10)
    topping_up.cancel()
    await asyncio.wait([topping_up])
    assert (game.row.difficulty, game.row.puzzle) == ("easy", False)


async def test_a_game_is_read_as_stored_when_another_process_has_played_on(services):
    await services.players.change(OWNER, autoplay=False)
    game = await services.games.start(OWNER, Request(seed="hello"))
    game = await services.play.move(await services.players.get(1), game, DRAW)
    assert (await services.games.current(1)).history == game.history
    async with services.context.database.transaction() as db:
        await db.execute("UPDATE games SET turns = 'd d', version = 2")
    assert (await services.games.current(1)).history.moves == (DRAW, DRAW)


async def test_a_pool_without_workers_logs_a_line_and_no_traceback(services, caplog):
    async def refuse(*_job):
        raise Refusal("no worker")

    services.dealer.pool_size, services.workers.background.run = 1, refuse
    services.dealer.wake()
    topping_up = asyncio.create_task(services.dealer.run())
    while not (logged := [each for each in caplog.records if "top up" in each.message]):
        await asyncio.sleep(0.01)
    topping_up.cancel()
    await asyncio.wait([topping_up])
    assert (logged[0].levelname, logged[0].exc_info) == ("WARNING", None)


async def test_undoing_out_of_a_lost_game_is_help_though_it_hides_no_card(services):
    await services.players.change(OWNER, autoplay=False)
    owner = await services.players.get(OWNER.id)
    game = await services.games.start(OWNER, Request(seed="hello"))
    async with services.context.database.transaction() as db:
        deal = {"deck": format_cards(STUCK.deck), "code": game.row.deal_code}
        await db.execute("UPDATE deals SET deck = :deck WHERE code = :code", **deal)
    game = await services.games.own(OWNER.id, game.id)
    lost = (await services.play.typed(owner, game, format_moves(STUCK.moves))).game
    undone = await services.play.undo(owner, lost)
    assert (lost.outcome, lost.view.unseen) == ("lost", undone.view.unseen)
    assert (lost.row.assisted, undone.row.assisted) == (False, True)
