"""What the page says stays true when something else changes."""

import asyncio

from tests.party.support import started
from tests.support.games import ANN, BOB, CAT, run_due, start_duel
from tests.web.support import heard, on_sqlite_alone

pytestmark = on_sqlite_alone()


async def test_a_withdrawn_rematch_leaves_the_open_page(service, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.service.live.watchers.POLL_S", 1000)  # A new tab's first poll redraws it anyway.
    duel, *order = await start_duel(service)
    for player in order:
        await service.games.fire(player, "A1")
    await bob.post(f"games/{duel}/resign")
    async with ann.following(f"game/{duel}") as socket:  # Seeing the result redraws it once more.
        await heard(socket)
    await ann.get(f"games/{duel}")
    rematch = await bob.post(f"games/{duel}/again")
    async with ann.following(f"game/{duel}") as socket, asyncio.timeout(5):
        assert (await heard(socket))["isRematchOffered"]
        await bob.post(f"games/{rematch['id']}/decline")
        while (game := await heard(socket))["isRematchOffered"]:
            pass
    assert game == await ann.get(f"games/{duel}")


async def test_a_party_that_was_called_off_is_no_longer_offered(service, ann):
    party_id = await started(service)
    for player in (ANN, BOB, CAT):
        await service.parties.leave(player, party_id)
    next_party = (await service.parties.again(BOB, party_id)).view
    assert (await ann.get(f"games/{party_id}"))["isRematchOffered"]
    await service.parties.leave(BOB, next_party.id)
    assert not (await ann.get(f"games/{party_id}"))["isRematchOffered"]


async def test_a_party_in_which_nobody_picked_says_so(service, clock, ann):
    party_id = await started(service)
    for _ in range(3):
        clock.advance(30)
        await run_due(service)
    assert "Nobody picked in three rounds" in str(await ann.get(f"games/{party_id}"))


async def test_home_names_an_unfinished_daily_of_an_earlier_day(service, clock, ann):
    await service.daily.play(ANN)
    await service.games.fire(ANN, "A1")
    clock.advance(days=1)
    assert "Daily board 2026-03-11 is unfinished" in str(await ann.get("home"))


async def test_an_idempotency_key_must_be_ascii(ann):
    answer = await ann.send("POST", "api/games", {}, **{"Idempotency-Key": "é"})
    assert answer.status == 400
    assert (await answer.json())["error"] == "Idempotency-Key must be ASCII."
