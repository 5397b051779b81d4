"""What a tournament's organiser may do, and finding the tournament that is meant."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from datetime import tzinfo
from functools import partial
from typing import NamedTuple, cast

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.board.rules import Opponent
from bot.game.errors import IncorrectInput, NotNow, Refusal
from bot.game.parsing.time_text import When
from bot.game.parsing.zone_text import zone_named
from bot.game.tournaments import series
from bot.game.tournaments.delays import in_server_zone
from bot.game.tournaments.plan import Plan, moved, renamed, repeated
from bot.game.tournaments.repeating import Every
from bot.game.tournaments.tournament import Entrant, Stage, Tournament
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.store import Store
from bot.service.live.calls import Recipients, how_to_call
from bot.service.tournaments.jobs import advance_job, rescheduling, scheduling
from bot.service.tournaments.rows import changing_columns, entrant_from, new_row, tournament_from
from bot.service.tournaments.storing import (
    UNFINISHED,
    load,
    load_for_announcement,
    load_for_reader,
    load_without_entrants,
    opening,
    ratings_in,
    saving,
    without_the_banned,
)
from db.core.engine import wait_for_turn
from db.core.records import Job
from db.tournaments.entrants import read_entries
from db.tournaments.tournaments import (
    Row,
    delete_tournament,
    insert_tournament,
    latest_placed_in,
    lock_tournament,
    store_event,
    titles_of,
    tournaments_entered,
    tournaments_in,
    update_tournament,
)

MOST_AT_ONCE, RECENT_ONES = 5, 20
PLACINGS_LISTED = 10


class Changes(NamedTuple):
    name: str | None = None
    start: When | None = None
    repeat: Every | None = None
    stop_repeating: bool = False
    role_id: int | None = None
    close: bool = False


class Tournaments(UseCases):
    async def zone(self, guild_id: int) -> tzinfo:
        return zone_named((await self.store.servers.settings(guild_id)).timezone)

    async def read(self, tournament_id: int, only_player: int | None = None) -> Tournament:
        return await load(self.store, tournament_id, only_player)

    async def read_without_entrants(self, tournament_id: int) -> Tournament:
        return await load_without_entrants(self.store, tournament_id)

    async def read_for(self, tournament_id: int, reader_id: int | None, division: int = 0) -> Tournament:
        """With as many entrants as its standing needs."""
        return await load_for_reader(self.store, tournament_id, reader_id, division)

    async def read_for_announcement(self, tournament_id: int) -> Tournament:
        return await load_for_announcement(self.store, tournament_id)

    async def open_to(self, actor: Actor) -> list[Tournament]:
        """Without their entrants: the unfinished ones of the actor's server, and any others that they are in."""
        async with self.store.database.read() as connection:
            entered = map(tournament_from, await tournaments_entered(connection, actor.id, UNFINISHED))
            here = await _unfinished(connection, actor.guild_id) if actor.guild_id else []
        return list({each.id: each for each in (*here, *entered)}.values())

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

    async def with_boards_left(self, player_id: int) -> list[tuple[Tournament, Entrant]]:
        """The races and leagues that wait for the player, the first to end first."""
        async with self.store.database.read() as connection:
            entered = await tournaments_entered(connection, player_id, [Stage.RUNNING])
            entries = await _with_entries(connection, player_id, entered)
        now = self.store.now()
        waiting = [
            (tournament, entrant)
            for tournament, entrant in entries
            if not tournament.is_knockout and tournament.boards_left(entrant) and not tournament.is_past_deadline(now)
        ]
        return sorted(waiting, key=lambda entry: entry[0].plan.ends_at or now)

    async def placings(self, guild_id: int | None, player_id: int) -> list[tuple[Tournament, Entrant]]:
        """In the player's last races and leagues, newest first."""
        async with self.store.database.read() as connection:
            finished = await latest_placed_in(connection, player_id, guild_id, PLACINGS_LISTED)
            return await _with_entries(connection, player_id, finished)

    @use_case
    async def create(self, attempt: Attempt, guild_id: int, plan: Plan) -> Tournament:
        await self.computer.deal(plan.rules, Opponent.SOLO)  # Refuses a fleet that does not fit.
        tournament, now = Tournament(self.store.new_id(), guild_id, attempt.actor.channel_id, plan), self.store.now()
        async with attempt.write(scheduling(tournament, now)) as connection:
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
    async def edit(self, attempt: Attempt, guild_id: int, tournament_id: int, changes: Changes) -> Tournament:
        before, now = await self._in_server(guild_id, tournament_id), self.store.now()
        plan, zone = before.plan, (await self.store.servers.settings(guild_id)).timezone
        if changes.name is not None or changes.start is not None:
            before.check_open(now)
        if changes.name is not None:
            plan = renamed(plan, changes.name)
            _check_room([each for each in await self.listed(guild_id) if each.id != before.id], plan)
        if changes.start is not None:
            plan = moved(plan, changes.start, now, zone)
        if changes.repeat or changes.stop_repeating:
            plan = repeated(plan, changes.repeat, zone, changes.start)
        after = replace(before, plan=replace(plan, role_id=changes.role_id or plan.role_id))
        after = after.closed() if changes.close else after
        is_planned_anew = after.stage is Stage.OPEN and (changes.name is not None or changes.start is not None)
        return await self._save(attempt, before, after, scheduling(after, now) if is_planned_anew else ())

    @use_case
    async def resume(self, attempt: Attempt, guild_id: int, tournament_id: int) -> Tournament:
        """Opens the next edition of a series that has paused."""
        paused, now = await load(self.store, tournament_id), self.store.now()
        if paused.guild_id != guild_id:
            raise Refusal(Message("This server has no such tournament."))
        zone = (await self.store.servers.settings(guild_id)).timezone
        carried_on = in_server_zone(series.resumed(paused), zone, now)
        following = cast(Tournament, series.next_edition(carried_on, self.store.new_id, now))
        _check_room(await self.listed(guild_id), following.plan)
        await self.store.save_side_effects([*saving(paused, carried_on, now), *opening(following, now)])
        return following

    async def note_event(self, tournament_id: int, event_id: int | None) -> None:
        await self.store.save_side_effects([partial(store_event, tournament_id=tournament_id, event_id=event_id)])

    async def whom_to_call(self, tournament: Tournament) -> Recipients:
        """A knockout's first pairings are called by their games, and a league calls only those with boards left."""
        bracket = tournament.bracket
        playing = {seed for number in bracket.under_way() for seed in bracket.sides(number)} if bracket else set()
        entrants = [each for each in tournament.players if each.seed not in playing]
        if tournament.is_league:
            entrants = [each for each in entrants if tournament.boards_left(each)]
        return await how_to_call(self.store, [each.player_id for each in entrants if each.player_id])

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

    async def _save(
        self, attempt: Attempt, before: Tournament, after: Tournament, jobs: Sequence[Job] = ()
    ) -> Tournament:
        now = self.store.now()
        side_effects = [*saving(before, after, now), *jobs, advance_job(after.id, after.guild_id, now)]
        await self.store.save_side_effects(side_effects, attempt.actor.interaction_id)
        return after


