"""What a player does: joining, leaving, playing their boards, and being forgotten."""

import secrets
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.errors import NotNow
from bot.game.match.kinds import RACE
from bot.game.match.states import Ending
from bot.game.parsing.time_text import FURTHEST_S
from bot.game.tournaments.plan import MOST_PLAYERS
from bot.game.tournaments.tournament import YOU_ARE_OUT, Entrant, Stage, Tournament
from bot.i18n.messages import Message
from bot.service.accounts.usage_marks import expiry_at
from bot.service.core.actor import Actor, Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.digests import digester
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedMatch
from bot.service.core.match_events import Ended, Event, PlayerForgotten
from bot.service.servers.bans import banned_among
from bot.service.standings.ratings import ratings_of, shown_rating
from bot.service.tournaments.jobs import advance_job, soon, standing_job
from bot.service.tournaments.pairing import Pairing
from bot.service.tournaments.roles import give_up_roles
from bot.service.tournaments.rows import entrant_from, tournament_from
from bot.service.tournaments.storing import load, lock
from db.accounts.players import store_players
from db.accounts.usage_marks import add_usage_mark, times_marked
from db.jobs.queue import store_jobs
from db.tournaments import entrants
from db.tournaments.tournaments import store_lowest_division, tournaments_of

IS_BANNED = Message("An admin has banned you from this server's tournaments.")


@dataclass(frozen=True, kw_only=True)
class Entries(UseCases):
    pairing: Pairing

    @use_case
    async def join(self, attempt: Attempt, tournament_id: int) -> Tournament:
        """Joining twice is joining once."""
        await self._enter(attempt.actor, tournament_id)
        return await load(self.store, tournament_id, attempt.actor.id)

    @use_case
    async def leave(self, attempt: Attempt, tournament_id: int) -> Tournament:
        actor, now = attempt.actor, self.store.now()
        async with attempt.write([standing_job(tournament_id, actor.guild_id, now)]) as connection:
            tournament = await lock(connection, tournament_id, actor.id)
            tournament.check_open(now)
            if not tournament.players:
                raise NotNow(Message("You are not in this tournament."))
            await entrants.delete_entrant(connection, tournament.players[0].id)
        return tournament

    @use_case
    async def quit(self, attempt: Attempt, tournament_id: int) -> Tournament:
        """Once it has begun. A game in hand is lost, or leaving would be a way to escape that."""
        actor, now = attempt.actor, self.store.now()
        tournament = await load(self.store, tournament_id)
        tournament.check_not_over(now)
        if (entrant := tournament.entrant_of(actor.id)) is None or not tournament.is_still_in(entrant):
            raise NotNow(Message("You are not in this tournament."))

        async def take_out(connection: AsyncConnection) -> None:
            """Under the lock and not the version, which the resignation raises in this same transaction."""
            (await lock(connection, tournament_id, actor.id)).check_not_over(now)
            await entrants.take_out(connection, entrant.id)

        jobs = [job(tournament_id, tournament.guild_id, now) for job in (advance_job, standing_job)]
        games = [await attempt.own(seat.game_id) for seat in attempt.profile.live]
        own = [game for game in games if game.match.tournament_id == tournament_id]
        if resigned := [(match, match.concede(seat, Ending.RESIGNED, now)) for match, seat in own]:
            await attempt.save(*resigned, also=[take_out, *jobs])
        else:
            await self.store.save_side_effects([take_out, *jobs], actor.interaction_id)
        return tournament.without({actor.id})

    @use_case
    async def play(self, attempt: Attempt, tournament_id: int) -> Snapshot | None:
        """The actor's board in hand, or else their next. None once they have played all."""
        race, entrant = await self._racer(attempt.actor, tournament_id)
        if entrant.game_id:
            match = await attempt.find(entrant.game_id)
            return await attempt.save((match, attempt.brought_here(match)))
        if entrant.card.played >= race.plan.boards:
            return None
        game_id = self.store.new_id()

        async def claim(connection: AsyncConnection) -> None:
            (await lock(connection, race.id, attempt.actor.id)).check_not_over(self.store.now())
            await entrants.claim_board(connection, entrant.id, entrant.card.played, game_id)

        return await self.pairing.solo(attempt, game_id, race, [claim])

    async def _racer(self, actor: Actor, tournament_id: int) -> tuple[Tournament, Entrant]:
        race = await load(self.store, tournament_id, actor.id)
        race.check_not_over(self.store.now())
        if race.stage is not Stage.RUNNING or race.is_knockout:
            raise NotNow(Message("This tournament has not begun."))
        if not race.entrants:
            await self._enter(actor, tournament_id)
            race = await load(self.store, tournament_id, actor.id)
        if await self.store.servers.is_banned(race.guild_id, actor.id):
            raise NotNow(IS_BANNED)
        if not race.players:
            raise NotNow(YOU_ARE_OUT)
        return race, race.players[0]

    async def _enter(self, actor: Actor, tournament_id: int) -> None:
        now = self.store.now()
        async with self.store.writing([standing_job(tournament_id, actor.guild_id, now)]) as connection:
            await store_players(connection, [actor.person])
            tournament = await lock(connection, tournament_id, actor.id)
            if not tournament.players:
                tournament.check_may_join(now)
            if await banned_among(connection, tournament.guild_id, [actor.id]):
                raise NotNow(IS_BANNED)
            if tournament.players:
                return
            digest = await digester(connection)
            if tournament.entrants or await times_marked(connection, digest(*_raced(tournament.id, actor.id))):
                raise NotNow(YOU_ARE_OUT)
            most = MOST_PLAYERS[tournament.plan.format]
            if await entrants.count_players(connection, tournament_id) >= most:
                raise NotNow(Message("This tournament has as many players as are allowed: {limit}.", limit=most))
            entrant_id = self.store.new_id()
            await entrants.insert_entrants(connection, tournament_id, [{"id": entrant_id, "player_id": actor.id}])
            if tournament.is_league and tournament.stage is Stage.RUNNING:
                await _give_a_division(connection, tournament, entrant_id, actor.id)


