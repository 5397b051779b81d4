"""The options after a database URL's `?`. Each is honoured, ignored because that is harmless, or refused by name."""

import os

from sqlalchemy import URL

from db.core.errors import StorageError

# Hosting services add these for other drivers. asyncpg would send them to the server, which refuses them.
IGNORED_OPTIONS = frozenset({
    "channel_binding", "check_same_thread", "connection_limit", "gssencmode", "keepalives", "keepalives_count",
    "keepalives_idle", "keepalives_interval", "max_idle_connection_lifetime", "pool_max_conns", "pool_mode",
    "pool_timeout", "prepared_statement_cache_size", "preparethreshold", "socket_timeout", "sslcompression", "sslsni",
    "statement_cache_size", "supa", "tcp_user_timeout", "timeout", "uselibpqcompat", "workaround",
})  # fmt: skip
OUR_OPTIONS = ("connect_timeout", "pgbouncer")  # db.postgres acts on these, and asyncpg never sees them.
SYSTEM_CERTIFICATES = "system"

_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_FOR_ASYNCPG = (*_FILES, "sslmode", "sslpassword", "host", "port", "dbname", "user", "password", "application_name")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SSL_SPELLINGS = {"true": "require", "1": "require", "false": "disable", "0": "disable", "no-verify": "require"}


def refuse_sqlite_options(url: URL) -> None:
    for name, value in url.query.items():
        if name.lower() not in IGNORED_OPTIONS and (name, value) != ("mode", "rwc"):
            raise _refusal(name, "is not supported with SQLite. Remove it")


def postgres_options(url: URL) -> dict[str, str]:
    """In libpq's spelling. Any that are not known here go to the server as settings, such as `search_path`."""
    options = {name.lower(): values[-1] for name, values in url.normalized_query.items()}
    options = {name: value for name, value in options.items() if name not in IGNORED_OPTIONS}
    if options.pop("schema", "public") != "public":
        raise _refusal("schema", "is Prisma's. Write search_path in its place, or remove it to use the public schema")
    if "ssl" in options:  # As Node.js and SQLAlchemy spell it.
        options.setdefault("sslmode", options.pop("ssl"))
    if {"password", "sslpassword"} & {*options} and {*options} - {*_FOR_ASYNCPG, *OUR_OPTIONS}:
        raise StorageError("The database URL has an unknown option beside a password. In a password, write & as %26.")
    for name in ("connect_timeout", "port"):
        if not options.get(name, "0").replace(",", "").isdecimal():
            raise _refusal(name, "must be a whole number")
    _settle_encryption(options)
    return options


def _settle_encryption(options: dict[str, str]) -> None:
    if mode := options.get("sslmode", "").lower():
        options["sslmode"] = _SSL_SPELLINGS.get(mode, mode)
        if options["sslmode"] not in _SSL_MODES:
            raise _refusal("sslmode", f"must be one of {', '.join(_SSL_MODES)}")
    if mode in ("no-verify", "disable"):
        options.pop("sslrootcert", None)
    for name in _FILES:
        if name in options and (name, options[name]) != ("sslrootcert", SYSTEM_CERTIFICATES):
            options[name] = os.path.expanduser(options[name])
            if not os.access(options[name], os.R_OK):
                raise _refusal(name, "names a file that is missing or may not be read")


def _refusal(name: str, fault: str) -> StorageError:
    return StorageError(f"The database URL's option {name} {fault}.")
