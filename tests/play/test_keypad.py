import re

from tests.loopback.limits import walk

ROWS = list("ABCDEFGHIJ")
CONTROLS = ["Hint", "Style", "Resign"]
FIRST_CONTROLS = ["Place", "Style", "Hash", "Resign"]


async def test_two_taps_fire_in_place_and_mix_with_typing(server, ann, clock):
    board = await ann.slash("start")
    assert board.buttons == [*ROWS, *FIRST_CONTROLS]
    await ann.press(board, "C")
    await server.restart()
    clock.advance(days=7)
    assert (await ann.press(board, "C4")).message.id == board.message.id
    typed = await ann.fire("c5")
    for seen in (board, typed):
        assert re.search("Player's grid.*Opponent's Grid.*You fired at C.*Computer", seen.text, re.DOTALL)
    assert (await ann.press(typed, "C")).buttons == [*(f"C{col}" for col in (1, 2, 3, 6, 7, 8, 9, 10)), "Back"]
    assert (await ann.press(typed, "Back")).buttons[-13:] == [*ROWS, *CONTROLS]


async def test_an_exhausted_row_is_disabled(ann):
    await ann.slash("start", rows=3, cols=9, fleet="9,9,9", opponent="solo", origin=0)
    for col in range(9):
        board = await ann.fire(f"B{col}")
    assert board.buttons == ["A", "C", *CONTROLS]


async def test_the_cells_beside_a_wounded_ship_take_one_tap(ann):
    await ann.slash("start", rows=6, cols=6, fleet="6,6,6,6,6,6", opponent="solo")
    await ann.fire("A1")
    board = await ann.fire("D4")
    assert board.buttons[:7] == ["C4", "D3", "D5", "E4", "A2", "B1", "A"]
    assert "You fired at D5" in (await ann.press(board, "D5")).text
    assert board.buttons[:4] == ["C5", "D6", "E5", "C4"]


async def test_every_shot_is_one_tap_where_the_board_fits_in_buttons(ann):
    board = await ann.slash("start", rows=2, cols=3, fleet="3", opponent="solo")
    assert [len(row["components"]) for row in board.message.components] == [3, 3, 4]
    assert "You fired at B2" in (await ann.press(board, "B2")).text
    away = ann.elsewhere()
    board = await away.tap(await away.slash("start", rows=5, cols=5, opponent="solo"), "A2")
    assert board.buttons[:3] == ["A1", "⋯", "A3"]
    assert len(board.buttons) == 25
    assert (await away.press(board, "⋯")).buttons[-3:] == CONTROLS


async def test_hits_sinkings_and_a_win_stand_out_from_a_miss(ann):
    await ann.slash("start", rows=2, cols=2, fleet="1", opponent="solo")
    miss = await ann.fire((await ann.water())[0])
    assert re.search(r"(?m)^You fired at .*MISS!!!$", miss.message.content)
    lines = (await ann.sink_everything()).message.content.splitlines()
    assert [line[:4] for line in lines[-4:-1]] == ["💥 **", "💀 **", "🏆 **"]


async def test_the_style_button_goes_through_the_styles_in_place(ann):
    board = await ann.slash("start", ships=3, public=True)
    await ann.press(board, "Style")
    assert board.text.count("🟦") == 100
    assert board.grids[0].count("*") == 9
    assert len(board.grids) == 1
    await ann.press(board, "Style")
    assert len(board.message.attachments) == 1
    assert "Opponent's Grid" not in board.text
    await ann.press(board, "Style")
    assert board.message.attachments == []
    assert len(board.grids) == 2
    await ann.press(board, "Style")
    wide = await ann.elsewhere().slash("start", cols=11)
    assert "too large for emoji" in wide.text
    assert len(wide.grids) == 2


async def test_a_picture_shows_the_aim(ann):
    await ann.slash("settings", style="picture")
    board = await ann.tap(await ann.slash("start", opponent="solo", turns="salvo"), "C7")
    assert "C7" in board.message.attachments[0].description


