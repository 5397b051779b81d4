import discord
import pytest
from simcord import ResponseMessage
from simcord.backend.errors import SetupError

from tests.support.chat import Person, Seen
from tests.support.games import run_due
from tests.tournaments.support import field_of

TINY = {"rows": 2, "cols": 2, "fleet": "1"}


def posted(server, channel=None):
    channel = channel or server.channel
    messages = channel.history(viewer=server.guild.owner)
    return [Seen(ResponseMessage(server.env, server.env.backend.get_message(channel.id, each.id))) for each in messages]


async def a_moment(server, clock, seconds=5):
    for wait_s in (seconds, 5):
        clock.advance(wait_s)
        await run_due(server.service)


async def test_a_knockout_from_its_message_through_a_thread_to_a_title(server, clock, admin, ann, bob):
    await admin.slash("tournament create", name="**Cup** @everyone", format="knockout", start="10m", **TINY)
    (message,) = posted(server)
    for person in (ann, bob, admin):
        assert (await person.press(message, "Join")).private
    await admin.press(message, "Leave")
    await a_moment(server, clock)
    assert "Ann, Bob" in message.text
    assert "Admin" not in message.text
    assert "@everyone" not in message.text

    await a_moment(server, clock, 600)
    assert "Ann against Bob" in message.text
    assert len(message.message.attachments) == 1
    (thread,) = server.channel.threads
    _, board, *notices = posted(server, thread)
    assert thread.name == "Final: Ann against Bob"
    assert "Final" in board.text
    assert len(notices) == 2
    assert "you are playing Ann" in (await bob.press(message, "My standing")).text

    first = Person(server, ann.member, thread, "Ann")
    for person in (ann, bob):
        await person.press(board, "Ready")
    assert "My standing" in (await first.sink_everything()).buttons
    await a_moment(server, clock)
    assert "Champion: **Ann**" in message.text
    assert f"Champion: <@{ann.actor.id}>" in posted(server)[-1].text
    assert "1 tournament title: \\*\\*Cup" in (await ann.slash("stats")).text


async def test_each_race_board_leads_to_the_next_and_says_where_the_player_stands(server, clock, admin, ann):
    await admin.slash("tournament create", name="Dash", format="race", boards=2, **TINY)
    (race,) = await server.service.tournaments.listed(server.guild.id)
    for rival in field_of(11):
        await server.service.entries.join(rival, race.id)
    await admin.slash("tournament start")
    table = await ann.press(await ann.slash("play"), "Tournaments")
    assert "Player 11" not in table.text
    assert "Player 11" in (await ann.press(table, "Next")).text

    board = await ann.press(posted(server)[-1], "Play")
    assert board.private is True
    assert "board 1 of 2" in board.text
    assert "Hint" not in board.buttons
    end = await ann.sink_everything()
    assert "Your place: 1 of 12 (average 1.0 · 1/2)" in end.text
    assert "board 2 of 2" in (await ann.press(end, "Next board")).text
    end = await ann.press(await ann.slash("exit"), "Yes, resign")
    assert "counts as 4 guesses" in end.text
    assert "every board" in end.text
    assert end.buttons == ["Hash", "My standing"]
    await a_moment(server, clock, 86_400)
    assert "1\\. Ann · 5 guesses" in posted(server)[0].text
    assert posted(server)[0].buttons == ["My standing"]


async def test_who_may_organise_and_where(server, admin, ann):
    with pytest.raises(SetupError, match="not visible"):
        await ann.slash("tournament show")
    (registered,) = (each for each in await server.env.bot.tree.fetch_commands() if each.name == "tournament")
    server.guild.set_command_permissions(registered, {server.guild.default_role: True})
    for command, options in (("create", {"name": "A", "format": "race"}), ("start", {}), ("cancel", {})):
        assert "Manage Events" in (await ann.slash(f"tournament {command}", **options)).text
    assert "Manage Events" in (await ann.slash("tournament drop", user=admin)).text

    gag = {server.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    gag[admin.member] = discord.PermissionOverwrite(send_messages=True)
    closed = Person(server, admin.member, server.guild.create_text_channel("closed", overwrites=gag), "Admin")
    assert "cannot post in this channel" in (await closed.slash("tournament create", name="A", format="race")).text
    assert "no tournament yet" in (await ann.slash("tournament show")).text

    role = server.guild.create_role("Host", permissions=discord.Permissions(manage_events=True))
    host = Person(server, server.guild.add_member(server.env.create_user("host"), roles=[role]), server.channel, "")
    for name in "AB":
        await host.slash("tournament create", name=name, format="race")
    assert "B or A" in (await host.slash("tournament cancel")).text
    assert "A" in [
        each["label"]
        for each in (await ann.slash("tournament show")).message.components[-1]["components"][0]["options"]
    ]
    await host.press(await host.slash("tournament cancel", name="a"), "Yes, cancel it")
    assert await ann.suggestions("tournament cancel", "name", "") == ["B"]


async def test_a_threads_name_keeps_no_direction_mark_and_its_board_names_no_coin(server, clock, admin, ann):
    odd = server.join("Bob\u202e")
    await admin.slash("tournament create", name="Cup", format="knockout", **TINY)
    for person in (ann, odd):
        await person.press(posted(server)[0], "Join")
    await admin.slash("tournament start")
    await a_moment(server, clock)
    (thread,) = server.channel.threads
    board = posted(server, thread)[1]
    for person in (ann, odd):
        await person.press(board, "Ready")
    assert thread.name == "Final: Ann against Bob"
    assert "Ann starts." in board.text
    assert "coin" not in board.text


async def test_in_a_thread_no_pairing_tries_to_make_another(server, clock, admin, ann, bob):
    await admin.slash("tournament create", name="Cup", format="knockout", **TINY)
    for person in (ann, bob):
        await person.press(posted(server)[0], "Join")
    server.env.backend.get_channel(server.channel.id).type = discord.ChannelType.voice.value
    await admin.slash("tournament start")
    await a_moment(server, clock)
    assert not [each for each in server.env.http_requests if each.method == "DELETE" or each.path.endswith("/threads")]
    assert any("Ready" in seen.buttons for seen in posted(server))
