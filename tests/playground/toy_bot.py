"""A small discord.py bot that uses each feature of the stand-in and the page once."""

import asyncio
import contextlib
import io
import struct
import zlib
from typing import Literal

import discord
import yarl
from discord import app_commands, ui


def png(width, height, shade):
    def chunk(kind, data):
        checksum = struct.pack(">I", zlib.crc32(kind + data))
        return struct.pack(">I", len(data)) + kind + data + checksum

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    pixels = zlib.compress((b"\0" + bytes([20, 110, shade % 256]) * width) * height)
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    )


def stopped_view(*items):
    view = ui.View()
    for item in items:
        view.add_item(item)
    view.stop()
    return view


def counter(count):
    """The fields of a message that shows a count, as a picture and as text."""
    steps = [
        discord.SelectOption(label=f"Add {n}", value=str(n), description="More") for n in (5, 9)
    ]
    view = stopped_view(
        ui.Button(label="Add one", custom_id=f"add:{count}", style=discord.ButtonStyle.primary),
        ui.Button(label="Add slowly", custom_id=f"slow:{count}"),
        ui.Button(label="Type", custom_id=f"type:{count}", style=discord.ButtonStyle.success),
        ui.Button(label="Ignore", custom_id="ignore:0", style=discord.ButtonStyle.danger),
        ui.Button(label="Off", custom_id="off:0", disabled=True),
        ui.Select(custom_id=f"pick:{count}", placeholder="Add more", options=steps),
    )
    picture = io.BytesIO(png(760, 760, 70 + 9 * count))
    file = discord.File(picture, "count.png", description=f"A picture of {count}")
    return {"content": f"Count: **{count}**", "view": view}, file


def amount_form(count):
    modal = ui.Modal(title="Add an amount", custom_id=f"form:{count}")
    modal.add_item(ui.Label(text="Amount", component=ui.TextInput(custom_id="n", max_length=3)))
    modal.stop()
    return modal


class ToyBot(discord.AutoShardedClient):
    """`/script` and its kin leave their interaction in `inbox`, for the test to answer."""

    def __init__(self, intents=None, **options):
        intents = intents or discord.Intents(guilds=True)
        super().__init__(intents=intents, guild_ready_timeout=0.01, **options)
        self.inbox = asyncio.Queue()
        self.may_finish = asyncio.Event()
        self.tree = app_commands.CommandTree(self)
        for command in (count, echo, think, fruit, script, notes, admin):
            self.tree.add_command(command)

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Discord's five seconds between logins are not needed here."""

    async def on_interaction(self, interaction):
        action, _, number = interaction.data.get("custom_id", "").partition(":")
        match action:
            case "add" | "pick" | "form":
                step = interaction.data.get("values", [1])[0]
                if action == "form":
                    step = interaction.data["components"][0]["component"]["value"]
                fields, file = counter(int(number) + int(step))
                await interaction.response.edit_message(**fields, attachments=[file])
            case "slow":
                await interaction.response.defer()
                fields, file = counter(int(number) + 1)
                await interaction.edit_original_response(**fields, attachments=[file])
            case "type":
                await interaction.response.send_modal(amount_form(number))
            case "ignore":
                self.inbox.put_nowait(interaction)


@app_commands.command(description="Start a counter")
@app_commands.describe(start="Where to start", private="Show it only to you")
async def count(interaction, start: app_commands.Range[int, 0, 99] = 0, private: bool = False):
    fields, file = counter(start)
    await interaction.response.send_message(**fields, file=file, ephemeral=private)


@app_commands.command(description="Say something back")
async def echo(interaction, text: str, voice: Literal["plain", "very loud"] = "plain"):
    text = text.replace("\\n", "\n")
    await interaction.response.send_message(text if voice == "plain" else text.upper())


@app_commands.command(description="Take a while")
async def think(interaction):
    await interaction.response.defer(ephemeral=True)
    await interaction.client.may_finish.wait()
    await interaction.followup.send("Done thinking")


@app_commands.command(description="Pick a fruit")
async def fruit(interaction, name: str):
    await interaction.response.send_message(f"You picked {name}")


@fruit.autocomplete("name")
async def suggest_fruit(interaction, typed):
    names = [name for name in ("apple", "apricot", "pear") if name.startswith(typed)]
    return [app_commands.Choice(name=f"Ripe {name}", value=name) for name in names]


@app_commands.command(description="Let the test answer")
async def script(interaction):
    interaction.client.inbox.put_nowait(interaction)


@app_commands.command(description="Get a file")
@app_commands.allowed_installs(guilds=True, users=False)
async def notes(interaction):
    await interaction.response.send_message(file=discord.File(io.BytesIO(b"d d wf"), "notes.txt"))


admin = app_commands.Group(
    name="admin",
    description="For admins",
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(guild=True),
)
invites = app_commands.Group(name="invite", description="Invitations", parent=admin)


@invites.command(description="Invite someone to a channel")
async def send(interaction, user: discord.User, channel: discord.TextChannel):
    await interaction.response.send_message(f"{user.mention}, come to {channel.mention}")


@contextlib.asynccontextmanager
async def running(stand_in, token=None, **options):
    """A toy bot that has been started against the stand-in; its `task` ends if it stops."""
    before = discord.http.Route.BASE, discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY
    discord.http.Route.BASE = stand_in.api_url
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(stand_in.gateway_url)
    bot = ToyBot(**options)
    bot.task = asyncio.create_task(bot.start(token or stand_in.token))
    try:
        yield bot
    finally:
        await bot.close()
        await asyncio.gather(bot.task, return_exceptions=True)
        discord.http.Route.BASE, discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = before
