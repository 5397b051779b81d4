"""Puzzles as messages, rated or from a review. The grid comes first, and what to do stands beside the buttons."""

from discord import ButtonStyle

from bot.ai.coach.advice import Advice
from bot.ai.puzzles.solution import Solution
from bot.ai.puzzles.ways import wounded_ships
from bot.chat.board.grids import bold, grid_block, small, style_notes
from bot.chat.board.keys import Keys
from bot.chat.core.screen import Attachment, Button, Row, Screen, code_block, custom_id
from bot.chat.training.achievements import earned_lines
from bot.game.board.chart import Chart, untried_neighbours
from bot.game.board.grid import Cell, Mask, cells_of, union
from bot.game.match.view import BoardView
from bot.i18n.messages import _, translate
from bot.render.core.emoji import emoji_legend, fits_in_emoji
from bot.render.training import puzzles as words
from bot.render.training.coaching import HEAT_MARKS_MEAN, heat_grid
from bot.service.core.actor import Style
from bot.service.training.puzzles import Puzzle, Verdict
from bot.service.training.retries import Retry, RetryVerdict

RIGHT, WRONG = "✅", "❌"
TRIES_WITH_RULES_SHOWN = 5  # After that, a phone needs the room more.


def puzzle_screen(puzzle: Puzzle, picture: Attachment | None, row: int | None = None) -> Screen:
    """With `row`, the keys are those of its cells."""
    blocks = [
        bold(words.theme_title(puzzle.theme)),
        small(words.ratings_line(puzzle)),
        *_question(puzzle.chart, puzzle.style, picture),
    ]
    if puzzle.solver.tries < TRIES_WITH_RULES_SHOWN:
        blocks.append(small(words.rules_line()))
    keys = _keys(puzzle.chart, custom_id("puzzle-row", puzzle.id), custom_id("puzzle-cell", puzzle.id))
    give_up = Button(_("Give up"), custom_id("puzzle-give-up", puzzle.id))
    return Screen(blocks, _keypad(puzzle.chart, keys, row, give_up), in_place=True, attachment=picture)


def giving_up_screen(puzzle: Puzzle) -> Screen:
    """Cancel comes first, where Give up was, so that a double tap gives nothing up."""
    back = Button(_("Cancel"), custom_id("puzzle-row", puzzle.id))
    give_up = Button(_("Give up"), custom_id("puzzle-cell", puzzle.id), ButtonStyle.danger)
    return Screen([words.giving_up_question()], [[back, give_up]], in_place=True)


def verdict_screen(verdict: Verdict, heat_map: Attachment | None) -> Screen:
    blocks = [
        bold(words.theme_title(verdict.puzzle.theme)),
        *_answer(verdict.puzzle.chart, verdict.solution, verdict.cell, heat_map),
        words.change_line(verdict),
        *earned_lines(verdict.earned),
    ]
    following = Button(_("Next"), custom_id("puzzle"), ButtonStyle.primary)
    return Screen(blocks, [[following]], in_place=True, attachment=heat_map)


def no_puzzle_screen(reason: str) -> Screen:
    return Screen([reason], [[_rated_puzzle_button()]])


def retry_button(game_id: int) -> Button:
    # Translators: a button under a review, which poses its costliest shots as puzzles.
    return Button(_("Retry"), custom_id("retry", game_id), ButtonStyle.primary)


def retry_screen(retry: Retry, picture: Attachment | None, row: int | None = None, *, in_place: bool = True) -> Screen:
    blocks = [
        bold(words.retry_title(retry)),
        *_question(retry.chart, retry.style, picture),
        small(words.retry_note(retry)),
    ]
    which = retry.game_id, retry.number
    keys = _keys(retry.chart, custom_id("retry-row", *which), custom_id("retry-cell", *which))
    rows = _keypad(retry.chart, keys, row, Button(_("Give up"), keys.cell_id))
    return Screen(blocks, rows, in_place=in_place, attachment=picture)


def retry_verdict_screen(verdict: RetryVerdict, heat_map: Attachment | None) -> Screen:
    retry = verdict.retry
    blocks = [
        bold(words.retry_title(retry)),
        *_answer(retry.chart, verdict.solution, verdict.cell, heat_map),
        small(words.retry_note(retry)),
    ]
    following = Button(_("Next"), custom_id("retry", retry.game_id, retry.number + 1), ButtonStyle.primary)
    rows: list[Row] = [[following if retry.number < retry.out_of else _rated_puzzle_button()]]
    return Screen(blocks, rows, in_place=True, attachment=heat_map)


def _rated_puzzle_button() -> Button:
    return Button(_("Try a rated puzzle"), custom_id("puzzle"), ButtonStyle.primary)


def _wounds(chart: Chart) -> Mask:
    return union(chart.hits[ship] for ship in wounded_ships(chart))


def _question(chart: Chart, style: Style, picture: Attachment | None) -> list[str]:
    asking = [*words.ship_lines(chart), bold(words.question())]
    if picture:
        return asking
    # In text a wreck looks like a wounded ship, so the brackets go around the hits that matter.
    grid = grid_block(BoardView(chart, (), latest=_wounds(chart)), style)
    legend = emoji_legend() if style is Style.EMOJI and fits_in_emoji(chart.rules) else words.text_legend()
    return [grid, *map(small, [legend, *style_notes(chart.rules, style)]), *asking]


def _answer(chart: Chart, solution: Solution, cell: Cell | None, heat_map: Attachment | None) -> list[str]:
    blocks = []
    if heat_map is None:
        grid = heat_grid(chart, Advice(solution.best, solution.chances))
        blocks += [code_block(grid), small(translate(HEAT_MARKS_MEAN))]
    sign = RIGHT if cell in solution.best else WRONG
    return [
        *blocks,
        *map(small, words.ship_lines(chart)),
        f"{sign} {bold(words.outcome_line(chart.rules, solution, cell))}",
        *words.reason_lines(chart.rules, solution, cell),
    ]


def _keys(chart: Chart, row_id: str, cell_id: str) -> Keys:
    return Keys(chart.rules, chart.untried, row_id, cell_id)


def _keypad(chart: Chart, keys: Keys, row: int | None, give_up: Button) -> list[Row]:
    if row is not None:
        return [*keys.cells_in(row), [keys.back()]]
    return [*keys.first(shortcuts=untried_neighbours(chart, cells_of(_wounds(chart)))), [give_up]]
