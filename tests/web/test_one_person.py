"""A guest and the account that they sign in to are one person, and each person has one name."""

from functools import partial

import pytest
from playwright.async_api import expect

from bot.chat.core.names import plain_name
from bot.service.accounts.guests import guest_named
from bot.service.core.digests import lobby_digest
from bot.service.lobby.admission import digest_of
from bot.service.play.seating import MAX_LIVE_GAMES
from bot.web.core.site import Access
from db.accounts.usage_marks import add_usage_mark, times_marked
from db.lobby.safety import store_block, store_report
from db.lobby.tables import offers
from db.standings.records import HOST
from db.training.solvers import SolverRow, store_solver
from tests.support.games import ANN, BOB, query, run_due
from tests.web.browser import PHONE, button, link
from tests.web.support import hidden_cells, secret_in
from tests.web.test_guests import accept, duel_with_a_guest, invitation

SCOTLAND = "\U0001f3f4\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"


@pytest.fixture
def site_options():
    return {"access": Access.OPEN}


@pytest.fixture
def become(service, clock):
    """Signs a guest in, and lets the hour pass after which the guest is erased."""

    async def signed_in(client, actor):
        assert (await client.enter(await service.sign_in.new_link(actor))).status == 200
        clock.advance(3600)
        await run_due(service)

    return signed_in


async def player_of(client):
    return (await client.get("session"))["player"]


async def id_of(client):
    return int((await player_of(client))["id"])


async def block(service, player_id, blocked_id):
    digest = await digest_of(service.store, blocked_id)
    await service.store.save_side_effects([partial(store_block, player_id=player_id, digest=digest)])


async def test_blocks_by_a_guest_and_against_them_go_with_them(service, ann, guest, become):
    gil = await guest("Gil")
    await block(service, await id_of(gil), ANN.id)
    await block(service, ANN.id, await id_of(gil))
    await become(gil, BOB)
    of_ann, of_bob = [await digest_of(service.store, actor.id) for actor in (ANN, BOB)]
    assert set(await query(service, "SELECT player_id, digest FROM blocks")) == {(BOB.id, of_ann), (ANN.id, of_bob)}


async def test_a_block_that_both_have_is_one_and_nobody_blocks_themselves(service, ann, bob, guest, become):
    gil = await guest("Gil")
    gil_id = await id_of(gil)
    for pair in ((ANN.id, gil_id), (ANN.id, BOB.id), (gil_id, BOB.id), (BOB.id, gil_id)):
        await block(service, *pair)
    await become(gil, BOB)
    assert await query(service, "SELECT player_id FROM blocks") == [(ANN.id,)]


async def test_reports_by_a_guest_and_about_them_go_with_them(service, ann, guest, become):
    gil, path = await duel_with_a_guest(ann, guest)
    gil_id, report = (
        await id_of(gil),
        partial(store_report, game_id=int(secret_in(path)), reason="name", created_at=2**40),
    )
    both = [
        partial(report, reporter_id=gil_id, player_id=ANN.id),
        partial(report, reporter_id=ANN.id, player_id=gil_id),
    ]
    await service.store.save_side_effects(both)
    await become(gil, BOB)
    assert set(await query(service, "SELECT reporter_id, player_id FROM reports")) == {
        (BOB.id, ANN.id),
        (ANN.id, BOB.id),
    }


async def test_signing_in_lifts_no_ban_and_no_lock_out(service, guest, become):
    gil = await guest("Gil")
    gil_id = await id_of(gil)
    await service.safety.ban(gil_id)
    async with service.store.writing() as connection:
        await add_usage_mark(connection, await lobby_digest(connection, gil_id), 2**40)
    await become(gil, BOB)
    async with service.store.database.read() as connection:
        assert await times_marked(connection, await lobby_digest(connection, BOB.id)) == 1
    assert await service.store.servers.is_banned(HOST, BOB.id)


@pytest.mark.parametrize(
    ("own", "merged"),
    [(None, (1700, 9)), (SolverRow(1400, 300, 1, 0, 0), (1700, 10)), (SolverRow(1200, 60, 50, 20, 0), (1200, 59))],
)
async def test_the_surer_puzzle_rating_stays_and_the_tries_add_up(service, bob, guest, become, own, merged):
    gil = await guest("Gil")
    gil_id = await id_of(gil)
    async with service.store.writing() as connection:
        await store_solver(connection, gil_id, SolverRow(1700, 120, 9, 7, 2))
        if own:
            await store_solver(connection, BOB.id, own)
    await become(gil, BOB)
    assert await query(service, "SELECT points, tries FROM solvers") == [merged]


