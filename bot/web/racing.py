"""What a race adds to the page: a countdown, the next puzzle, and the table at the end."""

from bot.engine.names import isolated
from bot.language import _
from bot.services.challenges.race import Race
from bot.services.challenges.race_wording import still_racing, table_row
from bot.services.hub import Services
from bot.web.choices import choice
from bot.web.wire import Json

_ROWS_SHOWN = 5


async def countdown_json(services: Services, player_id: int) -> Json:
    """Empty unless a race of the player's is about to start. The page then asks again on time."""
    seconds = await services.races.countdown(player_id)
    return {} if seconds is None else {"race_starts_in": seconds}


def next_puzzle(race: Race, player_id: int) -> Json | None:
    racer = race.racer(player_id)
    if race.has_ended or not racer or racer.has_finished:
        return None
    return choice(_("Next puzzle"), "race", id=str(race.id))


def race_lines(race: Race, player_id: int) -> list[str]:
    """The leaders and the player's own row."""
    rows = [
        table_row(racer, isolated(racer.name))
        for nth, racer in enumerate(race.racers)
        if nth < _ROWS_SHOWN or racer.player_id == player_id
    ]
    return [*rows, still_racing(race) or _("The race is over.")]
