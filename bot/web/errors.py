"""The one place where a failure becomes a response."""

import logging
from collections.abc import Callable

from aiohttp import web
from pydantic import ValidationError

from bot.engine.errors import Refusal
from bot.language import _
from bot.present.text import sentence
from bot.services.errors import NoGame, NotYet, NotYours, Stale, TooMany, Unavailable
from bot.services.sign_ins import SignedOut
from bot.storage.db.database import StorageError

log = logging.getLogger(__name__)
_STATUSES = {SignedOut: 401, NoGame: 404, Stale: 409, TooMany: 429, Unavailable: 503, Refusal: 422}


def response_for(error: Exception, count_fault: Callable[[str], object]) -> web.Response:
    """Faults that are not the player's are logged, and counted by their kind."""
    match error:
        case NotYours():
            # Not even the owner's name: anyone who is signed in can ask about any id.
            return refusal(403, _("That is another player's game"))
        case NotYet():
            return web.json_response({"error": str(error), "when": error.when}, status=422)
        case Refusal():
            status = next(code for kind, code in _STATUSES.items() if isinstance(error, kind))
            return refusal(status, str(error))
        case web.HTTPRequestEntityTooLarge():
            return refusal(413, _("That request is too large"))
        case web.HTTPException():
            return refusal(error.status, _("I can't read that request. Please reload the page"))
        case ValidationError():
            return refusal(422, _("I can't read that request. Please reload the page"))
        case StorageError():
            log.error("Database fault: %s", error)
            count_fault("database")
            return refusal(503, _("My database is not answering"))
    log.error("Unexpected fault on the web board", exc_info=error)
    count_fault("bug")
    return refusal(500, _("Something went wrong on my side, and it has been logged"))


def refusal(status: int, reason: str, **more: object) -> web.Response:
    response = web.json_response({"error": sentence(reason), **more}, status=status)
    if status in (429, 503):
        response.headers["Retry-After"] = "2"
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
