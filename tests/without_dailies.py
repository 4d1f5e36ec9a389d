"""For tests that let days pass and are not about dailies."""

import pytest

from bot.services.league import daily_days
from bot.storage import challenges


@pytest.fixture(autouse=True)
def dailies_only_when_asked(monkeypatch):
    """In a test module that imports this, no daily, nor its deal, is made in advance."""

    async def make_none(*_arguments):
        pass

    monkeypatch.setattr(daily_days, "keep_up", make_none)
    short_of_deals = challenges.short_of_deals

    async def others_short_of_deals(*arguments):
        return [each for each in await short_of_deals(*arguments) if not each.day]

    monkeypatch.setattr(challenges, "short_of_deals", others_short_of_deals)
