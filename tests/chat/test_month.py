"""Two servers in different zones through March and its end, with restarts and an outage.

The clocks change on the 14th in New York, and on the 28th in Paris and in the bot's own zone.
Every expected figure is worked out here, from how each game went.
"""

import csv
import io
import re
from collections import defaultdict
from datetime import date, datetime, time, timedelta
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.arena import Arena, Clock, posts

LONDON, PARIS, NEW_YORK = map(ZoneInfo, ("Europe/London", "Europe/Paris", "America/New_York"))
FEBRUARY_28, APRIL_1 = date(2027, 2, 28), date(2027, 4, 1)
MARCH = [date(2027, 3, day) for day in range(1, 32)]
LOST_DAY, BACK_AT = date(2027, 3, 20), datetime(2027, 3, 21, 10, tzinfo=LONDON)
REMINDER_HOUR = 19
WIN = None
# The bot is woken at the hours of the posts and the reminder, and at least every five hours. On
# the nights when a month ends or its clocks change, it is also woken as results become final.
AT_NIGHT = ((1, LONDON), (2, LONDON))
BEFORE_PLAY = ((9, PARIS), (8, NEW_YORK))
AFTER_PLAY = ((REMINDER_HOUR, PARIS),)


class Server(NamedTuple):
    channel: object
    zone: ZoneInfo
    hour: int
    members: str
    champion: object
    pinged: set


class Result(NamedTuple):
    name: str
    day: date
    game: str
    points: int
    won: bool


def plays_on(day):
    """Who plays which daily, and how many moves of its solution. An odd number is left open."""
    if day == FEBRUARY_28:
        return [("B", "alternations", 40), ("A", "alternations", 20), ("C", "interchange", 10)]
    n, plays = day.day, []
    if n not in (3, 4, 10, 11, 17, 25, 26):
        plays.append(("A", "alternations", WIN if n % 2 else 20 + 2 * n))
    if n % 6 == 0:
        plays += [("B", "alternations", 61), ("B", "interchange", 90)]
    if n in (2, 14, 28, 29):
        plays += [("C", "puzzle", WIN), ("C", "interchange", 30)]
    if n in (2, 9, 21):
        plays.append(("D", "interchange", WIN))
    return plays


def table(results, best_days=None):
    """Each row's place, name and points."""
    days = defaultdict(lambda: {"puzzle": 0, "alternations": 0, "interchange": 0})
    for result in results:
        days[result.name, result.day][result.game] = result.points
    scores = defaultdict(list)
    for (name, _), day in days.items():
        scores[name].append(day["puzzle"] + max(day["alternations"], day["interchange"]))
    totals = {name: sum(sorted(each, reverse=True)[:best_days]) for name, each in scores.items()}
    return sorted(
        (1 + sum(other > points for other in totals.values()), name, points)
        for name, points in totals.items()
    )


def rows_of(text):
    found = re.findall(r"(\d)(?:st|nd|rd|th)\W+Player (\w)(?: \(you\))?\W+(\d[\d,]*)", text)
    return [(int(place), name, int(points.replace(",", ""))) for place, name, points in found]


def at(day, hour, zone):
    return datetime.combine(day, time(hour), zone).timestamp()


