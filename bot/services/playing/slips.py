"""Judging a puzzle's moves: each one stands, or is a slip and is taken back."""

import hashlib
from dataclasses import replace

from bot.analysis.puzzles.explanations import explain_slip
from bot.analysis.puzzles.judging import judge
from bot.engine.moves import HOME, WASTE, Move
from bot.engine.ordering import neutral_order
from bot.engine.position import Position
from bot.engine.view import View
from bot.services.playing.game import Game, Outcome, Slip
from bot.services.playing.history import History
from bot.services.playing.searches import Searches

STOOD, SLIPPED = ".", "x"


async def judged(game: Game, move: Move, searches: Searches) -> Game:
    """The puzzle after `move`, not yet saved. Raises `IllegalMove` if the rules forbid it."""
    row, mark = game.row, digest(game.history.position, move)
    verdict = await searches.result(judge, game.view, move)
    if not verdict.slip:
        history = game.history.then([move, *verdict.follow])
        return replace(game, history=history, row=replace(row, trail=row.trail + STOOD))
    known, marks = row.slipped.split(), [_name(game, move), mark]
    charged = not set(marks) & set(known)
    # The digest goes last, where `recalled` looks for it.
    row = replace(row, slipped=" ".join([*(each for each in known if each not in marks), *marks]))
    slip = await _explained(game, move, charged, searches)
    if charged:
        ideas = f"{row.slip_ideas} {slip.idea}".strip()
        row = replace(row, slips=row.slips + 1, trail=row.trail + SLIPPED, slip_ideas=ideas)
    return replace(game, row=row, slip=slip)


async def recalled(game: Game, searches: Searches) -> Game:
    """The game with its last slip filled in, unless a move has stood since that slip."""
    given_up = game.outcome not in (Outcome.PLAYING, Outcome.LOST)
    if game.slip or given_up or not game.row.trail.endswith(SLIPPED):
        return game
    last = game.row.slipped.split()[-1]
    position = game.history.position
    move = next(each for each in game.view.legal_moves() if digest(position, each) == last)
    return replace(game, slip=await _explained(game, move, True, searches))


async def _explained(game: Game, move: Move, charged: bool, searches: Searches) -> Slip:
    reason, named, idea = await searches.result(explain_slip, game.view, move)
    return Slip(move, reason, charged, named, idea)


def is_known_slip(game: Game, move: Move) -> bool:
    """Whether a legal move leads to a position that has already cost the player a slip."""
    known = game.row.slipped.split()
    return bool(known) and digest(game.history.position, move) in known


def made_slips(start: View, turns: str, slipped: str) -> dict[str, tuple[View, Move]]:
    """Each slip of a stored puzzle with the table it was tried on, by digest. Latest is last."""
    history, found = History.load(Position.open(start)), {}
    for turn in ("", *turns.split()):
        history = history.then_turns(turn)
        position = history.position
        for move in neutral_order(position.view):
            found[digest(position, move)] = position.view, move
    return {mark: found[mark] for mark in slipped.split() if mark in found}


def _name(game: Game, move: Move) -> str:
    """Names a move by where its card and its target lay at the start, so twins stay apart."""
    position = game.history.start
    piles = {
        number: [f"{number}.{row}" for row in range(len(pile))]
        for number, pile in [*enumerate(position.view.columns), (WASTE, position.view.waste)]
    }
    for earlier in game.history.moves:
        count = len(position.view.lifted(earlier))
        piles.setdefault(earlier.target, []).extend(piles[earlier.source][-count:])
        del piles[earlier.source][-count:]
        position = position.play(earlier)
    card = piles[move.source][-len(game.view.lifted(move))]
    onto = "home" if move.target == HOME else (piles[move.target] or ["empty"])[-1]
    return f"{card}>{onto}"


def digest(position: Position, move: Move) -> str:
    """The columns are sorted, since the choice between two empty columns changes nothing."""
    after = position.play(move).view
    piles = (sorted(map(repr, after.columns)), after.waste)
    return hashlib.sha256(repr(piles).encode()).hexdigest()[:12]
