"""Keeps track of a game's public messages: which are its boards, which are stale, and which tokens reach them."""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from bot.game.match.kinds import KNOCKOUT
from bot.game.match.states import SeatNumber, Status, Visibility
from bot.game.match.view import MatchView, audience_view
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch, with_hosting
from bot.service.core.match_events import Changed
from bot.service.core.store import Store
from bot.service.core.views import Channel, HostedView
from bot.service.live.watchers import Watchers
from db.core.batching import Batcher
from db.core.records import Job
from db.jobs.queue import delete_job
from db.live.posts import delete_posts, read_posts, read_tokens, store_posts, store_token
from db.live.records import Post, ReplyToken

BOARD_JOB = "board"
FOR_ONLOOKERS_EVERY_S = 30


class BoardState(NamedTuple):
    view: HostedView  # For its audience.
    boards: list[Post]  # One for each channel that shows it.
    to_remove: list[Post]
    to_forget: list[Post]


def has_acted(view: MatchView, seat: SeatNumber) -> bool:
    """Getting ready is the one answer to a notice that leaves the match's progress as it is."""
    return view.status is Status.PLACING and view.seats[seat].ready


def board_job(game_id: int, guild_id: int | None, now: int, post_in: int | None = None) -> Job:
    """`post_in` is the channel for a duel that no interaction is about to post."""
    key = f"{game_id}:post" if post_in else str(game_id)  # A redraw must not replace the first posting.
    return Job(BOARD_JOB, key, now, guild_id, {"post_in": post_in}, game_id=game_id)


class PublicBoards:
    def __init__(self, store: Store, watchers: Watchers) -> None:
        self._store, self._watchers = store, watchers
        self._tokens = Batcher(partial(read_tokens, store.database))
        self.posts = Batcher(partial(read_posts, store.database))

    async def state(self, game_id: int) -> BoardState | None:
        # The posts first: one that is made during this call must not be judged by a match from before it.
        posts = await self.posts(game_id)
        if (match := await self._store.load(game_id)) is None:
            return None
        view = with_hosting(audience_view(match, self._store.now()), match)
        boards = current_boards(posts, match)
        stale = [post for post in posts if (post not in boards if post.is_board else _is_old_news(post, posts, view))]
        if not view.status.is_over:
            return BoardState(view, boards, stale, stale)
        kept = boards if view.kind.two_players else []  # A rematch goes where the duel was.
        return BoardState(view, boards, stale, [post for post in posts if post not in kept])

    async def of(self, view: HostedView) -> list[Post]:
        """The boards of a duel, oldest first. Any other game's board is its player's own screen."""
        return current_boards(await self.posts(view.id), view) if view.kind.two_players else []

    async def tokens(self, game_id: int) -> list[ReplyToken]:
        """Those that still work, newest first."""
        return [token for token in await self._tokens(game_id) if token.expires_at > self._store.now()]

    async def note_board(
        self,
        view: MatchView,
        channel: Channel,
        message_id: int,
        token: ReplyToken | None = None,
        notified: SeatNumber | None = None,
    ) -> None:
        """Records a new public message."""
        post = Post(view.id, message_id, channel.id, True, notified, view.progress, guild_id=channel.guild_id)
        await self.note_posts([post], channel.guild_id, token)

    async def note_press(self, view: HostedView, token: ReplyToken | None, *, redraw: bool) -> None:
        """Keeps the token of a press that has edited a board, since it can edit that again."""
        writes = [partial(store_token, game_id=view.id, token=token)] if token else []
        jobs = [board_job(view.id, view.guild_id, self._store.now())] if redraw else []
        await self._store.save_side_effects([*writes, *jobs])

    async def note_posts(
        self, posts: list[Post], guild_id: int | None, token: ReplyToken | None, done: Job | None = None
    ) -> None:
        """Any of them may be stale by now, or make another so, which the board's job then sees to.

        `done` is the job that posted them. It ends in the same transaction, so that it cannot post them again.
        """
        game_id = posts[0].game_id
        side_effects: list[SideEffect] = [partial(store_posts, new=posts)]
        if token:
            side_effects.append(partial(store_token, game_id=game_id, token=token))
        if done:
            side_effects.append(partial(delete_job, job=done))
        await self._store.save_side_effects([*side_effects, board_job(game_id, guild_id, self._store.now())])

    async def forget_posts(self, game_id: int, posts: Collection[Post]) -> None:
        if posts:
            await delete_posts(self._store.database, game_id, [post.message_id for post in posts])

    def redraw_when_changed(self, event: Changed[HostedMatch]) -> Iterator[SideEffect]:
        match, before = event.game, event.before
        if before and before.status.is_over:
            return
        if Visibility.AUDIENCE not in match.visibility:
            if match.kind.two_players and before and _may_outdate_a_notice(before, match):
                yield board_job(match.id, match.guild_id, event.at)
        elif not match.kind.two_players:
            if match.status.is_over:
                yield board_job(match.id, match.guild_id, event.at)
        elif before is None or before.public_state != match.public_state:
            yield board_job(match.id, match.guild_id, self._when_to_redraw(match, event.at))

    def _when_to_redraw(self, match: HostedMatch, now: int) -> int:
        """While both play on pages, the board in Discord is only for onlookers."""
        are_on_pages = all(self._watchers.is_watching_here(seat.player_id, match.id) for seat in match.seats)
        if match.status is not Status.LIVE or not are_on_pages:
            return now
        return now + FOR_ONLOOKERS_EVERY_S - (now + match.id) % FOR_ONLOOKERS_EVERY_S


def current_boards(posts: Sequence[Post], game: HostedMatch | HostedView) -> list[Post]:
    """The newest in each channel, oldest first. Where nobody plays any more, only until there is a newer one."""
    by_channel = {post.channel_id: post for post in posts if post.is_board}
    boards = sorted(by_channel.values(), key=lambda post: post.message_id)
    if game.kind.two_players and game.status.is_over:
        return boards
    played_in = {presence.channel_id for presence in game.presences}
    return [board for board in boards if board.channel_id in played_in or board is boards[-1]]


def board_for(view: HostedView, boards: Sequence[Post]) -> Post | None:
    """The one in the viewer's own channel, or else the newest. Never one in a server that may be foreign to them."""
    own = [board for board in boards if board.channel_id == view.channel_id]
    if view.seats[view.seat].is_outsider:
        boards = own
    elif view.rival.is_outsider:
        boards = own or [board for board in boards if board.guild_id == view.guild_id]
    return (own or boards)[-1] if boards else None


def _is_old_news(notice: Post, posts: list[Post], view: MatchView) -> bool:
    later = [other for other in posts if other.message_id > notice.message_id]
    is_answered = notice.seat is not None and has_acted(view, notice.seat)
    is_repeated = any(other.seat == notice.seat and not other.is_board for other in later)
    return notice.progress != view.progress or is_answered or is_repeated


def tournament_channel(view: HostedView) -> int | None:
    """No interaction posts a tournament's duel, so whichever job finds it without a board posts it there."""
    return view.presences[0].channel_id if view.kind is KNOCKOUT else None


def _may_outdate_a_notice(before: HostedMatch, after: HostedMatch) -> bool:
    """A private duel has no board, but its notices in a channel still need tidying away."""
    is_in_discord = any(presence.channel_id for presence in before.presences)
    return is_in_discord and before.progress != after.progress
