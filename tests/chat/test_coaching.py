import asyncio
import re
from io import BytesIO
from random import Random

from discord import ButtonStyle
from PIL import Image

from bot.analysis.builder import build_deal
from bot.engine.decks import format_cards
from harness.deals import quick_deal
from tests.analysis.deals import QUICK_EASY_SEEDS
from tests.arena import Arena, Clock
from tests.games import finished_record

WIN = finished_record("interchange")


def seeded_deal(rules, difficulty, rng):
    """For an easy deal, the real builder with a seed that it is quick on."""
    if difficulty != "easy":
        return quick_deal(rules, difficulty, rng)
    return build_deal(rules, difficulty, Random(QUICK_EASY_SEEDS[rules.game]))


async def test_a_newcomers_first_play_waits_for_a_real_deal_and_is_won_by_hints(sqlite_url):
    # A Friday's dailies are hard, so none of them takes the easy deal.
    friday = Clock.at("2027-03-05T12:00Z")
    async with Arena(sqlite_url, build=seeded_deal, clock=friday) as arena:
        arena.discord.patience = 120
        player = arena.player()
        notice = (await player.seat.command("play")).message
        assert "Making a deal" in notice.text
        player.last = await player.seat.wait_for(lambda message: message.buttons)
        assert player.last.id == notice.id
        assert "Alternations · easy" in player.last.text
        await player.press("Hint")
        for _ in range(400):
            if "Won!" in player.last.text:
                break
            green = [
                each for each in player.last.buttons if each.style == ButtonStyle.success.value
            ]
            await player.press(green[0].custom_id)
        assert "Won!" in player.last.text
        assert "assisted" in player.last.text


async def test_play_answers_at_once_from_the_pool_which_is_then_topped_up(arenas):
    await arenas.restart(POOL_SIZE="1")
    dealer = arenas.services.dealer

    async def full():
        while await dealer.next_job():
            await asyncio.sleep(0.05)
        assert min((await dealer.depths()).values()) == 1

    await full()
    answer = await arenas.player().seat.command("play", build="any", difficulty="hard")
    assert "Alternations (any suit) · hard" in answer.message.text
    assert answer.requests == 1
    await full()


async def test_a_friend_plays_a_finished_deal_by_button_or_by_code(arena):
    first, friend = arena.player(), arena.player()
    board = await first.command("play", game="interchange")
    assert (await first.game()).row.deal_code not in board.text
    ended = await first.resign()
    await friend.press("Play this deal", ended)
    assert (await friend.game()).record == (await first.game()).record
    assert "assisted" not in friend.last.text
    code = re.search(r"deal (\w+)", ended.text)[1]
    assert "assisted" in (await first.command("play", deal=f" {code.lower()}")).text
    for copied in (f"deal {code}", f"Deal: **{code}**.", f"7 moves · deal {code}"):
        await friend.command("play", deal=copied)
        assert (await friend.game()).row.deal_code == code
    assert "is Interchange" in (await first.command("play", deal=code, game="unlimited")).text


async def test_only_an_undo_past_a_revealed_card_marks_a_game_assisted(arena):
    player = arena.player()
    await player.command("settings", autoplay=False)
    await player.command("play")
    record = (await player.game()).record._replace(moves=await player.solution())
    harmless = next(n for n, step in enumerate(record.steps()) if not step.reveals)
    await player.type_moves(record.moves[: harmless + 1])
    assert "assisted" not in (await player.command("undo")).text
    assert "assisted" in (await player.command("undo")).text


async def test_a_review_names_the_turning_point_and_its_line_wins_from_a_retry(arena):
    player = arena.player()
    await player.command("play", game="interchange")
    assert "waits until you finish" in (await player.command("review")).text
    await player.command("move", moves="d" * 55)
    if not (await player.game()).is_over:
        await player.resign()
    game = await player.game()
    review = await player.command("review")
    assert "You played **a draw**" in review.text
    assert ("proved lost" in review.text) != ("no win was found" in review.text)
    *_, (achievement, foresight), line = await arena.services.reviews.analysis(player.user, game.id)
    assert review.text.endswith(f"**. {achievement}\n{foresight}")
    await player.press("Step through the win")
    assert f"Move {line.start + 2} of" in (await player.press("Next")).text
    assert "assisted" in (await player.press("Retry from here", review)).text
    assert (await player.game()).history.moves == game.history.moves[: line.start]
    assert "Won!" in (await player.type_moves(line.record.moves[line.start :])).text


async def test_a_review_of_a_game_resigned_too_soon_says_so(arena):
    player = arena.player()
    await player.command("play")
    await player.play_out(10)
    assert "could still be won" in (await player.command("review")).text


async def test_heavy_requests_queue_one_a_player(arena):
    player = arena.player()
    await player.command("play", seed="hello")
    ended = await player.resign()
    with arena.services.workers.heavy(player.user.id):
        refusal = await player.press("Review", ended)
    assert "still working on your last request" in refusal.text


async def test_a_finished_game_becomes_an_animated_replay(arena):
    player = arena.player()
    await player.deal(WIN)
    await player.type_moves(WIN.moves)
    (film,) = (await player.press("Replay")).attachments
    assert len(film.data) <= 3_000_000
    assert Image.open(BytesIO(film.data)).n_frames > 50


async def test_tips_come_when_their_rule_matters_and_stop_once_it_is_known(arena):
    player, record = arena.player(), finished_record()

    async def tips_of_a_game():
        seen = [(await player.deal(record)).text]
        seen += [(await player.press_move(move)).text for move in record.moves[:70]]
        return [text.partition("🎓 ")[2] for text in seen]

    tips = await tips_of_a_game()
    assert tips[0].startswith("Send all 104 cards home")
    assert tips[1].startswith("A card can go home")
    assert any("An empty column takes any card" in tip for tip in tips)
    assert not any(await tips_of_a_game())
    await player.command("settings", tips=True)
    assert "🎓" in (await player.command("play", deal=format_cards(record.deck))).text


async def test_rules_follow_the_game_in_play_and_help_starts_one(arena):
    player = arena.player()
    await player.command("help")
    assert "Alternations · easy" in (await player.press("Play")).text
    await player.command("play", build="any", spaces="kings", seed="a")
    rules = await player.command("rules")
    assert "any suit" in rules.text
    assert "only a King" in rules.text
    assert rules.attachments[0].description