class Month:
    def __init__(self, arena):
        self.arena, self.discord = arena, arena.discord
        self.results, self.players = [], {}

    async def set_up(self):
        arena, discord = self.arena, self.discord
        far = discord.add_channel(discord.add_guild("Second server"), "general")
        for name, channel in zip("ABCD", (arena.channel, arena.channel, far, far), strict=True):
            self.players[name] = arena.player(channel, name=f"Player {name}", admin=name in "AD")
            # Nothing here looks at a board, and words cost less than a picture.
            await self.players[name].command("settings", display="text")
        self.paris = await self._server("A", arena.channel, PARIS, 9, "ABC", ping=True)
        self.new_york = await self._server("D", far, NEW_YORK, 8, "CD", ping=False)
        await self.players["B"].command("remind", hour=REMINDER_HOUR)
        await arena.player(user=self.players["C"].user).command("daily", game="interchange")
        for name in "AD":
            await self.players[name].command("settings", global_boards=True)

    async def _server(self, admin_name, channel, zone, hour, members, ping):
        admin, guild = self.players[admin_name], channel.guild
        champion = self.discord.add_role(guild, "Champion")
        regulars = self.discord.add_role(guild, "Regulars", mentionable=True)
        await self.discord.let_bot_manage_roles(guild)
        await admin.command("admin settings", hour=hour, zone=zone.key)
        await admin.command("admin channel")
        await admin.command("admin champion", role=champion)
        if ping:
            await admin.command("admin ping", role=regulars)
        return Server(channel, zone, hour, members, champion, {regulars.id} if ping else set())

    async def pass_hours(self, day, hours):
        for hour, zone in hours:
            await self.arena.wait(at(day, hour, zone) - self.arena.clock.now)

    async def play(self, day, name, game, moves):
        player = self.players[name]
        await player.command("daily", game=game)
        slips = int(game == "puzzle" and day.day == 14)
        if slips:
            await player.slip()
        home, made = await player.play_out(moves, resign=not (moves or 0) % 2)
        over_par = made - (await player.game()).row.par
        points = 400 - 60 * slips - over_par * (2 if game == "puzzle" else 1)
        self.results.append(Result(name, day, game, home if moves else points, not moves))

    def of(self, members, first, last):
        return [r for r in self.results if r.name in members and first <= r.day <= last]

    def season(self, server, last):
        return table(self.of(server.members, last.replace(day=1), last), 20)

    def holders(self, server):
        return {name for name, p in self.players.items() if p.user.id in server.champion.holders}


async def test_a_month_in_two_servers(database_url):
    clock = Clock.at("2027-02-28T01:00Z")
    async with Arena(database_url, clock=clock, DAILY_TIMEZONE=LONDON.key) as arena:
        arena.expect_pings = True
        month = Month(arena)
        await month.set_up()
        for day in (FEBRUARY_28, *MARCH):
            await live_through(month, day)
        await finish_after_midnight(month)

        assert (month.holders(month.paris), month.holders(month.new_york)) == ({"B"}, {"C"})
        await arena.restart()
        await month.pass_hours(APRIL_1, AT_NIGHT[:1])
        await arena.restart()
        await month.pass_hours(APRIL_1, AT_NIGHT + BEFORE_PLAY)
        assert (month.holders(month.paris), month.holders(month.new_york)) == ({"A"}, {"D"})
        for server, name in ((month.paris, "A"), (month.new_york, "D")):
            await check_tables(month, server, month.players[name])
            check_daily_posts(month, server)
            check_announcements(month, server)
        check_reminders(month)
        await check_stats(month)
        assert not await arena.query("SELECT * FROM posts")


async def live_through(month, day):
    arena = month.arena
    if day == LOST_DAY:
        await arena.stop()
        arena.clock.now = BACK_AT.timestamp()
        await arena.start()
        return
    await month.pass_hours(day, AT_NIGHT * (day.day in (1, 28, 29)) + BEFORE_PLAY)
    for play in plays_on(day):
        await month.play(day, *play)
    if day.day == 10:
        await duel(arena, month.players["A"], month.players["B"])
    if day.day in (6, 14):
        await arena.restart()
    if day == date(2027, 3, 28):
        for period, first, best in (("today", day, 1), ("week", day - timedelta(6), 5)):
            board = await month.players["A"].command("leaderboard", period=period)
            assert rows_of(board.text) == table(month.of("ABC", first, day), best)
    await month.pass_hours(day, AFTER_PLAY)


async def duel(arena, host, guest):
    """It earns no points, keeps no streak, and stops no reminder."""
    card = await host.command("duel", opponent=guest.user)
    await guest.press("Accept", card)
    await guest.play_out()
    await arena.tick()
    await host.press("Play", arena.discord.current(card))
    await host.play_out(10)


