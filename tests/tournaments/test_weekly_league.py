"""A league that runs itself, in a simulated server whose bot is killed now and then."""

import discord
import pytest

from tests.jobs.test_outages import host  # noqa: F401
from tests.lobby.support import hunt
from tests.support.chat import Person
from tests.support.games import run_due
from tests.tournaments.test_chat import posted

LINE = {"rows": 1, "cols": 8, "fleet": "1"}


def organiser(server, **permissions):
    role = server.guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True, **permissions))
    member = server.guild.add_member(server.env.create_user("staff"), roles=[role])
    return Person(server, member, server.channel, "Staff")


async def events(server):
    route = discord.http.Route("GET", "/guilds/{guild_id}/scheduled-events", guild_id=server.guild.id)
    return [event["name"] for event in await server.env.bot.http.request(route)]


def holders(server, role, people):
    members = server.env.backend.get_guild(server.guild.id).members
    return [person.name for person in people if role.id in members[person.member.id].role_ids]


async def pass_time(host, seconds):  # noqa: F811
    """With a kill in the middle."""
    host.clock.advance(seconds)
    await run_due(host.server.service)
    await host.restart()
    for _ in range(2):
        host.clock.advance(30)
        await run_due(host.server.service)


@pytest.mark.slow
async def test_a_weekly_league_of_twenty_runs_three_weeks_with_no_command_after_the_first(server, host, clock):  # noqa: F811
    staff, people = organiser(server, manage_roles=True), [server.join(f"Player {number}") for number in range(20)]
    crown = server.guild.create_role("Champion")  # A new role is the lowest.
    await staff.slash("tournament create", name="L", format="league", start="2h", repeat="weekly", role=crown, **LINE)
    for person in people:
        await person.press(posted(server)[0], "Join")

    divisions, champions = [], []
    for week in range(3):
        (league,) = await server.service.tournaments.listed(server.guild.id)
        await pass_time(host, 0)
        assert await events(server) == [f"L #{week + 1}"]
        for seconds_before in (900, 0):
            await pass_time(host, league.plan.starts_at - seconds_before - int(clock.now))
        service = server.service
        divisions.append({each.name: each.division for each in (await service.tournaments.read(league.id)).entrants})
        for number, person in enumerate(people):  # The week's own number is the only one who never misses.
            while snapshot := await service.entries.play(person.actor, league.id):
                await hunt(service, person.actor, snapshot.view.id, misses=0 if number == week else 2 + number % 5)
        await pass_time(host, 60)
        champions.append(holders(server, crown, people))

    assert champions == [["Player 0"], ["Player 1"], ["Player 2"]]
    assert divisions[0] != divisions[1] != divisions[2]
    assert all(sorted(week.values()) == [1] * 7 + [2] * 7 + [3] * 6 for week in divisions)
    texts = [message.text for message in posted(server)]
    for news in ("Champion: <@", "** starts <t:", "Your games in"):
        assert sum(news in text for text in texts) == 3, news


async def test_nobody_can_have_the_bot_promote_them(server):
    high, staff, low = (
        server.guild.create_role("High"),
        organiser(server, manage_roles=True),
        server.guild.create_role("Low"),
    )

    async def create(person, role):
        return (await person.slash("tournament create", name="A", format="league", role=role)).text

    assert "need the Manage Roles" in await create(server.join("Admin", admin=True), low)
    assert "below your own highest" in await create(staff, high)
    assert "cannot be given" in await create(staff, server.guild.default_role)
    assert await server.service.tournaments.listed(server.guild.id) == []


async def test_one_button_sets_up_the_week(server, admin):
    await admin.press(await admin.slash("admin setup"), "Run a weekly league and the daily recap here")
    (league,) = await server.service.tournaments.listed(server.guild.id)
    settings = await server.service.store.servers.settings(server.guild.id)
    assert (league.is_league, league.plan.repeat.every, settings.channel_id) == (True, "weekly", server.channel.id)
    assert posted(server)[0].buttons == ["Join", "Leave"]
