"""Finding an opponent, recordings and shared hunts, through the API."""

import json

import pytest

from bot.game.match.match import TIME_TO_PLACE_S
from bot.game.match.states import Pace
from bot.service.lobby.searching import WAIT_S
from bot.web.core.site import Access
from bot.web.local import PAGES_ONLY
from tests.lobby.support import EVE, FAY, hunt, recorded
from tests.support.games import ANN, BOB, STANDARD, run_due, solve, win
from tests.web.support import eventually, heard, hidden_cells, on_sqlite_alone

pytestmark = on_sqlite_alone()


async def pass_time(service, clock, *steps_s):
    for step_s in steps_s:
        clock.advance(step_s)
        await run_due(service)
        await run_due(service, PAGES_ONLY)  # The clock of a duel that is played on the site alone.


async def heard_until(socket, is_wanted):
    while not is_wanted(content := await heard(socket)):
        pass
    return content


async def play_out(service, client, game):
    for cell in (await hidden_cells(service, game["id"]))[0]:
        await client.fire(game, cell)
        if (game := await client.get(f"games/{game['id']}"))["result"]:
            break
    return game


def shots_on(board):
    return len(board["misses"]) + sum(map(len, board["hits"]))


async def test_the_first_search_of_a_host_gives_a_board_against_the_computer(ann):
    game = await ann.post("lobby/search")
    assert game["yourTurn"]
    assert "computer" in game["title"].lower()


async def test_a_search_gives_a_recording_that_says_what_it_is_to_the_end(service, ann):
    await recorded(service, EVE)
    game = await ann.post("lobby/search")
    assert game["yourTurn"]
    assert "place" not in game["actions"]
    assert "is not here" in game["notes"][0]
    over = await play_out(service, ann, game)
    assert over["result"]["won"]
    assert over["result"]["lines"][0] == f"{over['title']}: {over['summary']}"
    for shown in (game, over):
        assert shown["title"].startswith("Recording of ")
        assert shown["summary"].startswith("from ")


async def test_a_second_tap_leads_to_the_same_duel_and_the_result_to_the_next(service, ann):
    game = await ann.post("lobby/search")
    assert (await ann.post("lobby/search"))["id"] == game["id"]
    assert (await ann.post("lobby/wait"))["gameId"] == game["id"]
    assert "find_another" in (await play_out(service, ann, game))["actions"]
    assert (await ann.post("lobby/search"))["id"] != game["id"]


async def test_whoever_waits_hears_of_the_duel_with_the_next_to_search(ann, bob):
    assert (await ann.post("lobby/wait"))["gameId"] is None
    async with ann.following("waiting") as socket:
        assert (await heard(socket))["waitingUntil"]
        game = await bob.post("lobby/search")
        (card,) = (await heard_until(socket, lambda inbox: inbox["games"]))["games"]
    assert game["status"] == "placing"
    assert card["id"] == game["id"]
    assert card["isFromLobby"] is True
    assert card["yourTurn"] is True


async def test_a_page_hears_that_its_wait_has_run_out(service, clock, ann):
    await ann.post("lobby/wait")
    async with ann.following("waiting") as socket:
        await heard(socket)
        await pass_time(service, clock, WAIT_S)
        assert await heard(socket) == {"boards": [], "games": [], "endings": [], "waitingUntil": None}


@pytest.mark.parametrize("leaving", ["close", "inbox", ""])
async def test_somebody_who_has_left_the_page_is_not_waiting(service, ann, bob, leaving):
    await ann.post("lobby/wait")
    async with ann.following("waiting") as socket:
        await heard(socket)
        await (socket.close() if leaving == "close" else socket.send_json({"topic": leaving}))
        await eventually(lambda: service.lobby.waiting(ANN.id), None)
    assert (await bob.post("lobby/search"))["status"] == "live"
    assert (await ann.get("inbox"))["games"] == []


async def test_a_live_rival_who_is_not_ready_gives_way_to_a_recording(service, clock, ann, bob):
    await recorded(service, EVE)
    await bob.post("lobby/wait")
    path = f"games/{(await ann.post('lobby/search'))['id']}"
    await ann.post(f"{path}/ready")
    await pass_time(service, clock, 61, 0)
    replacement = (await ann.get(path))["replacement"]
    assert (await ann.get(replacement["path"].replace("game", "games")))["title"].startswith("Recording of ")
    assert (await bob.get(path))["replacement"] is None


async def test_blocking_before_firing_ends_the_duel(service, ann):
    await recorded(service, EVE)
    path = f"games/{(await ann.post('lobby/search'))['id']}"
    await ann.post(f"{path}/block")
    assert (await ann.get(path))["result"]["headline"] == "This game ended without a result."
    assert "Recording" not in (await ann.post("lobby/search"))["title"]


