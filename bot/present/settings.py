"""A player's settings."""

from collections.abc import Collection

from bot.language import _, current_language, language_for, language_name, pgettext, speak
from bot.language.catalogue import ENGLISH, LANGUAGES
from bot.present.screen import Choice, Menu, Screen
from bot.present.targets import Page, Reader, Word
from bot.present.text import Line, Span, aside, item, line, phrase, strong
from bot.render.looks import THEMES
from bot.services.errors import check_choices
from bot.services.players import SETTINGS
from bot.storage.players import HELPFUL_ORDER, Player

AUTOMATIC = "auto"
_ON_OR_OFF = {"on": True, "off": False}
_WORDS: dict[str | bool, str] = {True: "on", False: "off", "": AUTOMATIC}
# Each field of a player, and its values by the words that name them.
_VALUES = {
    field: {_WORDS.get(value, str(value)): value for value in values or ()}
    for field, values in (SETTINGS | {"theme": [*THEMES]}).items()
}
_ONLY_IN_CHAT = ("display", "move_order", "pings")


class Settings(Page):
    name = "settings"

    async def screen(self, reader: Reader) -> Screen:
        return settings_screen(reader, await reader.services.players.get(reader.visitor.id))


class Setting(Page):
    """Changes one."""

    name = "setting"
    writes = True
    field: Word
    value: Word

    async def screen(self, reader: Reader) -> Screen:
        check_choices({"setting": [*_VALUES]}, setting=self.field)
        check_choices({self.field: [*_VALUES[self.field]]}, **{self.field: self.value})
        change = {self.field: _VALUES[self.field][self.value]}
        player = await reader.services.players.change(reader.visitor, **change)
        speak(language_for(player.language, reader.visitor.locale, player.locale))
        return settings_screen(reader, player, change)


def settings_screen(reader: Reader, player: Player, saved: Collection[str] = ()) -> Screen:
    """A browser has room for every value as a choice. In chat, the command changes them."""
    title = phrase("**Your settings**")
    if reader.in_browser:
        fields = sorted(_VALUES, key=lambda field: field in _ONLY_IN_CHAT)
        return Screen(title, choices=[_menu(field, player) for field in fields])
    listed = [_line(field, player, field in saved) for field in _VALUES]
    hint = phrase("Change one like this: `/settings tips:False`. It applies from your next press.")
    return Screen(title, lines=[*listed, aside(hint)])


def _menu(field: str, player: Player) -> Menu:
    costs = {
        ("global_boards", "on"): _("Show your name and daily results on the global leaderboard"),
        ("move_order", HELPFUL_ORDER): _(
            "Helpful puts the best move first in casual games, which marks them as assisted"
        ),
    }
    choices = [
        Choice(
            _value_name(word),
            Setting(field=field, value=word),
            detail=costs.get((field, word), ""),
            turns=True,
            current=getattr(player, field) == value,
        )
        for word, value in _VALUES[field].items()
    ]
    name = _own_name(field)
    # Translators: {setting} is the name of one that changes nothing in a browser.
    return Menu(
        _("{setting} (in Discord)", setting=name) if field in _ONLY_IN_CHAT else name, choices
    )


def _line(field: str, player: Player, saved: bool) -> Line:
    option, value = field.removeprefix("move_"), getattr(player, field)
    word = next((word for word, each in _VALUES[field].items() if each == value), value)
    # The command takes the English name in every language.
    own = line(_own_name(field), " (", Line((Span(option, "code"),)), ")", between="")
    label = option if current_language() == ENGLISH else own
    setting = line(label, strong(_value_name(word)), between=": ")
    return item(phrase("{setting} (saved)", setting=setting) if saved else setting)


def _value_name(word: str) -> str:
    if word in _ON_OR_OFF:
        return pgettext("setting", "on") if _ON_OR_OFF[word] else pgettext("setting", "off")
    if word in LANGUAGES:
        return language_name(word)
    # Each is worded as its choice in the command.
    return word if current_language() == ENGLISH else _(word.capitalize())


def _own_name(field: str) -> str:
    return {
        "autoplay": pgettext("name of a setting", "Automatic moves"),
        "display": pgettext("name of a setting", "Display"),
        "theme": pgettext("name of a setting", "Theme"),
        "colours": pgettext("name of a setting", "Suit colours"),
        "tips": pgettext("name of a setting", "Tips"),
        "global_boards": pgettext("name of a setting", "Global leaderboard"),
        "move_order": pgettext("name of a setting", "Order of moves"),
        "language": pgettext("name of a setting", "Language"),
        "pings": pgettext("name of a setting", "Pings"),
    }[field]
