"""The way from Discord to the web board."""

from discord import ButtonStyle

from bot.chat.markup import lines
from bot.chat.screen import Button, Screen, action
from bot.language import _, ngettext


def link_screen(address: str, browsers: int) -> Screen:
    """Always private: the address signs a browser in as the player."""
    text = _(
        "Drag the cards in your browser: the same games, and you can switch at any move.\n"
        "-# The link signs a browser in as you for 30 days, so keep it to yourself. "
        "It works once, within 10 minutes."
    )
    signed_in = ngettext("{n} browser is signed in.", "{n} browsers are signed in.", browsers)
    rows = [
        [Button(_("Open the board"), address, ButtonStyle.link)],
        [Button(_("Sign out everywhere"), action("sign-out"))],
    ]
    return Screen(lines(text, f"-# {signed_in}" if browsers else None), rows)


def browser_note() -> str:
    """For a private board, which can be edited for only 15 minutes after its last press."""
    return "-# " + _("If you play in a browser, any button here brings this board up to date.")
