"""A typed command goes to what the player last had on screen in that channel, and never falls through."""

import pytest

from tests.duels.test_chat import start
from tests.support.games import names

LAYOUT = "A1h C3v E5h G1h J9h"


async def shots(person):
    """In each live game, by opponent."""
    views = await person.server.service.games.live(person.actor)
    return {view.opponent: view.target.chart.fired.bit_count() for view in views}


async def duel_over(other_game, ann, bob):
    """Both have another game open, and a duel on screen. Returns its board, who fires first, and who second."""
    command, options = other_game
    for person in (ann, bob):
        await person.slash(command, **options)
    return await start(ann, bob)


DAILY, COMPUTER = ("daily", {}), ("start", {"opponent": "easy"})


@pytest.mark.parametrize(("other_game", "opponent"), [(DAILY, "daily"), (COMPUTER, "easy")])
async def test_a_shot_out_of_turn_is_refused_and_offered_to_the_other_game(server, ann, bob, other_game, opponent):
    _, first, _ = await duel_over(other_game, ann, bob)
    await first.fire("A1")
    refusal = await first.fire("D4")
    assert refusal.private
    assert refusal.text.startswith("It is not your turn.")
    assert await shots(first) == {opponent: 0, "duel": 1}

    await server.restart()
    assert "row 4, column 4" in (await first.press(refusal, refusal.buttons[0])).text
    await first.fire("D5")
    assert await shots(first) == {opponent: 2, "duel": 1}


async def test_a_shot_out_of_turn_stays_out_of_another_duel(server, ann, bob):
    _, first, _ = await start(ann, bob)
    if first is bob:
        await bob.fire("A1")
    cat = server.join("Cat")
    _, first, _ = await start(ann, cat)
    if first is ann:
        await ann.slash("fire", target="A1", game="Cat")
    assert (await ann.fire("D4")).text.startswith("It is not your turn.")
    assert (await server.service.games.live(bob.actor))[0].awaits(0)


async def test_a_shot_after_the_rival_has_resigned_is_told_so(ann, bob):
    _, first, second = await duel_over(DAILY, ann, bob)
    await first.fire("A1")
    await second.fire("A1")
    await second.press(await second.slash("exit"), "Yes, resign")
    for command, options in (("fire", {"target": "H8"}), ("exit", {})):
        assert (await first.slash(command, **options)).text.startswith("That duel is over.")
    assert await shots(first) == {"daily": 0}

    ended = await first.slash("board")
    assert "Rematch" in ended.buttons
    await first.press(ended.aside, ended.aside.buttons[0])
    await first.fire("H8")
    assert await shots(first) == {"daily": 1}


async def test_a_duel_that_ends_behind_the_daily_makes_the_next_shot_ask(ann, bob):
    _, first, second = await start(ann, bob)
    await second.slash("daily")
    await first.fire("A1")
    await first.press(await first.slash("exit"), "Yes, resign")
    question = await second.fire("B2")
    assert await shots(second) == {"daily": 0}
    await second.press(question, question.buttons[0])
    await second.fire("B3")
    assert await shots(second) == {"daily": 2}


async def test_a_shot_answers_the_puzzle_on_screen_once(server, ann):
    await ann.slash("daily")
    await ann.slash("puzzle")
    assert "Puzzle" in (await ann.slash("board")).text
    assert "only takes a shot" in (await ann.slash("exit")).text
    chart = (await server.service.puzzles.open(ann.actor)).chart
    await ann.fire(names(chart.rules, chart.untried)[0])
    assert (await server.service.puzzles.record(ann.actor.id)).tries == 1
    assert "already answered" in (await ann.fire("H8")).text
    assert await shots(ann) == {"daily": 0}


async def test_a_puzzle_is_offered_beside_a_duel_that_has_called_since(server, ann, bob):
    _, first, second = await start(ann, bob)
    await second.slash("puzzle")
    await first.fire("A1")
    chart = (await server.service.puzzles.open(second.actor)).chart
    question = await second.fire(names(chart.rules, chart.untried)[0])
    assert [label[:7] for label in question.buttons] == ["1. Puzz", "2. Duel", "Cancel"]
    await second.press(question, "1. Puzzle")
    assert (await server.service.puzzles.record(second.actor.id)).tries == 1
    assert await shots(second) == {"duel": 0}


async def test_a_hint_typed_in_a_duel_marks_no_other_game(server, ann, bob):
    await duel_over(COMPUTER, ann, bob)
    refusal = await ann.slash("hint")
    assert refusal.text.startswith("There are no hints in a duel.")
    assert not any(view.seats[0].hinted for view in await server.service.games.live(ann.actor))
    assert "Best shot" in (await ann.press(refusal, refusal.buttons[0])).text


async def test_a_layout_typed_too_late_is_offered_to_the_game_that_can_take_it(ann, bob):
    _, first, _ = await duel_over(COMPUTER, ann, bob)
    await first.fire("A1")
    refusal = await first.slash("place", layout=LAYOUT)
    assert refusal.text.startswith("Ships cannot move")
    placed = await first.press(refusal, refusal.buttons[0])
    assert "Easy computer" in placed.text
    assert placed.grids[1].startswith("*****.")


async def test_exit_asks_when_a_challenge_has_been_accepted_meanwhile(ann, bob):
    challenge = await ann.slash("duel")
    await ann.slash("start", opponent="easy")
    await bob.press(challenge, "Accept")
    assert "Which game" in (await ann.slash("exit")).text
    assert await shots(ann) == {"duel": 0, "easy": 0}


async def test_exit_withdraws_the_challenge_on_screen(server, ann):
    await ann.slash("start", opponent="easy")
    await ann.slash("duel")
    assert "withdr" in (await ann.slash("exit")).text
    assert [view.opponent for view in await server.service.games.inbox(ann.actor)] == ["easy"]


async def test_exit_asks_before_it_resigns_a_duel(ann, bob):
    _, first, _ = await start(ann, bob)
    await first.fire("A1")
    question = await first.slash("exit")
    assert question.private is True
    assert question.buttons == ["Yes, resign", "Keep playing"]
    assert await shots(first) == {"duel": 1}


async def test_opening_a_game_answers_the_calls_that_came_before(ann, bob):
    _, first, second = await start(ann, bob)
    await first.fire("A1")
    await second.slash("daily")
    await second.fire("B2")
    assert await shots(second) == {"duel": 0, "daily": 1}


async def test_a_tap_on_a_row_turns_to_that_game(ann):
    computer = await ann.slash("start", opponent="easy")
    await ann.slash("daily")
    await ann.press(computer, "C")
    await ann.fire("C7")
    assert await shots(ann) == {"easy": 1, "daily": 0}


async def test_a_stray_tap_on_hint_costs_nothing(server, ann):
    board = await ann.tap(await ann.slash("start"), "A1")
    question = await ann.press(board, "Hint")
    assert "sets no records" in question.text
    await ann.press(question, "Keep playing")
    assert not (await server.service.games.likeliest_here(ann.actor)).seats[0].hinted
    assert "Best shot" in (await ann.press(await ann.press(board, "Hint"), "Show the hint")).text
    await ann.press(board, "Back to the board")
    assert "Best shot" in (await ann.press(board, "Hint")).text


async def test_a_shot_in_the_game_on_screen_does_not_store_that_again(server, ann, statements):
    await ann.slash("daily")
    await ann.slash("start", opponent="easy")
    statements.clear()
    await ann.fire("A1")
    assert any("INTO shots" in statement for statement in statements)
    assert [each for each in statements if "on_screen" in each and "FROM players" not in each] == []
