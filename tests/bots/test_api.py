"""The API, over HTTP."""

import asyncio
from collections import Counter
from contextlib import ExitStack
from unittest.mock import AsyncMock

import pytest

from bot.game.board.rules import Opponent
from bot.service.core import admission
from bot.web.core import request
from bot.web.core.discord_api import DiscordApi
from bot.web.live.tab import SIGNED_OUT
from bot.web.v1 import operations, routes
from bot.web.v1.errors import STATUSES
from db.core.errors import StorageError
from tests.bots.api import Api, aim, aims_at_the_fleet
from tests.bots.support import placed_bot
from tests.support.games import ANN, SMALL
from tests.web.conftest import address, http, sign_in, site_options  # noqa: F401
from tests.web.support import heard, served

ON_BOTH = pytest.mark.parametrize("database_url", ["sqlite", "postgres"], indirect=True)


@pytest.fixture
def database_url(request):
    """SQLite, unless a test asks for another."""
    return request.getfixturevalue(f"{getattr(request, 'param', 'sqlite')}_url")


@pytest.fixture
def new_api(service, address, http):  # noqa: F811
    async def new(name):
        made = await service.bots.create(ANN, name)
        api = Api(address, http, made.token)
        api.bot = made.bot
        return api

    return new


@pytest.fixture
async def api(new_api):
    return await new_api("Hunter")


async def assert_refused(response, code, cause):
    error = await response.json()
    assert error["code"] == code
    assert cause in error["message"]
    assert response.status == STATUSES[code]


def limit(monkeypatch, module, name, most):
    monkeypatch.setattr(module, name, getattr(module, name)._replace(most=most))


@ON_BOTH
async def test_a_bot_plays_a_game_and_finds_it_everywhere(api, service):
    (game_id,) = await api.begin()
    aims = await aims_at_the_fleet(service, game_id)
    shots = await api.fire(*aims)
    assert [aim(shot["game"], shot["row"], shot["column"]) for shot in shots] == aims
    assert Counter(shot["result"] for shot in shots) == {"hit": 12, "sunk": 5}
    assert [shot["guesses"] for shot in shots] == list(range(1, 18))
    assert [shot["is_over"] for shot in shots] == [False] * 16 + [True]

    game = await api.call(f"games/{game_id}")
    assert game["ending"] == "sunk"
    assert game["players"][0]["kind"] == "bot"
    ships = game["players"][1]["ships"]
    ship_at = {(cell["row"], cell["column"]): ship["name"] for ship in ships for cell in ship["cells"]}
    assert {(shot["row"], shot["column"]): shot["ship"] for shot in shots} == ship_at
    assert await api.call("games") == {"games": [game]}

    ladder = await api.call("ladder")
    assert ladder["own"]["mean"] == 17
    assert ladder["own"]["place"] is None
    assert [rung["name"] for rung in ladder["ladder"]] == ["expert", "hard", "normal", "easy"]


async def test_one_request_fires_in_a_hundred_games(api):
    games = await api.begin(100)
    assert len(set(games)) == 100
    assert [shot["game"] for shot in await api.fire(*map(aim, games))] == games
    assert [len(game["shots"]) for game in (await api.call("games?limit=100"))["games"]] == [1] * 100


@ON_BOTH
async def test_games_are_listed_by_status_and_in_pages(api, service):
    async def listed(query):
        return [game["id"] for game in (await api.call(f"games?{query}"))["games"]]

    third, second, first = await api.begin(3)
    await api.fire(*await aims_at_the_fleet(service, second))
    assert await listed("status=open") == [third, first]
    assert await listed("status=over") == [second]
    assert await listed("limit=2") == [third, second]
    assert await listed(f"before={second}") == [first]
    assert await listed("before=" + "9" * 19) == [third, second, first]


async def test_a_bot_with_enough_boards_reads_its_place(service, clock, address, http):  # noqa: F811
    _, token = await placed_bot(service, clock, ANN)
    ladder = await Api(address, http, token).call("ladder")
    assert ladder["own"]["place"] == 5
    assert ladder["own"] == ladder["ladder"][-1]


