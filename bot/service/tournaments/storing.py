"""Loads and saves tournaments."""

from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import Refusal
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.messages import Message
from bot.service.core.events import Consequence
from bot.service.core.store import Store
from bot.service.standings.ratings import ratings_of, shown_rating
from bot.service.tournaments.jobs import announcement_job, standing_job
from bot.service.tournaments.rows import changing_columns, tournament_from
from bot.service.training.achievements import award_title
from db.tournaments.entrants import read_entrants, update_entrant
from db.tournaments.tournaments import lock_tournament, read_tournament, update_tournament

UNFINISHED = (Stage.OPEN, Stage.RUNNING)


class NoTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("That tournament no longer exists."))


async def load(store: Store, tournament_id: int, only_player: int | None = None) -> Tournament:
    """`only_player` leaves out every other entrant, of whom a race may have a thousand."""
    async with store.database.snapshot() as connection:
        if (row := await read_tournament(connection, tournament_id)) is None:
            raise NoTournament
        return tournament_from(row, await read_entrants(connection, tournament_id, only_player))


async def lock(connection: AsyncConnection, tournament_id: int, player_id: int) -> Tournament:
    """With that player as its only entrant, if they are one."""
    if (row := await lock_tournament(connection, tournament_id)) is None:
        raise NoTournament
    return tournament_from(row, await read_entrants(connection, tournament_id, player_id))


async def without_the_banned(store: Store, tournament: Tournament) -> Tournament:
    if tournament.stage.is_over:
        return tournament
    return tournament.without(await store.servers.banned_among(tournament.guild_id, _player_ids(tournament)))


async def ratings_in(store: Store, tournament: Tournament) -> dict[int, int]:
    async with store.database.read() as connection:
        ratings = await ratings_of(connection, tournament.guild_id, _player_ids(tournament))
    return {player_id: shown_rating(rating) for player_id, rating in ratings.items()}


def saving(before: Tournament, after: Tournament, now: int) -> list[Consequence]:
    """All that one transaction must store. It raises Conflict if the tournament has changed since `before`."""
    consequences: list[Consequence] = [partial(_write, before, after), standing_job(after.id, after.guild_id, now)]
    begins_with_mentions = after.stage is Stage.RUNNING and not after.is_race
    if after.stage is not before.stage and not begins_with_mentions:
        consequences.append(announcement_job(after, now))
    if after.champion and after.champion.player_id:
        consequences += award_title(after.champion.player_id, after.plan.rules, now)
    return consequences


async def _write(before: Tournament, after: Tournament, connection: AsyncConnection) -> None:
    await update_tournament(connection, after.id, before.version, changing_columns(after))
    for old, new in zip(before.entrants, after.entrants, strict=True):
        if new != old:
            await update_entrant(connection, new.id, is_out=new.is_out, seed=new.seed)


def _player_ids(tournament: Tournament) -> list[int]:
    return [entrant.player_id for entrant in tournament.players if entrant.player_id]
