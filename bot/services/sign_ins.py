"""Signing a browser in: a link that works once is traded for a token that lasts a month."""

import hashlib
import hmac
import secrets
from base64 import urlsafe_b64encode
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.language import _, language_for
from bot.services.calendar import DAY
from bot.services.context import Context, Visitor
from bot.storage import sign_ins
from bot.storage.players import Player
from bot.storage.sign_ins import SignIn

LINK_SECONDS = 10 * 60
TOKEN_SECONDS = 30 * DAY
# A player's oldest link, and their oldest browser, make way for one past this many.
_MOST_EACH = 20
_SECRET_BYTES = 32
_REMEMBERED = 10_000


class SignedOut(Refusal):
    """A link or a token that is unknown, used or old."""

    def __init__(self) -> None:
        super().__init__(_("This browser is not signed in. Type /web in Discord for a new link"))


class Browser(NamedTuple):
    """Who is behind a token."""

    player: Player
    language: str
    visitor: Visitor
    """In the server where the link was asked for, until they are found to have left it."""
    channel_id: int | None
    """Where in that server."""


class Link(NamedTuple):
    """Whom a link would sign in."""

    player: Player
    language: str
    signed_in: bool
    """Whether the browser that asks is signed in as that player already."""


class SignIns:
    def __init__(self, context: Context) -> None:
        self.context = context
        self._familiar: dict[str, None] = {}

    async def new_link(
        self, visitor: Visitor, discord_language: str, channel_id: int | None = None
    ) -> str:
        """The secret part of a link. Show it to nobody but the visitor."""
        link = secrets.token_urlsafe(_SECRET_BYTES)
        language, until = language_for(discord_language), self.context.now() + LINK_SECONDS
        row = SignIn(visitor.guild_id, language, until, channel_id if visitor.guild_id else None)
        async with self.context.acting_for(visitor) as db:
            await sign_ins.add_link(db, _digest(link), visitor.id, row)
            await sign_ins.keep_newest(db, visitor.id, _digest(link), False, _MOST_EACH)
        self._remember(link)
        return link

    async def read_link(self, link: str, held: Collection[str] = ()) -> Link:
        """Spends nothing. `held` are the browser's tokens. Raises `SignedOut`."""
        now = self.context.now()
        async with self.context.database.reading() as db:
            found = await sign_ins.find(db, _digest(link), False, now)
            if found is None:
                self._familiar.pop(_digest(link), None)
                raise SignedOut
            player, row = found
            theirs = await sign_ins.browsers_of(db, player.id, now)
        language = language_for(player.language, row.discord_language)
        return Link(player, language, not theirs.isdisjoint(map(_digest, held)))

    async def use_link(
        self, link: str, attempt: str = "", held: Collection[str] = ()
    ) -> tuple[Player, str]:
        """The link's player and a new token, which replaces any of theirs among `held`.

        An answer can be lost, so the same `attempt` gets the same token for `LINK_SECONDS` more.
        Raises `SignedOut`.
        """
        token, now = _token_for(link, attempt), self.context.now()
        with suppress(SignedOut):
            player_id = (await self.read_link(link)).player.id
            async with self.context.database.transaction() as db:
                await sign_ins.use_link(db, _digest(link), _digest(token), now + TOKEN_SECONDS)
                theirs = await sign_ins.browsers_of(db, player_id, now)
                if _digest(token) not in theirs:
                    raise SignedOut
                for replaced in theirs & {_digest(each) for each in held if each != token}:
                    await sign_ins.delete(db, replaced)
                await sign_ins.keep_newest(db, player_id, _digest(token), True, _MOST_EACH)
        self._familiar.pop(_digest(link), None)
        async with self.context.database.reading() as db:
            found = await sign_ins.find(
                db, _digest(token), True, now + TOKEN_SECONDS - LINK_SECONDS
            )
        if found is None:
            raise SignedOut
        self._remember(token)
        return found[0], token

    async def browser(self, token: str) -> Browser:
        """Raises `SignedOut`. It always asks the database, so any process sees a sign-out."""
        now = self.context.now()
        found = await self.context.read(sign_ins.find, _digest(token), True, now)
        if found is None:
            self._familiar.pop(_digest(token), None)
            raise SignedOut
        self._remember(token)
        player, row = found
        visitor = Visitor(player.id, player.name, row.guild_id, player.username)
        language = language_for(player.language, row.discord_language)
        return Browser(player, language, visitor, row.channel_id)

    async def while_a_member(self, browser: Browser) -> Browser:
        """The same, but in no server if Discord says that its player has left theirs."""
        visitor, membership = browser.visitor, self.context.membership
        if visitor.guild_id and await membership.has_left(visitor.guild_id, visitor.id):
            return browser._replace(visitor=visitor._replace(guild_id=None))
        return browser

    def is_familiar(self, secret: str) -> bool:
        """Whether this process has lately made or accepted it. That does not prove it valid."""
        return _digest(secret) in self._familiar

    async def count_browsers(self, player_id: int) -> int:
        return len(await self.context.read(sign_ins.browsers_of, player_id, self.context.now()))

    async def sign_out(self, tokens: Collection[str]) -> None:
        """End all that a browser holds. Raises `SignedOut` if none of them was signed in."""
        now = self.context.now()
        async with self.context.database.reading() as db:
            live = [
                each for each in map(_digest, tokens) if await sign_ins.find(db, each, True, now)
            ]
        if not live:
            raise SignedOut
        async with self.context.database.transaction() as db:
            for digest in live:
                await sign_ins.delete(db, digest)

    async def sign_out_everywhere(self, player_id: int) -> None:
        """Links that were not used yet stop working too."""
        await self.context.write(sign_ins.delete_all, player_id)

    async def forget_expired(self) -> None:
        await self.context.write(sign_ins.delete_expired, self.context.now())

    def _remember(self, secret: str) -> None:
        digest = _digest(secret)
        self._familiar.pop(digest, None)
        self._familiar[digest] = None
        if len(self._familiar) > _REMEMBERED:
            del self._familiar[next(iter(self._familiar))]


def _token_for(link: str, attempt: str) -> str:
    """The same for the same attempt, so that it can be given again without being stored."""
    if not attempt:
        return secrets.token_urlsafe(_SECRET_BYTES)
    mixed = hmac.digest(link.encode(), attempt.encode(), "sha256")
    return urlsafe_b64encode(mixed).rstrip(b"=").decode()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
