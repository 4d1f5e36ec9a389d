"""Races in the fault run. Each has one puzzle, so that a racer's ledger is that of any player."""

import asyncio
from random import Random

from bot.playground.stand_in.messages import Message
from bot.playground.stand_in.world import Channel
from bot.services.challenges.race import SLIP_SECONDS
from bot.services.challenges.races import COUNTDOWN_SECONDS
from harness.faults_model import shown_by
from harness.faults_player import MOST_TRIES, Player, Venue
from harness.race_cards import Row, is_final, rows_on
from harness.rig import solution_of, stock_pool

RACERS = 4
# Discord states its time in whole seconds, so the bot's idea of it may be that far out.
_CLOCK_SLACK = 1.1
_BOARD_PATIENCE, _CARD_PATIENCE = COUNTDOWN_SECONDS + 2, 120


class Racer(Player):
    """Plays to the end even when the run is closing, since the others wait for them."""

    def __init__(self, venue: Venue, channel: Channel, name: str, rng: Random) -> None:
        super().__init__(venue, channel, name, rng)
        self.ledger.ranked, self.ledger.racing = False, True
        self.last_turn = (0.0, 0.0)
        """When their last move was first sent, and when it was seen to be done."""

    async def race(self, card: Message) -> None:
        ledger, clock = self.ledger, self.venue.discord.world.clock
        self.board = await self._first_board(card)
        ledger.begin(await solution_of(self.venue.database, ledger.player_id))
        while ledger.now.status == "playing":
            began = clock()
            await self._take_a_turn(self._puzzle_move(ledger.record.moves[len(ledger.now.moves)]))
            self.last_turn = began, clock()

    async def _first_board(self, card: Message) -> Message:
        """It comes by itself, unless a fault has lost the token. Then Play brings it."""
        try:
            return await self.seat.wait_for(shown_by, _BOARD_PATIENCE)
        except TimeoutError:
            self.venue.counts["race boards asked for"] += 1
            play = card.buttons[0].custom_id
            return await self.venue.insist(lambda: self.seat.press_id(card, play), " · par ")


async def run_race(venue: Venue, number: int, rng: Random) -> None:
    """Race in a new server, and check the final card against the racers' ledgers."""
    discord = venue.discord
    channel = discord.add_channel(discord.add_guild(f"Race server {number}"), "races")
    racers = [Racer(venue, channel, f"Racer {number}-{nth}", rng) for nth in range(RACERS)]
    host = racers[0].seat
    # Asking twice would open two lobbies, so an unanswered host gives up.
    answer = await venue.heard(lambda: host.command("race", puzzles=1))
    if not (answer and (card := answer.message) and "Joined" in card.content):
        return
    for racer in racers[1:]:
        await venue.insist(lambda seat=racer.seat: seat.press(card, "Join"), "You're in")
    for _ in range(MOST_TRIES):
        # A race needs a puzzle that nobody has seen, and a bot that is often killed makes few.
        await stock_pool(venue.database, each=0, puzzles=1, seed=rng.getrandbits(32))
        await venue.heard(lambda: host.press(card, "Start"))
        if opens_at := await _start_of(venue, channel):
            break
        await asyncio.sleep(0.2)
    await asyncio.gather(*(racer.race(card) for racer in racers))
    final = await host.wait_for(lambda new: new.id == card.id and is_final(new), _CARD_PATIENCE)
    venue.counts["races"] += 1
    if not _is_true(rows_on(final), racers, opens_at):
        turns = [(racer.ledger.now.status, racer.last_turn) for racer in racers]
        venue.model.wrongs.append(f"a race from {opens_at} ended {final.content!r}, not {turns}")


async def _start_of(venue: Venue, channel: Channel) -> int | None:
    query = "SELECT opens_at FROM challenges WHERE channel_id = :id AND state = 'on'"
    async with venue.database.reading() as db:
        return await db.value(query, id=channel.id)


def _is_true(rows: dict[str, Row], racers: list[Racer], opens_at: int) -> bool:
    times = sorted(row.seconds for row in rows.values() if row.seconds is not None)

    def fits(racer: Racer) -> bool:
        row, state = rows.get(racer.seat.user.name), racer.ledger.now
        slips = len(state.slips)
        if state.status != "won":
            return row == Row("❌", None, None, slips)
        if row is None or row.seconds is None:
            return False
        pressed_at, (sent, seen) = opens_at + row.seconds - slips * SLIP_SECONDS, racer.last_turn
        in_time = sent - _CLOCK_SLACK <= pressed_at <= seen + _CLOCK_SLACK
        return in_time and row == Row("🟩", times.index(row.seconds) + 1, row.seconds, slips)

    return len(rows) == len(racers) and all(map(fits, racers))
