"""A game as a message."""

import re

from bot.chat.screen import Row, Screen, code_block, plain_name
from bot.chat.screens.keypad import after_game_buttons, row_keypad
from bot.game.rules import Opponent
from bot.game.view import BoardView, MatchView
from bot.render.grid import board_grid
from bot.render.report import LOST, WON, Report, player_report
from bot.render.words import fleet_state, opponent_name, rules_summary, score

FIRE_COMMAND = "/fire target:"
OUTCOME = re.compile(rf"(?:HIT [A-Za-z\d ]+!!!|MISS!!!)$|{WON}|{LOST}")
WIDEST_ON_A_PHONE = 11
TOO_WIDE = "Too wide for your screen? After `/settings style:picture`, `/board` is a picture."


def report_blocks(report: Report, tapped_at: BoardView | None = None) -> list[str]:
    """A phone cannot show a whole game, so for those who tap, the board fired at and the news go beside the buttons."""
    boards = sorted(report.sections, key=lambda section: section.board is tapped_at)
    sections = [f"**{title}**\n{code_block(board_grid(board))}\n{_state(board)}" for title, board in boards]
    too_wide = any(board.chart.rules.grid.cols > WIDEST_ON_A_PHONE for _, board in report.sections)
    news, notes = map(_stressed, report.news), map(_small, [*report.notes, *[TOO_WIDE] * too_wide])
    return [*notes, *sections, *news] if tapped_at else [*news, *sections, *notes]


def caption_blocks(report: Report) -> list[str]:
    """What goes with the boards when those are a picture."""
    sections = [f"**{title}**\n{_state(board)}" for title, board in report.sections]
    return [*map(_stressed, report.news), *sections, *map(_small, report.notes)]


def _state(board: BoardView) -> str:
    return _small(fleet_state(board.chart))


def _small(text: str) -> str:
    return "-# " + text.replace("\n", "\n-# ")


def _stressed(line: str) -> str:
    return OUTCOME.sub(r"**\g<0>**", line)


def own_report(view: MatchView) -> Report:
    rival = plain_name(view.seats[1 - view.seat].name) if view.opponent is Opponent.DUEL else "Computer"
    return player_report(view, FIRE_COMMAND, rival)


def board_buttons(view: MatchView) -> list[Row]:
    return after_game_buttons(view) if view.status.is_over else row_keypad(view)


def shared_result(view: MatchView) -> Screen:
    name, outcome = plain_name(view.seats[view.seat].name), "won" if view.winner == view.seat else "lost"
    hints = ", with hints" if view.seats[view.seat].hinted else ""
    return Screen(
        [
            f"**{name}** {outcome} in Battleship: {score(view.target.chart)}{hints}.",
            f"-# {opponent_name(view.opponent).capitalize()}: {rules_summary(view.rules)}",
            code_block(board_grid(view.target)),
        ],
        private=False,
    )
