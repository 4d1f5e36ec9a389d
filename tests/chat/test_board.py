"""The board's buttons: what is offered, in what order, and what a second press does."""

import asyncio
from dataclasses import replace

import pytest

from bot.analysis.hints import likeliest_first
from bot.chat.screens.controls import playing_rows
from bot.chat.screens.more import every_move_rows
from bot.engine.moves import DRAW, Move
from bot.engine.notation import read_moves, resolve
from bot.engine.ordering import neutral_order
from bot.engine.rules import VARIANTS, rules_for
from bot.services.playing.game import Game
from bot.services.playing.games import REFEREES
from bot.services.playing.history import History
from bot.services.playing.snapshot import snapshot_of
from bot.storage.games import GameRow
from harness.deals import conformance_games, record_of
from tests.arena import boards, labels
from tests.games import finished_record, table, with_first_empty_columns

WIN = finished_record()


def game_at(position):
    row = GameRow(
        1, 1, "", None, None, False, 0, 0, "playing", False, 0, 0, None, None, "", "", "", "", ""
    )
    return snapshot_of(
        Game(
            replace(row, difficulty="easy"),
            History.load(position),
            REFEREES[row.kind],
            None,
            secret=False,
        )
    )


def offered(message):
    ids = [button.custom_id.split(":") for button in message.buttons]
    return [Move.from_code(words[3]) for words in ids if words[0] == "move" and words[3] != "d"]


def last_row(message, above=0):
    return [button for button in message.buttons if button.row == message.buttons[-1].row - above]


@pytest.mark.parametrize("game", VARIANTS)
async def test_a_game_is_won_with_buttons_alone(arena, game):
    player, record = arena.player(), finished_record(game)
    await player.deal(record)
    for move in with_first_empty_columns(record):
        assert len(player.last.buttons) <= 14
        assert last_row(player.last, above=1)[0].label == "Draw"
        await player.press_move(move)
        assert (player.answer.type, player.answer.requests) == (7, 1)
        assert len(player.last.attachments) == 1
    assert "Won!" in player.last.text
    assert labels(player.last) == ["Review", "New game", "Play this deal", "Replay"]
    assert len(boards(arena.channel)) == 1
    assert not arena.bot.persistent_views
    assert not arena.bot._connection._view_store._views


def test_every_button_and_menu_option_typed_back_is_its_own_move():
    checked = 0
    for record in map(record_of, conformance_games()[::12]):
        for step in record.steps():
            game = game_at(step.before)
            rows, (*menus, _tools, _ways_out) = (
                playing_rows(game, None),
                every_move_rows(game),
            )
            buttons = [button for row in rows for button in row]
            worded = [
                (b.label, b.action.split(":")[3])
                for b in buttons
                if b.action[:5] == "move:" and b.enabled
            ]
            worded += [option[:2] for menu in menus for option in menu.options]
            assert len(buttons) <= 14
            for words, code in worded:
                (typed,) = read_moves(words)
                assert str(resolve(game.view, typed)) == code
                checked += 1
    assert checked > 3000


def test_a_twin_is_named_by_its_pile_even_when_the_other_has_no_button():
    runs = ["KC QD JC TD 9C 8H", "KS QH JS TH 9S", "", "2C", "3D", "8H", "4S"]
    (*rows, _last) = playing_rows(game_at(table(*runs)), None, notice=True)
    assert [button.label for button in rows[0]] == ["2♣ → 3♦", "3♦ → 4♠", "8♥ (6) → 9♠"]


def test_more_lists_every_move_under_its_pile_for_one_empty_column():
    runs = [" ".join(rank + suit for rank in "KQJT98") for suit in "CDH"]
    position = table(*runs, "7S", waste="7C", rules=rules_for("alternations", "any"))
    *menus, _tools, _ways_out = every_move_rows(game_at(position))
    assert [menu.placeholder for menu in menus] == [
        "Moves from the waste and column 1",
        "Moves from column 2",
        "Moves from columns 3 and 4",
    ]
    options = [option for menu in menus for option in menu.options]
    assert {option.value for option in options} == set(map(str, neutral_order(position.view)))
    assert {option.value[1] for option in options} == set("1235")
    assert options[-1].description == "From column 4"


