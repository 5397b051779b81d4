from datetime import UTC, datetime

import pytest

from bot.game.errors import IncorrectInput
from bot.game.parsing.zone_text import parse_timezone
from bot.game.standings.ranked import TOO_LUCKY_GUESSES
from bot.service.core.periods import DAY_S
from bot.service.daily.recap_times import recap_due_at
from bot.service.daily.recaps import RECAP
from bot.service.servers.settings import ServerSettings
from tests.support.games import ANN, BOB, CAT, GUILD, STANDARD, run_due, solve, water_cells, win

HONEST_MISSES = TOO_LUCKY_GUESSES + 1 - STANDARD.fleet.cells


def listen(service, posted):
    async def post(_settings, recap, _tried_at):
        posted.append(recap)

    service.scheduler.handle(RECAP, lambda job: service.recaps.post_latest(int(job.key), post))


@pytest.fixture
async def posted(service):
    recaps = []
    listen(service, recaps)
    await service.admin.set_up(GUILD, {"channel_id": 5})
    return recaps


async def give_up(service, actor):
    await service.daily.play(actor)
    await service.games.fire(actor, (await water_cells(service, actor))[0])
    await service.games.resign(actor)


async def test_it_crowns_the_best_honest_solver_once_in_any_process(service, second_service, clock, posted):
    listen(second_service, posted)
    await solve(service, ANN, HONEST_MISSES - 1)
    await service.admin.new_season(CAT, GUILD, 1)
    await solve(service, BOB, HONEST_MISSES)
    await give_up(service, CAT)
    clock.advance(12 * 3600 - 1)
    await run_due(service)
    assert posted == []
    clock.advance(1)
    await run_due(service)
    await second_service.admin.set_up(GUILD, {"hour": 1})
    clock.advance(3600)
    await run_due(second_service)
    (recap,) = posted
    assert recap.solvers == [("Bob", 23)]
    assert recap.turnout == (3, 2, 1)
    assert recap.streak == 1
    assert recap.week == []


async def test_streaks_outages_quiet_days_and_mondays(service, clock, posted):
    async def next_day(*, up=True):
        posted.clear()
        clock.advance(days=1)
        if up:
            await run_due(service)
        return [(recap.streak, [row.name for row in recap.week]) for recap in posted]

    await solve(service, ANN)
    assert await next_day() == [(1, [])]
    await solve(service, ANN)
    await next_day(up=False)
    await solve(service, BOB)
    assert await next_day() == [(3, [])]
    assert await next_day() == []
    for _ in range(3):
        await win(service, CAT, STANDARD)
    assert await next_day() == [(0, ["Cat", "Ann", "Bob"])]


async def test_a_long_streak_is_counted_in_as_few_statements_as_a_short_one(service, clock, posted, statements):
    counts = []
    for days in (2, 5):  # Neither ends a week.
        for _ in range(days):
            await solve(service, ANN)
            clock.advance(days=1)
        statements.clear()
        await run_due(service)
        counts.append(len([sql for sql in statements if "FROM standings" in sql]))
    assert [recap.streak for recap in posted] == [2, 7]
    assert counts[0] == counts[1]


async def test_banned_players_and_servers_that_want_none_get_none(service, clock, posted):
    await solve(service, ANN)
    await service.admin.ban(CAT, GUILD, ANN.id)
    for guild_id, changes in ((8, {"hour": 0}), (9, {"channel_id": 5}), (9, {"recap": False})):
        await service.admin.set_up(guild_id, changes)
    await give_up(service, BOB._replace(guild_id=8))
    await give_up(service, CAT._replace(guild_id=9))
    clock.advance(days=1)
    await run_due(service)
    assert posted == []


async def test_moving_the_hour_back_loses_no_day(service, clock, posted):
    await service.admin.set_up(GUILD, {"hour": 20})
    await give_up(service, ANN)
    clock.advance(days=1)
    await service.admin.set_up(GUILD, {"hour": 8})
    await run_due(service)
    assert [(recap.turnout, recap.streak) for recap in posted] == [((1, 0, 0), 0)]


@pytest.mark.parametrize("zone", ["UTC", "America/New_York", "Asia/Kathmandu", "Pacific/Kiritimati", "Europe/London"])
def test_every_day_of_a_year_gets_its_recap_before_the_next_ends(zone):
    for hour in (0, 1, 2, 19, 23):
        settings = ServerSettings(hour=hour, timezone=zone)
        for day in range(20_454, 20_454 + 365):
            assert (day + 1) * DAY_S <= recap_due_at(settings, day) < (day + 2) * DAY_S


@pytest.mark.parametrize(
    ("day", "zone", "due"),
    [
        ("2026-03-06", "America/New_York", "2026-03-07 14:00"),
        ("2026-03-07", "America/New_York", "2026-03-08 13:00"),
        ("2026-03-07", "Pacific/Auckland", "2026-03-08 20:00"),
    ],
)
def test_the_hour_is_the_servers_own(day, zone, due):
    number = int(datetime.fromisoformat(day).replace(tzinfo=UTC).timestamp()) // DAY_S
    due_at = recap_due_at(ServerSettings(hour=9, timezone=zone), number)
    assert f"{datetime.fromtimestamp(due_at, UTC):%Y-%m-%d %H:%M}" == due


def test_a_time_zone_is_a_name_or_a_city():
    assert {parse_timezone(typed) for typed in ("new york", "America/New York", '"AMERICA/NEW_YORK"')} == {
        "America/New_York"
    }
    for typed in ("", "Atlantis", "../../etc"):
        with pytest.raises(IncorrectInput, match="no such time zone"):
            parse_timezone(typed)
