"""The buttons under a game. A shot takes one tap beside a wounded ship or on a small board, and otherwise two."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.board.keys import KEY_ROWS, MOST_ROWS, Keys
from bot.chat.core.screen import BUTTONS_PER_ROW, Button, Row, Screen, custom_id, in_rows
from bot.game.board.chart import untried_neighbours
from bot.game.board.grid import Cell, Mask, first_cell, mask_of
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.kinds import BOT_DUEL
from bot.game.match.states import other_seat
from bot.game.match.view import MatchView
from bot.i18n.messages import _


def firing_keys(view: MatchView) -> Keys:
    """For the seat whose turn it is. An aimed cell can still be tapped, which takes it back."""
    untried = view.boards[other_seat(view.turn)].chart.untried
    row_id, cell_id = custom_id("row", view.id, view.stamp), custom_id("cell", view.id, view.stamp)
    return Keys(view.rules, untried, row_id, cell_id, chosen=aimed_cells(view))


def aimed_cells(view: MatchView) -> Mask:
    return mask_of(view.seats[view.turn].aim)


def own_aim(view: MatchView) -> Mask:
    return aimed_cells(view) if view.turn == view.seat else 0


def row_keypad(view: MatchView, room: int = KEY_ROWS, more: Sequence[Button] = ()) -> list[Row]:
    """`room` is for the keys, in rows. `more` joins the controls."""
    keys = firing_keys(view)
    fit_without_controls = keys.all_fit(room + 1) and not keys.all_fit(room)
    spent = view.rules.grid.everything & ~keys.available
    if fit_without_controls and spent:
        return _cells_without_controls(view, keys, first_cell(spent))
    return _with_controls(view, keys, room, more)


def keypad_with_controls(view: MatchView, more: Sequence[Button] = ()) -> list[Row]:
    return _with_controls(view, firing_keys(view), KEY_ROWS, more)


def column_keypad(view: MatchView, row: int) -> list[Row]:
    keys = firing_keys(view)
    return [*keys.cells_in(row), [keys.back()]]


def _with_controls(view: MatchView, keys: Keys, room: int, more: Sequence[Button]) -> list[Row]:
    rows = keys.first(room, _shortcuts(view))
    return [*rows, _controls(view, more)]


def _cells_without_controls(view: MatchView, keys: Keys, spent: Cell) -> list[Row]:
    """A board such as 5×5 fills a message with its cells, so the key of a spent one leads to the controls."""
    more = Button("⋯", custom_id("controls", view.id, view.stamp), ButtonStyle.primary)
    spent_id = keys.cell(spent).custom_id
    return [[more if key.custom_id == spent_id else key for key in row] for row in keys.all_cells(MOST_ROWS)]


def _shortcuts(view: MatchView) -> list[Cell]:
    chart = view.boards[other_seat(view.turn)].chart
    cells = untried_neighbours(chart, view.hit_order)
    cells += [cell for cell in view.seats[view.turn].aim if cell not in cells]
    # A phone has room for a second row of them only under short news.
    long_news = view.volley_size > 1 or any(shot.sank for shot in view.recent)
    return cells[: BUTTONS_PER_ROW if long_news else 2 * BUTTONS_PER_ROW]


def _controls(view: MatchView, more: Sequence[Button]) -> Row:
    aiming = bool(view.seats[view.turn].aim)
    buttons = [Button(_("Clear aim"), custom_id("clear", view.id, view.stamp))] if aiming else []
    if view.kind.two_players and view.public:
        # The question before resigning must not cover the other player's buttons.
        return [*buttons, my_fleet_button(view), Button(_("Resign"), custom_id("quit", view.id))]
    allowed, resign = allowed_actions(view), Button(_("Resign"), custom_id("concede", view.id))
    if Action.PLACE in allowed and not aiming:
        # Under two grids, a phone has room for one line of four. The others come with the first shot.
        return [place_button(view), style_button(view), *(_hash_buttons(view) or more), resign]
    if Action.HINT in allowed:
        buttons.append(Button(_("Hint"), custom_id("hint", view.id)))
    buttons.append(style_button(view))
    if not aiming:
        buttons += more
    return [*buttons, *_hash_buttons(view), resign]


def _hash_buttons(view: MatchView) -> list[Button]:
    """There is a hash before the first shot and after the last."""
    return [Button(_("Hash"), custom_id("hash", view.id))] if view.commitment else []


def private_duel_buttons(view: MatchView, more: Sequence[Button] = ()) -> list[Row]:
    if view.status.is_over:
        return after_game_buttons(view)
    post, resign = (
        Button(_("Post the board"), custom_id("post", view.id)),
        Button(_("Resign"), custom_id("quit", view.id)),
    )
    controls = [style_button(view), *more, post if view.public else resign]
    allowed = allowed_actions(view)
    if Action.PLACE not in allowed:
        return [controls]
    ready = [ready_button(view)] if Action.READY in allowed else []
    return [[place_button(view), shuffle_button(view), *ready], controls]


def after_game_buttons(view: MatchView) -> list[Row]:
    if view.kind is BOT_DUEL:
        again = Button(_("Play again"), custom_id("bot-again", view.id), ButtonStyle.primary)
    elif view.kind.two_players:
        again = Button(_("Rematch"), custom_id("rematch", view.id), ButtonStyle.primary)
    else:
        again = Button(_("Play again"), custom_id("again", view.id), ButtonStyle.primary)
    buttons = {
        Action.AGAIN: again,
        Action.AT_OWN_PACE: Button(_("Play at our own pace"), custom_id("own-pace", view.id), ButtonStyle.primary),
        Action.FIND_ANOTHER: Button(_("Find another"), custom_id("find"), ButtonStyle.success),
        Action.REVIEW: Button(_("Review"), custom_id("review", view.id)),
        Action.REPLAY: Button(_("Replay"), custom_id("replay", view.id)),
        Action.SHARE: Button(_("Share"), custom_id("share", view.id)),
    }
    allowed = allowed_actions(view)
    offered = [button for action, button in buttons.items() if action in allowed]
    return in_rows([*offered, *_hash_buttons(view)])


def resign_buttons(view: MatchView) -> list[Row]:
    confirm = Button(_("Yes, resign"), custom_id("resign", view.id), ButtonStyle.danger)
    return [[confirm, Button(_("Keep playing"), custom_id("resume", view.id))]]


def other_buttons(view: MatchView, rows: list[Row]) -> Screen:
    """Changes the buttons under a board, and nothing else."""
    return Screen([], rows, private=not view.public, in_place=True)


def place_button(view: MatchView) -> Button:
    # Translators: a button that opens the editor of one's own fleet. Five such buttons share one line of a phone.
    return Button(_("Place"), custom_id("place", view.id))


def shuffle_button(view: MatchView) -> Button:
    return Button(_("Shuffle"), custom_id("shuffle", view.id))


def style_button(view: MatchView) -> Button:
    # Translators: a button that switches between text, emoji and pictures.
    return Button(_("Style"), custom_id("style", view.id))


def ready_button(view: MatchView) -> Button:
    return Button(_("Ready"), custom_id("ready", view.id), ButtonStyle.success)


def my_fleet_button(view: MatchView) -> Button:
    return Button(_("My fleet"), custom_id("fleet", view.id))
