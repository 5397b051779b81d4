"""`battleship bots …`, beside a service that is running."""

import asyncio
import re

import pytest

from bot import cli
from bot.exits import Exit
from bot.service.bots.errors import UnknownToken
from tests.bots.support import placed_bot, play_boards
from tests.support.games import ANN
from tests.web.support import on_sqlite_alone

pytestmark = on_sqlite_alone()


@pytest.fixture
def bots(service, database_url, monkeypatch, tmp_path, capsys):
    """Runs a command, and returns what it printed: to the standard output, or if it fails as an error."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("BATTLESHIP_HOME", str(tmp_path))
    monkeypatch.setenv("DATABASE_URL", database_url)
    monkeypatch.setattr(cli, "borrow_system_certificates", lambda: None)

    def run(arguments, code):
        monkeypatch.setattr("sys.argv", ["battleship", "bots", *arguments])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        printed = capsys.readouterr()
        assert ending.value.code == code, printed.err
        return printed.err if code else printed.out.replace("\N{NO-BREAK SPACE}", " ")

    return lambda *arguments, code=0: asyncio.to_thread(run, arguments, code)


async def test_a_bot_is_made_given_a_new_token_revoked_and_deleted(bots, service):
    (first,) = (await bots("add", "Old Hunter")).splitlines()
    bot = await service.bots.with_token(first)
    await play_boards(service, bot, [40, 50])
    assert "'Old Hunter': version 1, 2 boards, 45.0 ± 5.0\n" in await bots("list")

    (second,) = (await bots("token", "old hunter")).splitlines()
    assert (await service.bots.with_token(second)).player == bot.player
    with pytest.raises(UnknownToken):
        await service.bots.with_token(first)

    await bots("revoke", "Old Hunter")
    assert ", no token" in await bots("list")
    with pytest.raises(UnknownToken):
        await service.bots.with_token(second)

    await bots("delete", "Old Hunter")
    assert await service.bots.of(None) == []


async def test_a_refusal_names_its_cause(bots, service):
    await service.bots.create(None, "Hunter")
    await service.bots.create(ANN, "Ann's")
    assert "a bot of that name already" in await bots("add", "hunter", code=Exit.BAD_INPUT)
    assert "at most 24 characters" in await bots("add", "x" * 25, code=Exit.BAD_INPUT)
    assert "0 of the 200 boards" in await bots("fresh-start", "Hunter", code=Exit.BAD_INPUT)
    assert 'no bot named "Ann\'s"' in await bots("token", "Ann's", code=Exit.BAD_INPUT)


async def test_the_list_has_the_id_to_ban_and_a_fresh_start_keeps_the_place(bots, service, clock):
    bot, _ = await placed_bot(service, clock, None)
    await bots("fresh-start", "Hunter")
    listed = await bots("list")
    assert "'Hunter': version 2, no boards\n" in listed
    assert re.search(rf"5\. 99\.\d ± 0\.\d  'Hunter \[bot]'  \(id {bot.player.id}\)", listed)
