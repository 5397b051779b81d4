from tests.process.support import shots_in
from tests.support.games import run_due


async def find(person):
    return await person.press(await person.slash("play"), "Find an opponent")


async def test_play_leads_everywhere_and_shows_what_waits(ann):
    hub = await ann.slash("play")
    assert hub.private
    assert hub.buttons[:6] == ["Find an opponent", "A friend", "The computer", "A party", "Daily board", "Puzzles"]
    board = await ann.press(await ann.press(hub, "The computer"), "Easy")
    assert "Easy computer" in board.text
    assert (await ann.slash("play")).buttons[0] == "Resume 1"
    assert "Try the normal computer" in (await ann.sink_everything()).buttons


async def test_a_waiting_screen_becomes_the_board_and_no_name_passes(server, ann):
    stranger = server.another().join("Secret Name")
    waiting = await find(ann)
    assert waiting.buttons == ["Play the computer meanwhile", "Withdraw my offer"]
    theirs = await find(stranger)
    await run_due(server.service)
    for person, board in ((ann, waiting), (stranger, theirs)):
        await person.press(board, "Ready")
    await run_due(server.service)
    assert (waiting.private, len(waiting.grids), len(theirs.grids)) == (True, 2, 2)
    assert "Secret Name" not in waiting.text


async def test_a_duel_at_their_own_pace_is_two_sittings_and_one_public_message(server, clock, ann, bob):
    challenge = await ann.slash("duel", opponent=bob, pace="own")
    await bob.press(challenge, "Accept")
    await bob.fire((await bob.water())[0])
    await bob.fire((await bob.water())[0])
    assert "sunk their fleet: 19 guesses" in (await bob.sink_everything()).text
    clock.advance(130)
    await run_due(server.service)
    assert ("19" in challenge.text.replace(str(server.service.store.now())[:4], ""), challenge.grids) == (False, [])

    for fired, cell in enumerate(await ann.ships(), 1):
        board = await ann.fire(cell)
        assert shots_in(board.grids[1]) <= fired + 1
    assert "You have won!" in board.text
    clock.advance(5)
    await run_due(server.service)
    assert "Ann: You have won!" in challenge.text


async def test_a_salvo_cannot_be_played_at_ones_own_pace(ann):
    assert "depends on your rival's hits" in (await ann.slash("duel", pace="own", turns="salvo")).text
