"""A daily's result, as its player shares it. Nothing here names a card."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple, Protocol

from bot.engine.decks import DECK_SIZE
from bot.engine.moves import HOME, Move
from bot.language import _, ngettext
from bot.present.ranked import streak_text
from bot.present.scores import against_par, points_text, slips_text
from bot.present.screen import Choice, Picture, Screen
from bot.present.starts import Daily
from bot.present.text import Text, as_lines, dotted, named, strong
from bot.render.results import Credit, puzzle_result_picture, result_picture
from bot.services.league.points import points_of
from bot.services.playing.game import Game, Outcome
from bot.storage.daily_results import game_key
from bot.storage.players import Player

BAR_SQUARES = 8
# A square stands for 13 cards home. Its sign is the first whose limit of moves they took.
# The signs differ in shape, since many people can't tell red from green.
_PACES = ((16, "🟩"), (28, "🟡"), (50, "🔶"))
_SLOWEST, _NOT_REACHED = "🔻", "⬛"
_TRAIL = str.maketrans({".": "🟩", "x": "❌"})
_LONGEST_TRAIL = 40


class Channel(NamedTuple):
    id: int
    name: str
    language: str
    may_attach: bool


class NotPosted(Exception):
    pass


class Poster(Protocol):
    """Chat, as it posts for a player who is in a browser."""

    async def first_open(
        self, guild_id: int, player_id: int, channel_ids: Sequence[int], fresh: bool
    ) -> Channel | None:
        """The first in which both the player and the bot may post, as far as Discord will say."""

    async def post(
        self, channel: Channel, player: Player, describe: Callable[[], Screen], nonce: int
    ) -> None:
        """Raises `NotPosted`."""


def as_text(shared: Screen) -> str:
    return "\n".join(map(str, as_lines([shared.title, *shared.lines])))


def shared_result(game: Game, name: str, streak: int, username: str = "") -> Screen:
    """A public message. `streak` is the streak on the daily's own day."""
    row, won = game.row, game.outcome is Outcome.WON
    points, note = points_of(row), streak_text(streak) if streak > 1 else ""
    credit = Credit(game.title, name, username, points, note)
    if row.puzzle:
        squares = trail_squares(row.trail)
        draw = partial(puzzle_result_picture, credit, won, row.trail, row.moves, row.par)
    else:
        squares = pace_squares(game.history.moves)
        draw = partial(result_picture, credit, row.home, row.moves, row.par)
    score = " · ".join(_score(game))
    lines: list[Text] = [squares, score, dotted(points_text(points), note and f"🔥 {note}")]
    picture = Picture(draw, f"{name}, {game.title}: {score}.", name="result.png")
    label = _("Play the puzzle") if row.puzzle else _("Play the daily")
    play = Choice(label, Daily(game=game_key(row.rules, row.puzzle)), "main")
    title = dotted(strong(named(name)), game.title)
    return Screen(title, lines=lines, picture=picture, choices=[[play]])


def pace_squares(moves: Sequence[Move]) -> str:
    """A sign for each eighth of the cards, which says how quickly it went home."""
    cards = DECK_SIZE // BAR_SQUARES
    sent_at = [count for count, move in enumerate(moves, 1) if move.target == HOME]
    squares = [
        next((square for limit, square in _PACES if end - start <= limit), _SLOWEST)
        for start, end in pairwise([0, *sent_at[cards - 1 :: cards]])
    ]
    return "".join(squares).ljust(BAR_SQUARES, _NOT_REACHED)


def trail_squares(trail: str, most: int = _LONGEST_TRAIL) -> str:
    """A square for each move of a puzzle that stood, and a cross for each slip."""
    cut = "…" if len(trail) > most else ""
    return cut + trail[-most:].translate(_TRAIL)


def _score(game: Game) -> list[str]:
    row, par = game.row, against_par(game.row.moves - game.row.par)
    won = game.outcome is Outcome.WON
    if row.puzzle and won:
        solved = ngettext("Solved in {n} move", "Solved in {n} moves", row.moves)
        return [solved, par, slips_text(row.slips)]
    if row.puzzle:
        return [ngettext("Not solved, after {n} move", "Not solved, after {n} moves", row.moves)]
    if won:
        return [ngettext("Won in {n} move", "Won in {n} moves", row.moves), par]
    reached = ngettext(
        "{home} of 104 home in {n} move",
        "{home} of 104 home in {n} moves",
        row.moves,
        home=row.home,
    )
    return [reached]
