"""From a PostgreSQL URL, as psql takes it or a host hands it out, to what asyncpg accepts."""

import os
import re
from typing import NamedTuple
from urllib.parse import parse_qsl, quote, urlencode

from bot.storage.db.database import StorageError

_URL = re.compile(
    r"postgres(?:ql)?://(?:(?P<login>[^/?]*)@)?(?P<hosts>[^/?@]*)(?P<path>/[^?@]*)?(?:\?(?P<query>.*))?"
)
_HOST = re.compile(r"(\[[^\]]+\]|[^:\[\]]*)(:\d{0,5})?")
_UNREADABLE = (
    "the PostgreSQL address can't be read; write postgresql://user:password@host:port/name, "
    "with %2F for / and %3F for ? and %26 for & in the password"
)
_MAY_HOLD_AT = {"user", "password", "sslpassword", "application_name", "options", "sslrootcert"}
# These tune other drivers and their pools. None bears on security or on which data is used.
_IGNORED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "client_encoding", "fallback_application_name", "load_balance_hosts"),
    *("pgbouncer", "pool_timeout", "socket_timeout", "pool_mode", "supa"),
    *("statement_cache_size", "prepared_statement_cache_size", "prepareThreshold"),
    *("sslcompression", "uselibpqcompat"),
}
_MAY_BE_EMPTY = {"password", "sslpassword", "options", "connection_limit", *_IGNORED}
# asyncpg lacks these options. Each is accepted only with a value that asks nothing of it.
_UNSUPPORTED = {
    "channel_binding": ("disable", "prefer"),
    "gssencmode": ("disable", "prefer"),
    "gssdelegation": ("0",),
    "sslcertmode": ("allow",),
    "sslsni": ("1",),
    "requiressl": ("0",),
    "ssl": ("false", "0"),
    "hostaddr": (),
    "require_auth": (),
    "requirepeer": (),
    "sslcrldir": (),
}
_ASKING_FOR_TLS = {"ssl": ("true", "1", "require"), "requiressl": ("1",)}
# asyncpg reads these only together with a file of root certificates.
_NEEDING_ROOT_FILE = {"sslcert", "sslcrl", "ssl_min_protocol_version", "ssl_max_protocol_version"}


class Address(NamedTuple):
    name: str
    """Where the database is, with no password."""
    dsn: str
    ssl: bool | None
    """True to verify the server against the system's certificates; None to do as `dsn` says."""
    verified_for: str
    """The option that makes the server's certificate matter, for a message."""
    connect_seconds: int | None
    connection_limit: int | None = None


def read_address(url: str) -> Address:
    """Raises `StorageError`, showing no password, for a bad URL or an option that can't be met.

    An option that is not known here goes to the server as a setting, such as `search_path`.
    """
    parts = _URL.fullmatch(url)
    if not parts or not all(map(_HOST.fullmatch, parts["hosts"].split(","))):
        raise StorageError(_UNREADABLE)
    options = _options(parts["query"] or "")
    place = parts["hosts"] + (parts["path"] or "")
    name = f"postgresql://{place}"

    _translate(options)
    seconds, limit = options.pop("connect_timeout", "0"), options.pop("connection_limit", "0")
    if not seconds.isdecimal():
        raise StorageError(f"{name}: connect_timeout must be a whole number of seconds")
    if not limit.isdecimal():
        raise StorageError(f"{name}: connection_limit must be a whole number")
    verified_for = "its sslmode"
    # asyncpg has no channel binding. Verifying the certificate also stops a false server.
    if options.get("channel_binding") == "require":
        del options["channel_binding"]
        options["sslmode"], verified_for = "verify-full", "channel_binding=require"
    for option, harmless in _UNSUPPORTED.items():
        if option in options and options.pop(option) not in harmless:
            raise StorageError(f"{name}: the bot can't honour {option}; remove it to go without")
    ssl = _uses_system_certificates(options) or None
    if ssl and (others := _NEEDING_ROOT_FILE & set(options)):
        raise StorageError(f"{name}: with {min(others)}, add sslrootcert=FILE with the CA's file")

    login = f"{quote(parts['login'], safe='%:')}@" if parts["login"] else ""
    dsn = f"postgresql://{login}{place}?{urlencode(options)}"
    return Address(name, dsn, ssl, verified_for, int(seconds) or None, int(limit) or None)


def _options(query: str) -> dict[str, str]:
    # To psql a + is itself, as in a password or a path, and not a space.
    options = dict(parse_qsl(query.replace("+", "%2B"), keep_blank_values=True))
    if " " not in options.get("options", " "):
        # Other drivers write `options=-c+name%3Dvalue`, which means nothing with a real +.
        options["options"] = re.sub(r"(?<=-c)\+|\+(?=-[c-])", " ", options["options"])
    # Any piece here may be the rest of a password that a ? or & has cut short.
    if any("@" in key + value and key not in _MAY_HOLD_AT for key, value in options.items()):
        raise StorageError(_UNREADABLE)
    for key, value in options.items():
        if not value and key not in _MAY_BE_EMPTY:
            if "password" in options or "sslpassword" in options:
                raise StorageError(_UNREADABLE)
            raise StorageError(f"in the PostgreSQL address, {key} has no value")
    return {key: value for key, value in options.items() if value and key not in _IGNORED}


def _translate(options: dict[str, str]) -> None:
    """Turn the spellings of JDBC, Node.js and Prisma into PostgreSQL's own."""
    for option, values in _ASKING_FOR_TLS.items():
        if options.get(option) in values:
            del options[option]
            if not options.get("sslmode", "").startswith("verify"):
                options["sslmode"] = "require"
    if options.get("sslmode") == "no-verify":
        options["sslmode"] = "require"
    if options.pop("sslaccept", None) == "strict":
        options["sslmode"] = "verify-full"
    for option in ("schema", "currentSchema"):
        # The default is left out, because PgBouncer refuses search_path.
        if (schema := options.pop(option, "public")) != "public":
            options["search_path"] = schema


def _uses_system_certificates(options: dict[str, str]) -> bool:
    roots = options.get("sslrootcert") or os.environ.get("PGSSLROOTCERT")
    if roots or options.get("sslmode") != "verify-full":
        return roots == "system"
    return not os.path.exists(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH110, PTH111  # Path raises where there is no home
