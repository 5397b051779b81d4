"""A duel's two names differ."""

import pytest

from bot.game.match.states import Person, PlayerKind, Seat, with_names_apart


@pytest.mark.parametrize(
    ("kinds", "names"),
    [
        ((PlayerKind.DISCORD, PlayerKind.DISCORD), ["Sam", "Sam (2)"]),
        ((PlayerKind.GUEST, PlayerKind.GUEST), ["Sam", "Sam (2)"]),
        ((PlayerKind.GUEST, PlayerKind.DISCORD), ["Sam (2)", "Sam"]),
    ],
)
def test_a_member_keeps_their_name_and_otherwise_the_host(kinds, names):
    seats = [Seat(Person(id=number, name="Sam", kind=kind)) for number, kind in enumerate(kinds, 1)]
    assert [seat.name for seat in with_names_apart(seats)] == names
