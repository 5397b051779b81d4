"""Posts, holds and pending jobs store a game's progress, and compare it after an upgrade. These are released forms."""

from dataclasses import replace

import pytest

from bot.game.match.states import Ending, Origin, Pace
from bot.game.party import rounds
from tests.game.test_match_facts import CHALLENGE, LIVE, PLACING, after
from tests.party.test_rules import begun, gathered

THREE_SHOTS = after(LIVE, "A1 B1 B2")
OWN_PACE = replace(THREE_SHOTS, pace=Pace.OWN)
REPLACED = replace(LIVE.end(Ending.EXPIRED, None, 0), origin=Origin.LOBBY, rematch_id=2)


@pytest.mark.parametrize(
    ("match", "progress", "screen_progress"),
    [
        (CHALLENGE, "challenge:0", "challenge"),
        (PLACING, "placing:0", "placing"),
        (THREE_SHOTS, "live:3", "live:3"),
        (THREE_SHOTS.concede(0, Ending.RESIGNED, 0), "finished:3", "finished"),
        (OWN_PACE, "live:own", "live"),
        (OWN_PACE.with_seat(1, ready=False), "live:own", "placing"),
        (REPLACED, "void:0", "replaced"),
    ],
)
def test_a_match(match, progress, screen_progress):
    assert match.progress == progress
    assert match.screen_progress == screen_progress


def test_a_seat_counts_only_its_own_shots():
    assert THREE_SHOTS.progress_of(0) == "live:2"
    assert THREE_SHOTS.progress_of(1) == "live:1"


@pytest.mark.parametrize(
    ("party", "progress"),
    [(gathered(3), "challenge:0"), (begun(), "live:0"), (rounds.on_the_clock(begun(), 1000), "live:1")],
)
def test_a_party(party, progress):
    assert party.progress == progress
    assert party.screen_progress == progress
    assert party.progress_of(0) == progress
