"""Nothing is stored for longer than docs/privacy.md says."""

import pytest
import sqlalchemy as sa

from bot.service.lobby.safety import Reason
from db.core.schema import DATA_TABLES
from db.jobs.holds import Hold, store_holds
from db.live.web_watchers import replace_watchers
from tests.jobs.test_outages import duel_on_the_clock
from tests.lobby.support import EVE, FAY, GUS, played, recorded
from tests.party.support import play_out
from tests.party.test_chat import begin as begin_party
from tests.support.games import query, run_due, win_duel
from tests.tournaments.test_chat import TINY

# What the policy keeps until its owner deletes it, and what is about nobody.
LASTING = {
    *("players", "games", "boards", "ships", "shots", "party_shots", "recorded_duels", "blocks"),
    *("standings", "standard_standings", "ratings", "rating_changes", "achievements", "achievement_scans"),
    *("servers", "installation"),
}


async def later(service, clock, **time):
    clock.advance(**time)
    await run_due(service)
    await service.installation.prune()


async def everything(service):
    """The rows of each table that has any."""
    async with service.store.database.read() as connection:
        rows = {table.name: (await connection.execute(sa.select(table))).all() for table in DATA_TABLES}
    return {name: found for name, found in rows.items() if found}


async def tables_holding(service, value):
    return {name for name, rows in (await everything(service)).items() if str(value) in str(rows)}


async def finished_duel(ann, bob):
    *_, second = await duel_on_the_clock(ann, bob)
    await second.resign()
    await run_due(ann.server.service)


@pytest.fixture
async def aged(server, clock, ann, bob, admin):
    """An installation on which a little of everything happened, a little over 90 days ago."""
    service = server.service
    service.sign_in.web_url = "https://play.example.com/"
    await duel_on_the_clock(ann, bob)
    (duel,) = await service.games.live(ann.actor)
    now = service.store.now()
    async with service.store.database.write() as connection:
        await store_holds(connection, [Hold(duel.id, 0, "board", "placing:0", now, now)])
    await replace_watchers(service.store.database, 1, [(admin.actor.id, duel.id)], now + 60)
    await win_duel(service, ann.actor._replace(id=1001), bob.actor._replace(id=1002))
    await bob.press(await ann.slash("duel", **TINY), "Accept")
    await admin.slash("duel", opponent=server.join("Never Came"))
    await admin.win_quickly(public=True)
    party_id, *_ = await begin_party(server, (ann, bob, admin), round="1h")
    await later(service, clock, seconds=30)
    await play_out(service, party_id, [ann.actor, bob.actor, admin.actor])
    await service.safety.block(EVE, (await played(service, clock)).id, next(iter(Reason)))
    await recorded(service, GUS)
    await service.lobby.wait(FAY)
    await service.sign_in.new_link(ann.actor)
    await service.sign_in.admit(bob.actor)
    await service.sharing.claim(ann.actor, "a result")
    for days in (1, 1, 89):
        await later(service, clock, days=days)
    return service


async def test_90_days_on_only_what_lasts_is_stored(aged):
    assert set(await everything(aged)) - LASTING == set()


async def test_90_days_on_no_channel_is_stored(aged, server):
    assert await tables_holding(aged, server.channel.id) == set()


async def test_a_finished_duels_board_is_remembered_for_a_week(server, clock, ann, bob):
    await finished_duel(ann, bob)
    await later(server.service, clock, days=6)
    assert await query(server.service, "SELECT channel_id FROM posts") == [(server.channel.id,)]
    await later(server.service, clock, days=2)
    assert await query(server.service, "SELECT channel_id FROM posts") == []


async def test_where_a_forgotten_player_played_goes_at_the_next_pruning(server, clock, ann, bob):
    await finished_duel(ann, bob)
    await server.service.account.forget(ann.actor)
    await later(server.service, clock, seconds=600)
    assert await query(server.service, "SELECT channel_id FROM posts") == []


async def test_a_board_that_has_yet_to_show_its_result_is_not_pruned(server, ann, bob):
    board, *_ = await duel_on_the_clock(ann, bob)
    await server.service.account.forget(ann.actor)
    await server.service.installation.prune()
    await run_due(server.service)
    assert "'s turn" not in board.text


async def test_a_game_that_waits_keeps_its_board_and_stays_on_screen(server, clock, ann):
    await ann.slash("start", public=True)
    await later(server.service, clock, days=91)
    assert {"posts", "on_screen"} <= await tables_holding(server.service, server.channel.id)
