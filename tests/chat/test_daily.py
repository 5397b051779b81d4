import re


async def test_the_puzzle_is_private_and_its_shared_result_gives_no_cell_away(ann, bob, admin):
    await ann.slash("start", public=True)
    shares = []
    for person, direction in ((ann, 1), (bob, -1)):
        assert (await person.slash("daily")).private
        for cell in (await person.water())[::direction][:5] + await person.ships():
            end = await person.fire(cell)
            assert end.private
        assert end.buttons == ["Review", "Replay", "Share"]
        shares.append(await person.press(end, "Share"))
    assert re.search(r"2026-03-11: 22 guesses, \d+ under par \(\d+\). Streak: 1 day. Place 2 in the server", end.text)
    assert [(share.private, share.grids) for share in shares] == [(False, [])] * 2
    assert re.fullmatch("🌊[💥🚢]{3}🚢", shares[0].text.splitlines()[-1])
    assert shares[0].text.splitlines()[-1] == shares[1].text.splitlines()[-1]
    assert (await bob.slash("daily")).text == end.text
    assert [(await ann.slash(command)).private for command in ("review", "replay", "board")] == [True, True, False]
    assert "**Ann**: 22 guesses" in (await admin.slash("leaderboard", view="daily")).text


async def test_yesterdays_puzzle_is_resumed_until_it_is_given_up(ann, clock):
    await ann.tap(await ann.slash("daily"), "B2")
    clock.advance(days=1)
    resumed = await ann.slash("daily")
    assert "row 2, column 2" in resumed.text
    assert set((await ann.press(resumed, "Give up and play today's")).grids[0]) == {"."}