async def test_a_repeated_request_deals_no_more_and_fires_no_more(api, service):
    games, again = await asyncio.gather(api.begin(2), api.begin(2))
    assert len(games) == 2
    assert again == games

    answers = await asyncio.gather(api.fire(aim(games[0])), api.fire(aim(games[0])))
    first, second = sorted((shot for (shot,) in answers), key=lambda shot: shot["is_repeated"])
    assert first["is_repeated"] is False
    assert second == first | {"is_repeated": True}
    assert len(await api.shots_in(games[0])) == 1

    *others, winning = await aims_at_the_fleet(service, games[1])
    await api.fire(*others)
    (won,) = await api.fire(winning)
    assert won["is_over"] is True
    assert await api.fire(winning) == [won | {"is_repeated": True}]
    assert len(await api.shots_in(games[1])) == 17


async def test_one_refused_shot_fires_none(api, new_api, service):
    playing, over = await api.begin(2)
    hits = await aims_at_the_fleet(service, over)
    await api.fire(*hits)
    untried = next(aim(over, row, row) for row in range(1, 11) if aim(over, row, row) not in hits)
    (another_bots,) = await (await new_api("Other")).begin()
    a_persons = str((await service.games.start(ANN, SMALL, Opponent.SOLO)).view.id)
    more_than_a_turn = [aim(playing, row, column) for row in (1, 2, 3) for column in range(1, 11)]

    for refused, code, cause in [
        (untried, "game_over", f"Game {over} is over"),
        (aim(another_bots), "no_such_game", f"no game {another_bots}"),
        (aim(a_persons), "no_such_game", f"no game {a_persons}"),
        (aim(playing, 11), "bad_request", "shots.30.row: Input should be less than or equal to 10"),
    ]:
        await assert_refused(await api.send("POST", "shots", {"shots": [*more_than_a_turn, refused]}), code, cause)
    assert await api.shots_in(playing) == []
    for game_id in (another_bots, a_persons):
        await assert_refused(await api.send("GET", f"games/{game_id}"), "no_such_game", game_id)


async def test_no_refusal_tells_whether_a_requests_shots_would_have_won(api, service):
    """A refused request costs no guess, so a bot could find the whole fleet by such questions."""
    (game_id,) = await api.begin()
    hits = await aims_at_the_fleet(service, game_id)
    water = next(aim(game_id, row, row) for row in range(1, 11) if aim(game_id, row, row) not in hits)
    for tried in (hits, hits[1:]):
        await assert_refused(await api.send("POST", "shots", {"shots": [*tried, water, aim("1")]}), "no_such_game", "1")

    *_, won, too_late = await api.fire(*hits, water)
    assert too_late == won | water | {"result": "miss", "ship": None}
    assert (await api.fire(*hits, water))[-1] == too_late
    assert len(await api.shots_in(game_id)) == 17


async def test_a_whole_number_may_have_a_point(api):
    (game_id,) = await api.begin(1.0)
    (shot,) = await api.fire(aim(game_id, 2.0, 3.0))
    assert (shot["row"], shot["column"]) == (2, 3)


async def test_a_wrong_request_is_told_what_is_wrong(api):
    def shots(*aims):
        return api.send("POST", "shots", {"shots": aims})

    for send, code, cause in [
        (lambda: api.send("POST", "shots", data=b"{shots"), "bad_request", "Invalid JSON"),
        (lambda: api.send("POST", "shots", data=b"\xff"), "bad_request", "Invalid JSON"),
        (lambda: api.send("POST", "games", {}), "bad_request", "open: Field required"),
        (lambda: api.send("POST", "games", {"open": 1, "rows": 5}), "bad_request", "rows: Extra inputs"),
        (lambda: api.send("POST", "games", {"open": True}), "bad_request", "open: Input should be a valid integer"),
        (lambda: shots(aim("1", 1, 0)), "bad_request", "shots.0.column: Input should be greater than or equal to 1"),
        (lambda: shots(aim("1", 1.5)), "bad_request", "shots.0.row: Input should be a valid integer"),
        (lambda: shots(aim(1)), "bad_request", "shots.0.game: Input should be a valid string"),
        (lambda: shots(*[aim("1")] * 101), "bad_request", "at most 100 items"),
        (lambda: api.send("GET", "games?status=won"), "bad_request", "status: Input should be 'all', 'open' or 'over'"),
        (lambda: api.send("GET", "games/first"), "bad_request", "id: String should match"),
        (lambda: api.send("POST", "games", {"open": 101}), "too_many_open_games", "at most 100 games open"),
        (lambda: api.send("POST", "shots", data=b" " * 40_000), "too_large", "32768"),
        (lambda: api.send("GET", "ladder", Host="elsewhere.example"), "wrong_host", f"only at {api.address}"),
        (lambda: api.send("GET", "shoot"), "not_found", "api/v1/openapi.json lists them"),
        (lambda: api.send("GET", "shoot", Accept="text/html, */*"), "not_found", "no such route"),
        (lambda: api.send("GET", "ladder/"), "not_found", "no such route"),
        (lambda: api.send("GET", "shots"), "method_not_allowed", "takes POST, and not GET"),
    ]:
        await assert_refused(await send(), code, cause)
    assert await api.call("games") == {"games": []}


