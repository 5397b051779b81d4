import pytest

from db import urls
from db.engine import Database
from db.errors import StorageError
from db.urls import libpq_dsn, parse_url


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+asyncpg", "postgresql+psycopg2"])
def test_urls_from_hosting_services_are_accepted(scheme):
    url = parse_url(f"{scheme}://me:p%40ss@db.example:5433/games?sslmode=require&channel_binding=require")
    assert libpq_dsn(url) == "postgresql://me:p%40ss@db.example:5433/games?sslmode=require"


@pytest.mark.parametrize("ssl", ["true", "require"])
def test_other_spellings_of_sslmode(ssl):
    assert libpq_dsn(parse_url(f"postgres://db.example/games?ssl={ssl}")).endswith("/games?sslmode=require")


def test_the_password_is_never_shown():
    assert str(Database("postgres://me:secret@db.example/games?password=secret")) == "postgresql://db.example/games"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("games.db", "cannot be read"),
        ("mysql://x/y", "mysql"),
        ("sqlite://", "no file"),
        ("sqlite:///:memory:", "no file"),
    ],
)
def test_other_urls_are_refused(url, cause):
    with pytest.raises(StorageError, match=cause):
        parse_url(url)


def test_postgres_without_the_extra_says_what_to_install(monkeypatch):
    monkeypatch.setattr(urls, "find_spec", lambda _: None)
    with pytest.raises(StorageError, match=r"pip install .*\[postgres\]"):
        parse_url("postgres://db.example/games")
