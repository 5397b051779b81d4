import sqlite3
from contextlib import closing

import pytest

from bot.service.service import open_service
from db.admin.backup import back_up, restore
from db.core.errors import StorageError
from tests.support.games import ANN, GUILD, win


@pytest.fixture
async def played(sqlite_url):
    async with open_service(sqlite_url) as service:
        await win(service, ANN)
    return service.store.database.file


async def test_a_damaged_database_is_replaced_only_when_forced(played, sqlite_url, tmp_path):
    back_up(played, tmp_path / "saved.db", force=False)
    played.write_bytes(b"damaged" * 1000)
    with pytest.raises(StorageError, match="--force"):
        restore(tmp_path / "saved.db", played, force=False)
    restore(tmp_path / "saved.db", played, force=True)
    async with open_service(sqlite_url) as service:
        assert (await service.standings.stats(GUILD, ANN.id)).overall.wins == 1


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("missing", "no database file"),
        ("text", "not a database"),
        ("foreign", "not a Battleship"),
        ("games.db", "itself"),
    ],
)
def test_a_bad_backup_never_replaces_the_database(played, tmp_path, name, cause):
    (tmp_path / "text").write_text("hello " * 100)
    with closing(sqlite3.connect(tmp_path / "foreign")) as connection:
        connection.execute("CREATE TABLE other (x)")
    before = played.read_bytes()
    with pytest.raises(StorageError, match=cause):
        restore(tmp_path / name, played, force=True)
    assert played.read_bytes() == before
    assert not list(tmp_path.glob(".battleship-*"))
