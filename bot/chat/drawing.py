"""Draws any screen of `bot.present` as a message: Discord's markup, and component ids."""

from collections.abc import Callable, Iterable
from itertools import groupby

from discord import ButtonStyle

from bot.chat import screen as message
from bot.chat.markup import lines, plain, shown_name
from bot.chat.screen import MENU_OPTIONS, Button, Option, action
from bot.engine.rules import rules_for
from bot.language import _
from bot.present.screen import Choice, Menu, Row, Screen
from bot.present.starts import Compete, Deal, Puzzle, RaceOn
from bot.present.targets import Act, Analyse
from bot.present.text import Span, Text, as_lines, aside, dotted
from bot.services.playing.kinds import Action

Mention = Callable[[str], str]
"""Makes a command's name something to tap."""
_AS_CODE: Mention = "`/{}`".format
_STYLES = {"plain": ButtonStyle.secondary, "main": ButtonStyle.primary, "danger": ButtonStyle.red}
_TONES = {"plain": "", "aside": "-# ", "item": "- "}
_TIMES = {"relative": "R", "date": "f", "clock": "t"}


def drawn(screen: Screen, mention: Mention = _AS_CODE) -> message.Screen:
    text = lines(
        marked_up(screen.title, aside(dotted(*screen.figures)), *screen.lines, mention=mention),
        table_text(screen.table),
        marked_up(*screen.footer, mention=mention),
    )
    rows = [
        _menu(row, nth) if isinstance(row, Menu) else [button(each) for each in row]
        for nth, row in enumerate(screen.choices)
        if (row.choices if isinstance(row, Menu) else row)
    ]
    return message.Screen(text, rows, screen.picture)


def marked_up(*texts: Text, mention: Mention = _AS_CODE) -> str:
    """Each on a line of its own. Nothing in their words comes alive as markup."""
    marked = []
    for spans, icon, tone in as_lines(texts):
        parts = [_TONES[tone], f"{icon} " if icon else ""]
        for is_strong, group in groupby(spans, lambda span: span.strong):
            words = "".join(_span(span, mention) for span in group)
            parts.append(f"**{words}**" if is_strong else words)
        marked.append("".join(parts))
    return lines(*marked)


def table_text(rows: Iterable[Row]) -> str:
    marked = []
    for place, name, cells, own in rows:
        who = _("{name} (you)", name=shown_name(name)) if own else shown_name(name)
        marked.append(" · ".join([f"**{place}** {who}" if place else who, *cells]))
    return lines(*marked)


def button(choice: Choice) -> Button:
    # The tag keeps the id of the current tab apart from that of Previous.
    tag = f"{message.TAG_SEPARATOR}current" if choice.current else ""
    enabled = choice.enabled and not choice.current
    return Button(choice.label, _id(choice) + tag, _STYLES[choice.style], enabled)


def _menu(menu: Menu, nth: int) -> message.Menu:
    options = [Option(each.label, _id(each), each.detail or None) for each in menu.choices]
    return message.Menu(menu.label, action(message.CHOOSE, nth), options[:MENU_OPTIONS])


def _span(span: Span, mention: Mention) -> str:
    match span.kind:
        case "words":
            return plain(span.text)
        case "name":
            return shown_name(span.text)
        case "code":
            return f"`{span.text}`"
        case "command":
            return mention(span.text.removeprefix("/"))
    return f"<t:{span.at}:{_TIMES[span.kind]}>"


def _id(choice: Choice) -> str:
    """The target's name and fields, unless messages already carry another id for it."""
    match target := choice.target:
        case Act(action=Action.SHOW_SLIP):
            return action("show-me", target.id)
        case Act():
            return action(target.action, target.id, target.version)
        case Analyse() if target.code:
            return action("solution-of", target.code)
        case Analyse():
            return action("review", target.id, target.version)
        case Deal() if not target.code:
            rules = target.game and rules_for(target.game, target.build, target.spaces).key
            return action("new", rules or "", target.difficulty or "", int(target.private))
        case Deal():
            return action("deal", target.code)
        case Puzzle() if target.practising:
            wanted = target.game, target.difficulty, int(target.private)
            return action("practise", target.practising, *wanted)
        case RaceOn():
            return action("race-on", target.id)
        case Compete():
            return action("compete", target.id)
    words = [int(value) if isinstance(value, bool) else value for _field, value in target]
    name = target.name + message.TURNS * choice.turns
    return action(name, *("" if word is None else word for word in words)).rstrip(":")
