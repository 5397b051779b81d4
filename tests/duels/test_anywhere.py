"""A duel does not depend on one server, or on Discord."""

from dataclasses import replace

import pytest

from bot.game.board.rules import Opponent
from bot.game.errors import NotNow
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.states import Computer, Ending, Forgotten, Open, PlayerKind, Visibility
from bot.game.match.viewers import AUDIENCE, Viewer, view_for
from bot.service.core.actor import Actor
from bot.service.core.views import NO_CHANNEL
from db.core.records import WaysIn
from tests.support.games import ANN, BOB, SMALL, run_scheduler_once, solve, start_duel, win_duel

GUESTS = [Actor(50 + n, name, NO_CHANNEL, kind=PlayerKind.GUEST) for n, name in enumerate(("Gus", "Gwen"))]
PAGES_ONLY, DISCORD_ONLY = WaysIn(shards=(), pages=True), WaysIn()


async def let_time_pass(service, clock, ways, seconds):
    for _ in range(seconds // 15):
        await run_scheduler_once(service, ways)
        clock.advance(15)


@pytest.mark.parametrize(
    ("players", "theirs", "other"), [(GUESTS, PAGES_ONLY, DISCORD_ONLY), ((ANN, BOB), DISCORD_ONLY, PAGES_ONLY)]
)
async def test_a_clock_runs_only_while_its_players_way_in_is_up(service, clock, players, theirs, other):
    game_id, first, second = await start_duel(service, *players, turn_s=120)
    for actor in (first, second):
        await service.games.fire(actor, "1,1")
    await let_time_pass(service, clock, other, 300)
    await let_time_pass(service, clock, theirs, 90)
    assert (await service.store.load(game_id)).ending is None
    await let_time_pass(service, clock, theirs, 60)
    match = await service.store.load(game_id)
    assert match.ending == Ending.TIMED_OUT
    assert match.seats[match.winner].person == second.person


async def test_posting_a_board_is_no_move(service):
    game_id, *_ = await start_duel(service)
    view = (await service.boards.state(game_id)).view
    await service.boards.note_board(view, ANN.channel, 5)
    assert (await service.store.load(game_id)).version == view.version


async def test_a_stored_seat_says_who_sits_there(service, second_service):
    games = [
        (await win_duel(service, ANN, BOB)).id,
        (await service.duels.challenge(ANN, SMALL)).view.id,
        (await service.games.start(ANN, SMALL, Opponent.EASY)).view.id,
    ]
    await service.account.forget(BOB)
    seats = [(await second_service.store.load(game_id)).seats[1] for game_id in games]
    assert [(seat.occupant, seat.rank) for seat in seats] == [(Forgotten(), 2), (Open(), None), (Computer(), None)]


async def test_the_audience_sees_no_ship_and_the_world_nothing(service):
    game_id, *_ = await start_duel(service)
    match, now = await service.store.load(game_id), service.store.now()
    assert [board.ships for board in view_for(match, AUDIENCE, now).boards] == [(), ()]
    assert view_for(match, Viewer(BOB.id), now).boards[1].ships
    with pytest.raises(NotNow):
        view_for(match, Viewer(), now)


async def test_a_solved_daily_is_hidden_from_others_while_anybody_may_still_play_it(service):
    solved = await service.store.load((await solve(service, ANN)).id)
    shared, now = replace(solved, visibility=Visibility.WORLD), service.store.now()
    with pytest.raises(NotNow):
        view_for(shared, Viewer(), now)
    later = view_for(shared, Viewer(), now + 2 * 86_400)
    assert later.target.chart.afloat == ()
    assert later.target.ships == ()
    assert later.proof is None


async def test_review_is_offered_only_to_whoever_fired(service):
    game_id, first, second = await start_duel(service)
    match = await service.store.load(game_id)
    ship = match.game.layouts[match.seat_of(second.id)][0]
    view = (await service.games.read(first, game_id)).view
    await service.games.fire_cells(first, game_id, view.stamp, (ship.bit_length() - 1,))
    await service.games.resign(second)
    views = [(await service.games.read(actor, game_id)).view for actor in (first, second)]
    assert [Action.REVIEW in allowed_actions(view) for view in views] == [True, False]
