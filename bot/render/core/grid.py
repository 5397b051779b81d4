"""Monospace grids, narrow enough for a phone at ten columns."""

from collections.abc import Sequence
from functools import lru_cache

from bot.game.board.grid import Mask, cells_of, union
from bot.game.board.rules import Rules
from bot.game.match.view import BoardView
from bot.game.parsing.coordinates import row_letter
from bot.i18n.messages import Message

MARKS_MEAN = Message("`.` unknown or water, `*` ship, `X` hit, `%` miss, `[ ]` the latest shot")
ONE_LINE_COLUMNS = 10
_MARKS = str.maketrans("0123456789abcdef", ".*%%XXXX++++++++")  # The highest bit of a digit decides.


def board_grid(board: BoardView, aim: Mask = 0) -> str:
    """`aim` is the cells that were tapped for a salvo which is not whole yet."""
    chart = board.chart
    ships, water, struck, aimed = map(_a_digit_per_cell, (union(board.ships), chart.water, chart.struck, aim))
    digits = f"{ships + 2 * water + 4 * struck + 8 * aimed:0{chart.rules.grid.size}x}"
    return draw_grid(chart.rules, digits[::-1].translate(_MARKS), board.latest)


def _a_digit_per_cell(mask: Mask) -> int:
    """Each bit becomes a hexadecimal digit, so that masks add up cell by cell with no loop."""
    return int(f"{mask:b}", 16)


def draw_grid(rules: Rules, marks: Sequence[str], bracketed: Mask) -> str:
    """One character per cell. Bracketed cells that are side by side share one pair of brackets."""
    rows, cols = rules.grid.rows, rules.grid.cols
    first_row, spaced = rules.grid.row_mask(0), " ".join(marks)
    lines = [_header(cols, rules.origin)]
    for row, label in enumerate(_row_labels(rows, rules.origin)):
        line = spaced[2 * row * cols : 2 * (row + 1) * cols - 1]
        if columns := (bracketed >> (row * cols)) & first_row:
            lines.append(label + _with_brackets(f" {line} ", columns).rstrip())
        else:
            lines.append(f"{label} {line}".rstrip())
    return "\n".join(lines)


@lru_cache(maxsize=64)
def _row_labels(rows: int, origin: int) -> list[str]:
    return [f"{row_letter(row)} {row + origin:2}" for row in range(rows)]


def _with_brackets(line: str, columns: Mask) -> str:
    """The brackets take the place of the spaces between the marks."""
    characters = list(line)
    run_starts = columns & ~(columns << 1)
    run_ends = columns & ~(columns >> 1)
    for col in cells_of(run_starts):
        characters[2 * col] = "["
    for col in cells_of(run_ends):
        characters[2 * col + 2] = "]"
    return "".join(characters)


@lru_cache(maxsize=64)
def _header(cols: int, origin: int) -> str:
    numbers = range(origin, cols + origin)
    if cols <= ONE_LINE_COLUMNS:
        lines = [[str(number) for number in numbers]]
    else:
        lines = [[str(number // 10 or " ") for number in numbers], [str(number % 10) for number in numbers]]
    return "\n".join(f"     {' '.join(line)}" for line in lines)
