"""What a result and the end do in a duel, and the posts that it queues.

The posts go to the duel's channel. Where the bot can't post, as in a group chat or a channel that
it can't view, a duel has no channel, and the player who is waiting gets a direct message instead.
"""

from dataclasses import replace

from bot.language import _, current_language
from bot.services.calendar import DAY, WEEK
from bot.services.challenges.challenges import ChallengeKind, locked_challenge
from bot.services.playing.game import Outcome
from bot.storage import challenges, games, live_messages, players, posts, standings
from bot.storage.challenges import Challenge, State
from bot.storage.db.database import Session
from bot.storage.posts import DIRECT, Post, PostKind
from bot.storage.standings import Standing

IGNORED_PINGS_A_WEEK = 3
# A duel is over within two days. The rest leaves time for its last edit after an outage.
_CARD_LIVES = WEEK


class DuelKind(ChallengeKind):
    def why_shut(self, challenge: Challenge) -> str:
        if challenge.state == State.INVITED:
            return _("This duel has not been accepted")
        if challenge.state == State.ON:
            return _("This duel has closed")
        return _("This duel has been called off")

    async def count_result(self, db: Session, challenge: Challenge, player_id: int) -> bool:
        """It ends with its second result, or its first if the rival has deleted their data."""
        duel = await locked_challenge(db, challenge.id)
        return duel.rival_of(player_id) is None or await games.count_finished(db, duel.id) == 2

    async def live_table(self, db: Session, challenge: Challenge) -> list[Standing]:
        """Empty until the end, so that nobody learns the score to beat. No admin rules on it."""
        ended = challenge.has_ended(self.context.now())
        return await standings.live(db, challenge.id, guild_id=0) if ended else []

    async def close(self, db: Session, challenge: Challenge, ended_by: int | None) -> None:
        """Bring the cards up to date. The result pings the player who was waiting for it."""
        duel, now = challenge, self.context.now()
        guild_id = duel.guild_id if duel.guild_id and duel.channel_id else DIRECT
        for kind in (PostKind.DUEL_CARD, PostKind.DUEL_INVITED, PostKind.DUEL_ACCEPTED):
            await posts.remove(db, kind, str(duel.id), guild_id)
        await live_messages.refresh(db, PostKind.DUEL_CARD, str(duel.id), now)
        if duel.state == State.ON:
            await standings.freeze(db, duel.id, await standings.live(db, duel.id, guild_id=0))
            waiting = [
                player_id
                for player_id in (duel.host_id, duel.guest_id)
                if player_id and player_id != ended_by
                for row in await games.attempts(db, duel.id, player_id)
                if row.status != Outcome.EXPIRED
            ]
            await _queue(db, duel, PostKind.FINAL, next(iter(waiting), None), now, now + WEEK)


async def queue_invitation(db: Session, duel: Challenge, with_card: bool) -> None:
    """Ping a named guest. `with_card` also posts the card, for a duel made outside its channel."""
    guest_id = duel.guest_id if await _may_ping_guest(db, duel) else None
    if with_card or not duel.channel_id:
        await _queue(db, duel, PostKind.DUEL_CARD, guest_id, duel.opens_at, duel.closes_at)
    elif guest_id:
        await _queue(db, duel, PostKind.DUEL_INVITED, guest_id, duel.opens_at, duel.closes_at)


async def queue_acceptance(db: Session, duel: Challenge, now: int) -> None:
    """Ping the host, and bring the cards up to date."""
    await _queue(db, duel, PostKind.DUEL_ACCEPTED, duel.host_id, now, duel.ends_at)
    await live_messages.refresh(db, PostKind.DUEL_CARD, str(duel.id), now)


async def register_card(db: Session, duel: Challenge, message_id: int, now: int) -> None:
    """Register a card that a command or button sent, so that it is edited as the duel goes on."""
    if duel.guild_id and duel.channel_id:
        where = duel.guild_id, duel.channel_id
        card = Post(
            PostKind.DUEL_CARD, str(duel.id), *where, now, now, live_until=now + _CARD_LIVES
        )
        # The invitation may have been answered while the card was being sent. If so, edit it now.
        await live_messages.add(
            db, card, message_id, due_at=None if duel.state == State.INVITED else now
        )


async def _may_ping_guest(db: Session, duel: Challenge) -> bool:
    """One host's unaccepted challenges ping a guest at most once a day and three times a week."""
    if not duel.host_id or not duel.guest_id:
        return False
    if not duel.channel_id and (await players.get(db, duel.guest_id)).current_game is None:
        # Discord's policy forbids a direct message to someone who has never used the bot.
        return False
    now = duel.opens_at
    found = await challenges.unaccepted_invitations(db, duel.host_id, duel.guest_id, now - WEEK)
    earlier = [each.opens_at for each in found if each.id != duel.id]
    return len(earlier) < IGNORED_PINGS_A_WEEK and all(sent <= now - DAY for sent in earlier)


async def _queue(
    db: Session, duel: Challenge, kind: PostKind, pinged: int | None, now: int, until: int
) -> None:
    live_until = now + _CARD_LIVES if kind == PostKind.DUEL_CARD else None
    post = Post(kind, str(duel.id), DIRECT, 0, now, until, player_id=pinged, live_until=live_until)
    if duel.guild_id and duel.channel_id:
        await posts.add(db, replace(post, guild_id=duel.guild_id, channel_id=duel.channel_id))
    elif pinged:
        # For a reader whose own Discord language is not stored yet, the rival's is the best guess.
        await posts.add(db, replace(post, language=current_language()))
