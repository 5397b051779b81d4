"""No hidden ship leaves the server, and nobody reaches a game that is not theirs."""

import re
from dataclasses import replace
from itertools import count
from random import Random

import pytest

from bot.game.board.chart import Chart
from bot.game.board.grid import cells_of, mask_of
from bot.game.board.rules import Opponent, Turns, make_rules
from bot.game.match.game import Game
from bot.game.placing.placement import random_layout
from bot.web.api import API
from tests.support.games import ANN, BOB, CAT, SMALL, query, start_duel, win
from tests.web.support import on_sqlite_alone

pytestmark = on_sqlite_alone()

OPEN_TO_ALL = re.compile(r"/api/(session|sign-out|form|live|discord.*|activity)")
FOR_WHOEVER_HAS_THE_LINK = re.compile(r"/api/(invitations/.*|games/[^/]*(/review|/heat/.*)?)")
ABOUT_ONE_ID = [route for route in API if "{id" in route.path]
OTHER_LEVELS = Opponent.SOLO, Opponent.EASY, Opponent.NORMAL, Opponent.HARD
HANDSHAKE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


async def ask(client, route, some_id, stamp="0", cells=(0,)):
    """A request that is well formed, so that only whose it is can be wrong."""
    path = re.sub(r"\{(?:volley|number|secret).*", "1", re.sub(r"\{id:.*?\}\}", str(some_id), route.path))[1:]
    path = re.sub(r"\{handle:.*?\}\}", str(some_id)[:18], path)
    path = re.sub(r"\{\w+:(\w+)\|[^/]*\}", r"\1", path)
    path = path.replace("{seat:[01]}", "0")
    bodies = {
        "fire": {"stamp": stamp, "cells": cells},
        "place": {"ships": [{"cell": 0, "vertical": False}, {"cell": 8, "vertical": False}]},
        "pick": {"round": 0, "cell": 0},
        "remove": {"key": "0"},
        "react": {"reaction": "good_game"},
        "block": {"seat": 0} if path.startswith("api/parties/") else {},
    }
    action = path.rpartition("/")[2]
    body = {"cell": None} if re.match("api/(puzzle|retry)/", path) else bodies.get(action, {})
    body = body if route.method == "POST" else None
    return await client.send(route.method, path, body, **(HANDSHAKE if action == "live" else {}))


async def test_every_route_needs_a_session(service, stranger):
    game_id = (await service.games.start(ANN, SMALL, Opponent.EASY)).view.id
    for route in (route for route in API if not OPEN_TO_ALL.fullmatch(route.path)):
        needs_a_link = route.method == "GET" and FOR_WHOEVER_HAS_THE_LINK.fullmatch(route.path)
        assert (await ask(stranger, route, game_id)).status == (409 if needs_a_link else 401), route.path


async def test_every_route_refuses_another_players_game(service, sign_in):
    others = [
        (await win(service, ANN, misses=2)).id,
        (await service.games.start(ANN, SMALL, Opponent.EASY)).view.id,
        (await start_duel(service))[0],
        (await service.duels.challenge(ANN, SMALL)).view.id,
        (await service.duels.challenge(BOB, SMALL, invited=ANN.person)).view.id,
        (await service.puzzles.open(ANN)).id,
    ]
    cat, before = await sign_in(CAT), await query(service, "SELECT id, version FROM games ORDER BY id")
    assert len(ABOUT_ONE_ID) >= 14
    for route in ABOUT_ONE_ID:
        for some_id in (*others, 1, 10**19 - 1):
            answer = await ask(cat, route, some_id)
            assert answer.status == 409, route.path
            assert list(await answer.json()) == ["error"], route.path
    assert await query(service, "SELECT id, version FROM games ORDER BY id") == before
    assert (await cat.get("inbox"))["games"] == []


async def test_every_route_that_changes_a_bot_refuses_another_players(service, sign_in):
    bots = [(await service.bots.create(owner, "Hunter")).bot for owner in (ANN, None)]
    owners_routes = [route for route in API if "{handle" in route.path and route.method == "POST"]
    cat, before = await sign_in(CAT), await query(service, "SELECT * FROM bots ORDER BY player_id")
    assert len(owners_routes) >= 5
    for route in (route for route in owners_routes if not route.path.endswith("/play")):
        for handle in (*(bot.player.handle for bot in bots), 1, 10**18 - 1):
            answer = await ask(cat, route, handle)
            assert (answer.status, await answer.json()) == (409, {"error": "There is no such bot."}), route.path
    assert await query(service, "SELECT * FROM bots ORDER BY player_id") == before


