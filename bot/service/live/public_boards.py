"""Keeps track of a game's public messages: which is its board, which are stale, and which tokens reach them."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from bot.game.match.events import Changed, Event
from bot.game.match.match import Match
from bot.game.match.states import SeatNumber, Status
from bot.game.match.view import MatchView, view_of
from bot.service.core.events import Consequence
from bot.service.core.store import Store
from db.core.batching import Batcher
from db.core.records import Job
from db.jobs.queue import delete_job
from db.live.posts import delete_posts, read_posts, read_tokens, store_posts, store_token
from db.live.records import Post, ReplyToken

BOARD_JOB = "board"


class BoardState(NamedTuple):
    view: MatchView  # For spectators.
    posts: list[Post]
    stale: list[Post]


def moment_of(view: MatchView) -> str:
    """Changes whenever what a player was told is no longer news."""
    shots = sum(board.chart.fired.bit_count() for board in view.boards)
    return f"{view.status}:{shots}"


def has_acted(view: MatchView, seat: SeatNumber) -> bool:
    """Getting ready is the one answer to a notice that does not bring a new moment."""
    return view.status is Status.PLACING and view.seats[seat].ready


def board_job(game_id: int, guild_id: int | None, now: int, post_in: int | None = None) -> Job:
    """`post_in` is the channel for a duel that no interaction is about to post."""
    return Job(BOARD_JOB, str(game_id), now, guild_id, {"post_in": post_in}, game_id=game_id)


class PublicBoards:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._tokens = Batcher(partial(read_tokens, store.database))
        self.posts = Batcher(partial(read_posts, store.database))
        store.events.subscribe(_redraw_when_changed)

    async def state(self, game_id: int) -> BoardState | None:
        # The posts first: one that is made during this call must not be judged by a match from before it.
        posts = await self.posts(game_id)
        if (match := await self._store.load(game_id)) is None:
            return None
        view = view_of(match, 0).for_spectators()
        return BoardState(view, posts, [post for post in posts if _is_stale(post, posts, view)])

    async def tokens(self, game_id: int) -> list[ReplyToken]:
        """Those that still work, newest first."""
        return [token for token in await self._tokens(game_id) if token.expires_at > self._store.now()]

    async def note_board(
        self,
        view: MatchView,
        place: tuple[int, int],
        guild_id: int | None = None,
        token: ReplyToken | None = None,
        notified: SeatNumber | None = None,
    ) -> None:
        """Records a new public message, by its channel and id."""
        channel_id, message_id = place
        posts = [Post(view.id, message_id, channel_id, True, notified, moment_of(view))]
        if view.kind.two_players and (previous := await note_on_match(self._store, view.id, place, guild_id)):
            posts.append(Post(view.id, previous[1], previous[0], True))  # One from an earlier release has no post.
        await self.note_posts(posts, guild_id, token)

    async def note_press(self, view: MatchView, token: ReplyToken | None, *, redraw: bool) -> None:
        """Keeps the token of a press that has edited a board, since it can edit that again."""
        writes = [partial(store_token, game_id=view.id, token=token)] if token else []
        jobs = [board_job(view.id, view.message_guild_id, self._store.now())] if redraw else []
        await self._store.save_consequences([*writes, *jobs])

    async def note_posts(
        self, posts: list[Post], guild_id: int | None, token: ReplyToken | None, done: Job | None = None
    ) -> None:
        """Any of them may be stale by now, or make another so, which the board's job then sees to.

        `done` is the job that posted them. It ends in the same transaction, so that it cannot post them again.
        """
        game_id = posts[0].game_id
        consequences: list[Consequence] = [partial(store_posts, new=posts)]
        if token:
            consequences.append(partial(store_token, game_id=game_id, token=token))
        if done:
            consequences.append(partial(delete_job, job=done))
        await self._store.save_consequences([*consequences, board_job(game_id, guild_id, self._store.now())])

    async def forget_posts(self, game_id: int, posts: Collection[Post]) -> None:
        if posts:
            await delete_posts(self._store.database, game_id, [post.message_id for post in posts])


async def note_on_match(
    store: Store, game_id: int, place: tuple[int, int], guild_id: int | None
) -> tuple[int, int] | None:
    """Makes a message the duel's board, unless a newer one is. Returns the one that it supersedes."""

    def note(match: Match) -> Match:
        is_older = match.message is not None and match.message[1] >= place[1]
        return match if is_older else replace(match, message=place, message_guild_id=guild_id)

    revised = await store.revise(game_id, note)
    return revised[0].message if revised else None


def _is_stale(post: Post, posts: list[Post], view: MatchView) -> bool:
    later = [other for other in posts if other.message_id > post.message_id]
    if post.is_board:
        superseded = view.message is not None and view.message[1] > post.message_id
        return superseded or any(other.is_board for other in later)
    is_answered = post.seat is not None and has_acted(view, post.seat)
    is_repeated = any(other.seat == post.seat and not other.is_board for other in later)
    return post.moment != moment_of(view) or is_answered or is_repeated


def _redraw_when_changed(event: Event) -> Iterator[Consequence]:
    if not isinstance(event, Changed) or not event.match.public:
        return
    match, before = event.match, event.before
    job = partial(board_job, match.id, match.message_guild_id or match.guild_id, event.at)
    if not match.kind.two_players:
        if match.status.is_over:
            yield job()
    elif before is None or on_show(view_of(before, 0)) != on_show(view_of(match, 0)):
        yield job()


def tournament_channel(view: MatchView) -> int | None:
    """No interaction posts a tournament's duel, so whichever job finds it without a board posts it there."""
    return view.seats[0].channel_id if view.tournament_id is not None else None


def on_show(view: MatchView) -> object:
    """Differs whenever a duel's public board would."""
    return moment_of(view), view.deadline, [(seat.ready, seat.aim) for seat in view.seats]
