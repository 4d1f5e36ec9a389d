"""The time, by the host's clock unless Discord's contradicts it."""

import logging
from collections.abc import Callable

from babel.dates import format_timedelta

log = logging.getLogger(__name__)
TOLERANCE_SECONDS = 60
# Discord states its time in whole seconds, rounded down.
_RESOLUTION = 1

Clock = Callable[[], float]


class Timekeeper:
    """Corrects `host` by what Discord says the time is.

    `steady` is a clock that nobody can set. With it, a jump of `host` is ignored from the moment
    that it happens, until Discord confirms it.
    """

    def __init__(self, host: Clock, steady: Clock | None = None) -> None:
        self._host = host
        self._steady = steady
        self._lead_on_steady = host() - steady() if steady else 0.0
        self._ahead = 0.0
        self._compared_at: float | None = None
        self._logged_error = False

    def now(self) -> float:
        """Seconds since 1970: the host's, less its error if that is over the tolerance."""
        return self.host_time() - self._error()

    def discord_time(self) -> float:
        """The best estimate of Discord's own clock, however small the host's error."""
        return self.host_time() - self._ahead

    def host_time(self) -> float:
        """The host's clock, uncorrected."""
        host = self._host()
        if self._steady:
            lead = host - self._steady()
            if abs(jump := lead - self._lead_on_steady) > TOLERANCE_SECONDS:
                self._ahead += jump
            self._lead_on_steady = lead
        return host

    def error(self) -> float:
        """Seconds that the host is ahead (if negative, behind); 0 within the tolerance."""
        self.host_time()
        return self._error()

    def problem(self) -> str | None:
        """The error in English words for an operator, if there is one."""
        if not (error := self.error()):
            return None
        how_far = format_timedelta(round(error), threshold=2, locale="en")
        way = "fast" if error > 0 else "slow"
        return f"the host's clock is about {how_far} {way}, so Discord's time is used instead"

    def is_confirmed(self) -> bool:
        """Whether the host's clock has hardly moved since it was compared with Discord's."""
        compared = self._compared_at
        return compared is not None and abs(self.host_time() - compared) <= TOLERANCE_SECONDS

    def agrees_with(self, moment: float) -> bool:
        """Whether `moment`, at which Discord has just done something, is about now."""
        return abs(self.now() - moment) <= TOLERANCE_SECONDS

    def compare(self, asked_at: float, stated: float) -> None:
        """Discord has just `stated` its time, in answer to a request sent at `asked_at` (host)."""
        host = self.host_time()
        if not 0 <= host - asked_at <= TOLERANCE_SECONDS:
            # The clock was set while the request was under way, so the answer proves nothing.
            return
        least, most = asked_at - stated - _RESOLUTION, host - stated
        self._ahead = min(max(self._ahead, least), most)
        self._compared_at = host
        if bool(self._error()) != self._logged_error:
            self._logged_error = not self._logged_error
            log.warning("Clock: %s", self.problem() or "the host agrees with Discord again")

    def _error(self) -> float:
        return self._ahead if abs(self._ahead) > TOLERANCE_SECONDS else 0.0
