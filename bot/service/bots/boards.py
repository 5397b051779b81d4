"""A bot's play on the ladder. Its work is cut into short turns, and people's requests go between them."""

import asyncio
from collections.abc import AsyncIterator, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, TypeVar

from bot.game.board.grid import Cell
from bot.game.board.rules import STANDARD, Opponent
from bot.game.bots import ladder
from bot.game.errors import NotNow
from bot.game.match.states import Ending
from bot.game.match.view import History, ShotResult, history_of, result_at
from bot.game.placing.fairness import new_salt
from bot.i18n.messages import Message
from bot.service.bots.errors import BoardIsOver, NoSuchBoard, TooManyOpenBoards, UnknownToken
from bot.service.core.admission import Admission
from bot.service.core.attempt import UseCases
from bot.service.core.conflicts import retry_on_conflict
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch, hosted
from bot.service.core.mapping import person_from
from bot.service.core.store import Revision
from db.bots import ladder as stored
from db.bots.accounts import advance_bot, bot_with_id
from db.bots.records import BoardResult, RunRow, StoredBot

# Each is a few milliseconds of work.
SHOTS_IN_A_TURN, BOARDS_IN_A_TURN, HISTORIES_IN_A_TURN = 25, 10, 5
MOST_VERSIONS = 100  # A bot's page lists every one.

Item = TypeVar("Item")


class Shot(NamedTuple):
    game_id: int
    cell: Cell


class Landed(NamedTuple):
    game_id: int
    result: ShotResult
    guesses: int  # In that game so far.
    is_over: bool
    is_repeated: bool  # The cell had been fired at, and this is what happened then.


@dataclass(frozen=True, kw_only=True)
class BotBoards(UseCases):
    admission: Admission

    async def fill_up(self, bot: StoredBot, wanted_open: int) -> None:
        """Deals boards until that many are open. So a repeated request deals no more."""
        if wanted_open > ladder.MOST_OPEN_BOARDS:
            raise TooManyOpenBoards
        async with self._in_order(bot):
            await retry_on_conflict("Ending a bot's boards", partial(self._leave_open_boards, bot, only_expired=True))
            while await retry_on_conflict("Dealing a bot's boards", partial(self._deal_some, bot, wanted_open)):
                pass

    async def fire(self, bot: StoredBot, shots: Sequence[Shot]) -> list[Landed]:
        """In order. If one is refused, none is fired. Those that follow their game's winning shot are not fired."""
        async with self._in_order(bot):
            return await retry_on_conflict("A bot's shots", partial(self._fire, bot, shots))

    async def read(self, bot: StoredBot, game_id: int) -> History:
        versions = await stored.versions_of_boards(self.store.database, bot.player.id, [game_id])
        async for history in self._histories(versions):
            return history
        raise NoSuchBoard(game_id)

    async def latest(
        self, bot: StoredBot, limit: int, *, is_open: bool | None = None, before: int | None = None
    ) -> AsyncIterator[History]:
        """Newest first."""
        versions = await stored.latest_boards(self.store.database, bot.player.id, limit, is_open=is_open, before=before)
        async for history in self._histories(versions):
            yield history

    async def start_afresh(self, bot: StoredBot) -> None:
        """Only a version that has taken its place can be followed, so no run is dropped because it began badly."""

        async def attempt() -> None:
            present, now = await self._as_it_is(bot), self.store.now()
            run, *_ = await stored.runs_of(self.store.database, bot.player.id)
            _check_may_start_afresh(run)
            await self._leave_open_boards(bot, only_expired=False)
            next_run = RunRow(bot.player.id, present.version + 1, now)
            writes = partial(advance_bot, bot=present, versions=1), partial(stored.store_run, run=next_run)
            await self.store.save_side_effects(writes)

        async with self._in_order(bot):
            await retry_on_conflict("A bot's fresh start", attempt)

    def _in_order(self, bot: StoredBot) -> asyncio.Lock:
        return self.queues.setdefault(bot.player.id, asyncio.Lock())

    async def _as_it_is(self, bot: StoredBot) -> StoredBot:
        if (present := await bot_with_id(self.store.database, bot.player.id)) is None:
            raise UnknownToken
        return present

    async def _open_boards(self, bot: StoredBot) -> dict[int, int]:
        return await stored.latest_boards(self.store.database, bot.player.id, ladder.BOARDS_COUNTED, is_open=True)

    async def _deal_some(self, bot: StoredBot, wanted_open: int) -> bool:
        """False if there were enough."""
        async with self.admission.bots_turn():
            bot = await self._as_it_is(bot)
            missing = wanted_open - len(await self._open_boards(bot))
            boards = [await self._new_board(bot) for _ in range(min(missing, BOARDS_IN_A_TURN))]
            if not boards:
                return False
            results = [BoardResult(board.id, ladder.counted_guesses(board)) for board in boards]
            writes: list[SideEffect] = [
                partial(advance_bot, bot=bot, boards=len(boards)),
                partial(stored.store_boards, bot=bot, boards=results, kept=ladder.BOARDS_COUNTED),
            ]
            await self.store.save([(None, board) for board in boards], by=bot.player.id, also=writes)
            return True

    async def _new_board(self, bot: StoredBot) -> HostedMatch:
        _, fleet = await self.computer.deal(STANDARD, Opponent.SOLO)
        salt = new_salt(self.computer.rng)
        return hosted(ladder.new_board(self.store.new_id(), person_from(bot.player), fleet, salt, self.store.now()))

    async def _leave_open_boards(self, bot: StoredBot, *, only_expired: bool) -> None:
        now = self.store.now()
        async for boards in self._in_turns(await self._open_boards(bot)):
            still_open = [board for board in boards if not board.status.is_over]
            left = [board for board in still_open if ladder.has_expired(board, now) or not only_expired]
            await self._save(bot, [(board, board.end(Ending.TIMED_OUT, None, now)) for board in left])

    async def _fire(self, bot: StoredBot, shots: Sequence[Shot]) -> list[Landed]:
        game_ids = {shot.game_id for shot in shots}
        versions = await stored.versions_of_boards(self.store.database, bot.player.id, game_ids)
        before = {board.id: board async for boards in self._in_turns(versions, SHOTS_IN_A_TURN) for board in boards}
        _check_shots(before, shots)
        after, landed = dict(before), []
        for some in _in_parts(shots, SHOTS_IN_A_TURN):
            async with self.admission.bots_turn():
                landed += [_fire_at(after, shot, self.store.now()) for shot in some]
        moves = [(before[game_id], board) for game_id, board in after.items() if board is not before[game_id]]
        for some_moves in _in_parts(moves, SHOTS_IN_A_TURN):
            await self._save(bot, some_moves)
        return landed

    async def _save(self, bot: StoredBot, moves: Sequence[Revision]) -> None:
        if not moves:
            return
        ended = {board.id: ladder.counted_guesses(board) for _, board in moves if board.status.is_over}
        scoring = [partial(stored.score_boards, bot_id=bot.player.id, guesses=ended)] if ended else []
        async with self.admission.bots_turn():
            await self.store.save(moves, by=bot.player.id, also=scoring)

    async def _in_turns(
        self, versions: Mapping[int, int], at_once: int = BOARDS_IN_A_TURN
    ) -> AsyncIterator[list[HostedMatch]]:
        for some in _in_parts(list(versions.items()), at_once):
            async with self.admission.bots_turn():
                boards = await self.store.load_several(dict(some))
            yield [board for board in boards if isinstance(board, HostedMatch)]

    async def _histories(self, versions: Mapping[int, int]) -> AsyncIterator[History]:
        async for boards in self._in_turns(versions, HISTORIES_IN_A_TURN):
            for board in boards:
                yield history_of(board, 0)


