"""What the last board of a ranked game adds: where the result stands, and where to go next."""

from typing import NamedTuple

from bot.chat.drawing import button
from bot.chat.markup import lines
from bot.chat.screen import Button, action, main_button
from bot.chat.screens.contest import contest_buttons, next_opening
from bot.chat.screens.controls import on
from bot.chat.screens.daily import play_label
from bot.chat.screens.duel import duel_payoff
from bot.chat.screens.race import own_buttons, own_standing
from bot.chat.screens.share import contest_payoff_text, payoff_text
from bot.language import _
from bot.present.tables import table_choice
from bot.services.context import Visitor
from bot.services.hub import Services
from bot.services.league.dailies import game_of
from bot.services.playing.game import Game
from bot.storage.challenges import Challenge, Kind, State


class Ending(NamedTuple):
    text: str
    buttons: list[Button]


async def ranked_ending(
    services: Services, visitor: Visitor, game: Game, alone: bool = False
) -> Ending:
    """For a finished game of a daily, duel, race or competition, shown privately to its player.

    `alone` is set in the bot's own DM, where nobody else would see a share.
    """
    challenge = game.challenge
    if challenge is None:
        return Ending("", [])
    if challenge.kind == Kind.DAILY:
        return await _daily_ending(services, visitor, game, challenge, alone)
    if challenge.kind == Kind.RACE:
        race = await services.races.get(challenge.id)
        here = visitor.guild_id == challenge.guild_id
        return Ending(own_standing(race, visitor.id), own_buttons(race, visitor.id, here))
    now = services.context.now()
    if challenge.kind == Kind.DUEL:
        # A puzzle's last board gives its par already.
        par = "" if challenge.puzzle else contest_payoff_text(game, [])
        text = lines(par, duel_payoff(await services.duels.sheet(challenge.id)))
    else:
        ranked = challenge.state == State.ON
        table = (await services.challenges.table(challenge.id)).standings if ranked else []
        text = lines(contest_payoff_text(game, table), next_opening(challenge, now))
    return Ending(text, contest_buttons(game, now))


async def _daily_ending(
    services: Services, visitor: Visitor, game: Game, daily: Challenge, alone: bool
) -> Ending:
    payoff = await services.dailies.payoff(visitor.guild_id, game)
    buttons = [main_button(_("Share result"), on(game, "share"))] if payoff and not alone else []
    if daily.puzzle:
        buttons.append(Button(_("Next puzzle"), action("puzzle", "", "", 1)))
    if remaining := await services.dailies.remaining(visitor.id):
        buttons.append(Button(play_label(remaining[0]), action("daily", game_of(remaining[0]))))
    if visitor.guild_id:
        buttons.append(button(table_choice(daily)))
    text = payoff_text(game, payoff) if payoff else _("A game with no move is not counted.")
    return Ending(text, buttons)
