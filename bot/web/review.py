"""Past games and the analysis board as JSON. Scrubbing needs no rule and no network."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Literal

from pydantic import BaseModel, StrictInt

from bot.engine.cards import Card
from bot.engine.moves import Move
from bot.engine.position import Position
from bot.engine.rules import Spaces
from bot.engine.view import Pile, View
from bot.engine.wording import describe
from bot.present.review import findings
from bot.present.text import as_lines
from bot.render.text import rules_in_words
from bot.services.hub import Services
from bot.services.playing.coach import Line
from bot.services.playing.game import Outcome
from bot.services.playing.past import PastPage
from bot.services.playing.reviews import Analysis, last_playable, positions_of
from bot.storage.players import Player
from bot.web.wire import ProfileJson, StepJson, player_json, step_json


class PastGamesQuery(BaseModel):
    page: int = 1


class PlayOn(BaseModel):
    line: Literal["game", "win"] = "game"
    at: StrictInt
    """An index into that line's positions."""


class LineStepJson(StepJson):
    words: str
    note: str
    """What a move of a puzzle's solution is for, or empty."""


class ReviewLineJson(BaseModel):
    start: int
    """The index in the game's positions at which it begins."""
    positions: list[str]
    """Each is 17 piles between commas: the columns, stock, waste and the foundations' top cards.

    A pile is card codes, bottom first. Those that the player could not see are in lower case.
    """
    steps: list[LineStepJson]
    turns: list[int]
    """The index of each position at which a press was made, and of the last."""
    last_playable: int
    """The last index from which one may play on, or -1."""


class MarksJson(BaseModel):
    """Indexes into the game's positions. Of those between the two, nothing is known."""

    won_until: int | None
    lost_from: int | None


class TurningPointJson(BaseModel):
    at: int
    played: LineStepJson | None
    """None if the player stopped there."""
    better: LineStepJson
    why: str
    foresight: str


class ReviewJson(ProfileJson):
    id: str
    title: str
    puzzle: bool
    rule: str
    kings_only: bool
    moves: list[str]
    game: ReviewLineJson
    progress: float
    marks: MarksJson | None = None
    summary: Sequence[str] = ()
    turning_point: TurningPointJson | None = None
    win: ReviewLineJson | None = None


class PastGameJson(BaseModel):
    id: str
    title: str
    status: Outcome
    home: int
    moves: int
    started_at: int
    review_opens: int | None
    """When its challenge ends, if that has yet to come."""


class PastGamesJson(BaseModel):
    games: list[PastGameJson]
    page: int
    pages: int


def past_games_json(page: PastPage) -> PastGamesJson:
    games = [
        PastGameJson(
            id=str(game.id),
            title=game.title,
            status=game.outcome,
            home=game.view.home,
            moves=game.row.moves,
            started_at=game.row.started_at,
            review_opens=game.challenge.ends_at if game.challenge and game.secret else None,
        )
        for game in page.games
    ]
    return PastGamesJson(games=games, page=page.number + 1, pages=page.pages)


async def review_json(services: Services, player: Player, analysis: Analysis) -> ReviewJson:
    game, progress, review, hindsight, win = analysis
    rules, record = game.view.rules, game.record
    lengths = (turn.count("+") + 1 for turn in game.history.text.split())
    shown = ReviewJson(
        **player_json(player, rules.build),
        id=str(game.id),
        title=game.title,
        puzzle=bool(game.row.puzzle),
        rule=rules_in_words(rules),
        kings_only=rules.spaces is Spaces.KINGS,
        moves=[str(move) for move in record.moves],
        game=_line(Line(record), list(accumulate(lengths, initial=0)), {}),
        progress=progress,
    )
    if review is None:
        return shown
    shown.marks = MarksJson(won_until=review.at, lost_from=review.lost_from)
    if win and shown.puzzle:
        notes = {at: each.text for at, each in (await services.coach.decisions(win)).items()}
        shown.win = _line(win, [*notes, len(win.record.moves)], notes)
        return shown
    shown.summary = [str(each) for each in as_lines(findings(game, review))]
    if win and hindsight:
        shown.win = _line(win, range(len(review.line) + 1), {})
        shown.turning_point = TurningPointJson(
            at=win.start,
            played=next(iter(shown.game.steps[win.start :]), None),
            better=shown.win.steps[0],
            why=hindsight.achievement,
            foresight=hindsight.foresight,
        )
    return shown


def _line(line: Line, turns: Sequence[int], notes: Mapping[int, str]) -> ReviewLineJson:
    positions = positions_of(line)
    moves = enumerate(line.record.moves[line.start :])
    return ReviewLineJson(
        start=line.start,
        positions=[_position(each) for each in positions],
        steps=[_step(positions[n].view, move, notes.get(n, "")) for n, move in moves],
        turns=list(turns),
        last_playable=last_playable(positions),
    )


def _step(view: View, move: Move, note: str) -> LineStepJson:
    return LineStepJson(**dict(step_json(view, move)), words=describe(view, move), note=note)


def _position(position: Position) -> str:
    view = position.view
    columns = map(_pile, view.columns, position.face_down)
    tops = (Card.of(rank, n // 2).code if rank else "" for n, rank in enumerate(view.foundations))
    stock, waste = _pile(view.stock, position.unseen_stock), _pile(view.waste, ())
    return ",".join([*columns, stock, waste, *tops])


def _pile(seen: Pile, hidden: Iterable[Card]) -> str:
    unseen = iter(hidden)
    return "".join(card.code if card else next(unseen).code.lower() for card in seen)
