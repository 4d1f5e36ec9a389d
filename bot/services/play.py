"""Moves. Each is worked out on the game as it was read, and saved only if that still stands."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.engine import shortcuts
from bot.engine.endings import status_of
from bot.engine.errors import AmbiguousMove, IllegalMove, Refusal, Unreadable, quoted
from bot.engine.moves import Move
from bot.engine.notation import read_moves, resolve
from bot.services import lessons
from bot.services.challenges import Challenges
from bot.services.context import Context
from bot.services.errors import NoGame, Stale
from bot.services.game import Game, Outcome
from bot.services.history import History
from bot.storage import games, players
from bot.storage.players import Player


class Typed(NamedTuple):
    game: Game
    stopped: str = ""
    """Where and why the batch stopped short, if it did."""


class Play:
    def __init__(self, context: Context, challenges: Challenges) -> None:
        self.context = context
        self.challenges = challenges

    async def move(self, player: Player, game: Game, move: Move) -> Game:
        return await self._turn(player, game, [move])

    async def draw_until_playable(self, player: Player, game: Game) -> Game:
        draw = shortcuts.draw_until_choice if player.autoplay else shortcuts.draw_until_playable
        return await self._turn(player, game, draw(game.history.position))

    async def send_all_home(self, player: Player, game: Game) -> Game:
        return await self._turn(player, game, shortcuts.send_all_home(game.history.position))

    async def finish(self, player: Player, game: Game) -> Game:
        return await self._turn(player, game, shortcuts.finishing_moves(game.view) or [])

    async def typed(self, player: Player, game: Game, text: str) -> Typed:
        """Play a batch up to its first illegal move. One that cannot be read plays nothing."""
        check_playing(game)
        most = self.context.limits.typed_characters
        if len(text) > most:
            raise Refusal(f"That is over {most} characters; send the moves in smaller batches")
        batch = read_moves(text)
        if not batch:
            raise Unreadable("No move was given; try d (draw), 35, w5, 3f (home) or 9h ts")
        history, stopped = game.history, ""
        for played, typed in enumerate(batch):
            try:
                history = history.then([resolve(history.position.view, typed)])
            except (IllegalMove, AmbiguousMove) as error:
                if not played:
                    raise
                stopped = (
                    f"Played {played} of {len(batch)} moves, then stopped at "
                    f"{quoted(typed.text)}: {error}"
                )
                break
        # A stopped batch is left exactly where it stopped, so that its rest can be sent again.
        automatic = player.autoplay and not stopped
        return Typed(await self._played(player, game, history, automatic), stopped)

    async def undo(self, player: Player, game: Game) -> Game:
        if obstacle := game.undo_obstacle:
            raise Refusal(obstacle)
        # A lost game may have been reviewed or exported, which shows every card.
        peeked = game.is_over or any(step.reveals for step in game.history.last_turn)
        history = game.history.without_last_turn()
        return await self._save(player, game, history, Outcome.PLAYING, assisted=peeked)

    async def resign(self, player: Player, game: Game) -> Game:
        check_playing(game)
        return await self._save(player, game, game.history, Outcome.RESIGNED)

    async def _turn(self, player: Player, game: Game, moves: Sequence[Move]) -> Game:
        check_playing(game)
        if not moves:
            raise IllegalMove("That would play nothing here")
        return await self._played(player, game, game.history.then(moves), player.autoplay)

    async def _played(self, player: Player, game: Game, history: History, automatic: bool) -> Game:
        learned = lessons.after_turn(player, game, history.last_turn)
        if automatic:
            history = history.followed_by(shortcuts.automatic_moves(history.position))
        most = self.context.limits.moves_per_game
        if history.move_count > most:
            raise Refusal(f"A game may have {most:,} moves at most. Undo, or resign this one")
        outcome = Outcome(status_of(history.position.view))
        ranked_loss = outcome is Outcome.LOST and game.challenge
        if ranked_loss and not replace(game, history=history).undo_obstacle:
            # A ranked result is final, so a slip into a dead end is left open for undo.
            outcome = Outcome.PLAYING
        return await self._save(player, game, history, outcome, learned=learned)

    async def _save(
        self,
        player: Player,
        game: Game,
        history: History,
        outcome: Outcome,
        *,
        assisted: bool = False,
        learned: str | None = None,
    ) -> Game:
        home, moves = history.position.view.home, history.move_count
        challenge, database = game.challenge, self.context.database
        switches = player.current_game != game.id
        plain = outcome is Outcome.PLAYING and learned is None and not (assisted or switches)
        async with database.one_write() if plain else database.transaction() as db:
            await db.lock(player.id)
            if not await games.advance(
                db,
                game.id,
                game.row.version,
                status=outcome,
                home=home,
                moves=moves,
                checkpoint=history.checkpoint_text,
                turns=history.text,
            ):
                raise Stale
            if assisted:
                await games.mark_assisted(db, player.id, game.row.deal_code)
            if learned is not None:
                await players.update(db, player.id, lessons=learned)
            if switches:
                await players.update(db, player.id, current_game=game.id)
            if challenge and outcome is not Outcome.PLAYING:
                challenge = await self.challenges.count_result(db, challenge, player.id)
        row = replace(
            game.row,
            version=game.row.version + 1,
            status=outcome,
            home=home,
            moves=moves,
            assisted=game.row.assisted or assisted,
        )
        secret = challenge is not None and (
            outcome is Outcome.PLAYING or self.context.now() < challenge.ends_at
        )
        return Game(row, history, challenge, secret, learned)


def check_playing(game: Game) -> None:
    if game.is_over:
        raise NoGame(
            f"Your last game is over, with {game.view.home} cards home. "
            "/board finds any others that you have going"
        )
