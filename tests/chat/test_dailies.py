import asyncio
import json

import pytest

from bot.engine.decks import format_cards
from bot.engine.ordering import neutral_order
from bot.services.calendar import DAY, HOUR, MINUTE
from tests.arena import Arena, Clock, labels, posts


async def test_everyone_gets_the_same_private_deal_once_and_asking_again_resumes(arenas):
    elsewhere = arenas.discord.add_channel(arenas.discord.add_guild("Second server"), "general")
    first, second = arenas.player(), arenas.player(elsewhere)
    await asyncio.gather(first.command("daily"), first.command("daily"), second.command("daily"))
    assert (await first.game()).record == (await second.game()).record
    await first.command("move", moves="d")
    board = await first.command("daily")
    assert board.ephemeral
    assert "Daily #1 · Alternations" in board.text
    assert (await first.game()).row.moves > 0
    assert len(await arenas.query("SELECT id FROM games")) == 2
    await first.resign()
    assert "had your try" in (await first.command("daily", game="alternations")).text
    assert "Daily #1 · Interchange" in (await first.command("daily")).text


async def test_a_ranked_deal_stays_secret_until_its_grace_is_over(arena):
    player = arena.player()
    assert "Hint" not in labels(await player.command("daily"))
    game = await player.game()
    assert "no hints" in (await player.command("hint")).text
    assert "stays secret" in (await player.command("export")).text
    ended = await player.resign()
    assert game.row.deal_code not in ended.text + "".join(b.custom_id for b in ended.buttons)
    await arena.wait_until("2027-03-02T00:59Z")
    over = await player.game()
    opens = f"its review opens <t:{over.challenge.ends_at}:"
    assert opens in (await player.command("review")).text
    # Release 1.0.0 showed this button before the close.
    assert opens in (await player.press_id(f"replay:{over.id}:{over.version}", ended)).text
    answers = [
        await player.command("play", deal=game.row.deal_code),
        await player.command("play", deal=format_cards(game.record.deck), build="any"),
    ]
    for answer in answers:
        assert "stays secret" in answer.text
    data = json.loads((await player.command("privacy export")).attachments[0].data)
    assert not {"deck", "deal_code"} & set(data["games"][0])
    assert "No daily has ended" in (await player.command("archive")).text

    await arena.wait(MINUTE)
    assert (await player.command("export")).attachments
    other = arena.player()
    await other.command("archive")
    past = await other.choose("Daily #1 · Alternations")
    assert "Hint" in labels(await other.press("Practise"))
    assert (await other.game()).record.deck == game.record.deck
    assert "Move 1 of" in (await other.press("Solution", past)).text
    await other.play_out()
    assert "assisted" in other.last.text
    assert "Player 2" not in (await other.command("leaderboard", period="all")).text


async def test_ranked_buttons_are_in_neutral_order_and_undo_crosses_no_revealed_card(arena):
    player = arena.player()
    await player.command("settings", autoplay=False, order="helpful")
    await player.command("daily")
    record = (await player.game()).record._replace(moves=await player.solution())
    undone = 0
    for step in list(record.steps())[:40]:
        board = await player.press_move(step.move)
        codes = [b.custom_id.split(":")[-1] for b in board.buttons if "→" in b.label]
        neutral = [str(move) for move in neutral_order((await player.game()).view)]
        assert codes == neutral[: len(codes)]
        (undo,) = (button for button in board.buttons if button.label == "Undo")
        assert undo.disabled == step.reveals
        if step.reveals:
            assert "never crosses" in (await player.command("undo")).text
            player.last = board
        else:
            await player.press("Undo")
            await player.press_move(step.move)
            undone += 1
    assert undone
    assert (await player.game()).row.moves == 40


async def test_moves_count_alike_with_and_without_autoplay(arena):
    automatic, manual = arena.player(), arena.player()
    await automatic.command("daily")
    await automatic.type_moves((await automatic.solution())[:1])
    played = (await automatic.game()).history.moves
    assert len(played) > 1
    await manual.command("settings", autoplay=False)
    await manual.command("daily")
    await manual.type_moves(played)
    await automatic.resign()
    await manual.resign()
    assert (await manual.command("leaderboard", by="cards")).text.count("**1st**") == 2


