"""The real bot in this process, a stand-in to talk to it through, and a clock that tests move."""

import asyncio
from contextlib import AsyncExitStack
from datetime import UTC, datetime

from bot.analysis.puzzles.judging import judge
from bot.chat.connection import log_in
from bot.cli.wiring import built_bot, built_services
from bot.config import load_settings
from bot.engine.decks import format_cards
from bot.engine.moves import format_moves, moves_from_codes
from bot.engine.ordering import neutral_order
from bot.playground.stand_in.server import StandIn
from bot.services.calendar import HOUR
from bot.services.playing.slips import is_known_slip
from harness.deals import quick_deal, quick_puzzle
from tests.games import DATA

MONDAY_NOON = datetime(2027, 3, 1, 12, tzinfo=UTC).timestamp()


class Clock:
    def __init__(self, now=MONDAY_NOON):
        self.now = now

    @classmethod
    def at(cls, moment):
        return cls(datetime.fromisoformat(moment).timestamp())

    def __call__(self):
        return self.now


class Arena:
    """On leaving, it checks that Discord refused nothing, only duels pinged, and no bug was met."""

    def __init__(
        self,
        database_url,
        *,
        clock=None,
        discord=None,
        build=quick_deal,
        build_puzzle=quick_puzzle,
        **environment,
    ):
        self.clock = clock or Clock()
        self.discord = discord
        self.build, self.build_puzzle = build, build_puzzle
        self.environment = {"DATABASE_URL": database_url, "POOL_SIZE": "0", "REVIEW_SECONDS": "1"}
        self.environment |= {"BACKUP_HOURS": "0"} | environment
        self.expect_faults = self.expect_pings = False
        self.bot = None
        self._players = 0

    async def __aenter__(self):
        self._stack = AsyncExitStack()
        if self.discord is None:
            self.discord = await self._stack.enter_async_context(StandIn(clock=self.clock))
        self.guild = self.discord.add_guild("First server")
        self.channel = self.discord.add_channel(self.guild, "general")
        await self.start()
        return self

    async def __aexit__(self, failure, *_):
        await self.stop()
        await self._stack.aclose()
        if not failure:
            channels = self.discord.world.channels.values()
            pinging = [each for channel in channels for each in channel.messages if each.pings]
            assert self.expect_pings or all("⚔️" in each.content for each in pinging)
            assert self.expect_faults or not self.discord.refusals

    async def start(self, **environment):
        discord = self.discord
        self.environment |= environment
        endpoints = {"DISCORD_API_URL": discord.api_url, "DISCORD_GATEWAY_URL": discord.gateway_url}
        settings = load_settings(self.environment | endpoints, DATA / "no.env")
        self._running = AsyncExitStack()
        enter = self._running.enter_async_context
        self.services = await enter(built_services(settings, self.clock, self.build))
        self.services.dealer.build_puzzle = self.build_puzzle
        # Finish would be offered at a moment that no test can know. One that wants it allows it.
        self.services.finish_checks.most_waiting = 0
        self.bot = await enter(built_bot(settings, self.services))
        self.bot.before_identify_hook = lambda *_, **__: asyncio.sleep(0)
        self.bot._connection.guild_ready_timeout = 0.02
        await log_in(self.bot, discord.token)
        self._connection = asyncio.create_task(self.bot.connect())
        await self.bot.wait_until_ready()
        await discord.wait_until_ready()
        await self.tick()

    async def stop(self):
        if self.bot:
            bugs = self.errors("bug")
            await self._running.aclose()
            await self._connection
            self.bot = None
            assert self.expect_faults or not bugs

    async def restart(self, **environment):
        await self.stop()
        await self.start(**environment)

    async def tick(self):
        await self.bot.scheduler.tick()

    async def wait(self, seconds):
        """Let time pass with the bot up."""
        until = self.clock.now + seconds
        while self.clock.now < until:
            self.clock.now = min(until, self.clock.now + 5 * HOUR)
            await self.tick()

    async def wait_until(self, moment):
        await self.wait(datetime.fromisoformat(moment).timestamp() - self.clock.now)

    def forgive_deleting_a_missing_board(self):
        """An older database names a board that this stand-in no longer has."""
        assert self.discord.refusals.pop().method == "DELETE"

    def errors(self, kind):
        return self.bot.metrics.registry.get_sample_value("solitaire_errors_total", {"kind": kind})

    def player(self, channel=None, *, name=None, user=None, admin=False):
        self._players += 1
        user = user or self.discord.add_user(name or f"Player {self._players}")
        return Player(self, self.discord.seat(user, channel or self.channel, admin))

    async def query(self, sql, **values):
        async with self.services.context.database.reading() as db:
            return await db.rows(sql, **values)


