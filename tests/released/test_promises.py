"""Behaviour that was released and that no screen shows at once, so that only a test notices its loss."""

from random import Random

import pytest

from bot.chat.core.set_up import SetUp
from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import NotNow
from bot.game.match import duel
from bot.game.match.game import Game
from bot.game.match.states import Person, Seat, Status
from bot.game.match.view import stamp_of
from bot.game.placing.placement import random_layout
from tests.released.old_messages import press
from tests.support import games as support
from tests.support.games import ANN, BOB, GUILD, SMALL, STANDARD


def live_duel(rules=SMALL):
    """With ten minutes a turn, begun at time 0."""
    game = Game.set_up(rules, tuple(random_layout(rules, Random(seed)) for seed in (1, 2)))
    seats = Seat(Person(1)), Seat(Person(2))
    accepted = duel.accept(duel.challenge(1, game, seats, 600, 0), seats[1].person, 0)
    return duel.ready(duel.ready(accepted, 0, 0), 1, 0)


def test_a_shot_gives_the_next_player_a_whole_turn_and_a_reminder_of_their_own():
    reminded = duel.on_the_clock(live_duel(), 450)
    assert reminded.clock.deadline == 600
    assert reminded.clock.reminded is True
    clock = reminded.fire(0, (0,), 500).clock
    assert clock.deadline == 1100
    assert clock.reminded is False


def test_a_late_reminder_leaves_time_to_move():
    reminded = duel.on_the_clock(live_duel(), 5000)
    assert duel.on_the_clock(reminded, 5060).status is Status.LIVE
    assert duel.on_the_clock(reminded, 5600).status.is_over


def test_the_stamp_covers_the_aim():
    match = live_duel(make_rules(5, 5, fleet="2,2,2", turns="salvo"))
    aimed = [match, match.tap(0, 3, 0), match.tap(0, 4, 0), match.tap(0, 3, 0).tap(0, 4, 0)]
    assert len({stamp_of(match, 0) for match in aimed}) == 4


@pytest.mark.parametrize(
    ("options", "public", "flags"),
    [
        ({}, False, "1000"),
        ({"origin": 0}, False, "0000"),
        ({"spacing": True}, False, "1100"),
        ({}, True, "1010"),
        ({"turns": "streak"}, False, "1001"),
        ({"turns": "salvo"}, False, "1002"),
    ],
)
def test_a_restart_button_carries_every_flag(options, public, flags):
    set_up = SetUp(make_rules(6, 7, fleet="3,2", **options), Opponent.HARD, public)
    assert set_up.packed() == f"6.7.CB.hard.{flags}"
    assert SetUp.unpack(set_up.packed()) == set_up


async def test_a_loss_ends_a_win_streak(service):
    streaks = []
    for play in (support.win, support.win, support.lose, support.win):
        await play(service, ANN)
        streaks.append((await service.standings.stats(GUILD, ANN.id)).overall.streak)
    assert streaks == [1, 2, 0, 1]


async def test_a_daily_sets_no_record(service):
    assert (await support.solve(service, ANN)).rules.is_standard
    assert (await service.standings.stats(GUILD, ANN.id)).overall.best is None
    await support.win(service, ANN, STANDARD, misses=1)
    assert (await service.standings.stats(GUILD, ANN.id)).overall.best == 18


async def test_an_unfinished_game_has_no_history(service):
    game = (await service.games.start(ANN, SMALL, Opponent.EASY)).view.id
    await service.games.fire(ANN, "A1")
    with pytest.raises(NotNow):
        await service.coach.history(ANN, game)


async def test_an_older_duel_board_never_replaces_a_newer_one(service):
    game, *_ = await support.start_duel(service, ANN, BOB)
    view = (await service.boards.state(game)).view
    for message_id in (20, 10):
        await service.boards.note_board(view, ANN.channel, message_id)
    assert [board.message_id for board in await service.boards.of(view)] == [20]


async def test_only_the_asker_can_press_delete(server, ann, bob):
    for person in (ann, bob):
        await server.service.games.start(person.actor, SMALL, Opponent.SOLO)
    await press(bob, f"forget:{ann.actor.id}")
    assert [len(await server.service.games.live(person.actor)) for person in (ann, bob)] == [1, 1]