@pytest.mark.parametrize("site_options", [{"access": Access.OPEN}])
async def test_nothing_tells_a_recordings_length_or_a_shot_before_its_time(service, ann, stranger):
    source = await recorded(service, EVE, misses=6)
    profile = f"profiles/{(await service.profiles.person(player_id=EVE.id)).handle}"
    game = await ann.post("lobby/search")
    path, water = f"games/{game['id']}", (await hidden_cells(service, game["id"]))[1]
    async with ann.following(f"game/{game['id']}") as socket:
        assert shots_on((await heard(socket))["own"]) == 0
        head_start = (await service.store.load(int(game["id"]))).game.first
        for fired, cell in enumerate(water[:3], 1):
            await ann.fire(game, cell)
            game = await heard_until(socket, lambda each, fired=fired: shots_on(each["target"]) == fired)
            assert shots_on(game["own"]) <= head_start + fired
            assert game == await ann.get(path)
    assert profile.partition("/")[2] not in json.dumps(game)
    assert str(source.id) not in json.dumps([game, await ann.get("home")])
    for client in (ann, stranger):
        assert (await client.get(f"{profile}/games"))["games"] == []
        for part in ("review", "review?seat=1", "heat/5", "heat/5?seat=1"):
            assert (await client.refusal(f"{path}/{part}", "GET"))[0] == 409


async def test_a_review_stops_where_the_duel_did(service, ann):
    await recorded(service, EVE, misses=6)
    over = await play_out(service, ann, await ann.post("lobby/search"))
    review = await ann.get(f"games/{over['id']}/review?seat=1")
    assert len(review["shots"]) == shots_on(over["own"]) <= 17
    beyond = [await ann.get(f"games/{over['id']}/heat/{volley}?seat=1") for volley in (18, 22, 99)]
    assert beyond == [beyond[0]] * 3


async def test_home_says_how_the_players_recordings_have_fared(service, sign_in):
    eve = await sign_in(EVE)
    await recorded(service, EVE)
    assert (await eve.get("home"))["recordings"] is None
    await recorded(service, FAY, misses=0)
    assert "recording" in (await eve.get("home"))["recordings"].lower()


async def test_a_shared_link_is_played_against_and_keeps_a_tally(service, ann, bob):
    path = f"games/{(await win(service, ANN, STANDARD, misses=4)).id}"
    assert (await bob.refusal(f"{path}/against/0"))[0] == 409
    await ann.post(f"{path}/share")
    untried = (await bob.get(path))["tally"]
    game = await bob.post(f"{path}/against/0")
    assert (await bob.post(f"{path}/against/0"))["id"] == game["id"]
    assert (await play_out(service, bob, game))["result"]["won"]
    tally = (await ann.get(path))["tally"]
    assert tally != untried
    assert "Bob" not in " ".join(tally)


async def test_a_shared_hunt_lets_a_visitor_into_a_site_for_the_invited_and_no_further(service, ann, stranger):
    won = await win(service, ANN, STANDARD, misses=4)
    body = {"sharedHunt": {"gameId": str(won.id), "seat": 0}}
    assert (await stranger.send("POST", "api/guest", body)).status == 409
    await ann.post(f"games/{won.id}/share")
    assert (await stranger.become_a_guest(**body)).status == 200
    assert (await stranger.post(f"games/{won.id}/against/0"))["yourTurn"]
    assert (await stranger.refusal("lobby/search"))[0] == 409


async def test_todays_daily_cannot_be_played_against(service, ann, bob):
    path = f"games/{(await solve(service, ANN)).id}"
    assert (await ann.get(path))["tally"] is None
    assert await bob.refusal(f"{path}/against/0") == (409, "That game cannot be played against.")


async def own_pace_duel(service):
    game_id = (await service.duels.challenge(ANN, STANDARD, 2 * 86_400, BOB.person, Pace.OWN)).view.id
    await service.duels.accept(BOB, game_id)
    return game_id


async def test_the_challengers_board_waits_for_a_rival_who_is_placing_and_opens_by_itself(service, clock, ann):
    async with ann.following(f"game/{await own_pace_duel(service)}") as socket:
        game = await heard(socket)
        assert not game["yourTurn"]
        assert "is placing their ships" in game["news"][0]["text"]
        await pass_time(service, clock, TIME_TO_PLACE_S)
        assert (await heard(socket))["yourTurn"]


async def test_an_unanswered_hunt_is_on_top_at_home_until_it_is_opened_and_can_be_reviewed(service, clock, ann):
    game_id = await own_pace_duel(service)
    await pass_time(service, clock, TIME_TO_PLACE_S)
    await hunt(service, ANN, game_id, misses=3)
    await pass_time(service, clock, 2 * 86_400, 86_400)
    (ending,) = (await ann.get("home"))["inbox"]["endings"]
    assert "ran out of time before firing" in ending["state"]
    async with ann.following(f"game/{game_id}") as socket:
        assert "20 guesses" in (await heard(socket))["result"]["lines"][1]
        await eventually(lambda: service.games.unseen_endings(ANN.id), [])
    assert len((await ann.get(f"games/{game_id}/review"))["shots"]) == 20


async def test_a_missed_live_invitation_is_played_at_their_own_pace_in_one_tap(service, clock, ann, bob):
    game_id = (await service.duels.challenge(ANN, STANDARD, invited=BOB.person)).view.id
    await bob.post(f"games/{game_id}/accept")
    await pass_time(service, clock, 15 * 60)
    assert "came to play while" in (await ann.get("inbox"))["endings"][0]["state"]
    game = await ann.post(f"games/{game_id}/own-pace")
    assert (await ann.post(f"games/{game_id}/own-pace"))["id"] == game["id"]
    assert [card["id"] for card in (await bob.get("inbox"))["games"]] == [game["id"]]
