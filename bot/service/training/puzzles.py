"""Rated puzzles. A player has one open at a time, and only their first try at it counts."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.ai.puzzles.solution import Solution, solve
from bot.game.board.aiming import check_volley, read_volley
from bot.game.board.chart import Chart
from bot.game.board.grid import Cell
from bot.game.errors import NotNow
from bot.game.match.states import PlayerKind
from bot.game.training.achievements import Achievement, earned_by_solving
from bot.game.training.puzzles import Rating, Solver, Theme, after_try, parse_position
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, Style
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.servers.bans import banned_among
from bot.service.training.stock import Stock
from bot.service.workers.lanes import Lane
from db.accounts.players import store_players
from db.standings.puzzle_standings import enter_standings, update_standings
from db.standings.records import HOST
from db.training import solvers
from db.training.achievements import AchievementRow, award, read_achievements
from db.training.rated_puzzles import PuzzleRow, add_puzzles, lock_puzzle, store_puzzle_rating
from db.training.solvers import SolverRow, TryRow


class Puzzle(NamedTuple):
    """A question. It holds nothing that gives the answer away."""

    id: int
    chart: Chart
    theme: Theme
    rating: int
    solver: Solver
    style: Style


class Verdict(NamedTuple):
    """The first try at a puzzle."""

    puzzle: Puzzle
    solution: Solution
    cell: Cell | None  # None if the player gave up.
    change: int  # Of the player's rating.
    earned: list[Achievement]
    repeated: bool  # The puzzle had been answered before this request, which changed nothing.

    @property
    def solved(self) -> bool:
        return self.cell in self.solution.best


class NoPuzzle(NotNow):
    def __init__(self) -> None:
        super().__init__(Message("You have no open puzzle, so nothing was answered."))


@dataclass(frozen=True, kw_only=True)
class Puzzles(UseCases):
    stock: Stock

    @use_case
    async def open(self, attempt: Attempt) -> Puzzle:
        """The puzzle that the player has open, or else a new one near their rating."""
        actor = attempt.actor
        async with self.store.database.read() as connection:
            solver, tried = await load_solver(connection, actor.id), await solvers.read_try(connection, actor.id)
            retrying = await solvers.read_open_retry(connection, actor.id)
        if tried is None:
            return _puzzle(attempt, await self._open_another(attempt, solver), solver)
        if retrying:
            async with attempt.write() as connection:
                await solvers.close_retry(connection, actor.id)
        return _puzzle(attempt, tried.puzzle, solver)

    @use_case
    async def show(self, attempt: Attempt, puzzle_id: int) -> Puzzle | Verdict:
        """A puzzle that the player was given: the question while it is open, and afterwards the verdict."""
        tried, puzzle = await self._given(attempt, puzzle_id)
        return puzzle if tried.change is None else await self._past_verdict(puzzle, tried)

    @use_case
    async def answer(self, attempt: Attempt, answer: Cell | str | None, puzzle_id: int | None = None) -> Verdict:
        """Takes a cell, typed text, or None to give up. An answer that is no legal shot costs nothing."""
        tried, puzzle = await self._given(attempt, puzzle_id)
        if tried.change is not None:
            return await self._past_verdict(puzzle, tried)
        cell = None if answer is None else read_answer(puzzle.chart, answer)
        solution = await self.computer.workers.run(Lane.QUICK, partial(solve, puzzle.chart))
        actor, now = attempt.actor, self.store.now()
        async with attempt.write() as connection:
            before, solver, rating = await _rate(connection, actor, puzzle.id, cell in solution.best, now)
            change = round(solver.rating.points) - round(before.rating.points)
            await solvers.close_try(connection, actor.id, puzzle.id, cell, change, now)
            earned = await _award(connection, actor.id, solver, puzzle.id, now)
        rated = puzzle._replace(rating=round(rating.points), solver=solver)
        return Verdict(rated, solution, cell, change, earned, repeated=False)

    async def record(self, player_id: int) -> Solver:
        async with self.store.database.read() as connection:
            return await load_solver(connection, player_id)

    async def _open_another(self, attempt: Attempt, solver: Solver) -> PuzzleRow:
        actor = attempt.actor
        row, jobs = await self.stock.next_for(actor, solver.rating.points)
        async with attempt.write(jobs) as connection:
            await store_players(connection, [actor.person])
            await add_puzzles(connection, [row])
            await solvers.open_try(connection, actor.id, row.id)
            await solvers.close_retry(connection, actor.id)
        return row

    async def _given(self, attempt: Attempt, puzzle_id: int | None) -> tuple[TryRow, Puzzle]:
        async with self.store.database.read() as connection:
            if (tried := await solvers.read_try(connection, attempt.actor.id, puzzle_id)) is None:
                raise NoPuzzle
            return tried, _puzzle(attempt, tried.puzzle, await load_solver(connection, attempt.actor.id))

    async def _past_verdict(self, puzzle: Puzzle, tried: TryRow) -> Verdict:
        solution = await self.computer.workers.run(Lane.QUICK, partial(solve, puzzle.chart))
        return Verdict(puzzle, solution, tried.cell, tried.change or 0, [], repeated=True)


def read_answer(chart: Chart, answer: Cell | str) -> Cell:
    if isinstance(answer, str):
        return read_volley(chart, 1, answer)[0]
    check_volley(chart, 1, (answer,))
    return answer


def _puzzle(attempt: Attempt, row: PuzzleRow, solver: Solver) -> Puzzle:
    return Puzzle(row.id, parse_position(row.position), Theme(row.theme), round(row.points), solver, attempt.style)


async def load_solver(connection: AsyncConnection, player_id: int) -> Solver:
    row = await solvers.read_solver(connection, player_id)
    return Solver(Rating(row.points, row.deviation), row.tries, row.solved, row.streak) if row else Solver()


async def _rate(
    connection: AsyncConnection, actor: Actor, puzzle_id: int, solved: bool, now: int
) -> tuple[Solver, Solver, Rating]:
    """Returns the player before and after, and the puzzle's new rating."""
    await store_players(connection, [actor.person])
    before, row = await load_solver(connection, actor.id), await lock_puzzle(connection, puzzle_id)
    solver, rating = after_try(before, Rating(row.points, row.deviation), solved)
    await store_puzzle_rating(connection, puzzle_id, *rating)
    await solvers.store_solver(
        connection, actor.id, SolverRow(*solver.rating, solver.tries, solver.solved, solver.streak)
    )
    if actor.guild_id and not await banned_among(connection, actor.guild_id, [actor.id]):
        await enter_standings(connection, actor.guild_id, actor.id, now)
    if actor.kind is not PlayerKind.GUEST:
        await enter_standings(connection, HOST, actor.id, now)
    await update_standings(connection, actor.id, round(solver.rating.points), solver.tries)
    return before, solver, rating


async def _award(
    connection: AsyncConnection, player_id: int, solver: Solver, puzzle_id: int, now: int
) -> list[Achievement]:
    held = {row.name for row in await read_achievements(connection, player_id)}
    new = [achievement for achievement in earned_by_solving(solver) if achievement not in held]
    await award(connection, player_id, [AchievementRow(achievement, puzzle_id, now) for achievement in new])
    return new
