"""Firing at one's own pace. Neither side's shots change the other's, so a shot can be fired before its turn.

The game holds the shots whose turn has come, exactly as if the players had taken turns. The rest wait `ahead`, where
only their shooter sees them. They all belong to one seat, since the game goes on while both have a shot waiting. When
the match ends they join the game, out of turn, so that every hunt is kept whole.
"""

from dataclasses import replace

from bot.game.board.aiming import check_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell
from bot.game.board.rules import Rules, Turns
from bot.game.errors import IncorrectInput
from bot.game.match.game import Game, Volley, shared_volley
from bot.game.match.states import SeatNumber, other_seat
from bot.i18n.messages import Message

Ahead = tuple[Volley, ...]


def check_rules(rules: Rules) -> None:
    if rules.turns is Turns.SALVO:
        raise IncorrectInput(
            Message("a salvo cannot be played at your own pace, since its size depends on your rival's hits.")
        )


def cells_ahead(ahead: Ahead, seat: SeatNumber) -> tuple[Cell, ...]:
    return tuple(volley.cells[0] for volley in ahead if volley.seat == seat)


def chart_of(game: Game, ahead: Ahead, seat: SeatNumber) -> Chart:
    """With the shots that the seat has fired ahead."""
    cells = cells_ahead(ahead, seat)
    return game.charts[seat].after(cells, game.layouts[other_seat(seat)]) if cells else game.charts[seat]


def fire(game: Game, ahead: Ahead, seat: SeatNumber, cells: tuple[Cell, ...]) -> tuple[Game, Ahead]:
    check_volley(chart_of(game, ahead, seat), 1, cells)
    waiting = [*ahead, shared_volley(seat, cells)]
    if not game.volleys and waiting[0].seat == seat:
        return game, tuple(waiting)  # Nothing lands on a player who has yet to fire, so they cannot lose.
    while game.winner is None and (due := next((shot for shot in waiting if shot.seat == game.turn), None)):
        game = game.fire(*due)
        waiting.remove(due)
    return game, tuple(waiting)


def with_shots_ahead(game: Game, ahead: Ahead, seat: SeatNumber) -> Game:
    """The seat's shots ahead follow the others, out of turn. Such a game is for looking at, not for playing on."""
    own, chart = tuple(volley for volley in ahead if volley.seat == seat), chart_of(game, ahead, seat)
    charts = (game.charts[0], chart) if seat else (chart, game.charts[1])
    return replace(game, charts=charts, volleys=game.volleys + own)


def last_volley_by(game: Game, seat: SeatNumber) -> int | None:
    """Its number in the game."""
    return max((number for number, volley in enumerate(game.volleys) if volley.seat == seat), default=None)


def when_won(game: Game, winner: SeatNumber) -> Game:
    """As it stood after the winner's last shot, without those that the loser had fired ahead."""
    deciding = last_volley_by(game, winner) or 0
    return Game.set_up(game.rules, game.layouts, game.first, game.volleys[: deciding + 1])
