"""Tables in the messages that only chat shows."""

from collections.abc import Callable, Sequence

from bot.chat.drawing import table_text
from bot.chat.screen import Button
from bot.language import pgettext
from bot.present.scores import Score, game_score, rows_of
from bot.storage.standings import Standing


def standing_lines(
    shown: Sequence[Standing], own: Standing | None, score: Score = game_score
) -> str:
    return table_text(rows_of(shown, own, score))


def paging_buttons(number: int, pages: int, turn_to: Callable[[int], str]) -> list[Button]:
    """Previous and Next, for a table of several pages. Pages are counted from 0."""
    if pages == 1:
        return []
    return [
        Button(pgettext("page", "Previous"), turn_to(number - 1), enabled=number > 0),
        Button(pgettext("page", "Next"), turn_to(number + 1), enabled=number + 1 < pages),
    ]
