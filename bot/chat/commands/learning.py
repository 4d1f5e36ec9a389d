"""Starting lessons. They are then played with the same commands and buttons as any game."""

from discord import app_commands

from bot.chat.answering.reply import Reply
from bot.chat.feature import Feature, Interaction
from bot.present.lessons import Lessons
from bot.present.starts import Learn
from bot.services.playing.course import LESSONS


class Learning(Feature):
    @app_commands.command()
    @app_commands.describe(lesson="The first that you have not done, unless you choose another")
    @app_commands.choices(
        lesson=[app_commands.Choice(name=each.title, value=name) for name, each in LESSONS.items()]
    )
    async def learn(self, interaction: Interaction, lesson: str = "") -> None:
        """Learn to play, in lessons of a few moves each."""
        reply = Reply.of(interaction)
        if not lesson and await self.services.lessons.done(reply.visitor.id) >= set(LESSONS):
            await self.show_page(reply, Lessons())
        else:
            await self.begin(reply, Learn(lesson=lesson))
