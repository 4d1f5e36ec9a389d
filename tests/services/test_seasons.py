import asyncio
import csv
import io
from datetime import date

import pytest
from openpyxl import load_workbook

from bot.chat.drawing import drawn
from bot.chat.posts.dailies import season_post
from bot.engine.errors import Refusal
from bot.present.season import Season
from bot.present.targets import Reader
from bot.services.context import Visitor
from bot.services.league.exports import export_table, exportable
from bot.services.league.stats import stats_of
from bot.services.reading.months import read_month
from bot.storage.posts import Post, PostKind
from tests.arena import Clock
from tests.league import league

MARCH, APRIL = date(2027, 3, 1), date(2027, 4, 1)
SEASON_POSTS = "SELECT guild_id, subject FROM posts WHERE kind = 'season'"


async def test_a_season_is_frozen_once_after_its_last_hour_of_grace(database_url):
    async with league(database_url, Clock.at("2027-03-31T12:00Z")) as run:
        services = run.services
        await services.admin.set_channel(10, 100)
        for player in (1, 2, 3):
            await run.join(player, 10)
        first = await run.play(1)
        await run.play(2, home=30)
        text = drawn(await Season().screen(Reader(services, Visitor(2, "P2", 10)))).text
        assert "**March 2027 season** · last day\nYou are **2nd**, 370 points behind P1." in text
        text = drawn(await Season().screen(Reader(services, Visitor(1, "P1", 10)))).text
        assert "You are **1st**, 370 points ahead of P2." in text

        await run.go_to("2027-04-01T00:30Z")
        await run.play(3, day="2027-03-31")
        await run.play(2)
        assert not (await services.seasons.season(1, 10, MARCH)).final
        run.clock.now = Clock.at("2027-04-01T01:00Z").now
        await services.challenges.settle_ended()
        await asyncio.gather(services.seasons.close_ended(), services.seasons.close_ended())
        assert await run.query(SEASON_POSTS) == [{"guild_id": 10, "subject": "2027-03"}]

        await services.admin.set_void(10, 1, first, True)
        await run.join(3, 20)
        await services.keep_up()
        march = await services.seasons.season(2, 10, MARCH)
        table = [(each.place, each.player_id, each.points) for each in march.page.standings]
        assert (march.final, table) == (True, [(1, 1, 400), (1, 3, 400), (3, 2, 30)])
        assert (
            "**P1** and **P3** share the title"
            in (await season_post(services, Post(PostKind.SEASON, "2027-03", 10, 0, 0, 0))).text
        )
        assert await run.board(10, "month") == [(1, 2, 400)]
        assert (march.months, await services.seasons.months(20)) == ([MARCH, APRIL], [APRIL])
        assert [(await stats_of(run.context, p, 10)).seasons for p in (2, 3)] == [(), (MARCH,)]
        assert len(await run.query(SEASON_POSTS)) == 1


@pytest.mark.parametrize(
    "typed", ["2027-03", " 2027-3 ", "3/2027", "March", "mar 2027", "MARCH 2027", "２０２７－０３"]
)
def test_a_month_is_read_as_people_type_it(typed):
    assert read_month(typed, [date(2026, 3, 1), MARCH, APRIL, date(2027, 5, 1)]) == MARCH


@pytest.mark.parametrize("typed", ["2027", "ma", "June", "2027-13", "?"])
def test_a_month_that_is_unclear_or_has_no_season_is_refused(typed):
    with pytest.raises(Refusal, match="does not name one season"):
        read_month(typed, [MARCH, APRIL, date(2027, 5, 1)])


async def test_exports_hold_every_player_by_id_and_no_formula(sqlite_url):
    names = ["=1+1", "+SUM(A1)", " -2", "@cmd", 'a;=1,"b"', "山田　太郎"]
    async with league(sqlite_url) as run:
        for number, name in enumerate(names):
            await run.join(10**18 + number, 10, name=name)
            await run.play(10**18 + number, home=60 - number)
        await run.services.admin.set_hidden(10, Visitor(7, "Hidden"), True)
        await run.play(7)
        keys = [key for _, key in await exportable(run.context, 10)]
        assert keys == ["2027-03", "2027-03-01"]
        for key in keys:
            _, data = await export_table(run.services.challenges, 10, key, "csv")
            rows = list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
            assert [row["name"] for row in rows] == [
                *("'=1+1", "'+SUM(A1)", "' -2", "'@cmd", 'a;\'=1,"b"', "山田　太郎")
            ]
            assert [(row["place"], row["user_id"], row["points"]) for row in rows] == [
                (str(n + 1), str(10**18 + n), str(60 - n)) for n in range(len(names))
            ]
        (daily, *_) = await run.query("SELECT id FROM challenges")
        for key in ("2026-01", "2026-01-01", "9" * 19, str(daily["id"]), "cup", "0001-01"):
            with pytest.raises(Refusal):
                await export_table(run.services.challenges, 10, key, "csv")


async def test_an_xlsx_export_keeps_ids_and_names_as_text_and_figures_as_numbers(sqlite_url):
    names = ["007", "1/2", "=1+1", "TRUE", "a;b,c", "https://a.example", "山田　太郎"]
    names += ["-Ann-", "<r>Tom & Jerry</r>"]
    async with league(sqlite_url) as run:
        for number, name in enumerate(names):
            await run.join(10**18 + number, 10, name=name)
            await run.play(10**18 + number, home=60 - number)
        name, data = await export_table(run.services.challenges, 10, "2027-03", "xlsx")
        with pytest.raises(Refusal):
            await export_table(run.services.challenges, 10, "2027-03", "pdf")
    header, *rows = load_workbook(io.BytesIO(data)).active.rows
    columns = {top.value: cells for top, *cells in zip(header, *rows, strict=True)}
    values = {column: [cell.value for cell in cells] for column, cells in columns.items()}
    assert name == "season-2027-03.xlsx" and values["name"] == names
    assert values["user_id"] == [str(10**18 + number) for number in range(len(names))]
    assert values["points"] == list(range(60, 60 - len(names), -1))
    assert values["seconds"] == [None] * len(names), "these games' times were never noted"
    texts = columns["name"] + columns["user_id"]
    assert {(cell.data_type, cell.number_format) for cell in texts} == {("s", "@")}
