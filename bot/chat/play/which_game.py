"""Asks which game a typed command is for. Each button carries the command out in one of them."""

from collections.abc import Sequence
from math import ceil

from discord import ButtonStyle

from bot.chat.board.grids import bold
from bot.chat.board.keys import KEY_ROWS
from bot.chat.board.screens import rival_name
from bot.chat.core.screen import Button, Screen, cancel_button, custom_id, in_rows
from bot.game.errors import Refusal
from bot.game.match.states import other_seat
from bot.game.match.view import MatchView
from bot.game.parsing.coordinates import cell_name, parse_cells
from bot.i18n.formats import listed
from bot.i18n.messages import _
from bot.render.core.titles import game_name, game_title
from bot.render.core.words import guesses_so_far

MOST_GAMES = 20
LONGEST_LABEL, LONGEST_ID = 80, 100


def which_game_to_fire_in(views: Sequence[MatchView], target: str) -> Screen:
    question = _("Nothing has been fired yet. Which game is that shot for?")
    return _question(question, views, [_firing_id(view, target) for view in views], ButtonStyle.primary)


def which_game_to_resign(views: Sequence[MatchView]) -> Screen:
    ids = [custom_id("exit", view.id) for view in views]
    return _question(_("Which game do you want to resign?"), views, ids, ButtonStyle.danger)


def _firing_id(view: MatchView, target: str) -> str:
    """A shot that this board cannot read, or that is too long for an id, leaves a button that opens the game."""
    opens_it = custom_id("move", view.id)
    try:
        cells = parse_cells(view.rules, target)
    except Refusal:
        return opens_it
    fires = custom_id("fire", view.id, " ".join(cell_name(view.rules, cell) for cell in cells))
    return fires if len(fires) <= LONGEST_ID else opens_it


def _question(question: str, views: Sequence[MatchView], ids: Sequence[str], style: ButtonStyle) -> Screen:
    lines, buttons = [bold(question)], []
    for number, (view, button_id) in enumerate(zip(views[:MOST_GAMES], ids, strict=False), 1):
        lines.append(f"{number}. {listed([game_title(view, rival_name(view)), guesses_so_far(view)])}")
        label = f"{number}. {game_name(view, view.seats[other_seat(view.seat)].name)}"
        buttons.append(Button(label[:LONGEST_LABEL], button_id, style))
    return Screen(lines, [*in_rows(buttons, ceil(len(buttons) / KEY_ROWS)), [cancel_button()]])
