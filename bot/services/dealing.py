"""Handing out deals inside a transaction, and keeping a challenge's deals secret."""

import hashlib
import re
from dataclasses import replace

from bot.analysis.builder import BuiltDeal
from bot.analysis.difficulty import Difficulty
from bot.engine.decks import Deck, format_cards, shuffled_deck
from bot.engine.errors import Refusal, quoted
from bot.engine.moves import format_moves
from bot.engine.rules import Rules, rules_from_key
from bot.services.context import Context
from bot.services.errors import NotYet
from bot.services.game import Game
from bot.storage import challenges, deals
from bot.storage.challenges import Challenge
from bot.storage.database import Session
from bot.storage.deals import Deal

# No look-alikes such as 0 and O. A code is random, so it says nothing about the cards.
_CODE_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
_CODE_LENGTH = 6
_SECRET = "This deal is ranked, and stays secret until its challenge ends"


class PoolEmpty(Exception):
    """No deal of this kind is ready: have one made, then ask again."""

    def __init__(self, rules: Rules, difficulty: Difficulty) -> None:
        self.rules, self.difficulty = rules, difficulty


def looks_like_code(text: str) -> bool:
    return len(text.split()) <= 2 and len(text) <= 3 * _CODE_LENGTH


def check_not_secret(game: Game) -> None:
    if game.challenge and game.secret:
        raise NotYet(_SECRET, game.challenge.ends_at)


async def public_deal(db: Session, typed_code: str, now: int) -> Deal:
    code = re.sub(r"[^0-9A-Z]", "", typed_code.upper())
    deal = await deals.by_code(db, code)
    if deal is None:
        raise Refusal(
            f"No deal has the code {quoted(typed_code)}. A finished game shows its "
            f"{_CODE_LENGTH}-character code; a typed deal needs all 104 cards"
        )
    await _check_public(db, deal, now)
    return deal


async def plain_deal(db: Session, context: Context, rules: Rules, deck: Deck) -> Deal:
    """The stored deal of a given deck."""
    for twin in await deals.with_fingerprint(db, _fingerprint(deck)):
        await _check_public(db, twin, context.now())
    return await store(db, context, rules, Difficulty.SHUFFLED, BuiltDeal(deck, ()), pooled=False)


async def fresh_deal(db: Session, context: Context, rules: Rules, difficulty: Difficulty) -> Deal:
    """A deal that nobody has seen."""
    if difficulty is Difficulty.SHUFFLED:
        return await plain_deal(db, context, rules, shuffled_deck(context.rng))
    deal = await deals.take_from_pool(db, rules.key, difficulty)
    if deal is None:
        raise PoolEmpty(rules, difficulty)
    return deal


async def deal_of_round(db: Session, context: Context, challenge: Challenge, number: int) -> str:
    """The code of a challenge's deal, chosen now if nobody has needed it yet."""
    await db.lock(challenge.id)
    codes = await challenges.deal_codes(db, challenge.id)
    while len(codes) < number:
        rules, difficulty = rules_from_key(challenge.rules), Difficulty(challenge.difficulty)
        codes.append((await fresh_deal(db, context, rules, difficulty)).code)
        await challenges.add_round(db, challenge.id, len(codes), codes[-1])
    return codes[number - 1]


async def store(
    db: Session,
    context: Context,
    rules: Rules,
    difficulty: Difficulty,
    built: BuiltDeal,
    pooled: bool,
) -> Deal:
    """Store a deal under a new code, unless it is stored already."""
    fingerprint = _fingerprint(built.deck)
    cards, solution = format_cards(built.deck), format_moves(built.solution)
    while True:
        for deal in await deals.with_fingerprint(db, fingerprint):
            if deal.rules == rules.key:
                return deal
        code = "".join(context.rng.choices(_CODE_LETTERS, k=_CODE_LENGTH))
        deal = Deal(code, rules.key, difficulty, pooled, fingerprint, cards, solution)
        await deals.add(db, replace(deal, par=len(built.solution)))


async def _check_public(db: Session, deal: Deal, now: int) -> None:
    until = await deals.secret_until(db, deal.code)
    if now < until:
        raise NotYet(_SECRET, until)


def _fingerprint(deck: Deck) -> str:
    return hashlib.sha256(bytes(deck)).hexdigest()[:32]
