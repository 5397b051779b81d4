"""What an open site shows of other people."""

import json
import re

import pytest

from bot.game.tournaments.plan import Format
from bot.web.core.site import Access
from tests.lobby.support import EVE, FAY, played
from tests.support.games import ANN, BOB, GUILD, SMALL, STANDARD, run_due, solve, start_duel, win, win_duel
from tests.tournaments.support import ADMIN, begun, field_of, opened, refereed, sink_a_board  # noqa: F401
from tests.web.support import on_sqlite_alone

pytestmark = on_sqlite_alone()


@pytest.fixture
def site_options():
    return {"access": Access.OPEN}


async def all_that_shows(client, *paths):
    return json.dumps([await (await client.send("GET", path)).text() for path in paths])


async def test_a_lobby_game_is_watched_with_no_ship_name_or_id(service, stranger):
    await service.lobby.wait(EVE)
    game_id = (await service.lobby.search(FAY)).view.id
    for player in (EVE, FAY):
        await service.duels.ready(player, game_id)
    await start_duel(service)
    assert [card["id"] for card in (await stranger.get("watch"))["games"]] == [str(game_id)]
    game = await stranger.get(f"games/{game_id}")
    assert game["own"]["ships"] == []
    assert game["target"]["ships"] == []
    assert game["actions"] == []
    profiles = [f"api/{link['path'].replace('profile', 'profiles')}" for link in game["profiles"]]
    shown = await all_that_shows(stranger, "api/watch", f"api/games/{game_id}", f"game/{game_id}", *profiles)
    assert not re.search(rf"\b(Eve|Fay|{EVE.id}|{FAY.id})\b", shown.replace("\\u2068", " "))
    assert (await stranger.refusal(f"games/{game_id}/review", "GET"))[0] == 409


async def test_a_game_opens_to_others_only_once_its_player_shares_it(service, ann, stranger):
    won = await win(service, ANN, STANDARD, misses=2)
    assert (await stranger.refusal(f"games/{won.id}", "GET"))[1] == "This is someone else's game."
    link = (await ann.post(f"games/{won.id}/share"))["link"]
    assert " against Solo hunt" in await (await stranger.http.get(link)).text()
    review = await stranger.get(f"games/{won.id}/review")
    assert len(review["shots"]) == 19
    assert "Ann" not in json.dumps(review)


async def test_a_shared_duel_does_not_give_a_friends_alias_away(service, ann, stranger):
    duel = await win_duel(service, ANN, BOB, SMALL)
    await ann.post(f"games/{duel.id}/share")
    game = await stranger.get(f"games/{duel.id}")
    assert (await service.account.preferences(BOB)).alias not in game["title"]
    assert game["profiles"] == []


async def test_todays_daily_and_a_running_race_can_be_neither_shared_nor_seen(service, clock, ann, stranger):
    daily, race = await solve(service, ANN), await begun(service, [ANN], Format.RACE)
    board = (await service.entries.play(ANN, race)).view
    await sink_a_board(service, ANN, race)
    for game_id in (daily.id, board.id):
        assert "cannot be shared" in (await ann.refusal(f"games/{game_id}/share"))[1]
        for part in ("", "/review", "/heat/0"):
            assert (await stranger.refusal(f"games/{game_id}{part}", "GET"))[0] == 409
    clock.advance(days=2)
    await ann.post(f"games/{daily.id}/share")
    assert len((await stranger.get(f"games/{daily.id}"))["target"]["hits"][0]) == 5


async def test_a_profile_has_the_rating_the_score_and_only_games_that_may_be_seen(service, clock, sign_in):
    await played(service, clock)
    for _ in range(11):
        await win(service, FAY)
    eve, fay = await sign_in(EVE), await sign_in(FAY)
    (first, _) = (await eve.get("leaderboard"))["rows"]
    path = first["path"].replace("profile", "profiles")
    profile = await eve.get(path)
    assert (profile["name"], profile["note"][-3:]) == ((await service.account.preferences(FAY)).alias, "0–1")
    assert profile["ratings"][0]["graph"] == [1000, 1022]
    assert len((await eve.get(f"{path}/games"))["games"]) == 1
    pages = [await fay.get(f"profiles/me/games?{query}") for query in ("", "page=2", "sort=duel", "sort=lost")]
    assert [(len(page["games"]), page["hasMore"]) for page in pages] == [(10, True), (2, False), (1, False), (0, False)]


async def test_a_servers_table_is_for_its_members_once_it_is_opened(service, ann, sign_in):
    await win(service, BOB, STANDARD, misses=9)
    path = "leaderboard?table=server-wins"
    assert (await ann.refusal(path, "GET"))[0] == 409
    await service.admin.set_up(GUILD, {"web_leaderboard": True})
    assert [row["name"] for row in (await ann.get(path))["rows"]] == ["Bob"]
    assert (await (await sign_in(EVE)).refusal(path, "GET"))[0] == 409


@pytest.mark.parametrize("format", list(Format))
async def test_a_tournament_is_joined_and_played_by_its_servers_members(service, ann, sign_in, format):
    path = f"tournaments/{(tournament_id := await opened(service, field_of(2), format))}"
    assert (await (await sign_in(EVE)).refusal(f"{path}/join"))[0] == 409
    assert [link["label"] for link in (await ann.get("home"))["tournaments"]] == ["Cup"]
    assert (await ann.post(f"{path}/join"))["actions"] == ["leave"]
    await service.tournaments.start(ADMIN, GUILD, tournament_id)
    await run_due(service)
    standing = await ann.get(path)
    assert standing["actions"] == ["play", "quit"]
    assert bool(standing["progress"]) is True
    assert any(row["isOwn"] for part in standing["parts"] for row in part["rows"])
    assert (await ann.post(f"{path}/play"))["tournamentId"] == str(tournament_id)
