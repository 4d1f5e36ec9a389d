"""Settings, from the environment or a `.env` file in the working folder."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import fields
from pathlib import Path
from typing import Annotated, Literal, Self
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AliasChoices,
    Field,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from bot.engine.errors import Refusal
from bot.services.context import BACKUP_DAYS
from bot.services.limits import Limits
from bot.services.reading.zones import parse_zone
from bot.storage.db.opening import POSTGRES_PREFIXES, SQLITE_PREFIX
from bot.variables import read_variables
from bot.web.address import own_port, read_address

ENV_FILE = Path(".env")
LIMIT_PREFIX = "limit_"
_DEFAULT_WEB_PORT = 8080
_OTHER_LEVELS = {"trace": "debug", "warn": "warning", "critical": "error", "fatal": "error"}
_Port = Annotated[int, Field(ge=1, le=65535)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        # Without this, an error would print the token.
        hide_input_in_errors=True,
        extra="ignore",
        frozen=True,
        validate_default=False,
        # Lists are typed as 0,1 and not as JSON.
        enable_decoding=False,
        # LIMIT_HEAVY_QUEUE is limits["heavy_queue"].
        env_nested_delimiter="_",
        env_nested_max_split=1,
    )

    discord_token: SecretStr | None = None
    database_url: str = Field("sqlite:///data/solitaire.db", repr=False)
    discord_api_url: str | None = None
    discord_gateway_url: str | None = None
    daily_timezone: str = "UTC"
    shard_count: PositiveInt | None = None
    shard_ids: list[NonNegativeInt] | None = None
    web_url: str | None = None
    web_host: str | None = None
    web_port: _Port | None = None
    port: _Port | None = None
    metrics_port: _Port | None = None
    metrics_host: str = "127.0.0.1"
    log_level: Literal["debug", "info", "warning", "error"] = "info"
    pool_size: NonNegativeInt = 8
    worker_processes: PositiveInt = 1
    review_seconds: PositiveFloat = 10
    backup_hours: Annotated[float, Field(ge=0, allow_inf_nan=False)] = 24
    backup_keep: PositiveInt = 7
    backup_folder: Path | None = None
    in_container: bool = False
    limits: dict[str, PositiveInt] = Field({}, validation_alias=AliasChoices("limits", "limit"))

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        """`Settings(…)` reads only its arguments; `load_settings` reads the environment."""
        return (init_settings,)

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value() if self.discord_token else ""

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.daily_timezone)

    @property
    def backup_days(self) -> int:
        """How long an automatic backup lasts. A schedule that reaches further back is honoured."""
        return max(BACKUP_DAYS, math.ceil(self.backup_hours * self.backup_keep / 24))

    @property
    def web_listener(self) -> tuple[str, int] | None:
        """The host and port of the web board and `/health`. An empty host is every address."""
        port = self.web_port or self.port
        if self.web_url:
            port = port or own_port(self.web_url) or _DEFAULT_WEB_PORT
        # METRICS_PORT serves /health too.
        elif not port or port == self.metrics_port:
            return None
        from_outside = self.in_container or (self.port and not self.web_port)
        return self.web_host or ("" if from_outside else "127.0.0.1"), port

    @field_validator("web_url")
    @classmethod
    def _public_address(cls, typed: str) -> str:
        return read_address(typed)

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
        if re.search(r"[\x00-\x1f]", url):
            raise ValueError("inside double quotes a \\ starts an escape; write / in its place")
        return url

    @field_validator("database_url", "backup_folder")
    @classmethod
    def _nameable(cls, place: str | Path) -> str | Path:
        try:
            if not str(place).startswith(POSTGRES_PREFIXES):
                os.fsencode(place)
        except UnicodeEncodeError:
            raise ValueError(
                "this system's locale can't spell that path; set PYTHONUTF8=1 in the environment"
            ) from None
        return place

    @field_validator("discord_api_url", "discord_gateway_url")
    @classmethod
    def _endpoint(cls, url: str, info: ValidationInfo) -> str:
        scheme = "http" if info.field_name == "discord_api_url" else "ws"
        if not url.startswith((f"{scheme}://", f"{scheme}s://")):
            raise ValueError(f"it must start with {scheme}:// or {scheme}s://")
        return url

    @field_validator("daily_timezone")
    @classmethod
    def _known_zone(cls, typed: str) -> str:
        wanted = typed.lower().replace(" ", "_")
        for name in available_timezones():
            if name.lower() == wanted:
                return name
        try:
            return parse_zone(typed).key
        except Refusal as error:
            raise ValueError(str(error)) from None

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed(cls, typed: str) -> list[str]:
        return re.split(r"[\s,;]+", typed.strip("[] ,"))

    @field_validator("log_level", mode="before")
    @classmethod
    def _level(cls, typed: str) -> str:
        return _OTHER_LEVELS.get(typed.lower(), typed.lower())

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        ids = self.shard_ids
        if ids and (max(ids) >= (self.shard_count or 0) or len(set(ids)) < len(ids)):
            raise ValueError(
                "SHARD_IDS needs SHARD_COUNT, and each id once, from 0 to one below it"
            )
        return self

    @model_validator(mode="after")
    def _metrics_stay_private(self) -> Self:
        if self.web_listener and self.web_listener[1] == self.metrics_port:
            raise ValueError("METRICS_PORT must differ from the web board's port, which is public")
        return self

    @model_validator(mode="after")
    def _backups_are_of_sqlite(self) -> Self:
        asked_for = self.backup_hours and "backup_hours" in self.model_fields_set
        if asked_for and not self.database_url.startswith(SQLITE_PREFIX):
            raise ValueError(
                "BACKUP_HOURS is for SQLite; on PostgreSQL use your host's backups, "
                "or run `solitaire-bot backup` from cron"
            )
        return self


class _Variables(EnvSettingsSource):
    """pydantic-settings' reader of the environment, given other variables than `os.environ`."""

    def __init__(self, variables: Mapping[str, str]) -> None:
        super().__init__(Settings)
        self.env_vars = {name.lower(): value for name, value in variables.items()}


def load_settings(environment: Mapping[str, str] = os.environ, file: Path = ENV_FILE) -> Settings:
    """The environment wins over the file. An empty value is no value.

    Raises `Refusal`, which names the setting or the line at fault and shows no secret.
    """
    names = [name for name in Settings.model_fields if name != "limits"]
    names += [LIMIT_PREFIX + limit.name for limit in fields(Limits)]
    variables = read_variables(environment, file, [name.upper() for name in names])
    try:
        return Settings(**_Variables(variables)())
    except ValidationError as error:
        fault = error.errors()[0]
        place = [part for part in fault["loc"] if isinstance(part, str)]
        name = "_".join(place).replace("limits_", LIMIT_PREFIX).upper()
        cause = fault["msg"].removeprefix("Value error, ")
        raise Refusal(f"{name}: {cause}" if name else cause) from None
