"""Moves as people type them: first read, then matched against the table."""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

from bot.engine.cards import Card
from bot.engine.errors import AmbiguousMove, IllegalMove, Unreadable, quoted
from bot.engine.grammar import ANY_SPACE, Grammar, grammar_of
from bot.engine.moves import COLUMNS, DRAW, HOME, STOCK, WASTE, Move
from bot.engine.names import clean_name
from bot.engine.objections import misfit, not_exposed, objection, out_of_reach
from bot.engine.view import View
from bot.engine.vocabulary import Folded, fold
from bot.engine.wording import route
from bot.language import _, current_language, listed

_PHRASE = re.compile(r"[^. ](?:[^.]*[^. ])?")
_RESTATEMENT = re.compile(r" ?(?::|(?P<bracket>\()) ?")
_WORD = re.compile(r"(?P<named>[^ ]+)")


class Shortcut(StrEnum):
    """A button that plays several moves, whose label can be typed. Each is a group in `Grammar`."""

    ALL_HOME = "all_home"
    KEEP_DRAWING = "keep_drawing"


class TypedMove(NamedTuple):
    """A move as typed. Either end may be a pile or a card's name.

    `source_pile` and `target_pile` say which twin, or which empty column, is meant. `restated` is
    the same move said again, as in `35: 9♥ onto 10♠`. `start` is its place in the typed text.
    A `shortcut` stands for several moves, and its ends mean nothing.
    """

    text: str
    source: int | Card
    target: int | Card
    length: int = 0
    source_pile: int | None = None
    target_pile: int | None = None
    restated: "TypedMove | None" = None
    start: int = 0
    shortcut: Shortcut | None = None


def read_moves(text: str) -> list[TypedMove]:
    """Read a batch of moves, worded in English or the current language, without a table.

    Raises `Unreadable`, naming the first part that is no move. Blank text holds no moves.
    """
    reader = _Reader(text, fold(text), grammar_of(current_language()))
    phrases = _PHRASE.finditer(reader.folded.text)
    return [move for phrase in phrases for move in reader.moves(*phrase.span())]


def reads_as_moves(text: str) -> bool:
    """Whether `read_moves` would find at least one move in `text`, and nothing else."""
    try:
        return bool(read_moves(text))
    except Unreadable:
        return False


def unplayed(text: str, played: int) -> str:
    """What is left of a batch after its first `played` moves, exactly as it was typed.

    With `played` 0 that is all of `text`, readable or not.
    """
    if not played:
        return text
    rest = read_moves(text)[played:]
    return text[rest[0].start :] if rest else ""


def resolve(view: View, typed: TypedMove) -> Move:
    """The one legal move that `typed` means. Raises `IllegalMove` or `AmbiguousMove`."""
    legal = _legal_readings(view, typed)
    if typed.restated:
        restated = _legal_readings(view, typed.restated)
        legal = [move for move in legal if move in restated]
    if not legal:
        raise IllegalMove(_("{text} names two different moves", text=quoted(typed.text)))
    if len(legal) > 1:
        choices = listed([f"{move} ({route(move)})" for move in legal], "or")
        raise AmbiguousMove(
            _("twin cards: {text} could be {choices}", text=quoted(typed.text), choices=choices)
        )
    return legal[0]


