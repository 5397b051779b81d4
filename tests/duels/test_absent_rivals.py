"""Whatever a rival does, a hunt is kept whole, and nothing ends without a word."""

from dataclasses import replace

from bot.game.match.match import TIME_TO_PLACE_S
from tests.support.games import run_due


async def own_pace_duel(server, clock, ann, bob):
    """Bob has the coin."""
    await bob.press(await ann.slash("duel", opponent=bob, pace="own"), "Accept")
    game_id = (await server.service.games.live(ann.actor))[0].id
    await server.service.store.revise(game_id, lambda match: replace(match, game=replace(match.game, first=1)))
    await pass_time(server, clock, TIME_TO_PLACE_S)


async def pass_time(server, clock, *steps_s):
    for step_s in steps_s:
        clock.advance(step_s)
        await run_due(server.service)


async def fire(person, misses, hits=17):
    for cell in (await person.water())[:misses] + (await person.ships())[:hits]:
        board = await person.fire(cell)
    return board


async def open_from_the_hub(person, headline):
    hub = await person.slash("play")
    assert f"1. **{headline}**" in hub.text
    board = await person.press(hub, "Open 1")
    assert headline not in (await person.slash("play")).text
    return board


async def test_a_hunt_that_the_rival_never_answers_is_kept_and_can_be_reviewed(server, clock, ann, bob):
    await own_pace_duel(server, clock, ann, bob)
    await fire(ann, misses=3)
    await pass_time(server, clock, 2 * 86_400, 86_400, 3 * 86_400)
    await server.service.installation.prune()
    board = await open_from_the_hub(ann, "Bob ran out of time before firing, so the duel has no result.")
    assert "20 guesses, 85% accuracy" in board.text
    await pass_time(server, clock, 30 * 86_400)
    await server.service.installation.prune()
    assert "20 guesses" in (await ann.press(board, "Review")).text
    assert "No result, 20 guesses" in (await ann.press(await ann.slash("games"), "Finished games")).text


async def test_a_whole_hunt_is_a_ranked_win_over_a_rival_who_leaves_early(server, clock, ann, bob):
    await own_pace_duel(server, clock, ann, bob)
    await fire(ann, misses=6)
    await fire(bob, misses=10, hits=0)
    await bob.resign()
    board = await open_from_the_hub(ann, "You won against Bob.")
    assert "23 guesses" in board.text
    assert "practice" not in board.text
    assert "Ratings: Ann 10" in board.text


async def test_a_rival_who_resigns_unfired_is_the_one_who_left(server, clock, ann, bob):
    await own_pace_duel(server, clock, ann, bob)
    await fire(ann, misses=2, hits=0)
    await bob.resign()
    board = await open_from_the_hub(ann, "Bob left before firing, so the duel has no result.")
    assert "Bob left before firing" in board.text
    assert "Exiting game" not in board.text


async def test_a_loss_by_the_coin_shows_both_counts_and_the_coin(server, clock, ann, bob):
    await own_pace_duel(server, clock, ann, bob)
    await fire(ann, misses=5)
    await fire(bob, misses=5)
    board = await open_from_the_hub(ann, "You lost against Bob.")
    assert "Bob: 22 guesses to sink the fleet.\nAnn: 22 guesses to sink the fleet." in board.text
    assert "Bob won the coin toss" in board.text
    assert board.grids[0].count("X") == 17


async def test_the_challengers_board_says_that_the_rival_is_placing_and_then_opens(server, clock, ann, bob):
    await bob.press(await ann.slash("duel", opponent=bob, pace="own"), "Accept")
    board = await ann.slash("board")
    assert "Bob is placing their ships" in board.text
    assert "A" not in board.buttons
    await pass_time(server, clock, TIME_TO_PLACE_S)
    assert "You fired at A1" in (await ann.tap(board, "A1")).text


async def test_a_challenger_who_was_away_is_told_and_plays_at_their_own_pace_in_one_tap(server, clock, ann, bob):
    await bob.press(await ann.slash("duel", opponent=bob), "Accept")
    await pass_time(server, clock, 15 * 60)
    assert "Bob came to play Battleship while you were away" in server.channel.history()[-1].content
    missed = await open_from_the_hub(ann, "Bob came to play while Ann was away.")
    for _double_tap in range(2):
        board = await ann.press(missed, "Play at our own pace")
    assert "You fired at A1" in (await ann.tap(board, "A1")).text
    (duel,) = await server.service.games.live(bob.actor)
    assert duel.at_own_pace
