import asyncio

import pytest

from bot.engine.decks import format_cards, seeded_deck
from bot.engine.moves import DRAW
from bot.engine.records import parse_record
from bot.engine.rules import VARIANTS
from bot.services.calendar import MINUTE, WEEK
from tests.arena import boards, labels
from tests.games import finished_record

WIN = finished_record()


@pytest.mark.parametrize("game", VARIANTS)
async def test_a_game_is_won_with_move_alone_and_leaves_one_board(arena, game):
    player, record = arena.player(), finished_record(game)
    await player.deal(record)
    for start in range(0, len(record.moves), 7):
        await player.type_moves(record.moves[start : start + 7])
    assert "Won!" in player.last.text
    assert boards(arena.channel) == [player.last]


async def test_a_double_tap_draws_one_card(arenas):
    player = arenas.player()
    board = await player.command("play", seed="hello")
    await asyncio.gather(*(player.seat.press(board, "Draw") for _ in range(2)))
    assert (await player.game()).history.moves.count(DRAW) == 1
    await player.press("Draw", board)
    assert "already moved on" in player.last.text
    assert "54" in player.last.attachments[0].description


async def test_a_stale_board_plays_nothing_even_after_undo_brings_its_position_back(arena):
    player = arena.player()
    first = await player.deal(WIN)
    await player.press("Draw")
    await player.press("Undo")
    await player.press("Draw", first)
    assert (await player.game()).history.moves == ()


async def test_a_bystander_changes_nothing_and_is_offered_a_game(arena):
    owner, bystander = arena.player(), arena.player()
    board = await owner.command("play", seed="hello")
    offer = await bystander.press("Draw", board)
    assert offer.ephemeral
    assert "Player 1's game" in offer.text
    assert arena.discord.current(board) == board
    own = await bystander.press("Start my own game")
    assert "Player 2" in own.text
    assert not own.ephemeral


async def test_buttons_work_after_a_restart_a_week_later(arenas):
    player = arenas.player()
    await player.deal(WIN)
    await arenas.stop()
    arenas.clock.now += WEEK
    await arenas.start()
    assert "1 move" in (await player.press("Draw")).text


async def test_an_hour_long_game_outlives_every_token_and_keeps_one_board(arena):
    player = arena.player()
    await player.deal(WIN)
    for _ in range(4):
        arena.clock.now += 16 * MINUTE
        await player.command("move", moves="d")
        await player.press("Draw")
    assert "8 moves" in player.last.text
    assert boards(arena.channel) == [player.last]


async def test_a_private_game_stays_private_with_one_board(arena):
    player = arena.player()
    await player.deal(WIN, private=True)
    await player.press("Draw")
    await player.command("move", moves="d")
    await player.command("board")
    assert player.last.ephemeral
    assert boards(arena.channel) == [player.last]


async def test_it_plays_in_threads_dms_and_as_a_user_installed_app(arena):
    discord, user = arena.discord, arena.discord.add_user("Player")
    places = [
        discord.add_thread(arena.channel, "thread"),
        discord.dm_of(user),
        discord.add_group_dm(user, discord.add_user("Friend")),
        discord.add_channel(discord.add_guild("No bot here", has_bot=False), "general"),
    ]
    for place in places:
        player = arena.player(place, user=user)
        await player.deal(WIN)
        await player.press("Draw")
        assert "2 moves" in (await player.command("move", moves="d")).text
        assert boards(place) == [player.last]
        assert "Daily #1" in (await player.command("daily")).text


async def test_starting_a_game_keeps_the_other_and_moves_go_to_the_one_touched_last(arena):
    player = arena.player()
    first = await player.command("play", seed="one")
    await player.command("play", seed="two", game="interchange")
    assert "Interchange" in (await player.command("move", moves="d")).text
    await player.press("Draw", first)
    assert "Alternations" in (await player.command("move", moves="d")).text
    ((_, other),) = await player.seat.autocomplete("board", game="inter")
    assert "Interchange" in (await player.command("board", game=other)).text
    assert "Interchange" in (await player.command("move", moves="d")).text
    assert len(boards(arena.channel)) == 2


async def test_a_batch_stands_up_to_its_first_illegal_move(arena):
    player = arena.player()
    await player.deal(WIN)
    board = await player.command("move", moves="d d 11 d")
    assert "Played 2 of 4 moves" in board.text
    assert "already in column 1" in board.text
    assert (await player.game()).history.moves == (DRAW, DRAW)


async def test_autocomplete_offers_legal_moves_and_never_replaces_a_typed_batch(arena):
    player = arena.player()
    assert await player.seat.autocomplete("move", moves="") == []
    await player.deal(WIN)
    assert sorted(v for _, v in await player.seat.autocomplete("move", moves="")) == ["27", "d"]
    (name, value), *_ = await player.seat.autocomplete("move", moves="2")
    assert (await player.seat.autocomplete("move", moves=name[4:6]))[0][1] == value == "27"
    assert await player.seat.autocomplete("move", moves="d d 27") == [("d d 27", "d d 27")]


