"""Gathering a party, and playing in it."""

import asyncio
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from bot.game.board.aiming import read_volley
from bot.game.board.grid import Cell
from bot.game.errors import NextStep, NotNow, Refusal
from bot.game.match.states import Status, Visibility
from bot.game.match.viewers import AUDIENCE, Viewer
from bot.game.party import evening, gathering, rounds
from bot.game.party.attendees import Role
from bot.game.party.round_time import DEFAULT_ROUND_S
from bot.game.party.view import PartyView, party_view_for, view_of_party
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.conflicts import retry_on_conflict
from bot.service.core.errors import TooManyGames
from bot.service.core.events import SideEffect
from bot.service.core.hosted import HostedParty
from bot.service.core.views import NO_CHANNEL
from bot.service.lobby.blocks import check_not_blocked
from bot.service.party.evenings import (
    MAX_PARTIES,
    has_same_audience,
    is_posted,
    latest_party,
    leading_on,
    parties_from,
    table_after,
)
from bot.service.party.jobs import party_board_job
from bot.service.party.moves import PartyMoves, Rule
from db.core.errors import Conflict
from db.duels.meeting import game_waiting_at, wait_at
from db.live.posts import read_posts
from db.party.parties import count_parties
from db.play.games import unfinished_games


class NextParty(NamedTuple):
    view: PartyView
    is_new: bool = False  # This request has gathered it.


class RoundIsOver(Refusal):
    def __init__(self) -> None:
        super().__init__(Message("That round had ended, so nothing was picked. Pick again."))


