"""The way back to games and duels that a player has waiting."""

from bot.chat.screen import MENU_OPTIONS, Menu, Option, Screen, action
from bot.engine.rules import rules_from_key
from bot.engine.wording import counted
from bot.services.game import Game
from bot.storage.challenges import Challenge, State


def progress(game: Game) -> str:
    return f"{game.view.home} home, {counted(game.row.moves, 'move')}"


def resume_screen(text: str, games: list[Game], duels: list[Challenge]) -> Screen:
    menus = {
        ("Resume a game", "open"): [Option(g.title, str(g.id), progress(g)) for g in games],
        ("Open a duel", "table"): [
            Option(
                f"Duel · {rules_from_key(duel.rules).title}",
                str(duel.id),
                "Waiting for your answer" if duel.state == State.INVITED else "Ready to play",
            )
            for duel in duels
        ],
    }
    rows = [
        Menu(placeholder, action(name), options[:MENU_OPTIONS])
        for (placeholder, name), options in menus.items()
        if options
    ]
    return Screen(text, rows)
