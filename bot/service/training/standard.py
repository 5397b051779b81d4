"""The standard rules, as columns of a stored game."""

from bot.game.rules import STANDARD

STANDARD_BOARD = {
    "rows": STANDARD.grid.rows,
    "cols": STANDARD.grid.cols,
    "fleet": STANDARD.fleet.spec,
    "spacing": STANDARD.spacing,
}
STANDARD_GAMES = STANDARD_BOARD | {"turns": STANDARD.turns}
