"""The histories of the open games that were saved last, which spare the next move a replay."""

from bot.engine.rules import rules_from_key
from bot.services.playing.game import Outcome, Referee
from bot.services.playing.history import History
from bot.storage.games import GameRow

# More than the players that one process serves at a time.
_MOST = 800
_saved: dict[int, tuple[tuple[str, str, str], History]] = {}


def keep(row: GameRow, history: History) -> None:
    _saved.pop(row.id, None)
    if row.status == Outcome.PLAYING:
        _saved[row.id] = (row.rules, row.deck, history.text), history
    if len(_saved) > _MOST:
        del _saved[next(iter(_saved))]


def history_of(row: GameRow, referee: Referee) -> History:
    """A kept history is used only if it has the row's very moves, whoever wrote the row."""
    made_from, history = _saved.get(row.id, (None, None))
    if history and made_from == (row.rules, row.deck, row.turns):
        return history
    start = referee.start(rules_from_key(row.rules), row.deck)
    return History.load(start, row.turns, row.checkpoint)
