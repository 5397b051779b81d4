"""Finds the user name and password in a URL, even when the password was pasted without escaping."""

import os
import re
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import quote, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from db.core.errors import StorageError
from db.core.url_options import IGNORED_OPTIONS, OUR_OPTIONS, postgres_options, refuse_sqlite_options

# An @ after one of these belongs to the option, as in ?user=me@server.
_OPTION = re.compile(r"[?&](user|password|host|dbname|options|application_name|passfile|ssl\w*)=")
_VARIABLE = re.compile(r"\$[A-Za-z_]\w*|\$\{\w+\}|%[A-Za-z_]\w+%")


def escape_credentials(url: str) -> str:
    """Parsers end a password at its first @, / or #, and would take the rest for the host, which gets printed."""
    scheme, separator, rest = url.partition("://")
    option = _OPTION.search(rest)
    end = rest.rfind("@", 0, option.start() if option else None)
    if end < 0:
        return url
    escaped = [quote(unquote(part), safe="", errors="replace") for part in rest[:end].split(":", 1)]
    return f"{scheme}{separator}{':'.join(escaped)}{rest[end:]}"


_UNREADABLE = "The database URL cannot be read. Write sqlite:///games.db or postgresql://user:password@host/name."


def parse_url(text: str) -> URL:
    url = _read(text)
    backend = url.get_backend_name()
    if backend == "sqlite":
        return URL.create("sqlite+aiosqlite", database=str(_sqlite_path(url).absolute()))
    if backend in ("postgres", "postgresql"):
        return _postgres_url(url)
    raise StorageError(f"The database URL names {backend}, but only sqlite and postgresql are supported.")


def sqlite_file(text: str, folder: Path) -> Path | None:
    """The file that a URL names for a program that is started in `folder`. None for PostgreSQL."""
    url = _read(text)
    return folder / _sqlite_path(url) if url.get_backend_name() == "sqlite" else None


def starts_from_current_folder(text: str) -> bool:
    url = _read(text)
    return url.get_backend_name() == "sqlite" and not _sqlite_path(url).anchor


def ignored_options(text: str) -> list[str]:
    """Those that are meant for other drivers."""
    return [name for name in _read(text).query if name.lower() in IGNORED_OPTIONS]


def libpq_dsn(url: URL) -> str:
    """The form that asyncpg parses itself, with `sslmode`, certificates and the like."""
    return url.set(drivername="postgresql").difference_update_query(OUR_OPTIONS).render_as_string(hide_password=False)


def without_secrets(url: URL) -> str:
    """Where a PostgreSQL database is, and nothing else."""
    place = {name: url.query[name] for name in ("host", "port", "dbname") if name in url.query}
    return str(URL.create("postgresql", host=url.host, port=url.port, database=url.database, query=place))


def _read(text: str) -> URL:
    scheme, separator, rest = text.strip().partition("://")
    spelled = f"{scheme.lower()}{separator}{rest}"
    try:
        return make_url(spelled if spelled.startswith("sqlite") else escape_credentials(spelled))
    except (ArgumentError, ValueError):
        raise StorageError(_UNREADABLE) from None


def _sqlite_path(url: URL) -> Path:
    if url.username is not None or url.port is not None:
        raise StorageError("A SQLite URL has no user, password or port. Write sqlite:///games.db.")
    if url.host:
        path = "/".join(filter(None, (url.host, url.database)))
        raise StorageError(f"The database URL lacks a slash. Write sqlite:///{path}, or four slashes to start from /.")
    if url.database is None or url.database in ("", ":memory:"):
        raise StorageError("The database URL names no file, so games would be lost. Write sqlite:///games.db.")
    if "://" in url.database:
        raise StorageError(_UNREADABLE)
    try:
        os.fsencode(url.database)
    except UnicodeError:
        raise StorageError("This locale cannot spell the database file's name. Set PYTHONUTF8=1.") from None
    refuse_sqlite_options(url)
    return _expanded(url.database)


def _expanded(typed: str) -> Path:
    """Neither `.env` nor systemd expands `~`, `$HOME` or `%APPDATA%`. A file that has such a name is still used."""

    def value_of(variable: re.Match[str]) -> str:
        if not (value := os.environ.get(variable[0].strip("${}%"))):
            raise StorageError(f"The database URL uses {variable[0]}, which is not set. Write the path in full.")
        return value

    path = os.path.expanduser(typed)
    return Path(path if os.path.exists(path) else _VARIABLE.sub(value_of, path))


def _postgres_url(url: URL) -> URL:
    if find_spec("asyncpg") is None:
        raise StorageError(
            "PostgreSQL needs the postgres extra, which brings asyncpg. "
            'In the project\'s folder, run: pip install ".[postgres]"'
        )
    # Host and name get printed, so they must not hold options whose ? is missing, or a second URL.
    plain_host = re.fullmatch(r"[\w.:%,-]*", url.host or "")
    plain_name = not re.search(r"[&=:@]", url.database or "")
    if not (plain_host and plain_name and (url.port is None or 0 < url.port < 65536)):
        raise StorageError(_UNREADABLE)
    return url.set(drivername="postgresql+asyncpg", query=postgres_options(url))
