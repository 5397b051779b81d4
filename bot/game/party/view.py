"""A party as one viewer may see it. Others' ships and picks are absent, not merely flagged."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, Mask, mask_of, union
from bot.game.board.rules import Layout, Rules
from bot.game.errors import NotNow
from bot.game.match.states import Computer, Ending, Occupant, Person, SeatNumber, Status, among_strangers
from bot.game.match.view import BoardView
from bot.game.match.viewers import NOT_YOURS, Viewer
from bot.game.party.evening import EveningView, check_not_removed, evening_view
from bot.game.party.gathering import anybody_leads_from
from bot.game.party.party import Party
from bot.game.party.results import RoundResult, places
from bot.game.party.sizes import MOST_PLAYERS, rules_for, ships_of


class Doing(StrEnum):
    NOTHING = "nothing"  # Before the first round, and after the last.
    PICKING = "picking"
    PICKED = "picked"
    ABSENT = "absent"
    LEFT = "left"


class Player(NamedTuple):
    seat: SeatNumber
    occupant: Occupant
    doing: Doing
    points: int  # Were it to end now.
    place: int
    points_afloat: int  # Part of `points`. Anybody can count these, since every hit names its owner.

    @property
    def person(self) -> Person | None:
        return self.occupant if isinstance(self.occupant, Person) else None


@dataclass(frozen=True, slots=True)
class PartyView:
    id: int
    version: int
    status: Status
    ending: Ending | None
    round_s: int
    deadline: int
    players: tuple[Player, ...]  # By seat.
    host: SeatNumber | None
    anybody_leads_from: int
    chart: Chart
    rounds: tuple[RoundResult, ...]
    seat: SeatNumber | None  # None for somebody who only looks on.
    ships: Layout  # The viewer's own, and once it is over everybody's, seat after seat.
    pick: Cell | None
    progress: str
    screen_progress: str
    is_last_call: bool
    rematch_id: int | None
    evening: EveningView

    @property
    def rules(self) -> Rules:
        return self.chart.rules

    @property
    def board(self) -> BoardView:
        """The viewer's own ships stand at their numbers among everybody's."""
        ships = self.ships
        if self.seat is not None and ships and not self.status.is_over:
            own = dict(zip(ships_of(self.seat, len(self.players)), ships, strict=True))
            ships = tuple(own.get(ship, 0) for ship in range(len(self.rules.fleet)))
        return BoardView(self.chart, ships, mask_of(landing.cell for landing in self.last_round))

    @property
    def last_round(self) -> RoundResult:
        return self.rounds[-1] if self.rounds else ()

    @property
    def own(self) -> Player | None:
        return None if self.seat is None else self.players[self.seat]

    @property
    def is_playing(self) -> bool:
        return self.own is not None and self.own.doing is not Doing.LEFT and not self.status.is_over

    @property
    def awaits_viewer(self) -> bool:
        return self.own is not None and self.own.doing in (Doing.PICKING, Doing.ABSENT)

    @property
    def pickable(self) -> Mask:
        return self.chart.untried & ~union(self.ships) if self.is_playing and self.status is Status.LIVE else 0

    @property
    def by_place(self) -> list[Player]:
        return sorted(self.players, key=lambda player: player.place)

    @property
    def blockable(self) -> list[SeatNumber]:
        """Once it is over, for whoever took part: the other people, also those who left."""
        if self.seat is None or not self.status.is_over:
            return []
        return [player.seat for player in self.players if player.person and player.seat != self.seat]


class PartyAction(StrEnum):
    JOIN = "join"
    JOIN_NEXT = "join_next"
    LEAVE = "leave"
    REMOVE = "remove"
    START = "start"
    ADD_COMPUTER = "add_computer"
    REMOVE_COMPUTER = "remove_computer"
    INVITE = "invite"
    PICK = "pick"
    AGAIN = "again"
    REPLAY = "replay"
    REPORT = "report"  # Or block.
    REACT = "react"


def offered_actions(view: PartyView) -> set[PartyAction]:
    """What somebody could do, for a message that everybody shares. The rules decide again when one is chosen."""
    gathers, has_room = view.status is Status.CHALLENGE, len(view.players) < MOST_PLAYERS
    has_computer = any(isinstance(player.occupant, Computer) for player in view.players)
    has_company = sum(player.person is not None for player in view.players) > 1
    staying = [player for player in view.players if player.person and player.doing is not Doing.LEFT]
    offered = {
        PartyAction.JOIN: gathers and (has_room or has_computer),
        PartyAction.JOIN_NEXT: view.status is Status.LIVE,
        PartyAction.LEAVE: not view.status.is_over,
        PartyAction.REMOVE: not view.status.is_over and len(staying) > 1,
        PartyAction.START: gathers,
        PartyAction.ADD_COMPUTER: gathers and has_room,
        PartyAction.REMOVE_COMPUTER: gathers and has_computer,
        PartyAction.INVITE: gathers and (has_room or has_computer),
        PartyAction.PICK: view.status is Status.LIVE,
        PartyAction.AGAIN: view.status.is_over,
        PartyAction.REPLAY: view.status is Status.FINISHED,
        PartyAction.REPORT: view.status.is_over and has_company,
        PartyAction.REACT: view.status is not Status.VOID and has_company,
    }
    return {action for action, is_offered in offered.items() if is_offered}


def own_actions(view: PartyView) -> set[PartyAction]:
    """For a screen that only this viewer sees. Whoever has no seat gets one by a link or in its channel."""
    if view.evening.is_waiting:
        return offered_actions(view) & {PartyAction.REPLAY, PartyAction.AGAIN}
    if view.own is None:
        return offered_actions(view) & {PartyAction.REPLAY}
    if view.own.doing is Doing.LEFT:
        afterwards = {PartyAction.REPLAY, PartyAction.REPORT, PartyAction.REACT}
        return offered_actions(view) & afterwards if view.status.is_over else set()
    hosts_only = {PartyAction.ADD_COMPUTER, PartyAction.REMOVE_COMPUTER, PartyAction.INVITE, PartyAction.REMOVE}
    for_newcomers = {PartyAction.JOIN, PartyAction.JOIN_NEXT}
    return offered_actions(view) - for_newcomers - (set() if view.seat == view.host else hosts_only)


def view_of_party(party: Party, seat: SeatNumber | None) -> PartyView:
    return _view(party, seat, evening_view(party, None if seat is None else party.seats[seat].player_id))


def _view(party: Party, seat: SeatNumber | None, evening: EveningView) -> PartyView:
    sea, aim = party.sea, () if seat is None else party.seats[seat].aim
    ships: Layout = ()
    if sea and party.status.is_over:
        ships = sea.ships
    elif sea and seat is not None:
        ships = sea.fleet(seat)
    return PartyView(
        id=party.id,
        version=party.version,
        status=party.status,
        ending=party.ending,
        round_s=party.clock.turn_s,
        deadline=party.clock.deadline,
        players=_players(party),
        host=party.host,
        anybody_leads_from=anybody_leads_from(party),
        chart=sea.chart if sea else Chart.blank(rules_for(len(party.seats))),
        rounds=sea.results if sea else (),
        seat=seat,
        ships=ships,
        pick=aim[0] if aim else None,
        progress=party.progress,
        screen_progress=party.screen_progress,
        is_last_call=party.is_last_call,
        rematch_id=party.rematch_id,
        evening=evening,
    )


def party_view_for(party: Party, viewer: Viewer) -> PartyView:
    """Raises NotNow if the party is not theirs to see. A guest knows by name only the host and other guests."""
    seat, evening = party.find_seat(viewer.player_id), evening_view(party, viewer.player_id)
    if seat is None and not viewer.knows_the_players:
        check_not_removed(party, viewer.player_id)
    belongs = seat is not None or evening.is_waiting
    if not belongs and not party.visibility & viewer.sees:
        raise NotNow(NOT_YOURS)
    if not viewer.knows_the_players and (seat is None or seat in party.invited):
        known = [*party.invited, party.host] if belongs else []
        party = replace(party, seats=among_strangers(party.seats, *known, in_game=party.id))
    return _view(party, seat, evening)


def _players(party: Party) -> tuple[Player, ...]:
    sea = party.sea
    points = sea.final_points if sea else (0,) * len(party.seats)
    place = places(points, party.left)
    doing = dict.fromkeys(party.awaited, Doing.PICKING) | dict.fromkeys(party.absent, Doing.ABSENT)
    doing |= dict.fromkeys(party.left, Doing.LEFT)
    otherwise = Doing.PICKED if party.status is Status.LIVE else Doing.NOTHING
    return tuple(
        Player(
            seat=number,
            occupant=seat.occupant,
            doing=doing.get(number, otherwise),
            points=points[number],
            place=place[number],
            points_afloat=sea.points_afloat(number) if sea else 0,
        )
        for number, seat in enumerate(party.seats)
    )
