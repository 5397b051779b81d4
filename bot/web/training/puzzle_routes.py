"""Rated puzzles, and a review's costliest shots to try again. Each route answers with the puzzle as it stands."""

from aiohttp import web

from bot.ai.puzzles.solution import Solution
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell
from bot.game.board.rules import Rules
from bot.game.match.view import BoardView
from bot.render.training import puzzles as words
from bot.render.training.achievements import earned_line
from bot.service.training.puzzles import Puzzle, Verdict
from bot.service.training.retries import Retry
from bot.web.core.request import ID, Body, Request, for_players, read_body
from bot.web.play.board_responses import board_json, chances_json, rules_json
from bot.web.play.routes import AnyCell
from bot.web.training.schema import PuzzleJson, VerdictJson

PUZZLE, RETRY = f"/api/puzzle/{ID}", f"/api/retry/{ID}/{{number:[0-9]}}"

routes = web.RouteTableDef()


class Answer(Body):
    cell: AnyCell | None  # None gives up.


@routes.post("/api/puzzle")
@for_players
async def open_puzzle(request: Request) -> PuzzleJson:
    """The same one until it is answered."""
    request.count_as_costly()
    return _rated_json(await request.service.puzzles.open(request.actor))


@routes.get(PUZZLE)
@for_players
async def read_puzzle(request: Request) -> PuzzleJson:
    return _rated_json(await request.service.puzzles.show(request.actor, request.id))


@routes.post(PUZZLE)
@for_players
async def answer_puzzle(request: Request) -> PuzzleJson:
    cell = (await read_body(request.http, Answer)).cell
    return _rated_json(await request.service.puzzles.answer(request.actor, cell, request.id))


@routes.get(RETRY)
@for_players
async def read_retry(request: Request) -> PuzzleJson:
    request.count_as_costly()
    number = int(request.http.match_info["number"])
    return _retry_json(await request.service.retries.show(request.actor, request.id, number))


@routes.post(RETRY)
@for_players
async def answer_retry(request: Request) -> PuzzleJson:
    request.count_as_costly()
    number, cell = int(request.http.match_info["number"]), (await read_body(request.http, Answer)).cell
    retry, solution, cell = await request.service.retries.answer(request.actor, request.id, number, cell)
    following = f"retry/{retry.game_id}/{number + 1}" if number < retry.out_of else "puzzle"
    puzzle = _retry_json(retry)
    puzzle["verdict"] = _verdict_json(retry.chart.rules, solution, cell, [], following)
    return puzzle


def _rated_json(found: Puzzle | Verdict) -> PuzzleJson:
    puzzle = found.puzzle if isinstance(found, Verdict) else found
    shown = _puzzle_json(
        f"puzzle/{puzzle.id}", words.theme_title(puzzle.theme), words.ratings_line(puzzle), puzzle.chart
    )
    shown["givingUpQuestion"] = words.giving_up_question()
    if isinstance(found, Verdict):
        lines = [words.change_line(found), *([earned_line(found.earned)] if found.earned else [])]
        shown["verdict"] = _verdict_json(puzzle.chart.rules, found.solution, found.cell, lines, "puzzle")
    return shown


def _retry_json(retry: Retry) -> PuzzleJson:
    path = f"retry/{retry.game_id}/{retry.number}"
    return _puzzle_json(path, words.retry_title(retry), words.retry_note(retry), retry.chart)


def _puzzle_json(path: str, title: str, summary: str, chart: Chart) -> PuzzleJson:
    return PuzzleJson(
        path=path,
        title=title,
        summary=summary,
        question=words.question(),
        givingUpQuestion=None,
        clues=words.ship_lines(chart),
        rules=rules_json(chart.rules),
        target=board_json(BoardView(chart, (), 0)),
        verdict=None,
    )


def _verdict_json(rules: Rules, solution: Solution, cell: Cell | None, lines: list[str], following: str) -> VerdictJson:
    return VerdictJson(
        solved=cell in solution.best,
        cell=cell,
        best=list(solution.best),
        chances=chances_json(solution.chances),
        headline=words.outcome_line(rules, solution, cell),
        lines=[*words.reason_lines(rules, solution, cell), *lines],
        next=following,
    )
