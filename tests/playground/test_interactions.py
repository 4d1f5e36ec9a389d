import gc
import io

import discord
import pytest

from bot.playground.stand_in import interactions
from bot.playground.stand_in.errors import NoAnswer
from bot.playground.stand_in.messages import Attachment
from tests.playground.conftest import refused
from tests.playground.toy_bot import amount_form


def upload(name="a.txt", size=1):
    return discord.File(io.BytesIO(b"x" * size), name)


async def test_a_late_answer_is_refused(seat, stand_in, intercept):
    stand_in.interactions.deadline = 0.05
    interaction, asking = await intercept(seat.command("script"))
    with pytest.raises(NoAnswer):
        await asking
    with refused(404, 10062):
        await interaction.response.send_message("Late")
    with refused(404, 10015):
        await interaction.followup.send("Later")
    assert seat.messages() == []
    assert [(r.method, r.code) for r in stand_in.refusals] == [("POST", 10062), ("POST", 10015)]


async def test_a_second_answer_is_refused(seat, intercept):
    interaction, _ = await intercept(seat.command("script"))
    await interaction.response.send_message("One")
    with refused(400, 40060):
        await discord.InteractionResponse(interaction).send_message("Two")


async def test_a_command_cannot_be_answered_with_an_update(seat, intercept):
    interaction, _ = await intercept(seat.command("script"))
    interaction.type = discord.InteractionType.component
    with refused(400, 50035):
        await interaction.response.edit_message(content="Edited")


async def test_a_form_cannot_be_answered_with_a_form(seat, intercept):
    interaction, asking = await intercept(seat.command("script"))
    form = amount_form(0)
    form.custom_id = "ignore:0"
    await interaction.response.send_modal(form)
    interaction, _ = await intercept(seat.submit((await asking).modal, "1"))
    with refused(400, 50035):
        await interaction.response.send_modal(form)


async def test_a_refused_answer_can_be_put_right(seat, intercept):
    interaction, asking = await intercept(seat.command("script"))
    with refused(400, 50006):
        await interaction.response.send_message(" ")
    with refused(400, 50035):
        await interaction.response.send_message("x" * 2001, file=upload("a.png"))
    with refused(413, 40005):
        await interaction.response.send_message(file=upload(size=interaction.filesize_limit + 1))
    await interaction.response.send_message("Fine")
    assert (await asking).message.content == "Fine"


async def test_a_token_lasts_fifteen_minutes_of_the_clock(seat, clock, intercept):
    interaction, _ = await intercept(seat.command("script"))
    await interaction.response.send_message("One")
    clock.now += 15 * 60
    await interaction.edit_original_response(content="Two")
    clock.now += 1
    with refused(401, 50027):
        await interaction.edit_original_response(content="Three")


async def test_a_token_reaches_its_own_messages_and_no_others(seat, intercept):
    other = (await seat.command("echo", text="Other")).message
    interaction, _ = await intercept(seat.command("script"))
    await interaction.response.send_message("First", ephemeral=True)
    follow_up = await interaction.followup.send("Second")
    await follow_up.edit(content="Changed")
    assert (await interaction.followup.fetch_message(follow_up.id)).content == "Changed"
    assert (await interaction.original_response()).flags.ephemeral
    with refused(404, 10008):
        await interaction.followup.delete_message(other.id)
    await follow_up.delete()
    await interaction.delete_original_response()
    assert seat.messages() == [other]


async def test_an_edit_keeps_files_unless_it_lists_them(seat, intercept):
    interaction, _ = await intercept(seat.command("script"))
    await interaction.response.send_message(file=upload("a.txt"))
    edited = await interaction.edit_original_response(content="Kept")
    await interaction.edit_original_response(attachments=[*edited.attachments, upload("b c.txt")])
    assert [file.filename for file in seat.messages()[0].attachments] == ["a.txt", "b_c.txt"]
    await interaction.edit_original_response(attachments=[])
    assert seat.messages()[0].attachments == ()


async def test_updating_a_deleted_message_is_refused(seat, stand_in, intercept):
    message = (await seat.command("count")).message
    stand_in.delete_message(message)
    interaction, _ = await intercept(seat.press(message, "Ignore"))
    with refused(404, 10008):
        await interaction.response.edit_message(content="Gone")
    assert stand_in.current(message) is None


async def test_a_user_install_has_five_follow_ups_and_no_posts(seat, stand_in, intercept):
    foreign = stand_in.add_channel(stand_in.add_guild("Other", has_bot=False), "general")
    interaction, _ = await intercept(stand_in.seat(seat.user, foreign).command("script"))
    assert interaction.is_user_integration() and not interaction.is_guild_integration()
    await interaction.response.send_message("Answer")
    for _ in range(5):
        await interaction.followup.send("More")
    with refused(400, 40094):
        await interaction.followup.send("Too many")
    with refused(403, 50001):
        await interaction.channel.send("Post")


async def test_a_follow_up_needs_the_permission_to_attach(seat, stand_in, channel, intercept):
    await stand_in.deny(channel, "attach_files")
    interaction, _ = await intercept(seat.command("script"))
    assert not interaction.app_permissions.attach_files
    await interaction.response.defer()
    with refused(403, 50013):
        await interaction.followup.send(file=upload())


async def test_presses_leave_no_pictures_behind_and_few_tokens(seat, stand_in, monkeypatch):
    def pictures():
        gc.collect()
        return sum(type(each) is Attachment for each in gc.get_objects())

    monkeypatch.setattr(interactions, "_TOKENS_KEPT", 10)
    message = (await seat.command("count")).message
    before = pictures()
    for _ in range(30):
        message = (await seat.press(message, "Add one")).message
    assert pictures() <= before + 1
    assert len(stand_in.interactions.by_token) == 10
