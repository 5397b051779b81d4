import re

import pytest

from tests.support.chat import Seen


async def test_three_cell_ships_against_a_computer_that_fires_back(ann):
    start = await ann.slash("start", rows=10, cols=10, ships=3)
    assert start.private
    assert re.search(r"Player's grid.*```.*Opponent's Grid.*Tap a row.*```", start.text, re.DOTALL)
    assert [grid.count("*") for grid in start.grids] == [0, 9]
    miss = await ann.fire((await ann.water())[0].lower())
    assert re.search(r"You fired at A1 \(row 1, column 1\): MISS!!!\nComputer fired at \w+ \(row \d+", miss.text)
    end = await ann.sink_everything()
    assert re.search(
        r"You fired at .*: HIT Ship \d!!!\nYou sank Ship \d!\nYou have won!\n10 guesses, 90% acc", end.text
    )


async def test_the_solo_hunt_counts_guesses(ann):
    await ann.slash("start", rows=5, cols=7, fleet="four", opponent="solo")
    told = "".join([(await ann.fire(cell)).text for cell in (await ann.water())[:2] + await ann.ships()])
    for ship in ("Carrier", "Battleship", "Submarine", "Patrol Boat"):
        assert f"HIT {ship}!!!\nYou sank the {ship}!" in told
    assert "16 guesses" in told
    assert "Computer" not in told
    assert "Player's grid" not in told


async def test_losing_reveals_the_surviving_ships(ann):
    seen = await ann.slash("start", rows=4, cols=4, fleet="2")
    while "You have" not in seen.text:
        seen = await ann.fire((await ann.water() or await ann.ships())[0])
    assert re.search(r"Computer sank your Ship 1!\nYou have lost!\n\d+ guess", seen.text)
    assert "*" in seen.grids[0]


async def test_exit_reveals_the_fleet_and_frees_the_channel(ann):
    await ann.slash("start")
    seen = await ann.slash("exit")
    assert "Exiting game – thank you for playing\nIt counts as nothing.\n0 guesses" in seen.text
    assert seen.grids[0].count("*") == 17
    assert "This game is over" in (await ann.fire("1,1")).text


async def test_errors_stay_private_in_a_public_game_and_cost_nothing(ann):
    assert not (await ann.slash("start", public=True)).private
    shot = await ann.fire("1,1")
    for junk, said in (("@everyone", "Incorrect input"), ("a11", "1 to 10"), ("A1", "already")):
        error = await ann.fire(junk)
        assert error.private
        assert said in error.text
    board = await ann.slash("board")
    assert board.text == shot.text
    assert board.private is False


@pytest.mark.parametrize(
    ("options", "said"), [({"ships": 34}, "At most 33"), ({"ships": 2, "fleet": "four"}, "not both")]
)
async def test_a_bad_set_up_is_refused_privately(ann, options, said):
    seen = await ann.slash("start", public=True, **options)
    assert seen.private
    assert said in seen.text


@pytest.mark.slow
async def test_start_over_a_live_game_offers_both_ways_and_they_survive_a_restart(server, ann):
    await ann.slash("start")
    shot = await ann.fire("1,1")
    first, second = [await ann.slash("start", rows=25, cols=25, fleet="3," * 49 + "12", origin=0) for _ in range(2)]
    assert first.buttons == ["Resume", "Resign and start"]
    await server.restart()
    assert (await ann.press(first, "Resume")).grids == shot.grids
    assert (await ann.press(second, "Resign and start")).grids[1].count("*") == 49 * 3 + 12
    assert "0 wins, 1 loss" in (await ann.slash("stats")).text


async def test_games_rescues_a_game_from_another_channel(ann):
    await ann.slash("start")
    shot, here = await ann.fire("1,1"), ann.elsewhere()
    assert "/games" in (await here.fire("1,2")).text
    assert (await here.press(await here.slash("games"), "Move 1 here")).grids == shot.grids
    assert "row 1, column 2" in (await here.fire("1,2")).text
    question = await ann.press(await ann.slash("games"), "Resign 1")
    assert "Exiting game" in (await ann.press(question, "Yes, resign")).text
    assert "no live games" in (await ann.slash("games")).text


async def test_games_lists_the_most_games_allowed(ann):
    for _ in range(10):
        await ann.elsewhere().slash("start", rows=25, cols=25, ships=5)
    inbox = await ann.slash("games")
    assert "Resign 5" in inbox.buttons
    assert "Resign 10" in (await ann.press(inbox, "Next")).buttons
    assert "as many live games as are allowed: 10" in (await ann.slash("start")).text


