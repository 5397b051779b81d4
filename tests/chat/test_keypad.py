import re

from tests.loopback.limits import walk

ROWS = [f"{letter} {number}" for number, letter in enumerate("ABCDEFGHIJ", 1)]


async def test_two_taps_fire_in_place_and_mix_with_typing(server, ann, clock):
    board = await ann.slash("start")
    assert board.buttons == [*ROWS, "Shuffle", "Resign"]
    await ann.press(board, "C 3")
    await server.restart()
    clock.advance(days=7)
    assert (await ann.press(board, "4")).message.id == board.message.id
    assert re.search("Player's grid.*Opponent's Grid.*You fired at row 3, column 4.*Computer", board.text, re.DOTALL)
    typed = await ann.fire("c5")
    assert (await ann.press(typed, "C 3")).buttons == [*"1236789", "10", "Back from row C 3"]
    assert (await ann.press(typed, "Back from row C 3")).buttons == [*ROWS, "Resign"]


async def test_an_exhausted_row_is_disabled(ann):
    await ann.slash("start", rows=3, cols=1, fleet="3", opponent="solo", origin=0)
    assert (await ann.fire("1,0")).buttons == ["A 0", "C 2", "Resign"]


async def test_a_stale_board_refreshes_instead_of_firing(ann):
    old = await ann.press(await ann.slash("start"), "A 1")
    current = await ann.fire("j10")
    await ann.press(old, "1")
    assert "nothing was fired" in old.text
    assert old.grids == current.grids == (await ann.slash("board")).grids


async def test_strangers_and_finished_games_get_a_private_explanation(ann, bob):
    board = await ann.slash("start", public=True)
    before = board.text
    for label in ("A 1", "Shuffle", "Resign"):
        answer = await bob.press(board, label)
        assert (answer.private, "someone else's game" in answer.text) == (True, True)
    end = await ann.slash("exit")
    assert "someone else's game" in (await bob.press(end, "Play again")).text
    await ann.slash("start")
    for label in ("A 1", "Shuffle", "Resign"):
        answer = await ann.press(board, label)
        assert (answer.private, "is over" in answer.text) == (True, True)
    assert board.text == before


async def test_resign_asks_once_then_offers_more(ann):
    await ann.slash("start", rows=6, cols=7, fleet="four", opponent="hard", turns="streak")
    board = await ann.fire("1,1")
    assert (await ann.press(board, "Resign")).buttons == ["Yes, resign", "Keep playing"]
    assert "B 2" in (await ann.press(board, "Keep playing")).buttons
    await ann.press(await ann.press(board, "Resign"), "Yes, resign")
    assert board.buttons == ["Play again", "Review", "Share"]
    shared = await ann.press(board, "Share")
    assert (shared.private, "**Ann** lost in Battleship: 1 guess" in shared.text) == (False, True)
    assert "Hard computer: 6×7, four fleet, a hit earns another shot" in (await ann.press(board, "Play again")).text
    assert "Exiting game" in board.text


async def test_the_largest_board_uses_menus(ann):
    board = await ann.slash("start", rows=25, cols=25, ships=50)
    await ann.choose(board, "24")
    (menu,) = [part for part in walk(board.message.components) if "options" in part]
    await ann.choose(board, menu["options"][-1]["value"])
    assert "row 25, column 25" in board.text


async def test_a_salvo_is_tapped_together_and_fired_together(server, ann):
    async def tap(row, col):
        await ann.press(await ann.press(board, row), col)

    board = await ann.slash("start", fleet="3,2", turns="salvo")
    await tap("A 1", "1")
    await ann.press(board, "Clear aim")
    await tap("B 2", "2")
    assert ("Aiming at B2. Tap 1 more" in board.text, set(board.grids[0])) == (True, {"."})
    await server.restart()
    await tap("B 2", "3")
    assert board.text.count("You fired") == 2
    assert [cell for cell, mark in enumerate(board.grids[0]) if mark != "."] == [11, 12]
