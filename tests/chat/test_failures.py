import asyncio

import pytest

from bot.chat.core import delivery
from bot.chat.core.screen import Button
from bot.service.play.games import Games
from db.core.errors import StorageError
from tests.support.chat import Seen


@pytest.mark.logs_errors
@pytest.mark.parametrize("error", [RuntimeError("secret detail"), StorageError("secret detail")])
async def test_a_failure_gives_the_player_a_sentence_and_the_host_a_log_line(ann, monkeypatch, caplog, error):
    async def fail(*_):
        raise error

    await ann.slash("start", public=True)
    offer = await ann.slash("start")
    monkeypatch.setattr(Games, "show", fail)
    for seen in (await ann.slash("board"), await ann.press(offer, "Resume")):
        assert seen.private
        assert "/board" in seen.text
        assert "secret" not in seen.text
    assert [record.levelname for record in caplog.records if "failed" in record.message] == ["ERROR", "ERROR"]


async def test_a_rejected_reply_leaves_the_game_playable(server, ann):
    await ann.slash("start")
    server.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    assert "Nothing is lost" in (await ann.fire("3,4")).text
    assert "row 3, column 4" in (await ann.slash("board")).text


def slow_down(monkeypatch, method):
    original = getattr(Games, method)

    async def slow(*arguments, **options):
        await asyncio.sleep(0.15)
        return await original(*arguments, **options)

    monkeypatch.setattr(delivery, "DEFER_AFTER_S", 0.02)
    monkeypatch.setattr(delivery, "VISIBILITY_TIMEOUT_S", 10)
    monkeypatch.setattr(Games, method, slow)


@pytest.fixture
def slow_shots(monkeypatch):
    slow_down(monkeypatch, "fire")


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.usefixtures("slow_shots")
async def test_a_slow_reply_is_deferred_at_the_visibility_of_its_game(server, ann, public):
    await ann.slash("start", public=public)
    seen = await ann.fire("1,1")
    *_, reply = (request for request in server.env.http_requests if request.method != "DELETE")
    assert reply.path.endswith("/messages/@original")
    assert seen.private == (not public)
    assert seen.result.followups == []
    assert "You fired" in seen.text


@pytest.mark.usefixtures("slow_shots")
async def test_an_error_after_a_public_deferral_is_still_private(ann):
    await ann.slash("start", public=True)
    result = (await ann.fire("junk")).result
    assert result.response is None
    assert [(Seen(m).private, "Incorrect input" in m.content) for m in result.followups] == [(True, True)]


async def test_the_board_shows_a_win_whose_reply_was_rejected(server, ann, clock):
    await ann.slash("start", rows=1, cols=1, fleet="1", public=True)
    server.env.inject_error("POST", "/interactions/*", status=400, code=50035)
    await ann.fire("1,1")
    seen = await ann.slash("board")
    assert seen.private is True
    assert "You have won!" in seen.text
    clock.advance(days=1)
    assert (await ann.elsewhere().slash("board")).grids == []


@pytest.mark.logs_errors
async def test_a_screen_that_cannot_be_built_still_gets_an_answer(ann, monkeypatch):
    monkeypatch.setattr(Button, "payload", lambda _: 1 / 0)
    seen = await ann.slash("start", public=True)
    assert seen.private is True
    assert "Nothing is lost" in seen.text


@pytest.mark.parametrize("public", [False, True])
async def test_a_slow_tap_still_edits_its_board_and_a_slow_offer_keeps_its_buttons(ann, monkeypatch, public):
    board = await ann.press(await ann.slash("start", public=public), "A")
    for method in ("tap", "start"):
        slow_down(monkeypatch, method)
    await ann.press(board, "A1")
    assert "row 1, column 1" in board.text
    offer = await ann.slash("start", public=public)
    assert offer.private is True
    assert offer.buttons == ["Resume", "Resign and start"]