async def _give_a_division(connection: AsyncConnection, locked: Tournament, entrant_id: int, player_id: int) -> None:
    rating = shown_rating((await ratings_of(connection, locked.guild_id, [player_id]))[player_id])
    league = replace(locked, entrants=tuple(map(entrant_from, await entrants.read_entrants(connection, locked.id))))
    divisions = league.divisions_with(entrant_id, rating)
    await entrants.update_entrants(connection, [{"key": entrant_id, "rating": rating}])
    await entrants.update_entrants(connection, [{"key": key, "division": each} for key, each in divisions.items()])
    await store_lowest_division(connection, league.id, max(league.divisions, *divisions.values()))


def follow_entrants(event: Event) -> Iterator[SideEffect]:
    if isinstance(event, PlayerForgotten):
        yield partial(_withdraw_everywhere, event.player_id, event.at)
        yield partial(give_up_roles, event.player_id, event.at)
    elif isinstance(event, Ended) and event.match.kind is RACE and event.match.tournament_id:
        yield partial(_score, event.match, event.match.tournament_id, event.at)
        yield standing_job(event.match.tournament_id, event.match.guild_id, event.at)
        yield advance_job(event.match.tournament_id, event.match.guild_id, soon(event.at))  # It may have been the last.


async def _score(board: HostedMatch, tournament_id: int, at: int, connection: AsyncConnection) -> None:
    race = await lock(connection, tournament_id, board.seats[0].player_id or 0)
    if board.ending is Ending.BY_ADMIN:
        await entrants.release_board(connection, tournament_id, board.id)
        return
    counts = board.ending is Ending.SUNK and race.stage is Stage.RUNNING and not race.is_past_deadline(at)
    guesses = board.game.charts[0].fired.bit_count() if counts else None
    await entrants.close_board(connection, tournament_id, board.id, guesses, at)


async def _withdraw_everywhere(player_id: int, now: int, connection: AsyncConnection) -> None:
    """Only the database knows which jobs these are. The job that erases the player wakes the scheduler for them."""
    jobs = []
    for tournament in map(tournament_from, await tournaments_of(connection, player_id)):
        (entrant,) = (await lock(connection, tournament.id, player_id)).entrants
        jobs += [job(tournament.id, tournament.guild_id, now) for job in (advance_job, standing_job)]
        if tournament.stage is Stage.OPEN:
            await entrants.delete_entrant(connection, entrant.id)
        could_rejoin = tournament.stage is Stage.OPEN or (
            tournament.stage is Stage.RUNNING and not tournament.is_knockout
        )
        if could_rejoin and (entrant.is_out or tournament.stage is Stage.RUNNING):
            # Or a bad start, or being dropped, could be wiped out by being forgotten and joining again.
            ends_at = tournament.plan.ends_at or now + 2 * FURTHEST_S
            digest = await digester(connection, writing=True)
            await add_usage_mark(connection, digest(*_raced(tournament.id, player_id)), ends_at)
            jobs.append(expiry_at(ends_at))
    await store_jobs(connection, [job._replace(serial=secrets.randbits(62)) for job in jobs])


def _raced(tournament_id: int, player_id: int) -> tuple[object, ...]:
    return "race", tournament_id, player_id
