"""Keeps track of a party's one public message, and of the notice that stands beside it."""

from functools import partial
from typing import NamedTuple

from cachetools import LRUCache

from bot.game.match.states import SeatNumber, Visibility
from bot.game.match.viewers import AUDIENCE
from bot.game.party.view import PartyView, party_view_for
from bot.service.core.events import SideEffect
from bot.service.core.store import Store
from bot.service.core.views import Channel
from bot.service.live.public_boards import PublicBoards
from bot.service.party.jobs import party_board_job
from db.live.posts import store_posts, store_token
from db.live.records import Post, ReplyToken

PARTIES_REMEMBERED = 5_000


class PartyState(NamedTuple):
    """What a job may know of a party."""

    view: PartyView  # For its audience.
    guild_id: int | None
    board: Post | None
    seats_in_channel: set[SeatNumber]  # The others came by a link.
    awaited: frozenset[SeatNumber]


class PartyMessages:
    def __init__(self, store: Store, boards: PublicBoards) -> None:
        self._store, self._boards = store, boards
        self._shown: LRUCache[int, int] = LRUCache(PARTIES_REMEMBERED)  # The version, by message.

    async def board(self, party_id: int) -> Post | None:
        return next((post for post in reversed(await self._boards.posts(party_id)) if post.is_board), None)

    async def state(self, party_id: int) -> PartyState | None:
        """None unless it is a party that a channel may see."""
        board, party = await self.board(party_id), await self._store.load_party(party_id)
        if party is None or Visibility.AUDIENCE not in party.visibility:
            return None
        in_channel = set(party.people) - set(party.invited)
        return PartyState(party_view_for(party, AUDIENCE), party.guild_id, board, in_channel, party.awaited)

    async def note(self, view: PartyView, channel: Channel, message_id: int, token: ReplyToken | None) -> None:
        """After that message has been made to show `view`. The party may have moved on meanwhile."""
        self.note_shown(view, message_id)
        post = Post(view.id, message_id, channel.id, True, guild_id=channel.guild_id)
        side_effects: list[SideEffect] = [partial(store_posts, new=[post])]
        if token:
            side_effects.append(partial(store_token, game_id=view.id, token=token))
        if party := await self._store.load_party(view.id):
            await self._store.save_side_effects([*side_effects, party_board_job(party, self._store.now())])

    def note_shown(self, view: PartyView, message_id: int) -> None:
        self._shown[message_id] = view.version

    def is_current(self, party: PartyView, board: Post) -> bool:
        return self._shown.get(board.message_id) == party.version

    async def note_notice(self, party: PartyView, channel_id: int, message_id: int, token: ReplyToken | None) -> None:
        post = Post(party.id, message_id, channel_id, False, progress=party.progress)
        writes: list[SideEffect] = [partial(store_posts, new=[post])]
        await self._store.save_side_effects(
            [*writes, partial(store_token, game_id=party.id, token=token)] if token else writes
        )

    async def stale(self, party: PartyView) -> list[Post]:
        posts, board = await self._boards.posts(party.id), await self.board(party.id)
        return [post for post in posts if post != board and (post.is_board or post.progress != party.progress)]
