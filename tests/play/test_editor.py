from random import Random

from hypothesis import given
from hypothesis import strategies as st

from bot.game.board.rules import make_rules
from bot.game.placing.arranging import Direction, ShipMoves
from bot.game.placing.layout import check_layout, format_layout
from bot.game.placing.placement import random_layout
from tests.duels.test_chat import public_boards
from tests.support.games import drawn

RULES = [make_rules(), make_rules(fleet="russian"), make_rules(3, 3, ships=3), make_rules(1, 7, fleet="3,1")]


@given(st.sampled_from(RULES), st.integers())
def test_no_move_reaches_an_illegal_layout(rules, seed):
    rng = Random(seed)
    layout = random_layout(rules, rng)
    for _ in range(10):
        moves, cell = ShipMoves(rules, layout, rng.randrange(len(layout))), rng.randrange(rules.grid.size)
        assert moves.put(cell) >> cell & 1 == moves.reachable() >> cell & 1
        if cells := rng.choice([moves.put(cell), moves.rotated(), moves.nudged(rng.choice(list(Direction)))]):
            layout = moves.layout_with(cells)
            check_layout(rules, layout)


def test_a_ship_jumps_slides_and_turns_to_find_room():
    rules, layout = drawn("a a b . .\n. . b . .\n. . . . .")
    moves = ShipMoves(rules, layout, 0)
    tried = [moves.nudged(Direction.RIGHT), moves.nudged(Direction.DOWN), moves.rotated(), moves.put(11), moves.put(14)]
    assert format_layout(rules, tried) == "A4h B1h A1v C2h C4h"
    assert moves.nudged(Direction.LEFT) == 0
    assert moves.put(2) == 0
    assert moves.put(-1) == 0
    assert moves.put(15) == 0


async def test_a_fleet_is_placed_by_tapping_across_a_restart_and_can_be_used_again(server, ann):
    await ann.slash("start", rows=4, cols=5, fleet="3,2")
    editor = await ann.press(await ann.slash("place", layout="A1h D1h"), "Place")
    assert [label for label in ("←", "↑", "↓", "→", "Use my last layout") if label in editor.buttons] == ["↓", "→"]
    await ann.tap(editor, "B3")
    await ann.press(editor, "Rotate")
    await server.restart()
    await ann.choose(editor, "1")
    await ann.press(editor, "↑")
    assert "layout:B3v C1h" in editor.text
    assert (await ann.press(editor, "Done")).grids[1] == "....." + "..*.." + "***.." + "..*.."
    await ann.press(await ann.slash("exit"), "Play again")
    await ann.fire("A1")  # A later game with a random fleet does not displace it.
    editor = await ann.press(await ann.press(await ann.slash("exit"), "Play again"), "Place")
    assert "layout:B3v C1h" not in (await ann.press(editor, "Shuffle")).text
    assert "layout:B3v C1h" in (await ann.press(editor, "Use my last layout")).text


async def test_the_editor_is_private_in_a_duel_and_reaches_every_ship_of_the_largest_fleet(server, ann, bob):
    board = await ann.slash("duel", opponent=bob, rows=25, cols=25, ships=50)
    editor = await bob.press(await bob.press(board, "Accept"), "Place")
    assert editor.private
    for value in ("24", "48", "49"):
        await bob.member.select(
            editor.message, [value], custom_id=editor.message.components[0]["components"][0]["custom_id"]
        )
    assert "Moving **Ship 50 (3)**" in editor.text
    assert "Moving **Ship 1 (3)**" in (await bob.press(editor, "Next ship")).text
    assert "Ready" in (await bob.press(editor, "Done")).buttons
    assert ["```" in message.content for message in public_boards(server)] == [False]
