"""Translates between parties and the rows that store them."""

from itertools import groupby

from bot.game.match.match import Clock
from bot.game.match.states import Ending, Origin, Pace, Status, Visibility, winner_among
from bot.game.party.attendees import Attendee, Role
from bot.game.party.sea import Sea
from bot.game.party.sizes import rules_for
from bot.service.core.hosted import HostedParty
from bot.service.core.mapping import GameRows, layout_from, seat_from, seat_row, ship_rows
from db.play.records import AttendeeRow, GameRow, PartyShotRow, SeatRow, ShipRow, StoredGame
from db.play.tables import PARTY


def party_from(stored: StoredGame) -> HostedParty:
    row, sea = stored.game, None
    if stored.ships:
        players = len(stored.seats)
        ships = layout_from(rules_for(players).grid, sorted(stored.ships, key=lambda ship: ship["seat"]))
        by_round = groupby(stored.party_shots, lambda shot: shot["round"])
        sea = Sea(players, ships, tuple(tuple(shot["cell"] for shot in shots) for _, shots in by_round))
    return HostedParty(
        id=row["id"],
        seats=tuple(map(seat_from, stored.seats, stored.players)),
        created_at=row["created_at"],
        clock=Clock(row["turn_s"] or 0, row["deadline"] or 0, row["reminded"]),
        visibility=Visibility(row["visibility"]),
        status=Status(row["status"]),
        sea=sea,
        left=frozenset(seat["seat"] for seat in stored.seats if seat["has_left"]),
        version=row["version"],
        ending=Ending(row["ending"]) if row["ending"] else None,
        ended_at=stored.seats[0]["ended_at"] if stored.seats else None,
        rematch_id=row["rematch_id"],
        attendees=tuple(
            Attendee(each["player_id"], Role(each["role"]), each["points"], each["by_link"])
            for each in stored.attendees
        ),
        guild_id=row["guild_id"],
    )


def _game_row(party: HostedParty) -> GameRow:
    rules = rules_for(len(party.seats))
    return {
        "id": party.id,
        "version": party.version,
        "opponent": PARTY,
        "rows": rules.grid.rows,
        "cols": rules.grid.cols,
        "fleet": rules.fleet.spec,
        "origin": rules.origin,
        "turns": rules.turns,
        "spacing": rules.spacing,
        "first_seat": 0,
        "guild_id": party.guild_id,
        "visibility": int(party.visibility),
        "salt": "",
        "status": party.status,
        "ending": party.ending,
        "winner": winner_among(party.seats),
        "created_at": party.created_at,
        "turn_s": party.clock.turn_s,
        "deadline": party.clock.deadline,
        "reminded": party.clock.reminded,
        "due_at": party.due_at,
        "rematch_id": party.rematch_id,
        "tournament_id": None,
        "origin_kind": Origin.CHOSEN,
        "pace": Pace.LIVE,
        "ahead": "",
    }


def _seat_rows(party: HostedParty) -> list[SeatRow]:
    return [
        seat_row(party.id, number, seat, party.ended_at) | {"has_left": number in party.left}
        for number, seat in enumerate(party.seats)
    ]


def _new_ship_rows(before: HostedParty | None, after: HostedParty) -> list[ShipRow]:
    """The fleets are dealt at the start, and never move."""
    sea = after.sea
    if sea is None or (before and before.sea):
        return []
    return ship_rows(after.id, sea.rules.grid, map(sea.fleet, range(sea.players)))


def _new_shot_rows(before: HostedParty, after: HostedParty) -> list[PartyShotRow]:
    if before.sea is None or after.sea is None:
        return []
    since = len(before.sea.rounds)
    return [
        {"game_id": after.id, "round": number, "seat": seat, "cell": cell}
        for number, shots in enumerate(after.sea.rounds[since:], since)
        for seat, cell in enumerate(shots)
    ]


def _new_attendee_rows(before: HostedParty | None, after: HostedParty) -> list[AttendeeRow]:
    return [
        {
            "game_id": after.id,
            "player_id": each.player_id,
            "role": each.role,
            "points": each.points,
            "by_link": each.by_link,
        }
        for each in after.attendees
        if before is None or each not in before.attendees
    ]


PARTY_ROWS = GameRows(
    _game_row, _seat_rows, _new_ship_rows, new_party_shots=_new_shot_rows, new_attendees=_new_attendee_rows
)