async def finish_after_midnight(month):
    """D takes New York's title with a game that is begun on the 31st and won on the 1st."""
    last, player = MARCH[-1], month.players["D"]
    await player.command("daily", game="alternations")
    await month.arena.wait_until("2027-04-01T00:20+01:00")
    assert "last games are being finished" in (await player.command("season", month="mar")).text
    await month.play(last, "D", "alternations", WIN)


async def check_tables(month, server, admin):
    final = month.season(server, MARCH[-1])
    assert not rows_of((await admin.command("season")).text)
    assert rows_of((await admin.press("March 2027")).text) == final
    assert rows_of((await admin.press("February 2027")).text) == month.season(server, FEBRUARY_28)
    (file,) = (await admin.command("admin export", table="2027-03", format="csv")).attachments
    rows = csv.DictReader(io.StringIO(file.data.decode("utf-8-sig")))
    assert [(int(row["place"]), int(row["user_id"]), int(row["points"])) for row in rows] == [
        (place, month.players[name].user.id, points) for place, name, points in final
    ]
    for scope, members in (("server", server.members), ("global", "AD")):
        board = await admin.command("leaderboard", period="all", scope=scope)
        assert rows_of(board.text) == table(month.of(members, FEBRUARY_28, APRIL_1))


def check_daily_posts(month, server):
    days = [day for day in (FEBRUARY_28, *MARCH, APRIL_1) if day != LOST_DAY]
    daily = [post for post in posts(server.channel) if post.text.startswith("## Daily")]
    for day, post in zip(days, daily, strict=True):
        assert post.text.startswith(f"## Daily #{(day - FEBRUARY_28).days + 1} ")
        earliest = BACK_AT.timestamp() if day > LOST_DAY else 0
        assert post.created_at == max(at(day, server.hour, server.zone), earliest)
        assert post.pings == server.pinged
        if day == APRIL_1:
            continue
        assert rows_of(post.text) == month.season(server, day)
        for heading in ("**Puzzle** · ", "**Whole deals** · "):
            that_day = month.of(server.members, day, day)
            results = [r for r in that_day if (r.game == "puzzle") == ("Puzzle" in heading)]
            count = f"{len(results)} played, {sum(r.won for r in results)} "
            assert not results or heading + count in post.text, day
            assert results or heading not in post.text, day
    others = [message for message in server.channel.messages if message not in daily]
    # The duel pings its guest, then its host on acceptance, and then the guest who is waiting.
    pinged = [month.players[name].user.id for name in "BAB"] if server is month.paris else []
    assert [user_id for message in others for user_id in message.pings] == pinged


def check_announcements(month, server):
    announcements = [post for post in posts(server.channel) if "season is over" in post.text]
    for last, post in zip((FEBRUARY_28, MARCH[-1]), announcements, strict=True):
        final = month.season(server, last)
        assert f"The {last:%B} 2027 season is over" in post.text
        assert f"**Player {final[0][1]}** is the champion" in post.text
        assert rows_of(post.text) == final
        assert f"1st Player {final[0][1]}" in post.attachments[0].description


def check_reminders(month):
    played = {result.day for result in month.results if result.name == "B"}
    owed = [at(day, REMINDER_HOUR, PARIS) for day in MARCH if day not in {*played, LOST_DAY}]
    for name, player in month.players.items():
        sent = [message.created_at for message in posts(month.discord.dm_of(player.user))]
        assert sent == (owed if name == "B" else [])


async def check_stats(month):
    titles = {"A": "March", "B": "February", "C": "February", "D": "March"}
    for name, player in month.players.items():
        assert f"1 title: {titles[name]} 2027 champion" in (await player.command("stats")).text
    # A missed two days in a row from the 10th and the 25th. Between those they missed the 17th,
    # and the bot was down on the 20th.
    assert "Daily streak 5 (best 11)" in (await month.players["A"].command("stats")).text
