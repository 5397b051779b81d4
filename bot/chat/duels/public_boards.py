"""Keeps one current board in each channel where a public game is played.

While a duel's board cannot be shown, the clocks of those who play on it stand still.
"""

import asyncio
from typing import cast

import discord
from cachetools import LRUCache

from bot.chat.core.context import Interaction, ServingClient, actor_of
from bot.chat.core.messenger import Messenger, Refused, nonce_of
from bot.chat.core.retries import Patience, may_outwait, retry_board
from bot.chat.core.screen import Screen
from bot.chat.duels.notice_screens import notice_screen
from bot.chat.play.present import shared_board
from bot.chat.tournaments.places import next_places
from bot.game.match.states import Status
from bot.i18n.languages import speaking
from bot.service.core.views import Channel, HostedView
from bot.service.live.public_boards import BoardState, board_job, tournament_channel
from db.core.records import Job
from db.live.records import Post

BOARDS_REMEMBERED = 5_000


class BoardKeeper:
    def __init__(self, client: ServingClient) -> None:
        self._client = client
        self._boards = client.service.boards
        # Most changes reach the board as the reply to a move. This spares those a second edit.
        # It is kept by message, since two new boards can be posted in another order than their moves were made.
        self._shown: LRUCache[int, tuple[int, object]] = LRUCache(BOARDS_REMEMBERED)

    async def shown(
        self, interaction: discord.Interaction, view: HostedView, message_id: int, mentioned: int | None = None
    ) -> None:
        """After a reply has put a game's public board into that message. A new one replaces the one before."""
        actor = actor_of(cast(Interaction, interaction))
        pressed = interaction.message is not None and interaction.message.id == message_id
        token = actor.token and actor.token._replace(message_id=message_id, pressed=pressed)
        boards = await self._boards.of(view) if pressed else []
        awaits_first_board = view.kind.two_players and not boards
        if awaits_first_board or not pressed:
            self._note_shown(view, message_id)
            notified = next((n for n, seat in enumerate(view.seats) if mentioned and seat.player_id == mentioned), None)
            await self._boards.note_board(view, actor.channel, message_id, token, notified)
            return
        is_the_board = any(board.message_id == message_id for board in boards)
        was_overtaken = is_the_board and self._note_shown(view, message_id)
        await self._boards.note_press(view, token, redraw=was_overtaken)

    async def update(self, job: Job, state: BoardState) -> None:
        """Posts or redraws the board, and removes what is stale."""
        view = state.view
        # Side by side, so that one channel's trouble does not keep the board from another.
        showings = [self._show(job, view, channel, board) for channel, board in self._out_of_date(job, state)]
        for failure in await asyncio.gather(*showings, return_exceptions=True):
            if failure:
                raise failure
        await self._tidy(state)

    async def check(self, view: HostedView, board: Post) -> None:
        """Has a board drawn again that seems current, when there is reason to think that it has gone."""
        self._shown.pop(board.message_id, None)
        store = self._client.service.store
        await store.schedule(board_job(view.id, view.guild_id, store.now()))

    def _out_of_date(self, job: Job, state: BoardState) -> list[tuple[Channel, Post | None]]:
        view = state.view
        if not state.boards:
            post_in = job.payload.get("post_in") or tournament_channel(view)
            return [(Channel(post_in, job.guild_id), None)] if post_in and not view.status.is_over else []
        return [
            (Channel(board.channel_id, board.guild_id), board)
            for board in state.boards
            if view.kind.two_players and self._shown.get(board.message_id, (0, None))[1] != view.public_state
        ]

    async def _show(self, job: Job, view: HostedView, channel: Channel, board: Post | None) -> None:
        holds = self._client.service.holds
        seats = [seat for seat, presence in enumerate(view.presences) if presence.channel_id in (channel.id, None)]
        async with holds.showing(job, view.id, seats):
            is_new = await self._draw(job, view, channel, board)
        if board and is_new:
            await holds.make_up_for_a_deleted_board(view.id, seats)

    async def _draw(self, job: Job, view: HostedView, channel: Channel, board: Post | None) -> bool:
        """True if it took a new message. It raises for as long as another attempt is worth making."""
        screen, messenger = await self._screen(view, channel.guild_id), await self._messenger(view)
        old_id = board.message_id if board else None
        # Whoever deletes a board has the last word, if no result depends on it.
        may_post = board is None or view.status not in (Status.CHALLENGE, Status.VOID)
        sent = await messenger.edit_or_post(channel.id, old_id, screen, _nonce(view, channel, board), may_post=may_post)
        if sent:
            self._note_shown(view, sent.message_id)
            is_new = sent.message_id != old_id
            if is_new:
                await self._boards.note_board(view, channel, sent.message_id, sent.token)
            return is_new
        if not may_post and messenger.refused is Refused.MESSAGE_GONE:
            return False
        if not may_outwait(job, messenger.refused) and await self._move(view, channel, screen, board):
            return True
        retry_board(job, messenger.refused, _patience(view, board, messenger.refused))
        return False

    async def _move(self, view: HostedView, old: Channel, screen: Screen, board: Post | None) -> bool:
        """A tournament's game goes on in the next place that takes its board."""
        service = self._client.service
        if view.tournament_id is None:
            return False
        tournament = await service.tournaments.read_without_entrants(view.tournament_id)
        for channel_id in await next_places(service, tournament, old.id):
            new = Channel(channel_id, tournament.guild_id)
            if sent := await Messenger(self._client).send(channel_id, screen, _nonce(view, new, board)):
                await service.relocating.move_game(view.id, old, new)
                self._note_shown(view, sent.message_id)
                await self._boards.note_board(view, new, sent.message_id)
                await self._boards.forget_posts(view.id, [board] if board and view.status.is_over else [])
                return True
        return False

    async def _tidy(self, state: BoardState) -> None:
        view = state.view
        if state.to_remove:
            messenger = await self._messenger(view)
            if any(post.is_board for post in state.to_remove):
                await self._mend_links(messenger, state)
            for post in state.to_remove:
                await messenger.remove(post.channel_id, post.message_id)
        await self._boards.forget_posts(view.id, state.to_forget)

    async def _mend_links(self, messenger: Messenger, state: BoardState) -> None:
        """The notices that stay must not link to the board that goes."""
        for post in await self._boards.posts(state.view.id):
            if post.news and post not in state.to_remove and (notice := await self._client.service.notices.of(post)):
                with speaking(notice.language):
                    await messenger.edit(post.channel_id, post.message_id, notice_screen(notice))

    async def _screen(self, view: HostedView, guild_id: int | None) -> Screen:
        with speaking(await self._client.service.account.shared_language(guild_id, view.seats[0].player_id)):
            return await shared_board(self._client, view)

    async def _messenger(self, view: HostedView) -> Messenger:
        return Messenger(self._client, await self._boards.tokens(view.id))

    def _note_shown(self, view: HostedView, message_id: int) -> bool:
        """True if this has covered a later state of the game, as when two players press at once."""
        if not view.kind.two_players:
            return False
        version_before, _ = self._shown.get(message_id, (0, None))
        self._shown[message_id] = view.version, view.public_state
        return version_before > view.version


def _nonce(view: HostedView, channel: Channel, replaced: Post | None) -> str:
    return nonce_of("board", view.id, channel.id, replaced and replaced.message_id)


def _patience(view: HostedView, board: Post | None, refused: Refused | None) -> Patience:
    if view.tournament_id and (board is None or refused is Refused.CHANNEL_GONE):
        return Patience.A_DAY  # Its players did not choose this place, and have no board to play on.
    if view.status is Status.FINISHED and refused is Refused.FORBIDDEN:
        return Patience.AN_HOUR
    return Patience.MINUTES
