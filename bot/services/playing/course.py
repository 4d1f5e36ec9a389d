"""The lessons, as data."""

from typing import NamedTuple

from bot.analysis.puzzles.ideas import Idea, idea_name
from bot.engine.moves import Move
from bot.language import N_, _


class Lesson(NamedTuple):
    name: str
    """That of its idea, if it teaches one."""
    heading: str
    """Empty for an idea, which has a name of its own. This and `goal` are translated when shown."""
    goal: str
    cards: str
    """The columns, with face-down cards in brackets. After a `|` comes the stock, from its top."""
    first_move: Move
    game: str = "alternations"
    by_hand: bool = False
    """Whether even safe cards wait to be sent home."""

    @property
    def title(self) -> str:
        return _(self.heading) if self.heading else idea_name(self.name)

    @property
    def number(self) -> int:
        return list(LESSONS).index(self.name) + 1


_COURSE = (
    Lesson(
        "home",
        N_("Send cards home"),
        N_("The top row is home, where each suit goes from Ace up to King: finish the hearts."),
        "- / - / QH / JH / KH / - / -",
        Move.from_code("4f"),
        by_hand=True,
    ),
    Lesson(
        "build",
        N_("Build a sequence"),
        N_("Put the black Jack on the red Queen, then move both together to dig out the 6♠."),
        "7S / 8S / KS JS / QS / KH JH 6S QH / 9S / TS",
        Move.from_code("35"),
    ),
    Lesson(
        "stock",
        N_("Hidden cards and the stock"),
        N_("Uncover the hidden card, then draw the rest from the stock, which is dealt only once."),
        "- / - / (KD) TD / - / - / - / - | JD QD",
        Move.from_code("3f"),
        by_hand=True,
    ),
    Lesson(
        "twins",
        N_("Two of every card"),
        N_("Every card has a twin, and every suit two piles at home: fill both with spades."),
        "- / - / KS QS / - / QS KS / - / -",
        Move.from_code("3f"),
        by_hand=True,
    ),
    Lesson(
        "interchange",
        N_("What Interchange changes"),
        N_("Dig out the 10♠ and the J♥ by the stricter rules of Interchange."),
        "- / TS JS / QH / KS QS / - / JH KH / -",
        Move.from_code("24"),
        "interchange",
    ),
    Lesson(
        Idea.TWIN,
        "",
        N_("Both Jacks will want one empty column: look at what lies under each."),
        "KS / TC QS TC JC / KC / KS JC / KC / QC / QC",
        Move.from_code("1f"),
    ),
    Lesson(
        Idea.WAIT,
        "",
        N_("Dig out the 6♥, and keep back any card that another must land on."),
        "7H / 8H / KH KS KD / 9H / 6H QH / TH / JH",
        Move.from_code("3f"),
    ),
    Lesson(
        Idea.PLACE,
        "",
        N_("Both red Queens will want the black King: save it for the one that frees the 7♥."),
        "8H / KH QD / 9H / KD KS KD / TH / QS JD 7H QH / JH",
        Move.from_code("4f"),
    ),
    Lesson(
        Idea.SPACE,
        "",
        N_("Empty a column, and save it for the card that frees the 6♥."),
        "KD / 7H / KH JH / 8H / 6H QH / 9H / TH",
        Move.from_code("1f"),
    ),
    Lesson(
        Idea.BORROW,
        "",
        N_("The 7♥ needs two empty columns: use the first for a move that gives it back."),
        "KS / 8H / 7H QH KH / 9H / QD KD / TH / JH",
        Move.from_code("1f"),
    ),
)
LESSONS = {str(lesson.name): lesson for lesson in _COURSE}
UNLIKE_KLONDIKE = LESSONS["stock"]
"""The first that teaches something new to a player of Klondike."""
LAST_OF_THE_RULES = LESSONS["twins"]
