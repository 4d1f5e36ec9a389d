"""What the bot needs in a channel that it posts to by itself."""

from collections.abc import Iterable

import discord

from bot.engine.errors import Refusal
from bot.language import N_, _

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
