"""Logging to standard error, with every secret blanked out."""

import logging

from bot.cli.secrets import BLANK, without_secrets
from bot.config import Settings


class SecretFreeFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        text = without_secrets(super().format(record))
        return text.replace(self._token, BLANK) if self._token else text


def start_logging(settings: Settings) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(SecretFreeFormatter(settings.token))
    # Libraries stay at warnings: their debug lines hold whole payloads.
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logging.getLogger("bot").setLevel(settings.log_level.upper())
