from importlib import import_module

import sqlalchemy as sa
from alembic.operations import Operations
from alembic.runtime.migration import MigrationContext

from bot.game.board.rules import Opponent
from tests.support.games import ANN, BOB, CAT, GUILD, STANDARD, lose, query, ship_cells, water_cells, win, win_duel

TOTALS = "SELECT * FROM standard_standings WHERE period NOT LIKE '____-__-__' ORDER BY 1, 2, 3, 4, 5"
REVISION = import_module("migrations.versions.0004_servers_and_standings")


def fill_again(connection):
    connection.execute(sa.text("DELETE FROM standard_standings"))
    with Operations.context(MigrationContext.configure(connection)):
        REVISION._fill_standard_standings()


async def test_the_migration_finds_the_totals_that_playing_would_have_left(service, clock, monkeypatch):
    monkeypatch.setattr(REVISION, "RESULTS_AT_ONCE", 2)
    await win(service, ANN, STANDARD, misses=1)
    await win(service, ANN)
    await lose(service, BOB, STANDARD)
    await service.admin.remove(CAT, GUILD, BOB.id)
    clock.advance(days=6)
    await win_duel(service, BOB, ANN)
    await lose(service, ANN._replace(guild_id=None), STANDARD)
    clock.advance(days=20)
    await service.admin.new_season(CAT, GUILD, 1)
    await service.games.start(CAT, STANDARD, Opponent.EASY)
    for cell in (await ship_cells(service, CAT))[::2] + (await water_cells(service, CAT))[:3]:
        await service.games.fire(CAT, cell)
    await service.games.resign(CAT)
    played = await query(service, TOTALS)
    async with service.store.database.write() as connection:
        await connection.run_sync(fill_again)
    assert len(played) == 22
    assert await query(service, TOTALS) == played
