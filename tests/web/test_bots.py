"""The ladder, a bot's page and a member's own bots, as the page asks for them."""

import json

import pytest

from bot.game.board.rules import Opponent
from bot.game.bots.ladder import Figure
from bot.game.match.states import Person, PlayerKind
from bot.service.bots.errors import UnknownToken
from bot.service.bots.ladder import Rung
from bot.service.core.digests import hashed
from bot.web.bots.responses import ladder_json
from bot.web.core.site import Access
from bot.web.local import PLAYER
from tests.bots.support import placed_bot, play_boards
from tests.support.games import ANN, BOB
from tests.web.support import hidden_cells, on_sqlite_alone
from tests.web.test_guests import invitation

pytestmark = on_sqlite_alone()

MEAN = "99.2\u00a0±\u00a00.4"  # Of `hunter`.
FOR_MEMBERS = "Guests cannot do that here. Sign in from Discord, and your games come with you."


@pytest.fixture
def site_options():
    return {"access": Access.OPEN}


@pytest.fixture
async def hunter(service, clock):
    """Ann's, with boards of 40, 50 and 60 guesses, and 197 that it left."""
    return (await placed_bot(service, clock, ANN))[0]


def path_of(bot):
    return f"bots/{bot.player.handle}"


async def own_bots(client):
    return (await client.post("settings"))["bots"]


async def test_the_ladder_tells_yardsticks_from_bots_and_marks_ones_own(hunter, ann):
    *yardsticks, own = (await ann.get("bots"))["rows"]
    assert [(row["path"], row["detail"].endswith("Yardstick")) for row in yardsticks] == [(None, True)] * 4
    assert own == {
        "place": "5",
        "name": "Hunter [bot]",
        "detail": f"{MEAN} · Your bot",
        "path": path_of(hunter),
        "isOwn": True,
    }


@pytest.mark.usefixtures("database_url")
def test_the_ladder_has_pages_and_ones_own_bot_is_on_each():
    bots = [Person(number, str(number), PlayerKind.BOT, handle=number) for number in range(2, 14)]
    rungs = [Rung(1, Opponent.EXPERT, Figure.of([40]))]
    rungs += [Rung(bot.id, bot, Figure.of([40 + bot.id]), is_own=bot.id == 12) for bot in bots]
    first, last = (ladder_json(rungs, number, can_own_bots=False) for number in (1, 99))
    assert [int(row["place"]) for row in first["rows"]] == [*range(1, 11), 12]
    assert first["hasMore"]
    assert [int(row["place"]) for row in last["rows"]] == [11, 12, 13]
    assert (last["page"], last["hasMore"]) == (2, False)


async def test_the_settings_say_which_name_strangers_see(hunter, ann, stranger):
    alias = (await stranger.get(path_of(hunter)))["name"]
    assert "Hunter" not in alias
    assert alias.endswith(" [bot]")
    assert alias in (await own_bots(ann))["bots"][0]["note"]
    shown = await ann.post("settings", shows_name=True)
    assert shown["bots"]["bots"][0]["note"] == "Strangers see this name, since you show yours."
    assert (await stranger.get(path_of(hunter)))["name"] == "Hunter [bot]"


async def test_a_bots_page_has_its_place_its_spread_and_its_extremes(hunter, bob):
    page = await bob.get(path_of(hunter))
    bars = page["spread"]["bars"]
    assert [figure["value"] for figure in page["figures"]] == ["5", MEAN]
    assert {bar["most"]: bar["boards"] for bar in bars if bar["boards"]} == {40: 1, 50: 1, 60: 1, 100: 197}
    assert page["spread"]["inWords"] == "36–40: 1 board, 46–50: 1 board, 56–60: 1 board, 96–100: 197 boards"
    assert [game["detail"] for game in page["games"]] == ["40 guesses", "60 guesses"]
    assert page["freshStart"] is None


async def test_a_fresh_start_hides_no_version(service, hunter, ann, bob):
    assert (await ann.get(path_of(hunter)))["freshStart"]["title"] == "Begin version 2?"
    assert (await ann.post(f"{path_of(hunter)}/fresh-start"))["freshStart"] is None
    assert (await ann.refusal(f"{path_of(hunter)}/fresh-start"))[0] == 409
    await play_boards(service, hunter, [20])
    page = await bob.get(path_of(hunter))
    assert page["progress"] == "Version 2 has 1 of the 200 boards that a place takes."
    assert [(row["name"], row["detail"].rpartition(" · ")[0]) for row in page["versions"]] == [
        ("Version 2", "20.0 · 1 board"),
        ("Version 1, on the ladder", f"{MEAN} · 200 boards"),
    ]


async def test_a_new_bot_offers_nothing_that_cannot_work(service, ann):
    bot, _token = await service.bots.create(ANN, "Hunter")
    page = await ann.get(path_of(bot))
    assert (page["canBePlayed"], page["spread"], page["games"], page["freshStart"]) == (False, None, [], None)
    assert (await ann.refusal(f"{path_of(bot)}/play"))[0] == 409


