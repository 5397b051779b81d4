"""Gathering a party, and playing in it."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial

from bot.game.board.aiming import read_volley
from bot.game.board.grid import Cell
from bot.game.errors import NextStep, NotNow, Refusal
from bot.game.match.states import Status, Visibility
from bot.game.match.viewers import AUDIENCE, Viewer
from bot.game.party import gathering, rounds
from bot.game.party.round_time import DEFAULT_ROUND_S
from bot.game.party.view import PartyView, party_view_for, view_of_party
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.errors import TooManyGames
from bot.service.core.hosted import HostedParty
from bot.service.core.views import NO_CHANNEL
from bot.service.lobby.blocks import check_not_blocked
from bot.service.party.jobs import party_board_job
from bot.service.party.moves import PartyMoves, Rule
from db.duels.meeting import game_waiting_at, wait_at
from db.live.posts import read_posts
from db.party.parties import count_parties
from db.play.games import unfinished_games

MAX_PARTIES = 5  # Unfinished, for each player.


class RoundIsOver(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("That round had ended, so nothing was picked. Pick again."))


@dataclass(frozen=True, kw_only=True)
class Parties(UseCases):
    moves: PartyMoves

    @use_case
    async def gather(self, attempt: Attempt, round_s: int = DEFAULT_ROUND_S, meeting_point: str = "") -> PartyView:
        """Joins the one that gathers at `meeting_point`, if there is one."""
        waiting_id = await game_waiting_at(self.store.database, meeting_point) if meeting_point else None
        if waiting_id and (waiting := await self.store.load_party(waiting_id)) and waiting.status is Status.CHALLENGE:
            return await self.seat(attempt, waiting.id)
        party, actor = await self._new_party(attempt, round_s), attempt.actor
        waits = [partial(wait_at, name=meeting_point, game_id=party.id, replacing=waiting_id)] if meeting_point else []
        saved = await self.store.save([(None, party)], interaction_id=actor.interaction_id, by=actor.id, also=waits)
        return _as_seen(saved, actor)

    @use_case
    async def join(self, attempt: Attempt, party_id: int) -> PartyView:
        """For somebody who can see its message."""
        return await self.seat(attempt, party_id)

    @use_case
    async def leave(self, attempt: Attempt, party_id: int) -> PartyView:
        """Returns it as its audience sees it."""
        actor = attempt.actor
        (await self.moves.find(party_id)).seat_of(actor.id)
        left = await self.moves.apply(party_id, lambda party: rounds.leave(party, actor.id, self.store.now()), actor)
        return view_of_party(left, None)

    @use_case
    async def start(self, attempt: Attempt, party_id: int) -> PartyView:
        actor, rng = attempt.actor, self.computer.rng
        return await self._apply(actor, party_id, lambda party: gathering.start(party, actor.id, rng, self.store.now()))

    @use_case
    async def change_computers(self, attempt: Attempt, party_id: int, *, add: bool) -> PartyView:
        actor, change = attempt.actor, gathering.add_computer if add else gathering.remove_computer
        return await self._apply(actor, party_id, lambda party: change(party, actor.id, self.store.now()))

    @use_case
    async def pick(self, attempt: Attempt, party_id: int, target: Cell | str, round: int | None = None) -> PartyView:
        """With `round`, only for the one that the player was looking at, counted from 0."""
        actor = attempt.actor

        def picked(party: HostedParty) -> HostedParty:
            seat, sea = party.seat_of(actor.id), rounds.sea_in_play(party)
            if round not in (None, len(sea.rounds)):
                raise RoundIsOver
            cell = read_volley(sea.chart, 1, target)[0] if isinstance(target, str) else target
            return rounds.pick(party, seat, cell, self.store.now())

        return await self._apply(actor, party_id, picked)

    @use_case
    async def again(self, attempt: Attempt, party_id: int) -> PartyView:
        """The first to ask gathers the next party, and the others join it."""
        old, actor = await self.moves.find(party_id), attempt.actor
        if not old.status.is_over or (actor.channel_id == NO_CHANNEL and old.find_seat(actor.id) is None):
            raise NotNow(Message("You are not in this party."), NextStep.START_PARTY)
        offered = await self.store.load_party(old.rematch_id) if old.rematch_id else None
        if offered and offered.status is Status.CHALLENGE:
            return await self._join_the_next(attempt, old, offered)
        party, posting = await self._new_party(attempt, old.clock.turn_s, len(old.computers)), []
        if actor.channel_id == NO_CHANNEL and (channel_id := await self._where_to_post(old, actor)):
            party = _for_the_audience_of(old, party).with_seat(0, by_link=False)
            posting = [party_board_job(party, self.store.now(), post_in=channel_id)]
        revisions = (old, replace(old, rematch_id=party.id)), (None, party)
        saved = await self.store.save(revisions, interaction_id=actor.interaction_id, by=actor.id, also=posting)
        return _as_seen(saved, actor)

    async def own(self, actor: Actor, party_id: int) -> PartyView:
        party = await self.moves.find(party_id)
        party.seat_of(actor.id)
        return _as_seen(party, actor)

    async def in_public(self, party_id: int) -> PartyView:
        return party_view_for(await self.moves.find(party_id), AUDIENCE)

    async def status(self, game_id: int) -> Status | None:
        """None unless there is a party with that id."""
        party = await self.store.load_party(game_id)
        return party.status if party else None

    async def unfinished(self, actor: Actor) -> list[PartyView]:
        party_ids = await unfinished_games(self.store.database, actor.id, parties=True)
        parties = await asyncio.gather(*map(self.store.load_party, party_ids))
        return [view for party in parties if party and (view := _as_seen(party, actor)).is_playing]

    async def record(self, player_id: int, guild_id: int | None) -> tuple[int, int]:
        """How many the player has finished, and won."""
        return await count_parties(self.store.database, player_id, guild_id)

    async def seat(self, attempt: Attempt, party_id: int, *, by_link: bool | None = None) -> PartyView:
        """For a use case to call, with its own attempt."""
        actor, person = attempt.actor, await attempt.stored_person()
        await self._check_room(actor, besides=party_id)
        found = await self.moves.find(party_id)
        if found.host is not None and found.find_seat(actor.id) is None:
            await check_not_blocked(self.store, actor.id, found.seats[found.host].player_id)
        is_outsider = actor.channel_id == NO_CHANNEL if by_link is None else by_link
        return await self._apply(actor, party_id, lambda party: gathering.join(party, person, by_link=is_outsider))

    async def _join_the_next(self, attempt: Attempt, old: HostedParty, offered: HostedParty) -> PartyView:
        """One that an outsider has gathered is posted when the first member joins it."""
        actor, is_posted = attempt.actor, Visibility.AUDIENCE in offered.visibility
        has_moved = is_posted and offered.guild_id not in (old.guild_id, actor.guild_id)
        joined = await self.seat(attempt, offered.id, by_link=has_moved or _is_outsider(old, actor))
        if is_posted or (channel_id := await self._where_to_post(old, actor)) is None:
            return joined
        # Joining has used up this interaction's receipt.
        poster = actor._replace(interaction_id=None)
        party = await self.moves.apply(offered.id, partial(_for_the_audience_of, old), poster)
        await self.store.schedule(party_board_job(party, self.store.now(), post_in=channel_id))
        return _as_seen(party, actor)

    async def _where_to_post(self, old: HostedParty, actor: Actor) -> int | None:
        """The channel of a party that is over, if the actor belongs there."""
        (posts,) = await read_posts(self.store.database, [old.id])
        boards = [post for post in posts if post.is_board]
        return boards[-1].channel_id if boards and not _is_outsider(old, actor) else None

    async def _new_party(self, attempt: Attempt, round_s: int, computers: int = 0) -> HostedParty:
        actor = attempt.actor
        await self._check_room(actor)
        party = gathering.gather(
            self.store.new_id(), await attempt.stored_person(), round_s, self.store.now(), computers
        )
        new = HostedParty(party.id, party.seats, party.created_at, party.clock, guild_id=actor.guild_id)
        if actor.channel_id == NO_CHANNEL:
            return replace(new, guild_id=None, visibility=Visibility.SITE).with_seat(0, by_link=True)
        return new

    async def _check_room(self, actor: Actor, besides: int | None = None) -> None:
        others = [view for view in await self.unfinished(actor) if view.id != besides]
        if len(others) >= MAX_PARTIES:
            limit = Message("You are in as many parties as are allowed: {limit}.", limit=MAX_PARTIES)
            raise TooManyGames(limit, NextStep.LIST_GAMES)

    async def _apply(self, actor: Actor, party_id: int, rule: Rule) -> PartyView:
        return _as_seen(await self.moves.apply(party_id, rule, actor), actor)


def _as_seen(party: HostedParty, actor: Actor) -> PartyView:
    return party_view_for(party, Viewer(actor.id))


def _is_outsider(party: HostedParty, actor: Actor) -> bool:
    is_in_its_server = actor.channel_id != NO_CHANNEL and actor.guild_id == party.guild_id
    return party.find_seat(actor.id) in party.invited and not is_in_its_server


def _for_the_audience_of(old: HostedParty, party: HostedParty) -> HostedParty:
    return replace(party, guild_id=old.guild_id, visibility=party.visibility | Visibility.AUDIENCE)
