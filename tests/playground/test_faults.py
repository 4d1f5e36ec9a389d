import aiohttp
import discord
import pytest

from bot.playground.stand_in.errors import NoAnswer
from bot.playground.stand_in.faults import Faults
from tests.playground.conftest import refused


async def test_a_rate_limited_answer_is_retried(stand_in, seat):
    stand_in.faults.next("rate_limit", 2, only="/callback")
    answer = await seat.command("count")
    assert answer.requests == 3 and answer.message.attachments[0].data.startswith(b"\x89PNG")
    assert (stand_in.faults.injected, stand_in.refusals) == ({"rate_limit": 2}, [])


@pytest.mark.parametrize(
    ("fault", "error", "posted"),
    [
        ("reset_before", aiohttp.ClientConnectionError, 0),
        ("reset_after", aiohttp.ClientConnectionError, 1),
        ("server_error", discord.DiscordServerError, 0),
        ("server_error_after", discord.DiscordServerError, 1),
    ],
)
async def test_a_failure_may_come_before_or_after_the_effect(
    stand_in, bot, channel, fault, error, posted
):
    stand_in.faults.status = 503
    stand_in.faults.next(fault)
    with pytest.raises(error):
        await bot.get_channel(channel.id).send("Hello")
    assert len(channel.messages) == posted


async def test_a_slow_answer_can_miss_the_deadline(stand_in, seat):
    stand_in.interactions.deadline, stand_in.faults.delay = 0.05, 0.1
    stand_in.faults.next("slow")
    with pytest.raises(NoAnswer):
        await seat.command("count")
    await stand_in.wait_until(lambda: stand_in.refusals)
    assert stand_in.refusals[0].code == 10062


async def test_an_expired_token_stays_expired(stand_in, seat, intercept):
    interaction, _ = await intercept(seat.command("script"))
    await interaction.response.defer()
    stand_in.faults.next("expired_token")
    for _ in range(2):
        with refused(401, 50027):
            await interaction.followup.send("Late")


def test_random_faults_follow_their_seed_and_rates():
    def run(seed):
        faults = Faults()
        faults.at_random(seed=seed, only="POST", rate_limit=0.2, slow=0.05)
        assert not any(faults.draw("GET /", has_token=True) for _ in range(100))
        return [faults.draw("POST /", has_token=True) for _ in range(2000)]

    drawn = run(1)
    assert drawn == run(1) != run(2)
    assert 340 < drawn.count("rate_limit") < 460 and 70 < drawn.count("slow") < 130
