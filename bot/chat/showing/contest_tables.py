"""A player's private view of a duel or a competition."""

from bot.chat.screen import Screen
from bot.chat.screens.competition import own_standings_screen
from bot.chat.screens.duel import duel_screen
from bot.services.hub import Services
from bot.storage.challenges import Kind


async def own_table(services: Services, challenge_id: int, player_id: int, page: int = 0) -> Screen:
    """The duel's card, or a page of the competition's table, with the buttons that they can use."""
    if (await services.challenges.get(challenge_id)).kind == Kind.DUEL:
        return duel_screen(await services.duels.sheet(challenge_id), player_id)
    sheet = await services.competitions.sheet(challenge_id, player_id, page)
    return own_standings_screen(sheet, services.context.now(), player_id, page)