async def test_casual_and_ranked_share_one_order_and_the_helpful_one_marks_a_game(arena):
    player = arena.player()
    await player.command("settings", autoplay=False, order="helpful")
    await player.command("daily", game="alternations")
    solution = await player.solution()
    record = (await player.game()).record._replace(moves=solution)
    at, view = next(
        (number, view)
        for number, (_, _, (view, _, _)) in enumerate(record.steps(), 1)
        if neutral_order(view) and likeliest_first(view)[0] in neutral_order(view)[1:]
    )
    ranked = await player.type_moves(solution[:at])
    assert offered(ranked) == neutral_order(view)[:8]
    assert "assisted" not in ranked.text

    await arena.wait(2 * 86_400)
    friend, code = arena.player(), (await player.game()).row.deal_code
    await friend.command("settings", autoplay=False)
    await friend.command("play", deal=code)
    assert offered(await friend.type_moves(solution[:at])) == offered(ranked)
    await friend.command("settings", order="helpful")
    unmarked = await friend.command("board")
    assert (offered(unmarked), "assisted" in unmarked.text) == (offered(ranked), False)
    await friend.press("Draw")
    helped = await friend.press("Undo")
    assert offered(helped)[0] == likeliest_first(view)[0]
    assert "assisted" in (await friend.command("play")).text


async def test_redo_follows_undo_and_restart_and_a_new_move_ends_it(arena):
    player = arena.player()
    await player.command("settings", autoplay=False)
    await player.command("play")
    assert "nothing to redo" in (await player.command("redo")).text
    moves = (await player.solution())[:12]
    await player.type_moves(moves)
    await player.press("Undo")
    await player.press("Undo")
    await player.press_more("Redo")
    assert (await player.game()).history.moves == moves[:11]
    await player.press("Restart")
    restarted = await player.press("Yes, restart")
    assert "0 moves · assisted" in restarted.text
    await player.command("redo")
    await player.command("redo")
    assert (await player.game()).history.moves == moves
    await player.command("undo")
    await player.press("Draw")
    assert "nothing to redo" in (await player.command("redo")).text
    finished = (await player.resign(), await player.game())[1]
    await player.command("restart")
    again = await player.game()
    assert (again.row.deal_code, again.history.moves) == (finished.row.deal_code, ())
    await player.command("daily", game="alternations")
    await player.press("Draw")
    assert "Restart" not in labels(await player.press("More…"))
    assert "can't be restarted" in (await player.command("restart")).text


async def test_the_box_hands_back_whatever_was_not_played(arena):
    player = arena.player()

    async def box(message, button):
        modal = (await player.seat.press(message, button)).modal
        return modal, modal.inputs[0].value

    board = await player.deal(WIN)
    for text, cause in (("d d\n@everyone <@1>", "is not a move"), ("11 d", "already in column 1")):
        player.last = arena.discord.current(board)
        refusal = await player.fill_in("Type", text)
        assert (refusal.ephemeral, cause in refusal.text) == (True, True)
        modal, held = await box(refusal, "Edit my moves")
        assert held.startswith(text)
    assert "You typed: 11 d" in refusal.text
    stopped = await player._heard(await player.seat.submit(modal, "D. Draw, 11, 2—>7"))
    assert "Played 2 of 4 moves" in stopped.text
    assert boards(arena.channel) == [stopped]
    assert not stopped.ephemeral
    modal, held = await box(stopped, "Edit the rest")
    assert held.startswith("11, 2—>7\n\n")
    await player.press("Draw", stopped)
    stale = await player._heard(await player.seat.submit(modal, "27"))
    assert "already moved on" in stale.text
    assert (await box(stale, "Edit my moves"))[1].startswith("27\n\n11, 2—>7")
    assert (await player.game()).history.moves == (DRAW,) * 3


async def test_an_outdated_review_says_so_and_leaves_the_board_alone(arena):
    player = arena.player()
    await player.deal(record := finished_record(status="lost"))
    lost = await player.type_moves(record.moves)
    assert [each.disabled for each in lost.buttons if each.label == "Undo"] == [False]
    game = await player.game()
    review = await player.press("Review")
    board = await player.press("Undo", lost)
    for name in ("line", "played", "retry", "reviewed"):
        button = f"{name}:{game.id}:{game.version}" + (":3" if name[:2] != "re" else "")
        answer = await player._heard(await player.seat.press_id(review, button))
        assert "review is out of date" in answer.text
    assert arena.discord.current(board) == board
    assert (await player.game()).row.board_message == board.id


