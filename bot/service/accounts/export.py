"""A person's finished games, a few at a time, as that person may see them."""

import asyncio
from collections.abc import AsyncGenerator
from typing import NamedTuple

from bot.game.match.view import History, history_of
from bot.game.match.viewers import Viewer
from bot.game.party.view import PartyView, party_view_for
from bot.service.core.hosted import HostedGame, HostedParty
from bot.service.core.store import Store
from bot.service.live.onlookers import others_can_still_play
from db.play.history import finished_before
from db.play.records import Bookmark

GAMES_AT_ONCE = 5  # The event loop waits while their rows are turned into games.
LISTED_AT_ONCE = 200


class Exported(NamedTuple):
    game: History | PartyView
    bookmark: Bookmark  # From which to go on after this game.
    is_sealed: bool = False  # Others can still play its board, so it comes without shots and ships.


class Export:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._turn = asyncio.Lock()  # However many export at once, they hold up the others no more than one does.

    async def games(self, player_id: int, after: Bookmark | None = None) -> AsyncGenerator[Exported]:
        """Newest first."""
        while listed := await finished_before(self._store.database, player_id, after, LISTED_AT_ONCE):
            for first in range(0, len(listed), GAMES_AT_ONCE):
                some = listed[first : first + GAMES_AT_ONCE]
                async with self._turn:
                    games = await asyncio.gather(*(self._store.load_any(each.game_id) for each in some))
                for bookmark, game in zip(some, games, strict=True):
                    if game and any(seat.player_id == player_id for seat in game.seats):  # Unless just erased.
                        yield await self._as_seen_by(player_id, game, bookmark)
            after = listed[-1]

    async def _as_seen_by(self, player_id: int, game: HostedGame, bookmark: Bookmark) -> Exported:
        if isinstance(game, HostedParty):
            return Exported(party_view_for(game, Viewer(player_id)), bookmark)
        history = history_of(game, game.seat_of(player_id), self._store.now())
        if await others_can_still_play(self._store, game):
            return Exported(History(history.view.without_hidden_ships(), ()), bookmark, is_sealed=True)
        return Exported(history, bookmark)
