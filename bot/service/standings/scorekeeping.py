"""Counts each finished match in the standings, in the transaction of the move that ends it."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match.states import PlayerKind
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch
from bot.service.core.match_events import Ended, Event
from bot.service.servers.bans import banned_among
from bot.service.standings.ratings import rate
from bot.service.standings.scoring import additions_of, counts_in_standings
from db.standings.results import add_to_totals, current_seasons


def keep_score(event: Event) -> Iterator[SideEffect]:
    if isinstance(event, Ended) and counts_in_standings(event.match):
        yield partial(count_in_server, event.match)
        if event.match.kind.rated:
            yield partial(rate, event.match)


async def count_in_server(match: HostedMatch, connection: AsyncConnection, *, again: bool = False) -> None:
    """With `again`, it has been counted in another server."""
    season, banned = None, set[int]()
    if match.guild_id is not None:
        season = (await current_seasons(connection, {match.guild_id}))[match.guild_id]
        player_ids = (seat.player_id for seat in match.seats if seat.player_id)
        banned = await banned_among(connection, match.guild_id, player_ids)
        banned |= {seat.person.id for seat in match.seats if seat.person and seat.person.kind is PlayerKind.GUEST}
    await add_to_totals(connection, additions_of(match, season, banned, again))
