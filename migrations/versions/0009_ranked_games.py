"""Practice wins, and ratings on a new scale. Current seasons are recounted, and past ones stay as they ended."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op
from openskill.models import BradleyTerryFull

revision = "0009"
down_revision = "0008"

NEWCOMER, DUELS_TO_BE_SURE, TOO_LUCKY_GUESSES = (1000.0, 100.0), 10, 22

SEASON = "COALESCE((SELECT MAX(number) FROM seasons WHERE seasons.guild_id = {0}.guild_id), 1)"
IN_THIS_SEASON = "own.ended_at >= COALESCE((SELECT MAX(started_at) FROM seasons WHERE guild_id = games.guild_id), 0)"
FLEET_CELLS = "(SELECT SUM(length) FROM ships WHERE game_id = games.id AND seat = 1)"
SHOTS = "(SELECT COUNT(*) FROM shots WHERE game_id = games.id AND seat = {})"
IS_THROWN = f"(opponent = 'duel' AND ending <> 'sunk' AND {SHOTS.format('1 - own.seat')} < {FLEET_CELLS})"
IS_PRACTICE = f"""(own.hinted OR "rows" * cols < 25 OR 10 * {FLEET_CELLS} > 4 * "rows" * cols OR {IS_THROWN}
    OR (own.day IS NOT NULL AND {SHOTS.format("own.seat")} <= {TOO_LUCKY_GUESSES}))"""
IS_STANDARD = """("rows" = 10 AND cols = 10 AND fleet = 'classic' AND turns = 'alternate' AND NOT spacing)"""
WINS = f"""FROM games JOIN boards AS own ON own.game_id = games.id AND own.seat = games.winner
    WHERE games.guild_id IS NOT NULL AND (tournament_id IS NULL OR opponent = 'duel') AND {IN_THIS_SEASON}"""


def upgrade() -> None:
    for table in ("standings", "standard_standings"):
        op.add_column(table, sa.Column("practice_wins", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("ratings", sa.Column("sure", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.add_column("rating_changes", sa.Column("taken_back", sa.Boolean(), nullable=False, server_default=sa.false()))
    for (player_id,) in _rows(f"SELECT DISTINCT player_id {WINS} AND player_id IS NOT NULL AND {IS_PRACTICE}"):
        _recount_wins(player_id)
    op.execute(f"UPDATE ratings SET mu = 1000 + 40 * (mu - 3 * sigma), sure = season < {SEASON.format('ratings')}")
    _replay_ratings()


def _rows(sql: str, **values: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(sql), values))


def _update(sql: str, rows: list[dict[str, Any]]) -> None:
    if rows:
        op.get_bind().execute(sa.text(sql), rows)


def _recount_wins(player_id: int) -> None:
    """A row counts the latest of the player's wins, since an admin may have removed the earlier ones."""
    wins = defaultdict(list)
    for win in _rows(
        f"SELECT guild_id, opponent, ended_at, day, {IS_STANDARD} AS standard, {IS_PRACTICE} AS practice, "
        f"{SHOTS.format('own.seat')} AS guesses {WINS} AND player_id = :player ORDER BY ended_at DESC",
        player=player_id,
    ):
        ended = datetime.fromtimestamp(win.ended_at, UTC)
        periods = ["all", f"{ended:%Y-%m}", f"{ended:%G-W%V}"]
        periods += [] if win.day is None else [f"{datetime.fromtimestamp(win.day * 86_400, UTC):%Y-%m-%d}"]
        for key in ((win.guild_id, period, opponent) for period in periods for opponent in ("any", win.opponent)):
            wins[key].append(win)
    for table in ("standings", "standard_standings"):
        changes = []
        for row in _rows(
            f"SELECT * FROM {table} WHERE player_id = :p AND season = {SEASON.format(table)}", p=player_id
        ):
            counted = [
                win for win in wins[row.guild_id, row.period, row.opponent] if win.standard or table == "standings"
            ]
            if practice := [win.guesses for win in counted[: row.wins] if win.practice]:
                changes.append(row._asdict() | {"practice": len(practice), "spent": sum(practice)})
        guesses = ", winning_guesses = winning_guesses - :spent" if table == "standings" else ""
        _update(
            f"UPDATE {table} SET wins = wins - :practice, practice_wins = :practice{guesses} "
            "WHERE guild_id = :guild_id AND season = :season "
            "AND period = :period AND opponent = :opponent AND player_id = :player_id",
            changes,
        )


def _replay_ratings() -> None:
    """A forgotten rival counts as a newcomer. A banned one's losses are taken back."""
    stored = {
        (row[0], row[1]): row[2]
        for row in _rows(f"SELECT guild_id, player_id, duels FROM ratings WHERE season = {SEASON.format('ratings')}")
    }
    banned = {(row[0], row[1]) for row in _rows("SELECT guild_id, player_id FROM bans WHERE player_id IS NOT NULL")}
    duels = _rows(
        f"SELECT id, guild_id, player_id AS winner_id, {IS_THROWN} AS thrown, "
        "(SELECT player_id FROM boards WHERE game_id = games.id AND seat <> own.seat) AS loser_id "
        f"{WINS} AND rated ORDER BY ended_at, id"
    )
    to_come = Counter((duel.guild_id, each) for duel in duels for each in (duel.winner_id, duel.loser_id))
    model = BradleyTerryFull(beta=123, tau=3, gamma=lambda *_: 1)
    ratings, counts, changes = dict.fromkeys(stored, NEWCOMER), Counter[tuple[int, int]](), []
    for duel in duels:
        winner, loser = (duel.guild_id, duel.winner_id), (duel.guild_id, duel.loser_id)
        rated = model.rate([[model.rating(*ratings.get(each, NEWCOMER))] for each in (winner, loser)])
        for who, (new,) in zip((winner, loser), rated, strict=True):
            to_come[who] -= 1
            if to_come[who] >= stored.get(who, 0):  # From before an admin removed their rating.
                continue
            before, taken_back = ratings[who][0], who == winner and loser in banned
            after = before if duel.thrown and who == winner else new.mu
            if after != before:
                ratings[who], counts[who] = (before if taken_back else after, new.sigma), counts[who] + 1
            changes.append(
                {"game": duel.id, "who": who[1], "old": round(before), "new": round(after), "back": taken_back}
            )
    _update(
        'UPDATE rating_changes SET "before" = :old, "after" = :new, taken_back = :back '
        "WHERE game_id = :game AND player_id = :who",
        changes,
    )
    _update(
        "UPDATE ratings SET mu = :mu, sigma = :sigma, duels = :duels, sure = :sure "
        f"WHERE guild_id = :guild AND player_id = :who AND season = {SEASON.format('ratings')}",
        [
            {"guild": who[0], "who": who[1], "mu": mu, "sigma": sigma}
            | {"duels": counts[who], "sure": counts[who] >= DUELS_TO_BE_SURE}
            for who, (mu, sigma) in ratings.items()
        ],
    )
