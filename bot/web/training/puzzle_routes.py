"""Rated puzzles."""

from aiohttp import web

from bot.game.match.view import BoardView
from bot.render.training.achievements import earned_line
from bot.render.training.puzzles import (
    change_line,
    outcome_line,
    question,
    ratings_line,
    reason_lines,
    ship_lines,
    theme_title,
)
from bot.service.training.puzzles import Puzzle
from bot.web.core.replies import Json
from bot.web.core.request import ID, Body, Request, for_players, read_body
from bot.web.play.board_responses import chances_json, rules_json, waters_json
from bot.web.play.routes import AnyCell

routes = web.RouteTableDef()


class Answer(Body):
    cell: AnyCell | None  # None gives up.


@routes.post("/api/puzzles")
@for_players
async def open_puzzle(request: Request) -> Json:
    """The same one until it is answered."""
    return _puzzle_json(await request.service.puzzles.open(request.actor))


@routes.post(f"/api/puzzles/{ID}/answer")
@for_players
async def answer(request: Request) -> Json:
    cell = (await read_body(request.http, Answer)).cell
    verdict = await request.service.puzzles.answer(request.actor, cell, request.id)
    rules, solution = verdict.puzzle.chart.rules, verdict.solution
    lines = [*reason_lines(rules, solution, verdict.cell), change_line(verdict)]
    if verdict.earned:
        lines.append(earned_line(verdict.earned))
    return {
        "solved": verdict.solved,
        "cell": verdict.cell,
        "best": solution.best,
        "chances": chances_json(solution.chances),
        "headline": outcome_line(rules, solution, verdict.cell),
        "lines": lines,
    }


def _puzzle_json(puzzle: Puzzle) -> Json:
    chart = puzzle.chart
    return {
        "id": str(puzzle.id),
        "title": theme_title(puzzle.theme),
        "summary": ratings_line(puzzle),
        "question": question(),
        "clues": ship_lines(chart),
        "rules": rules_json(chart.rules),
        "target": waters_json(BoardView(chart, (), 0)),
    }
