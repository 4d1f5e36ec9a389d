"""A server's members, and the roles that the bot gives and takes."""

from bot.playground.stand_in.errors import Refused
from bot.playground.stand_in.world import Guild, Json, Permission, User, World


class Members:
    def __init__(self, world: World) -> None:
        self._world = world

    def guild(self, guild_id: int) -> Json:
        """Over REST, a server comes with its roles but without its channels and members."""
        left_out = ("members", "channels", "threads", "member_count")
        return {k: v for k, v in self._guild(guild_id).payload().items() if k not in left_out}

    def get(self, guild_id: int, user_id: int) -> Json:
        guild = self._guild(guild_id)
        return guild.member_payload(self._member(guild, user_id))

    def set_role(
        self, guild_id: int, user_id: int, role_id: int, held: bool, reason: str | None
    ) -> None:
        guild = self._guild(guild_id)
        if not guild.bot_role.permissions & Permission.manage_roles:
            raise Refused(50013, "manage_roles")
        self._member(guild, user_id)
        role = guild.roles.get(role_id)
        if role is None:
            raise Refused(10011)
        if role is guild.everyone:
            raise Refused(50028)
        if role.managed or role.position >= guild.bot_role.position:
            raise Refused(50013, "the role is managed, or not below the bot's own")
        (role.holders.add if held else role.holders.discard)(user_id)
        guild.audit_log.append(reason)

    def _guild(self, guild_id: int) -> Guild:
        guild = self._world.guilds.get(guild_id)
        if guild is None or not guild.has_bot:
            raise Refused(10004)
        return guild

    def _member(self, guild: Guild, user_id: int) -> User:
        if user_id not in self._world.users or user_id in guild.departed:
            raise Refused(10007)
        return self._world.users[user_id]
