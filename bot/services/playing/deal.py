"""A whole deal: any legal move stands, and every move counts."""

from dataclasses import replace

from bot.engine.endings import status_of
from bot.engine.moves import COLUMNS, DRAW, HOME, Move
from bot.engine.rules import Build, Spaces
from bot.engine.shortcuts import automatic_moves
from bot.language import N_, _, ngettext
from bot.services.errors import NoGame
from bot.services.playing.game import NOT_OVER, REFUSED_IF_RANKED, Game, Outcome, Referee
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.searches import Searches
from bot.services.playing.tips import Tip

_REFUSED = dict.fromkeys((Action.REPLAY, Action.RETRY, Action.SOLUTION), NOT_OVER) | {
    Action.REVIEW: N_("A review shows hidden cards, so it waits until you finish or resign"),
    Action.SHOW_SLIP: N_("There is no slip to show"),
}
_RANKED = N_("Ranked: one try, no hints. A win in few moves scores most.")
GOAL = N_(
    "Send all 104 cards home to the eight piles at the top, Ace up to King. "
    "The buttons are the legal moves."
)
AUTOMATIC = N_("Cards that no column can need any more go home by themselves.")
_HOME = N_("A card can go home: each suit has two piles there, each from its Ace upward.")
_SPACES = {
    Spaces.ANY: N_("An empty column takes any card or run."),
    Spaces.KINGS: N_("An empty column takes only a King, with its run."),
}
_BUILDING = {
    Build.ALTERNATE: N_(
        "Columns build downward, alternate colours. Aim to uncover the face-down cards."
    ),
    Build.ANY: N_("Columns build downward, any suit. Aim to uncover the face-down cards."),
    Build.SUIT: N_("Columns build downward, same suit. Aim to uncover the face-down cards."),
}
_ONE_PASS = N_(
    "Nothing moves, so draw. Only the waste's top card plays. The stock is dealt only once."
)
_REDEAL = N_(
    "Nothing moves, so draw. Only the waste's top card plays. "
    "When the stock runs out, Draw turns the waste over."
)


class _Deal(Referee):
    async def judge(self, game: Game, move: Move, searches: Searches) -> Game:
        return replace(game, history=game.history.then([move]))

    def follow(self, game: Game, autoplay: bool) -> Game:
        moves = automatic_moves(game.history.position) if autoplay else []
        return replace(game, history=game.history.followed_by(moves))

    def count(self, game: Game) -> int:
        return game.history.move_count

    def outcome(self, game: Game) -> Outcome:
        return Outcome(status_of(game.view))

    def over(self, game: Game) -> NoGame:
        return NoGame(
            ngettext(
                "Your last game is over, with {n} card home. "
                "/board finds any others that you have going",
                "Your last game is over, with {n} cards home. "
                "/board finds any others that you have going",
                game.view.home,
            )
        )

    def tips(self, game: Game) -> list[Tip]:
        view, last = game.view, game.history.last_turn
        rules, moves = view.rules, view.legal_moves()

        def builds(move: Move) -> bool:
            return move.target < COLUMNS and bool(view.columns[move.target])

        def fills(move: Move) -> bool:
            return move.target < COLUMNS and not view.columns[move.target]

        by_itself = len(last) > 1 and not _goes_home(last[0].move) and _goes_home(last[-1].move)
        stock = ("redeal", _REDEAL) if rules.redeals else ("draw", _ONE_PASS)
        return [
            Tip("ranked", _RANKED, game.challenge is not None),
            Tip("goal", GOAL),
            Tip("automatic", AUTOMATIC, by_itself),
            Tip(f"spaces-{rules.spaces}", _SPACES[rules.spaces], () in view.columns, fills),
            Tip("home", _HOME, any(map(_goes_home, moves)), _goes_home),
            Tip(f"build-{rules.build}", _BUILDING[rules.build], any(map(builds, moves)), builds),
            Tip(*stock, moves == [DRAW], lambda move: move == DRAW),
        ]


class CasualDeal(_Deal):
    kind = GameKind.CASUAL_DEAL
    finishes_early = True
    refused = _REFUSED

    def title(self, game: Game) -> str:
        return game.titled("")

    def par(self, game: Game) -> None:
        return None


class RankedDeal(_Deal):
    kind = GameKind.RANKED_DEAL
    refused = _REFUSED | REFUSED_IF_RANKED

    def outcome(self, game: Game) -> Outcome:
        """A ranked result is final, so a move into a dead end is left open for undo."""
        outcome = super().outcome(game)
        may_undo = outcome is Outcome.LOST and not game.obstacle(Action.UNDO)
        return Outcome.PLAYING if may_undo else outcome

    def title(self, game: Game) -> str:
        total = game.challenge.rounds if game.challenge else 1
        return game.titled(_("deal {number} of {total}", number=game.row.round, total=total))


def _goes_home(move: Move) -> bool:
    return move.target == HOME
