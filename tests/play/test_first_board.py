"""A first board holds only what the first shot needs. Its height is in benchmarks/first_boards.py."""

import re
from hashlib import sha256

import pytest

from tests.lobby.support import recorded

HASH = "[0-9a-f]{64}"


async def test_two_grids_come_with_three_lines_and_three_rows_of_buttons(server, ann):
    server.service.sign_in.web_url = "https://play.example/"
    board = await ann.slash("start", rows=10, cols=10, ships=3)
    assert re.sub(r"(?s)```.*?```", "GRID", board.text).splitlines() == [
        "-# Normal computer: 10×10, 3 ships of 3 cells",
        "**Player's grid** · `*` ship, `.` water",
        "GRID",
        "**Opponent's Grid** · Tap a row, then a cell",
        "GRID",
    ]
    assert [len(row["components"]) for row in board.message.components] == [5, 5, 4]


async def test_the_marks_are_explained_for_the_first_five_shots(ann):
    await ann.slash("start")
    explained = ["`X` hit, `%` miss" in (await ann.fire(cell)).text for cell in (await ann.water())[:6]]
    assert explained == [True, True, True, True, True, False]


async def test_against_a_recording_your_own_grid_comes_with_the_first_shot(server, ann, bob):
    await recorded(server.service, bob.actor)
    board = await ann.press(await ann.slash("play"), "Find an opponent")
    assert len(board.grids) == 1
    assert len((await ann.tap(board, "A1")).grids) == 2


async def test_against_the_computer_on_the_standard_board_too(ann, bob):
    for player, board in (
        (ann, await ann.slash("start")),
        (bob, await bob.press(await bob.slash("play"), "Find an opponent")),
    ):
        assert len(board.grids) == 1
        assert "Your ships are placed" in board.text
        assert len((await player.tap(board, "A1")).grids) == 2


@pytest.mark.parametrize(
    ("command", "options"), [("start", {}), ("start", {"opponent": "solo", "public": True}), ("daily", {})]
)
async def test_the_hash_is_a_private_message_that_outlasts_the_shots(ann, command, options):
    board = await ann.slash(command, **options)
    assert not re.search(HASH, board.text)
    before = await ann.press(board, "Hash")
    assert before.private
    await ann.tap(board, "A1")
    assert "Hash" not in board.buttons
    end = await ann.sink_everything()
    assert not re.search(HASH, end.text)
    proof = re.search("salt and layout: `(.*)`", (await ann.press(end, "Hash")).text)[1]
    assert sha256(proof.encode()).hexdigest() in before.text


async def test_an_old_hash_button_says_when_the_hash_is_shown(ann):
    first = await ann.slash("start")
    await ann.fire("A1")
    assert "before your first shot" in (await ann.press(first, "Hash")).text


async def test_a_daily_that_was_given_up_keeps_its_layout_from_the_hash_button(ann):
    first = await ann.slash("daily")
    await ann.resign()
    assert "salt and layout" not in (await ann.press(first, "Hash")).text