async def test_a_game_begun_before_midnight_belongs_to_its_own_day(arenas):
    player = arenas.player()
    await arenas.wait_until("2027-03-01T23:59Z")
    await player.command("daily")
    await arenas.wait(2 * MINUTE)
    assert "Daily #1" in (await player.command("daily")).text
    assert (await player.game()).challenge.day == "2027-03-01"
    notice = await player.seat.wait_for(lambda message: "yesterday's daily" in message.text)
    assert "Daily #2" in (await player.press("Open today's", notice)).text
    assert "Daily #2 · Interchange" in (await player.command("daily", game="interchange")).text
    offer = await player.seat.wait_for(lambda message: "can be finished until" in message.text)
    await player.choose("Daily #1 · Alternations", offer)
    await player.play_out()
    assert "**1st** Player 1 (you) · 104 home" in (await player.press("Table")).text
    assert "Nobody" in (await player.command("leaderboard", period="today")).text
    assert "400 points · 1 win" in (await player.command("leaderboard", period="week")).text


async def test_an_unfinished_game_counts_as_it_stands_even_if_no_timer_fires(arena):
    player = arena.player()
    await player.command("daily")
    home, moves = await player.play_out(20, resign=False)
    board = player.last
    arena.clock.now += 13 * HOUR
    assert "Time is up" in (await player.press("Draw", board)).text
    await arena.tick()
    assert f"{home} points" in (await player.command("leaderboard", period="all")).text
    by_cards = await player.command("leaderboard", period="all", by="cards")
    assert f"{home} home · {moves} moves" in by_cards.text


async def test_a_shared_result_is_public_and_names_no_card(arena):
    player = arena.player()
    await player.command("daily")
    _, moves = await player.play_out()
    shared = await player.press("Share result")
    assert not shared.ephemeral
    assert f"Won in {moves} moves · at par\n400 points" in shared.text
    assert not set("♣♦♥♠") & set(shared.text + shared.attachments[0].description)


@pytest.mark.parametrize(("start", "hours"), [("2027-03-27", 23), ("2027-10-30", 25)])
async def test_a_change_of_the_clocks_gives_one_daily_and_one_post(sqlite_url, start, hours):
    clock = Clock.at(f"{start}T12:00Z")
    async with Arena(sqlite_url, clock=clock, DAILY_TIMEZONE="Europe/Paris") as arena:
        player = arena.player(admin=True)
        await player.command("admin channel")
        lengths = []
        for _ in range(3):
            await player.command("daily")
            await player.command("move", moves="d")
            daily = (await player.game()).challenge
            lengths.append((daily.closes_at - daily.opens_at) // HOUR)
            await arena.wait(DAY)
        assert lengths == [24, hours, 24]
        daily_posts = [post for post in posts(arena.channel) if post.text.startswith("## Daily")]
        assert [post.text.split()[2] for post in daily_posts] == ["#1", "#2", "#3", "#4"]
        assert "Daily streak 3" in (await player.command("stats")).text


async def test_two_missed_days_break_a_streak_but_an_outage_does_not(arena):
    player = arena.player()
    await player.command("daily")
    await player.command("move", moves="d")
    await arena.stop()
    arena.clock.now += 3 * DAY
    await arena.start()
    await player.command("daily")
    assert "Daily streak 1" in (await player.command("stats")).text
    await player.command("move", moves="d")
    await arena.wait(2 * DAY)
    assert "Daily streak 2" in (await player.command("stats")).text
    await arena.wait(DAY)
    assert "Daily streak 0 (best 2)" in (await player.command("stats")).text


async def test_a_daily_with_no_move_is_on_no_board(arena):
    idle, keen = arena.player(admin=True), arena.player()
    await idle.command("admin channel")
    await idle.command("daily", game="interchange")
    await idle.command("daily", game="alternations")
    assert "Share result" not in labels(await idle.resign())
    await keen.command("daily")
    await keen.play_out(1)
    await arena.wait(DAY)
    post = posts(arena.channel)[-1]
    await idle.press("Table", post)
    table = await idle.press("Day before")
    assert "Furthest in Alternations #1: Player 2\n" in post.text
    assert "Player 1" not in post.text
    for message in (table, await idle.command("leaderboard", period="all")):
        assert "**1st** Player 2" in message.text
        assert "Player 1" not in message.text
    assert "has not played yet" in (await idle.command("stats")).text
