"""A game as data for programs: the form in which the API answers, and in which a person's games are exported.

The descriptions here are published in the API's description, and the fields are part of the interface promise.
"""

from typing import Annotated, Literal

import orjson
from pydantic import Field
from typing_extensions import TypedDict  # pydantic cannot read the standard library's before Python 3.12.

from bot.game.board.grid import Cell, Mask, cells_of
from bot.game.board.rules import COMPUTERS, Rules
from bot.game.errors import known
from bot.game.match import kinds
from bot.game.match.states import Computer, Occupant, PlayerKind, Seat, Status, other_seat
from bot.game.match.view import History, MatchView, ShotResult
from bot.game.party.sizes import ships_of
from bot.game.party.view import PartyView
from bot.service.accounts.export import Exported

EXPORT_NAME = "battleship-games.jsonl"

GameId = Annotated[str, Field(description="Digits, as text, since it is too large for some languages' numbers.")]
Row = Annotated[int, Field(description="From 1, at the top.")]
Column = Annotated[int, Field(description="From 1, on the left.")]
ShipName = Annotated[str | None, Field(description="The English name of the ship that was hit. Null for a miss.")]
Result = Literal["miss", "hit", "sunk"]
GameKind = Literal["ladder", "solo", "computer", "daily", "race", "duel", "party"]


class Position(TypedDict):
    row: Row
    column: Column


class ShipClass(TypedDict):
    name: str
    length: int


class Ship(TypedDict):
    name: str
    cells: list[Position]


class Shot(TypedDict):
    seat: Annotated[int, Field(description="Who fired: an index into `players`.")]
    turn: Annotated[int, Field(description="From 1. The shots of a salvo, or of a party's round, share one.")]
    row: Row
    column: Column
    result: Result
    ship: ShipName


class Player(TypedDict):
    name: Annotated[str | None, Field(description="As the reader knows them, which may be an alias.")]
    kind: Literal["person", "bot", "computer", "erased"]
    level: Annotated[str | None, Field(description="Of a computer that fires back in a game for two.")]
    is_recording: Annotated[bool, Field(description="Their shots were fired in an earlier game.")]
    place: Annotated[int | None, Field(description="1 for the winner. Null while there is no result.")]
    guesses: int
    ships: Annotated[list[Ship] | None, Field(description="Their own. Null while hidden, or if they have none.")]


class Game(TypedDict):
    id: GameId
    kind: GameKind
    is_over: bool
    ending: Annotated[str | None, Field(description="Such as `sunk`, `resigned` or `timed_out`. Null while open.")]
    ended_at: Annotated[int | None, Field(description="Seconds since 1970, in UTC.")]
    rows: int
    columns: int
    fleet: Annotated[list[ShipClass], Field(description="Each player's ships. In a party, everybody's together.")]
    turns: Annotated[str, Field(description="`alternate`, `streak` or `salvo`. In a party, `rounds`.")]
    spacing: Annotated[bool, Field(description="Ships may not touch.")]
    seat: Annotated[int, Field(description="The reader's own index in `players`.")]
    players: list[Player]
    shots: Annotated[list[Shot], Field(description="In order.")]
    is_sealed: Annotated[bool, Field(description="Others can still play this board, so shots and ships are left out.")]


_KINDS: dict[kinds.Kind, GameKind] = {
    kinds.LADDER: "ladder",
    kinds.SOLO: "solo",
    kinds.COMPUTER: "computer",
    kinds.DAILY: "daily",
    kinds.RACE: "race",
}


def exported_record(exported: Exported) -> Game:
    if isinstance(exported.game, PartyView):
        return _party_record(exported.game, exported.bookmark.ended_at)
    return game_record(exported.game, is_sealed=exported.is_sealed)


