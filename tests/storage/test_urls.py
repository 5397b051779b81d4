import re
import ssl
from urllib.parse import unquote, urlsplit

import pytest

from db.admin.migrate import upgrade
from db.core import urls
from db.core.engine import Database
from db.core.errors import StorageError
from db.core.urls import libpq_dsn, parse_url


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


@pytest.mark.parametrize(
    "password", ["Xq@Zv", "Xq@Zv@Kj", "Xq/Zv@Kj", "Xq?Zv=Kj", "Xq#Zv", "Xq:Zv", "Xq Zv", "[Xq%Zv]"]
)
@pytest.mark.parametrize("options", ["", "?sslmode=require&application_name=bot@home"])
def test_a_password_works_as_it_was_pasted(password, options):
    database = Database(f"postgres://me@office:{password}@db.example:5433/games{options}")
    assert database.url.username == "me@office"
    assert database.url.password == password
    assert str(database) == "postgresql://db.example:5433/games"
    assert unquote(urlsplit(libpq_dsn(database.url)).password) == password


@pytest.mark.parametrize(
    "url",
    [
        "postgres://me:Xq",
        "postgres://me:Xq/Zv/games",
        "postgres://me:Xq%40db.example/games",
        "postgres:/me:Xq@db.example/games",
        "me:Xq@db.example/games",
        "host=db.example password=Xq",
        "postgres://db.example/games&password=Xq",
        "postgres://db.example;password=Xq",
        "postgres://db.example/games?password=Xq&Zv=Kj",
        "postgres://me:Xq@db.example:99999/games",
        "sqlite://me:Xq@Zv@db.example/games",
        "sqlite:///postgres://me:Xq@db.example/games",
        "mysql://me:Xq@Zv@db.example/games",
    ],
)
def test_no_refusal_holds_part_of_a_password(url):
    with pytest.raises(StorageError) as refusal:
        parse_url(url)
    assert not re.search("Xq|Zv|Kj", str(refusal.value))


@pytest.mark.parametrize("path", ["data/games.db", "games.db"])
def test_a_missing_slash_gets_the_right_spelling(path):
    with pytest.raises(StorageError, match=f"Write sqlite:///{path},"):
        parse_url(f"sqlite://{path}")


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        ("sslmode=no-verify&sslrootcert=system", "?sslmode=require"),
        ("connection_limit=1&pool_timeout=5&schema=public&pgbouncer=true&connect_timeout=3", ""),
        ("sslMode=REQUIRE&search_path=games", "?search_path=games&sslmode=require"),
    ],
)
def test_options_for_other_drivers_are_translated_or_dropped(written, sent):
    assert libpq_dsn(parse_url(f"postgres://db.example/games?{written}")) == f"postgresql://db.example/games{sent}"


@pytest.mark.parametrize(
    "url",
    [
        "postgres://db.example/games?sslmode=yes",
        "postgres://db.example/games?sslrootcert=missing.pem",
        "postgres://db.example/games?schema=games",
        "postgres://db.example/games?connect_timeout=soon",
        "sqlite:///games.db?mode=memory",
    ],
)
def test_an_option_that_cannot_be_honoured_is_refused_by_name(url):
    with pytest.raises(StorageError, match=f"option {re.split('[?=]', url)[1]} "):
        parse_url(url)


async def test_the_systems_certificates_and_a_timeout_reach_the_driver(monkeypatch):
    given = {}

    async def connect(**arguments):
        given.update(arguments)
        raise OSError('role "me-Xq" does not exist')

    monkeypatch.setattr("asyncpg.connect", connect)
    with pytest.raises(StorageError, match=r"role \(the one in the URL\)"):
        await upgrade(Database("postgres://me-Xq@127.0.0.1/games?sslrootcert=system&connect_timeout=3"))
    assert given["ssl"].check_hostname is True
    assert given["ssl"].verify_mode == ssl.CERT_REQUIRED
    assert given["timeout"] == 3
