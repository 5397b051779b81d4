"""Loads and saves tournaments."""

from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import Refusal
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.messages import Message
from bot.service.core.events import SideEffect
from bot.service.core.store import Store
from bot.service.standings.ratings import ratings_of, shown_rating
from bot.service.tournaments.jobs import (
    ON_TIME_WITHIN_S,
    announcement_job,
    event_job,
    scheduling,
    standing_job,
    starting,
)
from bot.service.tournaments.roles import pass_role_on
from bot.service.tournaments.rows import changing_columns, entrant_columns, new_row, tournament_from
from bot.service.training.achievements import award_title
from db.tournaments.entrants import insert_entrants, read_entrants, update_entrants
from db.tournaments.tournaments import Row, insert_tournament, lock_tournament, read_tournament, update_tournament

UNFINISHED = (Stage.OPEN, Stage.RUNNING)


class NoTournament(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("That tournament no longer exists."))


async def load(store: Store, tournament_id: int, only_player: int | None = None) -> Tournament:
    """`only_player` leaves out every other entrant, of whom there may be a thousand."""
    async with store.database.snapshot() as connection:
        row = await _existing(connection, tournament_id)
        return tournament_from(row, await read_entrants(connection, tournament_id, player_id=only_player))


async def load_without_entrants(store: Store, tournament_id: int) -> Tournament:
    async with store.database.snapshot() as connection:
        return tournament_from(await _existing(connection, tournament_id), [])


async def load_for_announcement(store: Store, tournament_id: int) -> Tournament:
    """Of a league, only its divisions' winners."""
    async with store.database.snapshot() as connection:
        row = await _existing(connection, tournament_id)
        only_place = 1 if row["divisions"] else None
        return tournament_from(row, await read_entrants(connection, tournament_id, place=only_place))


async def load_for_reader(store: Store, tournament_id: int, reader_id: int | None, division: int = 0) -> Tournament:
    """Of a league that has begun, only the champion, the reader's division, and the one to show."""
    async with store.database.snapshot() as connection:
        row = await _existing(connection, tournament_id)
        if not row["divisions"]:
            return tournament_from(row, await read_entrants(connection, tournament_id))
        own = await read_entrants(connection, tournament_id, player_id=reader_id) if reader_id else []
        champion = await read_entrants(connection, tournament_id, id=row["champion_id"]) if row["champion_id"] else []
        shown = tournament_from(row, own).division_to_show(reader_id, division)
        divisions = {shown, *(each["division"] for each in own if each["division"])}
        members = [
            each for number in divisions for each in await read_entrants(connection, tournament_id, division=number)
        ]
        return tournament_from(row, {each["id"]: each for each in (*members, *own, *champion)}.values())


async def lock(connection: AsyncConnection, tournament_id: int, player_id: int) -> Tournament:
    """With that player as its only entrant, if they are one."""
    if (row := await lock_tournament(connection, tournament_id)) is None:
        raise NoTournament
    return tournament_from(row, await read_entrants(connection, tournament_id, player_id=player_id))


def saving(before: Tournament, after: Tournament, now: int) -> list[SideEffect]:
    """All that one transaction must store. It raises Conflict if the tournament has changed since `before`."""
    side_effects: list[SideEffect] = [partial(_write, before, after), standing_job(after.id, after.guild_id, now)]
    if after.stage is before.stage:
        return side_effects
    side_effects += starting(after, now) if after.stage is Stage.RUNNING else [announcement_job(after, now)]
    planned_at = before.plan.starts_at or now
    starts_early_or_late = after.stage is Stage.RUNNING and abs(now - planned_at) > ON_TIME_WITHIN_S
    if starts_early_or_late or (after.event_id and after.stage.is_over):
        side_effects.append(event_job(after, now))
    if after.champion and (champion_id := after.champion.player_id):
        side_effects += award_title(champion_id, after.plan.rules, now)
        if after.plan.role_id:
            side_effects.append(partial(pass_role_on, after.guild_id, after.plan.role_id, champion_id, now))
    return side_effects


def opening(tournament: Tournament, now: int) -> list[SideEffect]:
    """All that stores the next edition of a series."""
    rows = [{"id": each.id, "player_id": each.player_id, **entrant_columns(each)} for each in tournament.entrants]
    insert = partial(insert_tournament, row=new_row(tournament))
    return [insert, partial(insert_entrants, tournament_id=tournament.id, rows=rows), *scheduling(tournament, now)]


async def _existing(connection: AsyncConnection, tournament_id: int) -> Row:
    if (row := await read_tournament(connection, tournament_id)) is None:
        raise NoTournament
    return row


async def _write(before: Tournament, after: Tournament, connection: AsyncConnection) -> None:
    await update_tournament(connection, after.id, before.version, changing_columns(after))
    changed = [new for old, new in zip(before.entrants, after.entrants, strict=True) if new is not old and new != old]
    await update_entrants(connection, [{"key": each.id, **entrant_columns(each)} for each in changed])


async def without_the_banned(store: Store, tournament: Tournament) -> Tournament:
    if tournament.stage.is_over:
        return tournament
    return tournament.without(await store.servers.banned_among(tournament.guild_id, _player_ids(tournament)))


async def ratings_in(store: Store, tournament: Tournament) -> dict[int, int]:
    async with store.database.read() as connection:
        ratings = await ratings_of(connection, tournament.guild_id, _player_ids(tournament))
    return {player_id: shown_rating(rating) for player_id, rating in ratings.items()}


def _player_ids(tournament: Tournament) -> list[int]:
    return [entrant.player_id for entrant in tournament.players if entrant.player_id]
