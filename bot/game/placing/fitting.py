"""What to offer when a fleet does not fit: a smaller fleet, or a larger board."""

from collections.abc import Sequence

from bot.game.board.fleet import CLASSIC, FOUR, Fleet, numbered_fleet
from bot.game.board.grid import Grid
from bot.game.board.rules import MAX_SIDE, Rules
from bot.game.placing.packing import capacity
from bot.i18n.formats import Sentences
from bot.i18n.messages import Message, Plural, Translatable

_FLEETS_BY_SIZE = (CLASSIC, FOUR, *map(numbered_fleet, ([4, 3, 3, 2], [4, 3, 2], [3, 2, 2], [3, 2], [2, 2], [2])))
_MOST_COVERED = 0.45  # On a fuller board nearly every shot hits, and there is nothing to work out.


def fleet_that_fits(grid: Grid, spacing: bool = False) -> Fleet:
    """The largest fleet that surely fits and leaves most of the board as water. Every board takes one ship of 1."""
    for fleet in _FLEETS_BY_SIZE:
        if fleet.cells <= _MOST_COVERED * grid.size and _fits_in_rows(grid, fleet.lengths, spacing):
            return fleet
    return numbered_fleet([1])


def why_it_cannot_fit(rules: Rules) -> Translatable:
    if rules.spacing:
        cause = Message("that fleet cannot fit on {board} without touching.", board=rules.grid)
    else:
        cause = Message("that fleet cannot fit on {board}.", board=rules.grid)
    advice = [sentence for sentence in (_advice_on_the_fleet(rules), _advice_on_the_board(rules)) if sentence]
    return Sentences(cause, *(advice or [Message("Try fewer or shorter ships.")]))


def _advice_on_the_fleet(rules: Rules) -> Translatable | None:
    grid, lengths, spacing = rules.grid, rules.fleet.lengths, rules.spacing
    longest = max(lengths)
    if longest > max(grid.rows, grid.cols):
        return Plural(
            "A ship of {count} cell needs at least {count} row or column.",
            "A ship of {count} cells needs at least {count} rows or columns.",
            longest,
        )
    capacity_is_exact = not spacing or longest % 2 == 1
    if len(set(lengths)) == 1 and capacity_is_exact:
        return Plural(
            "At most {count} ship of {length} cells fits there.",
            "At most {count} ships of {length} cells fit there.",
            capacity(grid, longest, spacing),
            length=longest,
        )
    for kept in reversed(range(1, len(lengths))):
        if _fits_in_rows(grid, lengths[:kept], spacing):
            return Message("The fleet `{fleet}` would fit there.", fleet=numbered_fleet(lengths[:kept]).spec)
    return None


def _advice_on_the_board(rules: Rules) -> Translatable | None:
    heights, widths = range(rules.grid.rows, MAX_SIDE + 1), range(rules.grid.cols, MAX_SIDE + 1)
    larger = [Grid(rows, cols) for rows in heights for cols in widths]
    larger.sort(key=lambda board: (board.size, abs(board.rows - board.cols)))  # The smallest, then the squarest.
    for board in larger:
        if _fits_in_rows(board, rules.fleet.lengths, rules.spacing):
            return Message("The whole fleet would fit on {board}.", board=board)
    return None


def _fits_in_rows(grid: Grid, lengths: Sequence[int], spacing: bool) -> bool:
    """A quick proof that a fleet fits: all ships parallel to the long side, longest first."""
    short_side, long_side = sorted((grid.rows, grid.cols))
    gap = 1 if spacing else 0
    room_by_line = [long_side + gap for _ in range(0, short_side, 1 + gap)]
    for length in sorted(lengths, reverse=True):
        roomy_lines = [line for line, room in enumerate(room_by_line) if room >= length + gap]
        if not roomy_lines:
            return False
        room_by_line[roomy_lines[0]] -= length + gap
    return True
