"""Help, the rules, and the privacy notice."""

from collections.abc import Callable
from functools import partial

from bot.chat.markup import lines
from bot.chat.screen import Button, Screen, action, main_button
from bot.chat.screens.tables import points_rules, scoring_button
from bot.engine.rules import Build, Rules, Spaces
from bot.language import _, pgettext
from bot.present.screen import Picture
from bot.render.rules_picture import rules_picture


def help_screen(mention: Callable[[str], str] = "`/{}`".format, web: bool = False) -> Screen:
    """`mention` makes a command's name something to tap. `web` says that the web board is on."""

    def commands(*names: str) -> dict[str, str]:
        return {name.partition(" ")[0]: mention(name) for name in names}

    puzzle = _(
        "**Two minutes?** {puzzle} is a short ending with every card in sight.",
        **commands("puzzle"),
    )
    game = _(
        "**A whole game:** {play} deals one that can be won. {board} brings it back.",
        **commands("play", "board"),
    )
    browser = _("**Rather drag the cards?** {web} opens your game in a browser.", **commands("web"))
    league = _(
        "**The league:** {daily} earns points for the month's {season}. See {leaderboard} and "
        "{stats}, or ask for a nudge with {remind}.",
        **commands("daily", "season", "leaderboard", "stats", "remind"),
    )
    together = _(
        "**Together:** {race} the channel, {duel} a friend, or find a contest in {competition}.",
        **commands("race", "duel", "competition list"),
    )
    own_way = _(
        "**Your way:** {settings} has languages, themes and text boards. {move} takes typed moves.",
        **commands("settings", "move"),
    )
    footer = _(
        "Your data: {privacy}. Admins start a league with {admin}.",
        **commands("privacy info", "admin channel"),
    )
    text = lines(
        _("**Two-deck solitaire.** Send all 104 cards home. The buttons are your legal moves."),
        f"🧩 {puzzle}",
        f"🃏 {game}",
        f"🌐 {browser}" if web else None,
        f"🏅 {league}",
        f"🏁 {together}",
        f"🔧 {own_way}",
        f"-# {footer}",
    )
    play = [
        main_button(_("Puzzle"), action("puzzle")),
        Button(pgettext("button: start a game", "Play"), action("new")),
        Button(pgettext("button: today's ranked deal", "Daily"), action("daily")),
    ]
    return Screen(text, [play, [Button(_("Rules"), action("rules")), scoring_button()]])


def scoring_screen() -> Screen:
    return Screen(lines(f"**{_('Scoring')}**", points_rules()))


def privacy_screen() -> Screen:
    stored = (
        _("Your Discord id, display name and username, and your settings."),
        _("Your games, with their moves and the channel and message of each board."),
        _(
            "The servers where you played a daily, your points and titles, your duels and "
            "competitions, and admins' rulings on your results."
        ),
        _("Your puzzle rating and best run, and the servers where you practised puzzles."),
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
