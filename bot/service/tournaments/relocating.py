"""Records that a tournament, or one of its games, has had to go on in another channel."""

from dataclasses import replace

from bot.service.core.conflicts import retry_on_conflict
from bot.service.core.events import SideEffect
from bot.service.core.store import Store
from bot.service.core.views import Channel
from bot.service.tournaments.storing import load, saving
from db.tournaments.tournaments import store_message


class Relocating:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def move_standing(self, tournament_id: int, channel_id: int, message_id: int) -> None:
        """A tournament is held wherever its standing is."""
        async with self._store.database.write() as connection:
            await store_message(connection, tournament_id, channel_id, message_id)

    async def move_game(self, game_id: int, old: Channel, new: Channel) -> None:
        """Its players' typed commands reach it there, and the rest of their series is played there."""

        async def attempt() -> None:
            if (match := await self._store.load(game_id)) is None or match.status.is_over or not match.tournament_id:
                return
            presences = (each._replace(channel=new) if each.channel_id == old.id else each for each in match.presences)
            series = await self._series_moved(match.tournament_id, game_id, old, new)
            await self._store.save([(match, replace(match, presences=tuple(presences)))], also=series)

        await retry_on_conflict("Moving a tournament's game", attempt)

    async def _series_moved(self, tournament_id: int, game_id: int, old: Channel, new: Channel) -> list[SideEffect]:
        before = await load(self._store, tournament_id)
        if (bracket := before.bracket) is None:
            return []
        for number, series in bracket.series.items():
            if series.game_id == game_id and series.channel_id == old.id:
                after = replace(before, bracket=bracket.with_series(number, channel_id=new.id))
                return saving(before, after, self._store.now())
        return []
