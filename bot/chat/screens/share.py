"""A ranked result, as its player sees it and as they share it. Nothing here names a card."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from bot.chat.drawing import marked_up
from bot.chat.markup import lines, plain, shown_name
from bot.chat.screen import Screen, action, main_button
from bot.engine.decks import DECK_SIZE
from bot.engine.moves import HOME, Move
from bot.language import _, ngettext, number, ordinal
from bot.present.scores import absence_text, against_par, points_text, slips_text
from bot.present.screen import Picture
from bot.render.results import puzzle_result_picture, result_picture
from bot.services.calendar import Streak
from bot.services.league.dailies import Payoff
from bot.services.league.points import points_of
from bot.services.playing.game import Game, Outcome
from bot.storage.daily_results import game_key
from bot.storage.standings import Standing

BAR_SQUARES = 8
# A square stands for 13 cards home. Its sign is the first whose limit of moves they took.
# The signs differ in shape, since many people can't tell red from green.
_PACES = ((16, "🟩"), (28, "🟡"), (50, "🔶"))
_SLOWEST, _NOT_REACHED = "🔻", "⬛"
_TRAIL = str.maketrans({".": "🟩", "x": "❌"})
_LONGEST_TRAIL = 40


def payoff_text(game: Game, payoff: Payoff) -> str:
    """The place, points, moves against par and streak, for the player's last board."""
    earned = [points_text(payoff.points)]
    if game.outcome is Outcome.WON:
        earned.append(against_par(game.row.moves - game.row.par))
    if payoff.streak:
        earned.append(f"🔥 {_streak(payoff.streak)}")
    place = payoff.place and _place(game, payoff.place, payoff.players, payoff.in_server)
    return lines(place or None, " · ".join(earned), marked_up(absence_text(payoff.absence)))


def contest_payoff_text(game: Game, table: Sequence[Standing]) -> str:
    """The place in a competition's table, and the moves against par. Only dailies earn points."""
    row = game.row
    places = (each.place for each in table if each.player_id == row.player_id)
    parts = [_place(game, place, len(table), True) for place in places]
    if game.outcome is Outcome.WON and row.par:
        parts.append(against_par(row.moves - row.par))
    return " · ".join(parts)


def shared_result(game: Game, name: str, streak: Streak, username: str = "") -> Screen:
    """A public message. `streak.current` is the streak on the daily's own day."""
    row, won = game.row, game.outcome is Outcome.WON
    points, note = points_of(row), _streak(streak.current) if streak.current > 1 else ""
    if row.puzzle:
        squares, figures = trail_squares(row.trail), (won, row.trail, row.moves, row.par, note)
        draw = partial(
            puzzle_result_picture, game.title, name, *figures, username=username, points=points
        )
    else:
        squares = pace_squares(game.history.moves)
        draw = partial(
            result_picture,
            *(game.title, name, row.home, row.moves, note),
            username=username,
            points=points,
            par=row.par,
        )
    score = " · ".join(_score(game))
    text = lines(
        f"**{shown_name(name)}** · {plain(game.title)}",
        squares,
        score,
        f"{points_text(points)} · 🔥 {note}" if note else points_text(points),
    )
    picture = Picture(draw, f"{name}, {game.title}: {score}.", name="result.png")
    label = _("Play the puzzle") if row.puzzle else _("Play the daily")
    play = main_button(label, action("daily", game_key(row.rules, row.puzzle)))
    return Screen(text, [[play]], picture)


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


def _place(game: Game, nth: int, players: int, in_server: bool) -> str:
    figures, so_far = {"place": ordinal(nth), "players": number(players)}, game.secret
    if in_server and so_far:
        # Translators: a place in today's table, such as "3rd of 41 so far".
        place = _("{place} of {players} so far", **figures)
    elif in_server:
        place = _("{place} of {players}", **figures)
    elif so_far:
        place = _("{place} of {players} worldwide so far", **figures)
    else:
        place = _("{place} of {players} worldwide", **figures)
    return f"🏅 **{place}**" if game.outcome is Outcome.WON else f"**{place}**"


def _streak(days: int) -> str:
    return ngettext("{n}-day streak", "{n}-day streak", days)
