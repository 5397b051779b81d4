"""A match as one seat may see it. Hidden ships are absent, not merely flagged."""

from dataclasses import dataclass, replace
from itertools import islice
from typing import NamedTuple, Self
from zlib import crc32

from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, Mask, ShipNumber, mask_of, union
from bot.game.board.rules import COMPUTERS, Layout, Opponent, Rules
from bot.game.match import hunts
from bot.game.match.game import Game
from bot.game.match.kinds import Kind, kind_of
from bot.game.match.match import Match
from bot.game.match.states import (
    Ending,
    Origin,
    Outcome,
    Pace,
    PlayerKind,
    Seat,
    SeatNumber,
    Status,
    Takeover,
    Visibility,
    among_strangers,
    other_seat,
    with_names_apart,
)
from bot.game.placing import fairness


class ShotResult(NamedTuple):
    seat: SeatNumber
    cell: Cell
    ship: ShipNumber | None
    sank: bool


class BoardView(NamedTuple):
    chart: Chart  # What the other seat has found out.
    ships: Layout  # Empty while they are hidden from this viewer. In a party, the hidden ones have no cells.
    latest: Mask  # The cells of the last volley fired at this board.

    def whole_ships(self) -> dict[ShipNumber, Mask]:
        """Those that the viewer sees: their own, and wrecks."""
        wrecks = {ship: hits for ship, hits in enumerate(self.chart.hits) if self.chart.is_sunk(ship)}
        return wrecks | {ship: cells for ship, cells in enumerate(self.ships) if cells}


@dataclass(frozen=True, slots=True)
class MatchView:
    id: int
    seat: SeatNumber
    rules: Rules
    opponent: Opponent
    status: Status
    seats: tuple[Seat, ...]
    boards: tuple[BoardView, BoardView]  # By owner.
    turn: SeatNumber
    volley_size: int  # For the seat whose turn it is.
    recent: tuple[ShotResult, ...]  # The last volley of a person, and the computer's answer to it.
    stamp: str
    visibility: Visibility
    awaited: frozenset[SeatNumber]
    ending: Ending | None
    winner: SeatNumber | None
    ended_at: int | None
    commitment: str | None  # Shown before the first shot and after the last.
    proof: str | None
    day: int | None
    turn_s: int | None
    deadline: int | None
    progress: str  # These three are the match's own.
    screen_progress: str
    public_state: tuple[object, ...]
    version: int = 0
    tournament_id: int | None = None
    hit_order: tuple[Cell, ...] = ()  # Of the seat whose turn it is, on ships still afloat, latest first.
    origin: Origin = Origin.CHOSEN
    rematch_id: int | None = None
    pace: Pace = Pace.LIVE
    has_shots: bool = False  # Somebody has fired, even if this viewer may not see where.
    first: SeatNumber = 0
    still_placing: frozenset[SeatNumber] = frozenset()
    takeover: Takeover | None = None  # Only once the computer has fired in a recording's place.

    @property
    def kind(self) -> Kind:
        return kind_of(self.opponent, self.tournament_id is not None, self.origin, self.seats[1].recording is not None)

    @property
    def rival(self) -> Seat:
        return self.seats[other_seat(self.seat)]

    @property
    def was_missed(self) -> bool:
        """Of a live duel that was accepted, and expired because somebody was away."""
        is_expired = self.ending is Ending.EXPIRED and self.pace is Pace.LIVE
        return is_expired and any(seat.walked_away for seat in self.seats)

    @property
    def from_lobby(self) -> bool:
        return self.origin.is_lobby

    @property
    def has_guest(self) -> bool:
        is_there = any(seat.person and seat.person.kind is PlayerKind.GUEST for seat in self.seats)
        return is_there or self.origin in (Origin.AS_A_GUEST, Origin.LOBBY_AS_A_GUEST)

    @property
    def at_own_pace(self) -> bool:
        return self.pace is Pace.OWN

    @property
    def target(self) -> BoardView:
        return self.boards[other_seat(self.seat)]

    @property
    def has_fleet(self) -> bool:
        return bool(self.boards[self.seat].chart.hits)

    @property
    def can_place(self) -> bool:
        return self.has_fleet and not (self.has_shots or self.status.is_over or self.kind.recorded)

    @property
    def public(self) -> bool:
        """Whether it is played in front of an audience. At one's own pace, only the challenge is."""
        is_unanswered = self.status is Status.CHALLENGE or self.ending in (Ending.DECLINED, Ending.WITHDRAWN)
        return Visibility.AUDIENCE in self.visibility and (is_unanswered or not self.at_own_pace)

    @property
    def outcome(self) -> Outcome:
        if not self.status.is_over:
            return Outcome.UNDECIDED
        if (rank := self.seats[self.seat].rank) is None:
            return Outcome.NO_RESULT
        return Outcome.WON if rank == 1 else Outcome.LOST

    def awaits(self, seat: SeatNumber) -> bool:
        return seat in self.awaited

    def leaving_loses(self, seat: SeatNumber) -> bool:
        return self.kind.leaving_loses(self.boards[other_seat(seat)].chart, self.boards[seat].chart)

    def without_hidden_ships(self) -> Self:
        """For what others read too. A fleet that others have yet to hunt stays hidden after the end."""
        if self.status.is_over and not self.kind.one_try:
            return self
        first, second = (board._replace(ships=()) for board in self.boards)
        return replace(self, boards=(first, second), proof=None)


