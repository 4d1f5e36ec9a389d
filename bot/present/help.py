"""Help, and the rules."""

from contextlib import suppress
from functools import partial

from bot.engine.rules import Build, Rules, Spaces, rules_for
from bot.language import _, pgettext
from bot.present.screen import Choice, Picture, Screen
from bot.present.starts import Deal, Learn, Puzzle
from bot.present.tables import scoring_choice
from bot.present.targets import Page, Reader, Word
from bot.present.text import Line, aside, command, item, line, phrase, strong
from bot.render.rules_picture import rules_picture
from bot.services.errors import NoGame
from bot.services.playing.games import DEFAULT_GAME


class Help(Page):
    """Three things to do."""

    name = "help"

    async def screen(self, reader: Reader) -> Screen:
        learn = phrase(
            "**New here?** {learn} teaches the game on the board, a few cards at a time.",
            **_commands("learn"),
        )
        puzzle = phrase(
            "**Two minutes?** {puzzle} is a short ending with every card in sight.",
            **_commands("puzzle"),
        )
        game = phrase(
            "**A whole game:** {play} deals one that can be won. {board} brings it back.",
            **_commands("play", "board"),
        )
        play = [
            Choice(pgettext("button: start the lessons", "Learn"), Learn(), "main"),
            Choice(_("Puzzle"), Puzzle()),
            Choice(pgettext("button: start a game", "Play"), Deal()),
        ]
        more = [Choice(_("Rules"), GameRules()), Choice(_("Everything else"), MoreHelp())]
        return Screen(
            phrase(
                "**Two-deck solitaire.** Send all 104 cards home. The buttons are your legal moves."
            ),
            lines=[line(learn, icon="🎓"), line(puzzle, icon="🧩"), line(game, icon="🃏")],
            choices=[play, more],
        )


class MoreHelp(Page):
    name = "more-help"

    async def screen(self, reader: Reader) -> Screen:
        browser = phrase(
            "**Rather drag the cards?** {web} opens your game in a browser.", **_commands("web")
        )
        league = phrase(
            "**The league:** {daily} earns points for the month's {season}. See {leaderboard} and "
            "{stats}, or ask for a nudge with {remind}.",
            **_commands("daily", "season", "leaderboard", "stats", "remind"),
        )
        together = phrase(
            "**Together:** {race} the channel, {duel} a friend, or find a contest in "
            "{competition}.",
            **_commands("race", "duel", "competition list"),
        )
        own_way = phrase(
            "**Your way:** {settings} has languages, themes and text boards. {move} takes typed "
            "moves.",
            **_commands("settings", "move"),
        )
        footer = phrase(
            "Your data: {privacy}. Admins start a league with {admin}.",
            **_commands("privacy info", "admin channel"),
        )
        return Screen(
            lines=[
                line(league, icon="🏅"),
                line(together, icon="🏁"),
                line(browser, icon="🌐") if reader.has_web else None,
                line(own_way, icon="🔧"),
                aside(footer),
            ],
            choices=[[scoring_choice()]],
        )


class GameRules(Page):
    """With no `game`, those of the game being played."""

    name = "rules"
    game: Word = ""

    async def screen(self, reader: Reader) -> Screen:
        rules = rules_for(self.game or DEFAULT_GAME)
        if not self.game:
            with suppress(NoGame):
                rules = (await reader.services.games.current(reader.visitor.id)).view.rules
        return _rules_screen(rules)


def _commands(*names: str) -> dict[str, Line]:
    return {name.partition(" ")[0]: command(name) for name in names}


def _rules_screen(rules: Rules) -> Screen:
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
    alt = _("The rules of {game} by example, as listed in the message.", game=rules.title)
    picture = Picture(partial(rules_picture, rules), alt, name="rules.png")
    return Screen(strong(rules.title), lines=[item(point) for point in points], picture=picture)
