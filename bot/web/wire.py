"""A snapshot as JSON. The page's types, in `page/wire.d.ts`, are made from these models.

Piles are named `1` to `7`, `s` (the stock), `w` (the waste) and `f0` to `f7` (the foundations).
A card is a code such as `TS`, or None if it has not been seen. Each pile is listed from the bottom.
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from pydantic import BaseModel, Field

from bot.analysis.hints import Hint
from bot.analysis.puzzles.clashes import TableCard
from bot.engine.cards import Card
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.rules import Build, Spaces
from bot.engine.view import View
from bot.language import _, current_language, listed
from bot.present import game as words
from bot.present.kinds import words_of
from bot.present.text import Text, as_lines
from bot.render.looks import Look
from bot.render.palette import Ink, palette
from bot.services.playing.deal import GOAL
from bot.services.playing.game import Outcome, Slip
from bot.services.playing.kinds import Action
from bot.services.playing.shown_slips import ShownSlip
from bot.services.playing.snapshot import SeenMove, Snapshot
from bot.storage.players import Player
from bot.web.screens import ChoiceJson, LineJson, RowJson, ScreenJson, lines_json

Json = dict[str, Any]
_IF_ANY: Any = Field(default=None, exclude_if=lambda value: value is None)


class ProfileJson(BaseModel):
    player: str
    player_id: str
    language: str
    palette: Sequence[str]


class StepJson(BaseModel):
    """Which cards a move carries where, so that the page can show it without any rule."""

    move: str
    source: str = Field(serialization_alias="from")
    to: str
    count: int
    shows: str | None = _IF_ANY
    """Once it is played: the card that was drawn, or that now lies on top where it began."""


class NamedJson(BaseModel):
    """A card that a text speaks of."""

    pile: str
    index: int


class SlipJson(BaseModel):
    move: str
    text: str
    named: list[NamedJson]


class HintJson(BaseModel):
    move: str | None
    text: str


class CardsJson(BaseModel):
    columns: list[list[str | None]]
    stock: list[str | None]
    waste: list[str | None]
    foundations: list[str | None]
    """The top card of each."""


class ShownSlipJson(CardsJson):
    """Its cards lie as they did before the slip, which is the first of its steps."""

    title: str
    text: str
    steps: list[StepJson]
    stuck: list[NamedJson]
    earlier_key: str


class GameJson(ProfileJson, CardsJson):
    id: str
    """As text, since JavaScript's numbers are too short for it."""
    version: int
    status: Outcome
    puzzle: bool
    title: str
    figures: list[str]
    rule: str
    kings_only: bool
    seconds_left: int | None
    sequences: dict[str, int]
    """How many cards can be lifted from each pile."""
    moves: list[str]
    steps: list[StepJson]
    known_slips: list[str]
    actions: list[Action]
    tools: list[Action]
    """What this kind of game ever allows, so that buttons keep their places."""
    last_turn: list[StepJson]
    last_words: str
    assisted: bool
    restart_is_help: bool
    ranked: bool
    timed: bool
    rated: bool
    brought_back: bool
    slip: SlipJson | None
    note: str
    questions: dict[str, LineJson]
    """What to ask before an action that costs something."""
    receipts: dict[str, dict[str, int]] = {}
    """For each sender, the `number` of its last request and the `version` that it led to."""
    offers: list[ChoiceJson] = []
    """Ways to other games that suit this position, for the row of tools."""
    arrow: StepJson | None = _IF_ANY
    """A move to point out unasked."""
    hint: HintJson | None = _IF_ANY
    ending: ScreenJson | None = _IF_ANY
    prompt: ScreenJson | None = _IF_ANY
    """What lies over a game that is still in play, until its next move."""
    race_starts_in: float | None = _IF_ANY
    racers: list[RowJson] | None = _IF_ANY
    """While a race with others is on: the leaders and the player, with squares and times."""


class ChoicesJson(BaseModel):
    first: list[ChoiceJson]
    """For someone who has never played."""
    waiting: list[ChoiceJson]
    new: list[ChoiceJson]
    pages: list[ChoiceJson]


def player_json(player: Player, build: Build = Build.ALTERNATE) -> Json:
    """The fields of a `ProfileJson`."""
    return {
        "player": player.name,
        "player_id": str(player.id),
        "language": current_language(),
        "palette": _palette(Look(player.theme, player.colours), build),
    }


