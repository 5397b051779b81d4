"""Accepts database URLs as people and hosting services write them."""

from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from db.errors import StorageError

# Hosting services add these for other drivers. asyncpg would send them to the server, which refuses them.
_IGNORED_OPTIONS = ("channel_binding", "connect_timeout", "pgbouncer", "supa", "schema")


def parse_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise StorageError(
            "The database URL cannot be read. Write sqlite:///games.db or postgresql://user:password@host/name."
        ) from None
    backend = url.get_backend_name()
    if backend == "sqlite":
        if url.database in (None, "", ":memory:"):
            raise StorageError("The database URL names no file, so games would be lost. Write sqlite:///games.db.")
        return url.set(drivername="sqlite+aiosqlite", database=str(Path(url.database).expanduser().absolute()))
    if backend in ("postgres", "postgresql"):
        if find_spec("asyncpg") is None:
            raise StorageError(
                "PostgreSQL needs the postgres extra, which brings asyncpg. "
                'In the project\'s folder, run: pip install ".[postgres]"'
            )
        if isinstance(ssl := url.query.get("ssl"), str):  # As Node.js and SQLAlchemy spell it.
            url = url.update_query_dict({"sslmode": {"true": "require", "false": "disable"}.get(ssl, ssl)})
        return url.set(drivername="postgresql+asyncpg").difference_update_query(("ssl", *_IGNORED_OPTIONS))
    raise StorageError(f"The database URL names {backend}, but only sqlite and postgresql are supported.")


def libpq_dsn(url: URL) -> str:
    """The form that asyncpg parses itself, with `sslmode`, certificates and the like."""
    return url.set(drivername="postgresql").render_as_string(hide_password=False)
