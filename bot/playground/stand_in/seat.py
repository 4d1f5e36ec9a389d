"""One person in one channel, doing only what Discord's app would let them do."""

import asyncio
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from bot.playground.stand_in.commands import GUILD_INSTALL, USER_INSTALL, VALUE_TYPES, Command
from bot.playground.stand_in.errors import Impossible
from bot.playground.stand_in.interactions import Answer, Kind
from bot.playground.stand_in.invocation import command_data
from bot.playground.stand_in.messages import (
    BUTTON,
    LABEL,
    STRING_SELECT,
    TEXT_INPUT,
    Button,
    Message,
    Modal,
    Origin,
    TextInput,
)
from bot.playground.stand_in.world import (
    DEFAULT_LOCALE,
    EVERYONE,
    Channel,
    ChannelType,
    Json,
    Permission,
    User,
)

if TYPE_CHECKING:
    from bot.playground.stand_in.server import StandIn


class Seat:
    """Each action raises `Impossible` if it could not be done, and `NoAnswer` if it is ignored."""

    def __init__(
        self,
        discord: "StandIn",
        user: User,
        channel: Channel,
        admin: bool,
        locale: str = DEFAULT_LOCALE,
    ) -> None:
        self._discord = discord
        self.user = user
        self.channel = channel
        self.permissions = EVERYONE | Permission.manage_guild if admin else EVERYONE
        self.locale = locale
        self._shown_picked: dict[tuple[int, str], tuple[list[str], int]] = {}
        """For each message and select: what was last picked, and the message's edits by then."""

    def commands(self) -> list[Command]:
        """What the command picker offers here."""
        runnable = self._discord.commands.runnable.values()
        return [each for each in runnable if not each.why_hidden(self.channel, self.permissions)]

    def messages(self) -> list[Message]:
        return [message for message in self.channel.messages if message.is_visible_to(self.user)]

    async def command(self, name: str, /, **options: object) -> Answer:
        """Run a slash command. A choice is given by its value or by its name."""
        return await self._invoke(name, options, None)

    async def autocomplete(self, name: str, /, **options: object) -> list[tuple[str, object]]:
        """The suggestions for the last option given."""
        if not options:
            raise Impossible("Autocomplete needs an option to complete.")
        return (await self._invoke(name, options, list(options)[-1])).choices

    async def press(self, message: Message, button: str) -> Answer:
        """Press by exact label, else by custom_id, else by a unique part of a label."""
        found = _find_button(message, button)
        if found.disabled or found.custom_id is None:
            raise Impossible(f"The button {found.label!r} is disabled or only a link.")
        return await self.press_id(message, found.custom_id)

    async def press_id(self, message: Message, custom_id: str) -> Answer:
        """Press a button that the message may no longer have."""
        data = {"component_type": BUTTON, "custom_id": custom_id}
        return await self._send(Kind.COMPONENT, data, source=message)

    async def choose(self, message: Message, choice: str, *, menu: str | None = None) -> Answer:
        """Pick by label or value from the select that has it, or whose custom_id is `menu`."""
        for select in message.selects:
            values = {option.value: option.value for option in select.options}
            values |= {option.label: option.value for option in select.options}
            if menu in (None, select.custom_id) and choice in values:
                self._note_pick(message, select.custom_id, picked := [values[choice]])
                data = {"component_type": STRING_SELECT, "custom_id": select.custom_id}
                return await self._send(Kind.COMPONENT, data | {"values": picked}, source=message)
        offered = [option.label for select in message.selects for option in select.options]
        raise Impossible(f"No select offers {choice!r}; the options are {offered}.")

    async def submit(self, modal: Modal, *values: str) -> Answer:
        if len(values) != len(modal.inputs):
            raise Impossible(f"The form has {len(modal.inputs)} inputs, not {len(values)}.")
        components = [_filled(*pair) for pair in zip(modal.inputs, values, strict=True)]
        data = {"custom_id": modal.custom_id, "components": components}
        return await self._send(Kind.MODAL_SUBMIT, data, source=modal.source)

    async def wait_for(
        self, wanted: Callable[[Message], object], seconds: float | None = None
    ) -> Message:
        """The first visible message that is `wanted`. Waits `seconds`, by default `patience`."""
        arrivals: asyncio.Queue[Message] = asyncio.Queue()
        for message in self.messages():
            arrivals.put_nowait(message)

        def watch(message: Message) -> None:
            if message.id in self.channel.by_id and message.is_visible_to(self.user):
                arrivals.put_nowait(message)

        self._discord.history.watchers.append(watch)
        try:
            async with asyncio.timeout(self._discord.patience if seconds is None else seconds):
                while not wanted(message := await arrivals.get()):
                    pass
                return message
        except TimeoutError:
            latest = [message.text for message in self.messages()[-3:]]
            raise TimeoutError(f"No such message came. The latest are {latest}.") from None
        finally:
            self._discord.history.watchers.remove(watch)

    def _note_pick(self, message: Message, custom_id: str, values: list[str]) -> None:
        pick = values, (self._discord.current(message) or message).edits
        if self._shown_picked.get((message.id, custom_id)) == pick:
            raise Impossible("That option is still picked. Only an edit of the message clears it.")
        self._shown_picked[message.id, custom_id] = pick

    async def _invoke(self, name: str, values: Mapping[str, object], focused: str | None) -> Answer:
        if self.channel.archived:
            raise Impossible("Commands cannot be used in an archived thread.")
        if self.channel.type is ChannelType.FORUM:
            raise Impossible("A forum has no chat of its own: use one of its threads.")
        command = self._discord.commands.find(name, self.channel, self.permissions)
        data = command_data(command, values, self.channel, self.permissions, focused)
        if focused is None:
            return await self._send(Kind.COMMAND, data, command=command)
        option = next(option for option in command.options if option["name"] == focused)
        choice_type = VALUE_TYPES[option["type"]]
        return await self._send(Kind.AUTOCOMPLETE, data, command=command, choice_type=choice_type)

    async def _send(
        self,
        kind: Kind,
        data: Json,
        *,
        command: Command | None = None,
        source: Message | None = None,
        choice_type: type | tuple[type, ...] = str,
    ) -> Answer:
        discord, channel = self._discord, self.channel
        if channel.deleted or not (channel.guild or self.user in channel.recipients):
            raise Impossible(f"{self.user.name} is not in that channel, or it is deleted.")
        if source and not (source.channel_id == channel.id and source.is_visible_to(self.user)):
            raise Impossible(f"{self.user.name} cannot see that message from this channel.")
        if channel.has_bot:
            owners = {str(GUILD_INSTALL): str(channel.guild.id if channel.guild else 0)}
        else:
            owners = {str(USER_INSTALL): str(self.user.id)}
        name = command.name if command else None
        origin = Origin(discord.world.ids.next(), kind.value, self.user, name, owners)
        return await discord.interactions.run(
            origin,
            channel,
            self.permissions,
            data,
            source=source,
            patience=discord.patience,
            choice_type=choice_type,
            locale=self.locale,
        )


def _find_button(message: Message, wanted: str) -> Button:
    buttons = message.buttons
    matches = (
        [button for button in buttons if button.label == wanted][:1]
        or [button for button in buttons if wanted == button.custom_id]
        or [button for button in buttons if wanted in button.label]
    )
    if len(matches) != 1:
        labels = [button.label for button in buttons]
        raise Impossible(f"{len(matches)} buttons match {wanted!r} among {labels}.")
    return matches[0]


def _filled(box: TextInput, value: str) -> Json:
    least = max(box.min_length, 1)
    if (value or box.required) and not least <= len(value) <= box.max_length:
        raise Impossible(f"{box.label} must have {least} to {box.max_length} characters.")
    item = {"type": TEXT_INPUT, "custom_id": box.custom_id, "value": value}
    return {"type": LABEL, "component": item}
