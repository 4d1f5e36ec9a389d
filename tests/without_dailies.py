"""For tests that let days pass and are not about dailies."""

import pytest

from bot.services.league import daily_days


@pytest.fixture(autouse=True)
def dailies_only_when_asked(monkeypatch):
    """In a test module that imports this, upkeep makes no daily, and so no deals for one."""

    async def make_none(*_arguments):
        pass

    monkeypatch.setattr(daily_days, "keep_up", make_none)