async def test_a_double_tap_starts_one_game(arena):
    player = arena.player()
    await player.command("play")
    await player.play_out(10)
    ended = player.last
    review = await player.press("Review")
    taps = ((ended, "Play this deal"), (review, "Retry from here"), (ended, "New game"))
    for started, (message, button) in enumerate(taps, 1):
        await arena.wait(60)
        await asyncio.gather(*(player.press(button, message) for _ in range(2)))
        assert len(await arena.services.games.unfinished(player.user.id)) == started


async def test_play_again_follows_play_unless_a_difficulty_was_chosen(arena):
    player = arena.player()
    await player.command("play", game="interchange")
    for expected in ("easy", "easy", "medium"):
        await player.play_out()
        assert f"Interchange · {expected}" in (await player.press("New game")).text
    await player.command("play", game="interchange", difficulty="easy")
    await player.resign()
    assert "Interchange · easy" in (await player.press("New game")).text
    assert "can rarely be won" in (await player.command("play", seed="hello")).text
    await player.resign()
    assert "Alternations · easy" in (await player.press("New game")).text
    await player.command("play", difficulty="shuffled")
    await player.resign()
    assert "can rarely be won" in (await player.press("New game")).text


async def test_restart_always_asks_and_says_if_it_would_cost_a_clean_game(arena):
    player = arena.player()
    await player.command("play")
    await player.press("Draw")
    asked = await player.press_more("Restart")
    assert "will count as assisted" in asked.text
    assert [each.label for each in last_row(asked)] == ["Keep playing", "Yes, restart"]
    assert not (await player.game()).row.assisted
    assert "0 moves · assisted" in (await player.press("Yes, restart")).text
    await player.command("redo")
    assert "Redo brings the moves back" in (await player.command("restart")).text
    assert (await player.game()).history.moves[0] == DRAW


async def test_a_refused_move_command_and_an_undo_keep_the_typed_text(arena):
    player = arena.player()
    await player.deal(WIN)
    refusal = await player.command("move", moves="d d oops")
    assert "You typed: d d oops" in refusal.text
    assert (await player.seat.press(refusal, "Edit my moves")).modal.inputs[0].value == "d d oops"
    await player.command("move", moves="d d 11 27")
    for command in ("undo", "redo"):
        await player.command(command)
        assert (await player.game()).row.draft == "11 27"


async def test_the_first_hint_or_peeking_undo_says_that_the_game_is_now_assisted(arena):
    for button in ("Hint", "Undo"):
        player = arena.player()
        await player.deal(WIN)
        await player.command("play", seed=button)
        await player.command("move", moves="d d")
        assert "now counts as assisted" in (await player.press(button)).text
        assert "now counts as assisted" not in (await player.press(button)).text


def test_a_hint_to_draw_offers_keep_drawing_only_if_no_column_can_move():
    def green(*columns):
        rows = playing_rows(game_at(table(*columns, stock="2C 3C")), DRAW)
        return [each.label for row in rows for each in row if each.action.startswith("follow")]

    assert green(*["9C"] * 7) == ["Keep drawing"]
    assert green("8H", *["9C"] * 6) == ["Draw"]


def test_a_button_to_an_empty_column_says_how_many_cards_go_along():
    rows = playing_rows(game_at(table("2C JS TH 9S", *["KC"] * 5)), None)
    assert "J♠ +2 → empty" in [each.label for each in rows[0]]


async def test_a_ranked_board_gives_its_grade_and_par_and_its_end_only_when_that_matters(arena):
    player = arena.player()
    first = await player.command("daily", game="alternations")
    assert f"par {len(await player.solution())} · easy · finish by <t:" in first.text
    assert "<t:" not in (await player.press("Draw")).text
    await arena.wait_until("2027-03-02T00:30Z")
    assert "ends <t:" in (await player.press("Draw")).text


async def test_a_review_can_be_returned_to_and_tells_past_moves_as_past(arena):
    player = arena.player()
    await player.deal(WIN)
    await player.type_moves(WIN.moves)
    review = await player.press("Review")
    assert f"Move 1 of {len(WIN.moves)} was **" in (await player.press("Step through it")).text
    assert (await player.press("Back to the review")).text == review.text
