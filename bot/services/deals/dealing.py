"""Handing out deals inside a transaction, and keeping a challenge's deals secret."""

import hashlib
import re

from bot.analysis.builder import BuiltDeal
from bot.analysis.difficulty import Difficulty
from bot.analysis.puzzles.builder import BuiltPuzzle
from bot.analysis.puzzles.first_rating import usual_rating
from bot.engine.cards import normalised
from bot.engine.decks import Deck, shuffled_deck
from bot.engine.errors import Refusal, quoted
from bot.engine.layouts import Layout, Start, format_start
from bot.engine.moves import format_moves
from bot.engine.rules import Rules, rules_from_key
from bot.language import _
from bot.services.context import Context
from bot.services.errors import NotYet
from bot.storage import challenges, deals, games
from bot.storage.challenges import Challenge
from bot.storage.db.database import Session
from bot.storage.deals import Deal

# No look-alikes such as 0 and O. A code is random, so it says nothing about the cards.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 6
# Room for a code with a few words round it, as when it is copied from a board.
_LONGEST_WITH_CODE = 80


class PoolEmpty(Exception):
    """No deal of this kind is ready. `Dealer.when_ready` makes one and asks again."""

    def __init__(self, rules: Rules, difficulty: Difficulty, puzzle: bool = False) -> None:
        self.rules, self.difficulty, self.puzzle = rules, difficulty, puzzle


def looks_like_code(text: str) -> bool:
    """Whether `text` is meant as a deal's code, and not as typed cards."""
    short = len(text.split()) <= 2 and len(text) <= 3 * _CODE_LENGTH
    return short or (len(text) <= _LONGEST_WITH_CODE and _labelled_code(text) is not None)


def code_in(text: str) -> str:
    """The code that `text` holds, without a label, spaces or punctuation."""
    return _labelled_code(text) or re.sub(r"[^0-9A-Z]", "", normalised(text).upper())


async def public_deal(db: Session, typed_code: str, now: int) -> Deal:
    """The deal with this code. Raises `Refusal` if there is none, or `NotYet` if it is secret."""
    deal = await deals.by_code(db, code_in(typed_code))
    if deal is None:
        raise Refusal(
            _(
                "No deal has the code {code}. A finished game shows its 6-character code; "
                "a typed deal needs all 104 cards",
                code=quoted(typed_code),
            )
        )
    await _check_public(db, deal, now)
    return deal


async def give_away(db: Session, player_id: int, code: str) -> None:
    """Note that the player has been shown how a deal is won, which is help with any game of it."""
    await deals.mark_solution_seen(db, player_id, code)
    await games.mark_assisted(db, player_id, code)


async def plain_deal(db: Session, context: Context, rules: Rules, deck: Deck) -> Deal:
    """The stored deal of a given deck. Raises `NotYet` if a challenge is using that deck."""
    for twin in await deals.with_fingerprint(db, _fingerprint(deck)):
        await _check_public(db, twin, context.now())
    return await store(db, context, rules, Difficulty.SHUFFLED, BuiltDeal(deck, ()), pooled=False)


async def fresh_deal(
    db: Session, context: Context, rules: Rules, difficulty: Difficulty, puzzle: bool = False
) -> Deal:
    """A deal that nobody has seen. Raises `PoolEmpty` if none is ready."""
    if difficulty is Difficulty.SHUFFLED:
        return await plain_deal(db, context, rules, shuffled_deck(context.rng))
    deal = await deals.take_from_pool(db, rules.key, difficulty, puzzle)
    if deal is None:
        raise PoolEmpty(rules, difficulty, puzzle)
    return deal


async def deal_new_to(
    db: Session,
    context: Context,
    player_id: int,
    rules: Rules,
    difficulty: Difficulty,
    puzzle: bool = False,
    rated: bool = False,
) -> Deal:
    """A fresh deal, or else a public one that the player has not met.

    For a `rated` game, its solution is one that they can't have read. Raises `PoolEmpty`.
    """
    try:
        return await fresh_deal(db, context, rules, difficulty, puzzle)
    except PoolEmpty:
        kind = rules.key, difficulty, puzzle
        if used := await deals.public_and_new_to(db, player_id, *kind, context.now(), rated):
            return used
        raise


async def deal_of_round(db: Session, context: Context, challenge: Challenge, number: int) -> str:
    """The code of a challenge's deal, chosen now if nobody has needed it yet."""
    await db.lock(challenge.id)
    codes = await challenges.deal_codes(db, challenge.id)
    while len(codes) < number:
        rules, difficulty = rules_from_key(challenge.rules), Difficulty(challenge.difficulty)
        codes.append((await fresh_deal(db, context, rules, difficulty, challenge.puzzle)).code)
        await challenges.add_round(db, challenge.id, len(codes), codes[-1])
    return codes[number - 1]


async def store(
    db: Session,
    context: Context,
    rules: Rules,
    difficulty: Difficulty,
    built: BuiltDeal | BuiltPuzzle,
    pooled: bool,
    starter: bool = False,
) -> Deal:
    """Store a deal or a puzzle under a new code, unless it is stored already."""
    puzzle = isinstance(built, BuiltPuzzle)
    par = built.par if isinstance(built, BuiltPuzzle) else len(built.solution)
    fingerprint = _fingerprint(built[0])
    cards, solution = format_start(built[0]), format_moves(built.solution)
    rating = usual_rating(difficulty) if puzzle else (0.0, 0.0, 0.0)
    while True:
        for deal in await deals.with_fingerprint(db, fingerprint):
            if deal.rules == rules.key:
                return deal
        code = "".join(context.rng.choices(_CODE_LETTERS, k=_CODE_LENGTH))
        figures = fingerprint, cards, solution, puzzle, par, starter, *rating
        await deals.add(db, Deal(code, rules.key, difficulty, pooled, *figures))


def _labelled_code(text: str) -> str | None:
    """The code at the end of text such as `deal Q2VK6C`, whatever the label's language."""
    words = re.findall(r"[^\W_]+", normalised(text).upper())
    is_code = len(words) > 1 and re.fullmatch(f"[{_CODE_LETTERS}]{{{_CODE_LENGTH}}}", words[-1])
    return words[-1] if is_code else None


async def _check_public(db: Session, deal: Deal, now: int) -> None:
    if until := await deals.secret_until(db, deal.code, now):
        raise still_secret(until)


def still_secret(until: int) -> NotYet:
    # Translators: a date and time follows this sentence.
    return NotYet(_("This deal is ranked, and stays secret until its challenge ends"), until)


def _fingerprint(start: Start) -> str:
    cards = format_start(start).encode() if isinstance(start, Layout) else bytes(start)
    return hashlib.sha256(cards).hexdigest()[:32]
