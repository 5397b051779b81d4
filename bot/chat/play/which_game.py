"""Asks which game a typed command is for. Each button carries the command out in one of them."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from discord import ButtonStyle

from bot.chat.board.grids import bold
from bot.chat.board.keys import KEY_ROWS
from bot.chat.board.screens import rival_name
from bot.chat.core.screen import Button, Screen, cancel_button, custom_id, in_rows
from bot.chat.play.playables import KINDS
from bot.game.errors import Refusal
from bot.game.match.states import other_seat
from bot.game.match.view import MatchView
from bot.game.parsing.coordinates import cell_name, parse_cells
from bot.game.placing.layout import format_layout, parse_layout
from bot.i18n.formats import listed
from bot.i18n.messages import Message, translate
from bot.render.core.titles import game_name, game_title
from bot.render.core.words import guesses_so_far
from bot.service.play.choosing import FIRING, HINTING, LOOKING, PLACING, RESIGNING, Purpose
from db.play.records import Playable

MOST_GAMES = 20
LONGEST_LABEL, LONGEST_ID = 80, 100
QUESTIONS = {
    FIRING: Message("Nothing has been fired yet. Which game is that shot for?"),
    RESIGNING: Message("Which game do you want to resign?"),
    HINTING: Message("Which game is the hint for? It then sets no records."),
    PLACING: Message("In which game do you want to place your fleet?"),
    LOOKING: Message("Which game do you want to see?"),
}


class Typed(NamedTuple):
    """A command, and the cells or the layout that came with it."""

    purpose: Purpose
    text: str = ""


class _Choice(NamedTuple):
    line: str
    label: str
    button_id: str


def which_game(typed: Typed, views: Sequence[MatchView], playables: Sequence[Playable], reason: str = "") -> Screen:
    """`reason` is why what was on screen could not take the command."""
    choices = [
        *(_playable_choice(typed, playable) for playable in playables),
        *(_game_choice(typed, view) for view in views),
    ]
    style = ButtonStyle.danger if typed.purpose is RESIGNING else ButtonStyle.primary
    lines, buttons = [reason] if reason else [], []
    lines.append(bold(translate(QUESTIONS[typed.purpose])))
    for number, choice in enumerate(choices[:MOST_GAMES], 1):
        lines.append(f"{number}. {choice.line}")
        buttons.append(Button(f"{number}. {choice.label}"[:LONGEST_LABEL], choice.button_id, style))
    return Screen(lines, [*in_rows(buttons, ceil(len(buttons) / KEY_ROWS) or 1), [cancel_button()]])


def _game_choice(typed: Typed, view: MatchView) -> _Choice:
    line = listed([game_title(view, rival_name(view)), guesses_so_far(view)])
    return _Choice(line, game_name(view, view.seats[other_seat(view.seat)].name), _game_id(typed, view))


def _game_id(typed: Typed, view: MatchView) -> str:
    """Text that this board cannot read, or that is too long for an id, leaves a button that opens the game."""
    opens_it = custom_id("place" if typed.purpose is PLACING else "resume", view.id)
    try:
        carries_out = _carrying_out(typed, view)
    except Refusal:
        return opens_it
    return carries_out if carries_out and len(carries_out) <= LONGEST_ID else opens_it


def _carrying_out(typed: Typed, view: MatchView) -> str | None:
    rules = view.rules
    if typed.purpose is FIRING:
        return custom_id("fire", view.id, " ".join(cell_name(rules, cell) for cell in parse_cells(rules, typed.text)))
    if typed.purpose is PLACING and typed.text:
        return custom_id("place-typed", view.id, format_layout(rules, parse_layout(rules, typed.text)))
    if typed.purpose is HINTING:
        return custom_id("take-hint", view.id)
    return custom_id("exit", view.id) if typed.purpose is RESIGNING else None


def _playable_choice(typed: Typed, playable: Playable) -> _Choice:
    title = translate(KINDS[playable.kind].title)
    carries_out = custom_id("thing", *playable, typed.purpose.name, typed.text)
    opens_it = custom_id("thing", *playable, LOOKING.name)
    return _Choice(title, title, carries_out if len(carries_out) <= LONGEST_ID else opens_it)