def game_json(snapshot: Snapshot, player: Player, now: int) -> GameJson:
    view, legal, challenge = snapshot.view, snapshot.legal_moves, snapshot.challenge
    arrow = words_of(snapshot).arrow()
    return GameJson(
        **player_json(player, view.rules.build),
        **_cards(view),
        id=str(snapshot.id),
        version=snapshot.version,
        status=snapshot.outcome,
        puzzle=snapshot.open_table,
        title=snapshot.title,
        figures=words.figures(snapshot),
        rule=words_of(snapshot).reminder(),
        kings_only=view.rules.spaces is Spaces.KINGS,
        seconds_left=challenge.deadline - now if challenge and not snapshot.is_over else None,
        sequences={_pile(pile): len(view.sequence(pile)) for pile in range(WASTE + 1)},
        moves=[str(move) for move in legal],
        steps=[step_json(view, move) for move in legal],
        known_slips=sorted(map(str, snapshot.known_slips)),
        actions=sorted(snapshot.actions),
        tools=sorted(snapshot.tools | snapshot.actions & {Action.SHOW_SLIP}),
        last_turn=[_made_step(seen) for seen in snapshot.last_turn],
        last_words=_last_words(snapshot.last_turn),
        assisted=snapshot.assisted,
        restart_is_help=snapshot.restart_is_help,
        ranked=challenge is not None,
        timed=challenge is not None and challenge.is_timed,
        rated=snapshot.will_be_rated,
        brought_back=snapshot.brought_back,
        arrow=step_json(view, arrow) if arrow else None,
        slip=_slip(snapshot, snapshot.slip) if snapshot.slip else None,
        note="" if snapshot.is_over else _note(snapshot),
        questions={
            action: asked
            for action in sorted(snapshot.actions)
            for asked in lines_json(words.question(snapshot, action))
        },
    )


def hint_json(snapshot: Snapshot, hint: Hint) -> HintJson:
    text = _plain(*words.hint_lines(snapshot, hint), *words.news(snapshot))
    return HintJson(move=str(hint.move) if hint.move else None, text=text)


def shown_slip_json(shown: ShownSlip) -> ShownSlipJson:
    end, steps = shown.frames[-1], []
    for frame in shown.frames:
        position = Position.open(frame.view)
        for move in frame.turn:
            steps.append(step_json(position.view, move))
            position = position.play(move)
    return ShownSlipJson(
        **_cards(shown.frames[0].view),
        title=shown.title,
        text=end.text,
        steps=steps,
        stuck=_named(end.named),
        earlier_key=shown.earlier_key,
    )


def step_json(view: View, move: Move) -> StepJson:
    if move == DRAW and view.stock:
        return StepJson(move="d", source="s", to="w", count=1)
    if move == DRAW:
        return StepJson(move="d", source="w", to="s", count=len(view.waste))
    cards, target = view.lifted(move), _pile(move.target)
    if move.target == HOME:
        target = f"f{view.foundations.index(cards[0].rank - 1, cards[0].suit * 2)}"
    return StepJson(move=str(move), source=_pile(move.source), to=target, count=len(cards))


def _cards(view: View) -> Json:
    return {
        "columns": [_codes(column) for column in view.columns],
        "stock": _codes(view.stock),
        "waste": _codes(view.waste),
        "foundations": [
            Card.of(rank, place // 2).code if rank else None
            for place, rank in enumerate(view.foundations)
        ],
    }


def _slip(snapshot: Snapshot, slip: Slip) -> SlipJson:
    text = _plain(words.slip_notice(snapshot), *words.news(snapshot))
    return SlipJson(move=str(slip.move), text=text, named=_named(slip.named))


def _note(snapshot: Snapshot) -> str:
    if snapshot.brought_back:
        return snapshot.rating_note
    dragging = _("Send all 104 cards home, Ace up to King. Drag a card, or tap it.")
    note = _plain(*words.advice(snapshot)).replace(_(GOAL), dragging)
    if snapshot.version:
        return note
    # A note covers the rule, which the page otherwise shows. The first lesson needs no rule.
    more = words_of(snapshot).rule() or _("Drag a card, or tap it.")
    return f"{note}\n{more}".strip()


def _last_words(turn: Sequence[SeenMove]) -> str:
    """For a screen reader: the moves, and the cards that they brought to light."""
    piles = dict.fromkeys(WASTE if seen.move == DRAW else seen.move.source for seen in turn)
    showing = [card.spoken for pile in piles if (card := turn[-1].after.top(pile))]
    now = _("Now on top: {cards}.", cards=listed(showing)) if showing else ""
    return _plain(words.turn_in_words(turn), now)


def _plain(*texts: Text) -> str:
    return " ".join(map(str, as_lines(texts)))


def _named(cards: Iterable[TableCard]) -> list[NamedJson]:
    return [NamedJson(pile=_pile(pile), index=row) for _card, pile, row in cards]


def _made_step(seen: SeenMove) -> StepJson:
    shows = seen.after.top(WASTE if seen.move == DRAW else seen.move.source)
    step = step_json(seen.before, seen.move)
    step.shows = shows.code if shows else None
    return step


def _pile(pile: int) -> str:
    return "w" if pile == WASTE else str(pile + 1)


def _codes(cards: Iterable[Card | None]) -> list[str | None]:
    return [card.code if card else None for card in cards]


@lru_cache(maxsize=64)
def _palette(look: Look, build: Build) -> Sequence[str]:
    """A colour for each `Ink`, in order."""
    colours = palette(look, build)
    return tuple(f"#{colours[ink * 3 : ink * 3 + 3].hex()}" for ink in Ink)
