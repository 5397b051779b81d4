"""Keeps puzzles in stock near the ratings of those who ask for them. None is made until somebody has asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from hashlib import sha256

from bot.ai.puzzles.making import NEAR, MadePuzzle, make_puzzles
from bot.game.errors import known
from bot.game.training.puzzles import NEW_PUZZLE_DEVIATION, format_position
from bot.service.core.actor import Actor
from bot.service.core.store import Store
from bot.service.play.computer import ComputerPlayer
from bot.service.workers.lanes import Lane
from db.core.records import Job
from db.training.rated_puzzles import PuzzleRow, add_puzzles, unseen_around

RESTOCK_JOB = "restock puzzles"
RESERVE = 10  # More are made once a player has fewer unseen puzzles than this near their rating.
BATCH, GAMES_PER_BATCH, BATCH_LANE = 40, 100, Lane.BACKGROUND
GAMES_WHILE_WAITED_FOR = 3
LOWEST_WANTED, HIGHEST_WANTED = 900, 1700


@dataclass(frozen=True)
class Stock:
    store: Store
    computer: ComputerPlayer

    async def next_for(self, actor: Actor, points: float) -> tuple[PuzzleRow, list[Job]]:
        """A puzzle that the player has not seen, and the job that makes more if few are left."""
        unseen, wanted = await self._unseen(actor.id, points), _wanted_rating(points)
        if not unseen:  # As for the very first player.
            unseen = await self._make(Lane.QUICK, wanted, 1, GAMES_WHILE_WAITED_FOR)
        # Players of about the same rating share one job.
        job = Job(RESTOCK_JOB, str(wanted), self.store.now(), actor.guild_id, player_id=actor.id)
        return self._choose(unseen, points), [job] if _is_low(unseen, wanted) else []

    async def restock(self, job: Job) -> None:
        wanted = int(job.key)
        if _is_low(await self._unseen(known(job.player_id), wanted), wanted):
            made = await self._make(BATCH_LANE, wanted, BATCH, GAMES_PER_BATCH)
            async with self.store.database.write() as connection:
                await add_puzzles(connection, made)

    def _choose(self, unseen: Sequence[PuzzleRow], points: float) -> PuzzleRow:
        """One near the player's rating, with each theme on offer equally likely. Failing that, the nearest."""
        near = _near(unseen, points)
        if not near:
            return min(unseen, key=lambda puzzle: abs(puzzle.points - points))
        theme = self.computer.rng.choice(sorted({puzzle.theme for puzzle in near}))
        return self.computer.rng.choice([puzzle for puzzle in near if puzzle.theme == theme])

    async def _unseen(self, player_id: int, points: float) -> list[PuzzleRow]:
        async with self.store.database.read() as connection:
            return await unseen_around(connection, player_id, points, 2 * RESERVE)

    async def _make(self, lane: Lane, rating: int, wanted: int, games: int) -> list[PuzzleRow]:
        work = partial(make_puzzles, self.computer.rng.getrandbits(64), rating, wanted, games)
        return [_row(made) for made in await self.computer.workers.run(lane, work)]


def _wanted_rating(points: float) -> int:
    """Few puzzles are found at the ends of the scale, so a player beyond them gets the nearest that are plentiful."""
    return int(round(min(max(points, LOWEST_WANTED), HIGHEST_WANTED), -2))


def _near(puzzles: Sequence[PuzzleRow], points: float) -> list[PuzzleRow]:
    return [puzzle for puzzle in puzzles if abs(puzzle.points - points) <= NEAR]


def _is_low(unseen: Sequence[PuzzleRow], rating: int) -> bool:
    return len(_near(unseen, rating)) < RESERVE


def _row(made: MadePuzzle) -> PuzzleRow:
    position = format_position(made.chart)
    puzzle_id = int.from_bytes(sha256(position.encode()).digest()[:8]) >> 1
    return PuzzleRow(puzzle_id, position, made.theme, made.difficulty, NEW_PUZZLE_DEVIATION)
