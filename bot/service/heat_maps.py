"""The heat map of any position of a finished game, for a review that steps through it."""

from bot.game.chart import Chart
from bot.game.grid import mask_of
from bot.game.view import History
from bot.service.computer import Computer


async def chances_before(computer: Computer, history: History, volley: int) -> tuple[float, ...]:
    """Each cell's chance of a hit, as the player could have known it before their volley of that number, from 0."""
    view = history.view
    volleys = history.volleys_by(view.seat)
    earlier = volleys[: min(volley, len(volleys) - 1)]
    fired, last = mask_of(cell for cells in earlier for cell in cells), view.target.chart
    chart = Chart(view.rules, tuple(hits & fired for hits in last.hits), last.misses & fired)
    return (await computer.advise(chart, 1)).chances
