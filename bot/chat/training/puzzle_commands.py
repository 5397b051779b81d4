"""/puzzle, and a review's Retry. A key for a cell that names no cell gives up."""

from functools import partial

from discord import app_commands

from bot.ai.coach.advice import Advice
from bot.ai.puzzles.solution import Solution
from bot.chat.core.context import Call, Feature
from bot.chat.core.responding import answers
from bot.chat.core.screen import Attachment, Screen
from bot.chat.play.options import Text
from bot.chat.play.playable_kind import PlayableKind
from bot.chat.training import puzzle_screens as screens
from bot.game.board.chart import Chart
from bot.game.errors import NotNow
from bot.game.match.view import BoardView
from bot.i18n.messages import Message, translate
from bot.render.pictures.board import board_picture
from bot.render.pictures.heat import heat_picture
from bot.render.play.report import Section, target_title
from bot.service.core.actor import Style
from bot.service.play.choosing import FIRING, LOOKING
from bot.service.training.puzzles import NoPuzzle, Puzzle, Verdict
from bot.service.training.retries import RetryVerdict
from db.play.records import Playable


@app_commands.command(description="A rated puzzle: where is the best shot?")
@app_commands.describe(answer="Your answer to the open puzzle: a row, then a column, such as C4")
@answers
async def puzzle(call: Call, answer: Text | None = None) -> Screen:
    if answer is None:
        return await press_puzzle(call)
    if retrying := await call.service.retries.last_opened(call.actor):
        return await _present_retried(call, await call.service.retries.answer(call.actor, *retrying, answer))
    try:
        return await _present(call, await call.service.puzzles.answer(call.actor, answer))
    except NoPuzzle as refusal:
        return screens.no_puzzle_screen(translate(refusal.message))


async def press_puzzle(call: Call) -> Screen:
    return await _present(call, await call.service.puzzles.open(call.actor))


async def press_row(call: Call, puzzle_id: str, row: str | None = None) -> Screen:
    return await _present(call, await call.service.puzzles.show(call.actor, int(puzzle_id)), _number(row))


async def press_cell(call: Call, puzzle_id: str, cell: str | None = None) -> Screen:
    return await _present(call, await call.service.puzzles.answer(call.actor, _number(cell), int(puzzle_id)))


async def press_give_up(call: Call, puzzle_id: str) -> Screen:
    shown = await call.service.puzzles.show(call.actor, int(puzzle_id))
    return screens.giving_up_screen(shown) if isinstance(shown, Puzzle) else await _present(call, shown)


async def press_retry(call: Call, game_id: str, number: str | None = None) -> Screen:
    """The first comes as a new message, so that the review stays."""
    retry = await call.service.retries.open(call.actor, int(game_id), int(number or 1))
    await RETRY.show(call, retry.game_id, retry.number)
    return screens.retry_screen(retry, await _board(call, retry.chart, retry.style), in_place=number is not None)


async def press_retry_row(call: Call, game_id: str, number: str, row: str | None = None) -> Screen:
    retry = await call.service.retries.show(call.actor, int(game_id), int(number))
    await RETRY.show(call, retry.game_id, retry.number)
    return screens.retry_screen(retry, await _board(call, retry.chart, retry.style), _number(row))


async def press_retry_cell(call: Call, game_id: str, number: str, cell: str | None = None) -> Screen:
    verdict = await call.service.retries.answer(call.actor, int(game_id), int(number), _number(cell))
    return await _present_retried(call, verdict)


async def _present(call: Call, shown: Puzzle | Verdict, row: int | None = None) -> Screen:
    await PUZZLE.show(call, (shown if isinstance(shown, Puzzle) else shown.puzzle).id)
    if isinstance(shown, Puzzle):
        return screens.puzzle_screen(shown, await _board(call, shown.chart, shown.style), row)
    return screens.verdict_screen(shown, await _heat_map(call, shown.puzzle.chart, shown.solution, shown.puzzle.style))


async def _present_retried(call: Call, verdict: RetryVerdict) -> Screen:
    await RETRY.show(call, verdict.retry.game_id, verdict.retry.number)
    heat_map = await _heat_map(call, verdict.retry.chart, verdict.solution, verdict.retry.style)
    return screens.retry_verdict_screen(verdict, heat_map)


async def _board(call: Call, chart: Chart, style: Style) -> Attachment | None:
    if style is not Style.PICTURE:
        return None
    return await call.draw(partial(board_picture, [Section(target_title(), BoardView(chart, (), 0))]))


async def _heat_map(call: Call, chart: Chart, solution: Solution, style: Style) -> Attachment | None:
    if style is not Style.PICTURE:
        return None
    return await call.draw(partial(heat_picture, chart, Advice(solution.best, solution.chances)))


def _number(text: str | None) -> int | None:
    return None if text is None else int(text)


async def _fire_in_puzzle(call: Call, playable: Playable, target: str) -> Screen:
    verdict = await call.service.puzzles.answer(call.actor, target, playable.id)
    if verdict.repeated:
        raise NotNow(Message("You have already answered that puzzle. `/puzzle` gives you the next."))
    return await _present(call, verdict)


async def _show_puzzle(call: Call, playable: Playable, _text: str) -> Screen:
    return await _present(call, await call.service.puzzles.show(call.actor, playable.id))


async def _fire_in_retry(call: Call, playable: Playable, target: str) -> Screen:
    return await _present_retried(
        call, await call.service.retries.answer(call.actor, playable.id, playable.number, target)
    )


async def _show_retry(call: Call, playable: Playable, _text: str) -> Screen:
    return await press_retry_row(call, str(playable.id), str(playable.number))


ONLY_A_SHOT = Message("You have a puzzle on screen, and it only takes a shot.")
PUZZLE = PlayableKind("puzzle", Message("Puzzle"), {FIRING: _fire_in_puzzle, LOOKING: _show_puzzle}, ONLY_A_SHOT)
RETRY = PlayableKind("retry", Message("Retry"), {FIRING: _fire_in_retry, LOOKING: _show_retry}, ONLY_A_SHOT)

FEATURE = Feature(
    [puzzle],
    {
        "puzzle": press_puzzle,
        "puzzle-row": press_row,
        "puzzle-cell": press_cell,
        "puzzle-give-up": press_give_up,
        "retry": press_retry,
        "retry-row": press_retry_row,
        "retry-cell": press_retry_cell,
    },
)
