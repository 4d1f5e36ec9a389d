import pytest

from bot.cli.wiring import built_services
from bot.config import load_settings
from harness.deals import quick_deal, quick_puzzle
from tests.arena import Clock
from tests.games import DATA


@pytest.fixture
async def services(database_url):
    """The services without Discord, once on each database. `services.clock.now` moves time."""
    settings = load_settings({"DATABASE_URL": database_url, "POOL_SIZE": "0"}, DATA / "no.env")
    async with built_services(settings, clock := Clock(), quick_deal) as built:
        built.dealer.build_puzzle, built.clock = quick_puzzle, clock
        yield built
