"""Turns what a player typed into a legal volley, or explains why it is not one."""

from bot.game.board.chart import Chart
from bot.game.board.grid import Cell, cells_of
from bot.game.board.rules import Rules
from bot.game.errors import AlreadyTried, IncorrectInput, Refusal, Unreadable
from bot.game.parsing.cell_text import short_form, without_row_and_column
from bot.game.parsing.coordinates import cell_in_full, cell_name, cell_numbers, parse_cells, without_brackets
from bot.i18n.formats import Sentences
from bot.i18n.messages import Message, Plural


def example_volley(chart: Chart, size: int) -> str:
    """Text that is a legal volley on this very board, now."""
    return " ".join(cell_name(chart.rules, cell) for cell in cells_of(chart.untried)[:size])


def read_volley(chart: Chart, size: int, text: str) -> tuple[Cell, ...]:
    try:
        cells = _typed_cells(chart.rules, size, text)
        check_volley(chart, size, cells)
    except IncorrectInput as error:
        example = Message("For example: `{example}`", example=example_volley(chart, size))
        raise type(error)(Sentences(error.reason, example)) from None
    return cells


def check_volley(chart: Chart, size: int, cells: tuple[Cell, ...]) -> None:
    if len(cells) == size:
        check_cells(chart, cells)
    elif size == 1:
        raise Unreadable(Message("this turn takes one cell, not {given}.", given=len(cells)))
    else:
        raise Unreadable(
            Plural(
                "this turn takes {count} cell, all given together, not {given}.",
                "this turn takes {count} cells, all given together, not {given}.",
                size,
                given=len(cells),
            )
        )


def check_cells(chart: Chart, cells: tuple[Cell, ...]) -> None:
    for index, cell in enumerate(cells):
        if not 0 <= cell < chart.rules.grid.size:
            raise IncorrectInput(Message("that is off the board."))
        if cell in cells[:index]:
            raise IncorrectInput(Message("{cell} is in the volley twice.", cell=cell_in_full(chart.rules, cell)))
        if not chart.untried >> cell & 1:
            raise AlreadyTried(_why_known(chart, cell))


def suggest_volleys(chart: Chart, size: int, typed: str, limit: int) -> list[tuple[Cell, ...]]:
    """Untried cells that complete `typed`. Text that is already a whole volley suggests only itself first.

    A whole volley that is illegal suggests nothing, so that accepting the top suggestion never fires elsewhere.
    """
    try:
        chosen, begun = _typed_so_far(chart.rules, size, typed)
        check_cells(chart, chosen)
    except Refusal:
        return []
    others = [cell for cell in cells_of(chart.untried) if cell not in chosen and _begins(chart.rules, cell, begun)]
    if len(chosen) < size:
        return [(*chosen, cell) for cell in others[:limit]]
    longer_names = [(cell,) for cell in others] if size == 1 else []  # B1 may be on its way to B10.
    return [chosen, *longer_names][:limit]


def _typed_cells(rules: Rules, size: int, text: str) -> tuple[Cell, ...]:
    cells = parse_cells(rules, text)
    is_one_cell_said_twice = size == 1 and len(set(cells)) == 1  # Such as "C7, row 3, column 7".
    return cells[:1] if is_one_cell_said_twice else cells


def _typed_so_far(rules: Rules, size: int, typed: str) -> tuple[tuple[Cell, ...], str]:
    """The whole cells, and how the name of the cell being typed begins."""
    plain = without_row_and_column(without_brackets(short_form(typed)))
    try:
        return _typed_cells(rules, size, typed), plain.replace(" ", "") if size == 1 else ""
    except Unreadable:
        earlier, _, last = plain.rpartition(" ")
        if size > 1 and earlier:
            return parse_cells(rules, earlier), last
        return (), plain.replace(" ", "")


def _begins(rules: Rules, cell: Cell, begun: str) -> bool:
    return cell_numbers(rules, cell).startswith(begun) or cell_name(rules, cell).lower().startswith(begun)


def _why_known(chart: Chart, cell: Cell) -> Message:
    name = cell_in_full(chart.rules, cell)
    if chart.fired >> cell & 1:
        return Message("You already fired at {cell}. Pick another cell.", cell=name)
    return Message("{cell} is already marked as water: it touches a sunk ship. Pick another cell.", cell=name)
