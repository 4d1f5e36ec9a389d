"""Where a press swaps one kind of screen for another, a second tap must cost nothing.

A chat is pinned to its bottom edge, and labels differ in width from language to language. So the
finger may be on any button of the same row, counted from the bottom.
"""

from bot.engine.moves import DRAW
from tests.games import finished_record

# These only show something, or ask before they act.
HARMLESS = {
    *("more", "board", "waste", "type", "find", "resign", "restart", "web"),
    *("review", "reviewed", "line", "played", "solution", "show-me", "day", "table", "games"),
}
# A button that only this kind of screen has.
KINDS = ("more", "resign", "resigned", "restarted", "reviewed", "solution", "line", "board")


def name(button):
    return button.custom_id.split(":")[0]


def kind(message):
    names = set(map(name, message.buttons))
    return next((each for each in KINDS if each in names), "over")


class Finger:
    def __init__(self, player):
        self.player, self.offered, self.tapped = player, set(), set()

    async def tap(self, *names):
        for wanted in names:
            before = self.player.last
            button = next(each for each in before.buttons if name(each) == wanted)
            after = await self.player.press(button.custom_id)
            self.tapped.add(wanted)
            self.offered |= {name(each) for each in before.buttons if not each.disabled}
            row = after.buttons[-1].row - (before.buttons[-1].row - button.row)
            under = {name(each) for each in after.buttons if each.row == row and not each.disabled}
            # Whoever has given up may want a second try, which a review would spoil.
            allowed = HARMLESS - ({"review"} if wanted == "resigned" else set())
            assert kind(after) == kind(before) or under <= allowed, (wanted, under)


async def test_no_swap_in_a_deal_or_its_review_leaves_a_costly_button_under_the_finger(arena):
    player = arena.player()
    finger = Finger(player)
    await player.command("play")
    await finger.tap("draws", "undo", "hint", "more", "redo", "board", "more", "waste", "board")
    await finger.tap("more", "restart", "board", "more", "restart", "restarted", "draws")
    await finger.tap("more", "resign", "board", "more", "resign", "resigned")
    ended = player.last
    await finger.tap("review", "line", "reviewed", "retry")
    player.last = ended
    await finger.tap("deal")
    player.last = ended
    await finger.tap("new")

    lost = finished_record(status="lost")
    await player.deal(lost)
    await player.type_moves(lost.moves)
    await finger.tap("undo", "more", "redo")
    await player.deal(won := finished_record())
    await player.type_moves(won.moves[:-1])
    await finger.tap("home", "review", "played", "reviewed")
    # These open a box, post a film or play cards as All home does, from the same rows.
    same_as_tapped = {"type", "find", "replay", "move", "follow", "follow-draws", "finish", "web"}
    assert finger.offered - finger.tapped <= same_as_tapped | {"games"}


async def test_nor_does_one_in_a_puzzle_or_a_daily(arena):
    player = arena.player()
    finger = Finger(player)
    await player.command("puzzle", difficulty="easy")
    await finger.tap("more", "board", "more", "solution-of")
    await player.press("solution-agreed:" + (await player.game()).row.deal_code)
    await finger.tap("deal")
    while not (await player.game()).is_over:
        await finger.tap("hint", "follow")
    await finger.tap("puzzle", "more", "resign", "resigned", "deal")
    await player.command("puzzle", run=True)
    await player.play_out()
    await finger.tap("run-on", "more", "resign", "resigned", "run")
    await player.command("daily", game="alternations")
    await player.type_moves([DRAW])
    await finger.tap("more", "resign", "resigned", "daily")
