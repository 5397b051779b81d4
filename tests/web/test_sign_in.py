import asyncio
import logging

from yarl import URL

from bot.service.accounts.sign_in import LINK_LIFE_S, MAX_LINKS, MAX_SESSIONS, SESSION_LIFE_S
from tests.support.games import ANN, BOB, query
from tests.web.support import Client, secret_in, served


async def status_at_home(client):
    return (await client.send("GET", "api/home")).status


async def test_a_link_works_once_even_when_opened_twice_at_once(service, stranger):
    link = await service.sign_in.new_link(ANN, game_id=1 << 62 | 1)
    assert URL(link).path == "/"
    assert URL(link).query_string == ""
    answers = sorted(await asyncio.gather(stranger.enter(link), stranger.enter(link)), key=lambda each: each.status)
    assert [await answer.json() for answer in answers] == [
        {"game": str(1 << 62 | 1)},
        {"error": "This link has been used, or has expired."},
    ]
    assert (await stranger.get("session"))["player"]["name"] == "Ann"


async def test_links_and_sessions_expire_and_are_then_deleted(service, clock, stranger, ann):
    late, timely = await service.sign_in.new_link(BOB), await service.sign_in.new_link(BOB)
    clock.advance(LINK_LIFE_S - 1)
    assert (await stranger.enter(timely)).status == 200
    clock.advance(1)
    assert (await stranger.enter(late)).status == 409
    clock.advance(SESSION_LIFE_S - LINK_LIFE_S)
    assert await status_at_home(ann) == 401
    assert await status_at_home(stranger) == 200
    await service.sign_in.new_link(BOB)
    assert await query(service, "SELECT kind FROM web_keys ORDER BY kind") == [("link",), ("session",)]


async def test_a_link_is_no_session_and_a_session_is_no_link(service, stranger, ann):
    name, _, session = ann.headers["Cookie"].partition("=")
    stranger.headers["Cookie"] = f"{name}={secret_in(await service.sign_in.new_link(ANN))}"
    assert await status_at_home(stranger) == 401
    assert (await stranger.enter(session)).status == 409


async def test_no_secret_is_stored_or_logged(service, stranger, caplog):
    caplog.set_level(logging.INFO)
    link = await service.sign_in.new_link(ANN)
    stored = await query(service, "SELECT * FROM web_keys")
    await stranger.enter(link)
    stored += await query(service, "SELECT * FROM web_keys")
    cookie = stranger.headers["Cookie"]
    assert (await stranger.send("GET", "api/home", Cookie=cookie + "x" * 9000)).status == 400
    malformed = await stranger.send("POST", "api/session", {"secret": [secret_in(link)]})
    for secret in (secret_in(link), cookie.partition("=")[2]):
        assert len(secret) >= 43
        assert secret not in repr(stored) + caplog.text + await malformed.text()


async def test_the_cookie_is_hidden_from_scripts_and_other_sites(service, stranger, http):
    (plain,) = (await stranger.enter(await service.sign_in.new_link(ANN))).cookies.values()
    assert plain["httponly"] is True
    assert plain["samesite"] == "Strict"
    assert plain["secure"] == ""
    async with served(service, public_url="https://play.example/") as behind_a_proxy:
        client = Client(behind_a_proxy, http)
        client.headers = {"Host": "play.example", "Origin": "https://play.example"}
        (secure,) = (await client.enter(await service.sign_in.new_link(ANN))).cookies.values()
    assert secure.key == "__Host-battleship"
    assert secure["secure"] is True
    assert secure["httponly"] is True


async def test_signing_out_ends_that_session_alone(sign_in, ann):
    tablet = await sign_in(ANN)
    await ann.post("sign-out")
    assert await status_at_home(ann) == 401
    assert await status_at_home(tablet) == 200


async def test_a_new_link_replaces_the_browsers_session_and_its_server(service, ann):
    old_cookie = ann.headers["Cookie"]
    await ann.enter(await service.sign_in.new_link(ANN._replace(guild_id=7 << 22)))
    assert (await ann.send("GET", "api/home", Cookie=old_cookie)).status == 401
    assert (await service.store.load(int((await ann.post("games"))["id"]))).guild_id == 7 << 22


async def test_forgetting_a_player_ends_their_sessions_and_links(service, stranger, ann, bob):
    link = await service.sign_in.new_link(ANN)
    await service.account.forget(ANN)
    assert await status_at_home(ann) == 401
    assert (await stranger.enter(link)).status == 409
    assert await query(service, "SELECT player_id FROM web_keys") == [(BOB.id,)]


async def test_a_player_holds_a_bounded_number_of_links_and_sessions(service, clock, sign_in, ann):
    for _ in range(MAX_SESSIONS):
        clock.advance(1)
        newest = await sign_in(ANN)
    for _ in range(MAX_LINKS + 1):
        await service.sign_in.new_link(ANN)
    counts = await query(service, "SELECT kind, count(*) FROM web_keys GROUP BY kind ORDER BY kind")
    assert counts == [("link", MAX_LINKS), ("session", MAX_SESSIONS)]
    assert await status_at_home(ann) == 401
    assert await status_at_home(newest) == 200
