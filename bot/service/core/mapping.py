"""Translates between matches and the rows that store them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Generic

from bot.game.board.grid import Grid, first_cell
from bot.game.board.rules import STANDARD, Layout, Opponent, make_rules
from bot.game.match.game import Game, Volley, shared_volley
from bot.game.match.match import Clock
from bot.game.match.states import (
    Computer,
    Ending,
    Forgotten,
    Occupant,
    Open,
    Origin,
    Pace,
    Person,
    PlayerKind,
    Recorded,
    Seat,
    SeatNumber,
    Status,
    Takeover,
    Visibility,
    shown_name,
)
from bot.service.core.hosted import HostedMatch
from bot.service.core.match_events import AnyHosted
from bot.service.core.views import NOWHERE, Channel, Presence
from db.lobby.records import RecordedDuelRow, ShownAs
from db.play.records import (
    AttendeeRow,
    GameRow,
    PartyShotRow,
    SeatRow,
    ShipRow,
    ShotRow,
    StoredGame,
    StoredPlayer,
    StoredRecording,
)
from db.play.tables import RECORDED

_WITHOUT_A_PLAYER: dict[str, Occupant] = {"person": Forgotten(), "computer": Computer(), "open": Open()}
_OCCUPANTS = {Person: "person", Forgotten: "person", Recorded: RECORDED, Computer: "computer", Open: "open"}


@dataclass(frozen=True)
class GameRows(Generic[AnyHosted]):
    """How one kind of game is stored. The `new_` functions are given the game before and after a move."""

    game: Callable[[AnyHosted], GameRow]
    seats: Callable[[AnyHosted], list[SeatRow]]
    new_ships: Callable[[AnyHosted | None, AnyHosted], Sequence[ShipRow]]  # All of them, or none if none has moved.
    new_shots: Callable[[AnyHosted, AnyHosted], Sequence[ShotRow]] = lambda before, after: ()
    new_party_shots: Callable[[AnyHosted, AnyHosted], Sequence[PartyShotRow]] = lambda before, after: ()
    new_attendees: Callable[[AnyHosted | None, AnyHosted], Sequence[AttendeeRow]] = lambda before, after: ()


def match_from(stored: StoredGame) -> HostedMatch:
    row = stored.game
    rules = make_rules(
        row["rows"], row["cols"], fleet=row["fleet"], origin=row["origin"], turns=row["turns"], spacing=row["spacing"]
    )
    own, other = (layout_from(rules.grid, (ship for ship in stored.ships if ship["seat"] == seat)) for seat in (0, 1))
    volleys = (
        shared_volley(seat, tuple(shot["cell"] for shot in shots))
        for (_, seat), shots in groupby(stored.shots, lambda shot: (shot["volley"], shot["seat"]))
    )
    return HostedMatch(
        id=row["id"],
        opponent=Opponent(row["opponent"]),
        game=Game.set_up(rules, (own, other), row["first_seat"], volleys),
        seats=tuple(
            _match_seat_from(*each, stored.recording) for each in zip(stored.seats, stored.players, strict=True)
        ),
        presences=tuple(map(_presence_from, stored.seats)),
        created_at=row["created_at"],
        guild_id=row["guild_id"],
        visibility=Visibility(row["visibility"]),
        salt=row["salt"],
        status=Status(row["status"]),
        version=row["version"],
        ending=Ending(row["ending"]) if row["ending"] else None,
        ended_at=stored.seats[0]["ended_at"],
        day=stored.seats[0]["day"],
        clock=Clock(row["turn_s"], row["deadline"], row["reminded"]) if row["turn_s"] and row["deadline"] else None,
        rematch_id=row["rematch_id"],
        tournament_id=row["tournament_id"],
        origin=Origin(row["origin_kind"]),
        pace=Pace(row["pace"]),
        ahead=_ahead_from(row["ahead"]),
        takeover=takeover_from(stored.recording.duel) if stored.recording else None,
    )


def layout_from(grid: Grid, ships: Iterable[ShipRow]) -> Layout:
    return tuple(grid.ship(ship["cell"], ship["length"], ship["vertical"]) for ship in ships)


def _match_seat_from(row: SeatRow, player: StoredPlayer | None, recording: StoredRecording | None) -> Seat:
    if recording and row["occupant"] == RECORDED:
        return Seat(recorded_from(recording), ready=True, rank=row["rank"])
    return replace(seat_from(row, player), walked_away=row["has_left"], shares_hunt=row["shares_hunt"])


def recorded_from(recording: StoredRecording) -> Recorded:
    """Its owner as the player who meets it may know them."""
    duel, owner = recording.duel, person_from(recording.owner) if recording.owner else None
    if owner and duel.shown_as == ShownAs.ALIAS and not duel.is_shared:
        owner = owner.as_a_stranger()
    elif owner and duel.shown_as != ShownAs.NAME:
        owner = owner.as_a_stranger(duel.source_game_id)
    return Recorded(owner, duel.recorded_at, duel.rating)


def takeover_from(duel: RecordedDuelRow) -> Takeover:
    return Takeover(duel.own_shots, Opponent(duel.level))


def seat_from(row: SeatRow, player: StoredPlayer | None) -> Seat:
    return Seat(
        occupant=person_from(player) if player else _WITHOUT_A_PLAYER[row["occupant"]],
        ready=row["ready"],
        hinted=row["hinted"],
        aim=tuple(map(int, row["aim"].split())),
        arranged=row["arranged"],
        rank=row["rank"],
        by_link=row["by_link"],
    )


def _presence_from(row: SeatRow) -> Presence:
    channel = None if row["channel_id"] is None else Channel(row["channel_id"], row["channel_guild_id"])
    return Presence(channel, row["slot"], row["focused_at"], row["called"])


def _game_row(match: HostedMatch) -> GameRow:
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
        "visibility": int(match.visibility),
        "salt": match.salt,
        "status": match.status,
        "ending": match.ending,
        "winner": match.winner,
        "created_at": match.created_at,
        "turn_s": clock.turn_s if clock else None,
        "deadline": clock.deadline if clock else None,
        "reminded": clock.reminded if clock else False,
        "due_at": match.due_at,
        "rematch_id": match.rematch_id,
        "tournament_id": match.tournament_id,
        "origin_kind": match.origin,
        "pace": match.pace,
        "ahead": _ahead_as_text(match.ahead),
    }


def _seat_rows(match: HostedMatch) -> list[SeatRow]:
    return [
        seat_row(match.id, number, seat, match.ended_at, presence)
        | {"day": match.day, "holds_channel": match.kind.one_per_channel and bool(presence.channel_id)}
        for number, (seat, presence) in enumerate(zip(match.seats, match.presences, strict=True))
    ]


def seat_row(
    game_id: int, number: SeatNumber, seat: Seat, ended_at: int | None, presence: Presence = NOWHERE
) -> SeatRow:
    return {
        "game_id": game_id,
        "seat": number,
        "player_id": seat.player_id,
        "channel_id": presence.channel_id,
        "slot": presence.slot,
        "focused_at": presence.focused_at,
        "ready": seat.ready,
        "hinted": seat.hinted,
        "aim": " ".join(map(str, seat.aim)),
        "day": None,
        "ended_at": ended_at,
        "channel_guild_id": presence.channel.guild_id if presence.channel else None,
        "arranged": seat.arranged,
        "called": presence.awaits_attention,
        "holds_channel": False,
        "occupant": _OCCUPANTS[type(seat.occupant)],
        "rank": seat.rank,
        "by_link": seat.by_link,
        "has_left": seat.walked_away,
        "shares_hunt": seat.shares_hunt,
    }


def _new_ship_rows(before: HostedMatch | None, after: HostedMatch) -> list[ShipRow]:
    if before and before.game.layouts == after.game.layouts:
        return []
    return ship_rows(after.id, after.game.rules.grid, after.game.layouts)


def ship_rows(game_id: int, grid: Grid, layouts: Iterable[Layout]) -> list[ShipRow]:
    return [
        {
            "game_id": game_id,
            "seat": seat,
            "number": number,
            "length": ship.bit_count(),
            "cell": first_cell(ship),
            "vertical": grid.is_vertical(ship),
        }
        for seat, layout in enumerate(layouts)
        for number, ship in enumerate(layout)
    ]


def person_from(player: StoredPlayer) -> Person:
    kind = PlayerKind(player.kind)
    return Person(player.id, shown_name(player.name, kind), kind, player.handle, player.shows_name, player.alias_key)


def _ahead_from(text: str) -> tuple[Volley, ...]:
    seat, *cells = map(int, text.split() or ["0"])
    return tuple(shared_volley(seat, (cell,)) for cell in cells)


def _ahead_as_text(ahead: tuple[Volley, ...]) -> str:
    return " ".join(map(str, [ahead[0].seat, *(volley.cells[0] for volley in ahead)])) if ahead else ""


def _new_shot_rows(before: HostedMatch, after: HostedMatch) -> list[ShotRow]:
    since = len(before.game.volleys)
    return [
        {"game_id": after.id, "seat": volley.seat, "cell": cell, "volley": number, "position": position}
        for number, volley in enumerate(after.game.volleys[since:], since)
        for position, cell in enumerate(volley.cells)
    ]


MATCH_ROWS = GameRows(_game_row, _seat_rows, _new_ship_rows, new_shots=_new_shot_rows)


STANDARD_BOARD = {
    "rows": STANDARD.grid.rows,
    "cols": STANDARD.grid.cols,
    "fleet": STANDARD.fleet.spec,
    "spacing": STANDARD.spacing,
}
STANDARD_GAMES = STANDARD_BOARD | {"turns": STANDARD.turns}