@pytest.mark.slow
async def test_anybody_who_may_browse_can_review_a_bots_game(hunter, ann, bob, stranger):
    for client in (ann, bob, stranger):
        best = (await client.get(path_of(hunter)))["games"][0]["path"].removeprefix("review/")
        review = await client.get(f"games/{best}/review")
        game = review["game"]
        assert len(review["shots"]) == 40
        assert game["title"].startswith("Ladder board of ")
        assert "[bot]" in game["title"]
        assert (game["isOwn"], game["actions"]) == (False, ["review"])
        assert [link["path"] for link in game["profiles"]] == [path_of(hunter)]


@pytest.mark.slow
async def test_a_duel_leads_back_to_the_bot_and_can_be_played_again(service, hunter, ann, bob, guest):
    for client in (ann, bob, await guest("Gil")):
        game = await client.post(f"{path_of(hunter)}/play")
        assert (await client.post(f"{path_of(hunter)}/play"))["id"] == game["id"]
        for cell in (await hidden_cells(service, game["id"]))[0]:
            game = await client.fire(game, cell)
        assert "A duel against a bot counts as practice." in game["result"]["lines"]
        assert [link["path"] for link in game["profiles"]] == [path_of(hunter)]
        assert (await client.post(f"games/{game['id']}/again"))["title"] == game["title"]


@pytest.mark.parametrize("site_options", [{"access": Access.INVITE}])
async def test_on_a_site_for_the_invited_a_guest_neither_sees_nor_plays_bots(hunter, ann, guest):
    _game_id, link = await invitation(ann)
    gil = await guest("Gil", link)
    for method, path in (("GET", "bots"), ("GET", path_of(hunter)), ("POST", f"{path_of(hunter)}/play")):
        assert await gil.refusal(path, method) == (409, FOR_MEMBERS), path


async def test_members_and_the_local_player_have_bots_and_guests_do_not(sign_in, guest, stranger):
    gil = await guest("Gil")
    assert await gil.refusal("bots", name="Hunter") == (409, FOR_MEMBERS)
    for client in (gil, stranger):
        assert await own_bots(client) is None
        assert (await client.get("bots"))["ownBots"] is None
    for client in (await sign_in(BOB), await sign_in(PLAYER)):
        await client.post("bots", name="Hunter")
        assert [bot["name"] for bot in (await own_bots(client))["bots"]] == ["Hunter [bot]"]


async def test_a_name_is_checked_and_there_is_room_for_three(ann):
    await ann.post("bots", name="<b>{x}</b>\u202e")
    assert await ann.refusal("bots", name="<B>{x}</B>") == (409, "You have a bot of that name already.")
    assert "at most 24 characters" in (await ann.refusal("bots", name="x" * 25))[1]
    assert (await ann.refusal("bots", name=7))[0] == 400
    await ann.post("bots", name="")
    assert (await own_bots(ann))["hasRoom"]
    await ann.post("bots", name="Third")
    own = await own_bots(ann)
    assert "<b>{x}</b> [bot]" in [bot["name"] for bot in own["bots"]]
    assert not own["hasRoom"]
    assert (await ann.refusal("bots", name="Fourth"))[0] == 409


async def test_a_token_is_replaced_and_revoked_and_a_bot_deleted(service, address, ann):
    first = await ann.post("bots", name="Hunter")
    assert f"{address}api/v1/" in first["howToUse"]
    assert (await ann.send("GET", first["description"]["path"])).status == 200
    path = path_of(await service.bots.with_token(first["token"]))
    second = await ann.post(f"{path}/token")
    assert path_of(await service.bots.with_token(second["token"])) == path
    await ann.post(f"{path}/revoke")
    for made in (first, second):
        with pytest.raises(UnknownToken):
            await service.bots.with_token(made["token"])
    assert (await own_bots(ann))["bots"][0]["revoke"] is None
    await ann.post(f"{path}/delete")
    assert (await own_bots(ann))["bots"] == []
    assert await ann.refusal(path, "GET") == (409, "There is no such bot.")


async def test_a_banned_bot_is_seen_only_by_its_owner(service, hunter, ann, bob):
    await service.safety.ban(hunter.player.id)
    assert (await own_bots(ann))["bots"][0]["note"] == "The host has banned this bot, so it cannot play."
    assert not (await ann.get(path_of(hunter)))["canBePlayed"]
    assert await bob.refusal(path_of(hunter), "GET") == (409, "There is no such bot.")


async def test_deleting_ones_data_warns_that_bots_go_too(hunter, ann, bob):
    assert "bots" in (await ann.post("settings"))["forgetQuestion"]
    await ann.post("forget-me")
    assert await bob.refusal(path_of(hunter), "GET") == (409, "There is no such bot.")


async def test_no_answer_has_an_id_or_a_token_that_was_shown_before(service, hunter, ann, bob):
    path, made = path_of(hunter), await ann.post(f"{path_of(hunter)}/token")
    token = made.pop("token")
    answers = [made]
    for client in (ann, bob):
        answers += [await client.get("bots"), await client.get(path), await client.post("settings")]
        answers.append(await client.post(f"{path}/play"))
    answers += [await ann.post(f"{path}/{action}") for action in ("fresh-start", "revoke", "delete")]
    told = json.dumps(answers)
    for secret in (token, hashed(token), str(hunter.player.id), f'"{ANN.id}"', f"/{ANN.id}"):
        assert secret not in told
