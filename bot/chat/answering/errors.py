"""The one place where a failure becomes a message."""

import logging

from discord import InteractionType, app_commands

from bot.chat.answering.delivery import UNDELIVERED
from bot.chat.answering.reply import Reply
from bot.chat.markup import moment, plain, sentence
from bot.chat.screen import Screen, action, main_button
from bot.engine.errors import Refusal
from bot.language import _
from bot.services.errors import NoGame, NotYet, NotYours
from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)


async def report(reply: Reply, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    try:
        if reply.interaction.type is InteractionType.autocomplete:
            explain(reply, error)
            await reply.suggest([])
            return
        if not isinstance(error, Refusal):
            reply.use_settings(None)
        screen = explain(reply, error)
        try:
            await reply.send((isinstance(error, NoGame) and await _back_to_race(reply)) or screen)
        except StorageError:
            reply.use_settings(None)
            await reply.send(screen)
    except UNDELIVERED as failure:
        log.warning("Could not tell player %s what went wrong: %s", reply.visitor.id, failure)


async def _back_to_race(reply: Reply) -> Screen | None:
    """Between a race's puzzles the clock runs, so no other game is offered."""
    if race_id := await reply.bot.services.races.awaiting(reply.visitor.id):
        onward = main_button(_("Next puzzle"), action("race-on", race_id))
        return Screen(_("Your race goes on."), [[onward]])
    return None


def explain(reply: Reply, error: BaseException) -> Screen:
    """What to tell the player. Faults that are not theirs are logged and counted."""
    if isinstance(error, NotYet):
        return Screen(f"{plain(str(error))} {moment(error.when)}.")
    if isinstance(error, NoGame | NotYours):
        start = main_button(_("Start my own game"), action("new"))
        if error.puzzle:
            start = main_button(_("Start my own puzzle"), action("puzzle"))
        return Screen(sentence(str(error)), [[start]])
    if isinstance(error, Refusal):
        return Screen(sentence(str(error)))
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        return Screen(_("That command has just changed. Please type it again in a moment."))
    if isinstance(error, app_commands.TransformerError):
        # Translators: {value} is what was given for a command's option.
        text = _(
            "I can't use {value} there. Please pick from the list.", value=plain(str(error.value))
        )
        return Screen(text)
    if isinstance(error, StorageError):
        kind = "database"
        text = _(
            "My database is not answering, so that may not have been saved. "
            "Your games are safe: /board shows where yours stands."
        )
        log.error("Database fault: %s", error)
    elif isinstance(error, UNDELIVERED):
        kind = "discord"
        text = _(
            "Discord did not take my answer. Your games are safe: /board shows where yours stands."
        )
        log.warning("Discord did not take an answer for player %s: %s", reply.visitor.id, error)
    else:
        kind = "bug"
        text = _(
            "Something went wrong on my side, and it has been logged. "
            "Your games are safe: /board shows where yours stands."
        )
        log.error("Unexpected fault for player %s", reply.visitor.id, exc_info=error)
    reply.bot.metrics.count_fault(kind)
    return Screen(text)