async def jobs_after_a_ban(store: Store, guild_id: int) -> list[Job]:
    """Each of the server's tournaments looks again at who is in it."""
    async with store.database.read() as connection:
        return [advance_job(each.id, guild_id, store.now()) for each in await _unfinished(connection, guild_id)]


async def follow_server_zone(connection: AsyncConnection, guild_id: int, zone: str | None, now: int) -> list[Job]:
    """Moves each series that is on the server's clock, and returns the jobs to store with that."""
    jobs = []
    for seen in await _unfinished(connection, guild_id):
        if in_server_zone(seen, zone, now) is seen or (row := await lock_tournament(connection, seen.id)) is None:
            continue
        after = in_server_zone(tournament_from(row), zone, now)
        await update_tournament(connection, after.id, after.version, changing_columns(after))
        jobs += rescheduling(after, now)
    return jobs


async def _with_entries(
    connection: AsyncConnection, player_id: int, rows: Sequence[Row]
) -> list[tuple[Tournament, Entrant]]:
    if not rows:
        return []
    entries = await read_entries(connection, player_id, [row["id"] for row in rows])
    return [(tournament_from(row), entrant_from(entries[row["id"]])) for row in rows if row["id"] in entries]


async def _unfinished(connection: AsyncConnection, guild_id: int) -> list[Tournament]:
    return [tournament_from(row) for row in await tournaments_in(connection, guild_id, UNFINISHED, MOST_AT_ONCE)]


def _check_room(others: Collection[Tournament], plan: Plan) -> None:
    if any(other.plan.name.casefold() == plan.name.casefold() for other in others):
        raise IncorrectInput(Message("an unfinished tournament here already has that name."))
    if len(others) >= MOST_AT_ONCE:
        raise NotNow(
            Message("This server has as many unfinished tournaments as are allowed: {limit}.", limit=MOST_AT_ONCE)
        )
