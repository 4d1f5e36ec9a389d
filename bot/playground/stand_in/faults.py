"""Decides which REST requests go wrong, and how."""

import random
from collections import Counter
from dataclasses import dataclass
from enum import StrEnum


class Fault(StrEnum):
    RATE_LIMIT = "rate_limit"
    SERVER_ERROR = "server_error"
    SERVER_ERROR_AFTER = "server_error_after"
    RESET_BEFORE = "reset_before"
    RESET_AFTER = "reset_after"
    SLOW = "slow"
    SLOW_AFTER = "slow_after"
    EXPIRED_TOKEN = "expired_token"


@dataclass
class _Planned:
    fault: Fault
    count: int
    only: str


class Faults:
    """A fault whose name ends in "after" happens once the request has taken effect.

    `only` limits faults to requests whose "METHOD /path" contains it, such as "/callback" or
    "POST /channels". `injected` counts the faults so far, by name.
    """

    def __init__(self) -> None:
        self.retry_after = 0.05
        self.delay = 0.5
        self.status = 502
        self.old_edit_retry_after: float | None = None
        """If set, error 30046 comes as a rate limit with this wait. Both forms are reported."""
        self.injected: Counter[str] = Counter()
        self._planned: list[_Planned] = []
        self._rates: dict[Fault, float] = {}
        self._rates_only = ""
        self._random = random.Random(0)

    def next(self, fault: str, count: int = 1, *, only: str = "") -> None:
        """Make the next `count` matching requests fail."""
        if count > 0:
            self._planned.append(_Planned(Fault(fault), count, only))

    def at_random(self, *, seed: int, only: str = "", **rates: float) -> None:
        """Give each named fault a probability for each request, as in `rate_limit=0.02`."""
        self._rates = {Fault(name): rate for name, rate in rates.items()}
        self._rates_only = only
        self._random.seed(seed)

    def clear(self) -> None:
        self._planned.clear()
        self._rates.clear()

    def draw(self, request_line: str, *, has_token: bool) -> Fault | None:
        fault = self._choose(request_line, has_token)
        if fault:
            self.injected[fault.value] += 1
        return fault

    def _choose(self, request_line: str, has_token: bool) -> Fault | None:
        inapplicable = None if has_token else Fault.EXPIRED_TOKEN
        for planned in self._planned:
            if planned.only in request_line and planned.fault is not inapplicable:
                planned.count -= 1
                if not planned.count:
                    self._planned.remove(planned)
                return planned.fault
        if self._rates and self._rates_only in request_line:
            roll = self._random.random()
            for fault, rate in self._rates.items():
                roll -= rate
                if roll < 0:
                    return None if fault is inapplicable else fault
        return None
