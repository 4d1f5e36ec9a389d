"""The screens of posts about duels and competitions."""

from bot.chat.screen import Screen
from bot.chat.screens.competition import competition_screen, standings_screen
from bot.chat.screens.duel import duel_screen
from bot.services.hub import Services
from bot.storage.challenges import Kind
from bot.storage.posts import Post


async def start_post(services: Services, post: Post) -> Screen | None:
    table = await services.challenges.table(int(post.subject))
    return competition_screen(table.challenge, services.context.now())


async def final_post(services: Services, post: Post) -> Screen | None:
    table = await services.challenges.table(int(post.subject))
    if table.challenge.kind == Kind.DUEL:
        return await duel_card_post(services, post)
    return standings_screen(table, services.context.now())


async def duel_invited_post(services: Services, post: Post) -> Screen | None:
    return await duel_card_post(services, post)


async def duel_accepted_post(services: Services, post: Post) -> Screen | None:
    return await duel_card_post(services, post)


async def duel_card_post(services: Services, post: Post) -> Screen | None:
    return duel_screen(await services.duels.sheet(int(post.subject)))
