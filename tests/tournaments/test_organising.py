"""Zones, roles and the server's list of events. The clock says 11 March 2026; summer time starts on the 29th."""

from datetime import datetime
from types import SimpleNamespace
from zoneinfo import ZoneInfo

import discord
import pytest

from bot.game.tournaments.plan import Format, weekly_league
from bot.game.tournaments.tournament import Tournament
from bot.service.tournaments.rows import new_row, tournament_from
from tests.jobs.test_outages import host  # noqa: F401
from tests.support.chat import Person
from tests.support.games import run_due

HOUR, DAY = 3600, 86_400
every_format = pytest.mark.parametrize("format", [each.value for each in Format])


async def plan_of(server):
    (tournament,) = await server.service.tournaments.listed(server.guild.id)
    return tournament.plan


def local(at, zone):
    return f"{datetime.fromtimestamp(at, ZoneInfo(zone)):%a %H:%M}"


async def in_april(server, zone="Europe/London"):
    return local((await plan_of(server)).repeat.next_after(server.service.store.now() + 25 * DAY), zone)


@every_format
async def test_a_series_keeps_the_zone_that_its_start_named(server, admin, format):
    await admin.slash("tournament create", name="A", format=format, start="Friday 18:00 in London", repeat="weekly")
    assert await in_april(server) == "Fri 18:00"
    assert "keeps its time" not in (await admin.slash("admin setup", timezone="Tokyo")).text
    assert await in_april(server) == "Fri 18:00"


async def test_a_picked_suggestion_keeps_the_zone_that_was_typed(server, admin):
    (picked,) = await admin.suggestions("tournament create", "start", "Friday 18:00 in London")
    await admin.slash("tournament create", name="A", format="race", start=picked, repeat="weekly")
    assert await in_april(server) == "Fri 18:00"


async def test_a_picked_suggestion_that_was_typed_with_no_zone_is_on_the_servers_clock(server, admin):
    (picked,) = await admin.suggestions("tournament create", "start", "Friday 18:00")
    await admin.slash("tournament create", name="A", format="race", start=picked, repeat="weekly")
    await admin.slash("admin setup", timezone="London")
    assert await in_april(server) == "Fri 18:00"


async def test_an_edit_takes_the_zone_of_a_new_start_and_otherwise_keeps_it(server, admin):
    await admin.slash("tournament create", name="A", format="race", start="2h")
    await admin.slash("tournament edit", start="Friday 18:00 in London", repeat="daily")
    await admin.slash("tournament edit", repeat="weekly")
    assert await in_april(server) == "Fri 18:00"
    await admin.slash("tournament edit", start="Saturday 20:00 in Sydney")
    assert await in_april(server, "Australia/Sydney") == "Sat 20:00"


@every_format
async def test_a_series_on_the_servers_clock_follows_its_zone(server, admin, format):
    await admin.slash("tournament create", name="A", format=format, start="Friday 18:00", repeat="weekly")
    reply = await admin.slash("admin setup", timezone="Paris")
    starts_at = (await plan_of(server)).starts_at
    assert local(starts_at, "Europe/Paris") == "Fri 18:00"
    assert f"**A** keeps its time of day in the new time zone. It next starts <t:{starts_at}:F>" in reply.text
    assert await in_april(server, "Europe/Paris") == "Fri 18:00"


async def test_the_weekly_league_follows_the_zone_without_skipping_a_week(server, admin, ann, clock):
    await admin.press(await admin.slash("admin setup"), "Run a weekly league and the daily recap here")
    clock.advance((await plan_of(server)).starts_at - clock.now)
    await run_due(server.service)
    began_at = (await plan_of(server)).starts_at
    await admin.slash("admin setup", timezone="Tokyo")
    clock.advance((await plan_of(server)).ends_at - clock.now)
    await run_due(server.service)
    assert (await plan_of(server)).starts_at == began_at + 7 * DAY - 9 * HOUR


