"""Opening the web board. These exist only while `WEB_URL` is set."""

from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.answering.router import component
from bot.chat.feature import Feature, Interaction
from bot.chat.screen import Screen
from bot.chat.screens.web import link_screen
from bot.language import _


class Web(Feature):
    @app_commands.command()
    async def web(self, interaction: Interaction) -> None:
        """Play your games in a browser, where you can drag the cards."""
        await self._send_link(Reply.of(interaction))

    @component("web")
    async def open_in_browser(self, reply: Reply, game_id: int) -> None:
        await self.services.games.resume(reply.visitor.id, game_id)
        await self._send_link(reply)

    @component("web-review")
    async def open_review(self, reply: Reply, game_id: int) -> None:
        await self.services.reviews.allowed(reply.visitor.id, game_id)
        await self._send_link(reply, f"/review/{game_id}")

    @component("sign-out")
    async def sign_out(self, reply: Reply) -> None:
        await self.services.sign_ins.sign_out_everywhere(reply.visitor.id)
        await reply.edit(Screen(_("Every browser is signed out. /web gives a new link.")))

    async def _send_link(self, reply: Reply, route: str = "") -> None:
        sign_ins = self.services.sign_ins
        where = reply.interaction
        link = await sign_ins.new_link(reply.visitor, str(where.locale), where.channel_id)
        browsers = await sign_ins.count_browsers(reply.visitor.id)
        await reply.send(link_screen(f"{self.bot.web_url}/#{link}{route}", browsers))
