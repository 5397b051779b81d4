"""Players, and the live games that each sits at."""

import secrets
from collections.abc import Iterable, Sequence

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import AsyncConnection

from db.accounts.belongings import erase_belongings
from db.bots.tables import bots
from db.core.engine import Database, upsert
from db.core.errors import Conflict
from db.core.prepared import Prepared
from db.jobs.tables import erasures
from db.lobby.tables import recorded_duels
from db.party.parties import outdate_evenings
from db.play.records import LiveSeat, OnScreen, Playable, PlayerRow, Profile, StoredPlayer
from db.play.tables import HAS_SHOTS, PARTY, games, on_screen, players, seats
from db.servers.bans import is_not_banned
from db.standings.records import HOST

_AT_A_LIVE_GAME = sa.and_(
    seats.c.player_id == players.c.id, seats.c.ended_at.is_(None), seats.c.channel_id.is_not(None)
)
_COUNTS_TO_LIMIT = sa.and_(
    (games.c.status == "placing") | (games.c.status == "live"),
    games.c.opponent != PARTY,
    games.c.tournament_id.is_(None),
    seats.c.day.is_(None),
)
_LIVE_SEAT = (
    seats.c.game_id,
    games.c.version,
    seats.c.channel_id,
    seats.c.slot,
    seats.c.focused_at,
    seats.c.holds_channel,
    _COUNTS_TO_LIMIT.label("counts_to_limit"),
)
_SETTINGS = players.c[
    "id",
    "name",
    "style",
    "style_chosen",
    "notices",
    "language",
    "locale",
    "handle",
    "shows_name",
    "alias_key",
    "missed_a_notice",
]
_ON_SCREEN = on_screen.c["channel_id", "kind", "thing_id", "number", "shown_at", "interrupted"]
_PROFILES = Prepared(
    sa.select(*_SETTINGS, *_ON_SCREEN, *_LIVE_SEAT)
    .select_from(players)
    .outerjoin(seats, _AT_A_LIVE_GAME)
    .outerjoin(games, games.c.id == seats.c.game_id)
    .outerjoin(on_screen, on_screen.c.player_id == players.c.id)
    .where(players.c.id.in_(sa.bindparam("ids", expanding=True)))
)
HANDLE_BITS, ALIAS_KEY_BITS = 48, 63
HAS_NO_PREFERENCE = sa.and_(
    ~players.c.style_chosen, ~players.c.shows_name, players.c.notices.is_(None), players.c.language.is_(None)
)


async def read_profiles(database: Database, player_ids: Sequence[int]) -> list[Profile]:
    rows = await database.fetch(_PROFILES, {"ids": list(player_ids)})
    found: dict[int, Profile] = {}
    for row in rows:
        player_id, name, style, *settings = row[: len(_SETTINGS)]
        profile = found.setdefault(player_id, Profile(name, style, [], {}, *settings))
        channel_id, kind, thing_id, number, shown_at, interrupted, *seat = row[len(_SETTINGS) :]
        if channel_id is not None:
            profile.on_screen[channel_id] = OnScreen(Playable(kind, thing_id, number), shown_at, interrupted)
        if seat[0] is not None and (live := LiveSeat(*seat)) not in profile.live:  # It recurs for each channel.
            profile.live.append(live)
    return [found.get(player_id) or Profile(None, "text", [], {}) for player_id in player_ids]


async def store_players(connection: AsyncConnection, people: Iterable[PlayerRow]) -> None:
    """Adds those who are new, and renames the others."""
    rows = {
        person.id: {
            "id": person.id,
            "name": person.name,
            "kind": person.kind,
            "handle": secrets.randbits(HANDLE_BITS),
            "alias_key": secrets.randbits(ALIAS_KEY_BITS),
        }
        for person in people
    }
    if rows:
        insert = upsert(connection.dialect.name, players)
        await connection.execute(
            insert.on_conflict_do_update(index_elements=["id"], set_={"name": insert.excluded.name}),
            [rows[player_id] for player_id in sorted(rows)],
        )


async def update_player(connection: AsyncConnection, player_id: int, **columns: object) -> None:
    await connection.execute(players.update().where(players.c.id == player_id).values(**columns))


async def show_name(connection: AsyncConnection, player_id: int, is_shown: bool) -> None:
    """To strangers. Their bots follow, apart from one that is banned itself."""
    own_bots = sa.select(bots.c.player_id).where(bots.c.owner_id == player_id, is_not_banned(HOST, bots.c.player_id))
    for each in (player_id, *await connection.scalars(own_bots)):
        await update_player(connection, each, shows_name=is_shown)
        await outdate_games(connection, each)


async def read_player(
    database: Database, *, handle: int | None = None, player_id: int | None = None
) -> StoredPlayer | None:
    which = players.c.id == player_id if handle is None else players.c.handle == handle
    rows = await database.fetch(sa.select(*players.c[StoredPlayer._fields]).where(which), {})
    return StoredPlayer(*rows[0]) if rows else None


async def outdate_games(connection: AsyncConnection, player_id: int) -> None:
    """Makes every process read the unfinished games that name the player again."""
    own = sa.select(seats.c.game_id).where(seats.c.player_id == player_id, seats.c.ended_at.is_(None))
    duel = recorded_duels.c
    recorded = sa.select(duel.game_id).where(duel.owner_id == player_id, duel.outcome.is_(None))
    naming = games.c.id.in_(sa.union_all(own, recorded))
    await connection.execute(games.update().where(naming).values(version=games.c.version + 1))


async def erase_player(connection: AsyncConnection, player_id: int, at_once: int | None = None) -> None:
    """Games that someone else played in stay, with this seat empty. Raises Conflict if one of those is not over.

    With `at_once`, only that many of their own games are deleted now. The rest, which name nobody, are left for
    `delete_erased_games`.
    """
    await connection.execute(sa.select(players.c.id).where(players.c.id == player_id).with_for_update())
    for bot_id in (await connection.scalars(sa.select(bots.c.player_id).filter_by(owner_id=player_id))).all():
        await erase_player(connection, bot_id, at_once)
    other = seats.alias()
    shared = sa.exists().where(other.c.game_id == seats.c.game_id, other.c.player_id != player_id)
    own = sa.select(seats.c.game_id).where(seats.c.player_id == player_id)
    unfinished = own.where(seats.c.ended_at.is_(None))
    if await connection.scalar(unfinished.where(shared).limit(1)):
        raise Conflict("the player has just joined a duel")
    await connection.execute(games.delete().where(games.c.id.in_(unfinished)))
    # A challenge that was just withdrawn stays until its message says so. It is pruned like any other.
    unanswered = sa.and_(games.c.opponent.in_(["duel", PARTY]), games.c.status == "void", ~HAS_SHOTS)
    unwanted = own.join(games).where(~shared, ~unanswered)
    await connection.execute(erasures.insert().from_select(["game_id"], unwanted))
    await outdate_games(connection, player_id)
    await outdate_evenings(connection, player_id)
    await erase_belongings(connection, player_id)
    await delete_erased_games(connection, at_once)


async def delete_erased_games(connection: AsyncConnection, limit: int | None) -> int:
    """Returns how many were deleted."""
    batch = sa.select(erasures.c.game_id).order_by(erasures.c.game_id.desc()).limit(limit)
    return (await connection.execute(games.delete().where(games.c.id.in_(batch)))).rowcount
