"""Turns what a player typed into a legal volley, or explains why it is not one."""

from bot.game.chart import Chart
from bot.game.coordinates import cell_in_words, cell_name, cell_numbers, parse_cells, without_brackets
from bot.game.errors import AlreadyTried, IncorrectInput, Refusal, Unreadable
from bot.game.grid import cells_of


def example_volley(chart: Chart, size: int) -> str:
    """Text that is a legal volley on this very board, now."""
    return " ".join(cell_numbers(chart.rules, cell) for cell in cells_of(chart.untried)[:size])


def read_volley(chart: Chart, size: int, text: str) -> tuple[int, ...]:
    try:
        cells = parse_cells(chart.rules, text)
        check_volley(chart, size, cells)
    except IncorrectInput as error:
        raise type(error)(f"{error.cause} For example: `{example_volley(chart, size)}`") from None
    return cells


def check_volley(chart: Chart, size: int, cells: tuple[int, ...]) -> None:
    if len(cells) != size:
        wanted = "one cell" if size == 1 else f"{size} cells, all given together"
        raise Unreadable(f"this turn takes {wanted}, not {len(cells)}.")
    check_cells(chart, cells)


def check_cells(chart: Chart, cells: tuple[int, ...]) -> None:
    for index, cell in enumerate(cells):
        if not 0 <= cell < chart.rules.grid.size:
            raise IncorrectInput("that is off the board.")
        if cell in cells[:index]:
            raise IncorrectInput(f"{cell_in_words(chart.rules, cell)} is in the volley twice.")
        if chart.fired >> cell & 1:
            raise AlreadyTried(f"You already fired at {cell_in_words(chart.rules, cell)}. Pick another cell.")
        if not chart.untried >> cell & 1:
            where = cell_in_words(chart.rules, cell).capitalize()
            raise AlreadyTried(f"{where} is already marked as water: it touches a sunk ship. Pick another cell.")


def suggest_volleys(chart: Chart, size: int, typed: str, limit: int) -> list[tuple[int, ...]]:
    """Untried cells that complete `typed`. Text that is already a whole volley suggests only itself first.

    A whole volley that is illegal suggests nothing, so that accepting the top suggestion never fires elsewhere.
    """
    rules, chosen = chart.rules, tuple[int, ...]()
    try:
        start = without_brackets(typed).replace(" ", "")
    except Refusal:
        return []
    try:
        chosen = parse_cells(rules, typed)
        check_cells(chart, chosen)
    except Unreadable:
        pass
    except Refusal:
        return []
    others = [cell for cell in cells_of(chart.untried) if cell not in chosen]
    if 0 < len(chosen) < size:
        return [(*chosen, cell) for cell in others[:limit]]
    completions = [
        (cell,)
        for cell in others
        if cell_numbers(rules, cell).startswith(start) or cell_name(rules, cell).lower().startswith(start)
    ]
    return ([chosen] if chosen else []) + completions[: limit - bool(chosen)]
