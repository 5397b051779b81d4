"""Leagues as races with divisions, and final tables that are stored."""

import json
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

LOWEST_TIER = 6

Row = sa.Row[*tuple[Any, ...]]

entrants = sa.table(
    "entrants", *map(sa.column, ("id", "place", "movement", "played", "sunk")), sa.column("points", sa.JSON)
)
STORE = entrants.update().where(entrants.c.id == sa.bindparam("key"))


def upgrade() -> None:
    op.add_column("entrants", sa.Column("rating", sa.Integer(), nullable=True))
    op.add_column("entrants", sa.Column("earned_tier", sa.SmallInteger(), nullable=True))
    op.add_column("entrants", sa.Column("is_relegated", sa.Boolean(), server_default=sa.false(), nullable=False))
    op.add_column("entrants", sa.Column("place", sa.SmallInteger(), nullable=True))
    op.add_column("entrants", sa.Column("movement", sa.Text(), nullable=True))
    op.add_column("entrants", sa.Column("points", sa.JSON(none_as_null=True), nullable=True))

    connection = op.get_bind()
    begun = "SELECT * FROM tournaments WHERE format <> 'knockout' AND stage IN ('running', 'finished')"
    for tournament in connection.execute(sa.text(begun)).all():
        if tournament.format == "league":
            _store_league_tables(connection, tournament)
        elif tournament.stage == "finished":
            _store_race_table(connection, tournament)
    _carry_leagues_on()
    op.drop_table("fixtures")


def _rows_of(connection: sa.Connection, table: str, tournament: Row) -> Sequence[Row]:
    return connection.execute(sa.text(f"SELECT * FROM {table} WHERE tournament_id = :id"), {"id": tournament.id}).all()


def _json(stored: Any) -> Any:
    """Only PostgreSQL's driver decodes it."""
    return json.loads(stored) if isinstance(stored, str) else stored


def _store_race_table(connection: sa.Connection, race: Row) -> None:
    rules = _json(race.rules)

    def merit(entrant: Row) -> tuple[int, bool, int, int]:
        total = entrant.guesses + (race.boards - entrant.sunk) * rules["rows"] * rules["cols"]
        return total, not entrant.sunk, entrant.last_sunk_at, entrant.id

    listed = [
        each
        for each in _rows_of(connection, "entrants", race)
        if not each.is_out and (each.player_id or each.id == race.champion_id)
    ]
    for place, entrant in enumerate(sorted(listed, key=merit), 1):
        connection.execute(STORE, {"key": entrant.id, "place": place})


def _store_league_tables(connection: sa.Connection, league: Row) -> None:
    """A running one ends as it stands, so nobody is absent for the games that they still had time to play."""
    divisions, fixtures = defaultdict(list), _rows_of(connection, "fixtures", league)
    for entrant in sorted(_rows_of(connection, "entrants", league), key=lambda each: each.seed or 0):
        divisions[entrant.division].append(entrant)
    divisions.pop(None, None)
    for division, members in divisions.items():
        own_fixtures = [each for each in fixtures if each.division == division]
        lines = _table(members, own_fixtures, is_final=league.stage == "finished")
        for place, (entrant_id, points, has_won) in enumerate(lines, 1):
            movement = None
            if _json(league.repeat) and place == 1 and division > 1 and not points["is_absent"]:
                movement = "up"
            elif _json(league.repeat) and place == len(lines) and division < league.divisions:
                movement = "down"
            sunk = points["played"] if has_won else 0  # Without one, the first of a division is not its winner.
            row = {"key": entrant_id, "place": place, "movement": movement, "points": points, "sunk": sunk}
            connection.execute(STORE, row)


def _table(
    members: Sequence[Row], fixtures: Sequence[Row], *, is_final: bool
) -> list[tuple[int, dict[str, Any], bool]]:
    """Best first: each entrant's id, their score, and whether they won a game. `members` come best seed first."""
    ids = [each.id for each in members]

    def done_by(own: int) -> list[Row]:
        return [
            each
            for each in fixtures
            if (each.entrant_0 == own and each.done_0) or (each.entrant_1 == own and each.done_1)
        ]

    gone = {each.id for each in members if each.is_out}
    # Somebody who played everything and was forgotten afterwards was there at the end.
    games_in_all = len(ids) - len(gone) - 1
    gone |= {each.id for each in members if each.player_id is None and len(done_by(each.id)) < games_in_all}
    games = {own: len(set(ids) - gone - {own}) for own in ids}
    played = {own: len([each for each in done_by(own) if not {each.entrant_0, each.entrant_1} & gone]) for own in ids}
    absent = {own for own in ids if own in gone or (is_final and played[own] < games[own])}
    present = set(ids) - absent

    def wins(own: int, among: set[int]) -> list[Row]:
        decided = (
            each for each in fixtures if each.winning_seat is not None and {each.entrant_0, each.entrant_1} <= among
        )
        return [each for each in decided if (each.entrant_0, each.entrant_1)[each.winning_seat] == own]

    points = {own: len(wins(own, set(ids))) if own in absent else len(wins(own, present)) + len(absent) for own in ids}

    def merit(own: int) -> tuple[bool, int, int, int]:
        level = {other for other in present if points[other] == points[own]}
        return own in absent, -points[own], -len(wins(own, level)), sum(each.guesses for each in wins(own, present))

    return [
        (
            own,
            {"points": points[own], "played": played[own], "games": games[own], "is_absent": own in absent},
            own in present and bool(wins(own, set(ids))),
        )
        for own in sorted(ids, key=merit)
    ]


def _carry_leagues_on() -> None:
    running = "SELECT id FROM tournaments WHERE format = 'league' AND stage = 'running'"
    op.execute(
        "UPDATE games SET origin_kind = 'chosen', tournament_id = NULL, version = version + 1"
        " WHERE origin_kind = 'league' AND status NOT IN ('finished', 'void')"
    )
    # With no board left to play and its entries closed, its own job ends it, announces that and opens the next.
    op.execute(
        f"UPDATE entrants SET played = (SELECT boards FROM tournaments WHERE id = tournament_id)"
        f" WHERE tournament_id IN ({running})"
    )
    op.execute(f"UPDATE tournaments SET closed = TRUE, version = version + 1 WHERE id IN ({running})")
    keys = "SELECT CAST(id AS TEXT) FROM tournaments WHERE format = 'league'"
    op.execute(
        f"UPDATE jobs SET due_at = 0, attempts = 0 WHERE kind = 'tournament' AND key IN ({keys} AND stage = 'running')"
    )
    op.execute(f"DELETE FROM jobs WHERE kind = 'tournament call' AND key IN ({keys})")
    # Those who were carried into an edition that has yet to start keep their order.
    op.execute(
        f"UPDATE entrants SET earned_tier = {LOWEST_TIER} WHERE seed IS NOT NULL"
        " AND tournament_id IN (SELECT id FROM tournaments WHERE format = 'league' AND stage = 'open')"
    )
