"""No call sends more statements because more is stored, except an export, which reads every game."""

import pytest

from benchmarks.everything import measure
from benchmarks.large_host import Size

SMALL = Size(members=100, members_games=100, computer_games=60, duels=30, dailies=40)
LARGER = Size(members=1200, members_games=1200, computer_games=600, duels=300, dailies=400)
EXPORTS = {"GET /api/export", "export"}
VOUCHED_FOR_BY_DISCORD = {"GET /api/discord", "GET /api/discord/back", "POST /api/activity"}


@pytest.fixture(scope="module")
def runs():
    return measure(SMALL), measure(LARGER)


@pytest.mark.slow
def test_no_count_of_statements_grows_with_the_data(runs):
    small, larger = runs
    counts = {name: (cost.statements, larger.costs[name].statements) for name, cost in small.costs.items()}
    assert {name for name, (few, many) in counts.items() if many > few} == EXPORTS


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(EXPORTS))
def test_an_export_takes_about_one_statement_for_a_game(runs, name):
    few, many = (run.costs[name].statements for run in runs)
    few_games, many_games = (size.computer_games + size.duels + size.dailies for size in (SMALL, LARGER))
    assert many - few <= 1.05 * (many_games - few_games)


@pytest.mark.slow
def test_every_command_button_route_and_job_is_counted(runs):
    assert [run.not_reached for run in runs] == [VOUCHED_FOR_BY_DISCORD] * 2
