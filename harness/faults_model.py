"""What each game ought to be, kept from the player's side.

It shares with the bot only the rules engine, the judge of puzzle moves and the formula for points.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from types import SimpleNamespace
from typing import NamedTuple

from bot.analysis.puzzles.judging import hand_moves, judge
from bot.engine.layouts import Layout, format_start
from bot.engine.moves import HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.records import Record
from bot.playground.stand_in.messages import Message
from bot.render.text import alt_text
from bot.services.league.points import points_of
from bot.storage.db.database import Row, Session
from harness.rig import position_of

MOST_SLIPS = 3
_HEADING = re.compile(
    r"\*\*(?P<name>.+?)\*\* · .*\n-# (?:(?P<home>\d+) of 104 home · )?(?P<moves>[\d,]+) moves?"
    r"(?: · par \d+ · (?P<left>\d) slips? left| · (?P<slips>\d) slip)?"
)


class Shown(NamedTuple):
    name: str
    home: int | None
    """A puzzle's board does not say."""
    moves: int
    slips: int
    game_id: int
    version: int | None
    """None on a finished board whose buttons name no position. Its `game_id` is then 0."""


def shown_by(message: Message) -> Shown | None:
    """What a board says, or None for any other message."""
    heading, position = _HEADING.match(message.content), position_of(message)
    if not heading:
        return None
    home, moves = heading["home"] and int(heading["home"]), int(heading["moves"].replace(",", ""))
    slips = MOST_SLIPS - int(heading["left"]) if heading["left"] else int(heading["slips"] or 0)
    return Shown(heading["name"], home, moves, slips, *(position or (0, None)))


class State(NamedTuple):
    position: Position
    turns: tuple[tuple[Move, ...], ...] = ()
    """Each is a move by the player, and in a puzzle the moves that then follow by themselves."""
    slips: tuple[Move, ...] = ()
    """Those that were charged."""
    ended: str = ""
    tried: frozenset[object] = frozenset()
    """Each slip's move, and the lost position that it led to. Neither is charged again."""

    @property
    def moves(self) -> list[Move]:
        return [move for turn in self.turns for move in turn]

    @property
    def status(self) -> str:
        if self.position.view.is_won:
            return "won"
        return "lost" if len(self.slips) == MOST_SLIPS else self.ended or "playing"


@dataclass
class Ledger:
    """One player's only game. Each thing that they ask for, however often, is one version."""

    player_id: int
    guild_id: int
    ranked: bool
    record: Record | None = None
    versions: list[State] = field(default_factory=list)
    shares: int = 0
    racing: bool = False

    @property
    def now(self) -> State:
        return self.versions[-1]

    @property
    def puzzle(self) -> bool:
        return bool(self.record) and isinstance(self.record.deck, Layout)

    @property
    def points(self) -> int | None:
        """None unless it is a finished daily with a move or a slip."""
        now = self.now if self.ranked and self.versions else None
        if not now or now.status == "playing" or not (now.turns or now.slips):
            return None
        start, solution = self.versions[0].position.view, self.record.moves
        result = SimpleNamespace(
            status=now.status,
            home=now.position.view.home,
            moves=len(now.turns),
            slips=len(now.slips),
            puzzle=self.puzzle,
            deck=format_start(self.record.deck),
            par=len(hand_moves(start, solution) if self.puzzle else solution),
        )
        return points_of(result)

    def version_of(self, shown: Shown) -> int:
        """A finished board is the version that ended the game, if one was asked for."""
        if shown.version is not None:
            return shown.version
        return len(self.versions) - (self.now.status != "playing")

    def begin(self, record: Record) -> None:
        self.record = record
        self.versions.append(State(Position.deal(record.rules, record.deck)))

    def play(self, moves: tuple[Move, ...]) -> None:
        """In a puzzle, only the last of `moves` may be a slip."""
        state = self.now
        for move in moves:
            state = self._after(state, move)
        self.versions.append(state)

    def undo(self) -> None:
        before = self.now._replace(turns=self.now.turns[:-1])
        position = self.versions[0].position.play_all(before.moves)
        self.versions.append(before._replace(position=position))

    def end(self, how: str) -> None:
        self.versions.append(self.now._replace(ended=how))

    def _after(self, state: State, move: Move) -> State:
        turn = (move,)
        if self.puzzle:
            verdict = judge(state.position.view, move)
            if verdict.slip:
                lost = state.position.play(move).view
                marks = {(*sorted(lost.columns), lost.waste), self._cards_of(state, move)}
                slips = state.slips if marks & state.tried else (*state.slips, move)
                return state._replace(slips=slips, tried=state.tried | marks)
            turn += verdict.follow
        return state._replace(position=state.position.play_all(turn), turns=(*state.turns, turn))

    def _cards_of(self, state: State, move: Move) -> tuple[object, object]:
        """The very card that moves and the one that it lands on, each traced back to the start."""
        steps = list(self.record._replace(moves=tuple(state.moves)).steps())

        def height(position: Position, pile: int) -> int:
            return len(position.view.waste if pile == WASTE else position.view.columns[pile])

        def began_at(pile: int, depth: int) -> tuple[int, int]:
            row = height(state.position, pile) - depth
            for before, made, after in reversed(steps):
                if made.target == pile and (landed := row - height(before, pile)) >= 0:
                    pile, row = made.source, height(after, made.source) + landed
            return pile, row

        card = began_at(move.source, len(state.position.view.lifted(move)))
        if move.target == HOME or not height(state.position, move.target):
            return card, move.target == HOME
        return card, began_at(move.target, 1)


