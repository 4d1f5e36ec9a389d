"""Every action that changes a game. Each is worked out on the game as it was read."""

from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from typing import NamedTuple, Protocol

from bot.engine import shortcuts
from bot.engine.endings import is_dead_end
from bot.engine.errors import AmbiguousMove, IllegalMove, Refusal, Unreadable, quoted
from bot.engine.moves import Move
from bot.engine.notation import Shortcut, TypedMove, read_moves, resolve, unplayed
from bot.engine.position import Step
from bot.language import _, ngettext
from bot.services.calendar import MINUTE
from bot.services.errors import Stale
from bot.services.playing import recent
from bot.services.playing.drafts import draft_after
from bot.services.playing.finishing import FinishChecks
from bot.services.playing.game import Game, Outcome
from bot.services.playing.games import Games
from bot.services.playing.history import History
from bot.services.playing.kinds import Action
from bot.services.playing.searches import Searches
from bot.services.playing.tips import learned_after
from bot.services.workers import Lane
from bot.storage import games, players
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session
from bot.storage.games import GameRow
from bot.storage.players import Player

# What `Play._save` writes, besides the moves themselves.
_SAVED = (
    "status",
    "home",
    "moves",
    "undone",
    "draft",
    "slips",
    "trail",
    "slipped",
    "slip_ideas",
    "unplayed",
    "played_at",
    "table_seconds",
    "longest_batch",
    "receipts",
    "finished_early",
)


class Ranking(Protocol):
    """Whoever keeps the results of ranked games."""

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> Challenge:
        """Count a game in the transaction that ends it, and return its challenge as it then is."""


class Typed(NamedTuple):
    game: Game
    stopped: str = ""
    """Where and why the batch stopped short, if it did."""


