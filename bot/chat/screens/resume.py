"""The way back to games and duels that a player has waiting."""

from collections.abc import Mapping

from bot.chat.screen import MENU_OPTIONS, Menu, Option, Screen, action
from bot.engine.names import isolated
from bot.engine.rules import rules_from_key
from bot.language import _
from bot.present.kinds import words_of
from bot.services.playing.game import Game
from bot.services.playing.snapshot import snapshot_of
from bot.services.titles import challenge_title
from bot.storage.challenges import Challenge, State


def progress(game: Game) -> str:
    return ", ".join(words_of(snapshot_of(game)).progress())


def game_label(game: Game, rivals: Mapping[int, str]) -> str:
    """The game's title, after the rival's name if it is a duel."""
    rival = rivals.get(game.row.challenge_id or 0)
    return f"{isolated(rival)} · {game.title}" if rival else game.title


def resume_screen(
    text: str,
    games: list[Game],
    duels: list[Challenge],
    player_id: int | None = None,
    rivals: Mapping[int, str] | None = None,
) -> Screen:
    """`rivals` holds the name of the player's rival, by duel."""
    rivals = rivals or {}
    resumable = [Option(game_label(game, rivals), str(game.id), progress(game)) for game in games]
    waiting = [_duel_option(duel, player_id, rivals.get(duel.id)) for duel in duels]
    menus = [
        Menu(_("Resume a game"), action("open"), resumable[:MENU_OPTIONS]),
        Menu(_("Open a duel"), action("table"), waiting[:MENU_OPTIONS]),
    ]
    return Screen(text, [menu for menu in menus if menu.options])


def _duel_option(duel: Challenge, player_id: int | None, rival: str | None) -> Option:
    label = f"{challenge_title(duel)} · {rules_from_key(duel.rules).title}"
    if duel.state != State.INVITED:
        # Translators: this and the "Waiting for" texts give the state of a duel in a menu.
        state = _("Ready to play")
    elif duel.host_id != player_id:
        state = _("Waiting for your answer")
    else:
        state = _("Waiting for their answer") if rival else _("Waiting for anyone to accept")
    return Option(f"{isolated(rival)} · {label}" if rival else label, str(duel.id), state)
