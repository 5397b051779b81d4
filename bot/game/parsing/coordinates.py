"""Reads and writes cells: row first, then column, and a letter is always a row."""

import re
from collections.abc import Iterator

from bot.game.board.grid import Cell
from bot.game.board.rules import Rules
from bot.game.errors import IncorrectInput, OffBoard, Unreadable
from bot.game.parsing.cell_text import short_form, without_row_and_column
from bot.game.parsing.typed_text import plain_text, quotable, single_spaced, unknown_word
from bot.i18n.formats import Sentences
from bot.i18n.languages import cached_per_language
from bot.i18n.messages import Message

_GAP = r"(?: ?[,;/-] ?| )"
CELL_PATTERN = (
    rf"(?:(?P<row>-?\d+){_GAP}(?P<col>-?\d+)"
    rf"|(?P<letter>[a-z]){_GAP}?(?P<number>-?\d+)"
    rf"|(?P<number_first>-?\d+){_GAP}?(?P<letter_last>[a-z]))(?!\d)"
    r"(?: ?= ?(?P<row_again>-?\d+|[a-z]),(?P<col_again>-?\d+))?"
)
_CELL = re.compile(CELL_PATTERN)
_BETWEEN_CELLS = re.compile(r"[ ,;/&+]*")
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


@cached_per_language(2048)  # Players keep typing the same few texts.
def parse_cells(rules: Rules, text: str) -> tuple[Cell, ...]:
    """One cell or several, in the order typed."""
    plain = without_brackets(short_form(text)).rstrip(" ?")
    found = list(scan(_CELL, plain))
    matches = [match for match in found if match]
    if not plain or None in found:
        raise Unreadable(_why_unreadable(plain, matches))
    return tuple(read_cell(rules, match, _named_off_board(match) if len(matches) > 1 else None) for match in matches)


def without_brackets(text: str) -> str:
    """Nor the slash of a command or the dash of a list before the first value."""
    return re.sub(r"^(?:[ ,;/]|-(?!\d))+", "", single_spaced(plain_text(text).translate(_BRACKETS_TO_SPACES)))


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


def read_cell(rules: Rules, match: re.Match[str], off_board: Message | None = None) -> Cell:
    """`off_board` opens the refusal of a cell that the board lacks, where it must say which cell that is."""
    letter = match["letter"] or match["letter_last"]
    row, col = _position(rules, letter or match["row"], match["col"] or match["number"] or match["number_first"])
    if not rules.grid.contains(row, col):
        sentences = [off_board or Message("that is off the board."), _ranges(rules)]
        if not letter and rules.grid.contains(col, row):
            swapped = cell_numbers(rules, rules.grid.cell(col, row))
            sentences.append(Message("The row comes first: did you mean {cell}?", cell=swapped))
        raise OffBoard(Sentences(*sentences))
    cell = rules.grid.cell(row, col)
    if match["row_again"] and _position(rules, match["row_again"], match["col_again"]) != (row, col):
        raise IncorrectInput(
            Message("{cell} is not the cell in the brackets after it. Give just one.", cell=cell_name(rules, cell))
        )
    return cell


def _position(rules: Rules, row: str, col: str) -> tuple[int, int]:
    row_index = ord(row) - ord("a") if row.isalpha() else int(row) - rules.origin
    return row_index, int(col) - rules.origin


def _named_off_board(match: re.Match[str]) -> Message:
    return Message("{cell} is off the board.", cell=quotable(match[0].partition("=")[0]).upper())


def _ranges(rules: Rules) -> Message:
    return Message(
        "Rows run from {first} to {last_row} (A to {last_letter}) and columns from {first} to {last_column}.",
        first=rules.origin,
        last_row=rules.grid.rows - 1 + rules.origin,
        last_letter=row_letter(rules.grid.rows - 1),
        last_column=rules.grid.cols - 1 + rules.origin,
    )


def _why_unreadable(plain: str, read: list[re.Match[str]]) -> Message | Sentences:
    values = without_row_and_column(plain)
    if not values:
        return Message("no cell was given.")
    if word := re.search(r"[a-z]{2,}", values):
        return Sentences(unknown_word(word[0]), Message("Write numbers as digits, and a row as a letter or a number."))
    if re.fullmatch(r"-?\d+", values):
        return Message("that is one number, and a cell needs a row and a column.")
    if re.search(r"\d\.|\.\d", values):
        return Message("rows and columns are whole numbers, with a comma between them.")
    if re.search(r"[^a-z\d ,;/=&+-]", values):
        return Message("a cell has only digits, a row letter and a comma.")
    if read:
        bad_cell = re.split(r",? ", without_row_and_column(plain[read[-1].end() :]).lstrip(" ,;/&+"))[0]
        if quoted := quotable(bad_cell).upper():
            return Message("“{text}” is no cell: a cell is exactly one row and one column.", text=quoted)
    return Message("a cell is exactly one row and one column.")
