"""What the bot needs in a channel that it posts to by itself."""

import discord

from bot.engine.errors import Refusal

# History is read only to see whether a post that seemed lost did arrive.
_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
_IN_THREADS = {"send_messages_in_threads": "Send Messages in Threads"}
INVITE_PERMISSIONS = discord.Permissions(**dict.fromkeys(_NEEDED | _IN_THREADS, True))
# Without these a post goes out all the same, as text.
OPTIONAL = ("Attach Files", "Read Message History")


def missing_permissions(allowed: discord.Permissions, channel: object) -> list[str]:
    needed = dict(_NEEDED)
    if isinstance(channel, discord.Thread):
        del needed["send_messages"]
        needed |= _IN_THREADS
    return [name for flag, name in needed.items() if not getattr(allowed, flag)]


def check_may_post(allowed: discord.Permissions, channel: object) -> None:
    if missing := missing_permissions(allowed, channel):
        raise Refusal(
            f"I can't post there without: {', '.join(missing)}. Allow that for me under "
            "Edit Channel, Permissions, then run this again"
        )
