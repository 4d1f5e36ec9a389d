"""Settings, from the environment or a `.env` file in the working folder."""

import io
import os
import re
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from dotenv.parser import parse_stream
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    field_validator,
    model_validator,
)

from bot.engine.errors import Refusal
from bot.services.limits import Limits
from bot.storage.opening import POSTGRES_PREFIXES, SQLITE_PREFIX
from bot.textfile import read_text

ENV_FILE = Path(".env")
LIMIT_PREFIX = "limit_"


class Settings(BaseModel):
    # Without hide_input_in_errors, an error would print the token.
    model_config = ConfigDict(hide_input_in_errors=True, extra="ignore", frozen=True)

    discord_token: SecretStr | None = None
    database_url: str = Field("sqlite:///data/solitaire.db", repr=False)
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    daily_timezone: str = "UTC"
    shard_count: PositiveInt | None = None
    shard_ids: list[NonNegativeInt] | None = None
    metrics_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    metrics_host: str = "127.0.0.1"
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    pool_size: NonNegativeInt = 8
    worker_processes: PositiveInt = 2
    review_seconds: PositiveFloat = 10
    limits: dict[str, PositiveInt] = {}

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value() if self.discord_token else ""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.daily_timezone)

    @field_validator("discord_token", mode="before")
    @classmethod
    def _bare_token(cls, typed: str) -> str:
        token = typed.strip("\"'“”").removeprefix("Bot ").strip()
        if not re.fullmatch(r"[!-~]+", token):
            raise ValueError("it has a space or an odd character; copy it again from the portal")
        return token

    @field_validator("database_url")
    @classmethod
    def _known_database(cls, url: str) -> str:
        is_file = url.startswith(SQLITE_PREFIX) and url[len(SQLITE_PREFIX) :] not in (
            "",
            ":memory:",
        )
        if not is_file and not url.startswith(POSTGRES_PREFIXES):
            raise ValueError("use sqlite:///relative.db, sqlite:////absolute.db or postgresql://…")
        return url

    @field_validator("discord_api_url")
    @classmethod
    def _web_address(cls, url: str) -> str:
        if not url.startswith(("http://", "https://")):
            raise ValueError("it must start with http:// or https://")
        return url

    @field_validator("discord_gateway_url")
    @classmethod
    def _socket_address(cls, url: str) -> str:
        if not url.startswith(("ws://", "wss://")):
            raise ValueError("it must start with ws:// or wss://")
        return url

    @field_validator("daily_timezone")
    @classmethod
    def _known_zone(cls, typed: str) -> str:
        wanted = typed.lower().replace(" ", "_")
        for name in available_timezones():
            if name.lower() == wanted:
                return name
        raise ValueError(f"“{typed}” is not a time zone; use a name like UTC or Europe/Paris")

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, typed: str) -> list[str]:
        return re.split(r"[\s,;]+", typed.strip("[] ,"))

    @field_validator("log_level", mode="before")
    @classmethod
    def _lower_case(cls, typed: str) -> str:
        return typed.lower()

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.shard_ids
        if ids and (max(ids) >= (self.shard_count or 0) or len(set(ids)) < len(ids)):
            raise ValueError(
                "SHARD_IDS needs SHARD_COUNT, and each id once, from 0 to one below it"
            )
        return self


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = ENV_FILE) -> Settings:
    """The environment wins over the file. An empty value is no value."""
    sources = (_read_env_file(file), environment)
    given = {
        name.lower(): value.strip()
        for source in sources
        for name, value in source.items()
        if value.strip()
    }
    names = (each.name for each in fields(Limits))
    limits = {name: given[LIMIT_PREFIX + name] for name in names if LIMIT_PREFIX + name in given}
    try:
        return Settings.model_validate({**given, "limits": limits})
    except ValidationError as error:
        fault = error.errors()[0]
        place = [part for part in fault["loc"] if isinstance(part, str)]
        name = "_".join(place).replace("limits_", LIMIT_PREFIX).upper()
        cause = fault["msg"].removeprefix("Value error, ")
        raise Refusal(f"{name}: {cause}" if name else cause) from None


def _read_env_file(file: Path) -> dict[str, str]:
    if not file.is_file():
        return {}
    values = {}
    for entry in parse_stream(io.StringIO(read_text(file), newline=None)):
        # The line itself is never shown: it may hold the token.
        if entry.error or (entry.key and entry.value is None):
            text = entry.original.string
            line = entry.original.line + text[: len(text) - len(text.lstrip())].count("\n")
            raise Refusal(f"{file}: line {line}: expected NAME=value")
        if entry.key and entry.value is not None:
            values[entry.key] = entry.value
    return values
