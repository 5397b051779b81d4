"""Monospace grids, narrow enough for a phone at ten columns."""

from collections.abc import Sequence
from functools import lru_cache

from bot.game.coordinates import row_letter
from bot.game.grid import Mask, cells_of, union
from bot.game.rules import Rules
from bot.game.view import BoardView
from bot.i18n import Message

MARKS_MEAN = Message("`.` unknown or water, `*` ship, `X` hit, `%` miss, `[ ]` the latest shot")
LEGEND = str(MARKS_MEAN)
ONE_LINE_COLUMNS = 10


def board_grid(board: BoardView, aim: Mask = 0) -> str:
    """`aim` is the cells that were tapped for a salvo which is not whole yet."""
    chart = board.chart
    marks = ["."] * chart.rules.grid.size
    for mark, mask in (("*", union(board.ships)), ("%", chart.water), ("X", chart.struck), ("+", aim)):
        for cell in cells_of(mask):
            marks[cell] = mark
    return draw_grid(chart.rules, marks, board.latest)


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
