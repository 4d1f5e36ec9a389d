"""The page's own words, from the same catalogues as the chat's. The page fills in each {field}."""

from bot.analysis.difficulty import PUZZLE_GRADES, difficulty_name
from bot.engine.cards import FACES
from bot.language import _, current_language, pgettext
from bot.web.wire import Json


def page_texts() -> Json:
    return {
        "language": current_language(),
        "cards": {card.code: [str(card), card.spoken] for card in FACES},
        "difficulties": {grade: difficulty_name(grade) for grade in PUZZLE_GRADES},
        "words": _buttons() | _piles() | _notices() | _review() | _help(),
    }


def _buttons() -> dict[str, str]:
    return {
        "undo": _("Undo"),
        "redo": _("Redo"),
        "hint": _("Hint"),
        "show-slip": _("Show me"),
        "keep-drawing": _("Keep drawing"),
        "finish": _("Finish!"),
        "all-home": _("All home"),
        "restart": _("Restart"),
        "resign": _("Resign"),
        "look": _("Look through the waste"),
        "menu": _("Menu"),
        "back": _("Back"),
        "more": _("More"),
        "this-game": _("This game"),
        "loading": _("Loading…"),
        "rules": _("Rules"),
        "sounds": _("Sounds"),
        "on": pgettext("setting", "on"),
        "off": pgettext("setting", "off"),
        "copy": _("Copy result"),
        "race": _("Race"),
        "close": _("Close"),
        "keep-playing": _("Keep playing"),
        "yes-restart": _("Yes, restart"),
        "yes-resign": _("Yes, resign"),
        "yes-hint": _("Yes, give a hint"),
        "continue-as": _("Continue as {name}", name="{name}"),
        "cancel": _("Cancel"),
        "sign-out": _("Sign out"),
        "welcome": _("What will you play?"),
        "waiting": _("Waiting for you"),
        "new": _("New game"),
        "difficulty": _("Difficulty"),
        "suited": _("to suit me"),
        "play-now": _("Play now"),
        "see-cards": _("See the cards"),
        "see-result": _("See the result"),
    }


def _piles() -> dict[str, str]:
    return {
        "stock": pgettext("name of a pile", "stock"),
        "waste": pgettext("name of a pile", "waste"),
        "home": pgettext("name of a pile", "home"),
        "column": pgettext("name of a pile", "column {number}", number="{number}"),
        "empty": pgettext("move button", "empty"),
        "face-down": pgettext("a card in a column", "face down"),
        "top-first": _("The waste, top card first"),
        "next-first": _("The stock, next card first"),
    }


def _notices() -> dict[str, str]:
    return {
        "nowhere": _("{card} has nowhere to go.", card="{card}"),
        "covered": _("{card} is covered, so it can't move.", card="{card}"),
        "selected": _("{card} can go to: {places}.", card="{card}", places="{places}"),
        "assisted": _("This game now counts as assisted."),
        "touch-to-go-back": _("Touch the table to go back to the game."),
        "saving": _("Saving…"),
        "offline": _("No connection. Trying again…"),
        "unsaved": _("Not saved yet. Trying again…"),
        "moved-on": _("The game was played on somewhere else. This is where it stands."),
        "next-wait": _("Your next moves wait until then."),
        "not-kept": _("Your last moves here could not be kept."),
        "not-played": _("A move that had to wait was not played."),
        "behind-a-password": _(
            "A password in front of this page blocks its own sign-in. Ask whoever runs the bot to "
            "turn that off (auth_basic in nginx)."
        ),
        "signs-in": _("This signs this browser in for 30 days."),
        "in-the-menu": _("Waiting in the menu: {choice}", choice="{choice}"),
        "copied": _("Copied."),
        "paste-link": _("Copy that link, and paste it here:"),
        "dealing": _("Dealing…"),
        "signed-out": _("This browser is not signed in. Type /web in Discord for a new link"),
        "old-link": _("That link is used or old, so you are still signed in as before."),
        "race-starts": _("The race starts in {seconds} s", seconds="{seconds}"),
        "time-left": _("{time} left", time="{time}"),
    }


def _review() -> dict[str, str]:
    return {
        "review": _("Analysis board"),
        "not-loaded": _("It could not be loaded. Check your connection."),
        "try-again": _("Try again"),
        "leave": _("Close"),
        "hidden-cards": _("Hidden cards"),
        "timeline": _("Timeline"),
        "previous": pgettext("button: one move back", "Back"),
        "next": pgettext("button: one move on", "Next"),
        "play": _("Play the moves"),
        "pause": _("Pause"),
        "play-on": _("Play on from here"),
        "turning-point": _("Turning point"),
        "watch-win": _("Watch the win"),
        "solution": _("Solution"),
        "your-game": _("Your game"),
        "the-start": _("Before the first move"),
        "move-of": _(
            "Move {number} of {total}: {move}", number="{number}", total="{total}", move="{move}"
        ),
        "turning-at": _("Turning point: move {number}", number="{number}"),
        "played": _("Your move"),
        "better": _("Better"),
        "standing-won": _("Win known"),
        "standing-unknown": _("Not known"),
        "standing-lost": _("Proved lost"),
        "searching": _("Looking for the last win. You can go through the game meanwhile."),
        "on-win": _("This is a way to win, not the game as you played it."),
    }


def _help() -> dict[str, str]:
    return {
        "help": _("How to play"),
        "help-touch": _("Send all 104 cards home, Ace up to King. Drag a card, or tap it."),
        "help-keys": _(
            "Keys: 1 to 7 for a column, W the waste, F home, D draw. Name where from, then where "
            "to. ← → and Enter do the same, and ↑ ↓ take more or fewer cards. U undo, R redo, "
            "H hint, K keep drawing, L look through the waste, M menu."
        ),
    }
