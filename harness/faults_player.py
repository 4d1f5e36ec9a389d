"""A player who plays one game or puzzle, and asks again until each thing is seen to be done."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from random import Random

from bot.analysis.difficulty import GRADES
from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.engine.decks import format_cards
from bot.engine.moves import Move, format_moves
from bot.playground.stand_in.errors import NoAnswer
from bot.playground.stand_in.faults import Fault
from bot.playground.stand_in.interactions import Answer, Callback
from bot.playground.stand_in.messages import Message
from bot.playground.stand_in.seat import Seat
from bot.playground.stand_in.server import StandIn
from bot.playground.stand_in.world import Channel
from bot.storage.db.database import Database
from harness.faults_model import Ledger, Model, shown_by
from harness.rig import known_wins, slips_in, solution_of

MOST_TRIES = 60
REQUEST_FAULT_RATE, SLOW_SECONDS = 0.008, 2.0
RANKED_SHARE, PUZZLE_SHARE, SLIP_SHARE = 0.45, 0.5, 0.3
# Of the dailies that are not played to their end, these are left for the day's end to count.
ABANDONED_SHARE = 0.4
_MOVED_ON = "already moved on"
_MAY_HAVE_HAPPENED = ("may not have been saved", "Discord did not take", "…", "worker for that")
_DID_NOT_HAPPEN = ("nothing was played", "this one did nothing", "too slow to open the box")

Act = Callable[[], Awaitable[Answer]]


@dataclass
class Venue:
    discord: StandIn
    database: Database
    model: Model = field(default_factory=Model)
    counts: Counter[str] = field(default_factory=Counter)
    closing: bool = False

    def spoil_requests(self, seed: int) -> None:
        """From now on, each kind of fault hits some of the bot's requests."""
        self.discord.faults.delay = SLOW_SECONDS
        rates = {fault.value: REQUEST_FAULT_RATE for fault in Fault}
        self.discord.faults.at_random(seed=seed, only="", **rates)

    async def heard(self, act: Act) -> Answer | None:
        try:
            answer = await act()
        except NoAnswer:
            self.counts["unanswered"] += 1
            return None
        self.counts["answered"] += 1
        return answer

    async def insist(self, act: Act, wanted: str) -> Message:
        """For a request that does no harm when repeated."""
        for _ in range(MOST_TRIES):
            answer = await self.heard(act)
            if wanted in (said := answer.message.content if answer and answer.message else ""):
                return answer.message
            await asyncio.sleep(0.2)
        raise TimeoutError(f"The bot never said {wanted!r}, but {said!r}")


