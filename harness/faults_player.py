"""A player who plays one game to its end, and asks again until each thing is seen to be done."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from random import Random

from bot.engine.decks import format_cards
from bot.engine.moves import Move, format_moves
from bot.playground.interactions import Answer, Callback
from bot.playground.messages import Message
from bot.playground.seat import Seat
from bot.playground.stand_in import NoAnswer, StandIn
from bot.playground.world import Channel
from bot.storage.database import Database
from harness.faults_model import Ledger, Model, shown_by
from harness.rig import known_wins, solution_of

MOST_TRIES = 60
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
            if answer and answer.message and wanted in answer.message.content:
                return answer.message
            await asyncio.sleep(0.2)
        raise TimeoutError(f"The bot never said {wanted!r}")


class Player:
    board: Message

    def __init__(self, venue: Venue, channel: Channel, name: str, rng: Random) -> None:
        self.venue, self.rng = venue, rng
        self.seat: Seat = venue.discord.seat(venue.discord.add_user(name), channel)
        self.ledger = venue.model.ledgers[name] = Ledger(self.seat.user.id, rng.random() < 0.4)

    async def play(self) -> None:
        venue, ledger, rng = self.venue, self.ledger, self.rng
        await venue.insist(lambda: self.seat.command("settings", autoplay=False), "settings")
        if not await self._start():
            return
        assert ledger.record
        line = ledger.record.moves[: rng.choice([rng.randrange(5, 100), 1000])]
        while (rest := line[len(ledger.now.moves) :]) and not venue.closing:
            await self._take_a_turn(rest)
        if ledger.now.status == "playing":
            resign = self._press("resigned")
            ledger.resign()
            await self._until_done(resign)
        if ledger.ranked:
            ledger.shares += 1
            await venue.heard(self._press("share"))
        venue.counts[f"games {ledger.now.status}"] += 1

    async def _start(self) -> bool:
        if self.ledger.ranked:
            game = self.rng.choice(["alternations", "interchange"])
            self.board = await self.venue.insist(
                lambda: self.seat.command("daily", game=game), "of 104 home"
            )
            self.ledger.begin(await solution_of(self.venue.database, self.ledger.player_id))
            return True
        win, private = self.rng.choice(known_wins()), self.rng.random() < 0.3
        options = {"game": win.rules.game, "deal": format_cards(win.deck), "private": private}
        answer = await self.venue.heard(lambda: self.seat.command("play", **options))
        if not (answer and answer.message and shown_by(answer.message)):
            return False
        self.board = answer.message
        self.ledger.begin(win)
        return True

    async def _take_a_turn(self, rest: tuple[Move, ...]) -> None:
        seat, ledger, board = self.seat, self.ledger, self.board
        press, undo = self._press("move", rest[0]), self._press("undo")
        may_undo = any(b.label == "Undo" and not b.disabled for b in board.buttons)
        (way,) = self.rng.choices(
            ["press", "double tap", "command", "box", "undo", "hint", "board", "deleted"],
            [50, 10, 12, 10, 8 * may_undo, 3 * (not ledger.ranked), 3, 2],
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
        custom_id = ":".join(map(str, (name, shown.game_id, shown.version, *arguments)))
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
                if shown and shown.version == wanted:
                    boards.append(answer.message)
                    deferred = answer.type == Callback.DEFERRED_UPDATE
                    plays += "already moved on" not in text and not deferred
                    if "already moved on" in text and changes and not (in_doubt or deferred):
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
