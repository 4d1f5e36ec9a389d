"""What a finished game says, and where it leads."""

from dataclasses import replace

from bot.analysis.difficulty import Difficulty
from bot.language import _
from bot.present.game import news, slip_notice
from bot.present.kinds import lesson_for_slip, words_of
from bot.present.next_games import daily_choices
from bot.present.past_games import review_offer
from bot.present.ranked import Result, result_of
from bot.present.screen import Choice, Screen
from bot.present.starts import Daily
from bot.present.targets import Reader
from bot.present.text import duration, line
from bot.services.league.firsts import firsts_of
from bot.services.playing.game import Game
from bot.services.playing.kinds import Action
from bot.services.playing.snapshot import snapshot_of
from bot.storage.daily_results import PUZZLE


async def ending(reader: Reader, game: Game) -> Screen:
    """Its choices are two rows: ways to look back, and what to play next."""
    shown = snapshot_of(game)
    words = words_of(shown)
    if own := await words.own_ending(reader):
        return own
    result = await result_of(reader, game, shown) if game.challenge else Result()
    looking, onward = [*result.looking], [*result.onward]
    if not game.challenge:
        # Next puzzle is never the one that has just been missed again.
        alone = await reader.services.puzzles.is_only_miss(game)
        onward = [words_of(replace(shown, practising="") if alone else shown).another()]
    if Action.RETRY in shown.actions:
        looking, onward = [*words.looking_back(), *looking], [*onward, *words.retries()]
    if shown.difficulty == Difficulty.BEGINNER and not game.challenge:
        onward = [*await _back_to_the_daily(reader), *onward]
    onward += lesson_for_slip(shown)
    if reader.in_browser and not result.goes_on:
        # It has no commands, so it always leads to the next daily, and to a casual game.
        looking += await review_offer(reader, beside=game)
        others = (await daily_choices(reader))[:1]
        others += [words.another()._replace(detail=_("Practice"))] if game.challenge else []
        labels, targets = {each.label for each in onward}, [each.target for each in onward]
        onward += [each for each in others if not (each.label in labels or each.target in targets)]
    if onward:
        onward[0] = onward[0]._replace(style="main")
    firsts = words.firsts(await firsts_of(reader.services.context, game))
    return Screen(
        words.verdict(),
        figures=[_time_at_the_table(game)],
        lines=[
            slip_notice(shown),
            *result.lines,
            *news(shown),
            *(line(each, icon="✨") for each in firsts),
            *words.afterword(),
        ],
        table=result.table if reader.in_browser else (),
        footer=result.footer,
        choices=[looking, onward],
    )


def _time_at_the_table(game: Game) -> str:
    """A race has a clock of its own."""
    if not game.row.table_seconds or (game.challenge and game.challenge.is_timed):
        return ""
    # Translators: how long a game took, like "12:34", with pauses left out.
    return _("{time} at the table", time=duration(game.row.table_seconds))


async def _back_to_the_daily(reader: Reader) -> list[Choice]:
    """A beginner's puzzle is the warm-up for it."""
    waits = await reader.services.dailies.puzzle_unplayed(reader.visitor.id)
    return [Choice(_("Today's puzzle"), Daily(game=PUZZLE))] if waits else []
