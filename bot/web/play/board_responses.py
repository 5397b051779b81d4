"""Rules and boards."""

from bot.game.board.grid import cells_of
from bot.game.board.rules import Rules
from bot.game.board.ship_names import ship_name
from bot.game.match.view import BoardView
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import translate
from bot.web.play.schema import BoardStateJson, FigureJson, RulesJson, ShipJson

CHANCE_PLACES = 4


@cached_per_language(256)
def rules_json(rules: Rules) -> RulesJson:
    fleet, grid = rules.fleet, rules.grid
    ships = [ShipJson(name=translate(ship_name(fleet, ship)), length=fleet.lengths[ship]) for ship in range(len(fleet))]
    return RulesJson(rows=grid.rows, cols=grid.cols, origin=rules.origin, spacing=rules.spacing, ships=ships)


def board_json(board: BoardView) -> BoardStateJson:
    chart = board.chart
    return BoardStateJson(
        hits=[cells_of(hits) for hits in chart.hits],
        misses=cells_of(chart.misses),
        cleared=cells_of(chart.water & ~chart.misses),
        ships=[cells_of(ship) for ship in board.ships],
        latest=cells_of(board.latest),
    )


def chances_json(chances: tuple[float, ...]) -> list[float]:
    return [round(chance, CHANCE_PLACES) for chance in chances]


def figure(label: str, value: str) -> FigureJson:
    return FigureJson(label=label, value=value)
