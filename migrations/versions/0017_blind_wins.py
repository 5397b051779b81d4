"""Wins that blind fire could match become practice, and totals count whole hunts. Past seasons stay as they ended."""

from collections import Counter, defaultdict
from datetime import UTC, datetime
from math import comb
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

EVERYWHERE, LIFETIME = 0, 0
IN_PLAY = "status IN ('placing', 'live')"

SEASON = "COALESCE((SELECT MAX(number) FROM seasons WHERE seasons.guild_id = {0}.guild_id), 1)"
SEASON_BEGAN = "COALESCE((SELECT MAX(started_at) FROM seasons WHERE guild_id = games.guild_id), 0)"
FLEET = "FROM ships WHERE game_id = games.id AND seat <> own.seat"
HITS = """SELECT COUNT(*) FROM shots JOIN ships ON ships.game_id = shots.game_id AND ships.seat <> shots.seat
    WHERE shots.game_id = games.id AND shots.seat = own.seat AND shots.cell >= ships.cell AND CASE WHEN ships.vertical
    THEN shots.cell < ships.cell + ships.length * cols AND (shots.cell - ships.cell) % cols = 0
    ELSE shots.cell < ships.cell + ships.length END"""
RESULTS = f"""SELECT guild_id, opponent, own.ended_at, own.hinted, "rows" AS height, cols, spacing, origin_kind,
    games.winner = own.seat AS won, own.ended_at >= {SEASON_BEGAN} AS in_season,
    ("rows" = 10 AND cols = 10 AND fleet = 'classic' AND turns = 'alternate' AND NOT spacing) AS standard,
    rival.occupant = 'recorded' AS against_recording, players.kind = 'guest' AS against_guest,
    (SELECT COUNT(*) {FLEET}) AS ships, (SELECT SUM(length) {FLEET}) AS ship_cells, ({HITS}) AS hits,
    (SELECT COUNT(*) FROM shots WHERE game_id = games.id AND seat = own.seat) AS guesses,
    (SELECT COUNT(*) FROM shots WHERE game_id = games.id AND seat <> own.seat) AS rivals_guesses
    FROM boards AS own JOIN games ON games.id = own.game_id
    JOIN boards AS rival ON rival.game_id = games.id AND rival.seat <> own.seat
    LEFT JOIN players ON players.id = rival.player_id
    WHERE own.player_id = :player AND status = 'finished' AND opponent NOT IN ('daily', 'party')
    AND (tournament_id IS NULL OR opponent = 'duel') ORDER BY own.ended_at DESC, games.id DESC"""

SUMS = {
    "standings": ("wins", "practice_wins", "guesses", "hits", "winning_guesses"),
    "standard_standings": ("wins", "practice_wins", "guesses", "hits"),
}


def upgrade() -> None:
    op.create_index("games_in_play", "games", ["id"], sqlite_where=sa.text(IN_PLAY), postgresql_where=sa.text(IN_PLAY))
    for (player_id,) in _rows("SELECT DISTINCT player_id FROM standings"):
        results = _results_by_row(player_id)
        for table in SUMS:
            _recount(table, player_id, results)


def _rows(sql: str, **values: object) -> list[Any]:
    return list(op.get_bind().execute(sa.text(sql), values))


def _results_by_row(player_id: int) -> dict[tuple[object, ...], list[Any]]:
    """Latest first, by server, whether the row is a player's own record, period and opponent."""
    results: dict[tuple[object, ...], list[Any]] = defaultdict(list)
    for game in _rows(RESULTS, player=player_id):
        for guild_id in {EVERYWHERE, game.guild_id}:
            results[guild_id, True, "all", game.opponent].append(game)
        if game.in_season:
            ended = datetime.fromtimestamp(game.ended_at, UTC)
            for period in ("all", f"{ended:%Y-%m}", f"{ended:%G-W%V}"):
                results[game.guild_id, False, period, game.opponent].append(game)
    return results


def _recount(table: str, player_id: int, results: dict[tuple[object, ...], list[Any]]) -> None:
    """A row for any opponent also counts dailies, which stay as they are. So it moves by as much as its parts."""
    changes = []
    for row in _rows(
        f"SELECT * FROM {table} WHERE player_id = :player AND season IN ({LIFETIME}, {SEASON.format(table)})"
        " AND opponent NOT IN ('any', 'daily')",
        player=player_id,
    ):
        games = results[row.guild_id, row.season == LIFETIME, row.period, row.opponent]
        totals = _totals(row, [game for game in games if game.standard or table == "standings"])
        if totals is None:
            continue
        gains = {name: totals[name] - getattr(row, name) for name in SUMS[table]}
        if any(gains.values()):
            changes.append(row._asdict() | gains)
    if changes:
        update = (
            f"UPDATE {table} SET {', '.join(f'{name} = {name} + :{name}' for name in SUMS[table])}"
            " WHERE guild_id = :guild_id AND season = :season AND period = :period"
            " AND opponent IN ('any', :opponent) AND player_id = :player_id"
        )
        op.get_bind().execute(sa.text(update), changes)


def _totals(row: Any, games: list[Any]) -> Counter[str] | None:
    """A row counts the latest games, since an admin may have removed the earlier ones. None if some are missing."""
    wins = [game for game in games if game.won][: row.wins + row.practice_wins]
    losses = [game for game in games if not game.won][: row.losses]
    if (len(wins), len(losses)) != (row.wins + row.practice_wins, row.losses):
        return None
    ranked = [game for game in wins if row.season == LIFETIME or not _is_practice(game)]
    return Counter(
        wins=len(ranked),
        practice_wins=len(wins) - len(ranked),
        guesses=sum(game.guesses for game in wins + losses),
        hits=sum(game.hits for game in wins + losses),
        winning_guesses=sum(game.guesses for game in ranked),
    )


def _is_practice(win: Any) -> bool:
    """The rule as it was at this revision."""
    if win.hinted or win.against_recording or win.against_guest or win.origin_kind == "as_a_guest":
        return True
    if win.opponent == "duel" and win.hits < win.ship_cells and win.rivals_guesses < win.ship_cells:
        return True
    cells = win.height * win.cols
    if cells < 25 or 10 * win.ship_cells > 4 * cells:
        return True
    if win.spacing and 4 * (win.ship_cells + win.ships) > (win.height + 1) * (win.cols + 1):
        return True
    as_good = sum(
        comb(win.ship_cells, hits) * comb(cells - win.ship_cells, win.guesses - hits)
        for hits in range(win.hits, min(win.ship_cells, win.guesses) + 1)
    )
    return 20 * as_good >= comb(cells, win.guesses)
