"""What the screens of duels and competitions share."""

from bot.chat.screen import Button, action, main_button
from bot.language import _
from bot.services.game import Game
from bot.services.rounds import rounds_open
from bot.storage.challenges import Kind, State


def contest_buttons(game: Game, now: int) -> list[Button]:
    """Where to go from a finished game of a duel or competition. They work in a DM too."""
    contest, number = game.challenge, game.row.round or 0
    if not contest or contest.state != State.ON:
        return []
    if contest.kind == Kind.DUEL:
        return [Button(_("Duel result"), action("table", contest.id))]
    buttons = [Button(_("Standings"), action("table", contest.id))]
    if now < contest.closes_at and number < rounds_open(contest, now):
        label = _("Next puzzle") if contest.puzzle else _("Next deal")
        buttons.insert(0, main_button(label, action("compete", contest.id)))
    return buttons
