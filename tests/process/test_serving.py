"""Odd interactions, floods and passing faults. The bot outlives each, so one process serves every test here."""

import signal
from dataclasses import replace

import pytest
import pytest_asyncio

from bot.service.core.admission import MAX_IN_FLIGHT_PER_PLAYER
from tests.loopback.member import Member
from tests.loopback.process import BotProcess
from tests.loopback.server import Discord
from tests.process.support import ROOMY, fired, until, write_locked
from tests.support.migrated import migrated

pytestmark = [pytest.mark.slow, pytest.mark.asyncio(loop_scope="module")]


@pytest.fixture(scope="module")
def sqlite_url(tmp_path_factory):
    return f"sqlite:///{tmp_path_factory.mktemp('serving')}/games.db"


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def bot(sqlite_url):
    async with Discord() as discord, BotProcess(discord, DATABASE_URL=await migrated(sqlite_url)) as process:
        yield process


@pytest.fixture
def discord(bot):
    """Each test answers for the faults and the log lines of its own time."""
    bot.discord.faults.clear()
    (bot.folder / "bot.log").write_text("")
    yield bot.discord
    assert bot.discord.faults == []
    assert "Traceback" not in bot.log


async def test_a_reply_that_discord_drops_loses_nothing(discord, bot):
    ann = Member(discord, guild=None)
    for command in (ann.command("start"), ann.command("fire", target="b2")):
        discord.fail_callbacks = 1
        await discord.deliver(command)
        await until(lambda: not discord.fail_callbacks)
    assert "row 2, column 2" in (await ann.slash("board")).text
    assert "not delivered" in bot.log


async def test_an_unknown_button_gets_an_explanation(discord, bot):
    message = (await Member(discord).slash("help")).original
    message["components"] = [
        {"type": 1, "components": [{"type": 2, "style": 1, "label": "Old", "custom_id": "gone:1"}]}
    ]
    reply = await Member(discord).click(message, "Old")
    assert reply.ephemeral is True
    assert "do not know that button" in reply.text


@pytest.mark.installed
async def test_pictures_are_uploaded(discord, bot):
    ann = Member(discord)
    await ann.slash("settings", style="picture")
    (attachment,) = (await ann.slash("start")).original["attachments"]
    assert discord.files[attachment["id"]].startswith(b"\x89PNG")


async def test_an_admin_button_checks_the_permission_again(discord, bot):
    admin = Member(discord, admin=True)
    question = (await admin.slash("admin new-season")).original
    assert "Manage Server" in (await replace(admin, admin=False).click(question, "Start season")).text


async def test_a_thread_is_a_channel_of_its_own_and_needs_no_permission(discord, bot):
    ann = Member(discord)
    await ann.slash("start")
    in_thread = ann.elsewhere().command("start", opponent="solo") | {"app_permissions": "0"}
    metadata = {"archived": False, "auto_archive_duration": 60, "archive_timestamp": "2026-01-01T00:00:00+00:00"}
    in_thread["channel"] |= {"type": 11, "parent_id": ann.channel, "owner_id": ann.id, "thread_metadata": metadata}
    in_thread["channel"] |= {"message_count": 0, "member_count": 1}
    assert "Solo hunt" in (await ann.send(in_thread)).text


async def test_a_dropped_gateway_connection(discord, bot):
    ann = Member(discord)
    await ann.slash("start")
    for shot in (1, 2):
        dropped = discord.sockets[0]
        await discord.disconnect()
        await until(lambda dropped=dropped: discord.sockets.get(0, dropped) is not dropped)
        await ann.slash("fire", target=f"1,{shot}")
    assert await fired(ann) == 2


async def test_discord_answering_429_and_5xx(discord, bot):
    ann = Member(discord)
    await ann.slash("start")
    for shot, errors in enumerate(([429, 429], [500], [503]), 1):
        discord.callback_errors = errors
        assert f"row 1, column {shot}" in (await ann.slash("fire", target=f"1,{shot}")).text
    assert await fired(ann) == 3


async def test_the_file_locked_by_another_program(discord, bot, sqlite_url):
    ann = Member(discord)
    await ann.slash("start", public=True)
    with write_locked(sqlite_url):
        refused = await discord.deliver(ann.command("fire", target="1,1"))
        await until(lambda: "saved games" in refused.text)
        assert refused.messages[-1]["flags"] & 64
        assert await fired(ann) == 0
        patient = await discord.deliver(ann.command("fire", target="1,1"))
        await until(lambda: patient.loading)
    await patient.answered.wait()
    assert patient.ephemeral is False
    assert await fired(ann) == 1
    assert "locked" in bot.log


async def test_a_flooding_player_is_capped_and_others_are_served(discord, bot, sqlite_url):
    flooder, other = Member(discord), Member(discord)
    await flooder.slash("start", **ROOMY)
    with write_locked(sqlite_url):
        flood = [
            await discord.deliver(flooder.command("fire", target=f"{n // 20 + 1},{n % 20 + 1}")) for n in range(60)
        ]
        await until(lambda: sum("busy, try again" in reply.text for reply in flood) == 60 - MAX_IN_FLIGHT_PER_PLAYER)
        assert "/play" in (await other.slash("help")).text
    await until(lambda: all(reply.answered.is_set() for reply in flood))
    assert all(reply.ephemeral for reply in flood)
    assert await fired(flooder) == MAX_IN_FLIGHT_PER_PLAYER >= 20


@pytest.mark.parametrize("command", ["stats", "leaderboard", "admin export", "board"])
async def test_nobody_waits_behind_a_flood_of_reports_or_pictures(discord, bot, command):
    flooder, other = Member(discord, admin=True), Member(discord, admin=True)
    for player in (flooder, other):
        await player.slash("settings", style="picture")
        await player.slash("start")
    bot.process.send_signal(signal.SIGSTOP)  # So that everything arrives together, the flood first.
    flood = [await discord.deliver(flooder.command(command)) for _ in range(MAX_IN_FLIGHT_PER_PLAYER)]
    last_to_arrive = await discord.deliver(other.command(command))
    bot.process.send_signal(signal.SIGCONT)
    await last_to_arrive.answered.wait()
    assert sum(reply.answered.is_set() for reply in flood) < len(flood) / 2
    await until(lambda: all(reply.answered.is_set() for reply in flood))


async def test_no_interaction_ends_the_process(discord, bot):
    ann = Member(discord)
    for kind in (0, 2, 5, 11, 12, 13, 15, 16):  # Text, voice, news, threads, stage, forum and media.
        partial = ann.command("help") | {"channel": {"id": ann.channel, "type": kind}}
        assert "/play" in (await ann.send(partial)).text
    for damage in ({"member": {}}, {"data": None, "type": 3}, {"id": "not a number"}):
        await discord.deliver(ann.command("help") | damage)
    await until(lambda: bot.log.count("Skipped an event") == 3)
    assert "/play" in (await ann.slash("help")).text
    assert "token-" not in bot.log