@dataclass(frozen=True, kw_only=True)
class Parties(UseCases):
    moves: PartyMoves

    @use_case
    async def gather(self, attempt: Attempt, round_s: int = DEFAULT_ROUND_S, meeting_point: str = "") -> PartyView:
        """Joins the evening at `meeting_point`, if there is one."""
        waiting_id = await game_waiting_at(self.store.database, meeting_point) if meeting_point else None
        if waiting_id and (waiting := await self.store.load_party(waiting_id)):
            latest = await latest_party(self.store, waiting)
            if not latest.status.is_over:
                return await self.seat(attempt, latest.id)
            if evening.takes_newcomers(latest, self.store.now()):
                return await self._gather_the_next(attempt, latest, latest)
        party, actor = await self._new_party(attempt, round_s), attempt.actor
        waits = [partial(wait_at, name=meeting_point, game_id=party.id, replacing=waiting_id)] if meeting_point else []
        saved = await self.store.save([(None, party)], interaction_id=actor.interaction_id, by=actor.id, also=waits)
        return _as_seen(saved, actor)

    @use_case
    async def join(self, attempt: Attempt, party_id: int) -> PartyView:
        """For somebody who can see its message."""
        (await self.moves.find(party_id)).check_not_over()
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
    async def again(self, attempt: Attempt, party_id: int) -> NextParty:
        """The first to ask gathers the next party, for the whole table. Whoever else asks joins it."""
        old, actor = await self.moves.find(party_id), attempt.actor
        belongs = old.find_seat(actor.id) is not None or evening.role_of(old, actor.id) is Role.WAITING
        if not old.status.is_over or (actor.channel_id == NO_CHANNEL and not belongs):
            raise NotNow(Message("You are not in this party."), NextStep.START_PARTY)
        *earlier, latest = await parties_from(self.store, old)
        if not latest.status.is_over:
            return NextParty(await self._join_the_next(attempt, old, earlier[-1], latest))
        new_evening = await self.store.load_party(latest.rematch_id) if latest.rematch_id else None
        if new_evening and new_evening.status is Status.CHALLENGE:
            return NextParty(await self._join_the_next(attempt, old, latest, new_evening))
        return NextParty(await self._gather_the_next(attempt, old, latest), is_new=True)

    @use_case
    async def remove(self, attempt: Attempt, party_id: int, key: str) -> PartyView:
        """`key` is one of the view's `removable`."""
        actor = attempt.actor
        return await self._apply(actor, party_id, lambda party: evening.remove(party, actor.id, key, self.store.now()))

    async def to_remove_from(self, actor: Actor, party_id: int) -> PartyView:
        party = await self.moves.find(party_id)
        evening.check_may_remove(party, actor.id)
        return _as_seen(party, actor)

    async def current(self, player_id: int, party_id: int) -> int:
        """The party that has followed this one, if the player sits in it and it is not over. Otherwise this one."""
        party = await self.store.load_party(party_id)
        latest = await latest_party(self.store, party) if party else None
        is_in_it = latest and not latest.status.is_over and latest.has_player(player_id)
        return latest.id if latest and is_in_it else party_id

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

        def admitted(party: HostedParty) -> HostedParty:
            if party.rematch_id != found.rematch_id:
                raise Conflict("the next party has just been gathered")
            return evening.admit(party, person, self.store.now(), by_link=is_outsider)

        return await self._apply(actor, party_id, admitted)

    async def _gather_the_next(self, attempt: Attempt, pressed: HostedParty, last: HostedParty) -> PartyView:
        """`last` is where the evening of the party whose button was `pressed` has got to."""
        actor, now = attempt.actor, self.store.now()
        party = await self._new_party(attempt, last.clock.turn_s, len(last.computers))
        also: list[SideEffect] = []
        if actor.channel_id == NO_CHANNEL and (channel_id := await self._where_to_post(pressed, actor)):
            party = _for_the_audience_of(pressed, party).with_seat(0, by_link=False)
            also.append(party_board_job(party, now, post_in=channel_id))
        if evening.goes_on(last, now):
            party = await self._with_the_table_of(last, party, actor)
            also += leading_on(last, party, _others(party, actor), now)
        # Pages that show the pressed one follow only its own rematch.
        earlier = [last, pressed] if pressed.id != last.id and evening.goes_on(pressed, now) else [last]
        revisions = [*((each, replace(each, rematch_id=party.id)) for each in earlier), (None, party)]
        saved = await self.store.save(revisions, interaction_id=actor.interaction_id, by=actor.id, also=also)
        return _as_seen(saved, actor)

    async def _with_the_table_of(self, last: HostedParty, party: HostedParty, actor: Actor) -> HostedParty:
        """An outsider brings along only other outsiders, and nobody is taken to another server."""
        evening.check_not_removed(last, actor.id)
        for host in evening.staying(last)[:1]:
            await check_not_blocked(self.store, actor.id, host.player_id)
        party = replace(party, attendees=evening.attendees_after(last))
        table = await table_after(self.store, last, party)
        if not has_same_audience(last, party):
            return party if is_posted(party) else evening.with_table(party, [seat for seat in table if seat.by_link])
        party = evening.with_table(party, table)
        return evening.counting_down(party, self.store.now()) if table else party

    async def _join_the_next(
        self, attempt: Attempt, pressed: HostedParty, last: HostedParty, offered: HostedParty
    ) -> PartyView:
        """One that an outsider has gathered is posted when the first member joins it."""
        actor = attempt.actor
        has_moved = is_posted(offered) and offered.guild_id not in (pressed.guild_id, actor.guild_id)
        joined = await self.seat(attempt, offered.id, by_link=has_moved or _is_outsider(pressed, actor))
        if is_posted(offered) or (channel_id := await self._where_to_post(pressed, actor)) is None:
            return joined
        # Joining has used up this interaction's receipt, so only this step starts again after a conflict.
        post = partial(self._post, offered.id, last, channel_id, actor)
        return _as_seen(await retry_on_conflict("Posting a party", post), actor)

    async def _post(self, party_id: int, last: HostedParty, channel_id: int, actor: Actor) -> HostedParty:
        """A member has agreed, so the other members get their seats too."""
        before, now = await self.moves.find(party_id), self.store.now()
        if is_posted(before):
            return before
        party = _for_the_audience_of(last, before)
        also: list[SideEffect] = [party_board_job(party, now, post_in=channel_id)]
        if party.status is Status.CHALLENGE and evening.goes_on(last, party.created_at):
            table = await table_after(self.store, last, party)
            # An outsider who has no seat by now has sat out.
            table = [seat for seat in table if not seat.by_link or party.find_seat(seat.player_id) is not None]
            party = evening.counting_down(evening.with_table(party, table), now)
            also += leading_on(last, party, _others(party, actor), now)
        return await self.store.save([(before, party)], by=actor.id, also=also)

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
    return evening.came_by_link(party, actor.id) and not is_in_its_server


def _others(party: HostedParty, actor: Actor) -> list[int]:
    """Everybody who gets no reply in Discord to this request."""
    replied_to = None if actor.channel_id == NO_CHANNEL else actor.id
    return [seat.person.id for seat in party.seats if seat.person and seat.person.id != replied_to]


def _for_the_audience_of(old: HostedParty, party: HostedParty) -> HostedParty:
    return replace(party, guild_id=old.guild_id, visibility=party.visibility | Visibility.AUDIENCE)
