"""Decides who is told what about a duel, and when. A front end words it and delivers it."""

from collections.abc import Awaitable, Callable, Collection, Iterator
from enum import StrEnum
from hashlib import sha256
from typing import NamedTuple

from bot.game.lobby.duels import is_owed_a_recording
from bot.game.match import duel
from bot.game.match.match import INVITED_SEAT
from bot.game.match.states import (
    Ending,
    Pace,
    PlayerKind,
    SeatNumber,
    Status,
    other_seat,
)
from bot.game.match.view import MatchView
from bot.service.core import match_events as events
from bot.service.core.actor import Actor, NoticeMode
from bot.service.core.hosted import HostedMatch, hosted_view
from bot.service.core.preferences import language_of
from bot.service.core.store import Store
from bot.service.core.views import NO_CHANNEL, HostedView
from bot.service.live.public_boards import PublicBoards, board_for, has_acted
from bot.service.live.watchers import Watchers
from db.core.records import Job
from db.live.notice_settings import note_missed_notice, settle_missed_notice
from db.live.records import Post, ReplyToken

NOTICE_JOB = "notice"
PATIENCE_S = 25  # A brisk game has no noise, and a slow one never stalls.
BOARD_FIRST_S = 2  # For a board that has yet to be posted, so that the notice can link to it.


class NoticeKind(StrEnum):
    CHALLENGED = "challenged"
    ACCEPTED = "accepted"
    PAIRED = "paired"
    RIVAL_READY = "rival_ready"
    STARTED = "started"
    YOUR_GO = "your_go"  # At one's own pace.
    YOUR_TURN = "your_turn"
    REMINDER = "reminder"
    ENDED = "ended"


class Notice(NamedTuple):
    news: NoticeKind
    view: HostedView  # From its reader's seat, with no ships.
    player_id: int
    board: Post | None  # The one to link to.
    channel_ids: list[int]  # Where to try, in order.
    by_dm: bool
    language: str
    nonce: str  # The same for every attempt.
    maybe_sent_since: int | None  # Set if an earlier attempt may have got through unrecorded.


Delivered = tuple[int, int, ReplyToken | None]
"""The channel and id of a message, and the token that sent it."""


class Notices:
    def __init__(self, store: Store, boards: PublicBoards, watchers: Watchers) -> None:
        self._store, self._boards, self._watchers = store, boards, watchers

    async def whom_to_mention(self, view: HostedView, by: Actor) -> int | None:
        """The player whom a board that `by` is posting should notify, if they play there and want that."""
        if len(view.awaited) != 1 or view.status is Status.PLACING or not view.public:
            return None
        (seat,) = view.awaited
        person = view.seats[seat].person
        if person is None or person.kind is not PlayerKind.DISCORD or person.id == by.id:
            return None
        if view.presences[seat].channel_id not in (None, NO_CHANNEL, by.channel_id):
            return None
        if view.seats[seat].is_outsider and view.presences[seat].channel_id != by.channel_id:
            return None
        if await self._watchers.is_watching(person.id, view.id):
            return None
        return person.id if (await self._store.profile(person.id)).notices in (None, NoticeMode.MENTION) else None

    async def deliver(self, job: Job, send: Callable[[Notice], Awaitable[Delivered | None]]) -> int | None:
        """A notice's job. Somebody who is looking at the game is told only once they have looked away."""
        if (notice := await self._due(job)) is None:
            return None
        if await self._watchers.is_watching(notice.player_id, notice.view.id):
            return None if notice.news is NoticeKind.ENDED else self._store.now() + PATIENCE_S
        if delivered := await send(notice):
            await self._note(notice, job, *delivered)
        return None

    async def note_missed(self, player_ids: Collection[int]) -> None:
        """No channel took their notice. A DM needs their consent, which their next reply asks for."""
        await note_missed_notice(self._store.database, player_ids)

    async def claim_dm_question(self, player_id: int) -> bool:
        """True once for each player. Unless they agree, they keep to mentions."""
        if not self._store.missed_a_notice.pop(player_id, False):
            return False
        return await settle_missed_notice(self._store.database, player_id, NoticeMode.MENTION)

    async def of(self, post: Post) -> Notice | None:
        """One that has been sent, as it would be now."""
        if (match := await self._store.load(post.game_id)) is None or post.seat is None:
            return None
        view, player_id = hosted_view(match, post.seat).without_hidden_ships(), match.seats[post.seat].player_id
        if player_id is None or view.progress != post.progress:
            return None
        board, language = (
            board_for(view, await self._boards.of(view)),
            language_of(await self._store.profile(player_id)),
        )
        return Notice(NoticeKind(post.news), view, player_id, board, [post.channel_id], False, language, "", None)

    async def _due(self, job: Job) -> Notice | None:
        """None if it is no longer news, or its reader has been told or wants no notices."""
        news, seat = NoticeKind(job.payload["news"]), job.payload["seat"]
        if job.game_id is None or (match := await self._store.load(job.game_id)) is None:
            return None
        view, player_id = hosted_view(match, seat).without_hidden_ships(), match.seats[seat].player_id
        if player_id is None or view.progress != job.payload["moment"] or has_acted(view, seat):
            return None
        if view.at_own_pace and not _still_calls(news, view):
            return None
        profile = await self._store.profile(player_id)
        if profile.notices == NoticeMode.OFF or await self._was_told(view, news):
            return None
        board = board_for(view, await self._boards.of(view))
        channel_ids = channels_to_try(view.channel_id or job.payload["channel_id"], board)
        if view.from_lobby and not (await self._store.servers.settings(job.guild_id)).lobby:
            channel_ids = []
        nonce = sha256(f"{job.key} {news} {view.progress}".encode()).hexdigest()[:24]
        by_dm, maybe_sent_since = profile.notices == NoticeMode.DM, job.payload["at"] if job.attempts > 1 else None
        return Notice(news, view, player_id, board, channel_ids, by_dm, language_of(profile), nonce, maybe_sent_since)

    async def _note(self, notice: Notice, job: Job, channel_id: int, message_id: int, token: ReplyToken | None) -> None:
        view = notice.view
        post = Post(view.id, message_id, channel_id, False, view.seat, view.progress, notice.news)
        await self._boards.note_posts([post], view.guild_id, token, done=job)

        def call(match: HostedMatch) -> HostedMatch:
            """The answer to a notice must not land in another game."""
            return match.with_presence(view.seat, awaits_attention=True) if match.may_fire(view.seat) else match

        if view.status is Status.LIVE and not view.presences[view.seat].awaits_attention:
            await self._store.revise(view.id, call)

    async def _was_told(self, view: MatchView, news: NoticeKind) -> bool:
        posts = await self._boards.posts(view.id)
        told = [post.news for post in posts if post.seat == view.seat and post.progress == view.progress]
        return news in told if news is NoticeKind.REMINDER else bool(told)


