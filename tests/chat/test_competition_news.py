"""What a channel sees of a competition, from the first Join to an early end."""

import pytest

from bot.services.calendar import DAY, HOUR, MINUTE, WEEK
from bot.services.context import Visitor
from bot.services.errors import NotYet
from tests.arena import MONDAY_NOON, labels, posts
from tests.without_dailies import dailies_only_when_asked

__all__ = ["dailies_only_when_asked"]

START = int(MONDAY_NOON)


async def test_an_evening_from_joining_to_the_hosts_early_end(arenas):
    arenas.expect_pings, current = True, arenas.discord.current
    host = arenas.player(name="Host", admin=True)
    ann, bo, cy = (arenas.player(name=name) for name in ("Ann", "Bo*", "Cy"))
    await bo.command("settings", pings=False)
    card = await host.command(
        "competition create", name="Cup", start="in 10 min", length="2h", puzzle=True
    )
    assert "has not started" in (await host.command("competition end")).text
    for player in (ann, bo):
        await player.press("Join", card)
    await arenas.tick()
    assert r"**2 joined:** Ann and Bo\*" in current(card).text

    await arenas.wait(10 * MINUTE)
    await arenas.tick()
    (start,) = posts(arenas.channel)
    assert start.pings == {ann.user.id} and r"Bo\*" in start.text
    assert labels(current(card)) == ["Join and play", "Standings"]
    for player in (ann, bo):
        await arenas.tick()
        assert posts(arenas.channel) == [start]
        await player.press("Join and play", start)
        await player.play_out()
    await arenas.tick()
    offer = posts(arenas.channel)[-1]
    assert "Everyone who joined has finished" in offer.text and offer.pings == {host.user.id}
    assert "End now…" in labels(current(card))
    assert "Only its host" in (await ann.press("End now…", offer)).text

    await cy.press("Join and play", start)
    await arenas.tick()
    assert "goes on" in current(offer).text
    assert "End now…" not in labels(current(offer)) + labels(current(card))
    assert "1 player has not finished" in (await host.command("competition end")).text
    await cy.play_out(1)
    await arenas.tick()
    question = await host.press("End now…", current(offer))
    assert question.ephemeral and "not finished" not in question.text
    await host.press("Yes, end it")
    assert "table is final" in (await host.press("Yes, end it", question)).text
    await arenas.tick()
    _, offer, final = posts(arenas.channel)
    assert offer.text == "🏁 **Cup** is over." and "share the title" in final.text
    assert f"Ended <t:{START + 10 * MINUTE}:f>" in current(card).text
    assert labels(current(card)) == labels(current(start)) == labels(offer) == ["Standings"]


async def test_a_week_that_was_ended_early_repeats_at_its_full_length(arena):
    host = arena.player(admin=True)
    await host.command("competition create", name="Cup", length="2h", weekly=True)
    await arena.wait(10 * MINUTE)
    assert "again next week" in (await host.command("competition end")).text
    await host.press("Yes, end it")
    await arena.wait(WEEK)
    assert f"Ends <t:{START + WEEK + 2 * HOUR}:f>" in posts(arena.channel)[-1].text


async def test_three_daily_deals_take_three_days_and_their_posts_close_after_an_outage(
    arena,
):
    host = arena.player(admin=True)
    card = await host.command("competition create", name="Cup", deals=3, pace="One a day")
    assert f"Ends <t:{START + 3 * DAY}:f>" in card.text
    await arena.wait(2 * DAY)
    rounds = posts(arena.channel)
    assert [labels(post) for post in rounds] == [["Play", "Standings"]] * 2
    await arena.stop()
    arena.clock.now += 35 * DAY
    await arena.start()
    for post in map(arena.discord.current, rounds):
        assert (post.text, labels(post)) == ("🏁 **Cup** is over.", ["Standings"])
    assert labels(arena.discord.current(card)) == ["Standings"]


async def test_a_crowd_is_called_once_each_and_an_old_card_is_edited_sparingly(arena):
    arena.expect_pings, host = True, arena.player(admin=True)
    card = await host.command("competition create", name="Cup", start="in 3h")
    (competition,) = await arena.services.competitions.listed(arena.guild.id)
    users = [arena.discord.add_user("*" * 32) for _ in range(60)]
    await arena.wait(2 * HOUR)
    for number, user in enumerate(users):
        with pytest.raises(NotYet):
            visitor = Visitor(user.id, user.name, arena.guild.id)
            await arena.services.competitions.join(visitor, competition.id)
        if number % 20 == 0:
            await arena.wait(MINUTE)
    assert arena.discord.current(card).edits == 1
    await arena.wait(20 * MINUTE)
    shown = arena.discord.current(card)
    assert "**60 joined:**" in shown.text and "and 45 others\n-# One try" in shown.text
    await arena.wait(HOUR)
    start, more = posts(arena.channel)
    assert sorted([*start.pings, *more.pings]) == [user.id for user in users]
    assert start.text.endswith("ties share a place.")