def test_a_series_of_an_earlier_release_still_loads():
    row = new_row(Tournament(1, 2, 3, weekly_league("A", "Europe/Paris", 0)))
    row |= {"message_id": None, "event_id": None}
    row["repeat"] = {"every": "weekly", "zone": "Europe/Paris", "first_at": 100, "due_at": 100, "empty": 0}
    assert tournament_from(row).plan.repeat.next_after(100) == 100 + 7 * DAY


@every_format
async def test_a_channels_manage_permissions_does_not_choose_a_role(server, format):
    staff = server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    crown = server.guild.create_role("Champion")  # A new role is the lowest.
    member = server.guild.add_member(server.env.create_user("staff"), roles=[staff])
    channel = server.guild.create_text_channel(
        "own", overwrites={staff: discord.PermissionOverwrite(manage_roles=True)}
    )
    reply = await Person(server, member, channel, "Staff").slash(
        "tournament create", name="A", format=format, role=crown
    )
    assert "need the Manage Roles" in reply.text


def seconds(iso):
    return int(datetime.fromisoformat(iso).timestamp())


@pytest.fixture
def events(server, clock, monkeypatch):
    """Returns the listed starts and ends. It adds Discord's rules about their times, which simcord lacks."""
    stored, client = server.env.backend.get_guild(server.guild.id).scheduled_events, type(server.env.bot.http)
    request = client.request

    def refusal(code):
        return discord.HTTPException(SimpleNamespace(status=400, reason="Bad Request"), {"code": code, "message": ""})

    async def with_discords_rules(http, route, **options):
        if "/scheduled-events" in route.url and (body := options.get("json")):
            start = body.get("scheduled_start_time")
            event = stored.get(int(route.url.rpartition("/")[2])) if route.method == "PATCH" else None
            if event and seconds(event.scheduled_start_time if start else event.scheduled_end_time) <= clock.now:
                raise refusal(180000)
            if start and seconds(start) <= clock.now:
                raise refusal(50035)
        return await request(http, route, **options)

    monkeypatch.setattr(client, "request", with_discords_rules)
    return lambda: [(seconds(each.scheduled_start_time), seconds(each.scheduled_end_time)) for each in stored.values()]


async def listed_in_two_hours(server, admin, format):
    await admin.slash("tournament create", name="A", format=format, start="2h")
    (tournament,) = await server.service.tournaments.listed(server.guild.id)
    for name in ("One", "Two"):
        await server.service.entries.join(server.join(name).actor, tournament.id)
    await run_due(server.service)


@every_format
async def test_the_list_shows_an_early_start(server, admin, events, clock, format):
    await listed_in_two_hours(server, admin, format)
    await admin.slash("tournament start")
    await run_due(server.service)
    assert [start for start, _end in events()] == [int(clock.now) + 60]


@every_format
async def test_an_event_that_has_begun_is_replaced_when_an_edit_postpones_it(server, admin, events, clock, format):
    await listed_in_two_hours(server, admin, format)
    clock.advance(2 * HOUR)
    await admin.slash("tournament edit", start="3h")
    await run_due(server.service)
    assert [start for start, _end in events()] == [int(clock.now) + 3 * HOUR]


@every_format
async def test_the_list_shows_a_start_that_an_outage_postponed(server, admin, host, events, clock, format):  # noqa: F811
    await listed_in_two_hours(server, admin, format)
    clock.advance(5 * HOUR)
    await host.restart()
    await host.wait(20)
    ((start, _end),) = events()
    assert start == pytest.approx((await plan_of(server)).starts_at, abs=60)


async def test_the_list_shows_a_deadline_that_an_outage_postponed(server, admin, host, events, clock):  # noqa: F811
    await listed_in_two_hours(server, admin, "race")
    clock.advance(2 * HOUR)
    await run_due(server.service)
    before = await plan_of(server)
    clock.advance(5 * HOUR)
    await host.restart()
    await host.wait(20)
    after = await plan_of(server)
    assert after.ends_at > before.ends_at
    assert events() == [(before.starts_at, after.ends_at)]
