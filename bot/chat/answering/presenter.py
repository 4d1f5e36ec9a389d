"""Turns a `Screen` into what discord.py sends: a picture or words, and stateless components."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from io import BytesIO
from typing import NamedTuple, TypeVar

import discord
from discord import ButtonStyle, ComponentType, ui

from bot.chat.answering.delivery import NO_UPLOADS
from bot.chat.internals import Json, RawView
from bot.chat.markup import lines, spoken
from bot.chat.screen import Button, Download, Menu, Question, Screen
from bot.language import N_, _, current_language
from bot.present.screen import Picture
from bot.present.text import clipped
from bot.render.looks import Look
from bot.services.shared_work import SharedWork
from bot.storage.players import Player

CONTENT_LIMIT = 2000
LABEL_LIMIT, OPTION_LIMIT, PLACEHOLDER_LIMIT = 80, 100, 150
NO_FILES = N_(
    "-# Shown as text, because I may not attach files here (the Attach Files permission)."
)
# Drawing mostly holds the interpreter's lock, so more threads would only slow the event loop.
DRAWING_THREADS = 2
# About 7 MB: the last few positions of twenty races.
PICTURES_KEPT = 150


def _row(row: list[Button] | Menu, say: Callable[[str], str]) -> list[Json]:
    """`say` fits each label to the player's display."""
    return [_menu(row, say)] if isinstance(row, Menu) else [_button(each, say) for each in row]


def _button(button: Button, say: Callable[[str], str]) -> Json:
    return {
        "type": ComponentType.button.value,
        "style": button.style.value,
        "label": clipped(say(button.label), LABEL_LIMIT),
        "url" if button.style is ButtonStyle.link else "custom_id": button.action,
        "disabled": not button.enabled,
    }


def _menu(menu: Menu, say: Callable[[str], str]) -> Json:
    options = [
        {"label": clipped(say(label), OPTION_LIMIT), "value": value}
        | ({"description": clipped(note, OPTION_LIMIT)} if note else {})
        for label, value, note in menu.options
    ]
    return {
        "type": ComponentType.select.value,
        "custom_id": menu.action,
        "placeholder": clipped(menu.placeholder, PLACEHOLDER_LIMIT),
        "options": options,
    }


class Presented(NamedTuple):
    content: str
    view: ui.View
    download: Download | None
    pings: tuple[int, ...] = ()
    role_pings: tuple[int, ...] = ()

    @property
    def mentions(self) -> discord.AllowedMentions:
        """Allows the screen's own pings, and no others."""
        return discord.AllowedMentions(
            everyone=False,
            users=[discord.Object(each) for each in self.pings],
            roles=[discord.Object(each) for each in self.role_pings],
            replied_user=False,
        )

    @property
    def pinged(self) -> list[str]:
        """The allowed pings, as they are written in a message."""
        return [f"<@{each}>" for each in self.pings] + [f"<@&{each}>" for each in self.role_pings]

    def as_new(self) -> Json:
        """The arguments with which discord.py sends this. Call it again for each try."""
        return self._arguments() | {"files": self.files()}

    def as_edit(self) -> Json:
        """The arguments with which discord.py edits a message into this."""
        return self._arguments() | {"attachments": self.files()}

    def _arguments(self) -> Json:
        return {"content": self.content, "view": self.view, "allowed_mentions": self.mentions}

    def files(self) -> list[discord.File]:
        """Made anew for each try, since sending uses a file up."""
        if not self.download:
            return []
        name, data, alt = self.download
        return [discord.File(BytesIO(data), name, description=alt)]


_Result = TypeVar("_Result")
Delivery = Callable[[Presented], Awaitable[_Result]]


class Presenter:
    def __init__(self) -> None:
        self._drawing = ThreadPoolExecutor(DRAWING_THREADS, "drawing")
        self._shared = SharedWork(PICTURES_KEPT)

    async def present(self, screen: Screen, player: Player, may_attach: bool) -> Presented:
        in_words = player.display == "text"
        say = spoken if in_words else str
        text, download, picture, ending = screen.text, screen.download, screen.picture, ""
        if picture and (in_words or not may_attach):
            ending = lines(picture.words and picture.words(), None if in_words else _(NO_FILES))
            if screen.notice and len(ending + say(text)) < CONTENT_LIMIT:
                text = text.replace(f"\n{screen.notice}", "")
                ending = lines(ending, say(screen.notice))
        elif picture:
            data = await self._drawn(picture, Look(player.theme, player.colours))
            download = Download(picture.name, data, picture.alt)
        content = lines(clipped(say(text), CONTENT_LIMIT - len(ending) - 1), ending)
        view = RawView([_row(row, say) for row in screen.rows if row])
        return Presented(content, view, download, screen.pings, screen.role_pings)

    async def show(
        self, screen: Screen, player: Player, may_attach: bool, by: Delivery[_Result]
    ) -> _Result:
        """Deliver the screen, and again without its picture if uploads are refused."""
        shown = await self.present(screen, player, may_attach)
        try:
            return await by(shown)
        except discord.HTTPException as error:
            if error.code not in NO_UPLOADS or not (screen.picture and shown.download):
                raise
        return await by(await self.present(screen, player, False))

    async def _drawn(self, picture: Picture, look: Look) -> bytes:
        def draw() -> Awaitable[bytes]:
            loop = asyncio.get_running_loop()
            return loop.run_in_executor(self._drawing, copy_context().run, picture.draw, look)

        if picture.key is None:
            return await draw()
        return await self._shared.result((picture.key, look, current_language()), draw)

    def close(self) -> None:
        self._drawing.shutdown(cancel_futures=True)


def modal_for(question: Question) -> ui.Modal:
    modal = ui.Modal(title=question.title, custom_id=question.action)
    box: ui.TextInput[ui.Modal] = ui.TextInput(
        custom_id="text",
        placeholder=question.example,
        default=question.value[: question.max_length] or None,
        max_length=question.max_length,
        style=discord.TextStyle.long if question.long else discord.TextStyle.short,
    )
    modal.add_item(ui.Label(text=question.label, component=box))
    modal.stop()
    return modal
