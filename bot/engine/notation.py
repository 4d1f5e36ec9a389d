"""Moves as people type them: first read, then matched against the table."""

import re
from typing import NamedTuple

from bot.engine.cards import CARD_PATTERN, Card, normalised
from bot.engine.errors import AmbiguousMove, IllegalMove, Unreadable, quoted
from bot.engine.moves import COLUMNS, DRAW, HOME, STOCK, WASTE, Move
from bot.engine.objections import objection, pile_name, place_needed
from bot.engine.view import View
from bot.engine.wording import route

ANY_SPACE = -1
_PILE_WORDS = (
    dict.fromkeys(("waste", "w"), WASTE)
    | dict.fromkeys(("foundation", "home", "f"), HOME)
    | dict.fromkeys(("empty", "space"), ANY_SPACE)
    | {str(column + 1): column for column in range(COLUMNS)}
)
_PLACE = f"{CARD_PATTERN}|{'|'.join(_PILE_WORDS)}"
_MOVE = re.compile(
    rf"""(?: (?P<draws>draw|d+)
           | (?P<source>{_PLACE}) \s? (?:(?:->|[-–—>→]|onto|on|to) \s?)?
             (?P<target>{_PLACE}) (?:\s? [x×] (?P<count>[1-9][0-9]?))? )
         (?:\s|$)""",
    re.VERBOSE,
)


class TypedMove(NamedTuple):
    """A move as typed. Either end may be a pile or a card's name."""

    text: str
    source: int | Card
    target: int | Card
    length: int = 0


def read_moves(text: str) -> list[TypedMove]:
    """Read a whole batch, or raise `Unreadable` naming the first part that is no move."""
    moves: list[TypedMove] = []
    for part in re.split(r"[,;\r\n]", normalised(text)):
        phrase, start = " ".join(part.split()), 0
        while start < len(phrase):
            found = _MOVE.match(phrase, start)
            if not found:
                raise Unreadable(_complaint(phrase[start:].split(maxsplit=1)[0]))
            start = found.end()
            if draws := found["draws"]:
                moves += [TypedMove("d", STOCK, WASTE)] * draws.count("d")
            else:
                source, target = _place(found["source"]), _place(found["target"])
                moves.append(TypedMove(found[0].strip(), source, target, int(found["count"] or 0)))
    return moves


def reads_as_moves(text: str) -> bool:
    try:
        return bool(read_moves(text))
    except Unreadable:
        return False


def resolve(view: View, typed: TypedMove) -> Move:
    """The one legal move that `typed` means. Raises `IllegalMove` or `AmbiguousMove`."""
    if _is_pile(typed.source, STOCK):
        readings = [DRAW]
    else:
        readings = [
            _reading(view, source, target, length or typed.length)
            for source, length in _sources(view, typed)
            for target in _targets(view, typed)
        ]
    legal = [move for move in readings if view.allows(move)]
    if not legal:
        raise IllegalMove(objection(view, readings[0]))
    if len(legal) > 1:
        choices = " or ".join(f"{move} ({route(move)})" for move in legal)
        raise AmbiguousMove(f"twin cards: {quoted(typed.text)} could be {choices}")
    return legal[0]


def _complaint(word: str) -> str:
    if re.fullmatch(_PLACE, word):
        return (
            f"{quoted(word)} needs somewhere to go: a column from 1 to 7, a card, or home, "
            f"as in “{word} to 5”"
        )
    if re.fullmatch(r"[w0-9][0-9f](x\d*)?", word):
        return f"{quoted(word)} is not a move: columns are 1 to 7, and x counts cards from 1"
    return f"{quoted(word)} is not a move; try d (draw), 35, w5, 3f (home) or 9h ts"


def _place(word: str) -> int | Card:
    return _PILE_WORDS[word] if word in _PILE_WORDS else Card.parse(word)


def _is_pile(place: int | Card, pile: int) -> bool:
    return not isinstance(place, Card) and place == pile


def _sources(view: View, typed: TypedMove) -> list[tuple[int, int]]:
    """Each pile that the move may start from, with the run length that a card's name fixes."""
    card = typed.source
    if _is_pile(card, ANY_SPACE):
        raise IllegalMove("an empty column has no card to move")
    if not isinstance(card, Card):
        return [(card, 0)]
    runs = [(pile, view.run(pile)) for pile in range(WASTE + 1)]
    found = [(pile, len(run) - run.index(card)) for pile, run in runs if card in run]
    if found:
        return found
    raise IllegalMove(_out_of_reach(view, card, "move"))


def _targets(view: View, typed: TypedMove) -> list[int]:
    card = typed.target
    if _is_pile(card, ANY_SPACE):
        if all(view.columns):
            raise IllegalMove("no column is empty")
        return [view.columns.index(())]
    if not isinstance(card, Card):
        return [card]
    found = [column for column in range(COLUMNS) if view.top(column) == card]
    if found:
        return found
    source = typed.source
    if isinstance(source, Card) and source == card + 1 and source.suit == card.suit:
        return [HOME]  # "2s on as": the card beneath it on a foundation
    if isinstance(source, Card) and not view.rules.fits(source, card):
        raise IllegalMove(f"{place_needed(view.rules, source)}, not {card}")
    raise IllegalMove(_out_of_reach(view, card, "be built on"))


def _out_of_reach(view: View, card: Card, action: str) -> str:
    for pile, column in enumerate(view.columns):
        if card in column:
            return f"{card} can't {action}: it is covered in {pile_name(pile)}"
    if card in view.waste:
        return f"{card} can't {action}: it is in the waste, where only the top card plays out"
    return f"no {card} is showing in the columns or the waste"


def _reading(view: View, source: int, target: int, length: int) -> Move:
    """The move in its written form if the length suits it, else one that will be refused."""
    if source >= WASTE or target >= WASTE:
        return Move(source, target, length if length > 1 else 0)
    if not view.columns[target]:
        return Move(source, target, length or len(view.run(source)))
    written = Move(source, target)
    if not length or (view.allows(written) and len(view.lifted(written)) == length):
        return written
    return Move(source, target, length)
