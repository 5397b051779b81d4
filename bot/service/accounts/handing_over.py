"""A guest who signs in brings everything along, and their games against that account lose their result."""

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.match.states import Ending, Status
from bot.service.core.digests import digester, lobby_digest
from bot.service.core.hosted import HostedMatch
from bot.service.core.store import Store
from bot.service.standings.scoring import additions_of
from db.accounts.belongings import hand_over
from db.accounts.guests import annul, duels_between, has_lost_since, lock_guest
from db.accounts.merging import Identity
from db.accounts.players import outdate_games
from db.standings.results import take_from_totals
from db.standings.seasons import season_before

SeasonOfMatch = tuple[HostedMatch, int | None]


async def end_games_against_oneself(store: Store, guest_id: int, player_id: int) -> list[SeasonOfMatch]:
    """Returns those that have a result already, each with the season that it counted in."""

    def call_off(match: HostedMatch) -> HostedMatch:
        return match if match.status.is_over else match.end(Ending.SAME_PLAYER, None, store.now())

    finished = []
    for game_id in await duels_between(store.database, guest_id, player_id):
        await store.revise(game_id, call_off, by=player_id)
        match = await store.load(game_id)
        if match and match.ended_at and match.status is Status.FINISHED:
            season = match.guild_id and await season_before(store.database, match.guild_id, match.ended_at + 1)
            finished.append((match, season))
    return finished


async def merge_guest(
    connection: AsyncConnection, guest_id: int, player_id: int, against_oneself: list[SeasonOfMatch]
) -> None:
    if await lock_guest(connection, guest_id) is None:
        return
    for match, season in against_oneself:
        if await annul(connection, match.id, [guest_id, player_id], Ending.SAME_PLAYER):
            for addition in additions_of(match, season, {guest_id}, again=False):
                result = addition.result
                is_in_streak = result.won and not await has_lost_since(connection, result.player_id, result.at)
                await take_from_totals(connection, addition._replace(extends_streak=is_in_streak))
    await outdate_games(connection, guest_id)
    await hand_over(connection, await _identity(connection, guest_id), await _identity(connection, player_id))


async def _identity(connection: AsyncConnection, player_id: int) -> Identity:
    digest = await digester(connection, writing=True)
    in_the_lobby = await lobby_digest(connection, player_id)
    return Identity(player_id, in_the_lobby, lambda guild_id: digest("ban", guild_id, player_id))
