"""A server's tables as files for a spreadsheet."""

import asyncio
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date

from bot.engine.errors import Refusal, quoted
from bot.language import _, format_date
from bot.services.calendar import ONE_DAY, month_key, month_start
from bot.services.challenges.challenges import Challenges
from bot.services.context import Context
from bot.services.errors import check_choices
from bot.services.league.dailies import Dailies, game_of
from bot.services.league.daily_days import current_day
from bot.services.league.seasons import Seasons
from bot.services.league.sheets import Sheet, as_csv, as_xlsx
from bot.storage import challenges, effort, seasons
from bot.storage.challenges import Kind
from bot.storage.effort import Effort
from bot.storage.standings import Standing

DAYS_SUGGESTED = 31
_EVERY_ROW = 2**31 - 1
# A spreadsheet rounds a CSV's id of 18 digits, so the mention repeats it as text.
_WHO = ("place", "user_id", "mention", "name", "username")
_HOW = ("seconds", "presses", "typed_in_one_batch")
CSV, XLSX = "csv", "xlsx"
_WRITERS = {CSV: as_csv, XLSX: as_xlsx}


async def exportable(context: Context, guild_id: int) -> list[tuple[str, str]]:
    """The name and the key of the server's seasons, its competitions, and the recent days."""
    months = await Seasons(context).months(guild_id)
    async with context.database.reading() as db:
        today, first = await current_day(db, context), await challenges.first_day(db)
        competitions = await challenges.competitions(db, guild_id, 0)
    days = (today - back * ONE_DAY for back in range(DAYS_SUGGESTED))
    return [
        *(
            (_("Season: {month}", month=format_date(month, "LLLL y")), month_key(month))
            for month in reversed(months)
        ),
        *(
            (
                _(
                    "Competition: {name}, {day}",
                    name=each.title,
                    day=_start(context, each.opens_at),
                ),
                str(each.id),
            )
            for each in competitions
        ),
        *((_("Day: {day}", day=day), str(day)) for day in days if str(day) >= first),
    ]


async def export_table(
    service: Challenges, guild_id: int, key: str, file_format: str
) -> tuple[str, bytes]:
    """The file name and the contents of one table, with a row for every player in it.

    `key` is a month (`2027-03`), a day (`2027-03-05`) or a competition's id. Refuses any other,
    and a competition of another server. Column names are in English, for programs to read.
    """
    check_choices({"format": _WRITERS}, format=file_format)
    key = key.strip()
    if month := _parsed(month_start, key):
        sheet = await _season(service.context, guild_id, month)
    elif day := _parsed(date.fromisoformat, key):
        sheet = await _day(service, guild_id, day)
    else:
        sheet = await _competition(service, guild_id, key)
    return f"{sheet.name}.{file_format}", await asyncio.to_thread(_WRITERS[file_format], sheet)


async def _season(context: Context, guild_id: int, month: date) -> Sheet:
    if month not in await Seasons(context).months(guild_id):
        raise Refusal(_("This server has no season for that month"))
    table, key = await Seasons(context).table(guild_id, month, _EVERY_ROW), month_key(month)
    async with context.database.reading() as db:
        frozen = await seasons.is_frozen(db, guild_id, key)
        efforts = await effort.in_season(db, guild_id, key, frozen, _ids(table))
    return Sheet(f"season-{key}", (*_WHO, "points", "wins", "days", *_HOW), _rows(table, efforts))


async def _day(service: Challenges, guild_id: int, day: date) -> Sheet:
    tables, rows = await Dailies(service.context, service).tables(guild_id, day), []
    if not tables:
        raise Refusal(_("There was no daily on that day"))
    async with service.context.database.reading() as db:
        for daily, table in tables:
            efforts = await effort.in_challenge(db, guild_id, daily.id, _ids(table))
            rows += [row | {"game": game_of(daily)} for row in _rows(table, efforts)]
    columns = ("game", *_WHO, "points", "wins", "home", "moves", "slips", *_HOW)
    return Sheet(f"day-{day}", columns, rows)


async def _competition(service: Challenges, guild_id: int, key: str) -> Sheet:
    context = service.context
    found = await context.read(challenges.get, int(key)) if _is_id(key) else None
    if not found or found.kind != Kind.COMPETITION or found.guild_id != guild_id:
        raise Refusal(
            _(
                "{text} is no table of this server. Pick a suggestion, or type a month like "
                "2027-03 or a day like 2027-03-05",
                text=quoted(key),
            )
        )
    table = (await service.table(found.id)).standings
    efforts = await context.read(effort.in_challenge, guild_id, found.id, _ids(table))
    columns = (*_WHO, *(("solved", "slips") if found.puzzle else ("home",)), "moves", *_HOW)
    # Last, so that a spreadsheet which reads the others by position keeps working.
    columns += ("solved_slips", "solved_moves", "home") if found.puzzle else ()
    return Sheet(f"competition-{_start(context, found.opens_at)}", columns, _rows(table, efforts))


def _parsed(parse: Callable[[str], date], key: str) -> date | None:
    with suppress(ValueError):
        return parse(key)
    return None


def _is_id(key: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,19}", key)) and int(key) < 2**63


def _start(context: Context, moment: int) -> str:
    return str(context.calendar.day(moment))


def _ids(table: list[Standing]) -> list[int]:
    return [each.player_id for each in table]


def _rows(table: list[Standing], efforts: dict[int, Effort]) -> list[dict[str, object]]:
    return [
        vars(each)
        | {"user_id": str(each.player_id), "mention": f"<@{each.player_id}>"}
        | (efforts[each.player_id]._asdict() if each.player_id in efforts else {})
        for each in table
    ]
