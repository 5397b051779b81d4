"""Buttons outlive versions, so every id that was released is pressed here, spelled out, and judged by its effect."""

from bot.game.board.grid import cells_of, union
from bot.game.board.rules import Opponent, make_rules
from bot.game.match.states import Ending, Status
from bot.service.core.actor import Actor
from tests.released.old_messages import controls, press
from tests.support import games as support

AIMED_AT_3 = "196cf0c6"  # The part of a stamp that stands for a salvo aimed at cell 3.


async def started(person, rules=support.STANDARD, opponent=Opponent.SOLO):
    return (await person.server.service.games.start(person.actor, rules, opponent)).view.id


async def live_ids(person):
    return [view.id for view in await person.server.service.games.live(person.actor)]


async def fired(server, game):
    return cells_of((await server.service.store.load(game)).game.charts[0].fired)


async def press_offered(person, seen, ending):
    """Presses the one control on `seen` whose id ends so."""
    (custom_id,) = [custom_id for custom_id in controls(seen) if custom_id.endswith(ending)]
    return await press(person, custom_id, on=seen)


async def test_row_and_cell_fire_by_button_and_by_menu(server, ann):
    game = await started(ann)
    columns = await press(ann, f"row:{game}:0:1")
    assert await fired(server, game) == []
    await press_offered(ann, columns, ":14")
    await press(ann, f"cell:{game}:1:20")
    await press(ann, f"cell:{game}:2", value="31")
    await press_offered(ann, await press(ann, f"row:{game}:3", value="4"), ":42")
    assert await fired(server, game) == [14, 20, 31, 42]

    rows = await press(ann, f"row:{game}:4")  # Back from a row.
    assert len(controls(rows)) >= 10
    await press(ann, f"cell:{game}:0:99")  # From a board that is out of date.
    assert await fired(server, game) == [14, 20, 31, 42]


async def test_a_salvo_is_aimed_cleared_and_fired(server, ann):
    game = await started(ann, make_rules(5, 5, fleet="2,2", turns="salvo"), Opponent.EASY)
    await press(ann, f"cell:{game}:0:3")
    assert (await server.service.store.load(game)).seats[0].aim == (3,)
    await press(ann, f"clear:{game}:0.{AIMED_AT_3}")
    assert (await server.service.store.load(game)).seats[0].aim == ()
    await press(ann, f"cell:{game}:0:3")
    await press(ann, f"cell:{game}:0.{AIMED_AT_3}:4")
    assert await fired(server, game) == [3, 4]


async def test_shuffle_resume_move_and_the_ways_to_resign(server, ann):
    game, load = await started(ann, opponent=Opponent.EASY), server.service.store.load
    before = (await load(game)).game.layouts
    await press(ann, f"shuffle:{game}")
    after = (await load(game)).game.layouts
    assert after[0] != before[0]
    assert after[1] == before[1]

    assert len(controls(await press(ann, f"resume:{game}"))) >= 10
    away = ann.elsewhere()
    await press(away, f"move:{game}")
    assert (await load(game)).presences[0].channel_id == away.channel.id

    for asks_first in ("concede", "quit"):
        assert f"resign:{game}" in controls(await press(away, f"{asks_first}:{game}"))
    await press(away, "cancel")
    assert (await load(game)).status is Status.LIVE
    await press(away, f"resign:{game}")
    assert (await load(game)).ending is Ending.RESIGNED


async def test_restart_resigns_and_starts_what_its_id_spells(server, ann):
    set_ups = {
        "10.10.classic.normal.1000": (make_rules(), "normal", False),
        "6.7.CB.easy.0001": (make_rules(6, 7, fleet="3,2", origin=0, turns="streak"), "easy", False),
        "10.10.russian.hard.1102": (make_rules(fleet="russian", turns="salvo"), "hard", False),
        "8.9.four.solo.1010": (make_rules(8, 9, fleet="four"), "solo", True),
    }
    game = await started(ann)
    for packed, set_up in set_ups.items():
        await press(ann, f"restart:{game}:{packed}")
        assert (await server.service.store.load(game)).ending is Ending.RESIGNED
        (view,) = await server.service.games.live(ann.actor)
        assert (view.rules, view.opponent, view.public) == set_up
        game = view.id


async def test_review_share_and_again_follow_a_finished_game(server, ann):
    rules = make_rules(8, 8, fleet="2")
    game = (await support.win(server.service, ann.actor, rules, misses=40)).id
    first, second = [await press(ann, custom_id) for custom_id in (f"review:{game}", f"review:{game}:2")]
    assert first.private is True
    assert "Review" in first.text
    assert "Review" in second.text
    assert first.text != second.text

    shared = await press(ann, f"share:{game}")
    assert shared.private is False
    assert "42" in shared.text

    await press(ann, f"again:{game}")
    (view,) = await server.service.games.live(ann.actor)
    assert view.id != game
    assert view.rules == rules
    assert view.opponent == Opponent.SOLO


async def test_today_gives_up_an_old_puzzle_for_the_new_one(server, ann, clock):
    old = (await server.service.daily.play(ann.actor)).view
    clock.advance(days=1)
    await press(ann, f"today:{old.id}")
    assert (await server.service.store.load(old.id)).status.is_over
    assert [view.day for view in await server.service.games.live(ann.actor)] == [old.day + 1]


async def test_a_duel_from_challenge_to_rematch(server, ann, bob):
    load = server.service.store.load
    board = await ann.slash("duel", opponent=bob)
    game = int(controls(board)[0].split(":")[1])
    await press(bob, f"accept:{game}", on=board)
    assert (await load(game)).status is Status.PLACING

    own = await press(bob, f"fleet:{game}", on=board)
    assert own.private
    assert own.text.count("*") - 2 * own.text.count("**") >= union((await load(game)).game.layouts[1]).bit_count()
    for person in (ann, bob):
        await press(person, f"ready:{game}")
    assert (await load(game)).status is Status.LIVE

    posted = await press(ann, f"post:{game}")
    assert not posted.private
    assert (await server.service.boards.state(game)).boards[0].message_id == posted.message.id

    first, second = (bob, ann) if (await load(game)).game.turn else (ann, bob)
    await press(first, f"cell:{game}:0:7", on=posted)
    await press(second, f"cell:{game}:1:8")
    await press(ann, f"resign:{game}")
    assert (await load(game)).winner == 1

    await press(ann, f"rematch:{game}")
    rematch = (await load(game)).rematch_id
    assert (await load(rematch)).status is Status.CHALLENGE
    await press(bob, f"decline:{rematch}")
    assert (await load(rematch)).ending is Ending.DECLINED


async def test_ranks_season_and_forget(server, ann, admin):
    for number in range(11):
        player = Actor(9000 + number, f"Player{number:02}", server.channel.id, server.guild.id)
        await support.win(server.service, player, make_rules(1, 2, fleet="1"))
    pages = [(await press(admin, f"ranks:wins:any:all:1:{page}")).text for page in (1, 2)]
    assert [page.count("Player") for page in pages] == [10, 1]

    await press(ann, "season:1")
    assert await server.service.standings.season(server.guild.id) == 1
    await press(admin, "season:1")
    assert await server.service.standings.season(server.guild.id) == 2

    await started(ann)
    await press(ann, f"forget:{ann.actor.id}")
    assert await live_ids(ann) == []
    assert await support.query(server.service, f"SELECT id FROM players WHERE id = {ann.actor.id}") == []
