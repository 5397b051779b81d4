"""A league that runs itself, in a simulated server whose bot is killed now and then."""

import discord
import pytest

from bot.game.tournaments.league import tier_of
from tests.jobs.test_outages import host  # noqa: F401
from tests.lobby.support import hunt
from tests.support.chat import Person
from tests.support.games import run_due
from tests.tournaments.test_chat import posted

LINE = {"rows": 1, "cols": 8, "fleet": "1"}
BOARDS, DAY_S = 2, 86400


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


async def play(person, league, misses, boards=BOARDS):
    service = person.server.service
    for _ in range(boards):
        board = await service.entries.play(person.actor, league.id)
        await hunt(service, person.actor, board.view.id, misses)


def pinged(server, seen):
    return set(server.env.backend.get_message(server.channel.id, seen.message.id).mention_user_ids)


def ids_of(people):
    return {person.member.id for person in people}


@pytest.mark.slow
async def test_a_weekly_league_of_forty_runs_four_weeks_on_no_command_and_its_best_newcomer_wins(server, host, clock):  # noqa: F811
    staff, regulars = organiser(server, manage_roles=True), [server.join(f"Player {number}") for number in range(40)]
    crown, newcomer = server.guild.create_role("Champion"), server.join("Newcomer")  # A new role is the lowest.
    options = {"format": "league", "start": "2h", "repeat": "weekly", "boards": BOARDS, "role": crown}
    await staff.slash("tournament create", name="L", **options, **LINE)
    for person in regulars:
        await person.press(posted(server)[0], "Join")

    everybody, tiers, finished, seen_before = [*regulars, newcomer], [], [], 0
    for week in range(4):
        (league,) = await server.service.tournaments.listed(server.guild.id)
        await pass_time(host, 0)
        assert await events(server) == [f"L #{week + 1}"]
        await pass_time(host, league.plan.starts_at - int(clock.now))
        league = await server.service.tournaments.read(league.id)
        assert {each.player_id for each in league.players if each.division} >= ids_of(regulars)
        (standing,) = [each for each in posted(server) if each.message.id == league.message_id]

        absentees, (leaver, slow, last_minute, *keen) = regulars[-3:], regulars[:-3]
        for number, person in enumerate(keen):
            await play(person, league, misses=1 + number % 5)
        for person in (leaver, slow):
            await play(person, league, misses=2, boards=1)
        question = await leaver.press(await leaver.slash("games"), "Leave 1")
        await leaver.press(question, "Leave the tournament")

        await pass_time(host, 3 * DAY_S)
        latecomers = [server.join(f"Late {week}.{number}") for number in range(4)]
        for person in latecomers:
            await person.press(standing, "Play")
            await play(person, league, misses=3)
        if week:
            await newcomer.press(standing, "Play")
            await play(newcomer, league, misses=0)

        await pass_time(host, league.plan.reminder_at - int(clock.now))
        await play(last_minute, league, misses=4)
        await pass_time(host, league.plan.ends_at - int(clock.now))

        ended = await server.service.tournaments.read(league.id)
        # The next edition's standing is posted as this one ends, and counts for its own week.
        (following,) = await server.service.tournaments.listed(server.guild.id)
        messages = [each for each in posted(server) if each.message.id != following.message_id][seen_before:]
        seen_before += len(messages)
        everybody += latecomers
        assert len(messages) == 3  # The standing, the reminder and the result.
        assert [pinged(server, each) for each in messages] == [
            set(),
            ids_of([*absentees, slow, last_minute]),
            {ended.champion.player_id},
        ]
        assert len(ended.players) >= 40
        carried_on = (await server.service.tournaments.read(following.id)).players
        assert not {each.player_id for each in carried_on} & ids_of([*absentees, leaver])
        assert all(len(ended.table(division)) <= 16 for division in range(1, ended.divisions + 1))
        assert all(winner.name in messages[-1].text for winner in ended.division_winners()[1:])
        assert holders(server, crown, everybody) == [ended.champion.name]
        if week:
            tiers.append(tier_of(ended.entrant_of(newcomer.actor.id).division))
        finished.append(ended)
        regulars = [*latecomers, *keen, slow, last_minute]

    assert tiers == [2, 1, 1]
    assert [each.champion.name for each in finished[2:]] == ["Newcomer", "Newcomer"]
    for each in finished:
        assert (await server.service.tournaments.read(each.id)).entrants == each.entrants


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
    assert league.is_league is True
    assert league.plan.repeat.every == "weekly"
    assert settings.channel_id == server.channel.id
    assert posted(server)[0].buttons == ["Join", "Leave"]
