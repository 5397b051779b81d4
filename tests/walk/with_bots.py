"""What people do with bots on the site, and what their bots do through the API."""

import json

from bot.game.board.grid import cells_of, union
from tests.walk.on_the_site import open_the_site, press_on, request
from tests.web.support import Client

BOARDS_FOR_A_PLACE = 2  # In place of 200, so that a walk gets that far.
MANAGING = {"token": 2, "fresh-start": 2, "revoke": 1, "delete": 0.5}


async def make_or_manage_a_bot(world, browser):
    await open_the_site(world, browser)
    own = await world.service.bots.of(browser.player_id) if browser.player_id else []
    if own and world.rng.random() < 0.6:
        await request(world, browser, f"bots/{world.rng.choice(own).player.handle}/{world.pick(MANAGING)}", {})
    else:
        await request(world, browser, "bots", {"name": world.rng.choice(["R2", "HAL", ""])})


async def play_a_bot(world, browser):
    await open_the_site(world, browser)
    await request(world, browser, "bots")
    if bots := [rung.who for rung in await world.service.ladder.rungs(None) if rung.version]:
        handle = world.rng.choice(bots).handle
        await request(world, browser, f"bots/{handle}")
        await press_on(world, browser, await request(world, browser, f"bots/{handle}/play", {}, just_offered=True))


async def export(world, browser):
    await open_the_site(world, browser)
    client = Client(world.rng.choice(world.addresses), world.http)
    response = await client.send("GET", "api/export", Host="localhost", Origin=None, **browser.headers)
    assert response.status == (200 if browser.player_id else 401)
    if browser.player_id:
        games = [json.loads(line) for line in (await response.text()).splitlines()]
        assert all(game["is_over"] for game in games), "An export has a live game"
        # A party's players have seen each other, even if one has left since.
        world.shown.append((browser.player_id, json.dumps([game for game in games if game["kind"] != "party"])))


async def run_a_bot(world, _rows):
    """With any token that has ever been shown, so also with those that no longer work."""
    if not world.tokens:
        world.tokens.append((await world.service.bots.create(None, "The host's")).token)
    token = world.pick_recent(world.tokens)

    async def post(route, body):
        client = Client(world.rng.choice(world.addresses), world.http)
        response = await client.send("POST", f"api/v1/{route}", body, Host="localhost", Authorization=f"Bearer {token}")
        world.tell("a bot", f"POST {route} -> {response.status}")
        assert response.status in (200, 401, 403)
        return await response.json()

    for game in (await post("games", {"open": BOARDS_FOR_A_PLACE})).get("games", [])[: world.rng.choice([1, 2])]:
        fleet = union((await world.service.store.load(int(game["id"]))).game.layouts[1])
        shots = [{"game": game["id"], "row": cell // 10 + 1, "column": cell % 10 + 1} for cell in cells_of(fleet)]
        assert (await post("shots", {"shots": shots}))["shots"][-1]["is_over"], "A bot's shots are lost"
    return set()
