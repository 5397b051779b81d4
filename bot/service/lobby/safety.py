"""Blocking and reporting a player, and what the host does about reports."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import Any, cast

from bot.game.errors import NotNow
from bot.game.match import duel
from bot.game.match.states import Ending, Person, SeatNumber, Status, other_seat
from bot.game.match.viewers import Viewer
from bot.game.party.view import PartyView, party_view_for
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.events import SideEffect
from bot.service.core.periods import DAY_S
from bot.service.lobby.admission import digest_of
from bot.service.party.moves import PartyMoves
from bot.service.servers import bans
from db.accounts.players import show_name
from db.lobby import safety
from db.lobby.offers import delete_offers
from db.lobby.records import Reported
from db.standings.records import HOST

REPORTS_KEPT_S = 90 * DAY_S
NOBODY_TO_BLOCK = Message("There is nobody in that game to block.")


class Reason(StrEnum):
    """A report holds no words of the reporter's."""

    NAME = "name"
    CHEATING = "cheating"
    STALLING = "stalling"


@dataclass(frozen=True, kw_only=True)
class Safety(UseCases):
    party_moves: PartyMoves

    @use_case
    async def block(self, attempt: Attempt, game_id: int, reason: Reason | None = None) -> Snapshot:
        """The actor's rival in that game, whose challenge or unfired lobby duel ends. A `reason` is for the host."""
        (match, seat), own_id, now = await attempt.own(game_id), attempt.actor.id, self.store.now()
        if (rival := match.seats[other_seat(seat)].shooter) is None or rival.id == own_id:
            raise NotNow(NOBODY_TO_BLOCK)
        writes = await self._blocking(own_id, rival.id, game_id, reason)
        rematch = await self.store.load(match.rematch_id) if match.rematch_id else None
        challenge = rematch or match
        if challenge.status is Status.CHALLENGE:
            declined = await attempt.save((challenge, duel.decline(challenge, own_id, now)), also=writes)
            return attempt.snapshot(match) if rematch else declined
        if not match.from_lobby or match.status.is_over or match.chart_of(seat).fired:
            await self.store.save_side_effects(writes, attempt.actor.interaction_id)
            return attempt.snapshot(match)
        return await attempt.save((match, match.call_off(Ending.RESIGNED, [seat], now)), also=writes)

    async def party_to_block_in(self, actor: Actor, party_id: int, seat: SeatNumber | None = None) -> PartyView:
        """Refuses unless the actor can block somebody there, and with `seat`, that player."""
        party = await self.party_moves.find(party_id)
        if party.find_seat(actor.id) is None:
            raise NotNow(Message("You are not in this party."))
        view = party_view_for(party, Viewer(actor.id))
        if not view.blockable or seat not in (None, *view.blockable):
            raise NotNow(NOBODY_TO_BLOCK)
        return view

    @use_case
    async def block_in_party(
        self, attempt: Attempt, party_id: int, seat: SeatNumber, reason: Reason | None = None
    ) -> None:
        """By seat, since a stranger's id never leaves the service."""
        actor = attempt.actor
        view = await self.party_to_block_in(actor, party_id, seat)
        other = cast(Person, view.players[seat].person)
        if reason and await safety.reported_in(self.store.database, party_id, actor.id) not in (None, other.id):
            raise NotNow(Message("You can report only one player of a party. You can still block the others."))
        writes = await self._blocking(actor.id, other.id, party_id, reason)
        await self.store.save_side_effects(writes, actor.interaction_id)

    async def _blocking(self, own_id: int, other_id: int, game_id: int, reason: Reason | None) -> list[SideEffect]:
        digest = await digest_of(self.store, other_id)
        writes: list[SideEffect] = [partial(safety.store_block, player_id=own_id, digest=digest)]
        if reason:
            about: dict[str, Any] = {"player_id": other_id, "reason": reason, "created_at": self.store.now()}
            writes.append(partial(safety.store_report, game_id=game_id, reporter_id=own_id, **about))
        return writes

    async def blocks(self, player_id: int) -> int:
        return await safety.count_blocks(self.store.database, player_id)

    async def unblock_everybody(self, player_id: int) -> None:
        await self.store.save_side_effects([partial(safety.delete_blocks, player_id=player_id)])

    async def reports(self) -> list[Reported]:
        return await safety.read_reports(self.store.database)

    async def dismiss(self, player_id: int) -> None:
        await self.store.save_side_effects([partial(safety.delete_reports, player_id=player_id)])

    async def ban(self, player_id: int) -> bool:
        """From the lobby and the host's tables, bots too. Strangers see their alias again. False if banned already."""
        async with self.store.writing() as connection:
            await delete_offers(connection, player_id=player_id)
            await safety.delete_reports(connection, player_id)
            await show_name(connection, player_id, is_shown=False)
            return await bans.ban(connection, HOST, player_id, self.store.now())

    async def unban(self, player_id: int) -> bool:
        async with self.store.writing() as connection:
            return await bans.unban(connection, HOST, player_id)
