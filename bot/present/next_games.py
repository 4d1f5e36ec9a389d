"""What a player can play next, and the screens that a browser's menu leads to."""

from collections.abc import Collection

from bot.analysis.puzzles.builder import PUZZLE_GAMES
from bot.engine.names import isolated
from bot.engine.rules import BUILD_NAMES, VARIANTS, Variant
from bot.language import _
from bot.present.game import figures
from bot.present.lessons import Lessons
from bot.present.past_games import past_games_choice, review_offer
from bot.present.recent_puzzles import misses_choices
from bot.present.screen import Choice
from bot.present.season import Season
from bot.present.settings import Settings
from bot.present.starts import Daily, Deal, Duel, Puzzle, RaceOn, Resume, Run
from bot.present.stats import OwnStats
from bot.present.tables import Leaderboard, daily_name
from bot.present.targets import Reader
from bot.services.league.dailies import game_of
from bot.services.playing.snapshot import snapshot_of
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge, State

_GAMES_LISTED = 8


def daily_choice(daily: Challenge) -> Choice:
    label = _("Play the puzzle") if daily.puzzle else _("Play {game}", game=daily_name(daily))
    return Choice(label, Daily(game=game_of(daily)), detail=challenge_title(daily))


async def daily_choices(reader: Reader, left_out: Collection[int | None] = ()) -> list[Choice]:
    """Those that the reader can still begin or finish."""
    remaining = await reader.services.dailies.remaining(reader.visitor.id)
    return [daily_choice(each) for each in remaining if each.id not in left_out]


async def waiting(reader: Reader, current_game: int | None) -> list[Choice]:
    """What is ranked or under way. Invitations to a duel are answered in Discord."""
    services, player_id = reader.services, reader.visitor.id
    unfinished = await services.games.unfinished(player_id)
    others = [snapshot_of(each) for each in unfinished if each.id != current_game][:_GAMES_LISTED]
    duels = [each for each in await services.duels.waiting_for(player_id) if each.state == State.ON]
    rivals = await services.duels.rivals(player_id, duels)
    race_id = await services.races.awaiting(player_id)
    names = {duel_id: isolated(name) for duel_id, name in rivals.items()}
    return [
        *([Choice(_("Next puzzle"), RaceOn(id=race_id), "main")] if race_id else []),
        *await review_offer(reader),
        *(Choice(challenge_title(d), Duel(id=d.id), detail=names.get(d.id, "")) for d in duels),
        *await daily_choices(reader, {each.row.challenge_id for each in unfinished}),
        *(Choice(g.title, Resume(id=g.id), detail=" · ".join(figures(g))) for g in others),
        *await misses_choices(reader),
    ]


def new_games() -> list[Choice]:
    """The page adds a difficulty to each."""
    return [
        *(Choice(v.title, Deal(game=name), detail=_mark_of(v)) for name, v in VARIANTS.items()),
        *(
            Choice(_("Puzzle"), Puzzle(game=name), detail=VARIANTS[name].title)
            for name in PUZZLE_GAMES
        ),
        Choice(_("Puzzle run"), Run()),
    ]


def own_pages() -> list[Choice]:
    return [
        Choice(_("Learn"), Lessons()),
        past_games_choice(),
        Choice(_("Statistics"), OwnStats()),
        Choice(_("Season"), Season()),
        Choice(_("Leaderboard"), Leaderboard()),
        Choice(_("Settings"), Settings()),
    ]


def _mark_of(variant: Variant) -> str:
    """What sets it apart, for someone to whom its name says nothing."""
    # Translators: under a game's name, on a small button. The stock can be gone through again.
    return _("with redeals") if variant.redeals else _(BUILD_NAMES[variant.builds[0]])
