"""No call sends more statements because more is stored."""

import pytest

from benchmarks.everything import measure
from benchmarks.large_host import Size

SMALL = Size(members=100, members_games=100, computer_games=60, duels=30, dailies=40)
LARGER = Size(members=1200, members_games=1200, computer_games=600, duels=300, dailies=400)
VOUCHED_FOR_BY_DISCORD = {"GET /api/discord", "GET /api/discord/back", "POST /api/activity"}


@pytest.fixture(scope="module")
def runs():
    return measure(SMALL), measure(LARGER)


@pytest.mark.slow
def test_no_count_of_statements_grows_with_the_data(runs):
    small, larger = runs
    counts = {name: (cost.statements, larger.costs[name].statements) for name, cost in small.costs.items()}
    assert {name: (few, many) for name, (few, many) in counts.items() if many > few} == {}


@pytest.mark.slow
def test_every_command_button_route_and_job_is_counted(runs):
    assert [run.not_reached for run in runs] == [VOUCHED_FOR_BY_DISCORD] * 2
