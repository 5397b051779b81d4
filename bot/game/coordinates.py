"""Reads and writes cells: row first, then column, and a letter is always a row."""

import re
from collections.abc import Iterator

from bot.game.errors import OffBoard, Unreadable
from bot.game.grid import Cell
from bot.game.rules import Rules
from bot.game.typed_text import plain_text
from bot.i18n import Message

_GAP = r"(?: ?[,;/-] ?| )"
CELL_PATTERN = (
    rf"(?:(?P<row>-?\d+){_GAP}(?P<col>-?\d+)"
    rf"|(?P<letter>[a-z]){_GAP}?(?P<number>-?\d+)"
    rf"|(?P<number_first>-?\d+){_GAP}?(?P<letter_last>[a-z]))(?!\d)"
)
_CELL = re.compile(CELL_PATTERN)
_BETWEEN_CELLS = re.compile(r"[ ,;/]*")
_BRACKETS_TO_SPACES = str.maketrans("()[]{}`\"'", " " * 9)


def row_letter(row: int) -> str:
    return chr(ord("A") + row)


def cell_name(rules: Rules, cell: Cell) -> str:
    """Such as `B5`."""
    row, col = rules.grid.position(cell)
    return f"{row_letter(row)}{col + rules.origin}"


def cell_numbers(rules: Rules, cell: Cell) -> str:
    """Such as `2,5`."""
    row, col = rules.grid.position(cell)
    return f"{row + rules.origin},{col + rules.origin}"


def cell_in_words(rules: Rules, cell: Cell) -> str:
    """Such as `row 2, column 5`, in the language being spoken."""
    return cell_message(rules, cell).translated()


def cell_message(rules: Rules, cell: Cell) -> Message:
    row, col = rules.grid.position(cell)
    # Translators: players type this back, so its two words must be among the "typed words" for row and column.
    return Message("row {row}, column {column}", row=row + rules.origin, column=col + rules.origin)


def cell_in_full(rules: Rules, cell: Cell) -> Message:
    """Such as `B5 (row 2, column 5)`."""
    # Translators: such as "B5 (row 2, column 5)". Keep the brackets, since players type this back.
    return Message("{cell} ({row_and_column})", cell=cell_name(rules, cell), row_and_column=cell_message(rules, cell))


def parse_cells(rules: Rules, text: str) -> tuple[int, ...]:
    """One cell or several, in the order typed."""
    plain = without_brackets(text)
    found = list(scan(_CELL, plain))
    if not plain or None in found:
        raise Unreadable(_why_unreadable(plain))
    return tuple(read_cell(rules, match) for match in found if match)


def without_brackets(text: str) -> str:
    return " ".join(plain_text(text).translate(_BRACKETS_TO_SPACES).split())


def scan(pattern: re.Pattern[str], plain: str) -> Iterator[re.Match[str] | None]:
    """Each entry of a list in turn, and a last None if the rest cannot be read."""
    position = 0
    while position < len(plain):
        match = pattern.match(plain, position)
        yield match
        if match is None:
            return
        gap = _BETWEEN_CELLS.match(plain, match.end())
        position = gap.end() if gap else match.end()


def read_cell(rules: Rules, match: re.Match[str]) -> int:
    grid, origin = rules.grid, rules.origin
    letter = match["letter"] or match["letter_last"]
    row = ord(letter) - ord("a") if letter else int(match["row"]) - origin
    col = int(match["col"] or match["number"] or match["number_first"]) - origin
    if grid.contains(row, col):
        return grid.cell(row, col)
    cause = (
        f"that is off the board. Rows run from {origin} to {grid.rows - 1 + origin} "
        f"(A to {row_letter(grid.rows - 1)}) and columns from {origin} to {grid.cols - 1 + origin}."
    )
    if not letter and grid.contains(col, row):
        cause += f" The row comes first: did you mean {col + origin},{row + origin}?"
    raise OffBoard(cause)


def _why_unreadable(plain: str) -> str:
    if not plain:
        return "no cell was given."
    if re.fullmatch(r"-?\d+", plain):
        return "that is one number, and a cell needs a row and a column."
    if re.search(r"\d\.|\.\d", plain):
        return "rows and columns are whole numbers, with a comma between them."
    if re.search(r"[a-z]{2}", plain):
        return "write numbers as digits, and a row as one letter or a number."
    if re.search(r"[^a-z\d ,;/-]", plain):
        return "a cell has only digits, a row letter and a comma."
    return "a cell is exactly one row and one column."
