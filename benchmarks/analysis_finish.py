"""Finishing early, for a player in chat who follows hints and takes every offer of Finish."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median
from time import process_time
from typing import TypeVar

from benchmarks.analysis_deals import made_deal
from benchmarks.analysis_presses import fewest_presses, total_presses
from bot.analysis import finishing
from bot.analysis.difficulty import Difficulty
from bot.analysis.hints import hinted_game
from bot.engine.position import Position
from bot.engine.rules import Rules
from bot.engine.shortcuts import finishing_moves
from bot.engine.view import View

_Result = TypeVar("_Result")


@dataclass
class Game:
    presses: int = 0
    presses_without: int = 0
    """Had Finish come only once every card was seen. 0 if hints alone do not win."""
    is_won: bool = False
    offers: int = 0
    won_offers: int = 0
    won_reshuffled: int = 0
    """The offers won again with the stock in a random order. A built deal's order is kinder."""
    seconds: float = 0
    longest_job: float = 0

    def timed(self, job: Callable[..., _Result], *arguments: object) -> _Result:
        began = process_time()
        result = job(*arguments)
        seconds = process_time() - began
        self.seconds += seconds
        self.longest_job = max(self.longest_job, seconds)
        return result


def measure_finish(rules: Rules, count: int, folder: Path | None) -> None:
    every: list[Game] = []
    print(rules.title)
    for difficulty in (Difficulty.EASY, Difficulty.MEDIUM):
        deals = [made_deal(rules, difficulty, number, folder) for number in range(count)]
        games = [_play(Position.deal(rules, built.deck)) for built, _ in deals]
        every += games
        print(
            f"  {count} {difficulty}, built in a median of {median(s for _, s in deals):.1f} s "
            f"(worst {max(s for _, s in deals):.1f}): {_presses(games)}; {_offers(games)}; "
            f"a deal's checks and Finish take a median of "
            f"{median(game.seconds for game in games):.2f} s "
            f"(worst {max(game.seconds for game in games):.2f})",
            flush=True,
        )
    longest = max(game.longest_job for game in every)
    print(f"  all {len(every)}: {_offers(every)}; the longest job took {longest:.2f} s")


def _play(position: Position) -> Game:
    game, turns = Game(), fewest_presses(position, hinted_game(position))
    if turns[-1][1].view.is_won:
        game.presses_without = total_presses(turns)
    is_decided, played = False, 0
    while turns:
        presses, position = turns.pop(0)
        game.presses, played = game.presses + presses, played + 1
        view = position.view
        if finishing_moves(view):
            continue
        if not is_decided:
            # The answer comes after this board is shown, so the offer is on the next.
            is_decided = not played % finishing.TURNS_A_CHECK and _is_decided(game, view)
        elif not view.is_won:
            game.timed(finishing.is_still_sure, view)
            game.won_reshuffled += _wins_reshuffled(position)
            position = position.play_all(game.timed(finishing.play_on, position))
            is_decided, game.offers, game.presses = False, game.offers + 1, game.presses + 1
            game.won_offers += position.view.is_won
            turns = fewest_presses(position, hinted_game(position))
    game.is_won = position.view.is_won
    return game


def _wins_reshuffled(position: Position) -> bool:
    stock = position.unseen_stock
    other = position._replace(unseen_stock=tuple(Random("reshuffled").sample(stock, len(stock))))
    return other.play_all(finishing.play_on(other)).view.is_won


def _is_decided(game: Game, view: View) -> bool:
    batches = finishing.batches(view)
    return bool(batches) and all(game.timed(finishing.wins_all, view, each) for each in batches)


def _presses(games: Sequence[Game]) -> str:
    won = [game for game in games if game.is_won and game.presses_without]
    if not won:
        return "hints win none"
    return (
        f"hints win {len(won)} in a median of {median(game.presses for game in won):g} presses "
        f"({median(game.presses_without for game in won):g} without the offer)"
    )


def _offers(games: Sequence[Game]) -> str:
    offers, won = sum(game.offers for game in games), sum(game.won_offers for game in games)
    reshuffled = sum(game.won_reshuffled for game in games)
    return f"{won} of {offers} offers end in a win ({reshuffled} with the stock reshuffled)"
