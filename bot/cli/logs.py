"""Logging to standard error, with every secret blanked out."""

import logging
import re

from bot.config import Settings

# An interaction's token is part of its URLs, and a database's password is part of its address.
_IN_ADDRESSES = re.compile(r"(/(?:interactions|webhooks)/\d+/)[^/\s?'\"]+|(://[^/\s:@]*:)\S+(?=@)")
_BLANK = "[secret]"


class SecretFreeFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = _IN_ADDRESSES.sub(rf"\1\2{_BLANK}", super().format(record))
        return text.replace(self._token, _BLANK) if self._token else text


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SecretFreeFormatter(settings.token))
    # Libraries stay at warnings: their debug lines hold whole payloads.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.log_level.upper())