def game_record(history: History, *, is_sealed: bool = False) -> Game:
    view, rules = history.view, history.view.rules
    return Game(
        id=str(view.id),
        kind="duel" if view.kind.two_players else _KINDS[view.kind],
        is_over=view.status.is_over,
        ending=view.ending.value if view.ending else None,
        ended_at=view.ended_at,
        rows=rules.grid.rows,
        columns=rules.grid.cols,
        fleet=_fleet(rules),
        turns=rules.turns.value,
        spacing=rules.spacing,
        seat=view.seat,
        players=[_player_of(view, number) for number in range(len(view.seats))],
        shots=[shot_record(rules, shot, turn) for turn, volley in enumerate(history.volleys, 1) for shot in volley],
        is_sealed=is_sealed,
    )


def shot_record(rules: Rules, shot: ShotResult, turn: int) -> Shot:
    row, column = rules.grid.position(shot.cell)
    result: Result = "miss"
    if shot.ship is not None:
        result = "sunk" if shot.sank else "hit"
    ship = None if shot.ship is None else rules.fleet.names[shot.ship]
    return Shot(seat=shot.seat, turn=turn, row=row + 1, column=column + 1, result=result, ship=ship)


def _player_of(view: MatchView, number: int) -> Player:
    seat, fired = view.seats[number], view.boards[other_seat(number)].chart.fired
    player = _player(
        seat.occupant, seat.rank, fired.bit_count(), view.rules, dict(enumerate(view.boards[number].ships))
    )
    if player["kind"] == "computer" and view.opponent in COMPUTERS:
        player["level"] = view.opponent.value
    return player


def _party_record(view: PartyView, ended_at: int) -> Game:
    rules, shots, players = view.rules, [], []
    for turn, landings in enumerate(view.rounds, 1):
        for cell, shooters, hit in landings:
            ship, sank = (hit.ship, hit.sank) if hit else (None, False)
            shots += [shot_record(rules, ShotResult(seat, cell, ship, sank), turn) for seat in shooters]
    for player in view.players:
        fired = [shot for shot in shots if shot["seat"] == player.seat]
        ships = {ship: view.ships[ship] for ship in ships_of(player.seat, len(view.players))}
        place = player.place if view.status is Status.FINISHED else None
        players.append(_player(player.occupant, place, len(fired), rules, ships))
    return Game(
        id=str(view.id),
        kind="party",
        is_over=view.status.is_over,
        ending=view.ending.value if view.ending else None,
        ended_at=ended_at,
        rows=rules.grid.rows,
        columns=rules.grid.cols,
        fleet=_fleet(rules),
        turns="rounds",
        spacing=rules.spacing,
        seat=known(view.seat),
        players=players,
        shots=shots,
        is_sealed=False,
    )


def _player(occupant: Occupant, place: int | None, guesses: int, rules: Rules, ships: dict[int, Mask]) -> Player:
    seat = Seat(occupant)
    kind: Literal["person", "bot", "computer", "erased"] = "computer" if isinstance(occupant, Computer) else "erased"
    if seat.shooter:
        kind = "bot" if seat.shooter.kind is PlayerKind.BOT else "person"
    return Player(
        name=seat.shooter.name if seat.shooter else None,
        kind=kind,
        level=None,
        is_recording=seat.recording is not None,
        place=place,
        guesses=guesses,
        ships=[_ship(rules, number, cells) for number, cells in ships.items()] or None,
    )


def _fleet(rules: Rules) -> list[ShipClass]:
    fleet = rules.fleet
    return [ShipClass(name=name, length=length) for name, length in zip(fleet.names, fleet.lengths, strict=True)]


def _ship(rules: Rules, number: int, cells: Mask) -> Ship:
    return Ship(name=rules.fleet.names[number], cells=[_position(rules, cell) for cell in cells_of(cells)])


def _position(rules: Rules, cell: Cell) -> Position:
    row, column = rules.grid.position(cell)
    return Position(row=row + 1, column=column + 1)


def json_line(exported: Exported) -> bytes:
    return orjson.dumps(exported_record(exported), option=orjson.OPT_APPEND_NEWLINE)
