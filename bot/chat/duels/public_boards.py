"""Keeps one current board in each channel where a public game is played, as far as Discord allows.

All of this is a courtesy. When it fails, the next command or press shows the right board.
"""

from typing import cast

import discord
from cachetools import LRUCache

from bot.chat.core.context import Interaction, ServingClient, actor_of
from bot.chat.core.messenger import Messenger
from bot.chat.core.screen import Screen
from bot.chat.play.present import shared_board
from bot.i18n.languages import speaking
from bot.service.core.hosted import (
    Channel,
    HostedView,
)
from bot.service.live.public_boards import on_show, tournament_channel
from db.core.records import Job
from db.live.records import Post

BOARDS_REMEMBERED = 5_000


class BoardKeeper:
    def __init__(self, client: ServingClient) -> None:
        self._client = client
        self._boards = client.service.boards
        # Most changes reach the board as the reply to a move. This spares those a second edit.
        # It is kept by message, since two new boards can be posted in another order than their moves were made.
        self._on_show: LRUCache[int, tuple[int, object]] = LRUCache(BOARDS_REMEMBERED)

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
            self._note_on_show(view, message_id)
            notified = next((n for n, seat in enumerate(view.seats) if mentioned and seat.player_id == mentioned), None)
            await self._boards.note_board(view, actor.channel, message_id, token, notified)
            return
        is_the_board = any(board.message_id == message_id for board in boards)
        was_overtaken = is_the_board and self._note_on_show(view, message_id)
        await self._boards.note_press(view, token, redraw=was_overtaken)

    async def update(self, job: Job) -> None:
        """The board's job: posts or redraws it, and removes what is stale."""
        if (state := await self._boards.state(int(job.key))) is None:
            return
        view = state.view
        post_in = job.payload.get("post_in") or tournament_channel(view)
        if not state.boards and post_in and not view.status.is_over:
            await self._post(view, Channel(post_in, job.guild_id))
        for board in state.boards:
            if view.kind.two_players and self._on_show.get(board.message_id, (0, None))[1] != on_show(view):
                await self._refresh(view, board)
        if state.to_remove:
            messenger = await self._messenger(view)
            for post in state.to_remove:
                await messenger.remove(post.channel_id, post.message_id)
        await self._boards.forget_posts(view.id, state.to_forget)

    async def _refresh(self, view: HostedView, board: Post) -> None:
        screen = await self._screen(view, board.guild_id)
        await (await self._messenger(view)).edit(board.channel_id, board.message_id, screen)
        self._note_on_show(view, board.message_id)

    async def _post(self, view: HostedView, channel: Channel) -> None:
        screen = await self._screen(view, channel.guild_id)
        if sent := await Messenger(self._client).send(channel.id, screen, nonce=f"b{view.id}"):
            self._note_on_show(view, sent.message_id)
            await self._boards.note_board(view, channel, sent.message_id)

    async def _screen(self, view: HostedView, guild_id: int | None) -> Screen:
        with speaking(await self._client.service.account.shared_language(guild_id, view.seats[0].player_id)):
            return await shared_board(self._client, view)

    async def _messenger(self, view: HostedView) -> Messenger:
        return Messenger(self._client, await self._boards.tokens(view.id))

    def _note_on_show(self, view: HostedView, message_id: int) -> bool:
        """True if this has covered a later state of the game, as when two players press at once."""
        if not view.kind.two_players:
            return False
        version_before, _ = self._on_show.get(message_id, (0, None))
        self._on_show[message_id] = view.version, on_show(view)
        return version_before > view.version