async def test_autocomplete(ann):
    assert await ann.suggestions("fire", "target", "") == []
    assert await ann.suggestions("start", "fleet", "") == ["classic", "four", "russian"]
    assert await ann.suggestions("start", "fleet", "4 3 2") == ["4,3,2"]
    await ann.slash("start")
    await ann.fire("1,1")
    assert (await ann.suggestions("fire", "target", ""))[:2] == ["A2", "A3"]
    assert await ann.suggestions("fire", "target", "B1") == ["B1", "B10"]


async def test_the_examples_in_help_work(ann):
    examples = re.findall(r"`/start ([^`]+)`", (await ann.press(await ann.slash("help"), "More games")).text)
    assert len(examples) == 3
    for example in examples:
        options = {
            name: int(value) if value.isdigit() else value for name, value in re.findall(r"(\w+):(\w+)", example)
        }
        assert (await ann.elsewhere().slash("start", **options)).grids
    await ann.slash("start", rows=1, cols=6, ships=1, origin=0)
    await ann.fire("0,0")
    assert "You fired" in (await ann.fire(re.search("/fire target:([^`]+)", (await ann.slash("help")).text)[1])).text


@pytest.mark.slow
async def test_the_largest_game_is_never_cut_off(ann):
    await ann.slash("start", rows=25, cols=25, ships=50)
    for seen in (await ann.fire("y25"), await ann.slash("exit")):
        assert [len(grid) for grid in seen.grids] == [625, 625]


async def test_a_game_in_the_bot_dm(server):
    user = server.env.create_user("dm")
    await user.slash("start", opponent="solo")
    assert "row 2, column 2" in Seen((await user.slash("fire", target="b2")).response).text
    assert "leaderboard" not in user.available_commands()


async def test_a_move_a_day_later_works(server, ann, clock):
    await ann.slash("start")
    clock.advance(days=1)
    await server.env.advance_time(16 * 60)
    assert "You fired" in (await ann.fire("1,1")).text


async def test_help_leads_to_every_command_and_to_a_game(server, ann):
    page = await ann.slash("help")
    assert len(page.text) < 600
    told = page.text
    for topic in ("More games", "Get better", "Settings", "For servers", "Back"):
        told += (await ann.press(page, topic)).text
    commands = {command.name for command in server.env.bot.tree.get_commands()} - {"help"}
    assert [name for name in commands if f"`/{name}" not in told] == []
    assert "screen readers" in page.text
    assert "Opponent's Grid" in (await ann.press(page, "Play now")).text


async def test_a_board_too_small_for_the_default_fleet_offers_one_that_fits(ann):
    assert (await ann.elsewhere().slash("start", rows=5, cols=5)).grids[1].count("*") == 17
    assert (await ann.slash("start", rows=4, cols=4, fleet="classic")).buttons == []
    offer = await ann.slash("start", rows=4, cols=4, opponent="easy", public=True)
    started = await ann.press(offer, "Start with ships of 3, 2, 2")
    assert started.private is False
    assert started.grids[1].count("*") == 7
    assert "Easy computer: 4×4" in started.text


async def test_exit_asks_before_it_uses_up_a_daily(ann):
    assert "Daily board" in (await ann.slash("daily")).text
    question = await ann.slash("exit")
    assert "uses up" in question.text
    assert question.buttons == ["Yes, resign", "Keep playing"]
    assert "Daily board" in (await ann.fire("A1")).text
    assert "Exiting game" in (await ann.press(question, "Yes, resign")).text


@pytest.mark.parametrize("command", ["board", "exit", "review", "games"])
async def test_having_no_game_offers_a_button_that_starts_one(ann, command):
    started = await ann.press(await ann.slash(command), "Play now")
    assert started.private is True
    assert "Opponent's Grid" in started.text


async def test_only_your_own_salvo_is_told_beside_the_buttons_and_in_small_type(ann):
    await ann.slash("start", rows=3, cols=3, fleet="1,1,1,1,1,1,1", turns="salvo")
    seen = await ann.fire(" ".join([*(await ann.ships())[:5], *await ann.water()]))
    above, _, news = seen.message.content.partition("Opponent's Grid")
    assert "Computer sank your" in above
    assert "Computer" not in news
    assert news.count("-# 💀 **You sank Ship") == 5
