"""A game as its player may see it. Front ends build from this, and never from a `Game`."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.analysis.hints import likeliest_first
from bot.analysis.puzzles.ideas import idea_advice
from bot.engine import shortcuts
from bot.engine.moves import WASTE, Move
from bot.engine.ordering import neutral_order
from bot.engine.view import View
from bot.services.playing.game import Game, Outcome, Slip
from bot.services.playing.history import FEWEST_TURNS
from bot.services.playing.kinds import Action, GameKind
from bot.services.playing.slips import is_known_slip
from bot.services.playing.tips import text_to_show
from bot.services.rating.shown import RatingChange
from bot.storage.challenges import Challenge
from bot.storage.players import Player

# A quick player makes a few turns while the check runs.
_NEWS_TURNS = 4


class SeenMove(NamedTuple):
    before: View
    move: Move
    after: View


@dataclass(frozen=True)
class Snapshot:
    """Holds no card that the player has not seen. Its texts are in the current language."""

    id: int
    version: int
    kind: GameKind
    open_table: bool
    """Whether every card is face up, so that the whole waste is shown."""
    outcome: Outcome
    title: str
    """It may hold an admin's text."""
    difficulty: str
    chose_difficulty: bool
    code: str | None
    """The deal's code, if it may be shown."""
    par: int | None
    """Of a puzzle, or of a ranked deal that has a solution."""
    challenge: Challenge | None
    secret: bool
    ends_soon: bool
    round: int | None
    """Which deal of its challenge it is, or which puzzle of its run."""
    view: View
    actions: frozenset[Action]
    """What the player may do now."""
    tools: frozenset[Action]
    """What this kind of game ever allows while it is played, so that buttons keep their places."""
    finishes_early: bool
    """Whether Finish is on offer because the deal is as good as won, though not yet plainly."""
    newly_decided: bool
    """Whether that offer is only a few turns old."""
    finish_stopped: bool
    """Whether Finish has just handed the game back."""
    known_slips: frozenset[Move]
    """The legal moves that have been tried from here, and were slips."""
    turns: tuple[tuple[SeenMove, ...], ...]
    """The last few turns, oldest first."""
    move_count: int
    slips: int
    slips_left: int
    slip: Slip | None
    """The move that has just been tried, if it was a slip."""
    idea: str
    """A finished puzzle's main idea, if it has been found."""
    slip_idea: str
    """The idea that the latest slip missed."""
    assisted: bool
    became_assisted: bool
    helped: bool
    """Whether help was asked for in this game. A second try is assisted without that."""
    rating: RatingChange | None
    """What a puzzle did to its player's rating, once it has been rated."""
    will_be_rated: bool
    rating_figure: str
    """One word for the heading, on whether a puzzle is rated."""
    rating_note: str
    """A line on the rating, when there is news of it."""
    brought_back: bool
    """Whether it came back in place of another rated puzzle. Offer to give it up."""
    practising: str
    """What a practice puzzle was chosen for, if anything: `missed`, or an idea."""
    restart_is_help: bool
    best_first: bool
    private: bool
    draft: str
    tip: str

    @property
    def is_over(self) -> bool:
        return self.outcome is not Outcome.PLAYING

    @property
    def solved_in_run(self) -> int | None:
        """How many puzzles of its run are solved, this one included. None outside a run."""
        if self.kind is not GameKind.RUN_PUZZLE:
            return None
        return (self.round or 0) - (self.outcome is not Outcome.WON)

    @property
    def advice(self) -> str:
        """For a finished puzzle: on the last slip, or with none on the idea that was not found."""
        idea = self.slip_idea or ("" if self.outcome is Outcome.WON else self.idea)
        return idea_advice(idea) if idea and self.is_over else ""

    @property
    def last_turn(self) -> tuple[SeenMove, ...]:
        return self.turns[-1] if self.turns else ()

    @property
    def legal_moves(self) -> list[Move]:
        """Every legal move, the draw included. None once the game is over."""
        return self.view.legal_moves() if Action.MOVE in self.actions else []

    @property
    def offered_moves(self) -> list[Move]:
        """The card moves worth a button, in the order in which to show them."""
        neutral = neutral_order(self.view)
        if self.best_first:
            return [move for move in likeliest_first(self.view) if move in neutral]
        return neutral

    @property
    def only_draws_matter(self) -> bool:
        """Whether no column can move, so that Keep drawing passes over no choice."""
        idle = all(move.source == WASTE for move in neutral_order(self.view))
        is_plain = Action.FINISH in self.actions and not self.finishes_early
        return idle and Action.KEEP_DRAWING in self.actions and not is_plain


def snapshot_of(game: Game, player: Player | None = None) -> Snapshot:
    """What the game's owner may see. Without `player` it has no tip, and no setting applies."""
    row, referee = game.row, game.referee
    rating_figure, rating_note = referee.rating_words(game)
    tried = game.view.legal_moves() if row.slipped else []
    actions = _actions(game)
    finishes_early = Action.FINISH not in actions and game.is_decided and not game.is_over
    return Snapshot(
        id=game.id,
        version=game.version,
        kind=game.kind,
        open_table=game.open_table,
        outcome=game.outcome,
        title=game.title,
        difficulty=row.difficulty,
        chose_difficulty=row.chose_difficulty,
        code=row.deal_code if referee.shows_code(game) else None,
        par=referee.par(game),
        challenge=game.challenge,
        secret=game.secret,
        ends_soon=game.ends_soon,
        round=row.round,
        view=game.view,
        actions=actions | {Action.FINISH} if finishes_early else actions,
        finishes_early=finishes_early,
        newly_decided=finishes_early and _turns_since_decided(game) <= _NEWS_TURNS,
        finish_stopped=game.finish_stopped,
        tools=frozenset(Action) - set(referee.refused),
        known_slips=frozenset(move for move in tried if is_known_slip(game, move)),
        turns=tuple(
            tuple(SeenMove(before.view, move, after.view) for before, move, after in turn)
            for turn in game.history.recent[-FEWEST_TURNS:]
        ),
        move_count=row.moves,
        slips=row.slips,
        slips_left=game.slips_left,
        slip=game.slip,
        idea=row.idea if game.is_over else "",
        slip_idea=row.slip_ideas.rpartition(" ")[2],
        assisted=row.assisted,
        became_assisted=game.became_assisted,
        helped=row.helped,
        rating=game.rating,
        will_be_rated=game.will_be_rated,
        rating_figure=rating_figure,
        rating_note=rating_note,
        brought_back=game.brought_back,
        practising=row.practising,
        restart_is_help=game.restart_is_help,
        # Best first is a hint, so it is used only once the game has been marked as assisted.
        best_first=bool(player and row.assisted and game.wants_helpful_order(player)),
        private=row.private,
        draft=row.draft,
        tip=_tip(game, player) if player and player.tips and not game.is_over else "",
    )


def _turns_since_decided(game: Game) -> int:
    return len(game.history.text.split()) - len(game.row.decided_after.split())


def _tip(game: Game, player: Player) -> str:
    return text_to_show(game.referee.tips(game), game.tips_learned or player.tips_learned)


def _actions(game: Game) -> frozenset[Action]:
    view = game.view
    actions = {action for action in Action if not game.obstacle(action)}
    if not view.can_draw:
        actions.discard(Action.KEEP_DRAWING)
    if Action.ALL_HOME in actions and not shortcuts.undisputed_home_move(view):
        actions.remove(Action.ALL_HOME)
    if Action.FINISH in actions and not shortcuts.finishing_moves(view):
        actions.remove(Action.FINISH)
    return frozenset(actions)
