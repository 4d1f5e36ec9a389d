"""A game's ending, which chat and the browser draw from one description."""

import pytest

from bot.engine.decks import format_cards
from bot.engine.moves import DRAW
from tests.arena import labels
from tests.games import STUCK, conformance_games, record_of
from tests.web.conftest import Client
from tests.web.screens import choices, said, words


async def change(arena, query, **values):
    async with arena.services.context.database.transaction() as db:
        await db.execute(query, **values)


async def win(player, *waits, **columns):
    """A new deal, won in a batch after each wait. `columns` are set before the last."""
    arena = player.arena
    await player.command("settings", autoplay=False)
    await player.command("play", difficulty="easy")
    *first, last = await player.solution()
    for nth, wait in enumerate(waits[:-1]):
        arena.clock.now += wait
        await player.type_moves(first[nth:] if nth == len(waits) - 2 else [first[nth]])
    for name, value in columns.items():
        game = await player.game()
        await change(
            arena, f"UPDATE games SET {name} = :value WHERE id = :id", value=value, id=game.id
        )
    arena.clock.now += waits[-1]
    return await player.type_moves([last])


def firsts(message):
    return [each.removeprefix("✨ ") for each in message.text.splitlines() if "✨" in each]


async def test_a_win_gives_its_time_without_pauses_and_what_is_new_in_both_front_ends(arena, http):
    player = arena.player()
    first = await win(player, 60, 61, 3600, 15)
    assert ("1:15 at the table" in first.text, firsts(first)) == (True, ["**First win!**"])
    first_id = (await player.game()).id
    assert firsts(await win(player, 60, 15)) == []
    assert firsts(await win(player, 60, 14)) == ["**Best time yet!** It was 1:15."]
    client = await Client.of(http, player)
    assert {"1:14 at the table", "Best time yet! It was 1:15."} <= {*said(client.game["ending"])}
    assert list(choices(client.game["ending"]))[:2] == ["Review", "New game"]
    assert "First win!" in said((await client.start(what="resume", id=str(first_id)))["ending"])
    assert "best time 1:14" in (await player.command("stats")).text


async def test_help_sets_no_record_and_an_early_finish_only_that_of_time(arenas):
    arena = arenas
    player = arena.player()
    assert firsts(await win(player, 1, 1, assisted=True)) == ["**First win!**"]
    assert firsts(await win(player, 30, 30)) == ["**First win without help!**"]
    await change(arena, "UPDATE games SET moves = 999")
    assert firsts(await win(player, 1, 1, assisted=True)) == []
    early = await win(player, 30, 29, finished_early=True)
    assert firsts(early) == ["**Best time yet!** It was 1:00."]
    assert "best 999 moves · best time 0:59" in (await player.command("stats")).text
    assert firsts(await win(player, 30, 30)) == ["**Fewest moves yet!** It was 999 moves."]


async def test_a_game_from_before_times_were_noted_gives_none(arena):
    assert "at the table" not in (await win(arena.player(), 5, 5, table_seconds=None)).text


async def daily_played_as(arena, record):
    player = arena.player()
    await player.command("settings", autoplay=False)
    await player.command("daily", game="alternations")
    deal = {"deck": format_cards(record.deck), "code": (await player.game()).row.deal_code}
    await change(arena, "UPDATE deals SET deck = :deck WHERE code = :code", **deal)
    await player.type_moves(record.moves)
    return player


@pytest.fixture
async def stuck(arena):
    """A player whose daily is at a dead end."""
    return await daily_played_as(arena, STUCK)


async def test_a_ranked_dead_end_in_chat_is_undone_or_accepted_and_never_resigned(stuck):
    assert {"Undo", "Accept the result"} <= {*labels(stuck.last)}
    assert "Accept the result" not in labels(await stuck.press("Undo"))
    await stuck.type_moves(STUCK.moves[-1:])
    assert "no second try" in (await stuck.press("Accept the result")).text
    ended = await stuck.press("Yes, accept it")
    assert ("No way forward" in ended.text, "Resigned" in ended.text) == (True, False)
    assert ((await stuck.game()).outcome, "Undo" in labels(ended)) == ("lost", False)


async def test_so_is_one_in_the_browser(stuck, http):
    client = await Client.of(http, stuck)
    offered = {label: each["action"] for label, each in choices(client.game["prompt"]).items()}
    assert offered == {"Undo": "undo", "Accept the result": "resign"}
    ended = await client.act("resign")
    assert words(ended["ending"]["title"]).startswith("No way forward.")
    assert ("prompt" in ended, "1st of 1 so far" in said(ended["ending"])) == (False, True)


async def test_a_ranked_dead_end_that_cannot_be_undone_ends_the_game_at_once(arena):
    lost = (record_of(game) for game in conformance_games() if game["status"] == "lost")
    record = next(each for each in lost if each.rules == STUCK.rules and each.moves[-1] == DRAW)
    player = await daily_played_as(arena, record)
    assert ((await player.game()).outcome, "Undo" in labels(player.last)) == ("lost", False)


async def test_share_is_not_offered_where_nobody_else_would_see_it(arena):
    user = arena.discord.add_user("Player 1")
    alone = arena.player(arena.discord.dm_of(user), user=user)
    await alone.command("daily", game="puzzle")
    await alone.play_out()
    assert "Share result" not in labels(alone.last)
    assert "Share result" in labels(await arena.player(user=user).command("daily", game="puzzle"))
