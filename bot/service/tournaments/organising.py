"""What a tournament's organiser may do, and finding the tournament that is meant."""

from collections.abc import Collection
from dataclasses import replace
from datetime import tzinfo

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.board.rules import Opponent
from bot.game.errors import IncorrectInput, NotNow, Refusal
from bot.game.parsing.zone_text import zone_named
from bot.game.tournaments.plan import Plan
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.messages import Message
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.store import Store
from bot.service.tournaments.jobs import advance_job, standing_job
from bot.service.tournaments.rows import new_row, tournament_from
from bot.service.tournaments.storing import UNFINISHED, load, ratings_in, saving, without_the_banned
from db.core.engine import wait_for_turn
from db.core.records import Job
from db.tournaments.tournaments import delete_tournament, insert_tournament, titles_of, tournaments_in

MOST_AT_ONCE, RECENT_ONES = 5, 20


class Tournaments(UseCases):
    async def zone(self, guild_id: int) -> tzinfo:
        return zone_named((await self.store.servers.settings(guild_id)).timezone)

    async def read(self, tournament_id: int, only_player: int | None = None) -> Tournament:
        return await load(self.store, tournament_id, only_player)

    async def listed(self, guild_id: int, *, with_past: bool = False) -> list[Tournament]:
        """Without their entrants. The unfinished come first, and of each sort the newest."""
        async with self.store.database.read() as connection:
            found = await _unfinished(connection, guild_id)
            if with_past:
                past = [stage for stage in Stage if stage.is_over]
                found += map(tournament_from, await tournaments_in(connection, guild_id, past, RECENT_ONES))
        return found

    async def titles(self, guild_id: int | None, player_id: int) -> list[str]:
        async with self.store.database.read() as connection:
            return list(await titles_of(connection, guild_id, player_id))

    @use_case
    async def create(self, attempt: Attempt, guild_id: int, plan: Plan) -> Tournament:
        await self.computer.deal(plan.rules, Opponent.SOLO)  # Refuses a fleet that does not fit.
        tournament, now = Tournament(self.store.new_id(), guild_id, attempt.actor.channel_id, plan), self.store.now()
        jobs = [standing_job(tournament.id, guild_id, now)]
        if tournament.due_at:
            jobs.append(advance_job(tournament.id, guild_id, tournament.due_at))
        async with attempt.write(jobs) as connection:
            await wait_for_turn(connection, f"tournaments of {guild_id}")
            _check_room(await _unfinished(connection, guild_id), plan)
            await insert_tournament(connection, new_row(tournament))
        return tournament

    async def discard(self, tournament_id: int) -> None:
        """For one whose message could not be posted."""
        async with self.store.database.write() as connection:
            await delete_tournament(connection, tournament_id)

    @use_case
    async def start(self, attempt: Attempt, guild_id: int, tournament_id: int) -> Tournament:
        before = await self._in_server(guild_id, tournament_id)
        field = await without_the_banned(self.store, before)
        return await self._save(attempt, before, field.started(await ratings_in(self.store, field), self.store.now()))

    @use_case
    async def cancel(self, attempt: Attempt, guild_id: int, tournament_id: int) -> Tournament:
        before = await self._in_server(guild_id, tournament_id)
        return await self._save(attempt, before, replace(before, stage=Stage.CANCELLED))

    @use_case
    async def drop(self, attempt: Attempt, guild_id: int, tournament_id: int, player_id: int) -> Tournament:
        before = await self._in_server(guild_id, tournament_id)
        if (entrant := before.entrant_of(player_id)) is None or entrant.is_out:
            raise NotNow(Message("That player is not in this tournament."))
        return await self._save(attempt, before, before.without({player_id}))

    async def _in_server(self, guild_id: int, tournament_id: int) -> Tournament:
        tournament = await load(self.store, tournament_id)
        if tournament.guild_id != guild_id:
            raise Refusal(Message("This server has no such tournament."))
        tournament.check_not_over(self.store.now())
        return tournament

    async def _save(self, attempt: Attempt, before: Tournament, after: Tournament) -> Tournament:
        now = self.store.now()
        consequences = [*saving(before, after, now), advance_job(after.id, after.guild_id, now)]
        await self.store.save_consequences(consequences, attempt.actor.interaction_id)
        return after


async def jobs_after_a_ban(store: Store, guild_id: int) -> list[Job]:
    """Each of the server's tournaments looks again at who is in it."""
    async with store.database.read() as connection:
        return [advance_job(each.id, guild_id, store.now()) for each in await _unfinished(connection, guild_id)]


async def _unfinished(connection: AsyncConnection, guild_id: int) -> list[Tournament]:
    return [tournament_from(row) for row in await tournaments_in(connection, guild_id, UNFINISHED, MOST_AT_ONCE)]


def _check_room(others: Collection[Tournament], plan: Plan) -> None:
    if any(other.plan.name.casefold() == plan.name.casefold() for other in others):
        raise IncorrectInput(Message("an unfinished tournament here already has that name."))
    if len(others) >= MOST_AT_ONCE:
        raise NotNow(
            Message("This server has as many unfinished tournaments as are allowed: {limit}.", limit=MOST_AT_ONCE)
        )
