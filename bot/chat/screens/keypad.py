"""The buttons under a game. Firing takes two taps: a row, then a column."""

from discord import ButtonStyle

from bot.chat.screen import BUTTONS_PER_ROW, Button, Menu, Row, custom_id, in_rows
from bot.game.coordinates import row_letter
from bot.game.grid import mask_of
from bot.game.rules import Opponent
from bot.game.view import MatchView

MOST_KEYS = 4 * BUTTONS_PER_ROW  # The fifth row of a message is for the controls.


def row_keypad(view: MatchView) -> list[Row]:
    grid, available = view.rules.grid, _available(view)
    keys = [(_row_label(view, row), row, bool(available & grid.row_mask(row))) for row in range(grid.rows)]
    controls = []
    if view.opponent is Opponent.DUEL:
        controls.append(Button("My fleet", custom_id("fleet", view.id)))
    elif view.can_place:
        controls.append(shuffle_button(view))
    if view.seats[view.turn].aim:
        controls.append(Button("Clear aim", custom_id("clear", view.id, view.stamp)))
    # In a duel the question must not cover the other player's buttons.
    controls.append(Button("Resign", custom_id("quit" if view.opponent is Opponent.DUEL else "concede", view.id)))
    return [*_keys(view, "row", "Pick a row", keys, ButtonStyle.primary), controls]


def column_keypad(view: MatchView, row: int) -> list[Row]:
    grid, available = view.rules.grid, _available(view)
    cells = enumerate(range(grid.cell(row, 0), grid.cell(row, grid.cols)), view.rules.origin)
    keys = [(str(number), cell, bool(available >> cell & 1)) for number, cell in cells]
    back = Button(f"Back from row {_row_label(view, row)}", custom_id("row", view.id, view.stamp))
    return [*_keys(view, "cell", "Pick a column to fire", keys, ButtonStyle.danger), [back]]


def shuffle_button(view: MatchView) -> Button:
    return Button("Shuffle", custom_id("shuffle", view.id))


def resign_buttons(view: MatchView) -> list[Row]:
    confirm = Button("Yes, resign", custom_id("resign", view.id), ButtonStyle.danger)
    return [[confirm, Button("Keep playing", custom_id("resume", view.id))]]


def after_game_buttons(view: MatchView) -> list[Row]:
    buttons = []
    if view.opponent is Opponent.DUEL:
        if view.winner is not None:
            buttons.append(Button("Rematch", custom_id("rematch", view.id), ButtonStyle.primary))
    elif view.opponent is not Opponent.DAILY:
        buttons.append(Button("Play again", custom_id("again", view.id), ButtonStyle.primary))
    if view.winner is not None:
        buttons += [Button("Review", custom_id("review", view.id)), Button("Share", custom_id("share", view.id))]
    return in_rows(buttons)


def _available(view: MatchView) -> int:
    return view.boards[1 - view.turn].chart.untried & ~mask_of(view.seats[view.turn].aim)


def _row_label(view: MatchView, row: int) -> str:
    return f"{row_letter(row)} {row + view.rules.origin}"


def _keys(
    view: MatchView, action: str, prompt: str, keys: list[tuple[str, int, bool]], style: ButtonStyle
) -> list[Row]:
    """A menu's value arrives as the last part of its id, so both kinds reach the same handler."""
    prefix = custom_id(action, view.id, view.stamp)
    if len(keys) > MOST_KEYS:
        return [[Menu(prompt, prefix, [(label, str(value)) for label, value, enabled in keys if enabled])]]
    return in_rows(
        [
            Button(label, f"{prefix}:{value}", style if on else ButtonStyle.secondary, not on)
            for label, value, on in keys
        ]
    )