@pytest.mark.parametrize(("own", "kept"), [("auto", "de"), ("fr", "fr")])
async def test_a_guests_language_stays_unless_the_account_has_chosen_one(bob, guest, become, own, kept):
    gil = await guest("Gil")
    await bob.post("settings", language=own)
    await gil.post("settings", language="de")
    await become(gil, BOB)
    assert (await gil.get("session"))["language"] == kept


async def test_a_link_that_a_guest_sent_works_after_they_sign_in(ann, guest, become):
    gil = await guest("Gil")
    game_id, sent = await invitation(gil, pace="own")
    await become(gil, BOB)
    assert (await accept(ann, sent))["id"] == game_id


async def test_a_guest_who_signs_in_no_longer_waits_in_the_lobby(service, guest):
    gil = await guest("Gil")
    offer = {"serial": 1, "digest": "", "rating": 1500, "expires_at": 2**40, "channel_id": 0}
    gil_id = await id_of(gil)
    async with service.store.writing() as connection:
        await connection.execute(offers.insert().values(player_id=gil_id, **offer))
    await gil.enter(await service.sign_in.new_link(BOB))
    assert await query(service, "SELECT player_id FROM offers") == []


async def test_a_finished_game_against_oneself_counts_as_neither(service, ann, guest, become):
    await duel_with_a_guest(ann, guest)
    totals = "SELECT player_id, opponent, wins, losses, guesses, hits, streak FROM standings WHERE player_id = {}"
    before = set(await query(service, totals.format(ANN.id)))
    gil, path = await duel_with_a_guest(ann, guest)
    await become(gil, ANN)
    assert set(await query(service, totals.format(ANN.id))) == before
    game = await ann.get(path)
    assert game["status"] == "void"
    assert "Both sides were the same player" in str(game)


async def test_an_unfinished_game_against_oneself_ends_without_a_result(service, ann, guest, become):
    game_id, sent = await invitation(ann, pace="own")
    gil = await guest("Gil", sent)
    await accept(gil, sent)
    for player in (ann, gil):
        await player.post(f"games/{game_id}/ready")
    for player in (ann, gil):
        await player.fire(await player.get(f"games/{game_id}"), 0)
    await become(gil, ANN)
    assert (await ann.get(f"games/{game_id}"))["status"] == "void"
    assert await query(service, "SELECT * FROM standings") == []


@pytest.fixture
async def guest_with_a_recording(service, guest):
    """The guest has sunk a fleet, and shared that game. Returns the guest and the game's id."""
    gil = await guest("Gil")
    game = await gil.post("games", opponent="solo")
    await sink_the_fleet(service, gil, game)
    await gil.post(f"games/{game['id']}/share")
    return gil, int(game["id"])


async def sink_the_fleet(service, client, game):
    for cell in (await hidden_cells(service, game["id"]))[0]:
        game = await client.fire(game, cell)


async def test_a_win_against_ones_own_recording_counts_as_neither(service, bob, guest_with_a_recording, become):
    gil, game_id = guest_with_a_recording
    duel = await bob.post(f"games/{game_id}/against/0")
    await sink_the_fleet(service, bob, duel)
    assert (await bob.get(f"games/{duel['id']}"))["status"] == "finished"
    await become(gil, BOB)
    assert (await bob.get(f"games/{duel['id']}"))["status"] == "void"
    assert await query(service, "SELECT owner_id, outcome FROM recorded_duels") == [(BOB.id, "no result")]
    assert await query(service, "SELECT wins, losses FROM standings WHERE guild_id = 0 AND opponent = 'any'") == [
        (1, 0)
    ]


@pytest.mark.parametrize("path", ["duels", "parties"])
async def test_a_link_works_however_many_are_made_after_it(clock, ann, bob, path):
    game_id, sent = await invitation(ann, path)
    for _ in range(6):
        clock.advance(1)
        await ann.post(f"games/{game_id}/invite")
    assert (await accept(bob, sent))["id"] == game_id


async def test_one_link_too_many_is_refused(monkeypatch, ann):
    monkeypatch.setattr("bot.service.duels.invitations.LINKS_PER_GAME", 1)
    game_id, _ = await invitation(ann)
    assert "Send one of those" in (await ann.refusal(f"games/{game_id}/invite"))[1]


