from bot.service.lobby.searching import WAIT_S
from tests.lobby.support import played
from tests.process.support import shots_in
from tests.released.old_messages import press
from tests.support.games import query, run_due


async def find(person):
    return await person.press(await person.slash("play"), "Find an opponent")


async def wait(person):
    return await person.press(await person.slash("play"), "Wait for a live rival")


async def fire_until_over(person, misses=0):
    for cell in (await person.water())[:misses] + await person.ships():
        if "Review" in (board := await person.fire(cell)).buttons:
            break
    return board


async def test_a_lone_player_has_a_result_at_once_and_the_next_meets_their_recording(server, ann):
    first = await find(ann)
    assert "Normal computer" in first.text
    assert "Unrated: nobody is waiting" in first.text
    await fire_until_over(ann, misses=3)

    stranger = server.another().join("Secret Name")
    board = await find(stranger)
    alias = (await server.service.account.preferences(ann.actor)).alias
    assert f"Recording of {alias}: from Mar 11, 2026" in board.text
    assert f"{alias} is not here" in board.text
    assert "Place" not in board.buttons
    assert "cannot move" in (await stranger.slash("place")).text
    last = await fire_until_over(stranger)
    assert "You have won!" in last.text
    assert "Ratings: Secret Name 10" in last.text
    assert f"Recording of {alias}: from Mar 11, 2026" in last.text
    assert "Normal computer" in (await stranger.press(last, "Find another")).text

    hub = await ann.slash("play")
    assert "Your recordings since you last looked: 0 won, 1 lost." in hub.text
    ratings = await ann.press(hub, "Ratings")
    assert "after 1 duel" in ratings.text
    assert "Secret Name" not in ratings.text
    stats = (await stranger.slash("stats")).text
    assert "No finished games yet" not in stats
    assert "strangers included: 1 win, 0 losses" in stats


async def test_the_board_says_from_when_the_computer_fires_for_a_recording(ann, bob):
    await find(ann)
    for cell in (await ann.water())[:17]:
        await ann.fire(cell)
    await ann.resign()
    await find(bob)
    for cell in (await bob.water())[:18]:
        board = await bob.fire(cell)
    assert "The recording ended after 17 shots. The normal computer has fired since." in board.text
    assert "Computer fired at" in board.text


async def test_a_wait_that_runs_out_offers_a_recording(server, clock, ann):
    waiting = await wait(ann)
    clock.advance(WAIT_S)
    await run_due(server.service)
    assert "Nobody came" in waiting.text
    assert len((await ann.press(waiting, "Play a recording")).grids) == 1


async def test_the_board_of_a_live_duel_that_the_rival_missed_becomes_another(server, clock, ann, bob):
    await wait(ann)
    board = await find(bob)
    await bob.press(board, "Ready")
    clock.advance(61)
    await run_due(server.service)
    assert "Your live rival has left" in board.text
    assert "You fired at A1" in (await bob.tap(board, "A1")).text


async def test_a_shared_game_is_played_against_and_keeps_a_tally(server, ann, bob):
    await ann.slash("start", rows=5, cols=7, fleet="four", opponent="solo")
    shared = await ann.press(await fire_until_over(ann, misses=3), "Share")
    assert "Nobody has tried yet" in shared.text
    for player, misses in ((bob, 9), (bob, 0), (ann, 0), (server.join("Cat"), 0)):
        board = (await player.press(shared, "Play against this game")).aside
        assert board.private
        assert "Recording of Ann" in board.text
        assert "counts as practice" in board.text
        await fire_until_over(player, misses)
    await run_due(server.service)
    assert "Played against it: 2. Beat it: 1.\nWon: Cat\nLost: Bob" in shared.text
    assert await query(server.service, "SELECT * FROM recordings") == []
    assert await query(server.service, "SELECT * FROM ratings") == []


async def test_a_double_tap_on_a_shared_game_begins_one_duel(server, ann, bob):
    shared = await ann.press(await ann.win_quickly(), "Share")
    for _ in range(2):
        await bob.press(shared, "Play against this game")
    assert len(await server.service.games.live(bob.actor)) == 1


async def test_todays_daily_cannot_be_played_against(server, ann, bob):
    await ann.slash("daily")
    shared = await ann.press(await fire_until_over(ann, misses=9), "Share")
    assert "Play against this game" not in shared.buttons
    ((game_id,),) = await query(server.service, "SELECT id FROM games")
    assert "cannot be played against" in (await press(bob, f"play-against:{game_id}:0")).text


async def test_play_leads_everywhere_and_shows_what_waits(ann):
    hub = await ann.slash("play")
    assert hub.private
    assert hub.buttons[:2] == ["Find an opponent", "Wait for a live rival"]
    assert hub.buttons[2:7] == ["A friend", "The computer", "A party", "Daily board", "Puzzles"]
    board = await ann.press(await ann.press(hub, "The computer"), "Easy")
    assert "Easy computer" in board.text
    assert (await ann.slash("play")).buttons[0] == "Resume 1"
    assert "Try the normal computer" in (await ann.sink_everything()).buttons


async def test_a_waiting_screen_becomes_the_board_and_no_name_passes(server, ann):
    stranger = server.another().join("Secret Name")
    waiting = await wait(ann)
    assert waiting.buttons == ["Play a recording", "Stop waiting"]
    theirs = await find(stranger)
    await run_due(server.service)
    for person, board in ((ann, waiting), (stranger, theirs)):
        await person.press(board, "Ready")
    await run_due(server.service)
    assert waiting.private is True
    assert len(waiting.grids) == 2
    assert len(theirs.grids) == 2
    assert "Secret Name" not in waiting.text


async def test_a_duel_at_their_own_pace_is_two_sittings_and_one_public_message(server, clock, ann, bob):
    challenge = await ann.slash("duel", opponent=bob, pace="own")
    await bob.press(challenge, "Accept")
    await bob.fire((await bob.water())[0])
    await bob.fire((await bob.water())[0])
    assert "sunk their fleet: 19 guesses" in (await bob.sink_everything()).text
    clock.advance(130)
    await run_due(server.service)
    assert "19" not in challenge.text.replace(str(server.service.store.now())[:4], "")
    assert challenge.grids == []

    for fired, cell in enumerate(await ann.ships(), 1):
        board = await ann.fire(cell)
        assert "You have won!" in board.text or shots_in(board.grids[1]) <= fired + 1
    assert "You have won!" in board.text
    clock.advance(5)
    await run_due(server.service)
    assert "Ann: You have won!" in challenge.text


async def test_a_salvo_cannot_be_played_at_ones_own_pace(ann):
    assert "depends on your rival's hits" in (await ann.slash("duel", pace="own", turns="salvo")).text


async def test_a_stranger_is_asked_for_a_rematch_in_private_and_under_an_alias(server, ann):
    stranger = server.another().join("Secret Name")
    game_id = (await played(server.service, None, ann.actor, stranger.actor)).id
    asked = await stranger.press(await press(stranger, f"past-game:{game_id}"), "Rematch")
    assert "Your challenge to" in asked.text
    board = await ann.press(await ann.slash("games"), "Accept 1")
    assert (await server.service.account.preferences(stranger.actor)).alias in board.text
    assert "Secret Name" not in board.text
    assert "Unrated: you chose each other." in board.text


async def test_play_names_a_daily_in_progress_once(ann):
    assert "Today's board is waiting" in (await ann.slash("play")).text
    await ann.slash("daily")
    hub = (await ann.slash("play")).text
    assert "Daily board" in hub
    assert "today's board" not in hub
