"""Every service, put together."""

from functools import partial

from bot.services import clock_repairs
from bot.services.admin import Admin
from bot.services.challenges.challenges import ChallengeKind, Challenges
from bot.services.challenges.competition import CompetitionKind
from bot.services.challenges.competitions import Competitions
from bot.services.challenges.duel import DuelKind
from bot.services.challenges.duels import Duels
from bot.services.challenges.race import RaceKind
from bot.services.challenges.races import Races
from bot.services.context import Context
from bot.services.deals.deal_pool import Dealer
from bot.services.league import daily_days
from bot.services.league.dailies import Dailies, DailyKind
from bot.services.league.departures import remove_member
from bot.services.league.seasons import Seasons
from bot.services.players import Players
from bot.services.playing.coach import Coach
from bot.services.playing.finishing import FinishChecks
from bot.services.playing.games import Games
from bot.services.playing.lessons import Lessons
from bot.services.playing.play import Play
from bot.services.playing.puzzles import Puzzles
from bot.services.playing.reviews import Reviews
from bot.services.posting.outbox import Outbox
from bot.services.posting.reminders import Reminders
from bot.services.privacy import Privacy
from bot.services.rating.attempts import rate_all_due
from bot.services.sign_ins import SignIns
from bot.services.upkeep import Upkeep
from bot.storage.challenges import Kind

_UPKEEP_LOCK = -2


class Services:
    def __init__(self, context: Context, dealer: Dealer, review_seconds: float) -> None:
        self.context = context
        context.membership.remove = partial(remove_member, context)
        self.dealer = dealer
        self.workers = dealer.workers
        self.presses = context.presses
        self.players = Players(context)
        self.games = Games(context)
        kinds: dict[str, ChallengeKind] = {
            Kind.DAILY: DailyKind(context),
            Kind.DUEL: DuelKind(context),
            Kind.RACE: RaceKind(context),
            Kind.COMPETITION: CompetitionKind(context),
        }
        self.challenges = Challenges(context, self.games, kinds)
        self.finish_checks = FinishChecks(context, self.workers)
        self.play = Play(self.games, self.challenges, self.workers.hints, self.finish_checks)
        self.coach = Coach(context, self.games, self.workers)
        self.reviews = Reviews(context, self.games, self.coach, review_seconds)
        self.dailies = Dailies(context, self.challenges)
        self.puzzles = Puzzles(context, self.games, self.dailies)
        self.lessons = Lessons(self.games)
        self.duels = Duels(context, self.challenges)
        self.competitions = Competitions(context, self.challenges)
        self.races = Races(context, self.challenges, dealer)
        self.admin = Admin(context)
        self.privacy = Privacy(context)
        self.sign_ins = SignIns(context)
        self.outbox = Outbox(context)
        self.seasons = Seasons(context)
        self.reminders = Reminders(context)
        self.upkeep = Upkeep(self.keep_up, [dealer.run, self.coach.warm_up, self.finish_checks.run])

    async def keep_up(self) -> None:
        """Do whatever the clock has made due. It is safe at any time, and in any process."""
        await self.challenges.settle_ended()
        await rate_all_due(self.context)
        await self.seasons.close_ended()
        async with self.context.locking(_UPKEEP_LOCK) as db:
            await clock_repairs.repair(db, self.context)
            await daily_days.keep_up(db, self.context)
            await self.outbox.keep_up(db)
        # Separate, to avoid a deadlock: this locks players, whose moves may need the rows above.
        await self.context.write(self.reminders.keep_up)
        await self.sign_ins.forget_expired()
        self.dealer.wake()
