"""Game records: rules, a deck or a layout, and moves, as text."""

import re
import textwrap
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.engine.decks import Deck, format_cards, parse_cards, parse_deck, seeded_deck
from bot.engine.errors import Refusal, Unreadable, quoted
from bot.engine.layouts import Layout, Start, format_columns, impossible_card, parse_columns
from bot.engine.moves import Move, format_moves
from bot.engine.notation import read_moves, reads_as_moves, resolve
from bot.engine.numbering import Lines, unnumbered
from bot.engine.position import Position, Step
from bot.engine.rules import Rules, rules_for
from bot.language import speaking
from bot.language.catalogue import ENGLISH

FIELDS = ("game", "build", "spaces", "deck", "seed", "columns", "waste", "moves")
_FIELD = re.compile(r"([A-Za-z]+)\s*:(.*)")
_COMMENT = re.compile(r"(^|\s+)#(\s.*|$)")
# A code block as chat has it. The opening fence may name a language, or run into the first line.
_FENCE, _OPENING_FENCE = "```", re.compile(r"^```(\w*$)?")


class Record(NamedTuple):
    """A whole game. `deck` is what it starts from, and `moves` holds automatic moves too."""

    rules: Rules
    deck: Start
    moves: tuple[Move, ...] = ()

    @property
    def start(self) -> Position:
        """The position before the first move."""
        return Position.deal(self.rules, self.deck)

    @property
    def end(self) -> Position:
        """The position after the last move. Raises `IllegalMove` if any is illegal."""
        return self.start.play_all(self.moves)

    def steps(self) -> Iterator[Step]:
        """Each move with the positions around it. Raises `IllegalMove` at an illegal one."""
        position = self.start
        for move in self.moves:
            step = position.step(move)
            yield step
            position = step.after


def format_record(record: Record) -> str:
    """The text that `parse_record` reads back as `record`. It shows every hidden card."""
    fields = {
        "game": record.rules.game,
        "build": record.rules.build,
        "spaces": record.rules.spaces,
        **_start_fields(record.deck),
        "moves": format_moves(record.moves),
    }
    return "".join(
        textwrap.fill(f"{name}: {value}", 90, subsequent_indent="  ") + "\n"
        for name, value in fields.items()
        if value
    )


@speaking(ENGLISH)
def parse_record(text: str) -> Record:
    """Read a record and check its every move. Raises a `Refusal` that names the line.

    A file must mean the same to everyone, so it is read, and refused, in English.
    """
    fields = _fields(text)
    if "game" not in fields:
        raise Unreadable("no “game:” line; a record starts like “game: alternations”")
    words: list[str] = []
    for name in ("game", "build", "spaces"):
        words.append(_value(fields.get(name, [])))
        if name in fields:
            with _at(f"line {fields[name][0][0]}"):
                rules = rules_for(*words)
    deck = _layout(fields) if "columns" in fields or "waste" in fields else _deck(fields)
    return Record(rules, deck, _moves(Position.deal(rules, deck), fields.get("moves", [])))


def _start_fields(start: Start) -> dict[str, str]:
    if isinstance(start, Layout):
        return {"columns": format_columns(start.columns), "waste": format_cards(start.waste)}
    return {"deck": format_cards(start)}


def _unfenced(text: str) -> Iterator[tuple[int, str]]:
    fenced = False
    for number, raw in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        line, opened = _OPENING_FENCE.subn("", raw.strip())
        fenced |= bool(opened)
        yield number, (line.removesuffix(_FENCE) if fenced else line).strip()