def _check_shots(boards: Mapping[int, HostedMatch], shots: Sequence[Shot]) -> None:
    """Before any is fired. A refusal costs no guess, so it must not depend on what the shots would have hit."""
    for number, shot in enumerate(shots):
        if (board := boards.get(shot.game_id)) is None:
            raise NoSuchBoard(shot.game_id)
        if board.status.is_over and not _was_fired(board, shot) and _winning_shot(board) not in shots[:number]:
            raise BoardIsOver(board.id)


def _was_fired(board: HostedMatch, shot: Shot) -> bool:
    return bool(board.game.charts[0].fired >> shot.cell & 1)


def _winning_shot(board: HostedMatch) -> Shot | None:
    return Shot(board.id, board.game.volleys[-1].cells[0]) if board.ending is Ending.SUNK else None


def _fire_at(boards: dict[int, HostedMatch], shot: Shot, now: int) -> Landed:
    """Puts the board after the shot into `boards`."""
    board = boards[shot.game_id]
    is_repeated = _was_fired(board, shot)
    if not is_repeated and not board.status.is_over:
        board = boards[board.id] = board.fire(0, (shot.cell,), now)
    # Once the fleet is sunk, every other cell is water.
    result = result_at(board, 0, shot.cell) if _was_fired(board, shot) else ShotResult(0, shot.cell, None, False)
    return Landed(board.id, result, board.game.charts[0].fired.bit_count(), board.status.is_over, is_repeated)


def _check_may_start_afresh(run: RunRow) -> None:
    if run.boards < ladder.BOARDS_FOR_A_PLACE:
        raise NotNow(
            Message(
                "Version {version} has {boards} of the {needed} boards that it needs before a fresh start.",
                version=run.version,
                boards=run.boards,
                needed=ladder.BOARDS_FOR_A_PLACE,
            )
        )
    if run.version >= MOST_VERSIONS:
        raise NotNow(Message("This bot has as many versions as are allowed: {limit}.", limit=MOST_VERSIONS))


def _in_parts(items: Sequence[Item], size: int) -> Iterator[Sequence[Item]]:
    return (items[first : first + size] for first in range(0, len(items), size))
