"""A game as a message."""

from bot.chat.screen import Screen, code_block
from bot.game.view import MatchView
from bot.render.grid import board_grid
from bot.render.report import Report, player_report
from bot.render.words import fleet_state

FIRE_COMMAND = "/fire target:"


def report_blocks(report: Report) -> list[str]:
    sections = [
        f"**{title}**\n{code_block(board_grid(board))}{fleet_state(board.chart)}" for title, board in report.sections
    ]
    return [*report.news, *sections, *report.notes]


def board_screen(view: MatchView) -> Screen:
    return Screen(report_blocks(player_report(view, FIRE_COMMAND)), private=not view.public)
