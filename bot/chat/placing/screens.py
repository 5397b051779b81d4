"""Placing a fleet by tapping. The layout is stored after every move, and the chosen ship is in the buttons' ids."""

from discord import ButtonStyle

from bot.chat.board.grids import bold, grid_block, small
from bot.chat.board.keys import Keys
from bot.chat.board.layout import Extras
from bot.chat.board.screens import title_line
from bot.chat.core.screen import Attachment, Button, Menu, Row, Screen, custom_id
from bot.game.board.grid import ShipNumber
from bot.game.board.rules import Opponent
from bot.game.match.view import MatchView
from bot.game.placing.arranging import Direction, ShipMoves
from bot.i18n.messages import _, translate
from bot.render.core.words import ship_with_length
from bot.render.play.report import EXPERT_REMEMBERS, own_title
from bot.render.training.coaching import layout_line, placing_help
from bot.service.core.actor import Style
from bot.service.play.fleets import Arranging

PLACE_COMMAND = "/place layout:"
ROOM_FOR_KEYS = 2
SHIPS_PER_MENU = 24  # The last of a menu's 25 options leads to more.
ARROWS = {Direction.LEFT: "←", Direction.UP: "↑", Direction.DOWN: "↓", Direction.RIGHT: "→"}


def editor_screen(arranging: Arranging, ship: ShipNumber, picture: Attachment | None = None) -> Screen:
    view = arranging.snapshot.view
    blocks = [title_line(view), small(layout_line(view, PLACE_COMMAND))]
    if picture is None:
        board = view.boards[view.seat]
        with_brackets = board._replace(latest=board.ships[ship])
        blocks += [bold(own_title()), grid_block(with_brackets, Style.TEXT)]
    chosen = bold(ship_with_length(view.rules.fleet, ship))
    blocks.append(_("Moving {ship}. Tap where it should start, or use the arrows.", ship=chosen))
    if arranging.has_last_layout and view.opponent is Opponent.EXPERT:
        blocks.append(small(translate(EXPERT_REMEMBERS)))
    moves = _moves(view, ship)
    rows = [
        [_ship_menu(view, ship)],
        *_keys(view, ship, moves).first(ROOM_FOR_KEYS),
        _nudges(view, ship, moves),
        _whole_fleet_buttons(arranging, ship),
    ]
    return Screen(blocks, rows, in_place=True, attachment=picture)


def editor_row_screen(view: MatchView, ship: ShipNumber, row: int) -> Screen:
    keys = _keys(view, ship, _moves(view, ship))
    return Screen([], [*keys.cells_in(row), [keys.back()]], in_place=True)


def typed_placing(view: MatchView, *, placed: bool) -> Extras:
    """What /place adds to the board."""
    if placed:
        return Extras(lines=[bold(_("Your fleet is placed."))])
    return Extras(heading=placing_help(view, PLACE_COMMAND), lines=[bold(_("Press Place to arrange your ships."))])


def _moves(view: MatchView, ship: ShipNumber) -> ShipMoves:
    return ShipMoves(view.rules, view.boards[view.seat].ships, ship)


def _keys(view: MatchView, ship: ShipNumber, moves: ShipMoves) -> Keys:
    row_id, cell_id = (custom_id(action, view.id, ship) for action in ("place-row", "place-cell"))
    return Keys(view.rules, moves.reachable(), row_id, cell_id, cell_style=ButtonStyle.primary)


def _ship_menu(view: MatchView, ship: ShipNumber) -> Menu:
    fleet = view.rules.fleet
    first = ship - ship % SHIPS_PER_MENU
    end = min(first + SHIPS_PER_MENU, len(fleet))
    options = [(ship_with_length(fleet, number), str(number)) for number in range(first, end)]
    if len(fleet) > SHIPS_PER_MENU:
        options.append((_("More ships…"), str(end % len(fleet))))
    return Menu(_("Pick a ship"), custom_id("place", view.id), options)


def _nudges(view: MatchView, ship: ShipNumber, moves: ShipMoves) -> Row:
    arrows = [
        Button(arrow, custom_id("nudge", view.id, ship, direction.name), disabled=not moves.nudged(direction))
        for direction, arrow in ARROWS.items()
    ]
    return [*arrows, Button(_("Rotate"), custom_id("rotate", view.id, ship), disabled=not moves.rotated())]


def _whole_fleet_buttons(arranging: Arranging, ship: ShipNumber) -> Row:
    view = arranging.snapshot.view
    buttons = []
    if len(view.rules.fleet) > 1:
        following = (ship + 1) % len(view.rules.fleet)
        buttons.append(Button(_("Next ship"), custom_id("place", view.id, following)))
    buttons.append(Button(_("Shuffle"), custom_id("place-shuffle", view.id, ship)))
    buttons.append(Button(_("Done"), custom_id("fleet", view.id), ButtonStyle.success))
    if arranging.has_last_layout:
        buttons.append(Button(_("Use my last layout"), custom_id("place-last", view.id, ship)))
    return buttons
