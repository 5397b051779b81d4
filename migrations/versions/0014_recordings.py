"""Recordings in place of offers that wait for days, and hunts that are kept whole."""

import hmac

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

FEWEST_SHOTS, NEWCOMERS_RATING = 17, 1000


def upgrade() -> None:
    _replace_offers()
    _create_tables()
    op.add_column("boards", sa.Column("shares_hunt", sa.Boolean(), server_default=sa.false(), nullable=False))
    # A seat that is not ready now makes its rival wait. These have had their time to place.
    op.execute(
        "UPDATE boards SET ready = TRUE WHERE game_id IN (SELECT id FROM games WHERE status = 'live' AND pace = 'own')"
    )
    _keep_hunts_whole(op.get_bind())
    _record_past_hunts(op.get_bind())


def _replace_offers() -> None:
    op.execute("DELETE FROM jobs WHERE kind = 'offer'")
    op.drop_table("offers")
    op.create_table(
        "offers",
        sa.Column("player_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        sa.Column("serial", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("screen", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_offers_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("player_id", name="pk_offers"),
    )


def _create_tables() -> None:
    op.create_table(
        "recordings",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("seat", sa.SmallInteger(), autoincrement=False, nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=False),
        sa.Column("by_guest", sa.Boolean(), nullable=False),
        sa.Column("recorded_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_recordings_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["owner_id"], ["players.id"], name="fk_recordings_players", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "seat", name="pk_recordings"),
    )
    op.create_index("recordings_by_owner", "recordings", ["owner_id"])
    op.create_index("recordings_by_rating", "recordings", ["rating", "recorded_at"])
    op.create_index("recordings_by_age", "recordings", ["recorded_at"])

    op.create_table(
        "recorded_duels",
        sa.Column("game_id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False),
        sa.Column("source_game_id", sa.BigInteger(), nullable=False),
        sa.Column("source_seat", sa.SmallInteger(), nullable=False),
        sa.Column("owner_id", sa.BigInteger(), nullable=True),
        sa.Column("shown_as", sa.Text(), nullable=False),
        sa.Column("recorded_at", sa.BigInteger(), nullable=False),
        sa.Column("rating", sa.Integer(), nullable=True),
        sa.Column("own_shots", sa.SmallInteger(), nullable=False),
        sa.Column("level", sa.Text(), nullable=False),
        sa.Column("is_shared", sa.Boolean(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=True),
        sa.Column("owner_knows", sa.Boolean(), server_default=sa.false(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_recorded_duels_games", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["owner_id"], ["players.id"], name="fk_recorded_duels_players", ondelete="SET NULL"),
        sa.PrimaryKeyConstraint("game_id", name="pk_recorded_duels"),
    )
    op.create_index("recorded_duels_by_source", "recorded_duels", ["source_game_id", "source_seat"])
    op.create_index("recorded_duels_by_owner", "recorded_duels", ["owner_id", "outcome"])

    op.create_table(
        "tally_messages",
        sa.Column("game_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("message_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("seat", sa.SmallInteger(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("pressed_at", sa.BigInteger(), nullable=False),
        sa.ForeignKeyConstraint(["game_id"], ["games.id"], name="fk_tally_messages_games", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("game_id", "message_id", name="pk_tally_messages"),
    )


def _keep_hunts_whole(connection: sa.Connection) -> None:
    """The shots that were fired ahead in a duel that is over join its others."""
    ended = sa.text(
        "SELECT id, ahead, (SELECT count(*) FROM shots WHERE game_id = games.id) FROM games"
        " WHERE ahead <> '' AND status IN ('finished', 'void')"
    )
    add_shot = sa.text(
        "INSERT INTO shots (game_id, seat, cell, volley, position) VALUES (:game, :seat, :cell, :volley, 0)"
    )
    for game_id, ahead, volleys in connection.execute(ended).all():
        seat, *cells = map(int, ahead.split())
        own = {"game": game_id, "seat": seat}
        shots = [own | {"cell": cell, "volley": volley} for volley, cell in enumerate(cells, volleys)]
        connection.execute(add_shot, shots)
        connection.execute(sa.text("DELETE FROM reviews WHERE game_id = :game AND seat = :seat"), own)
    op.execute("UPDATE games SET ahead = '' WHERE ahead <> '' AND status IN ('finished', 'void')")


def _record_past_hunts(connection: sa.Connection) -> None:
    hunts = sa.text(
        "SELECT own.game_id, own.seat, own.player_id, own.ended_at, players.kind,"
        ' coalesce(rating_changes."before", ratings.mu) AS rating'
        " FROM games JOIN boards own ON own.game_id = games.id"
        " JOIN boards target ON target.game_id = games.id AND target.seat <> own.seat"
        " JOIN players ON players.id = own.player_id"
        " LEFT JOIN rating_changes ON rating_changes.game_id = games.id AND rating_changes.player_id = own.player_id"
        " LEFT JOIN ratings ON ratings.guild_id = 0 AND ratings.season = 1 AND ratings.player_id = own.player_id"
        " WHERE games.origin_kind IN ('lobby', 'lobby_as_a_guest') AND own.ended_at IS NOT NULL"
        " AND NOT target.arranged"
        " AND (SELECT count(*) FROM shots WHERE shots.game_id = games.id AND shots.seat = own.seat) >= :fewest"
    )
    if not (found := connection.execute(hunts, {"fewest": FEWEST_SHOTS}).all()):
        return
    key = _hash_key(connection)
    rows = [
        {
            "game": hunt.game_id,
            "seat": hunt.seat,
            "owner": hunt.player_id,
            "digest": hmac.digest(key.encode(), f"lobby {hunt.player_id}".encode(), "sha256")[:16].hex(),
            "rating": round(hunt.rating or NEWCOMERS_RATING),
            "by_guest": hunt.kind != "discord",
            "at": hunt.ended_at,
        }
        for hunt in found
    ]
    insert = sa.text(
        "INSERT INTO recordings (game_id, seat, owner_id, digest, rating, by_guest, recorded_at)"
        " VALUES (:game, :seat, :owner, :digest, :rating, :by_guest, :at)"
    )
    connection.execute(insert, rows)


def _hash_key(connection: sa.Connection) -> str:
    """Every search needed it, so a database with a lobby duel has one."""
    return str(connection.scalar(sa.text("SELECT value FROM installation WHERE name = 'hash key'")))