class Model:
    def __init__(self) -> None:
        self.ledgers: dict[str, Ledger] = {}
        self.wrongs: list[str] = []
        self.boards_checked = 0

    def watch(self, message: Message) -> None:
        """Every board that appears must be a position that its player asked for."""
        shown = shown_by(message)
        if not shown or not (ledger := self.ledgers[shown.name]).versions:
            return
        self.boards_checked += 1
        if (version := ledger.version_of(shown)) >= len(ledger.versions):
            self.wrongs.append(f"{shown} was never asked for")
            return
        state = ledger.versions[version]
        view = state.position.view
        figures = None if ledger.puzzle else view.home, len(state.turns), len(state.slips)
        described = [attachment.description for attachment in message.attachments]
        if shown[1:4] != figures or described != [alt_text(view, ledger.puzzle)]:
            self.wrongs.append(f"{shown} should show {figures}: {described}")

    def end_the_day(self) -> None:
        """The dailies that were left unfinished count as they stand."""
        for ledger in self.ledgers.values():
            if ledger.ranked and ledger.versions and ledger.now.status == "playing":
                ledger.end("expired")

    def season(self, guild_id: int) -> dict[int, int]:
        """The points of each player in a server's table."""
        here = (each for each in self.ledgers.values() if each.guild_id == guild_id)
        return {each.player_id: points for each in here if (points := each.points) is not None}

    def check_shares(self, messages: list[Message]) -> None:
        results = (m for m in messages if any(a.filename == "result.png" for a in m.attachments))
        for name, count in Counter(m.origin.user.name for m in results if m.origin).items():
            if count > self.ledgers[name].shares:
                self.wrongs.append(f"{name}'s result was shared {count} times")

    async def check_stored(self, db: Session) -> None:
        for name, ledger in self.ledgers.items():
            own = {"id": ledger.player_id}
            games = await db.rows("SELECT * FROM games WHERE player_id = :id", **own)
            totals = await db.rows("SELECT * FROM totals WHERE player_id = :id", **own)
            if not _agrees(ledger, games, totals):
                self.wrongs.append(f"{name} has {games} and {totals}, not {ledger.versions[-1:]}")


def _agrees(ledger: Ledger, games: list[Row], totals: list[Row]) -> bool:
    if not ledger.versions:
        # The player gave up on a start that went unanswered.
        return len(games) <= 1 and not any(game["version"] for game in games)
    now, points = ledger.now, ledger.points
    score = now.position.view.home, len(now.turns)
    turns = " ".join("+".join(map(str, turn)) for turn in now.turns)
    game = (len(ledger.versions) - 1, now.status, *score, len(now.slips), turns)
    # A leaderboard's cards and moves are those of whole deals only.
    total = (*((0, 0) if ledger.puzzle else score), int(now.status == "won"), points)
    stored = _columns(games, "version", "status", "home", "moves", "slips", "turns")
    counted = set(_columns(totals, "home", "moves", "wins", "points"))
    return stored == [game] and counted == (set() if points is None else {total})


def _columns(rows: list[Row], *names: str) -> list[tuple[object, ...]]:
    return [tuple(row[name] for name in names) for row in rows]
