"""What the site offers can be done, and what it shows can be read."""

import pytest

from bot.game.board.rules import Opponent, make_rules
from bot.game.party.sizes import MOST_PLAYERS
from bot.game.tournaments.plan import Format
from bot.service.core.actor import Actor
from bot.service.core.periods import DAY_S
from bot.web.local import PLAYER
from tests.support.games import ANN, BOB, SMALL, finish, lose, win
from tests.tournaments.support import begun, refereed  # noqa: F401
from tests.web.support import hidden_cells, on_sqlite_alone

pytestmark = on_sqlite_alone()


async def test_the_privacy_policy_is_a_page(stranger):
    answer = await stranger.send("GET", "privacy")
    page = await answer.text()
    assert answer.content_type == "text/html"
    assert "<h1>Privacy policy</h1>" in page
    assert "<th>Kept</th>" in page
    assert ".md" not in page


@pytest.mark.parametrize("path", ["nowhere", "game/abc", "a/b/c", "static/gone.js"])
async def test_an_unknown_address_leads_home(stranger, path):
    answer = await stranger.send("GET", path, Accept="text/html")
    page = await answer.text()
    assert answer.status == 404
    assert "There is no page at this address." in page
    assert '<base href="/">' in page
    assert 'href="./">Home</a>' in page


@pytest.mark.parametrize(
    ("path", "name"),
    [("leaderboard?page=abc", "page"), ("profiles/me/games?page=0", "page"), ("profiles/me/games?sort=x", "sort")],
)
async def test_a_mistyped_query_is_explained_in_a_players_words(ann, path, name):
    assert await ann.refusal(path, "GET") == (400, f"There is no page at this address: check its “{name}”.")


async def test_the_history_names_the_rules_and_hints(service, ann):
    await lose(service, ANN, make_rules(25, 25, fleet="russian", spacing=True))
    await service.games.start(ANN, make_rules(6, 7, fleet="four", turns="salvo"), Opponent.SOLO)
    game = (await ann.get("inbox"))["games"][0]
    hint = await ann.post(f"games/{game['id']}/hint")
    await ann.fire(await ann.get(f"games/{game['id']}"), *hint["cells"])
    await service.games.resign(ANN)
    assert {game["rules"] for game in (await ann.get("profiles/me/games"))["games"]} == {
        "25×25, russian fleet, ships never touch",
        "6×7, fleet of four, one shot per surviving ship, with hints",
    }


async def test_a_daily_offers_a_link_only_once_it_would_be_given(service, ann, clock):
    await service.daily.play(ANN)
    path = f"games/{(await finish(service, ANN)).id}"
    assert "share" not in (await ann.get(path))["actions"]
    clock.advance(2 * DAY_S)
    assert "share" in (await ann.get(path))["actions"]
    assert "link" in await ann.post(f"{path}/share")


async def test_a_running_races_board_offers_no_link(service, ann):
    race = await begun(service, [ANN], Format.RACE, boards=2)
    board_id = (await ann.post(f"tournaments/{race}/play"))["id"]
    board = await ann.get(f"games/{board_id}")
    for cell in (await hidden_cells(service, board_id))[0]:
        board = await ann.fire(board, cell)
    assert board["result"]
    assert "share" not in board["actions"]


async def test_a_full_partys_invitation_says_so(service, stranger):
    party = await service.parties.gather(ANN, 30)
    secret = await service.invitations.create(ANN, party.id)
    await service.parties.change_computers(ANN, party.id, add=True)
    for number in range(MOST_PLAYERS - 2):
        await service.parties.join(Actor(9000 + number, f"Friend {number}", ANN.channel_id, ANN.guild_id), party.id)
    assert (await stranger.get(f"invitations/{secret}"))["refusal"] is None  # The computer would give way.
    await service.parties.join(BOB, party.id)
    assert (await stranger.get(f"invitations/{secret}"))["refusal"] == "This party is full."
    assert await stranger.refusal("guest", invitation=secret) == (409, "This party is full.")


async def test_the_player_at_this_computer_is_addressed_in_their_language(service, sign_in):
    you = await sign_in(PLAYER)
    await win(service, PLAYER, SMALL)
    party = await service.parties.gather(PLAYER, 30)
    await service.account.preferences(PLAYER, language="de")
    assert (await you.get("profiles/me"))["name"] == "Du"
    assert "Du" in (await you.get(f"games/{party.id}"))["players"][0]["name"]
