"""What a server's admins decide. Nothing here reaches another server."""

from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.language import _
from bot.language.catalogue import LANGUAGES
from bot.services.calendar import ONE_DAY
from bot.services.context import Context, Visitor, first_id_at
from bot.services.errors import check_choices
from bot.services.league.leaderboards import refresh_totals
from bot.services.league.seasons import appoint_champions
from bot.services.posting.setup import Setup, read_setup, redirect_posts
from bot.services.reading.zones import parse_zone
from bot.services.titles import challenge_title
from bot.storage import activity, effort, posts, results, role_holders, servers
from bot.storage.challenges import Kind
from bot.storage.db.database import Session
from bot.storage.effort import Effort
from bot.storage.posts import PostKind
from bot.storage.results import Result
from bot.storage.servers import Server

_SETTINGS = {
    **dict.fromkeys(("private_boards", "members_race"), (True, False)),
    **dict.fromkeys(("channel_id", "ping_role_id", "zone")),
    "post_hour": (None, *range(24)),
    "language": ("", *LANGUAGES),
}


class Ruling(NamedTuple):
    result: Result
    void: bool

    @property
    def is_final(self) -> bool:
        """Whether its table is frozen. A daily's never is."""
        return self.result.settled and not self.result.day


class Activity(NamedTuple):
    """How many of a server's players did each of these in one week."""

    played: int
    began_a_lesson: int
    came_back: int
    """Began a game or a lesson on a later day than their first."""


class Admin:
    def __init__(self, context: Context) -> None:
        self.context = context

    async def server(self, guild_id: int) -> Server:
        """The server's settings; the defaults if none are stored."""
        return await self.context.read(servers.get, guild_id)

    async def setup(self, guild_id: int) -> Setup:
        """The server's settings, when its posts are due, and each that is stuck or has failed."""
        return await self.context.write(read_setup, self.context, guild_id)

    async def activity(self, guild_id: int) -> list[Activity]:
        """This week's, from Monday, and then last week's."""
        calendar, today, weeks = self.context.calendar, self.context.today(), []
        for weeks_ago in (0, 1):
            monday = today - (today.weekday() + 7 * weeks_ago) * ONE_DAY
            ids = (first_id_at(calendar.start(day)) for day in (monday, monday + 7 * ONE_DAY))
            rows = await self.context.read(activity.begun_between, guild_id, *ids)
            played, learned = (
                sum(bool(row[each]) for row in rows) for each in ("games", "lessons")
            )
            back = sum(calendar.day(row["latest"]) > calendar.day(row["earliest"]) for row in rows)
            weeks.append(Activity(played, learned, back))
        return weeks

    async def change(self, guild_id: int, **settings: object) -> Setup:
        """Store what admins may set. Posts that are not out yet follow a new channel or hour."""
        check_choices(_SETTINGS, **settings)
        if settings.get("zone", "") != "":
            settings["zone"] = parse_zone(str(settings["zone"])).key
        async with self.context.database.transaction() as db:
            await servers.update(db, guild_id, **settings)
            await redirect_posts(db, self.context, guild_id)
            return await read_setup(db, self.context, guild_id)

    async def set_channel(self, guild_id: int, channel_id: int | None) -> Setup:
        """Choose where the daily post goes, or stop it with None."""
        return await self.change(guild_id, channel_id=channel_id)

    async def set_champion_role(self, guild_id: int, role_id: int | None) -> bool:
        """Choose the champion's role, or none, and have the former one taken back.

        Returns whether the server has a champion, who then gets the new role at once.
        """
        async with self.context.database.transaction() as db:
            await servers.update(db, guild_id, champion_role_id=role_id)
            has_champion = await appoint_champions(db, guild_id)
            # A move that is stuck would otherwise wait for its next try.
            await posts.remove(db, PostKind.ROLE, "", guild_id)
        return has_champion

    async def leave(self, guild_id: int) -> None:
        """The bot has been removed from the server: stop its daily post and champion's role.

        Posts of contests stay queued, since an admin may be about to invite the bot again.
        """
        await self.set_channel(guild_id, None)
        async with self.context.database.transaction() as db:
            await servers.update(db, guild_id, champion_role_id=None)
            await role_holders.forget_server(db, guild_id)
            await posts.remove(db, PostKind.ROLE, "", guild_id)

    async def set_hidden(self, guild_id: int, player: Visitor, hidden: bool) -> bool:
        """Leave a player off the server's boards, or stop that. Returns whether they are now on.

        A player who has never played a daily in the server stays off them until they do.
        """
        async with self.context.acting_for(player) as db:
            await servers.set_hidden(db, guild_id, player.id, hidden)
            await refresh_totals(db, player.id, self.context.today())
            return not hidden and await servers.has_joined(db, guild_id, player.id)

    async def rulings(self, guild_id: int, player_id: int) -> list[Ruling]:
        """The player's results that count in this server, latest first."""
        return await self.context.read(_rulings, guild_id, player_id)

    async def effort(self, guild_id: int, player_id: int, game_id: int) -> tuple[Result, Effort]:
        """One of the player's `rulings`, with how it was played. Refuses any other game."""
        result = _pick(await self.rulings(guild_id, player_id), game_id).result
        return result, await self.context.read(effort.of_game, player_id, game_id)

    async def set_void(self, guild_id: int, player_id: int, game_id: int, void: bool) -> Result:
        """Stop counting a result in the server, or count it again. Refuses a final table's."""
        async with self.context.locking(player_id) as db:
            ruling = _pick(await _rulings(db, guild_id, player_id), game_id)
            if ruling.is_final:
                raise Refusal(
                    _(
                        "The table of {title} is final, and can't be changed",
                        title=challenge_title(ruling.result),
                    )
                )
            await servers.set_void(db, guild_id, game_id, void)
            await refresh_totals(db, player_id, self.context.today())
        return ruling.result


def _pick(rulings: list[Ruling], game_id: int) -> Ruling:
    for ruling in rulings:
        if ruling.result.game_id == game_id:
            return ruling
    raise Refusal(_("That is not one of this player's results in this server"))


async def _rulings(db: Session, guild_id: int, player_id: int) -> list[Ruling]:
    member = await servers.has_joined(db, guild_id, player_id)
    voids = await servers.voids(db, player_id)
    return [
        Ruling(result, (guild_id, result.game_id) in voids)
        for result in await results.ranked(db, player_id)
        if (member if result.day else result.guild_id == guild_id)
        # An admin may be the rival, who must not learn the score to beat. A race is too short.
        and (result.kind not in (Kind.DUEL, Kind.RACE) or result.settled)
    ]
