"""Turns any kind of game into the rows that a move changes, and stored rows back into a game."""

from typing import Any

from bot.service.core.hosted import HostedGame, HostedMatch, HostedParty
from bot.service.core.mapping import MATCH_ROWS, GameRows, match_from
from bot.service.core.match_events import AnyHosted
from bot.service.party.rows import PARTY_ROWS, party_from
from db.play.records import Change, StoredGame
from db.play.tables import PARTY

_ROWS: dict[type, GameRows[Any]] = {HostedMatch: MATCH_ROWS, HostedParty: PARTY_ROWS}


def game_from(stored: StoredGame) -> HostedGame:
    return party_from(stored) if stored.game["opponent"] == PARTY else match_from(stored)


def change_between(before: AnyHosted | None, after: AnyHosted) -> Change:
    """The rows that turn `before` into `after`, whose version is already the next."""
    rows = _ROWS[type(after)]
    game, seats, ships = rows.game(after), rows.seats(after), rows.new_ships(before, after)
    attendees = rows.new_attendees(before, after)
    if before is None:
        return Change(after.id, None, game, seats, ships, attendees=attendees)
    only_the_version_differs = game | {"version": before.version} == rows.game(before)
    reseats = len(after.seats) != len(before.seats)
    if not reseats:
        seats = [new for old, new in zip(rows.seats(before), seats, strict=True) if new != old]
    return Change(
        after.id,
        before.version,
        game=None if only_the_version_differs else game,
        seats=seats,
        reseats=reseats,
        attendees=attendees,
        ships=ships,
        shots=rows.new_shots(before, after),
        party_shots=rows.new_party_shots(before, after),
    )
