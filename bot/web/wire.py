"""A snapshot as JSON. `page/types.js` describes the same fields for the page.

Piles are named `1` to `7`, `s` (the stock), `w` (the waste) and `f0` to `f7` (the foundations).
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from bot.analysis.hints import Hint
from bot.analysis.puzzles.clashes import TableCard
from bot.engine.cards import Card
from bot.engine.moves import DRAW, HOME, WASTE, Move
from bot.engine.position import Position
from bot.engine.rules import Build, Spaces
from bot.engine.view import View
from bot.language import _, current_language, listed
from bot.present import game as words
from bot.present.text import Text, as_lines
from bot.render.looks import Look
from bot.render.palette import Ink, palette
from bot.render.text import rules_in_words
from bot.services.playing.deal import GOAL
from bot.services.playing.game import Slip
from bot.services.playing.kinds import Action
from bot.services.playing.shown_slips import ShownSlip
from bot.services.playing.snapshot import SeenMove, Snapshot
from bot.storage.challenges import Kind
from bot.storage.players import Player
from bot.web.screens import lines_json

Json = dict[str, Any]


def player_json(player: Player, language: str, build: Build = Build.ALTERNATE) -> Json:
    return {
        "player": player.name,
        "player_id": str(player.id),
        "language": language,
        "palette": _palette(Look(player.theme, player.colours), build),
    }


def game_json(snapshot: Snapshot, player: Player, now: int) -> Json:
    view, legal, challenge = snapshot.view, snapshot.legal_moves, snapshot.challenge
    slip = snapshot.slip
    return player_json(player, current_language(), view.rules.build) | {
        # As text, since JavaScript's numbers are too short for it.
        "id": str(snapshot.id),
        "version": snapshot.version,
        "status": snapshot.outcome,
        "puzzle": snapshot.open_table,
        "title": snapshot.title,
        "figures": words.figures(snapshot),
        "rule": rules_in_words(view.rules),
        "kings_only": view.rules.spaces is Spaces.KINGS,
        "seconds_left": challenge.deadline - now if challenge and not snapshot.is_over else None,
        **_cards(view),
        "sequences": {_pile(pile): len(view.sequence(pile)) for pile in range(WASTE + 1)},
        "moves": [str(move) for move in legal],
        "steps": [_step(view, move) for move in legal],
        "known_slips": sorted(map(str, snapshot.known_slips)),
        "actions": sorted(snapshot.actions),
        "tools": _tools(snapshot),
        "last_turn": [_made_step(seen) for seen in snapshot.last_turn],
        "last_words": _last_words(snapshot.last_turn),
        "assisted": snapshot.assisted,
        "restart_is_help": snapshot.restart_is_help,
        "ranked": challenge is not None,
        "timed": challenge is not None and challenge.kind == Kind.RACE,
        "rated": snapshot.will_be_rated,
        "brought_back": snapshot.brought_back,
        "slip": slip and _slip(snapshot, slip),
        "note": "" if snapshot.is_over else _note(snapshot),
        "questions": {
            action: asked.model_dump()
            for action in snapshot.actions
            for asked in lines_json(words.question(snapshot, action))
        },
    }


def hint_json(snapshot: Snapshot, hint: Hint) -> Json:
    text = _plain(words.hint_line(snapshot, hint), *words.news(snapshot))
    return {"move": hint.move and str(hint.move), "text": text}


def shown_slip_json(shown: ShownSlip) -> Json:
    end, steps = shown.frames[-1], []
    for frame in shown.frames:
        position = Position.open(frame.view)
        for move in frame.turn:
            steps.append(_step(position.view, move))
            position = position.play(move)
    return _cards(shown.frames[0].view) | {
        "title": shown.title,
        "text": end.text,
        "steps": steps,
        "stuck": _named(end.named),
        "earlier_key": shown.earlier_key,
    }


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


def _slip(snapshot: Snapshot, slip: Slip) -> Json:
    text = _plain(words.slip_notice(snapshot), *words.news(snapshot))
    return {"move": str(slip.move), "text": text, "named": _named(slip.named)}


def _note(snapshot: Snapshot) -> str:
    if snapshot.brought_back:
        return snapshot.rating_note
    dragging = _("Send all 104 cards home, Ace up to King. Drag a card, or tap it.")
    return _plain(words.dead_end(snapshot)) or _plain(*words.advice(snapshot)).replace(
        _(GOAL), dragging
    )


def _last_words(turn: Sequence[SeenMove]) -> str:
    """For a screen reader: the moves, and the cards that they brought to light."""
    piles = dict.fromkeys(WASTE if seen.move == DRAW else seen.move.source for seen in turn)
    showing = [card.spoken for pile in piles if (card := turn[-1].after.top(pile))]
    now = _("Now on top: {cards}.", cards=listed(showing)) if showing else ""
    return _plain(words.turn_in_words(turn), now)


def _plain(*texts: Text) -> str:
    return " ".join(map(str, as_lines(texts)))


def _named(cards: Iterable[TableCard]) -> list[Json]:
    return [{"pile": _pile(pile), "index": row} for _card, pile, row in cards]


def _tools(snapshot: Snapshot) -> list[Action]:
    return sorted(snapshot.tools | snapshot.actions & {Action.SHOW_SLIP})


def _step(view: View, move: Move) -> Json:
    """Which cards a legal move carries where, so that the page can show it without any rule."""
    if move == DRAW and view.stock:
        return {"move": "d", "from": "s", "to": "w", "count": 1}
    if move == DRAW:
        return {"move": "d", "from": "w", "to": "s", "count": len(view.waste)}
    cards, target = view.lifted(move), _pile(move.target)
    if move.target == HOME:
        target = f"f{view.foundations.index(cards[0].rank - 1, cards[0].suit * 2)}"
    return {"move": str(move), "from": _pile(move.source), "to": target, "count": len(cards)}


def _made_step(seen: SeenMove) -> Json:
    """`shows` is the card that was drawn, or that now lies on top where the move began."""
    shows = seen.after.top(WASTE if seen.move == DRAW else seen.move.source)
    return _step(seen.before, seen.move) | {"shows": shows and shows.code}


def _pile(pile: int) -> str:
    return "w" if pile == WASTE else str(pile + 1)


def _codes(cards: Iterable[Card | None]) -> list[str | None]:
    return [card.code if card else None for card in cards]


@lru_cache(maxsize=64)
def _palette(look: Look, build: Build) -> Sequence[str]:
    """A colour for each `Ink`, in order."""
    colours = palette(look, build)
    return tuple(f"#{colours[ink * 3 : ink * 3 + 3].hex()}" for ink in Ink)
