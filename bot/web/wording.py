"""What the page says about a game in play. It is plain text, which the page never parses."""

from collections.abc import Sequence

from bot.analysis.difficulty import Difficulty
from bot.engine.endings import is_dead_end
from bot.engine.moves import DRAW
from bot.engine.view import View
from bot.engine.wording import describe
from bot.language import _, listed, ngettext
from bot.services.playing import deal
from bot.services.playing.game import Slip
from bot.services.playing.kinds import GameKind
from bot.services.playing.snapshot import SeenMove, Snapshot

_MOVES_NAMED = 3


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


def unbolded(text: str) -> str:
    """One of the chat's sentences, without its markup."""
    return text.replace("**", "")


def figures(snapshot: Snapshot) -> list[str]:
    is_puzzle = snapshot.kind.is_puzzle
    parts = [] if is_puzzle else [_("{home} of 104 home", home=snapshot.view.home)]
    parts.append(ngettext("{n} move", "{n} moves", snapshot.move_count))
    if snapshot.par:
        parts.append(_("par {par}", par=snapshot.par))
    if is_puzzle and snapshot.is_over:
        parts.append(ngettext("{n} slip", "{n} slips", snapshot.slips))
    elif is_puzzle:
        parts.append(ngettext("{n} slip left", "{n} slips left", snapshot.slips_left))
    if snapshot.rating_figure:
        parts.append(snapshot.rating_figure)
    return [*parts, _("assisted")] if snapshot.assisted else parts


def note(snapshot: Snapshot) -> str:
    """A warning or a tip for this position, if there is one."""
    if snapshot.is_over:
        return ""
    if snapshot.kind is GameKind.RANKED_DEAL and is_dead_end(snapshot.view):
        return _("No way forward. Undo, or resign from the menu to record the result.")
    if snapshot.brought_back:
        return snapshot.rating_note
    parts = [snapshot.tip]
    if snapshot.tip == _(deal.GOAL):
        parts = [_("Send all 104 cards home, Ace up to King. Drag a card, or tap it.")]
    if not snapshot.version and snapshot.kind is GameKind.RANKED_PUZZLE:
        parts.insert(0, _("Ranked: one try, no hints."))
    if not snapshot.version and snapshot.difficulty == Difficulty.SHUFFLED:
        parts.insert(0, _("A plain shuffle can rarely be won."))
    return " ".join(parts).strip()


def slip_notice(view: View, slip: Slip) -> str:
    move = describe(view, slip.move)
    headline = _("**{move}** is a slip, and is taken back.", move=move)
    if not slip.charged:
        headline = _("**{move}** was a slip before, so it costs nothing.", move=move)
    return f"{unbolded(headline)} {slip.reason and sentence(slip.reason)}".strip()


def turn_in_words(turn: Sequence[SeenMove]) -> str:
    """For a screen reader: the moves, and the card that the last one brought to light."""
    if not turn:
        return ""
    others = [seen for seen in turn if seen.move != DRAW]
    parts = [describe(seen.before, seen.move) for seen in others[:_MOVES_NAMED]]
    if more := len(others[_MOVES_NAMED:]):
        parts.append(ngettext("{n} more move", "{n} more moves", more))
    if draws := len(turn) - len(others):
        parts.insert(0, ngettext("{n} draw", "{n} draws", draws))
    after = turn[-1].after
    piles = dict.fromkeys(
        seen.move.target if seen.move == DRAW else seen.move.source for seen in turn
    )
    showing = [card.spoken for card in map(after.top, piles) if card]
    now = _("Now on top: {cards}.", cards=listed(showing)) if showing else ""
    return f"{_('Last: {moves}.', moves=listed(parts))} {now}".strip()
