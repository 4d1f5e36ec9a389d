"""Help, the rules, and the privacy notice."""

from collections.abc import Callable
from functools import partial

from bot.chat.markup import lines
from bot.chat.screen import Button, Picture, Screen, action, main_button
from bot.engine.rules import Build, Rules, Spaces
from bot.language import _, pgettext
from bot.render.lesson import rules_picture


def help_screen(mention: Callable[[str], str] = "`/{}`".format) -> Screen:
    """`mention` turns a command's name into something that can be tapped."""
    text = lines(
        _("**Two-deck solitaire.** Send all 104 cards home. The buttons are your legal moves."),
        "🧩 "
        + _(
            "**Two minutes?** {puzzle} is a short ending with every card in sight.",
            puzzle=mention("puzzle"),
        ),
        "🃏 "
        + _(
            "**A whole game:** {play} deals one that can be won, and {rules} explains it. "
            "Lost your place? {board} brings it back.",
            play=mention("play"),
            rules=mention("rules"),
            board=mention("board"),
        ),
        "🏅 "
        + _(
            "**Each day,** {daily} earns points for the month's {season}. "
            "{remind} can nudge you, and {duel} takes on a friend.",
            daily=mention("daily"),
            season=mention("season"),
            remind=mention("remind"),
            duel=mention("duel"),
        ),
        "🔧 "
        + _(
            "**Your way:** {settings} has languages, themes and text boards. "
            "{move} takes typed moves, like `9h ts`, `35` or `d`.",
            settings=mention("settings"),
            move=mention("move"),
        ),
        "-# "
        + _(
            "Your data: {privacy}. Admins start with {admin}.",
            privacy=mention("privacy info"),
            admin=mention("admin channel"),
        ),
    )
    buttons = [
        main_button(_("Puzzle"), action("puzzle")),
        Button(pgettext("button: start a game", "Play"), action("new")),
        Button(pgettext("button: today's ranked deal", "Daily"), action("daily")),
        Button(_("Rules"), action("rules")),
    ]
    return Screen(text, [buttons])


def privacy_screen() -> Screen:
    stored = (
        _("Your Discord id, display name and username, and your settings."),
        _("Your games, with their moves and the channel and message of each board."),
        _(
            "The servers where you played a daily, your points and titles, your duels and "
            "competitions, and admins' rulings on your results."
        ),
        _("The hour, time zone and language of your reminder, if you ask for one."),
    )
    return Screen(
        lines(
            _("**What I store**"),
            *(f"- {each}" for each in stored),
            _(
                "I can't read your messages. Your results show in those servers, whose admins can "
                "export them with your id, and on global boards only if you opt in. Anyone can "
                "ask for your `/stats`."
            ),
            _(
                "`/privacy export` gives you a copy. `/privacy delete` erases it at once; only a "
                "hash stays, to bar a second try, until each open challenge ends. The operator's "
                "backups and messages already posted are not changed."
            ),
        )
    )


def rules_screen(rules: Rules) -> Screen:
    building = {
        Build.ALTERNATE: _("Columns build down, alternate colours: 9♥ on 10♠."),
        Build.ANY: _("Columns build down, any suit: 9♥ on 10♦."),
        Build.SUIT: _("Columns build down, same suit: 9♥ on 10♥."),
    }[rules.build]
    passes = (
        _("An empty stock turns over, as often as you like.") if rules.redeals else _("No redeal.")
    )
    points = (
        _(
            "Send all 104 cards home: eight piles, two a suit, from Ace up to King. "
            "None comes back."
        ),
        f"{building} " + _("A face-up run built that way moves together."),
        _("A face-down card turns up when it is uncovered."),
        _("An empty column takes any card or run.")
        if rules.spaces is Spaces.ANY
        else _("An empty column takes only a King, or a run headed by one."),
        _("Draw one card at a time; only the top of the waste plays.") + f" {passes}",
    )
    text = lines(f"**{rules.title}**", *(f"- {point}" for point in points))
    alt = _("The rules of {game} by example, as listed in the message.", game=rules.title)
    return Screen(text, picture=Picture(partial(rules_picture, rules), alt, name="rules.png"))


# The same in English, which programs written against release 1.0.0 import.
HELP, PRIVACY = help_screen(), privacy_screen()