async def test_names_in_a_party_differ(ann, guest):
    party_id, sent = await invitation(ann, "parties")
    for name in ("Sam", "sam", "Sam (2)", "Bot 1", "A\u200dnn"):
        await accept(await guest(name, sent), sent)
    party = await ann.post(f"parties/{party_id}/add-computer")
    names = [player["name"].strip("\u2068\u2069") for player in party["players"]]
    assert names == ["Ann", "Sam", "sam (2)", "Sam (2) (2)", "Bot 1 (2)", "A\u200dnn (2)", "Bot 1"]


@pytest.mark.parametrize("typed", ["Ann", "ann", "A\u200dnn"])
async def test_a_guest_cannot_take_the_hosts_name_in_a_duel(service, ann, guest, typed):
    game_id, sent = await invitation(ann)
    await accept(await guest(typed, sent), sent)
    view = (await service.games.read(ANN, int(game_id))).view
    assert [seat.name for seat in view.seats] == ["Ann", f"{typed} (2)"]


@pytest.mark.parametrize("typed", ["", "\u3164", "\u200d", "\u2800 \ufe0f"])
async def test_a_guest_without_a_visible_name_has_one_alias(guest, typed):
    gil = await guest(typed)
    name = (await player_of(gil))["name"]
    assert (await gil.post("settings"))["nameLine"] == f"Strangers know you as {name}."


@pytest.mark.parametrize("name", [f"Mo {SCOTLAND}", "\u0639\u0644\u06cc\u200c\u0631\u0636\u0627"])
async def test_a_name_is_kept_on_the_page_and_in_discord(guest, name):
    party = await (await guest(name)).post("parties")
    assert name in party["players"][0]["name"]
    assert name in plain_name(name)


async def test_a_guest_changes_their_name_and_a_member_cannot(ann, guest):
    gil = await guest()
    party = await gil.post("parties")
    await gil.post("settings", name="Gil")
    assert "Gil" in (await gil.get(f"games/{party['id']}"))["players"][0]["name"]
    assert (await gil.refusal("settings", name="x" * 25))[1].endswith("a name has at most 24 characters.")
    assert (await ann.refusal("settings", name="Anna"))[1] == "Only a guest can change their name here."


@pytest.mark.slow
async def test_a_visitor_names_themselves_when_they_gather_a_party(address, open_page):
    page = await open_page(f"{address}party", PHONE)
    await page.get_by_label("Your name, if you like").fill("Gil")
    await button(page, "Gather a party").tap()
    await expect(page.locator(".players")).to_contain_text("Gil")
    await page.goto(f"{address}settings")
    await page.get_by_label("Your name").fill("Gillian")
    await button(page, "Change name").tap()
    await expect(page.get_by_text("Your name is changed.")).to_be_visible()


@pytest.mark.slow
async def test_signing_in_from_an_invitation_leads_back_to_it(service, ann, open_page):
    _, sent = await invitation(ann)
    page, way_back = await open_page("about:blank", PHONE), await service.sign_in.new_link(BOB)

    async def with_an_application(route):
        response = await route.fetch()
        await route.fulfill(response=response, json=await response.json() | {"applicationId": "1"})

    await page.route("**/api/session", with_an_application, times=1)
    await page.route("**/api/discord", lambda route: route.fulfill(status=303, headers={"Location": way_back}))
    await page.goto(sent)
    await link(page, "Sign in with Discord").tap()
    await expect(link(page, "Sign in with Discord")).to_be_hidden()
    await expect(page.get_by_role("heading", level=1)).to_contain_text("challenges you")
    assert page.url == sent


@pytest.mark.parametrize("own", [MAX_LIVE_GAMES - 2, MAX_LIVE_GAMES])
async def test_the_games_that_a_guest_brings_go_on_and_count_towards_the_limit(service, bob, guest, become, own):
    gil = await guest("Gil")
    for player in [gil] * 2 + [bob] * own:
        await player.post("games", opponent="easy")
    await become(gil, BOB)
    assert len((await service.store.profile(BOB.id)).live) == own + 2
    assert "as many live games as are allowed" in (await bob.refusal("games", opponent="easy"))[1]


async def test_a_guests_unfinished_daily_is_resumed_after_signing_in(service, clock):
    guest = guest_named("Sam", None)
    session = await service.sign_in.admit(guest)
    begun = (await service.daily.play(guest)).view
    link = await service.sign_in.new_link(ANN)
    await service.sign_in.enter(link.rpartition("/")[2], session)
    clock.advance(days=1)
    assert (await service.daily.play(ANN)).view.id == begun.id
