import re
from random import Random

import pytest

from bot.render.looks import THEMES
from tests.arena import labels
from tests.games import finished_record, random_record, with_hidden_cards_shuffled

WIN = finished_record()


async def test_a_game_is_won_in_text_alone(arena):
    player = arena.player()
    await player.command("settings", display="text")
    seen = [await player.deal(WIN)]
    for number, move in enumerate(WIN.moves):
        if number == 30:
            seen += [await player.press(each) for each in ("Hint", "More…", "Waste", "Board")]
            seen.append(await player.fill_in("Find", "9h"))
        seen.append(await player.press_move(move))
    assert "Won!" in seen[-1].text
    seen += [await player.press("Replay"), await player.press("Next")]
    for command in ("review", "rules", "stats", "daily", "leaderboard"):
        seen.append(await player.command(command))
    for message in seen:
        assert not message.attachments
        assert not re.search("[♣♦♥♠→·…]", message.text)
        assert not re.search("[♣♦♥♠→]", " ".join(labels(message)))
    assert "Column 7" in seen[0].text
    assert "Last: Jack of clubs onto Queen of hearts." in seen[1].text


async def test_without_attach_files_the_board_is_text_and_says_why(arena):
    player = arena.player()
    await player.deal(WIN)
    await arena.discord.deny(arena.channel, "attach_files")
    board = await player.press("Draw")
    assert not board.attachments
    assert "Column 7" in board.text
    assert "Attach Files" in board.text
    assert "game: alternations" in (await player.command("export")).text


async def test_each_theme_and_colouring_changes_the_picture(arena):
    player = arena.player()
    await player.deal(WIN)
    pictures = set()
    for setting in [*({"theme": theme} for theme in THEMES), {"colours": "four"}]:
        assert "(saved)" in (await player.command("settings", **setting)).text
        pictures.add((await player.command("board")).attachments[0].data)
    assert len(pictures) == len(THEMES) + 1


@pytest.mark.parametrize("seed", range(6))
async def test_hidden_cards_change_nothing_that_a_player_gets(arena, seed):
    record = random_record(seed)
    rng = Random(seed)
    typos = [f"{rng.choice('w1234567')}{rng.choice('f1234567')}" for _ in range(8)]
    legal = {str(move).partition("x")[0] for move in record.end.view.legal_moves()}
    hidden = [card.code for pile in record.end.face_down for card in pile][:3]
    display = rng.choice(["picture", "text"])

    async def everything_shown(record):
        player = arena.player(name="Player")
        await player.command("settings", display=display)
        await player.deal(record)
        seen = [await player.type_moves(record.moves), await player.command("hint")]
        seen += [await player.command("find", card=card) for card in hidden]
        seen += [await player.command("move", moves=f"{card} 1x20") for card in hidden]
        seen += [await player.command("move", moves=typo) for typo in typos if typo not in legal]
        suggestions = await player.seat.autocomplete("move", moves="")
        return suggestions, [
            (
                re.sub(r"deal \w+", "", message.text),
                [(each.label, each.style, each.disabled) for each in message.buttons],
                [(each.data, each.description) for each in message.attachments],
            )
            for message in seen
        ]

    other = with_hidden_cards_shuffled(record, seed)
    assert other.deck != record.deck
    assert await everything_shown(other) == await everything_shown(record)
