"""Invitations, and what guests may do on a site that is not open."""

from tests.support.games import BOB, query, run_due
from tests.web.support import secret_in


async def invitation(client, path="duels", **terms):
    game = await client.post(path, **terms)
    return game["id"], (await client.post(f"games/{game['id']}/invite"))["link"]


async def accept(client, link):
    return await client.post(f"invitations/{secret_in(link)}")


async def duel_with_a_guest(ann, guest):
    """The guest resigns after a shot each. Returns the guest and the duel's path."""
    game_id, link = await invitation(ann)
    gil, path = await guest("Gil", link), f"games/{game_id}"
    await accept(gil, link)
    game = [await player.post(f"{path}/ready") for player in (ann, gil)][-1]
    for player in (gil, ann) if game["yourTurn"] else (ann, gil):
        game = await player.fire(game, 0)
    await gil.post(f"{path}/resign")
    return gil, path


async def test_a_preview_does_not_spend_a_link_and_the_first_to_accept_does(ann, guest, stranger):
    game_id, link = await invitation(ann)
    preview = await (await stranger.http.get(link)).text()
    assert '<meta property="og:title" content="\u2068Ann\u2069 challenges you to Battleship">' in preview
    gil, hal = await guest("<b>Gil</b>", link), await guest("Hal", link)
    assert [(await accept(gil, link))["status"] for _ in range(2)] == ["placing"] * 2
    assert (await ann.get(f"games/{game_id}"))["title"] == "Duel with \u2068<b>Gil</b>\u2069"
    assert (await hal.refusal(f"invitations/{secret_in(link)}"))[1] == "This challenge has already been accepted."
    assert (await stranger.become_a_guest("Ivy", link)).status == 409


async def test_a_guest_is_unrated_can_rematch_and_cannot_wander(service, ann, guest, stranger):
    gil, path = await duel_with_a_guest(ann, guest)
    assert await query(service, "SELECT * FROM ratings") == []
    again = await gil.post(f"{path}/again")
    assert (await ann.get(path))["isRematchOffered"]
    assert (await ann.post(f"{path}/again"))["id"] == again["id"]
    for method, place in (("POST", "lobby/search"), ("POST", "duels"), ("POST", "daily"), ("GET", "leaderboard")):
        assert (await gil.refusal(place, method))[0] == 409
    assert (await stranger.become_a_guest("Uninvited")).status == 401


async def test_a_guest_who_signs_in_keeps_their_games(service, clock, ann, guest):
    gil, path = await duel_with_a_guest(ann, guest)
    await gil.enter(await service.sign_in.new_link(BOB))
    clock.advance(3600)
    await run_due(service)
    assert [game["path"] for game in (await gil.get("profiles/me/games"))["games"]] == [path.replace("games", "game")]
    assert await query(service, "SELECT name FROM players ORDER BY name") == [("Ann",), ("Bob",)]


async def test_a_guest_erases_themselves_or_expires_when_unused(service, clock, ann, guest):
    (leaver, path), (returner, _), (_absentee, _) = [await duel_with_a_guest(ann, guest) for _ in range(3)]
    await leaver.post("forget-me")
    assert "Anonymous" in (await ann.get(path))["title"]
    for _ in range(2):
        clock.advance(days=20)
        assert (await returner.get("session"))["player"]["isGuest"]
        await run_due(service)
    assert await query(service, "SELECT count(*) FROM players WHERE kind = 'guest'") == [(1,)]


async def test_a_guest_joins_a_party_and_sees_only_their_own_ships(service, ann, guest):
    party_id, link = await invitation(ann, "parties")
    gil = await guest("Gil", link)
    assert (await accept(gil, link))["actions"] == ["leave", "react", "start"]
    await ann.post(f"parties/{party_id}/add-computer")
    await ann.post(f"parties/{party_id}/start")
    before = await gil.get(f"games/{party_id}")
    assert [bool(cells) for cells in before["sea"]["ships"]] == [False] * 3 + [True] * 3 + [False] * 3

    await ann.post(f"parties/{party_id}/pick", round=0, cell=before["sea"]["ships"][3][0])
    after = await gil.get(f"games/{party_id}")
    assert {key for key in after if after[key] != before[key]} == {"version", "players"}
    assert [player["doing"] for player in after["players"]] == ["picked", "picking", "picked"]
