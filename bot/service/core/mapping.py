"""Translates between matches and the rows that store them."""

from collections.abc import Iterable
from itertools import groupby

from bot.game.board.grid import Grid, first_cell
from bot.game.board.rules import STANDARD, Layout, Opponent, make_rules
from bot.game.match.duel import due_at
from bot.game.match.game import Game, shared_volley
from bot.game.match.match import Clock, Match
from bot.game.match.states import Ending, Seat, Status
from db.play.records import Change, GameRow, SeatRow, ShipRow, ShotRow, StoredGame


def match_from(stored: StoredGame) -> Match:
    row = stored.game
    rules = make_rules(
        row["rows"], row["cols"], fleet=row["fleet"], origin=row["origin"], turns=row["turns"], spacing=row["spacing"]
    )
    own, other = (layout_from(rules.grid, (ship for ship in stored.ships if ship["seat"] == seat)) for seat in (0, 1))
    volleys = (
        shared_volley(seat, tuple(shot["cell"] for shot in shots))
        for (_, seat), shots in groupby(stored.shots, lambda shot: (shot["volley"], shot["seat"]))
    )
    first, second = map(_seat_from, stored.seats, stored.names)
    channel_id, message_id = row["message_channel_id"], row["message_id"]
    return Match(
        id=row["id"],
        opponent=Opponent(row["opponent"]),
        game=Game.set_up(rules, (own, other), row["first_seat"], volleys),
        seats=(first, second),
        created_at=row["created_at"],
        guild_id=row["guild_id"],
        public=row["public"],
        salt=row["salt"],
        status=Status(row["status"]),
        version=row["version"],
        ending=Ending(row["ending"]) if row["ending"] else None,
        winner=row["winner"],
        ended_at=stored.seats[0]["ended_at"],
        day=stored.seats[0]["day"],
        clock=Clock(row["turn_s"], row["deadline"], row["reminded"]) if row["turn_s"] and row["deadline"] else None,
        message=(channel_id, message_id) if channel_id and message_id else None,
        rematch_id=row["rematch_id"],
        tournament_id=row["tournament_id"],
        message_guild_id=row["message_guild_id"],
    )


def layout_from(grid: Grid, ships: Iterable[ShipRow]) -> Layout:
    return tuple(grid.ship(ship["cell"], ship["length"], ship["vertical"]) for ship in ships)


def change_between(before: Match | None, after: Match) -> Change:
    """The rows that turn `before` into `after`, whose version is already the next."""
    if before is None:
        return Change(after.id, None, _game_row(after), _seat_rows(after), _ship_rows(after))
    row = _game_row(after)
    return Change(
        after.id,
        before.version,
        game=None if row | {"version": before.version} == _game_row(before) else row,
        seats=() if (after.seats, after.ended_at) == (before.seats, before.ended_at) else _seat_rows(after),
        ships=() if after.game.layouts == before.game.layouts else _ship_rows(after),
        shots=_shot_rows(after, len(before.game.volleys)),
    )


def _seat_from(board: SeatRow, name: str) -> Seat:
    return Seat(
        player_id=board["player_id"],
        name=name,
        channel_id=board["channel_id"],
        slot=board["slot"],
        focused_at=board["focused_at"],
        ready=board["ready"],
        hinted=board["hinted"],
        aim=tuple(map(int, board["aim"].split())),
        guild_id=board["channel_guild_id"],
        arranged=board["arranged"],
        called=board["called"],
    )


def _game_row(match: Match) -> GameRow:
    rules, clock = match.game.rules, match.clock
    return {
        "id": match.id,
        "version": match.version,
        "opponent": match.opponent,
        "rows": rules.grid.rows,
        "cols": rules.grid.cols,
        "fleet": rules.fleet.spec,
        "origin": rules.origin,
        "turns": rules.turns,
        "spacing": rules.spacing,
        "first_seat": match.game.first,
        "guild_id": match.guild_id,
        "public": match.public,
        "salt": match.salt,
        "status": match.status,
        "ending": match.ending,
        "winner": match.winner,
        "created_at": match.created_at,
        "turn_s": clock.turn_s if clock else None,
        "deadline": clock.deadline if clock else None,
        "reminded": clock.reminded if clock else False,
        "due_at": due_at(match),
        "message_channel_id": match.message[0] if match.message else None,
        "message_id": match.message[1] if match.message else None,
        "rematch_id": match.rematch_id,
        "message_guild_id": match.message_guild_id,
        "tournament_id": match.tournament_id,
    }


def _seat_rows(match: Match) -> list[SeatRow]:
    return [
        {
            "game_id": match.id,
            "seat": index,
            "player_id": seat.player_id,
            "channel_id": seat.channel_id,
            "slot": seat.slot,
            "focused_at": seat.focused_at,
            "ready": seat.ready,
            "hinted": seat.hinted,
            "aim": " ".join(map(str, seat.aim)),
            "day": match.day,
            "ended_at": match.ended_at,
            "channel_guild_id": seat.guild_id,
            "arranged": seat.arranged,
            "called": seat.called,
            "holds_channel": match.kind.one_per_channel and bool(seat.channel_id),
        }
        for index, seat in enumerate(match.seats)
    ]


def _ship_rows(match: Match) -> list[ShipRow]:
    return [
        {
            "game_id": match.id,
            "seat": seat,
            "number": number,
            "length": ship.bit_count(),
            "cell": first_cell(ship),
            "vertical": match.game.rules.grid.is_vertical(ship),
        }
        for seat, layout in enumerate(match.game.layouts)
        for number, ship in enumerate(layout)
    ]


def _shot_rows(match: Match, since: int) -> list[ShotRow]:
    return [
        {"game_id": match.id, "seat": volley.seat, "cell": cell, "volley": number, "position": position}
        for number, volley in enumerate(match.game.volleys[since:], since)
        for position, cell in enumerate(volley.cells)
    ]


STANDARD_BOARD = {
    "rows": STANDARD.grid.rows,
    "cols": STANDARD.grid.cols,
    "fleet": STANDARD.fleet.spec,
    "spacing": STANDARD.spacing,
}
STANDARD_GAMES = STANDARD_BOARD | {"turns": STANDARD.turns}
