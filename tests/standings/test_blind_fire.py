"""A win that blind fire could match is practice, now and in a database from before that rule."""

from contextlib import aclosing
from fractions import Fraction
from itertools import combinations

import pytest
import sqlalchemy as sa

from bot.game.board.rules import Opponent, make_rules
from bot.game.standings.ranked import BLIND_CHANCE, blind_chance
from bot.render.standings.practice import practice_notes
from bot.service.service import open_service
from bot.service.standings.scoring import counts_in_standings, results_of
from db.core.engine import Database
from tests.standings.test_ranked import wins_table
from tests.storage.test_released_data import lobby_and_leagues, restored_in  # noqa: F401
from tests.support.games import (
    ANN,
    BOB,
    GUILD,
    STANDARD,
    query,
    ship_cells,
    solve,
    start_duel,
    water_cells,
    win,
)

TEN_BOATS = make_rules(5, 5, fleet="1,1,1,1,1,1,1,1,1,1", turns="salvo")
NOT_PARTIES = "SELECT id FROM games WHERE opponent <> 'party'"
TOTALS = "SELECT guild_id, season, period, opponent, player_id, wins, winning_guesses, guesses, hits FROM standings"
RANKED, PRACTICE = [("Ann", 1, 0)], [("Ann", 0, 1)]


@pytest.mark.parametrize(
    ("rules", "most_guesses"),
    [
        (STANDARD, 85),
        (make_rules(ships=3), 72),
        (make_rules(5, 7, fleet="four"), 29),
        (make_rules(5, 7, fleet="four", turns="streak"), 29),
    ],
)
async def test_one_guess_past_the_limit_is_practice(service, rules, most_guesses):
    await win(service, ANN, rules, misses=most_guesses - rules.fleet.cells)
    late = await win(service, BOB, rules, misses=most_guesses + 1 - rules.fleet.cells)
    assert await wins_table(service) == [("Ann", 1, 0), ("Bob", 0, 1)]
    assert "one time in twenty" in practice_notes(late)[0]


def test_the_chance_equals_a_count_of_every_way_to_fire():
    rules, ships = make_rules(3, 3, fleet="2,1"), {0, 1, 8}
    for guesses in range(10):
        scores = [len(ships.intersection(shots)) for shots in combinations(range(9), guesses)]
        for hits in set(scores):
            as_good = [score for score in scores if score >= hits]
            assert blind_chance(rules, guesses, hits) == Fraction(len(as_good), len(scores))


def test_firing_at_every_cell_is_never_better_than_blind():
    assert blind_chance(make_rules(25, 25), 625, 17) == 1 > BLIND_CHANCE


async def test_salvos_at_every_cell_are_practice(service):
    await service.games.start(ANN, TEN_BOATS, Opponent.SOLO)
    cells = await water_cells(service, ANN) + await ship_cells(service, ANN)
    for first in (0, 10, 20):
        await service.games.fire(ANN, " ".join(cells[first : first + 10]))
    assert await wins_table(service) == PRACTICE


async def test_a_fleet_that_fits_only_one_way_is_practice(service):
    rules = make_rules(5, 5, fleet="1,1,1,1,1,1,1,1,1", turns="salvo", spacing=True)
    await service.games.start(ANN, rules, Opponent.SOLO)
    await service.games.fire(ANN, "A1 A3 A5 C1 C3 C5 E1 E3 E5")
    assert await wins_table(service) == PRACTICE


async def test_the_russian_fleet_has_room_enough(service):
    await win(service, ANN, make_rules(fleet="russian"))
    assert await wins_table(service) == RANKED


@pytest.mark.parametrize(("hits", "table"), [(5, PRACTICE), (7, RANKED)])
async def test_a_duel_that_is_resigned_goes_by_the_winners_hits(service, hits, table):
    _, *order = await start_duel(service, ANN, BOB, STANDARD)
    for shot in range(STANDARD.fleet.cells):
        for player in order:
            cells = ship_cells if player is ANN and shot < hits else water_cells
            await service.games.fire(player, (await cells(service, player))[0])
    await service.games.resign(BOB)
    assert (await wins_table(service))[:1] == table


async def test_a_slow_daily_keeps_its_place(service):
    await solve(service, ANN, misses=80)
    assert await wins_table(service) == RANKED


async def test_the_upgrade_takes_the_blind_win_and_keeps_the_sensible_ones(lobby_and_leagues):  # noqa: F811
    service, _ = lobby_and_leagues
    solo = await query(
        service,
        f"SELECT name, wins, practice_wins FROM standings JOIN players ON id = player_id WHERE guild_id = {GUILD}"
        " AND season = 1 AND period = 'all' AND opponent = 'solo' ORDER BY name",
    )
    assert solo == [("Ann", 1, 0), ("Bob", 1, 0), ("Cat", 0, 1)]


async def test_after_the_upgrade_every_total_equals_a_recount(lobby_and_leagues):  # noqa: F811
    service, _ = lobby_and_leagues
    matches = [await service.store.load(game_id) for (game_id,) in await query(service, NOT_PARTIES)]
    results = [result for match in matches if counts_in_standings(match) for result in results_of(match)]
    for guild_id, season, period, opponent, player_id, *stored in await query(service, TOTALS):
        own = [
            result
            for result in results
            if result.player_id == player_id
            and guild_id in (0, result.guild_id)
            and period in ("all", *result.periods)
            and opponent in ("any", result.opponent)
        ]
        ranked = [result.guesses for result in own if result.won and (season == 0 or not result.is_practice)]
        guesses, hits = sum(result.guesses for result in own), sum(result.hits for result in own)
        assert stored == [len(ranked), sum(ranked), guesses, hits]


async def test_the_upgrade_leaves_a_past_season_as_it_ended(tmp_path, database_url, clock):
    clock.now = 1_773_427_341
    await restored_in("0013", tmp_path, database_url)
    first_season = f"{TOTALS} WHERE season = 1 ORDER BY 1, 2, 3, 4, 5"
    async with aclosing(Database(database_url)) as database, database.write() as connection:
        await connection.execute(sa.text(f"INSERT INTO seasons VALUES ({GUILD}, 2, {clock.now})"))
        before = [tuple(row) for row in await connection.execute(sa.text(first_season))]
    async with open_service(database_url, clock=clock) as service:
        assert await query(service, first_season) == before != []
