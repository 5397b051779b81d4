import discord
import pytest
from simcord import ResponseMessage

from bot.chat.core.names import plain_name
from bot.chat.daily.recap_screens import recap_screen
from bot.service.daily.recaps import Recap
from db.core.errors import StorageError
from db.daily.records import Solver, Turnout
from db.standings.records import Ranked, Totals
from tests.support.chat import Seen
from tests.support.games import run_due, solve

MESSAGES = "/channels/*/messages"


def recaps(server, channel):
    stored = (server.env.backend.get_message(channel.id, message.id) for message in channel.history())
    return [Seen(ResponseMessage(server.env, message)) for message in stored if "yesterday" in message.content]


def sends(server):
    return [sent.json for sent in server.env.http_requests if sent.method == "POST" and sent.path.endswith("/messages")]


@pytest.fixture
async def news(server, admin, ann, clock):
    """A channel whose first recap is due."""
    channel = server.guild.create_text_channel("news")
    await admin.slash("admin setup", channel=channel)
    await solve(server.service, ann.actor._replace(name="@everyone"), misses=9)
    clock.advance(days=1)
    return channel


async def test_it_shows_changes_and_resets(server, admin):
    assert "I announce nothing" in (await admin.slash("admin setup")).text
    options = {"channel": server.channel, "hour": "9", "timezone": "new york", "style": "emoji", "standard-only": True}
    saved = await admin.slash("admin setup", **options)
    for said in (
        f"<#{server.channel.id}>",
        "09:00, next <t:1773234000:R>",
        "America/New York",
        "emoji",
        "only the standard",
    ):
        assert said in saved.text
    assert saved.private is True
    assert "⚠️" not in saved.text
    assert "no such time zone" in (await admin.slash("admin setup", timezone="Mars", style="picture")).text
    assert (await admin.slash("admin setup")).text.splitlines()[1:] == saved.text.splitlines()[1:]
    assert "no daily recap" in (await admin.slash("admin setup", hour="off")).text
    assert "as the UTC day ends, next" in (await admin.slash("admin setup", reset="hour")).text
    assert await admin.suggestions("admin setup", "timezone", "sao p") == ["America/Sao_Paulo"]


@pytest.mark.parametrize(
    ("denied", "said"), [("view_channel", "View Channel"), ("create_public_threads", "Create Public Threads")]
)
async def test_it_names_the_permission_that_is_missing(server, admin, denied, said):
    server.env.backend.guilds[server.guild.id].members[server.env.bot.user.id].role_ids.clear()
    overwrites = {server.env.bot.user: discord.PermissionOverwrite(**{denied: False})}
    channel = server.guild.create_text_channel("locked", overwrites=overwrites)
    (warning,) = [line for line in (await admin.slash("admin setup", channel=channel)).text.split("\n") if "⚠️" in line]
    assert said in warning
    assert f"<#{channel.id}>" in warning


async def test_the_role_hears_of_open_challenges_once_in_ten_minutes(server, admin, ann, bob, clock):
    role = server.guild.create_role("Sailors", mentionable=True)
    await admin.slash("admin setup", role=role)
    assert "I do not ping everyone" in (await admin.slash("admin setup", role=server.guild.default_role)).text
    pings = []
    for person, options, wait_s in ((ann, {"opponent": bob}, 0), (bob, {}, 599), (ann, {}, 1), (admin, {}, 0)):
        await person.slash("duel", **options)
        pings.append(sum(role.mention in message.content for message in server.channel.history()))
        clock.advance(wait_s)
    assert pings == [0, 1, 1, 2]


async def test_the_recap_pings_nobody_and_leads_to_todays_puzzle(server, news, bob):
    await run_due(server.service)
    (recap,), (sent,) = recaps(server, news), sends(server)
    for said in ("Battleship #70", "👑 **26 guesses**: @\u200beveryone", "Solved by 1 of 1. Par was", "streak: 1 day"):
        assert said in recap.text
    assert sent["allowed_mentions"] == {"parse": []}
    assert sent["enforce_nonce"] is True
    board = await bob.press(recap, "Play today's")
    assert board.private is True
    assert "2026-03-12" in board.text
    assert "yesterday" in recap.text


@pytest.mark.logs_errors
@pytest.mark.parametrize("arrived", [True, False])
async def test_an_attempt_that_outlasts_its_nonce_is_repeated_only_if_it_failed(
    server, news, ann, clock, monkeypatch, arrived
):
    send = discord.PartialMessageable.send

    async def hear_no_answer(channel, **message):
        await send(channel, **message if arrived else {"content": "Something else"})
        raise StorageError("cut off")

    with monkeypatch.context() as patched:
        patched.setattr(discord.PartialMessageable, "send", hear_no_answer)
        await run_due(server.service)
    clock.advance(3600)
    await run_due(server.service)
    assert len(recaps(server, news)) == 1


async def test_a_refused_recap_is_tried_again(server, news, clock):
    server.env.inject_error("POST", MESSAGES, status=403, code=50013)
    await run_due(server.service)
    assert recaps(server, news) == []
    clock.advance(10)
    await run_due(server.service)
    (recap,) = recaps(server, news)
    assert "#70" in recap.text


def test_the_fullest_recap_needs_no_embed():
    name = "_" * 32
    solvers = [Solver(name, 30 + place // 10) for place in range(100)]
    week = [Ranked(place, place, name, Totals(wins=9999)) for place in range(1, 11)]
    sent = recap_screen(Recap(20_500, 44, Turnout(9000, 8000), solvers, 400, week, standard_only=True)).to_send()
    named = sent["content"].count(plain_name(name)) - len(week)
    assert "embeds" not in sent
    assert named > 5
    assert f"and {8000 - named} more" in sent["content"]