@dataclass(frozen=True, slots=True)
class History:
    """A match that is over, with every volley in order."""

    view: MatchView
    volleys: tuple[tuple[ShotResult, ...], ...]

    def volleys_by(self, seat: SeatNumber) -> list[tuple[int, ...]]:
        return [tuple(shot.cell for shot in volley) for volley in self.volleys if volley[0].seat == seat]


def stamp_of(match: Match, seat: SeatNumber) -> str:
    """Changes whenever a tap on the firing buttons would mean something else."""
    if match.pace is Pace.OWN:
        return str(match.chart_of(seat).fired.bit_count())
    aim = match.seats[match.game.turn].aim
    return f"{len(match.game.volleys)}" + (f".{crc32(repr(aim).encode()):x}" if aim else "")


def view_of(match: Match, seat: SeatNumber, now: int | None = None) -> MatchView:
    view = _view_in_turn(match, seat, now)
    return _with_own_hunt(view, match) if match.pace is Pace.OWN else view


def audience_view(match: Match, now: int | None = None) -> MatchView:
    """With no hidden ship, and no shot that either player has yet to reach."""
    view = _view_in_turn(match, 0, now).without_hidden_ships()
    if match.pace is Pace.LIVE:
        return view
    awaited = frozenset([view.turn]) if match.status is Status.LIVE else view.awaited
    recent = _closing_shots(match, None) if match.status.is_over else view.recent
    return replace(view, awaited=awaited, recent=recent, stamp="", version=_version_seen(match, match.game))


def _with_own_hunt(view: MatchView, match: Match) -> MatchView:
    """Adds the viewer's shots ahead, and takes out all that tells of the rival's."""
    seat = view.seat
    if match.status is not Status.LIVE:
        return replace(view, recent=_closing_shots(match, seat), version=_version_seen(match, match.game))
    game = hunts.with_shots_ahead(match.game, match.ahead, seat)
    turn = seat if match.may_fire(seat) else other_seat(seat)
    first, second = (
        board._replace(chart=game.charts[other_seat(owner)], latest=_latest(game, owner))
        for owner, board in enumerate(view.boards)
    )
    since_own_last = _results(game, hunts.last_volley_by(game, seat) or 0)
    return replace(
        view,
        boards=(first, second),
        turn=turn,
        awaited=frozenset([turn]),
        recent=tuple(shot for volley in since_own_last for shot in volley),
        hit_order=_hit_order(game, turn),
        version=_version_seen(match, game),
    )


def _closing_shots(match: Match, viewer: SeatNumber | None) -> tuple[ShotResult, ...]:
    """The viewer's last shot and the winner's. Shots that were fired ahead follow those, and are no news."""
    game = match.game
    last = {hunts.last_volley_by(game, seat) for seat in (viewer, match.winner) if seat is not None}
    numbers = sorted(number for number in last if number is not None)
    if not numbers:
        return tuple(shot for volley in _results(game, len(game.volleys) - 1) for shot in volley)
    return tuple(shot for number in numbers for shot in _results(game, number)[0])


def _version_seen(match: Match, game: Game) -> int:
    """The stored version counts the rival's shots too. This one grows only with what the viewer sees."""
    before_any_shot = [match.status is Status.LIVE, all(seat.ready for seat in match.seats), match.has_shots]
    if match.status.is_over:
        return len(before_any_shot) + 2 * game.rules.grid.size + 1
    return before_any_shot.count(True) + len(game.volleys)