async def test_a_body_that_is_not_what_its_headers_say(api, monkeypatch):
    unzipped = await api.send("POST", "games", data=b'{"open": 1}', Connection="close", **{"Content-Encoding": "gzip"})
    await assert_refused(unzipped, "bad_request", "not encoded as its headers say")
    monkeypatch.setattr(request, "BODY_TIMEOUT_S", 0.01)
    cut_short = await api.send("POST", "games", data=b"{", Connection="close", **{"Content-Length": "11"})
    await assert_refused(cut_short, "timed_out", "did not arrive in time")


async def test_a_token_works_until_it_is_banned_replaced_or_revoked(api, service):
    for header in (None, "Bearer", "Bearer bsb_0", "Bearer ключ", api.token, f"Basic {api.token}"):
        response = await api.send("GET", "ladder", Authorization=header)
        await assert_refused(response, "unknown_token", "Authorization: Bearer TOKEN")
        assert response.headers["WWW-Authenticate"] == "Bearer"
    for banned in (api.bot.player.id, ANN.id):
        await api.call("games")
        await service.safety.ban(banned)
        await assert_refused(await api.send("GET", "games"), "banned", "banned this bot, or its owner")
        await service.safety.unban(banned)

    replacement = await service.bots.new_token(ANN.id, api.bot.player.handle)
    await assert_refused(await api.send("GET", "games"), "unknown_token", "revoked")
    api.token = replacement.token
    await api.call("games")
    await service.bots.revoke(ANN.id, api.bot.player.handle)
    await assert_refused(await api.send("GET", "games"), "unknown_token", "revoked")


async def test_each_bot_has_rates_of_its_own(api, new_api, monkeypatch, statements):
    (game_id,) = await api.begin()
    limit(monkeypatch, routes, "SHOTS", 2)
    limit(monkeypatch, operations, "REQUESTS", 3)
    await api.fire(aim(game_id, 1), aim(game_id, 2))
    response = await api.send("POST", "shots", {"shots": [aim(game_id, 3)]})
    await assert_refused(response, "rate_limited", "2 shots of a bot in 60 s")
    assert 0 < int(response.headers["Retry-After"]) <= 60
    assert len(await api.shots_in(game_id)) == 2

    statements.clear()
    await assert_refused(await api.send("GET", "games"), "rate_limited", "3 requests of a bot in 60 s")
    assert not [statement for statement in statements if "bots" in str(statement)]
    other = await new_api("Other")
    await other.fire(aim(*await other.begin()))


async def test_wrong_tokens_are_limited_and_shut_out_no_bot_that_is_playing(api, monkeypatch):
    limit(monkeypatch, operations, "WITH_A_NEW_TOKEN", 2)
    await api.call("games")
    await assert_refused(await api.send("GET", "games", Authorization="Bearer a"), "unknown_token", "wrong")
    await assert_refused(await api.send("GET", "games", Authorization="Bearer b"), "rate_limited", "unknown token")
    await api.call("games")


async def test_a_bot_with_too_many_requests_waiting_is_busy_alone(api, new_api, service):
    with ExitStack() as waiting:
        for _ in range(admission.MAX_IN_FLIGHT_PER_BOT):
            waiting.enter_context(service.admission.admit_bot(api.bot.player.id))
        response = await api.send("GET", "games")
        await assert_refused(response, "busy", "Too many requests are waiting")
        assert response.headers["Retry-After"] == "1"
        await (await new_api("Other")).call("games")
    await api.call("games")
    await service.admission.drain()
    await assert_refused(await api.send("GET", "games"), "busy", "restarting")


@pytest.mark.logs_errors
async def test_a_failure_is_named_without_its_details(api, service, monkeypatch):
    for failure, code, cause in (StorageError, "busy", "database"), (KeyError, "server_error", "host's log"):
        monkeypatch.setattr(service.ladder, "rungs", AsyncMock(side_effect=failure("a detail")))
        response = await api.send("GET", "ladder")
        await assert_refused(response, code, cause)
        assert "a detail" not in await response.text()


