"""What an admin sees of how a result was played, and what a late ruling does."""

import csv
import io

from openpyxl import load_workbook

from bot.services.calendar import DAY
from tests.arena import Arena, Clock

HOW = ("seconds", "presses", "typed_in_one_batch")


async def ruling(admin, command, player, **options):
    *_, (_name, earliest) = await admin.seat.autocomplete(command, player=player.user, result="")
    return await admin.command(command, player=player.user, result=earliest, **options)


async def exported(admin, table):
    (file,) = (await admin.command("admin export", table=table, format="csv")).attachments
    return list(csv.DictReader(io.StringIO(file.data.decode("utf-8-sig"))))


async def test_an_admin_can_tell_a_pasted_line_from_a_played_one_and_both_rank_alike(arenas):
    admin = arenas.player(admin=True)
    paster, thinker, idler = (arenas.player(name=name) for name in ("Paster", "Thinker", "Idler"))
    for player in (paster, thinker):
        await player.command("daily", game="puzzle")
    await idler.command("daily", game="interchange")
    arenas.clock.now += 4
    _, par = await paster.play_out()
    await idler.command("settings", autoplay=False)
    for moves in ("d d d", "d"):
        await idler.command("move", moves=moves)
    for _ in range(par):
        arenas.clock.now += 60
        await thinker.play_out(1, resign=False)

    shown = await ruling(admin, "admin record", paster)
    assert (
        "0:00:04 from opening it to the last press · 1 press\n⌨️ It was typed in one" in shown.text
    )
    assert not shown.attachments
    shown = await ruling(admin, "admin record", thinker)
    assert (
        f"0:{par:02}:04 from opening it to the last press · {par} presses\nNo batch" in shown.text
    )
    await arenas.wait(DAY)
    shown = await ruling(admin, "admin record", idler)
    assert (
        "2 presses\n⌨️ The longest typed batch played 3 moves." in shown.text and shown.attachments
    )
    for table in ("2027-03-01", "2027-03"):
        rows = await exported(admin, table)
        assert {row["name"]: [int(row[each]) for each in HOW] for row in rows} == {
            "Paster": [4, 1, 1],
            "Thinker": [60 * par + 4, par, 0],
            "Idler": [4, 2, 0],
        }
        assert [row["place"] for row in rows[:2]] == ["1", "1"]
    assert ",".join(rows[0]).startswith("place,user_id,mention,name,username,points,wins,days,")


async def test_a_competitions_export_adds_up_its_games_in_either_format(arena):
    admin, player = arena.player(admin=True), arena.player(name="007")
    card = await admin.command("competition create", name="Cup", deals=2, puzzle=True)
    for seconds in (10, 20):
        await player.press("Join and play", card)
        arena.clock.now += seconds
        await player.play_out()
    (row,) = await exported(admin, "Cup")
    assert [row[each] for each in HOW] == ["30", "2", "2"]
    (file,) = (await admin.command("admin export", table="Cup")).attachments
    assert file.filename == "competition-2027-03-01.xlsx"
    header, cells = load_workbook(io.BytesIO(file.data)).active.values
    assert dict(zip(header, map(str, cells), strict=True)) == row


async def test_a_ruling_after_the_seasons_end_says_so_and_leaves_table_and_calendar(sqlite_url):
    async with Arena(sqlite_url, clock=Clock.at("2027-03-31T12:00Z")) as arena:
        admin, kept, voided = arena.player(admin=True), arena.player(), arena.player()
        for player in (kept, voided):
            await player.command("daily", game="puzzle")
            await player.play_out()
        assert "no longer counts" in (await ruling(admin, "admin void", voided)).text
        await arena.wait(DAY)
        late = [await ruling(admin, "admin void", kept)]
        late.append(await ruling(admin, "admin void", voided, undo=True))
        for answer in late:
            assert "March 2027 season has ended" in answer.text and "counts" not in answer.text
        for player, calendar in ((kept, "31 Mar: 400"), (voided, "no points")):
            season = await player.command("season", month="2027-03")
            assert "**Player 2** is the champion" in season.text and "Player 3" not in season.text
            assert calendar in season.attachments[0].description
        board = await admin.command("leaderboard", period="all")
        assert "Player 3" in board.text and "Player 2" not in board.text


async def test_void_offers_only_what_it_can_do_and_words_a_puzzle_as_one(arena):
    async def offered(command, **options):
        found = await admin.seat.autocomplete(command, player=admin.user, **options, result="")
        return [name for name, _value in found]

    admin, rival = arena.player(admin=True), arena.player()
    duel = await admin.command("duel", opponent=rival.user, puzzle=True)
    await rival.press("Accept", duel)
    await rival.play_out()
    await admin.press("Play", arena.discord.current(duel))
    await admin.play_out()
    card = await admin.command("competition create", name="Cup", deals=2, puzzle=True, length="1h")
    await admin.press("Join and play", card)
    await admin.play_out(1)
    await admin.press("Join and play", card)
    await admin.slip()
    _, moves = await admin.play_out()
    second, first = await offered("admin void")
    assert second == f"Cup, puzzle 2 · Alternations · solved, 1 slip, {moves} moves"
    assert first == "Cup · Alternations · not solved, no slips, 1 move"
    await admin.command("admin void", player=admin.user, result=first)
    assert await offered("admin void", undo=True) == [f"{first} (void)"]
    arena.expect_pings = True
    await arena.wait(DAY)
    assert not await offered("admin void") and len(await offered("admin record")) == 3
