import asyncio

import pytest

from bot.playground.stand_in.errors import Impossible, NoAnswer
from tests.openapi import check_samples


async def test_a_command_is_answered_with_a_snapshot_of_the_message(seat, stand_in, clock):
    answer = await seat.command("count", start=3)
    message = answer.message
    assert (answer.type, answer.requests) == (4, 1)
    assert message.text == "Count: **3**"
    assert [(b.label, b.row, b.index) for b in message.buttons[:2]] == [
        ("Add one", 0, 0),
        ("Add slowly", 0, 1),
    ]
    [picture] = message.attachments
    assert (picture.filename, picture.description) == ("count.png", "A picture of 3")
    assert picture.data.startswith(b"\x89PNG") and picture.data.endswith(b"IEND\xaeB`\x82")
    assert message.created_at == clock.now
    assert seat.messages() == [message]
    assert stand_in.refusals == []


async def test_buttons_selects_and_forms_edit_the_message_in_place(seat, stand_in):
    first = (await seat.command("count")).message
    message = (await seat.press(first, "Add one")).message
    message = (await seat.choose(message, "Add 5")).message
    form = (await seat.press(message, "Type")).modal
    assert [box.label for box in form.inputs] == ["Amount"]
    message = (await seat.submit(form, "10")).message
    assert "**16**" in message.text and len(message.attachments) == 1
    assert "**0**" in first.text
    assert seat.messages() == [stand_in.current(first)] == [message]


async def test_an_old_snapshot_sends_its_old_custom_id(seat):
    stale = (await seat.command("count")).message
    answers = await asyncio.gather(seat.press(stale, "Add one"), seat.press(stale, "add:0"))
    assert all("**1**" in answer.message.text for answer in answers)


async def test_a_deferred_update_is_waited_for(seat):
    answer = await seat.press((await seat.command("count")).message, "slowly")
    assert (answer.type, answer.requests) == (6, 2)
    assert "**1**" in answer.message.text


async def test_the_first_follow_up_replaces_the_thinking_placeholder(seat, bot):
    asking = asyncio.create_task(seat.command("think"))
    placeholder = await seat.wait_for(lambda message: message.loading)
    bot.may_finish.set()
    message = (await asking).message
    assert (message.id, message.content, message.ephemeral) == (
        placeholder.id,
        "Done thinking",
        True,
    )


async def test_thinking_for_ever_is_no_answer(seat, stand_in):
    stand_in.patience = 0.05
    with pytest.raises(NoAnswer, match="thinking"):
        await seat.command("think")


async def test_autocomplete_focuses_the_last_option(seat):
    assert await seat.autocomplete("fruit", name="apr") == [("Ripe apricot", "apricot")]


async def test_a_private_reply_is_seen_and_pressed_by_nobody_else(seat, stand_in, channel):
    message = (await seat.command("count", private=True)).message
    other = stand_in.seat(stand_in.add_user("other"), channel)
    assert other.messages() == [] and channel.messages == [message]
    with pytest.raises(Impossible):
        await other.press(message, "Add one")


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("nothing", {}, "no command"),
        ("admin", {}, "no command"),
        ("count", {"colour": 1}, "no option"),
        ("count", {"start": 100}, "from 0 to 99"),
        ("count", {"start": "3"}, "not a valid integer"),
        ("count", {"start": True}, "not a valid integer"),
        ("echo", {}, "needs a value for text"),
        ("echo", {"text": " "}, "characters"),
        ("echo", {"text": "a", "voice": "soft"}, "one of: plain, very loud"),
    ],
)
async def test_a_command_that_the_app_would_not_send_is_impossible(seat, name, options, cause):
    with pytest.raises(Impossible, match=cause):
        await seat.command(name, **options)


async def test_components_are_used_only_as_the_app_allows(seat):
    message = (await seat.command("count")).message
    form = (await seat.press(message, "Type")).modal
    for action in (
        seat.press(message, "Off"),
        seat.press(message, "Add"),
        seat.choose(message, "Add 6"),
        seat.submit(form, ""),
        seat.submit(form, "1234"),
    ):
        with pytest.raises(Impossible):
            await action


async def test_an_admin_command_is_hidden_until_the_server_opens_it(seat, stand_in, channel):
    options = {"user": seat.user, "channel": channel}
    admin = stand_in.seat(seat.user, channel, admin=True)
    message = (await admin.command("admin invite send", **options)).message
    assert message.content == f"<@{seat.user.id}>, come to <#{channel.id}>"
    with pytest.raises(Impossible, match="default_member_permissions"):
        await seat.command("admin invite send", **options)
    stand_in.open_commands_to_all(channel.guild)
    assert (await seat.command("admin invite send", **options)).type == 4


async def test_commands_follow_their_contexts_and_installs(seat, stand_in, channel):
    places = {
        "thread": stand_in.add_thread(channel, "thread"),
        "dm": stand_in.dm_of(seat.user),
        "group": stand_in.add_group_dm(seat.user, stand_in.add_user("other")),
        "foreign": stand_in.add_channel(stand_in.add_guild("Other", has_bot=False), "general"),
    }
    offered = {}
    for name, place in places.items():
        there = stand_in.seat(seat.user, place, admin=True)
        answer = await there.press((await there.command("count")).message, "Add one")
        assert "**1**" in answer.message.text
        offered[name] = {c.name for c in there.commands()} & {"notes", "admin invite send"}
    assert offered == {
        "thread": {"notes", "admin invite send"},
        "dm": {"notes"},
        "group": set(),
        "foreign": {"admin invite send"},
    }


async def test_samples_are_bounded_and_fit_discords_schema(seat, stand_in, bot, channel):
    bot.may_finish.set()
    message = (await seat.command("count")).message
    for _ in range(5):
        message = (await seat.press(message, "Add one")).message
    await seat.press(message, "Add slowly")
    await seat.press(message, "Type")
    await seat.autocomplete("fruit", name="")
    await seat.command("think")
    await (await bot.get_channel(channel.id).send("Hello", nonce="n")).edit(content="Hi")
    assert max(len(kept) for kept in stand_in.samples.values()) == 2
    check_samples(stand_in.samples)
    [sample] = next(kept for kind, kept in stand_in.samples.items() if "callback 9" in kind)
    sample.body["data"]["title"] = "x" * 46
    with pytest.raises(AssertionError, match="callback 9"):
        check_samples(stand_in.samples)
