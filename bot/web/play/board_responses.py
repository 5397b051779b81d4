"""Rules and boards. Ids are sent as text and masks as lists of cells, since both outgrow JavaScript's numbers."""

from bot.game.board.grid import cells_of
from bot.game.board.rules import Rules
from bot.game.board.ship_names import ship_name
from bot.game.match.view import BoardView
from bot.i18n.messages import translate
from bot.web.core.replies import Json

CHANCE_PLACES = 4


def rules_json(rules: Rules) -> Json:
    fleet = rules.fleet
    ships = [{"name": translate(ship_name(fleet, ship)), "length": fleet.lengths[ship]} for ship in range(len(fleet))]
    grid = rules.grid
    return {"rows": grid.rows, "cols": grid.cols, "origin": rules.origin, "spacing": rules.spacing, "ships": ships}


def waters_json(board: BoardView) -> Json:
    chart = board.chart
    return {
        "hits": [cells_of(hits) for hits in chart.hits],
        "misses": cells_of(chart.misses),
        "cleared": cells_of(chart.water & ~chart.misses),
        "ships": [cells_of(ship) for ship in board.ships],
        "latest": cells_of(board.latest),
    }


def chances_json(chances: tuple[float, ...]) -> list[float]:
    return [round(chance, CHANCE_PLACES) for chance in chances]


def figure(label: str, value: str) -> Json:
    return {"label": label, "value": value}
