"""What a server's admins may do. Each use case reaches that one server only."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

from bot.game.errors import NotNow
from bot.game.match.states import Ending, Status
from bot.game.party import rounds
from bot.i18n.messages import Message
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.hosted import HostedMatch
from bot.service.daily.recap_times import latest_day_due, next_recap_at
from bot.service.daily.recaps import RECAP
from bot.service.party.moves import PartyMoves
from bot.service.servers import bans
from bot.service.servers.seasons import season_jobs
from bot.service.servers.settings import ServerSettings
from bot.service.tournaments.organising import follow_server_zone, jobs_after_a_ban
from db.core.records import Job
from db.lobby.offers import delete_offers
from db.play.games import unfinished_games
from db.servers.settings import store_settings
from db.standings.rankings import current_season
from db.standings.seasons import remove_from_season, start_season


@dataclass(frozen=True, kw_only=True)
class Admin(UseCases):
    party_moves: PartyMoves

    async def set_up(self, guild_id: int, changes: Mapping[str, Any]) -> tuple[ServerSettings, int | None]:
        """`changes` are fields of the settings. Returns them all, and when the next recap is due."""
        before, now = await self.store.servers.reload(guild_id), self.store.now()
        after = before._replace(**changes)
        if after != before:
            jobs = [*_recap_jobs(guild_id, before, after, now), *season_jobs(guild_id, before, after, now)]
            async with self.store.writing(jobs) as connection:
                await store_settings(connection, guild_id, changes)
                if after.timezone != before.timezone:
                    jobs += await follow_server_zone(connection, guild_id, after.timezone, now)
                if not after.lobby:
                    await delete_offers(connection, guild_id=guild_id)
            after = await self.store.servers.reload(guild_id)
        return after, next_recap_at(after, now)

    @use_case
    async def new_season(self, attempt: Attempt, guild_id: int, ending: int) -> int:
        """`ending` is the season that the admin was asked about, so that confirming twice starts one."""
        if await current_season(self.store.database, guild_id) != ending:
            raise NotNow(Message("Season {season} has already ended.", season=ending))
        async with attempt.write() as connection:
            await start_season(connection, guild_id, ending + 1, self.store.now())
        return ending + 1

    @use_case
    async def remove(self, attempt: Attempt, guild_id: int, player_id: int) -> bool:
        async with attempt.write() as connection:
            return await remove_from_season(connection, guild_id, player_id)

    @use_case
    async def ban(self, attempt: Attempt, guild_id: int, player_id: int) -> bool:
        """False if the player was banned already."""
        async with attempt.write(await jobs_after_a_ban(self.store, guild_id)) as connection:
            return await bans.ban(connection, guild_id, player_id, self.store.now())

    @use_case
    async def unban(self, attempt: Attempt, guild_id: int, player_id: int) -> bool:
        """False if the player was not banned."""
        async with attempt.write() as connection:
            return await bans.unban(connection, guild_id, player_id)

    @use_case
    async def end_games(self, attempt: Attempt, guild_id: int, player_id: int) -> list[int]:
        """Ends the player's games and challenges that began in this server, and returns their ids."""
        matches = [await attempt.find(game_id) for game_id in await unfinished_games(self.store.database, player_id)]
        ending = [match for match in matches if match.guild_id == guild_id and not match.status.is_over]
        if any(_has_a_stake(attempt.actor.id, match) for match in ending):
            raise NotNow(Message("You are playing in one of those games, so another admin must end it."))
        if ending:
            revisions = [(match, match.end(Ending.BY_ADMIN, None, self.store.now())) for match in ending]
            await self.store.save(revisions, interaction_id=attempt.actor.interaction_id)
        return [*(match.id for match in ending), *await self._take_out_of_parties(guild_id, player_id)]

    async def _take_out_of_parties(self, guild_id: int, player_id: int) -> list[int]:
        """Those go on for the others."""
        moves, party_ids = self.party_moves, []
        for party_id in await unfinished_games(self.store.database, player_id, parties=True):
            party = await moves.find(party_id)
            if party.guild_id == guild_id and party.has_player(player_id):
                await moves.apply_until_stored(
                    party_id, partial(rounds.leave, player_id=player_id, now=self.store.now())
                )
                party_ids.append(party_id)
        return party_ids


def _recap_jobs(guild_id: int, before: ServerSettings, after: ServerSettings, now: int) -> list[Job]:
    """A job whose time is unchanged stays, since it may be running late. One that is not wanted ends itself."""
    was_due_at, due_at = next_recap_at(before, now), next_recap_at(after, now)
    if due_at is None or due_at == was_due_at:
        return []
    skips_a_day = was_due_at is not None and latest_day_due(after, now) > latest_day_due(before, now)
    return [Job(RECAP, str(guild_id), now if skips_a_day else due_at, guild_id)]


def _has_a_stake(admin_id: int, match: HostedMatch) -> bool:
    """Whether ending the match could spare the admin a loss to another person."""
    is_contest = match.tournament_id is not None or (match.kind.two_players and match.status is Status.LIVE)
    return is_contest and any(seat.player_id == admin_id for seat in match.seats)