async def test_open_games_with_different_fleets_read_the_same(api, service):
    games = await api.begin(2)
    hits = [await aims_at_the_fleet(service, game_id) for game_id in games]
    cells = [(row, column) for row in range(1, 11) for column in range(1, 11)]
    water = next(cell for cell in cells if all(aim(game_id, *cell) not in hits[0] + hits[1] for game_id in games))
    await api.fire(*(aim(game_id, *water) for game_id in games))
    read = [await api.call(f"games/{game_id}") for game_id in games]
    assert read[0] | {"id": ""} == read[1] | {"id": ""}
    assert (await api.call("games"))["games"] == read
    assert (await api.call("games", {"open": 2}))["games"] == read

    await api.fire(*hits[0][:-1])
    assert [player["ships"] for player in (await api.call(f"games/{games[0]}"))["players"]] == [None, None]


# With Discord's sign-in, the site's own routes take a secret in the same header as the API's do.
@pytest.mark.parametrize("site_options", [{"discord": AsyncMock(DiscordApi, application_id=lambda: None)}])
async def test_a_session_is_no_token_and_a_token_is_no_session(api, sign_in):  # noqa: F811
    ann = await sign_in(ANN)
    cookie = ann.headers.pop("Cookie")
    name, _, secret = cookie.partition("=")
    for headers in ({"Cookie": cookie, "Authorization": None}, {"Authorization": f"Bearer {secret}"}):
        assert (await ann.send("POST", "api/games", {}, **headers)).status == 200
        await assert_refused(await api.send("GET", "games", **headers), "unknown_token", "token")

    for headers in ({"Cookie": f"{name}={api.token}"}, {"Authorization": f"Bearer {api.token}"}):
        assert (await ann.send("POST", "api/games", {}, **headers)).status == 401
        assert (await ann.send("GET", "api/export", **headers)).status == 401

    def socket_of(player_id, bearer):
        url = f"{api.address}api/live?player={player_id}"
        return api.http.ws_connect(url, headers=ann.headers, protocols=["live", bearer])

    async with socket_of(ANN.id, secret) as socket:
        await socket.send_json({"topic": "inbox"})
        assert await heard(socket)
    for player_id in (ANN.id, api.bot.player.id):
        async with socket_of(player_id, api.token) as socket:
            assert (await socket.receive(20)).data == SIGNED_OUT


async def test_under_a_path_whether_or_not_a_proxy_strips_it(service, http):  # noqa: F811
    _, token = await service.bots.create(None, "Hunter")
    async with served(service, public_url="https://play.example/sea/") as listening_at:
        for root in (listening_at, f"{listening_at}sea/"):
            api = Api(root, http, token)
            assert (await api.send("POST", "games", {"open": 1}, Host="play.example")).status == 200
            description = await (await api.send("GET", "openapi.json", Host="play.example", Authorization=None)).json()
            assert description["servers"] == [{"url": "https://play.example/sea/api/v1"}]
            await assert_refused(await api.send("GET", "shoot", Host="play.example"), "not_found", "/sea/api/v1/")


async def test_a_bot_waits_for_a_persons_request_but_not_for_ever(api, service, monkeypatch):
    (game_id,) = await api.begin()
    monkeypatch.setattr(admission, "BOTS_GIVE_WAY_S", 60)
    with service.admission.admit(ANN.id):
        firing = asyncio.create_task(api.fire(aim(game_id)))
        await asyncio.wait([firing], timeout=0.1)
        assert not firing.done()
    await asyncio.wait_for(firing, 20)

    monkeypatch.setattr(admission, "BOTS_GIVE_WAY_S", 0.001)
    with service.admission.admit(ANN.id):
        await asyncio.wait_for(api.fire(aim(game_id, 2)), 20)


@ON_BOTH
async def test_two_processes_that_get_the_same_requests_deal_and_fire_once(api, second_service):
    async with served(second_service) as second_address:
        both = api, Api(second_address, api.http, api.token)
        games, again = await asyncio.gather(*(each.begin(12) for each in both))
        assert len(games) == 12
        assert again == games
        aims = [each for game_id in games[:3] for each in await aims_at_the_fleet(second_service, game_id)]
        answers = await asyncio.gather(*(each.fire(*aims) for each in both))
        assert [shot["result"] for shot in answers[0]] == [shot["result"] for shot in answers[1]]
        assert [len(await api.shots_in(game_id)) for game_id in games[:3]] == [17] * 3
        assert (await both[1].call("ladder"))["own"]["mean"] == (3 * 17 + 9 * 100) / 12