def _takeover_seen(match: Match) -> Takeover | None:
    landed = match.game.charts[1].fired.bit_count()
    return match.takeover if match.takeover and landed > match.takeover.after_shots else None


def _view_in_turn(match: Match, seat: SeatNumber, now: int | None) -> MatchView:
    game, shown = match.game, _fleets_are_revealed(match, now)
    proof = (
        fairness.proof(game.rules, game.layouts[1], match.salt) if match.salt and (shown or not game.volleys) else ""
    )
    first, second = (
        BoardView(
            game.charts[other_seat(owner)], game.layouts[owner] if shown or owner == seat else (), _latest(game, owner)
        )
        for owner in (0, 1)
    )
    since = len(game.volleys) - 1
    while since > 0 and match.opponent in COMPUTERS and game.volleys[since].seat == 1:
        since -= 1
    return MatchView(
        id=match.id,
        seat=seat,
        rules=game.rules,
        opponent=match.opponent,
        status=match.status,
        seats=with_names_apart(among_strangers(match.seats, seat) if match.from_lobby else match.seats),
        boards=(first, second),
        turn=game.turn,
        volley_size=game.volley_size(game.turn),
        recent=tuple(shot for volley in _results(game, since) for shot in volley),
        stamp=stamp_of(match, seat),
        visibility=match.visibility,
        awaited=match.awaited,
        ending=match.ending,
        winner=match.winner,
        ended_at=match.ended_at,
        commitment=fairness.commitment(proof) if proof else None,
        proof=proof if proof and shown else None,
        day=match.day,
        turn_s=match.clock.turn_s if match.clock else None,
        deadline=match.clock.deadline if match.clock else None,
        progress=match.progress,
        screen_progress=match.screen_progress,
        public_state=match.public_state,
        version=match.version,
        tournament_id=match.tournament_id,
        hit_order=_hit_order(game, game.turn),
        origin=match.origin,
        rematch_id=match.rematch_id,
        pace=match.pace,
        has_shots=match.has_shots,
        first=game.first,
        still_placing=match.still_placing,
        takeover=_takeover_seen(match),
    )


def history_of(match: Match, seat: SeatNumber, now: int | None = None) -> History:
    return History(view_of(match, seat, now), _results(match.game, 0))


def result_at(match: Match, seat: SeatNumber, cell: Cell) -> ShotResult:
    """What that seat's shot at `cell` did when it landed."""
    volleys = match.game.volleys
    latest_first = reversed(range(len(volleys)))
    number = next(each for each in latest_first if volleys[each].seat == seat and cell in volleys[each].cells)
    return next(shot for shot in _results(match.game, number)[0] if shot.cell == cell)


def _fleets_are_revealed(match: Match, now: int | None) -> bool:
    """Others have yet to play a daily's fleet, so giving up shows it only once its day is known to be over."""
    if match.day is not None and match.winner != 0:
        return match.status.is_over and now is not None and now // 86_400 > match.day
    return match.status.is_over


def _hit_order(game: Game, seat: SeatNumber) -> tuple[Cell, ...]:
    chart = game.charts[seat]
    if not (wounds := union(chart.hits[ship] for ship in chart.afloat)):
        return ()
    own_volleys = (volley for volley in reversed(game.volleys) if volley.seat == seat)
    hits = (cell for volley in own_volleys for cell in reversed(volley.cells) if wounds >> cell & 1)
    return tuple(islice(hits, wounds.bit_count()))


def _latest(game: Game, owner: SeatNumber) -> Mask:
    if not game.charts[other_seat(owner)].fired:
        return 0
    return next(mask_of(volley.cells) for volley in reversed(game.volleys) if volley.seat != owner)


def _results(game: Game, since: int) -> tuple[tuple[ShotResult, ...], ...]:
    """The volleys from `since` on. Read backwards, the first hit met on a wreck is the one that sank it."""
    volleys, met = [], set()
    for seat, cells in reversed(game.volleys[since:]):
        chart, shots = game.charts[seat], []
        for cell in reversed(cells):
            ship = next((ship for ship, hits in enumerate(chart.hits) if hits >> cell & 1), None)
            shots.append(
                ShotResult(seat, cell, ship, ship is not None and chart.is_sunk(ship) and (seat, ship) not in met)
            )
            met.add((seat, ship))
        volleys.append(tuple(reversed(shots)))
    return tuple(reversed(volleys))