class Player:
    board: Message

    def __init__(self, venue: Venue, channel: Channel, name: str, rng: Random) -> None:
        self.venue, self.rng = venue, rng
        self.seat: Seat = venue.discord.seat(venue.discord.add_user(name), channel)
        self.ledger = venue.model.ledgers[name] = Ledger(
            self.seat.user.id, channel.guild.id, rng.random() < RANKED_SHARE
        )

    async def play(self) -> None:
        venue, ledger, rng = self.venue, self.ledger, self.rng
        await venue.insist(lambda: self.seat.command("settings", autoplay=False), "settings")
        if not await self._start():
            return
        assert ledger.record
        line = ledger.record.moves[: rng.choice([rng.randrange(5, 100), 1000])]
        while ledger.now.status == "playing" and not venue.closing:
            if not (rest := line[len(ledger.now.moves) :]):
                break
            await self._take_a_turn(self._puzzle_move(rest[0]) if ledger.puzzle else rest)
        if ledger.now.status == "playing":
            if ledger.ranked and rng.random() < ABANDONED_SHARE:
                return
            resign = self._press("resigned")
            ledger.end("resigned")
            await self._until_done(resign)
        if ledger.ranked:
            ledger.shares += 1
            await venue.heard(self._press("share"))

    async def _start(self) -> bool:
        seat, rng, venue = self.seat, self.rng, self.venue
        game, puzzle, record = rng.choice(PUZZLE_GAMES), rng.random() < PUZZLE_SHARE, None
        if self.ledger.ranked:
            game = "puzzle" if puzzle else game
            board = await venue.insist(lambda: seat.command("daily", game=game), " · par ")
        else:
            name, options = "puzzle", {"game": game, "difficulty": rng.choice(GRADES).value}
            if not puzzle:
                name, record = "play", rng.choice(known_wins())
                options = {"game": record.rules.game, "deal": format_cards(record.deck)}
                options["private"] = rng.random() < 0.3
            # Asking twice would start two games, so an unanswered player gives up.
            answer = await venue.heard(lambda: seat.command(name, **options))
            if not (answer and (board := answer.message) and shown_by(board)):
                return False
        self.board = board
        self.ledger.begin(record or await solution_of(venue.database, self.ledger.player_id))
        return True

    def _puzzle_move(self, right: Move) -> tuple[Move]:
        """Now and then it is a slip, which may be one that was made before."""
        slips = slips_in(self.ledger.now.position.view) if self.rng.random() < SLIP_SHARE else []
        return (self.rng.choice(slips) if slips else right,)

    async def _take_a_turn(self, rest: tuple[Move, ...]) -> None:
        seat, ledger, board = self.seat, self.ledger, self.board
        press, undo = self._press("move", rest[0]), self._press("undo")
        may_undo = any(b.label == "Undo" and not b.disabled for b in board.buttons)
        (way,) = self.rng.choices(
            ["press", "double tap", "command", "box", "undo", "hint", "board", "deleted"],
            [50, 10, 12, 10, 8 * may_undo, 3 * (not (ledger.ranked or ledger.racing)), 3, 2],
        )
        if way == "undo":
            ledger.undo()
            await self._until_done(undo)
        elif way == "hint":
            await self._until_done(self._press("hint"), changes=False)
        elif way == "board":
            await self._until_done(lambda: seat.command("board"), changes=False)
        elif way == "box":
            answer = await self.venue.heard(self._press("type"))
            if answer and (box := answer.modal):
                ledger.play(batch := rest[: self.rng.randint(2, 25)])
                await self._until_done(lambda: seat.submit(box, format_moves(batch)))
        else:
            ledger.play(rest[:1])
            if way == "deleted":
                self.venue.discord.delete_message(board)
            # A command names no position, so after a doubtful one a careful player uses the button.
            first: dict[str, list[Act]] = {
                "command": [lambda: seat.command("move", moves=str(rest[0]))],
                "double tap": [press, press],
            }
            await self._until_done(press, first.get(way))

    def _press(self, name: str, *arguments: object) -> Act:
        board = self.board
        shown = shown_by(board)
        assert shown
        custom_id = ":".join(
            map(str, (name, shown.game_id, self.ledger.version_of(shown), *arguments))
        )
        return lambda: self.seat.press_id(board, custom_id)

    async def _until_done(
        self, act: Act, first: list[Act] | None = None, changes: bool = True
    ) -> None:
        """Ask until the board shows the ledger's last version, checking every word on the way."""
        acts, wanted = first or [act], len(self.ledger.versions) - 1
        in_doubt = len(acts) > 1
        for _ in range(MOST_TRIES):
            answers = await asyncio.gather(*map(self.venue.heard, acts))
            boards, plays = [], 0
            for answer in answers:
                if not answer or not answer.message:
                    in_doubt = True
                    continue
                text, shown = answer.message.content, shown_by(answer.message)
                if not shown and _MOVED_ON in text:
                    # A box that is sent twice hands its text back, with no board.
                    if not in_doubt:
                        self._wrong("was told that the game had moved on, but it had not", text)
                    act, changes = lambda: self.seat.command("board"), False
                elif shown and self.ledger.version_of(shown) == wanted:
                    boards.append(answer.message)
                    deferred = answer.type == Callback.DEFERRED_UPDATE
                    # Both taps on a slip show its notice; the version says that one was charged.
                    plays += not (_MOVED_ON in text or "is a slip" in text or deferred)
                    if _MOVED_ON in text and changes and not (in_doubt or deferred):
                        self._wrong("was told that the game had moved on, but it had not", text)
                elif shown and answer.type != Callback.DEFERRED_UPDATE:
                    self._wrong(f"was shown version {shown.version} and not {wanted}", text)
                elif shown or any(words in text for words in _MAY_HAVE_HAPPENED):
                    in_doubt = True
                elif not any(words in text for words in _DID_NOT_HAPPEN):
                    self._wrong("got an answer that does not fit", text)
            if plays > 1:
                self._wrong("had both taps of a double tap played", "")
            if boards:
                self.board = boards[-1]
                return
            acts = [act]
            await asyncio.sleep(0.2)
        raise TimeoutError(f"{self.seat.user.name} never got to version {wanted}")

    def _wrong(self, what: str, text: str) -> None:
        self.venue.model.wrongs.append(f"{self.seat.user.name} {what}: {text!r}")
