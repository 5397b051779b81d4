"""Keeps track of the private messages that must change when somebody else moves: in a party, or a private duel."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from bot.game.match.viewers import Viewer
from bot.game.party.view import PartyView
from bot.service.core.hosted import Hosted, HostedGame
from bot.service.core.match_events import Changed, Event
from bot.service.core.store import Store
from bot.service.core.views import HostedView
from bot.service.live.onlookers import Onlookers
from db.core.batching import Batcher
from db.core.errors import Conflict
from db.core.records import Job
from db.live import private_boards
from db.live.records import PrivateBoard

PRIVATE_BOARDS_JOB = "private boards"


class OutdatedBoard(NamedTuple):
    board: PrivateBoard  # With the progress that it is to show.
    view: HostedView | PartyView  # Its player's.
    guild_id: int | None  # Where that player plays.
    shown: str  # The progress that it shows until then.


class PrivateBoards:
    def __init__(self, store: Store, onlookers: Onlookers) -> None:
        self._store, self._onlookers = store, onlookers
        self._read = Batcher(partial(private_boards.read_private_boards, store.database))

    async def note(self, board: PrivateBoard) -> None:
        """After a reply has shown a game. Somebody may have moved while that was on its way."""
        with suppress(Conflict):  # The game or the player has just been erased.
            await self._store.save_side_effects([partial(private_boards.store_private_board, board=board)])
        if (game := await self._store.load_any(board.game_id)) and game.screen_progress != board.progress:
            await self._store.schedule(private_boards_job(game, self._store.now()))

    async def outdated(self, game_id: int) -> list[OutdatedBoard]:
        boards, game, now = await self._read(game_id), await self._store.load_any(game_id), self._store.now()
        if game is None:
            return []
        seated = {seat.player_id for seat in game.seats}
        live = (board for board in boards if board.token.expires_at > now and board.player_id in seated)
        return [self._as_outdated(game, board) for board in live if board.progress != game.screen_progress]

    async def note_redrawn(self, board: PrivateBoard) -> None:
        await self._store.save_side_effects([partial(private_boards.note_shown, board=board)])

    def _as_outdated(self, game: HostedGame, board: PrivateBoard) -> OutdatedBoard:
        view = self._onlookers.view(game, Viewer(board.player_id))
        channel = view.presences[view.seat].channel if isinstance(view, HostedView) else None
        guild_id = channel.guild_id if channel else game.guild_id
        return OutdatedBoard(board._replace(progress=game.screen_progress), view, guild_id, board.progress)


def private_boards_job(game: Hosted, now: int) -> Job:
    return Job(PRIVATE_BOARDS_JOB, str(game.id), now, game.guild_id, game_id=game.id)


def redraw_private_boards(event: Event) -> Iterator[Job]:
    if isinstance(event, Changed) and event.game.outdates_private_boards(event.before):
        yield private_boards_job(event.game, event.at)