class Play:
    """Each action returns the game as saved, and changes nothing if it raises.

    All of them raise `NotYours` unless `player` owns the game, `Stale` if the game has changed
    since it was read, and another `Refusal` for what the rules forbid. One player's actions run
    one at a time.
    """

    def __init__(self, games: Games, ranking: Ranking, lane: Lane, checks: FinishChecks) -> None:
        """Moves are judged in `lane`."""
        self.context, self.games, self.ranking = games.context, games, ranking
        self._searches, self._checks = Searches(lane), checks

    async def move(self, player: Player, game: Game, move: Move) -> Game:
        """Play one move. If it is judged, it may come back as the game's `slip`."""
        async with self._admitted(player, game, Action.MOVE):
            return await self._played(player, game, await self._after(game, move), player.autoplay)

    async def draw_until_playable(self, player: Player, game: Game) -> Game:
        """Draw until the waste card has a move, as one turn."""
        return await self._shortcut(player, game, Action.KEEP_DRAWING, _draws(player, game))

    async def send_all_home(self, player: Player, game: Game) -> Game:
        """Send home all that can go, as one turn, short of a choice between twins."""
        moves = shortcuts.send_all_home(game.history.position)
        return await self._shortcut(player, game, Action.ALL_HOME, moves)

    async def finish(self, player: Player, game: Game) -> Game:
        """Play out a plain win, or a casual deal for as long as its win is sure, as one turn.

        Raises `NotSure` if that would play nothing of such a deal.
        """
        moves = shortcuts.finishing_moves(game.view) or []
        if moves or not game.may_be_decided:
            return await self._shortcut(player, game, Action.FINISH, moves)
        async with self._admitted(player, game, Action.FINISH):
            return await self._played(player, game, await self._checks.finish(game), False)

    async def typed(self, player: Player, game: Game, text: str, edited: bool = False) -> Typed:
        """Play a batch up to its first illegal move or slip, and keep the rest as the draft.

        `edited` says that the player made `text` from the draft, which goes if all of it stands.
        Raises `Unreadable` if any part is no move, and `IllegalMove` or `AmbiguousMove` if the
        first move can't be played.
        """
        async with self._admitted(player, game, Action.MOVE):
            return await self._play_batch(player, game, text, edited)

    async def recall_slip(self, game: Game) -> Game:
        """The game as it was returned just after a slip, if nothing has been played since."""
        return await game.referee.recall(game, self._searches)

    async def keep_draft(self, player: Player, game_id: int, text: str) -> Game:
        """Keep typed text that played nothing, for the Type box. The version stays as it is."""
        game = await self.games.own(player.id, game_id)
        draft = draft_after(game.row.draft, text, text)[: self.context.limits.typed_characters]
        async with self.context.database.one_write() as db:
            await games.update(db, game.id, draft=draft)
        return replace(game, row=replace(game.row, draft=draft))

    async def undo(self, player: Player, game: Game) -> Game:
        """Take back the last turn. Going back past a revealed card makes the game assisted."""
        async with self._admitted(player, game, Action.UNDO):
            history, turn = game.history.without_last_turn(), game.history.last_turn_text
            return await self._go_back(player, game, history, turn)

    async def restart(self, player: Player, game: Game) -> Game:
        """Take back every turn of a casual game. One `redo` plays them all again."""
        async with self._admitted(player, game, Action.RESTART):
            history = game.history
            return await self._go_back(player, game, History.load(history.start), history.text)

    async def redo(self, player: Player, game: Game) -> Game:
        """Play again what the last undo or restart took back."""
        async with self._admitted(player, game, Action.REDO):
            turns, _newline, undone = game.row.undone.partition("\n")
            after = replace(game, history=game.history.then_turns(turns))
            return await self._save(player, game, after, undone=undone)

    async def resign(self, player: Player, game: Game) -> Game:
        """End the game as it stands. At a dead end, that only accepts the loss."""
        async with self._admitted(player, game, Action.RESIGN):
            outcome = Outcome.LOST if is_dead_end(game.view) else Outcome.RESIGNED
            return await self._save(player, game, replace(game, slip=None), outcome)

    @asynccontextmanager
    async def _admitted(self, player: Player, game: Game, action: Action) -> AsyncIterator[None]:
        """The way in for every action. `_save` checks the version, in the write itself."""
        async with self.context.presses.one_at_a_time(player.id):
            if game.row.player_id != player.id:
                await self.games.own(player.id, game.id)
            if game.open_table:
                # A stale move would be judged for free, and the time taken would give the verdict.
                async with self.context.database.reading() as db:
                    if await games.version_of(db, game.id) != game.row.version:
                        raise Stale
            if game.challenge and game.secret:
                if game.challenge.has_ended(self.context.now()):
                    raise Stale
                if self.context.pressed_at() >= game.challenge.deadline:
                    raise Refusal(_("Time is up, so nothing was played"))
            if action not in (Action.UNDO, Action.RESTART):
                check_playing(game)
            if obstacle := game.obstacle(action):
                raise Refusal(obstacle)
            yield

    async def _play_batch(self, player: Player, game: Game, text: str, edited: bool) -> Typed:
        batch = self._read(game, text)
        after, stopped, rest = game, "", len(batch)
        already_made: list[Step] = []
        for played, typed in enumerate(batch):
            if _take_if_made(already_made, typed):
                continue
            try:
                if typed.shortcut and not game.referee.refusal(Action.ALL_HOME):
                    after = _after_shortcut(player, after, typed.shortcut)
                else:
                    after = await self._after(after, resolve(after.view, typed))
            except (IllegalMove, AmbiguousMove) as error:
                if not played:
                    raise
                stopped, rest = _stopped_at(played, batch, error), played
                break
            if after.slip:
                rest = played + 1
            if after.slip or after.view.is_won:
                break
            already_made = [] if typed.shortcut else list(after.history.last_turn[1:])
        # A stopped batch gets no automatic moves, so that its rest can be sent again.
        automatic = player.autoplay and not stopped
        left = unplayed(text, rest) if rest < len(batch) else ""
        earlier = "" if edited and not (stopped or after.slip) else game.row.draft
        draft = draft_after(earlier, text, left)
        saved = await self._played(player, game, after, automatic, draft, batch=len(batch) > 1)
        return Typed(saved, stopped)

    def _read(self, game: Game, text: str) -> list[TypedMove]:
        most = self.context.limits.typed_characters
        if len(text) > most:
            raise Refusal(
                _("That is over {most} characters; send the moves in smaller batches", most=most)
            )
        batch = read_moves(text)
        if not batch:
            raise Unreadable(_("No move was given; try d (draw), 35, w5, 3f (home) or 9h ts"))
        if (longest := game.referee.longest_batch) and len(batch) > longest:
            raise Refusal(
                _(
                    "A puzzle takes at most {most} moves at once; send them in smaller batches",
                    most=longest,
                )
            )
        return batch

    async def _after(self, game: Game, move: Move) -> Game:
        return await game.referee.judge(replace(game, slip=None), move, self._searches)

    async def _shortcut(
        self, player: Player, game: Game, action: Action, moves: Sequence[Move]
    ) -> Game:
        async with self._admitted(player, game, action):
            return await self._played(player, game, _in_one_turn(game, moves), player.autoplay)

    async def _played(
        self,
        player: Player,
        game: Game,
        after: Game,
        automatic: bool,
        draft: str | None = None,
        batch: bool = False,
    ) -> Game:
        referee, learned = game.referee, None
        if player.tips and not after.slip:
            made = after.history.last_turn[0].move
            learned = learned_after(referee.tips(game), player.tips_learned, made)
        after = referee.follow(after, automatic)
        most = self.context.limits.moves_per_game
        if after.history.move_count > most:
            raise Refusal(
                ngettext(
                    "A game may have {n} move at most. Undo, or resign this one",
                    "A game may have {n} moves at most. Undo, or resign this one",
                    most,
                )
            )
        after = replace(after, row=replace(after.row, unplayed=False), tips_learned=learned)
        draft = draft_after(game.row.draft) if draft is None else draft
        return await self._save(player, game, after, draft=draft, batch=batch)

    async def _go_back(self, player: Player, game: Game, history: History, turns: str) -> Game:
        # A lost game may have been reviewed or exported, which shows every card.
        peeked = game.is_over or history.position.view.unseen > game.view.unseen
        undone = f"{turns}\n{game.row.undone}".strip()
        after = replace(game, history=history, slip=None)
        return await self._save(
            player, game, after, Outcome.PLAYING, assisted=peeked, undone=undone
        )

    async def _save(
        self,
        player: Player,
        game: Game,
        after: Game,
        outcome: Outcome | None = None,
        *,
        assisted: bool = False,
        undone: str = "",
        draft: str | None = None,
        batch: bool = False,
    ) -> Game:
        """With no `outcome`, the referee gives it."""
        history, challenge, database = after.history, game.challenge, self.context.database
        outcome, moves = outcome or game.referee.outcome(after), game.referee.count(after)
        learned = after.tips_learned if after.tips_learned != player.tips_learned else None
        playing = outcome is Outcome.PLAYING
        assisted |= playing and not game.row.assisted and game.wants_helpful_order(player)
        row = replace(
            after.row,
            version=game.row.version + 1,
            status=outcome,
            home=after.view.home,
            moves=moves,
            played_at=self.context.now(),
            table_seconds=_table_seconds(game.row, self.context.now()),
            longest_batch=max(game.row.longest_batch, moves - game.row.moves if batch else 0),
            assisted=game.row.assisted or assisted,
            undone=undone,
            draft=game.row.draft if draft is None else draft,
        )
        switches = player.current_game != game.id
        rating = game.rating
        plain = playing and learned is None and not (assisted or switches)
        async with database.one_write() if plain else database.transaction() as db:
            if not plain:
                await db.lock(player.id)
            if not await games.advance(
                db,
                game.id,
                game.row.version,
                checkpoint=history.checkpoint_text,
                turns=history.text,
                **{name: getattr(row, name) for name in _SAVED},
            ):
                raise Stale
            if assisted:
                await games.mark_assisted(db, player.id, row.deal_code)
            if learned is not None:
                await players.set_tips_learned(db, player.id, learned)
            if switches:
                await players.update(db, player.id, current_game=game.id)
            if challenge and not playing:
                challenge = await self.ranking.count_result(db, challenge, player.id)
            if not playing:
                rating = await game.referee.record(db, row, self.context.now())
        recent.keep(row, history)
        # A move that was admitted in time stands, even if the challenge has ended meanwhile.
        secret = challenge is not None and (playing or not challenge.has_ended(self.context.now()))
        saved = replace(
            after,
            row=row,
            challenge=challenge,
            secret=secret,
            became_assisted=row.assisted and not game.row.assisted,
            rating=rating,
            brought_back=False,
        )
        self._checks.note(saved)
        return saved


