import pytest

from bot.playground.composer import Composer
from bot.playground.stand_in.errors import Impossible


@pytest.fixture
def composer(stand_in, seat):
    admin = stand_in.seat(seat.user, seat.channel, admin=True)
    return Composer(admin, [seat.user, stand_in.add_user("Player 2", id=2)])


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("/echo d d wf", "d d wf"),
        ("/ECHO text: at 18:00 note:this", "at 18:00 note:this"),
        ("/echo hello there voice:Very", "HELLO THERE"),
        ("/echo voice:very loud text:hi", "HI"),
        ("/echo Friday voice: over", "Friday voice: over"),
        ("/echo Friday voice: over voice:very", "FRIDAY VOICE: OVER"),
        ("/echo Friday voice: very loud", "FRIDAY"),
        ("/echo text:“a voice:plain b” voice:very", "A VOICE:PLAIN B"),
        ("/count 7 private:no", "**7**"),
        ("/count start:", "**0**"),
        ("/admin invite send @player 2 channel:gen", "<@2>, come to <#"),
    ],
)
async def test_a_typed_line_is_run(composer, line, shown):
    message = (await composer.send(line)).message
    assert shown in message.text and not message.ephemeral


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hello", "reads only commands"),
        ("/nothing", "no command /nothing"),
        ("/admin", "Try /admin invite send"),
        ("/think hard", "takes no options"),
        ("/echo", "needs a value for text"),
        ("/echo a text:b", "given twice"),
        ("/count 1.5", "whole number"),
        ("/count private:maybe", "one of: True, False"),
        ("/admin invite send play channel:general", "one of: @player, @Player 2"),
    ],
)
async def test_a_faulty_line_is_refused_with_its_cause(composer, line, cause):
    with pytest.raises(Impossible, match=cause):
        await composer.send(line)


@pytest.mark.parametrize(
    ("line", "completions"),
    [
        ("hello", []),
        ("/inv", ["/admin invite send user:"]),
        ("/count ", ["/count start:", "/count private:"]),
        ("/count pr", ["/count private:"]),
        ("/count 3 ", ["/count 3 private:"]),
        ("/count private:t", ["/count private:True "]),
        ("/count private:True ", ["/count private:True start:"]),
        ("/fruit ap", ["/fruit Ripe apple ", "/fruit Ripe apricot "]),
        ("/admin invite send user:2", ["/admin invite send user:@Player 2 channel:"]),
    ],
)
async def test_suggestions_carry_the_line_on(composer, line, completions):
    assert [each.text for each in await composer.suggest(line)] == completions


async def test_a_picked_suggestion_shows_as_its_label_and_is_sent_as_its_value(composer):
    (picked,) = await composer.suggest("/fruit name:pe")
    assert picked.text == "/fruit name:Ripe pear "
    assert (await composer.send(picked.text)).message.text == "You picked pear"
    assert (await composer.send("/fruit Ripe pears")).message.text == "You picked Ripe pears"