@pytest.mark.parametrize(
    "opponent",
    [Opponent.EXPERT, Opponent.DUEL, *(pytest.param(level, marks=pytest.mark.slow) for level in OTHER_LEVELS)],
)
@pytest.mark.slow
async def test_no_response_depends_on_where_the_unhit_ships_are(service, sign_in, opponent):
    """Twins take the same shots at two fleets that differ only where they have not fired, and are told the same."""
    rng, players = Random(opponent.value), count(5000)
    for turns in Turns:
        rules = make_rules(6, 6, fleet="3,2", turns=turns, spacing=rng.random() < 0.3)
        own, hidden, shots = random_layout(rules, rng), random_layout(rules, rng), rng.sample(range(36), 4)
        told = []
        for layout in (hidden, lookalike(rules, hidden, mask_of(shots), rng)):
            player, rival = (ANN._replace(id=next(players)) for _ in range(2))
            game_id = await rigged_game(service, player, rival, rules, opponent, (own, layout))
            told.append(await all_that_is_told(service, await sign_in(player), rival, game_id, shots))
        assert told[0] == told[1]
        assert any('"latest":[]' not in text and '"stamp"' in text for text in told[0]), "no shot was fired"


async def test_a_daily_that_is_given_up_keeps_its_fleet_hidden_until_tomorrow(ann, clock):
    game = await ann.fire(await ann.post("daily"), 0)
    given_up = await ann.post(f"games/{game['id']}/resign")
    for told in (given_up, await ann.post("daily"), (await ann.get(f"games/{game['id']}/review"))["game"]):
        assert told["target"]["ships"] == []
        assert told["proof"] is None
    assert (await ann.send("POST", f"api/games/{game['id']}/again")).status == 409
    clock.advance(days=1)
    assert len((await ann.get(f"games/{game['id']}"))["target"]["ships"]) == 5


def lookalike(rules, layout, fired, rng):
    candidates = (random_layout(rules, rng) for _ in range(50_000))
    seen = Chart.of(rules, layout, fired)
    return next(other for other in candidates if other != layout and Chart.of(rules, other, fired) == seen)


async def rigged_game(service, player, rival, rules, opponent, layouts):
    service.computer.rng.seed(1)
    if opponent is Opponent.DUEL:
        game_id, *_ = await start_duel(service, player, rival, rules)
    else:
        game_id = (await service.games.start(player, rules, opponent)).view.id
    own, hidden = layouts

    def rig(match):
        return replace(match, game=Game.set_up(rules, (match.game.layouts[0] and own, hidden), match.game.first))

    await service.store.revise(game_id, rig)
    return game_id


async def all_that_is_told(service, client, rival, game_id, shots):
    """By every route but those that end the game or have nothing to do with it, before each volley and after."""
    routes = [route for route in API if re.search(r"inbox|games/", route.path)]
    routes = [route for route in routes if not re.search(r"resign|again", route.path)]
    routes.sort(key=lambda route: route.path.endswith("fire"))
    told, shots = [], list(shots)
    while True:
        game = (await service.store.load(game_id)).game
        if game.turn == 1:
            await rival_fires(service, rival, game_id, game)
            continue
        size, stamp = game.volley_size(0), str(len(game.volleys))
        volley, shots = shots[:size], shots[size:]
        for route in routes:
            answer = await ask(client, route, game_id, stamp, volley)
            # The hash is of the fleet and a secret salt, so it says nothing until the salt is shown.
            told.append(re.sub(r"\b[0-9a-f]{64}\b", "hash", await answer.text()).replace(str(game_id), "id"))
        if not volley:
            return told


async def rival_fires(service, rival, game_id, game):
    cells = tuple(cells_of(game.charts[1].untried)[-game.volley_size(1) :])
    await service.games.fire_cells(rival, game_id, str(len(game.volleys)), cells)