def check_playing(game: Game) -> None:
    """Raises `NoGame` if the game is over."""
    if game.is_over:
        raise game.referee.over(game)


def _table_seconds(row: GameRow, now: int) -> int | None:
    """A wait of over a minute is a pause, and is left out."""
    wait = now - (row.played_at or row.started_at)
    is_pause = not 0 <= wait <= MINUTE
    return row.table_seconds if is_pause or row.table_seconds is None else row.table_seconds + wait


def _draws(player: Player, game: Game) -> list[Move]:
    draw = shortcuts.draw_until_choice if player.autoplay else shortcuts.draw_until_playable
    return draw(game.history.position)


def _after_shortcut(player: Player, game: Game, shortcut: Shortcut) -> Game:
    if shortcut is Shortcut.KEEP_DRAWING:
        return _in_one_turn(game, _draws(player, game))
    return _in_one_turn(game, shortcuts.send_all_home(game.history.position))


def _in_one_turn(game: Game, moves: Sequence[Move]) -> Game:
    if not moves:
        raise IllegalMove(_("That would play nothing here"))
    return replace(game, history=game.history.then(moves))


def _take_if_made(already_made: list[Step], typed: TypedMove) -> bool:
    """Whether `typed` names one of the moves that a puzzle has just made by itself."""
    for step in already_made:
        with suppress(IllegalMove, AmbiguousMove):
            if resolve(step.before.view, typed) == step.move:
                already_made.remove(step)
                return True
    return False


def _stopped_at(played: int, batch: list[TypedMove], error: Refusal) -> str:
    return ngettext(
        "Played {played} of {n} move, then stopped at {move}: {reason}",
        "Played {played} of {n} moves, then stopped at {move}: {reason}",
        len(batch),
        played=played,
        move=quoted(batch[played].text),
        reason=error,
    )
