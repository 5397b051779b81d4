import re
from hashlib import sha256

from bot.game.board.grid import cells_of, union
from bot.game.placing.layout import parse_layout
from tests.support.games import STANDARD


async def test_the_last_message_opens_the_commitment_of_the_first(ann):
    first = await ann.slash("start", opponent="expert")
    seal = re.search("[0-9a-f]{64}", (await ann.press(first, "Hash")).text)[0]
    await ann.fire("1,1")
    last = await ann.slash("exit")
    proof = re.search("salt and layout: `(.*)`", (await ann.press(last, "Hash")).text)[1]
    assert sha256(proof.encode()).hexdigest() == seal
    ships = [cell for cell, mark in enumerate(last.grids[0]) if mark in "*X"]
    assert ships == cells_of(union(parse_layout(STANDARD, proof.partition(" ")[2])))


async def test_place_is_private_keeps_the_old_layout_on_error_and_closes_at_the_first_shot(ann):
    await ann.slash("start", rows=3, cols=4, fleet="3,2", public=True)
    placed = await ann.slash("place", layout="A1h B4v")
    assert placed.private is True
    assert placed.grids[1] == "***....*...*"
    assert "Ship 2 overlaps Ship 1" in (await ann.slash("place", layout="A1h A1v")).text
    explained = await ann.slash("place")
    assert "`/place layout:A1h B4v`" in explained.text
    editor = await ann.press(explained, "Place")
    shuffles = {(await ann.press(editor, "Shuffle")).grids[0] for _ in range(4)}
    assert len(shuffles) > 1
    assert {grid.count("*") for grid in shuffles} == {5}
    assert "Place" not in (await ann.fire("1,1")).buttons
    for refused in (await ann.slash("place", layout="A1h B4v"), await ann.press(editor, "Shuffle")):
        assert "cannot move" in refused.text


async def test_a_hint_is_private_can_be_fired_and_marks_the_game(ann):
    await ann.slash("start", opponent="solo", public=True, origin=0)
    hint = await ann.slash("hint")
    row, col = re.search(r"row (\d+), column (\d+)\)\. Its chance of a hit is about \d+%", hint.text).groups()
    assert hint.private is True
    assert len(hint.grids[0]) == 100
    assert "@" in hint.grids[0]
    assert f"row {row}, column {col}" in (await ann.fire(f"{row},{col}")).text
    assert "with hints" in (await ann.slash("exit")).text


async def test_review_shows_every_shot_of_the_last_or_a_picked_game(ann, bob):
    assert "no finished game" in (await ann.slash("review")).text
    await ann.slash("start", rows=8, cols=8, fleet="2", opponent="solo")
    for cell in (await ann.water())[:50]:
        await ann.fire(cell)
    review = await ann.press(await ann.sink_everything(), "Review")
    assert review.private
    assert re.search(
        r"Skill: \d+ out of 100\nLuck: [+-]\d.*\nCostliest shots:(\n- Shot .* Better: [A-H]\d.*){3}", review.text
    )
    assert re.findall(r"(?m)^ +(\d+) [A-H]", (await ann.press(review, "Next")).text) == ["51", "52"]
    await ann.win_quickly()
    assert "2×2" in (await ann.slash("review")).text
    (older,) = await ann.suggestions("review", "game", "8×8")
    assert "52 guesses" in (await ann.slash("review", game=older)).text
    (choice,) = await ann.member.autocomplete(ann.channel, "review", "game", "8×8")
    assert "52 guesses" in (await ann.slash("review", game=choice["name"])).text
    assert "someone else's" in (await bob.slash("review", game=older)).text
    for junk in ("yesterday", "9" * 30, "²"):
        assert "Incorrect input" in (await ann.slash("review", game=junk)).text
