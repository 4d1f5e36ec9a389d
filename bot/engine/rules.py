"""Variants and house rules, as data."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cache, cached_property
from typing import NamedTuple, TypeVar

from bot.engine.cards import FACES, KING, Card
from bot.engine.errors import Refusal, Unreadable, quoted
from bot.language import N_, _, listed, pgettext


class Build(StrEnum):
    """Which cards of the rank below may go on a card: other colour, any, or same suit."""

    ALTERNATE = "alternate"
    ANY = "any"
    SUIT = "suit"


class Spaces(StrEnum):
    """Which cards may go to an empty column."""

    ANY = "any"
    KINGS = "kings"


class Variant(NamedTuple):
    """A game. The first of `builds` and of `spaces` is standard; the rest are house rules."""

    title: str
    builds: tuple[Build, ...]
    spaces: tuple[Spaces, ...]
    redeals: bool = False


VARIANTS = {
    "alternations": Variant("Alternations", tuple(Build), tuple(Spaces)),
    "interchange": Variant("Interchange", (Build.SUIT,), (Spaces.KINGS,)),
    "unlimited": Variant("Unlimited", (Build.SUIT,), (Spaces.KINGS,), redeals=True),
}

BUILD_NAMES = {
    # Translators: this and the next two name how columns are built down.
    Build.ALTERNATE: N_("alternate colours"),
    Build.ANY: N_("any suit"),
    Build.SUIT: N_("same suit"),
}
# Translators: what an empty column takes.
SPACES_NAMES = {Spaces.ANY: N_("any card"), Spaces.KINGS: N_("Kings only")}
_Choice = TypeVar("_Choice", Build, Spaces)


def build_name(build: Build) -> str:
    """How columns are built, in the reader's language: `alternate colours`."""
    return _(BUILD_NAMES[build])


def spaces_name(spaces: Spaces) -> str:
    """What an empty column takes, in the reader's language: `Kings only`."""
    if spaces is Spaces.KINGS:
        # The same English is also a choice of a command, which begins with a capital.
        return pgettext("within a title", "Kings only")
    return _(SPACES_NAMES[spaces])


@dataclass(frozen=True)
class Rules:
    """One game with its house rules settled. Get one from `rules_for`."""

    game: str
    build: Build
    spaces: Spaces
    redeals: bool

    @property
    def key(self) -> str:
        """A short name for storage, which `rules_from_key` reads."""
        return f"{self.game}/{self.build}/{self.spaces}"

    @property
    def title(self) -> str:
        """The game's name, which is never translated, with any house rules in brackets."""
        variant = VARIANTS[self.game]
        house = []
        if self.build is not variant.builds[0]:
            house.append(build_name(self.build))
        if self.spaces is not variant.spaces[0]:
            house.append(spaces_name(self.spaces))
        return f"{variant.title} ({', '.join(house)})" if house else variant.title

    @cached_property
    def offers(self) -> tuple[int, ...]:
        """For each face, a number that is equal for faces on which the same cards can be built."""
        return tuple(card.rank * 4 + self._family(card, card.is_red) for card in FACES)

    @cached_property
    def needs(self) -> tuple[int, ...]:
        """For each face, the number in `offers` of the faces that it can be built on."""
        return tuple((card.rank + 1) * 4 + self._family(card, not card.is_red) for card in FACES)

    def fits(self, card: Card, onto: Card) -> bool:
        """Whether `card` may be built on `onto` in a column."""
        return self.needs[card] == self.offers[onto]

    def fills_space(self, card: Card) -> bool:
        """Whether `card`, or a sequence that it heads, may go to an empty column."""
        return self.spaces is Spaces.ANY or card.rank == KING

    def _family(self, card: Card, red: bool) -> int:
        return {Build.ALTERNATE: int(red), Build.ANY: 0, Build.SUIT: card.suit}[self.build]


def rules_for(game: str, build: str | None = None, spaces: str | None = None) -> Rules:
    """The rules of `game`; a house rule left out is the standard one.

    Raises `Unreadable` for an unknown game, and `Refusal` for a house rule that it does not take.
    """
    name = game.strip().lower()
    if name not in VARIANTS:
        games = listed(list(VARIANTS), "or")
        raise Unreadable(_("{text} is not a game; choose {games}", text=quoted(game), games=games))
    variant = VARIANTS[name]
    return _shared(
        name,
        _choose(variant, "build", build, variant.builds),
        _choose(variant, "spaces", spaces, variant.spaces),
    )


def rules_from_key(key: str) -> Rules:
    """The inverse of `Rules.key`."""
    return rules_for(*key.split("/"))


def _choose(
    variant: Variant, option: str, word: str | None, allowed: tuple[_Choice, ...]
) -> _Choice:
    if not word:
        return allowed[0]
    for choice in allowed:
        if choice == word.strip().lower():
            return choice
    raise Refusal(
        # Translators: as in "Interchange takes build: suit, not “any”". The fields stay English.
        _(
            "{game} takes {option}: {allowed}, not {text}",
            game=variant.title,
            option=option,
            allowed=listed([choice.value for choice in allowed], "or"),
            text=quoted(word),
        )
    )


@cache
def _shared(game: str, build: Build, spaces: Spaces) -> Rules:
    return Rules(game, build, spaces, VARIANTS[game].redeals)


ALL_RULES = tuple(
    _shared(game, build, spaces)
    for game, variant in VARIANTS.items()
    for build in variant.builds
    for spaces in variant.spaces
)