def _fields(text: str) -> dict[str, Lines]:
    fields: dict[str, Lines] = {}
    current = None
    for number, line in _unfenced(text):
        if not line or line.startswith("#"):
            continue
        if found := _FIELD.fullmatch(line):
            name, line = found[1].lower(), found[2].strip()
            if name not in FIELDS:
                known = ", ".join(FIELDS)
                raise Unreadable(f"line {number}: {quoted(name)} is not a field; use {known}")
            if name in fields:
                raise Unreadable(f"line {number}: a second “{name}:”; a record holds one game")
            current = fields[name] = []
        elif word := _field_without_colon(line, fields):
            # Otherwise it would pass for the rest of a seed, and silently change the deck.
            raise Unreadable(f"line {number}: “{word}” needs a colon after it")
        if current is None:
            raise Unreadable(f"line {number}: expected a field like “game:”, not {quoted(line)}")
        # A seed is any text, so a # in it starts no comment.
        current.append((number, line if current is fields.get("seed") else _COMMENT.sub("", line)))
    return fields


def _field_without_colon(line: str, earlier: dict[str, Lines]) -> str | None:
    word = line.split()[0].split("=")[0].lower()
    # These two are ordinary words, with which a seed or the moves may go on.
    if word in ("columns", "waste") and list(earlier)[-1:] in (["seed"], ["moves"]):
        return None
    return word if word in FIELDS else None


def _value(lines: Lines) -> str:
    return " ".join(line for _, line in lines if line)


def _deck(fields: dict[str, Lines]) -> Deck:
    for number, line in fields.get("deck", []):
        with _at(f"line {number}"):
            parse_cards(line)
    for number, line in [each for each in fields.get("seed", []) if each[1]][1:]:
        # Joined to the seed, a line of moves would silently give another deck.
        if reads_as_moves(re.sub(r"(?i)^(moves?\W*)?(1[.)])?", "", line)):
            raise Unreadable(f"line {number}: these look like moves; start them with “moves:”")
    decks = set()
    for name, read in (("deck", parse_deck), ("seed", seeded_deck)):
        if name in fields:
            with _at(f"line {fields[name][0][0]}"):
                if not _value(fields[name]):
                    raise Unreadable(f"the {name} is empty")
                decks.add(read(_value(fields[name])))
    if not decks:
        raise Unreadable("no “deck:” or “seed:” line, and no “columns:”")
    if len(decks) > 1:
        raise Unreadable(f"line {fields['seed'][0][0]}: the seed and the deck differ; keep one")
    return decks.pop()


def _layout(fields: dict[str, Lines]) -> Layout:
    for name in ("deck", "seed"):
        if name in fields:
            raise Unreadable(
                f"line {fields[name][0][0]}: a record starts from a {name} or from “columns:” "
                "and “waste:”; keep one"
            )
    if "columns" not in fields:
        raise Unreadable(f"line {fields['waste'][0][0]}: “waste:” needs a “columns:” line too")
    written = unnumbered([(number, line) for number, line in fields["columns"] if line])
    lines = [*written, *fields.get("waste", [])]
    cards_by_line = {}
    for number, line in sorted(lines):
        with _at(f"line {number}"):
            cards_by_line[number] = parse_cards(re.sub("[-–—−/]", " ", line))
    with _at(f"line {fields['columns'][0][0]}"):
        one_a_line = "/" not in _value(written)
        columns = parse_columns(("/" if one_a_line else " ").join(line for _, line in written))
    waste = [card for number, _ in fields.get("waste", []) for card in cards_by_line[number]]
    layout = Layout(columns, tuple(waste))
    if fault := impossible_card(layout):
        card, reason = fault
        number = max(number for number, cards in cards_by_line.items() if card in cards)
        raise Unreadable(f"line {number}: {reason}")
    return layout


def _moves(position: Position, lines: Lines) -> tuple[Move, ...]:
    moves: list[Move] = []
    for number, line in unnumbered(lines):
        with _at(f"line {number}"):
            batch = read_moves(line)
        for typed in batch:
            with _at(f"line {number}, move {len(moves) + 1} ({typed.text})"):
                moves.append(resolve(position.view, typed))
            position = position.play(moves[-1])
    return tuple(moves)


@contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise type(error)(f"{place}: {error}") from None
