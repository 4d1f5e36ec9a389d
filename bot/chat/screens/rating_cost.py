"""The question before help that a command or another message's button would give."""

from discord import ButtonStyle

from bot.chat.screen import Button, Screen
from bot.language import _
from bot.services.playing.game import Game


def cost_screen(question: str, yes: str, action: str) -> Screen:
    text = f"**{question}** {_('Your open puzzle then scores 0 for the rating.')}"
    return Screen(text, [[Button(yes, action, ButtonStyle.danger)]])


def rating_cost(helped: Game) -> str:
    return f"📈 {_('{rating}: help scores 0.', rating=helped.rating.text)}" if helped.rating else ""
