import re
from random import Random

import pytest

from bot.game.board.grid import cells_of, union
from bot.game.board.rules import Opponent
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Person, Seat
from bot.game.match.view import view_of
from bot.game.placing.placement import random_layout
from bot.render.daily import daily_summary
from bot.service.daily.days import DailyResult
from tests.support.games import STANDARD, solve, stored


async def test_the_puzzle_is_private_and_its_shared_result_gives_no_cell_away(ann, bob, admin):
    await ann.slash("start", public=True)
    shares = []
    for person, direction in ((ann, 1), (bob, -1)):
        assert (await person.slash("daily")).private
        for cell in (await person.water())[::direction][:8] + await person.ships():
            end = await person.fire(cell)
            assert end.private
        assert end.buttons == ["Review", "Replay", "Share", "Hash", "Find an opponent", "More to play"]
        shares.append(await person.press(end, "Share"))
    assert re.search(r"2026-03-11: 25 guesses, \d+ under par \(\d+\). Streak: 1 day. Place 2 in the server", end.text)
    assert [(share.private, share.grids) for share in shares] == [(False, [])] * 2
    assert re.fullmatch("🌊[💥🚢]{3}🚢", shares[0].text.splitlines()[-1])
    assert shares[0].text.splitlines()[-1] == shares[1].text.splitlines()[-1]
    assert (await bob.slash("daily")).text == end.text
    assert [(await ann.slash(command)).private for command in ("review", "replay", "board")] == [True] * 3
    assert "**Ann**: 25 guesses" in (await admin.slash("leaderboard", view="daily")).text


async def test_yesterdays_puzzle_is_resumed_until_it_is_given_up(ann, clock):
    await ann.tap(await ann.slash("daily"), "B2")
    clock.advance(days=1)
    resumed = await ann.slash("daily")
    assert "row 2, column 2" in resumed.text
    assert set((await ann.press(resumed, "Give up and play today's")).grids[0]) == {"."}


async def test_a_result_is_shared_once_and_invites_the_reader(server, ann, bob):
    await solve(server.service, ann.actor)
    end = await ann.slash("daily")
    shared = await ann.press(end, "Share")
    again = await ann.press(await ann.slash("daily"), "Share")
    assert shared.private is False
    assert "Battleship #70: 23 guesses" in shared.text
    assert again.private is True
    board = await bob.press(shared, "Play today's")
    assert board.private is True
    assert set(board.grids[0]) == {"."}
    assert shared.buttons == ["Play today's"]


async def test_a_puzzle_finished_after_midnight_leads_to_todays(server, ann, clock):
    await ann.slash("daily")
    clock.advance(days=1)
    for cell in (await ann.ships())[1:]:
        await server.service.games.fire(ann.actor, cell)
    end = await ann.sink_everything()
    assert "Today's board is ready" in end.text
    assert "Next puzzle" not in end.text
    assert "2026-03-12" in (await ann.press(end, "Play today's")).text


async def test_giving_up_leaks_no_ship(server, ann):
    await ann.slash("daily")
    await ann.fire((await ann.water())[0])
    salt = (await stored(server.service, ann.actor)).salt
    end = await ann.slash("exit")
    if "Review" not in end.buttons:
        end = await ann.press(end, end.buttons[0])
    assert "stays hidden" in end.text
    for seen in (end, await ann.slash("daily")):
        assert set(seen.grids[0]) == {".", "%"}
        assert salt not in seen.text


@pytest.mark.parametrize(("par", "said"), [(17, "exactly par."), (16, "1 over par (16)."), (19, "2 under par (19).")])
def test_par_is_put_in_plain_words(par, said):
    layout = random_layout(STANDARD, Random(1))
    match = Match(
        1, Opponent.DAILY, Game.set_up(STANDARD, ((), layout)), (Seat(Person(1)), Seat(Computer())), 0, day=20_454
    )
    for cell in cells_of(union(layout)):
        match = match.fire(0, (cell,), 0)
    assert f"17 guesses, {said}" in daily_summary(view_of(match, 0), DailyResult(par, 1, None, 0))