class _Reader(NamedTuple):
    """Reads the phrases of `text`. Every `start` and `end` is a place in its folded form."""

    text: str
    folded: Folded
    grammar: Grammar

    def moves(self, start: int, end: int) -> Iterator[TypedMove]:
        """The moves of one phrase. Raises `Unreadable` at the first part that is no move."""
        folded = self.folded.text
        while start < end:
            found = self._match(start, end)
            move, after = self._typed(found), found.end()
            if opened := _RESTATEMENT.match(folded, after, end):
                again = self._match(opened.end(), end)
                after = again.end()
                if opened["bracket"] and folded.startswith(")", after):
                    after += 1
                move = move._replace(text=self._as_typed(start, after), restated=self._typed(again))
            if found["draws"]:
                places = self.folded.places[found.start("draws") : found.end("draws")]
                yield from (move._replace(text="d", start=place) for place in places)
            else:
                yield move
            start = after + folded.startswith(" ", after)

    def _match(self, start: int, end: int) -> re.Match[str]:
        if found := self.grammar.move.match(self.folded.text, start, end):
            return found
        raise Unreadable(self._complaint(start, end))

    def _typed(self, found: re.Match[str]) -> TypedMove:
        text, start = self._as_typed(*found.span()), self.folded.places[found.start()]
        shortcut = next((each for each in Shortcut if found[each]), None)
        if shortcut or found["draws"] or found["draw"]:
            return TypedMove(text, STOCK, WASTE, start=start, shortcut=shortcut)

        def place(end: str) -> int | Card:
            if card := found[f"{end}_card"]:
                return Card.parse(card)
            return self.grammar.pile(found[end]) if found[end] else ANY_SPACE

        def pile(name: str | None) -> int | None:
            return self.grammar.pile(name) if name else None

        length = int(found["count"] or found["cards"] or 0)
        if found["more"]:
            length = int(re.sub("[^0-9]", "", found["more"])) + 1
        piles = pile(found["source_pile"]), pile(found["target_pile"] or found["space"])
        return TypedMove(text, place("source"), place("target"), length, *piles, start=start)

    def _as_typed(self, start: int, end: int) -> str:
        places = self.folded.places
        return self.text[places[start] : places[end - 1] + 1]

    def _complaint(self, start: int, end: int) -> str:
        def named(pattern: re.Pattern[str]) -> str:
            found = pattern.match(self.folded.text, start, end)
            return self._as_typed(*found.span("named")) if found else ""

        if text := named(self.grammar.beginning):
            # Translators: {example} is a card or a pile, as the player typed it.
            return _(
                "{text} needs somewhere to go: a column from 1 to 7, a card, or home, "
                "as in “{example} to 5”",
                text=quoted(text),
                example=clean_name(text),
            )
        if text := named(self.grammar.bad_column):
            return _(
                "{text} is not a move: columns are 1 to 7, and x counts cards from 1",
                text=quoted(text),
            )
        return _(
            "{text} is not a move; try d (draw), 35, w5, 3f (home) or 9h ts",
            text=quoted(named(_WORD) or self.text),
        )


def _legal_readings(view: View, typed: TypedMove) -> list[Move]:
    if typed.shortcut:
        raise IllegalMove(
            _("{text} stands for several moves; here, give each by itself", text=quoted(typed.text))
        )
    if _is_pile(typed.source, STOCK):
        readings = [DRAW]
    else:
        readings = [
            _reading(view, source, target, length or typed.length)
            for source, length in _sources(view, typed)
            for target in _targets(view, typed)
        ]
    if legal := [move for move in readings if view.allows(move)]:
        return legal
    raise IllegalMove(objection(view, readings[0]))


def _is_pile(place: int | Card, pile: int) -> bool:
    return not isinstance(place, Card) and place == pile


def _sources(view: View, typed: TypedMove) -> list[tuple[int, int]]:
    """Each pile that the move may start from, with the sequence length that a card's name fixes."""
    card, named = typed.source, typed.source_pile
    if _is_pile(card, ANY_SPACE):
        raise IllegalMove(_("an empty column has no card to move"))
    if not isinstance(card, Card):
        return [(card, 0)]
    sequences = [(pile, view.sequence(pile)) for pile in range(WASTE + 1) if named in (None, pile)]
    found = [
        (pile, len(sequence) - sequence.index(card))
        for pile, sequence in sequences
        if card in sequence
    ]
    if not found:
        raise IllegalMove(out_of_reach(view, card, named))
    # A typed length only chooses between twins.
    return [(pile, length) for pile, length in found if length == typed.length] or found


def _targets(view: View, typed: TypedMove) -> list[int]:
    card, named = typed.target, typed.target_pile
    columns = [column for column in range(COLUMNS) if named in (None, column)]
    if _is_pile(card, ANY_SPACE):
        if empty := [column for column in columns if not view.columns[column]]:
            return empty[:1]
        if named is None:
            raise IllegalMove(_("no column is empty"))
        raise IllegalMove(_("column {column} is not empty", column=named + 1))
    if not isinstance(card, Card):
        return [card]
    if named == WASTE:
        return [WASTE]
    if found := [column for column in columns if view.top(column) == card]:
        return found
    source = typed.source
    if isinstance(source, Card) and named is None:
        if source == card + 1 and source.suit == card.suit:
            return [HOME]  # "2s on as" names the card beneath it on a foundation.
        if not view.rules.fits(source, card):
            raise IllegalMove(misfit(view.rules, source, card))
    raise IllegalMove(not_exposed(view, card, named))


def _reading(view: View, source: int, target: int, length: int) -> Move:
    """The move in its written form if the length suits it, else one that will be refused."""
    if source >= WASTE or target >= WASTE:
        return Move(source, target, length if length > 1 else 0)
    if not view.columns[target]:
        return Move(source, target, length or len(view.sequence(source)))
    written = Move(source, target)
    if not length or (view.allows(written) and len(view.lifted(written)) == length):
        return written
    return Move(source, target, length)
