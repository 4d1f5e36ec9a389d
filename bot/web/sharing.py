"""Sharing a daily's result from a browser."""

from functools import partial

from pydantic import BaseModel

from bot.language import _
from bot.present.screen import Choice, Menu, Screen
from bot.present.share import Channel, NotPosted, Poster, as_text, shared_result
from bot.present.targets import Copy, Share
from bot.services.hub import Services
from bot.services.league.dailies import AlreadyShared
from bot.services.playing.game import Game
from bot.services.sign_ins import Browser


class SharedJson(BaseModel):
    posted: bool
    message: str
    text: str
    """For the page to copy, if it was not posted."""


class Sharing:
    def __init__(self, services: Services, poster: Poster) -> None:
        self._services, self._poster = services, poster

    async def named(self, ending: Screen, browser: Browser, game: Game) -> Screen:
        """The ending, with its Share saying what it will do."""
        looking, *others = ending.choices
        assert not isinstance(looking, Menu)
        looking = [
            await self._choice(browser, game, each) if isinstance(each.target, Share) else each
            for each in looking
        ]
        return ending._replace(choices=[looking, *others])

    async def share(self, browser: Browser, game: Game) -> SharedJson:
        """A second request posts nothing, and is answered as the first was."""
        dailies, player = self._services.dailies, browser.player
        payoff = await dailies.shareable(browser.visitor, game)
        describe = partial(shared_result, game, player.name, payoff.streak, player.username)
        try:
            if not (channel := await self._channel(browser, fresh=True)):
                raise NotPosted
            async with dailies.sharing(browser.visitor, game, channel.id):
                await self._poster.post(channel, player, describe, nonce=game.id)
        except AlreadyShared:
            pass
        except NotPosted:
            message = _("I can't post it for you, so paste it wherever you like.")
            return SharedJson(posted=False, message=message, text=as_text(describe()))
        assert channel is not None
        return SharedJson(posted=True, message=_shared_in(channel), text=as_text(describe()))

    async def _choice(self, browser: Browser, game: Game, share: Choice) -> Choice:
        dailies, channel = self._services.dailies, await self._channel(browser, fresh=False)
        if channel and not await dailies.is_shared(game, channel.id):
            return share._replace(label=_("Share in {channel}", channel=f"#{channel.name}"))
        streak = (await dailies.shareable(browser.visitor, game)).streak
        text = as_text(shared_result(game, browser.player.name, streak))
        return Choice(
            _("Copy result"), Copy(text=text), detail=_shared_in(channel) if channel else ""
        )

    async def _channel(self, browser: Browser, fresh: bool) -> Channel | None:
        if not (guild_id := browser.visitor.guild_id):
            return None
        ids = await self._services.dailies.share_channels(guild_id, browser.channel_id)
        return await self._poster.first_open(guild_id, browser.player.id, ids, fresh)


def _shared_in(channel: Channel) -> str:
    return _("Shared in {channel}", channel=f"#{channel.name}")
