"""A league on the site: what waits at home, its divisions, and what is kept of it."""

import asyncio

import pytest
import sqlalchemy as sa
from playwright.async_api import expect

from bot.game.match.states import Origin
from bot.game.tournaments.plan import Format
from bot.game.tournaments.repeating import Every
from bot.service.tournaments.organising import Changes
from db.play.tables import games
from tests.support.games import ANN, BOB, GUILD, run_due, start_duel
from tests.tournaments.support import ADMIN, begun, field_of, opened, refereed, sink_a_board  # noqa: F401
from tests.web.browser import PHONE, accessibility_faults, button, fire, game_id, link, shots_shown
from tests.web.support import hidden_cells
from tests.web.test_taps import second_tap_reaches


async def weekly_league(service, players):
    league = await opened(service, players, Format.LEAGUE, boards=2)
    await service.tournaments.start(ADMIN, GUILD, league)
    await service.tournaments.edit(ADMIN, GUILD, league, Changes(repeat=Every.WEEKLY))
    await run_due(service)
    return league


async def reach_the_deadline(service, clock, league):
    clock.advance((await service.tournaments.read(league)).plan.ends_at - service.store.now())
    await run_due(service)


async def test_home_has_one_entry_for_the_boards_that_wait_until_all_are_played(service, ann):
    league = await begun(service, [ANN], Format.LEAGUE, boards=2)
    await ann.post(f"tournaments/{league}/play")
    inbox = (await ann.get("home"))["inbox"]
    assert [(each["title"], each["state"]) for each in inbox["boards"]] == [("Cup", "2 boards wait for you")]
    assert inbox["games"] == []
    for _ in range(2):
        await sink_a_board(service, ANN, league)
    assert (await ann.get("inbox"))["boards"] == []


async def test_a_latecomer_joins_by_playing_and_two_presses_open_one_board(service, ann):
    path = f"tournaments/{await begun(service, [BOB], Format.LEAGUE)}"
    assert (await ann.get(path))["actions"] == ["play"]
    first, second = await asyncio.gather(ann.post(f"{path}/play"), ann.post(f"{path}/play"))
    assert first["id"] == second["id"]
    assert (await ann.get(path))["actions"] == ["play", "quit"]


async def test_after_a_board_a_player_reads_their_place_who_is_above_and_what_is_left(service, ann):
    league = await begun(service, [ANN, BOB], Format.LEAGUE, boards=2)
    await sink_a_board(service, BOB, league)
    await sink_a_board(service, ANN, league, misses=1)
    standing = await ann.get(f"tournaments/{league}")
    place, above, left = standing["progress"]
    assert place.startswith("Your place: 2 of 2")
    assert BOB.name in above
    assert left.startswith("1 board to play")
    assert standing["playLabel"] == "Next board"


async def test_divisions_are_pages_that_mark_who_goes_up_and_down(service, ann):
    league = await weekly_league(service, players := [ANN, *field_of(17)])
    for player in players:
        await sink_a_board(service, player, league)
    top, second = [await ann.get(f"tournaments/{league}?page={number}") for number in (1, 2)]
    assert top["nextLabel"] == second["parts"][0]["title"]
    assert second["previousLabel"] == "Division 1"
    assert top["parts"][0]["rows"][-1]["detail"].endswith("▼")
    assert second["parts"][0]["rows"][0]["detail"].endswith("▲")
    assert top["progress"] == second["progress"]


@pytest.mark.parametrize("format", [Format.LEAGUE, Format.RACE])
async def test_a_player_leaves_with_a_board_open(service, ann, format):
    path = f"tournaments/{await begun(service, [ANN, BOB], format)}"
    board = await ann.post(f"{path}/play")
    assert (await ann.post(f"{path}/quit"))["progress"] == ["You are out of this tournament."]
    assert (await ann.get(f"games/{board['id']}"))["result"]
    assert (await ann.get("inbox"))["boards"] == []


async def test_a_finished_table_is_found_from_the_profile_and_from_home(service, clock, sign_in):
    league = await begun(service, [ANN], Format.LEAGUE)
    await sink_a_board(service, ANN, league)
    await reach_the_deadline(service, clock, league)
    ann, bob = await sign_in(ANN), await sign_in(BOB)
    (placing,) = (await ann.get("profiles/me"))["placings"]
    assert placing["detail"] == "Division 1 · Place 1"
    assert placing["path"] == f"tournament/{league}"
    assert (await bob.get("home"))["pastTournaments"] == [{"label": "Cup", "path": f"tournament/{league}"}]
    assert ANN.name in (await bob.get(f"tournaments/{league}"))["about"]


async def test_a_game_from_a_league_of_duels_is_an_ordinary_duel(service, ann):
    league = await begun(service, [ANN, BOB], Format.LEAGUE)
    duel, *_players = await start_duel(service)
    async with service.store.database.write() as connection:
        old = {"origin_kind": Origin.LEAGUE, "tournament_id": league, "version": games.c.version + 1}
        await connection.execute(sa.update(games).where(games.c.id == duel).values(old))
    (card,) = (await ann.get("inbox"))["games"]
    game = await ann.get(f"games/{card['id']}")
    assert game["title"].startswith("Tournament duel")
    assert game["tournamentId"] is None


@pytest.mark.slow
@pytest.mark.usefixtures("_axe")
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_league_is_played_from_home_and_found_again_on_the_profile(service, clock, address, open_page):
    league = await begun(service, [ANN, BOB], Format.LEAGUE, boards=2)
    await sink_a_board(service, BOB, league)
    page = await open_page(await service.sign_in.new_link(ANN), PHONE)
    await expect(page).to_have_title("● 1 game waits for you · Battleship")
    assert await accessibility_faults(page) == []
    assert not await second_tap_reaches(page, page.get_by_role("button", name="2 boards wait for you"), ".cell")
    await expect(page.get_by_role("heading", level=1)).to_have_text("Cup")
    ships, water = await hidden_cells(service, game_id(page))
    await fire(page, water[0], *ships)
    await expect(page.locator(".result")).to_contain_text("Just above you")
    await expect(button(page, "Next board")).to_be_in_viewport(ratio=1)
    assert not await second_tap_reaches(page, button(page, "Next board"), ".cell")
    await expect(shots_shown(page)).to_have_count(0)

    await reach_the_deadline(service, clock, league)
    await page.goto(await service.sign_in.new_link(ANN))
    await link(page, "Profile").tap()
    await page.get_by_role("link", name="Division 1 · Place 2").tap()
    await expect(page.get_by_text("Champion:")).to_be_visible()