def channels_to_try(own_channel_id: int | None, board: Post | None) -> list[int]:
    """The player's own channel first, then the one that shows the game."""
    channel_ids = [own_channel_id] if own_channel_id else []
    if board and board.channel_id != own_channel_id:
        channel_ids.append(board.channel_id)
    return channel_ids


def _still_calls(news: NoticeKind, view: MatchView) -> bool:
    if news is NoticeKind.YOUR_GO:
        return not view.target.chart.fired
    return news is not NoticeKind.REMINDER or view.awaits(view.seat)


def plan_notices(event: events.Event) -> Iterator[Job]:
    if not isinstance(event, events.MatchEvent) or not event.match.kind.two_players or event.match.kind.recorded:
        return
    match = event.match
    for news, seat, wait_s in _who_hears(event):
        person = match.seats[seat].person
        if person is None or person.kind is not PlayerKind.DISCORD:
            continue
        place = (event.before or match).presences[seat] if match.status.is_over else match.presences[seat]
        due_at = event.at + wait_s
        # The progress keeps the key that jobs from before an upgrade have.
        payload = {"news": news, "seat": seat, "moment": match.progress, "channel_id": place.channel_id, "at": due_at}
        # One key for both players' turns, so that each shot replaces the notice that it has made needless.
        key = f"{match.id}:{'turn' if match.status is Status.LIVE and match.pace is Pace.LIVE else seat}"
        guild_id = place.channel.guild_id if place.channel and place.channel.id else match.guild_id
        yield Job(NOTICE_JOB, key, due_at, guild_id, payload, person.id, match.id)


def _who_hears(event: events.MatchEvent) -> list[tuple[NoticeKind, SeatNumber, int]]:
    """What, which seat, and after how many seconds."""
    awaited = event.match.awaited
    match event:
        case events.Challenged():
            return [(NoticeKind.CHALLENGED, 1, PATIENCE_S)]
        case events.Accepted():
            return [(NoticeKind.ACCEPTED, 0, 0)]
        case events.Paired():
            return [(NoticeKind.PAIRED, seat, BOARD_FIRST_S) for seat in (0, 1) if not event.caused_by(seat)]
        case events.Readied() | events.Started() if event.match.pace is Pace.OWN:
            return [(NoticeKind.YOUR_GO, seat, BOARD_FIRST_S) for seat in awaited if _has_yet_to_look(event, seat)]
        case events.Readied():
            return [(NoticeKind.RIVAL_READY, seat, PATIENCE_S) for seat in awaited]
        case events.Started():
            return [(NoticeKind.STARTED, seat, PATIENCE_S if event.caused_by(seat) else 0) for seat in awaited]
        case events.TurnPassed():
            return [(NoticeKind.YOUR_TURN, seat, PATIENCE_S) for seat in awaited]
        case events.Reminded():
            return [(NoticeKind.REMINDER, seat, 0) for seat in awaited]
        case events.Ended():
            return [(NoticeKind.ENDED, seat, 0) for seat in _surprised_by_the_end(event)]
    return []


def _has_yet_to_look(event: events.MatchEvent, seat: SeatNumber) -> bool:
    was_placing = event.before is not None and seat in event.before.still_placing
    return not (event.caused_by(seat) or was_placing)


def _surprised_by_the_end(event: events.Ended) -> list[SeatNumber]:
    match, before = event.match, event.before or event.match
    if before.status is Status.CHALLENGE:
        return [0] if match.ending is Ending.DECLINED else []
    if any(is_owed_a_recording(match, seat) for seat in (0, 1)):  # Their board becomes that duel.
        return []
    if match.pace is Pace.OWN:
        was_there = [seat for seat in (0, 1) if before.chart_of(seat).fired or match.ending is Ending.RESIGNED]
        return [seat for seat in was_there if not event.caused_by(seat)]
    if match.ending is Ending.TIMED_OUT:
        return [other_seat(duel.seat_on_the_clock(before))]
    if match.ending is Ending.EXPIRED:
        # A challenger who was away would otherwise never learn that their friend came.
        return [seat for seat in (0, 1) if match.seats[seat].ready or (seat != INVITED_SEAT and match.kind.repeatable)]
    return [seat for seat in (0, 1) if not event.caused_by(seat)]
