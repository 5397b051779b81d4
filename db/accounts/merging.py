"""The ways in which a guest's rows join those of their account. `belongings.py` says which applies where."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.core.engine import upsert
from db.lobby.tables import blocks, recordings, reports
from db.party.parties import outdate_evenings
from db.play.tables import DAILY_SLOT, games, players, seats
from db.servers.bans import store_ban
from db.servers.tables import bans
from db.standings.records import HOST
from db.standings.results import SUMS
from db.standings.tables import usage_marks
from db.training.solvers import read_solver, store_solver
from db.training.tables import achievement_scans, puzzle_tries


class Identity(NamedTuple):
    """Every way in which the database knows one person."""

    id: int
    lobby_digest: str
    ban_digest: Callable[[int], str]  # For a server's id.


class Handover(NamedTuple):
    column: sa.Column[Any]
    old: Any  # The guest's id or digest, as that column holds it.
    new: Any  # The account's.
    account: Identity

    @property
    def table(self) -> sa.Table:
        return self.column.table

    @property
    def guests_rows(self) -> sa.ColumnElement[bool]:
        return self.column == self.old  # type: ignore[no-any-return]


async def drop(connection: AsyncConnection, handover: Handover) -> None:
    await connection.execute(handover.table.delete().where(handover.guests_rows))


async def move(connection: AsyncConnection, handover: Handover, one_for_each: Sequence[str] = ()) -> None:
    """All but the rows that the account has already: by the primary key, or by the columns `one_for_each`."""
    table, column = handover.table, handover.column
    update = table.update().where(handover.guests_rows).values({column: handover.new})
    if column.primary_key or one_for_each:
        twin = table.alias()
        names = one_for_each or [key.name for key in table.primary_key if key is not column]
        is_the_same = [twin.c[name] == table.c[name] for name in names]
        update = update.where(~sa.exists().where(twin.c[column.name] == handover.new, *is_the_same))
    await connection.execute(update)


async def move_seats(connection: AsyncConnection, handover: Handover) -> None:
    """All but a game that both sit at, and a daily that both have tried. What a guest began stays unrated."""
    theirs = seats.alias()
    same = (theirs.c.game_id == seats.c.game_id) | (theirs.c.day == seats.c.day)
    movable = handover.guests_rows, ~sa.exists().where(theirs.c.player_id == handover.new, same)
    unfinished = games.update().where(
        games.c.id.in_(sa.select(seats.c.game_id).where(*movable, seats.c.ended_at.is_(None)))
    )
    origin = sa.case((games.c.opponent == "duel", "as_a_guest"), else_=games.c.origin_kind)
    # Strangers must stay strangers, however often a guest is merged.
    origin = sa.case((games.c.origin_kind.startswith("lobby"), games.c.origin_kind), else_=origin)
    origin = sa.case((games.c.origin_kind == "lobby", "lobby_as_a_guest"), else_=origin)
    origin = sa.case((games.c.origin_kind == "ladder", "ladder"), else_=origin)  # It was never rated.
    await connection.execute(unfinished.values(version=games.c.version + 1, origin_kind=origin))
    # An unfinished daily is found by its slot. Any other slot may be taken already.
    has_a_daily = sa.exists().where(theirs.c.player_id == handover.new, theirs.c.slot == DAILY_SLOT)
    slot = sa.case(((seats.c.slot == DAILY_SLOT) & ~has_a_daily, seats.c.slot))
    await connection.execute(seats.update().where(*movable).values(player_id=handover.new, slot=slot))


async def move_attendance(connection: AsyncConnection, handover: Handover) -> None:
    await outdate_evenings(connection, handover.old)
    await move(connection, handover)
    await drop(connection, handover)


async def move_recordings(connection: AsyncConnection, handover: Handover) -> None:
    own = recordings.update().where(handover.guests_rows)
    await connection.execute(own.values(owner_id=handover.new, digest=handover.account.lobby_digest))


async def move_blocks_against(connection: AsyncConnection, handover: Handover) -> None:
    await move(connection, handover)
    await drop(connection, handover)  # Of those who had blocked both.
    await connection.execute(blocks.delete().filter_by(player_id=handover.account.id, digest=handover.new))


async def move_reports_about(connection: AsyncConnection, handover: Handover) -> None:
    await move(connection, handover)
    await connection.execute(reports.delete().filter_by(reporter_id=handover.new, player_id=handover.new))


async def move_bans(connection: AsyncConnection, handover: Handover) -> None:
    account = handover.account
    for ban in (await connection.execute(bans.select().where(handover.guests_rows))).all():
        await store_ban(connection, ban.guild_id, account.ban_digest(ban.guild_id), account.id, ban.banned_at)
        if ban.guild_id == HOST:
            await connection.execute(players.update().filter_by(id=account.id).values(shows_name=False))
    await drop(connection, handover)


async def add_marks(connection: AsyncConnection, handover: Handover) -> None:
    old = usage_marks.c
    for mark in (await connection.execute(usage_marks.select().where(handover.guests_rows))).all():
        later = sa.case(
            (old.expires_at < mark.expires_at, sa.literal(mark.expires_at, sa.BigInteger)), else_=old.expires_at
        )
        insert = upsert(connection.dialect.name, usage_marks).values(mark._asdict() | {"digest": handover.new})
        merged = {"times": old.times + mark.times, "expires_at": later}
        await connection.execute(insert.on_conflict_do_update(index_elements=["digest"], set_=merged))
    await drop(connection, handover)


async def add_totals(connection: AsyncConnection, handover: Handover) -> None:
    table = handover.table
    for row in (await connection.execute(table.select().where(handover.guests_rows))).mappings().all():
        insert = upsert(connection.dialect.name, table).values({**row, "player_id": handover.new})
        old, new = table.c, insert.excluded
        merged: dict[str, Any] = {name: old[name] + new[name] for name in SUMS if name in old}
        if "best" in old:
            is_record = old.best.is_(None) | (new.best < old.best)
            merged["best"] = sa.case((is_record, new.best), else_=old.best)
            merged["best_at"] = sa.case((is_record, new.best_at), else_=old.best_at)
        await connection.execute(insert.on_conflict_do_update(index_elements=table.primary_key.columns, set_=merged))
    await drop(connection, handover)


async def merge_solvers(connection: AsyncConnection, handover: Handover) -> None:
    """The surer of two ratings stays."""
    found = [solver for each in (handover.new, handover.old) if (solver := await read_solver(connection, each))]
    if found:
        surer = min(found, key=lambda solver: solver.deviation)
        tries, solved = sum(solver.tries for solver in found), sum(solver.solved for solver in found)
        await store_solver(connection, handover.new, surer._replace(tries=tries, solved=solved))
    await drop(connection, handover)


async def move_puzzle_tries(connection: AsyncConnection, handover: Handover) -> None:
    """A player has one open puzzle at most."""
    is_open = puzzle_tries.c.answered_at.is_(None)
    if await connection.scalar(sa.select(1).where(handover.column == handover.new, is_open)):
        await connection.execute(puzzle_tries.delete().where(handover.guests_rows, is_open))
    await move(connection, handover)


async def scan_again(connection: AsyncConnection, handover: Handover) -> None:
    """The games of both together may have earned more."""
    await connection.execute(achievement_scans.delete().where(handover.column.in_([handover.old, handover.new])))


async def keep_language(connection: AsyncConnection, handover: Handover) -> None:
    """Unless the account has chosen one. It is a guest's only setting."""
    language = await connection.scalar(sa.select(players.c.language).where(handover.guests_rows))
    await connection.execute(players.update().filter_by(id=handover.new, language=None).values(language=language))