async def test_a_hint_takes_the_place_of_the_board_and_its_cell_is_one_tap(ann):
    board = await ann.tap(await ann.slash("start"), "A1")
    await ann.press(await ann.press(board, "Hint"), "Show the hint")
    best = re.search(r"Best shot: (\w+) \(row", board.text)[1]
    assert f"You fired at {best}" in (await ann.press(board, best)).text


async def test_a_stale_board_refreshes_instead_of_firing(ann):
    old = await ann.press(await ann.slash("start"), "A")
    current = await ann.fire("j10")
    await ann.press(old, "A1")
    assert "nothing was fired" in old.text
    assert old.grids == current.grids == (await ann.slash("board")).grids


async def test_strangers_and_finished_games_get_a_private_explanation(ann, bob):
    board = await ann.slash("start", public=True)
    for label in ("A", *FIRST_CONTROLS):
        answer = await bob.press(board, label)
        assert answer.private is True
        assert "someone else's game" in answer.text
    board = await ann.slash("place")  # A private board, which nothing removes.
    before = board.text
    end = await ann.slash("exit")
    assert "someone else's game" in (await bob.press(end, "Play again")).text
    await ann.slash("start")
    for label in ("A", "Place", "Style", "Resign"):
        answer = await ann.press(board, label)
        assert answer.private is True
        assert "is over" in answer.text
    assert board.text == before


async def test_a_hint_is_refused_to_a_stranger_and_after_the_end(ann, bob):
    public = await ann.slash("start", opponent="solo", public=True)
    assert "someone else's game" in (await bob.press(public, "Hint")).text
    await ann.slash("exit")
    private = await ann.slash("start", opponent="solo")
    await ann.slash("exit")
    assert "is over" in (await ann.press(private, "Hint")).text


async def test_resign_asks_once_then_offers_more(ann):
    await ann.slash("start", rows=6, cols=7, fleet="four", opponent="hard", turns="streak")
    board = await ann.fire("1,1")
    assert (await ann.press(board, "Resign")).buttons == ["Yes, resign", "Keep playing"]
    assert "B" in (await ann.press(board, "Keep playing")).buttons
    await ann.press(await ann.press(board, "Resign"), "Yes, resign")
    assert board.buttons == [
        "Play again",
        "Review",
        "Replay",
        "Share",
        "Hash",
        "Find an opponent",
        "Daily board",
        "More to play",
    ]
    assert (await ann.press(board, "Replay")).message.attachments
    shared = await ann.press(board, "Share")
    assert shared.private is False
    assert "**Ann** lost in Battleship: 1 guess" in shared.text
    assert "Hard computer: 6×7, fleet of four, a hit earns another shot" in (await ann.press(board, "Play again")).text
    assert "Exiting game" in board.text


async def test_the_largest_board_uses_menus(ann):
    board = await ann.slash("start", rows=25, cols=25, ships=50)
    await ann.choose(board, "24")
    (menu,) = [part for part in walk(board.message.components) if "options" in part]
    await ann.choose(board, menu["options"][-1]["value"])
    assert "row 25, column 25" in board.text


async def test_a_salvo_is_tapped_together_and_fired_together(server, ann):
    board = await ann.slash("start", fleet="3,2", turns="salvo")
    await ann.tap(board, "A1")
    await ann.press(board, "Clear aim")
    await ann.tap(board, "B2")
    assert "Aiming at B2. Tap 1 more" in board.text
    assert board.grids[0].replace(".", "") == "+"
    assert board.grids[0][11] == "+"
    assert "+" not in (await ann.press(board, "B2")).grids[0]
    await ann.tap(board, "B2")
    await server.restart()
    await ann.tap(board, "B3")
    assert board.text.count("You fired") == 2
    assert [cell for cell, mark in enumerate(board.grids[0]) if mark != "."] == [11, 12]