async def test_undo_takes_back_a_move_with_its_automatic_followers_which_then_stay_put(arena):
    player = arena.player()
    await player.command("play", deal=format_cards(WIN.deck))
    await player.command("move", moves="27")
    assert [str(move) for move in (await player.game()).history.moves] == ["27", "2f"]
    assert "0 of 104 home · 0 moves" in (await player.command("undo")).text
    assert "no move to undo" in (await player.command("undo")).text


async def test_keep_drawing_stops_at_the_first_card_that_plays_and_is_one_undo(arena):
    player = arena.player()
    await player.command("settings", autoplay=False)
    await player.command("play", seed="hello", game="interchange")
    await player.press("Keep drawing")
    steps = list((await player.game()).record.steps())
    assert len(steps) > 1
    assert [bool(step.after.view.moves_from(7)) for step in steps].index(True) == len(steps) - 1
    assert "0 moves" in (await player.press("Undo")).text


async def test_all_home_and_finish_save_presses(arena):
    player = arena.player()
    await player.deal(WIN)
    await player.type_moves(WIN.moves[:17])
    before = (await player.game()).view.home
    await player.press("All home")
    assert (await player.game()).view.home > before + 1
    await player.press("Undo")
    await player.type_moves(WIN.moves[17:-1])
    assert "Won!" in (await player.press("Finish!")).text


async def test_the_waste_and_the_finder_show_in_place_without_playing(arena):
    player = arena.player()
    await player.deal(WIN)
    await player.command("move", moves="ddd")
    assert (await player.press_more("Waste")).attachments[0].filename == "waste.png"
    assert (await player.press("Board")).attachments[0].filename == "board.png"
    found = await player.fill_in("Find", "ace of clubs")
    assert "One A♣ is in the waste, under 1 card. The other is not yet seen." in found.text
    assert "is not a card" in (await player.command("find", card="joker")).text
    assert (await player.game()).row.moves == 3


async def test_resigning_asks_first_and_then_offers_the_same_again(arena):
    player = arena.player()
    await player.command("play", game="interchange", difficulty="hard")
    await player.press_more("Resign")
    assert "Draw" in labels(await player.press("Keep playing"))
    ended = await player.resign()
    assert "Resigned" in ended.text
    assert "over" in (await player.command("move", moves="d")).text
    assert "Interchange · hard" in (await player.press("New game", ended)).text


async def test_a_dead_end_is_declared_and_can_be_undone(arena):
    player, record = arena.player(), finished_record(status="lost")
    await player.deal(record)
    assert "No way forward" in (await player.type_moves(record.moves)).text
    assert "Draw" in labels(await player.press("Undo"))


async def test_an_export_replays_to_the_same_game_and_marks_it_assisted(arena):
    player = arena.player()
    await player.command("play", seed=" Hello ")
    await player.command("move", moves="d d")
    (file,) = (await player.command("export")).attachments
    assert file.filename.endswith(".txt")
    assert parse_record(file.data.decode()) == (await player.game()).record
    assert (await player.game()).record.deck == seeded_deck("hello")
    assert "assisted" in (await player.command("board")).text


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"game": "interchange", "build": "any"}, "Interchange takes build: suit"),
        ({"seed": "a", "deal": "ABCDEF"}, "give only one"),
        ({"seed": "a", "difficulty": "easy"}, "leave out the difficulty"),
        ({"deal": "ZZZZZZ"}, "No deal has the code"),
        ({"deal": "'; DROP TABLE x"}, "is not a card"),
        ({"deal": "AS 2S 3S"}, "this one has 3"),
    ],
)
async def test_bad_options_get_the_cause_privately(arena, options, cause):
    refusal = await arena.player().command("play", **options)
    assert refusal.ephemeral
    assert cause in refusal.text


async def test_commands_with_no_game_offer_one(arena):
    player = arena.player()
    for command in ("board", "undo", "hint", "resign", "review", "export"):
        assert labels(await player.command(command)) == ["Start my own game"]


async def test_a_name_stays_text(arena):
    board = await arena.player(name="**@everyone** [x](http://y)").command("play", seed="a")
    assert "\\*\\*@\u200beveryone\\*\\* \\[x\\](http\\://y)" in board.text


async def test_board_after_a_finished_game_offers_the_unfinished_ones(arena):
    player = arena.player()
    await player.command("play", seed="one", game="interchange")
    await player.command("play", seed="two")
    await player.resign()
    await player.command("board")
    offer = await player.seat.wait_for(lambda message: message.selects)
    assert "Draw" in labels(await player.choose("Interchange · shuffled", offer))
