"""Keeps track of the private messages that must change when somebody else moves: in a party, or a private duel."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bot.game.match.states import Pace, Status, Visibility
from bot.game.match.view import MatchView
from bot.service.core.hosted import HostedGame, HostedMatch, HostedParty
from bot.service.core.match_events import Changed, Event, PartyChanged
from bot.service.core.store import Store
from db.core.batching import Batcher
from db.core.errors import Conflict
from db.core.records import Job
from db.live import private_boards
from db.live.records import PrivateBoard

PRIVATE_BOARDS_JOB = "private boards"


def private_moment(game: HostedMatch | MatchView) -> str:
    """Changes whenever a player's screen must change unasked. At one's own pace, a rival's shot waits for one's own."""
    if game.still_placing:
        return Status.PLACING
    if game.status is Status.VOID and game.from_lobby and game.rematch_id:
        return "replaced"
    if game.pace is Pace.OWN or game.status is not Status.LIVE:
        return game.status
    charts = game.game.charts if isinstance(game, HostedMatch) else [board.chart for board in game.boards]
    return f"{game.status}:{sum(chart.fired.bit_count() for chart in charts)}"


class PrivateBoards:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._read = Batcher(partial(private_boards.read_private_boards, store.database))
        store.events.subscribe(_redraw_when_changed)

    async def note(self, board: PrivateBoard) -> None:
        """After a reply has shown a game. Somebody may have moved while that was on its way."""
        with suppress(Conflict):  # The game or the player has just been erased.
            await self._store.save_consequences([partial(private_boards.store_private_board, board=board)])
        if (game := await self._store.load_any(board.game_id)) and _moment_of(game) != board.moment:
            await self._store.schedule(_job(game, self._store.now()))

    async def outdated(self, game_id: int) -> tuple[HostedGame | None, list[PrivateBoard]]:
        """Each with the moment that it is to show."""
        boards, game, now = await self._read(game_id), await self._store.load_any(game_id), self._store.now()
        if game is None:
            return None, []
        moment, seated = _moment_of(game), {seat.player_id for seat in game.seats}
        live = (board for board in boards if board.token.expires_at > now and board.player_id in seated)
        return game, [board._replace(moment=moment) for board in live if board.moment != moment]

    async def note_redrawn(self, board: PrivateBoard) -> None:
        await self._store.save_consequences([partial(private_boards.note_shown, board=board)])


def _moment_of(game: HostedGame) -> str:
    return game.moment if isinstance(game, HostedParty) else private_moment(game)


def _job(game: HostedGame, now: int) -> Job:
    return Job(PRIVATE_BOARDS_JOB, str(game.id), now, game.guild_id, game_id=game.id)


def _redraw_when_changed(event: Event) -> Iterator[Job]:
    if isinstance(event, PartyChanged) and event.is_new_round and Visibility.AUDIENCE in event.party.visibility:
        yield _job(event.party, event.at)
    if isinstance(event, Changed) and event.match.kind.two_players and not event.match.kind.recorded:
        match, before = event.match, event.before or event.match
        is_private = match.pace is Pace.OWN or Visibility.AUDIENCE not in match.visibility
        # One that is over has no channels any more.
        is_in_discord = before.status.is_over or any(each.channel_id for each in (*before.presences, *match.presences))
        if is_private and is_in_discord and (event.before is None or private_moment(before) != private_moment(match)):
            yield _job(match, event.at)
