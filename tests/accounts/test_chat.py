from io import BytesIO

import pytest
from PIL import Image


async def picture_format(seen):
    (file,) = seen.message.attachments
    assert file.description
    return Image.open(BytesIO(await file.read())).format


async def test_picture_style_is_each_players_own_choice(ann, bob):
    assert "**text**" in (await ann.slash("settings")).text
    await ann.slash("settings", style="picture")
    assert "/settings style:picture" in (await bob.slash("start", cols=12)).text
    board = await ann.slash("start")
    await ann.tap(board, "A1")
    assert board.grids == []
    assert "row 1, column 1" in board.text
    assert await picture_format(board) == "PNG"
    for command, expected in (("hint", "PNG"), ("exit", "PNG"), ("review", "PNG"), ("replay", "GIF")):
        assert await picture_format(await ann.slash(command)) == expected


async def test_going_back_to_text_drops_the_picture(ann):
    await ann.slash("settings", style="picture")
    board = await ann.slash("start")
    await ann.slash("settings", style="text")
    await ann.tap(board, "A1")
    assert len(board.grids) == 2
    assert board.message.attachments == []


@pytest.mark.parametrize(("label", "kept"), [("Cancel", True), ("Delete", False)])
async def test_forget_me_asks_once(ann, admin, label, kept):
    await ann.win_quickly()
    assert (await ann.press(await ann.slash("forget-me"), label)).buttons == []
    assert ("Ann" in (await admin.slash("leaderboard")).text) is kept
