"""A lesson: a wrong move is taken back with its reason, and nothing counts against the player."""

from dataclasses import replace

from bot.analysis.puzzles.clashes import TableCard
from bot.analysis.puzzles.explanations import explain_slip
from bot.analysis.puzzles.judging import judge
from bot.engine.decks import cards_from_codes
from bot.engine.errors import Refusal
from bot.engine.layouts import Layout, parse_columns
from bot.engine.moves import DRAW, WASTE, Move
from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.shortcuts import automatic_moves
from bot.language import N_, _
from bot.services.errors import NoGame
from bot.services.playing.course import LESSONS
from bot.services.playing.game import Game, Outcome, Referee, Slip
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.searches import Searches
from bot.services.playing.slips import STOOD, digest

_ONLY_MOVES = N_("A lesson has only moves. None can lose it, and you can leave at any time")
_REFUSED = dict.fromkeys(set(Action) - {Action.MOVE}, _ONLY_MOVES)


class LessonReferee(Referee):
    """`practising` holds the lesson's name, and `slipped` its last wrong move, until one stands."""

    kind = GameKind.LESSON
    refused = refused_after = _REFUSED
    longest_batch = 20
    counts = False

    def start(self, rules: Rules, deck: str) -> Position:
        columns, _bar, drawn = deck.partition("|")
        piles = parse_columns(columns.replace("(", "").replace(")", ""))
        depths, stock = [part.count("(") for part in columns.split("/")], cards_from_codes(drawn)
        pairs = list(zip(piles, depths, strict=True))
        seen = tuple((None,) * depth + pile[depth:] for pile, depth in pairs)
        view = Layout(piles, stock).view(rules)
        view = view._replace(columns=seen, stock=(None,) * len(stock), waste=())
        return Position(view, tuple(pile[:depth] for pile, depth in pairs), stock[::-1])

    async def judge(self, game: Game, move: Move, searches: Searches) -> Game:
        mark = digest(game.history.position, move)
        if slip := await _slip(game, move, searches):
            return replace(game, slip=slip, row=replace(game.row, slipped=mark))
        history = game.history.then([move])
        if not LESSONS[game.row.practising].by_hand:
            history = history.followed_by(automatic_moves(history.position))
        row = replace(game.row, slipped="", trail=game.row.trail + STOOD)
        return replace(game, history=history, row=row)

    async def recall(self, game: Game, searches: Searches) -> Game:
        for move in game.view.legal_moves() if game.row.slipped else ():
            if digest(game.history.position, move) == game.row.slipped:
                return replace(game, slip=await _slip(game, move, searches))
        return game

    def count(self, game: Game) -> int:
        return len(game.row.trail)

    def outcome(self, game: Game) -> Outcome:
        return Outcome.WON if game.view.is_won else Outcome.PLAYING

    def title(self, game: Game) -> str:
        return LESSONS[game.row.practising].title

    def over(self, game: Game) -> NoGame:
        return NoGame(_("That lesson is done. /learn starts the next"), puzzle=True)

    def shows_code(self, game: Game) -> bool:
        return False

    def check_export(self, game: Game) -> None:
        raise Refusal(_(_ONLY_MOVES))


async def _slip(game: Game, move: Move, searches: Searches) -> Slip | None:
    """While a card is hidden, only what can be seen makes a move wrong."""
    view = game.view
    if view.unseen:
        if move != DRAW or not (top := view.top(WASTE)) or not view.goes_home(top):
            return None
        reason = _("It would bury {card}, which can go home now. There is no redeal.", card=top)
        return Slip(move, reason, False, (TableCard(top, WASTE, len(view.waste) - 1),))
    if not (await searches.result(judge, view, move)).slip:
        return None
    reason, named, idea = await searches.result(explain_slip, view, move)
    return Slip(move, reason, False, named, idea)
