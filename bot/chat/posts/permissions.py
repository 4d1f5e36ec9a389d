"""What the bot needs to post and to give roles, checked without asking Discord."""

from collections.abc import Iterable

import discord

from bot.engine.errors import Refusal
from bot.language import N_, _
from bot.services.posting.problems import Cause, Obstacle

# Translators: these are Discord's names for permissions. Use the words of Discord's own settings.
_NAMES = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "connect": N_("Connect"),
}
INVITE_PERMISSIONS = discord.Permissions(**{flag: flag != "connect" for flag in _NAMES})
CAN_DO_WITHOUT = {"attach_files", "read_message_history", "connect"}
# With any of these, winning at solitaire would give power over other members.
POWERS = discord.Permissions.elevated() | discord.Permissions(
    mention_everyone=True,
    manage_nicknames=True,
    manage_events=True,
    mute_members=True,
    deafen_members=True,
    move_members=True,
    view_audit_log=True,
    pin_messages=True,
    bypass_slowmode=True,
)


def missing_flags(allowed: discord.Permissions, channel: object) -> list[str]:
    """The needed permissions that are not in `allowed`, by discord.py's names for them."""
    sending = "send_messages_in_threads" if isinstance(channel, discord.Thread) else "send_messages"
    # History is read only to see whether a post that seemed lost did arrive.
    needed = ["view_channel", sending, "attach_files", "read_message_history"]
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        # Discord shows a voice channel's history only to those who may connect to it.
        needed.append("connect")
    return [flag for flag in needed if not getattr(allowed, flag)]


def permission_names(flags: Iterable[str]) -> list[str]:
    return [_(_NAMES[flag]) for flag in flags]


def may_post_later(interaction: discord.Interaction[discord.Client]) -> bool:
    """Whether the bot can post in this channel by itself. A command works even where it can't."""
    if not (interaction.guild_id and interaction.is_guild_integration()):
        return False
    missing = set(missing_flags(interaction.app_permissions, interaction.channel))
    return missing <= CAN_DO_WITHOUT and not _is_shut_out(interaction.channel)


def obstacles_to_moving(role: discord.Role) -> list[Obstacle]:
    """Why Discord would not let the bot give or take this role."""
    me = role.guild.me
    if role.is_default() or role.managed:
        return [Obstacle(Cause.ROLE_MANAGED, str(role.id))]
    faults = {
        Cause.ROLE_PERMISSION: not me.guild_permissions.manage_roles,
        Cause.ROLE_ORDER: role >= me.top_role,
    }
    return [Obstacle(cause, str(role.id)) for cause, found in faults.items() if found]


def obstacles_to_giving(role: discord.Role | None) -> list[Obstacle]:
    """As `obstacles_to_moving`. Nor may the role give a power that ordinary members lack."""
    if role is None:
        return [Obstacle(Cause.ROLE_DELETED)]
    granted = role.permissions & ~role.guild.default_role.permissions
    # What a channel allows the role outweighs what it denies to everyone else.
    for channel in role.guild.channels:
        granted |= channel.overwrites_for(role).pair()[0]
    if (granted & POWERS).value and not role.managed:
        return [Obstacle(Cause.ROLE_POWERFUL, str(role.id))]
    return obstacles_to_moving(role)


def channels_opened_by(role: discord.Role) -> list[int]:
    """Those that the role's holders can view, and other members can't."""
    everyone = role.guild.default_role
    return [
        each.id
        for each in role.guild.channels
        if each.permissions_for(role).view_channel
        and not each.permissions_for(everyone).view_channel
    ]


def unseen_channels(guild: discord.Guild) -> int:
    """How many channels the bot can't view. Discord hides what a role may do in those."""
    channels = (each for each in guild.channels if not isinstance(each, discord.CategoryChannel))
    return sum(not each.permissions_for(guild.me).view_channel for each in channels)


def obstacles_to_pinging(role: discord.Role | None, channel_id: int | None) -> list[Obstacle]:
    """Why a post in the channel should not, or would not, notify the role's members."""
    if role is None:
        return [Obstacle(Cause.ROLE_DELETED)]
    if role.is_default():
        return [Obstacle(Cause.ROLE_EVERYONE)]
    me, channel = role.guild.me, role.guild.get_channel(channel_id or 0)
    allowed = channel.permissions_for(me) if channel else me.guild_permissions
    audible = role.mentionable or allowed.mention_everyone
    return [] if audible else [Obstacle(Cause.ROLE_SILENT, str(role.id))]


def obstacles_to_posting(guild: discord.Guild, channel_id: int) -> list[Obstacle]:
    """Why the daily post would not arrive in full."""
    channel = guild.get_channel(channel_id)
    if channel is None:
        return [Obstacle(Cause.CHANNEL_DELETED)]
    missing = missing_flags(channel.permissions_for(guild.me), channel)
    return [Obstacle(Cause.PERMISSIONS, " ".join(missing))] if missing else []


def _is_shut_out(channel: object) -> bool:
    """Discord tells the bot only of the private threads that it has been added to."""
    if not isinstance(channel, discord.Thread):
        return False
    return channel.is_private() and channel.guild.get_thread(channel.id) is None


def check_may_post(allowed: discord.Permissions, channel: object) -> None:
    if _is_shut_out(channel):
        raise Refusal(_("I am not in this private thread. Mention me here, then run this again"))
    if missing := permission_names(missing_flags(allowed, channel)):
        raise Refusal(
            _(
                "I can't post there without: {permissions}. Allow that for me under "
                "Edit Channel, Permissions, then run this again",
                permissions=", ".join(missing),
            )
        )
