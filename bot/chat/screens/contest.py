"""What the screens of duels and competitions share."""

from bot.analysis.difficulty import difficulty_name
from bot.chat.screen import Button, action, main_button
from bot.engine.rules import rules_from_key
from bot.language import _
from bot.present.scores import SCORING, podium
from bot.present.screen import Picture
from bot.services.challenges.challenges import Table
from bot.services.deals.rounds import round_opens_at, rounds_open
from bot.services.playing.game import Game
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge, Kind, State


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


def next_opening(contest: Challenge, now: int) -> str | None:
    """When a paced competition's next deal opens. None unless it is on and has one to come."""
    opened = rounds_open(contest, now)
    if contest.has_ended(now) or not 0 < opened < contest.rounds:
        return None
    # Translators: about a competition's deals or puzzles. {time} is like "in 5 hours".
    return _(
        "Open so far: {opened} of {total}. The next opens {time}.",
        opened=opened,
        total=contest.rounds,
        time=from_now(round_opens_at(contest, opened + 1)),
    )


def from_now(when: int) -> str:
    """Discord shows this as "in 3 days" or "3 days ago", in each reader's language."""
    return f"<t:{when}:R>"


def scoring(contest: Challenge) -> str:
    """How the contest is ranked, in one sentence."""
    if contest.puzzle:
        return _(
            "Most solved, then fewest slips and moves in those, then most cards sent home in the "
            "rest; ties share a place."
        )
    return _(SCORING)


def game_and_difficulty(contest: Challenge) -> list[str]:
    return [rules_from_key(contest.rules).title, difficulty_name(contest.difficulty)]


def contest_podium(table: Table) -> Picture:
    game = rules_from_key(table.challenge.rules).title
    return podium(challenge_title(table.challenge), [(game, table.standings)])
