"""Connects to PostgreSQL, directly or through a pooler such as PgBouncer in transaction mode."""

import math
import re
import ssl
import time
from importlib import import_module
from typing import Any

import sqlalchemy as sa
from sqlalchemy.exc import DisconnectionError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.pool import ConnectionPoolEntry
from sqlalchemy.util import await_

from db.core.url_options import SYSTEM_CERTIFICATES
from db.core.urls import libpq_dsn

CONNECT_TIMEOUT_S = 10
TRUSTED_FOR_S = 0.25  # Since its last answer. A ping is three trips, and no server restarts that fast.
_IS_DIRECT, _USED_AT = "is direct", "used at"  # Keys of a connection's `info`.

# A pooler lends a different server connection to each transaction, where a statement prepared earlier is unknown.
_NO_PREPARED_STATEMENTS = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}
_UNKNOWN_OPTION = re.compile(r'(?:unrecognized configuration parameter "|unsupported startup parameter: )([\w.]+)')


def postgres_engine(url: sa.URL) -> AsyncEngine:
    arguments = _connect_arguments(url)
    engine = create_async_engine("postgresql+asyncpg://", connect_args=arguments, max_overflow=0, hide_parameters=True)
    pooled = True if url.query.get("pgbouncer") in ("true", "1") else None

    @sa.event.listens_for(engine.sync_engine, "do_connect")
    def suit_the_server(
        _dialect: object, record: ConnectionPoolEntry, _args: object, parameters: dict[str, Any]
    ) -> None:
        nonlocal pooled
        if pooled is None:
            pooled = await_(_is_pooled(arguments))
        if pooled:
            parameters.update(_NO_PREPARED_STATEMENTS)
        record.info[_IS_DIRECT] = not pooled

    @sa.event.listens_for(engine.sync_engine, "checkin")
    def note_use(_connection: object, record: ConnectionPoolEntry) -> None:
        record.info[_USED_AT] = time.monotonic()

    @sa.event.listens_for(engine.sync_engine, "checkout")
    def replace_if_dropped(connection: Any, record: ConnectionPoolEntry, _proxy: object) -> None:
        if time.monotonic() - record.info.pop(_USED_AT, math.inf) > TRUSTED_FOR_S:
            try:
                engine.dialect.do_ping(connection)
            except engine.dialect.loaded_dbapi.Error as error:
                raise DisconnectionError from error

    return engine


async def skip_the_transaction(connection: AsyncConnection) -> None:
    """Saves a lone read two trips of three. Behind a pooler, only a transaction keeps it on one server connection."""
    if connection.info.get(_IS_DIRECT) and not connection.in_transaction():
        await connection.execution_options(isolation_level="AUTOCOMMIT")


def explain(url: sa.URL, complaint: str) -> str:
    """What the server or the driver said, made fit to print."""
    if unknown := _UNKNOWN_OPTION.search(complaint):
        return f"the server does not take the URL's option {unknown[1]}. Remove it."
    if url.username and url.password is None:  # If the colon was left out, the name holds the password.
        return complaint.replace(f'"{url.username}"', "(the one in the URL)")
    return complaint


async def direct_connection(url: sa.URL) -> Any:
    """One of asyncpg's, outside the pool. None behind a pooler."""
    arguments = _connect_arguments(url)
    if url.query.get("pgbouncer") in ("true", "1") or await _is_pooled(arguments):
        return None
    return await import_module("asyncpg").connect(**arguments)


async def _is_pooled(arguments: dict[str, Any]) -> bool:
    """A pooler makes up the process id that it greets a client with, as it has no one server process to name."""
    connection = await import_module("asyncpg").connect(**arguments, statement_cache_size=0)
    try:
        async with connection.transaction():
            return bool(await connection.fetchval("SELECT pg_backend_pid()") != connection.get_server_pid())
    finally:
        await connection.close()


def _connect_arguments(url: sa.URL) -> dict[str, Any]:
    options = {name: str(value) for name, value in url.query.items()}
    timeout = int(options.get("connect_timeout", 0)) or CONNECT_TIMEOUT_S
    arguments: dict[str, Any] = {"dsn": libpq_dsn(url), "timeout": timeout, "command_timeout": 120}
    if "application_name" not in options:  # By its name, `db copy` knows a running bot from other clients.
        arguments["server_settings"] = {"application_name": "battleship"}
    if options.get("sslrootcert") == SYSTEM_CERTIFICATES:  # asyncpg would look for a file of that name.
        arguments["ssl"] = context = ssl.create_default_context()
        if "sslcert" in options:
            context.load_cert_chain(options["sslcert"], options.get("sslkey"), options.get("sslpassword", ""))
    return arguments
