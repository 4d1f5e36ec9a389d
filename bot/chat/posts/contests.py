"""The screens of posts about duels and competitions."""

from bot.chat.markup import lines
from bot.chat.screen import Screen, action, main_button
from bot.chat.screens.competition import competition_screen, round_screen, standings_screen
from bot.chat.screens.competition_news import all_finished_screen, call_screen, to_call
from bot.chat.screens.duel import bold_name, duel_screen, finished_card, play_button
from bot.language import _
from bot.services.challenges.competition_posts import round_of
from bot.services.hub import Services
from bot.storage.challenges import Kind, State
from bot.storage.posts import Post, PostKind


async def start_post(services: Services, post: Post) -> Screen | None:
    """The card, or the post of the start, which is the same but for its pings."""
    competition, players = await services.competitions.players(int(post.subject))
    calling = post.kind == PostKind.START
    return competition_screen(competition, services.context.now(), players, calling)


async def call_post(services: Services, post: Post) -> Screen | None:
    competition_id, page = round_of(post)
    competition, players = await services.competitions.players(competition_id)
    called = to_call(players, page)
    return call_screen(competition, called) if called else None


async def all_finished_post(services: Services, post: Post) -> Screen | None:
    competition, players = await services.competitions.players(int(post.subject))
    return all_finished_screen(competition, players, services.context.now())


async def round_post(services: Services, post: Post) -> Screen | None:
    competition_id, number = round_of(post)
    return round_screen(await services.competitions.table(competition_id), number)


async def final_post(services: Services, post: Post) -> Screen | None:
    if (await services.challenges.get(int(post.subject))).kind == Kind.COMPETITION:
        table = await services.challenges.table(int(post.subject))
        return standings_screen(table, services.context.now())
    result = duel_screen(await services.duels.sheet(int(post.subject)), _reader_of(post))
    # It has no button if nobody moved and a player has deleted their data.
    return _pinging(result, post) if any(result.rows) else None


async def duel_invited_post(services: Services, post: Post) -> Screen | None:
    """A line beneath the card, whose only purpose is to ping the guest."""
    sheet = await services.duels.sheet(int(post.subject))
    duel, guest = sheet.table.challenge, await services.players.get(post.player_id or 0)
    if duel.state != State.INVITED or not guest.pings:
        return None
    # It is never edited, so it is worded to stay true.
    names = {"host": bold_name(sheet.host), "guest": _mention(post)}
    text = _("{host} challenged {guest} to a duel.", **names)
    button = main_button(_("Open the duel"), action("table", duel.id))
    return Screen(f"⚔️ {text}", [[button]], pings=(guest.id,))


async def duel_accepted_post(services: Services, post: Post) -> Screen | None:
    sheet = await services.duels.sheet(int(post.subject))
    guest = bold_name(sheet.guest or "")
    text = _("{guest} has accepted {host}'s challenge.", guest=guest, host=_mention(post))
    return Screen(f"⚔️ {text}", [[play_button(sheet.table.challenge)]], pings=(post.player_id or 0,))


async def duel_card_post(services: Services, post: Post) -> Screen | None:
    sheet = await services.duels.sheet(int(post.subject))
    state, final = sheet.table.challenge.state, sheet.table.final
    if state == State.ON and final:
        return finished_card(sheet)
    card = duel_screen(sheet, _reader_of(post))
    return _pinging(card, post) if state == State.INVITED and not final else card


def _reader_of(post: Post) -> int | None:
    return post.player_id if post.is_direct else None


def _mention(post: Post) -> str:
    return f"<@{post.player_id}>"


def _pinging(screen: Screen, post: Post) -> Screen:
    """A direct message notifies its reader without a mention."""
    if post.player_id is None or post.is_direct:
        return screen
    return screen._replace(text=lines(_mention(post), screen.text), pings=(post.player_id,))
