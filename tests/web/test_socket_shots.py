"""Volleys that come over a tab's socket."""

import asyncio

import pytest

from bot.service.core import admission
from bot.web.live import tab
from tests.web.support import heard

UNFIRED = {"unfired": True}


@pytest.fixture
async def game(ann):
    return await ann.post("games", opponent="solo")


async def answer_to_a_shot(socket, game, cell=0):
    await socket.send_json({"stamp": game["stamp"], "cells": [cell]})
    return await socket.receive_json(timeout=20)


async def end_sessions_unannounced(service):
    async with service.store.database.write() as connection:
        await connection.exec_driver_sql("DELETE FROM web_keys")


async def test_a_shot_is_answered_with_the_stored_game_and_its_repeat_is_handed_back(ann, game):
    async with ann.following(f"game/{game['id']}") as socket:
        await heard(socket)
        answer = await answer_to_a_shot(socket, game)
        assert await answer_to_a_shot(socket, game, cell=1) == UNFIRED
    assert answer["content"]["target"]["latest"] == [0]
    assert answer["content"] == await ann.get(f"games/{game['id']}")


async def test_nobody_else_can_fire(bob, stranger, game):
    for client in (bob, stranger):
        async with client.following(f"game/{game['id']}") as socket:
            await heard(socket)
            assert await answer_to_a_shot(socket, game) == UNFIRED


async def test_a_tab_that_has_left_the_game_fires_nothing(ann, game):
    async with ann.following(f"game/{game['id']}") as socket:
        await heard(socket)
        await socket.send_json({"topic": ""})
        assert await answer_to_a_shot(socket, game) == UNFIRED


async def test_a_shot_needs_a_session_that_still_holds(service, ann, game):
    async with ann.following(f"game/{game['id']}") as socket:
        await heard(socket)
        await end_sessions_unannounced(service)
        assert await answer_to_a_shot(socket, game) == UNFIRED


async def test_a_shot_needs_room_like_any_request(ann, game, monkeypatch):
    async with ann.following(f"game/{game['id']}") as socket:
        await heard(socket)
        monkeypatch.setattr(admission, "MAX_IN_FLIGHT", 0)
        assert await answer_to_a_shot(socket, game) == UNFIRED


async def test_a_quiet_socket_pulses_until_its_session_is_found_to_have_ended(service, ann, monkeypatch):
    monkeypatch.setattr(tab, "PULSE_S", 0.01)
    async with ann.socket() as socket, asyncio.timeout(20):
        assert await socket.receive_json() == {}
        await end_sessions_unannounced(service)
        async for _ in socket:
            pass
        assert socket.close_code == tab.SIGNED_OUT