class Player:
    """A seat that remembers the last message it was answered with."""

    def __init__(self, arena, seat):
        self.arena, self.seat, self.user = arena, seat, seat.user
        self.last = self.answer = None

    async def command(self, name, /, **options):
        return await self._heard(await self.seat.command(name, **options))

    async def press(self, button, message=None):
        return await self._heard(await self.seat.press(message or self.last, button))

    async def press_id(self, custom_id, message):
        return await self._heard(await self.seat.press_id(message, custom_id))

    async def submit(self, modal, text):
        return await self._heard(await self.seat.submit(modal, text))

    async def choose(self, option, message=None, **how):
        return await self._heard(await self.seat.choose(message or self.last, option, **how))

    async def press_more(self, button):
        """Press a button that lies behind More…."""
        await self.press("More…")
        return await self.press(button)

    async def fill_in(self, button, text):
        if button in ("Type", "Find") and button not in labels(self.last):
            await self.press("More…")
        answer = await self.seat.press(self.last, button)
        return await self.submit(answer.modal, text)

    async def deal(self, record, **options):
        """Start the record's deal, with automatic moves off so that its moves fit."""
        await self.command("settings", autoplay=False)
        rules = record.rules
        house = {"build": rules.build.value, "spaces": rules.spaces.value}
        deck = format_cards(record.deck)
        return await self.command("play", game=rules.game, deal=deck, **house, **options)

    async def type_moves(self, moves):
        return await self.command("move", moves=format_moves(moves))

    async def press_move(self, move):
        """By its own button; or through More…; or, if it is not offered there, by typing."""
        for button in self.last.buttons:
            if button.custom_id.startswith("move:") and button.custom_id.endswith(f":{move}"):
                return await self.press(button.custom_id)
        await self.press("More…")
        if any(each.value == str(move) for menu in self.last.selects for each in menu.options):
            return await self.choose(str(move))
        return await self.fill_in("Type", str(move))

    async def slip(self):
        """Make a slip that the player has not made before."""
        game = await self.game()
        moves = [move for move in neutral_order(game.view) if not is_known_slip(game, move)]
        return await self.type_moves([next(m for m in moves if judge(game.view, m).slip)])

    async def resign(self):
        await self.command("resign")
        return await self.press("Yes, resign")

    async def game(self):
        return await self.arena.services.games.current(self.user.id)

    async def solution(self):
        """Read from the database, as no player could."""
        code = (await self.game()).row.deal_code
        (row,) = await self.arena.query("SELECT solution FROM deals WHERE code = :code", code=code)
        return moves_from_codes(row["solution"])

    async def play_out(self, moves=None, *, resign=True):
        """Play the solution, or so many moves of it and resign. Returns cards home and moves.

        A puzzle goes on from where it stands, and only its moves by hand are counted.
        """
        if (await self.game()).row.puzzle:
            await self._solve(moves)
        else:
            await self.command("settings", autoplay=False)
            await self.type_moves((await self.solution())[:moves])
        if moves and resign:
            await self.resign()
        game = await self.game()
        return game.view.home, game.row.moves

    async def _solve(self, most):
        played, solution = (await self.game()).history.moves, await self.solution()
        assert solution[: len(played)] == played
        if not most:
            await self.type_moves(solution[len(played) :])
        for _ in range(most or 0):
            await self.type_moves([solution[len((await self.game()).history.moves)]])

    async def _heard(self, answer):
        self.answer, self.last = answer, answer.message
        # A notice that something is under way is replaced by the real answer.
        if self.last and self.last.content.endswith("…"):
            notice = self.last
            self.last = await self.seat.wait_for(
                lambda new: new.origin == notice.origin and not new.content.endswith("…")
            )
        await self.arena.discord.wait_until(
            lambda: not self.arena.bot.services.presses.in_progress(self.user.id)
        )
        return self.last


def labels(message):
    return [button.label for button in message.buttons]


def posts(channel):
    """What the bot posted by itself, in answer to nobody."""
    return [message for message in channel.messages if message.origin is None]


def boards(channel):
    return [m for m in channel.messages if any(a.filename == "board.png" for a in m.attachments)]
