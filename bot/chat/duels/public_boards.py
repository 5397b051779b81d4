"""Keeps one current board in the channel for each public game, as far as Discord allows.

All of this is a courtesy. When it fails, the next command or press shows the right board.
"""

from typing import cast

import discord
from cachetools import LRUCache

from bot.chat.core.context import Interaction, ServingClient, actor_of
from bot.chat.core.messenger import Messenger
from bot.chat.core.screen import Screen
from bot.chat.play.present import shared_board
from bot.game.match.view import MatchView
from bot.i18n.languages import speaking
from bot.service.live.public_boards import on_show, tournament_channel
from db.core.records import Job

BOARDS_REMEMBERED = 5_000


class BoardKeeper:
    def __init__(self, client: ServingClient) -> None:
        self._client = client
        self._boards = client.service.boards
        # Most changes reach the board as the reply to a move. This spares those a second edit.
        # It is kept by message, since two new boards can be posted in another order than their moves were made.
        self._on_show: LRUCache[int, tuple[int, object]] = LRUCache(BOARDS_REMEMBERED)

    async def shown(
        self, interaction: discord.Interaction, view: MatchView, message_id: int, mentioned: int | None = None
    ) -> None:
        """After a reply has put a game's public board into that message. A new one replaces the one before."""
        actor = actor_of(cast(Interaction, interaction))
        pressed = interaction.message is not None and interaction.message.id == message_id
        token = actor.token and actor.token._replace(message_id=message_id, pressed=pressed)
        awaits_first_board = view.kind.two_players and view.message is None
        if awaits_first_board or not pressed:
            self._note_on_show(view, message_id)
            notified = next((n for n, seat in enumerate(view.seats) if mentioned and seat.player_id == mentioned), None)
            await self._boards.note_board(view, (actor.channel_id, message_id), actor.guild_id, token, notified)
            return
        is_the_board = view.message is not None and view.message[1] == message_id
        was_overtaken = is_the_board and self._note_on_show(view, message_id)
        await self._boards.note_press(view, token, redraw=was_overtaken)

    async def update(self, job: Job) -> None:
        """The board's job: posts or redraws it, and removes what is stale."""
        if (state := await self._boards.state(int(job.key))) is None:
            return
        view = state.view
        post_in = job.payload.get("post_in") or tournament_channel(view)
        if view.message is None and post_in and not view.status.is_over:
            await self._post(view, post_in, job.guild_id)
        elif view.message and self._on_show.get(view.message[1], (0, None))[1] != on_show(view):
            await self._refresh(view)
        if state.stale:
            messenger = await self._messenger(view)
            for post in state.stale:
                await messenger.remove(post.channel_id, post.message_id)
        await self._boards.forget_posts(view.id, state.posts if view.status.is_over else state.stale)

    async def _refresh(self, view: MatchView) -> None:
        if view.message:
            await (await self._messenger(view)).edit(*view.message, await self._screen(view))
            self._note_on_show(view, view.message[1])

    async def _post(self, view: MatchView, channel_id: int, guild_id: int | None) -> None:
        if sent := await Messenger(self._client).send(channel_id, await self._screen(view), nonce=f"b{view.id}"):
            self._note_on_show(view, sent.message_id)
            await self._boards.note_board(view, (channel_id, sent.message_id), guild_id)

    async def _screen(self, view: MatchView) -> Screen:
        guild_id = view.message_guild_id or view.guild_id
        with speaking(await self._client.service.account.shared_language(guild_id, view.seats[0].player_id)):
            return await shared_board(self._client, view)

    async def _messenger(self, view: MatchView) -> Messenger:
        return Messenger(self._client, await self._boards.tokens(view.id))

    def _note_on_show(self, view: MatchView, message_id: int) -> bool:
        """True if this has covered a later state of the game, as when two players press at once."""
        if not view.kind.two_players:
            return False
        version_before, _ = self._on_show.get(message_id, (0, None))
        self._on_show[message_id] = view.version, on_show(view)
        return version_before > view.version
