"""Deletes what nobody needs any more, in pieces small enough that no move waits long."""

import sqlalchemy as sa

from db.accounts.players import HAS_NO_PREFERENCE
from db.accounts.tables import web_keys, web_watchers
from db.core.engine import Database
from db.core.schema import DATA_TABLES
from db.duels.tables import meeting_points
from db.jobs.tables import holds, jobs, receipts
from db.live.tables import posts, private_boards, reply_tokens
from db.play.tables import HAS_SHOTS, games, on_screen, players, seats

ROWS_AT_ONCE = 2_000
_IS_OVER = games.c.status.in_(["finished", "void"])


async def prune_receipts(database: Database, before: int) -> None:
    key = receipts.c.interaction_id
    oldest = sa.select(key).where(receipts.c.created_at < before).order_by(key).limit(ROWS_AT_ONCE)
    deleted = ROWS_AT_ONCE
    while deleted == ROWS_AT_ONCE:
        async with database.write() as connection:
            deleted = (await connection.execute(receipts.delete().where(key.in_(oldest)))).rowcount


async def prune_duels_without_result(database: Database, before: int, unseen_before: int) -> None:
    """Of those that nobody fired in. Also deletes the players who were stored for those alone."""
    without_result = sa.text("status = 'void' AND opponent = 'duel'")  # Spelt as in the index that serves it.
    old = sa.select(seats.c.game_id, seats.c.player_id).select_from(games.join(seats))
    seat = seats.alias()
    is_unseen = sa.exists().where(seat.c.game_id == games.c.id, seat.c.called, seat.c.ended_at >= unseen_before)
    old = old.where(without_result, games.c.created_at < before, seats.c.ended_at < before, ~HAS_SHOTS, ~is_unseen)
    while True:
        async with database.write() as connection:
            if not (rows := (await connection.execute(old.order_by(games.c.created_at).limit(ROWS_AT_ONCE))).all()):
                return
            await connection.execute(games.delete().where(games.c.id.in_({row.game_id for row in rows})))
            involved = players.c.id.in_({row.player_id for row in rows if row.player_id})
            # Locked first, so that the test below sees a game that one of them is starting right now.
            await connection.execute(sa.select(players.c.id).where(involved).order_by(players.c.id).with_for_update())
            has_a_seat = sa.exists().where(seats.c.player_id == on_screen.c.player_id)
            gone = on_screen.c.thing_id.in_({row.game_id for row in rows})
            whose = on_screen.c.player_id.in_({row.player_id for row in rows if row.player_id})
            await connection.execute(on_screen.delete().where(whose, gone, ~has_a_seat))
            await connection.execute(players.delete().where(involved, HAS_NO_PREFERENCE, *_nothing_refers_to_them()))


async def prune_expired(database: Database, now: int) -> None:
    """Reply tokens, the site's links and sessions, and the open pages of a process that died."""
    for table in (private_boards, reply_tokens, web_keys, web_watchers):
        async with database.write() as connection:
            await connection.execute(table.delete().where(table.c.expires_at <= now))


async def prune_what_live_games_needed(database: Database) -> None:
    for table in (holds, meeting_points):
        await _delete_by_game(database, table, _IS_OVER)


async def prune_posts(database: Database, ended_before: int) -> None:
    """Where a forgotten player played goes sooner, since it may be their DM. A job may still have to edit one."""
    its_seats = sa.exists().where(seats.c.game_id == games.c.id)
    is_recent = its_seats.where(seats.c.ended_at >= ended_before)
    has_forgotten_player = its_seats.where(seats.c.occupant == "person", seats.c.player_id.is_(None))
    has_job = sa.exists().where(jobs.c.game_id == games.c.id)
    await _delete_by_game(database, posts, _IS_OVER & (~is_recent | has_forgotten_player) & ~has_job)


async def prune_on_screen(database: Database, shown_before: int) -> None:
    """Unless it is an unfinished game, or keeps typed commands from straying into one."""
    is_here_or_shown = (seats.c.channel_id == on_screen.c.channel_id) | (seats.c.game_id == on_screen.c.thing_id)
    unfinished = seats.c.player_id == on_screen.c.player_id, seats.c.ended_at.is_(None)
    is_stale = (on_screen.c.shown_at < shown_before) & ~sa.exists().where(*unfinished, is_here_or_shown)
    keys = on_screen.c["player_id", "channel_id"]
    while rows := await database.fetch(sa.select(*keys).where(is_stale).limit(ROWS_AT_ONCE), {}):
        whose = on_screen.c.player_id.in_({row.player_id for row in rows})
        async with database.write() as connection:
            await connection.execute(on_screen.delete().where(whose, is_stale))


async def _delete_by_game(database: Database, table: sa.Table, of_games: sa.ColumnElement[bool]) -> None:
    """They are found outside the write lock."""
    unwanted = sa.select(table.c.game_id).select_from(table.join(games)).where(of_games).limit(ROWS_AT_ONCE)
    while rows := await database.fetch(unwanted, {}):
        async with database.write() as connection:
            await connection.execute(table.delete().where(table.c.game_id.in_({row.game_id for row in rows})))


async def has_recent_activity(database: Database) -> bool:
    async with database.read() as connection:
        return bool(await connection.scalar(sa.select(1).select_from(receipts).limit(1)))


def _nothing_refers_to_them() -> list[sa.ColumnElement[bool]]:
    """Found from the schema, so that a new table of players' data is spared without a change here."""
    references = (key for table in DATA_TABLES for key in table.foreign_keys if key.column is players.c.id)
    return [~sa.exists().where(key.parent == players.c.id) for key in references]
