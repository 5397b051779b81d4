"""Saying something in a duel or a party, and hearing what the others have said."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.game.errors import NotNow
from bot.game.match.states import SeatNumber
from bot.game.match.viewers import Viewer
from bot.game.party.view import PartyView
from bot.game.reactions import Reaction, can_react, check_rate
from bot.i18n.messages import Message
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.bus import TopicUpdate, reactions_topic
from bot.service.core.digests import lobby_digests
from bot.service.core.periods import DAY_S
from bot.service.core.views import HostedView
from bot.service.live.onlookers import Onlookers
from db.live.reactions import StoredReaction, read_reactions, store_reaction
from db.lobby.safety import blocked_among

REACTIONS_KEPT_S = 7 * DAY_S  # At their own pace, a rival may look days later.


class Said(NamedTuple):
    seat: SeatNumber
    reaction: Reaction
    number: int  # Tells a reaction from the same player's earlier ones.


class Conversation(NamedTuple):
    view: HostedView | PartyView  # The listener's, which has the names that they may know.
    said: list[Said]  # Each player's latest, the oldest first.


@dataclass(frozen=True, kw_only=True)
class Reactions(UseCases):
    onlookers: Onlookers

    @use_case
    async def say(self, attempt: Attempt, game_id: int, reaction: Reaction) -> Conversation:
        """Returns only what was just said. Somebody who is blocked is not told that it goes unheard."""
        actor, now = attempt.actor, self.store.now()
        view = await self._own_view(actor.id, game_id)
        earlier = [each for each in await read_reactions(self.store.database, game_id) if each.player_id == actor.id]
        check_rate([each.said_at for each in earlier], now)

        number = max((each.number for each in earlier), default=0) + 1
        write = partial(store_reaction, said=StoredReaction(game_id, actor.id, number, reaction, now))
        await self.store.save_side_effects([write], actor.interaction_id, [TopicUpdate(reactions_topic(game_id))])
        return Conversation(view, [Said(_seats_by_player(view)[actor.id], reaction, number)])

    async def conversation(self, player_id: int, game_id: int) -> Conversation:
        """Refuses anybody who could not say something there."""
        return await self.heard_in(await self._own_view(player_id, game_id))

    async def has_any(self, game_id: int) -> bool:
        return bool(await read_reactions(self.store.database, game_id))

    async def heard_in(self, view: HostedView | PartyView) -> Conversation:
        """`view` is a player's own."""
        stored = await read_reactions(self.store.database, view.id) if can_react(view) else []
        if not stored:
            return Conversation(view, [])

        seats = _seats_by_player(view)
        listener = next(player_id for player_id, seat in seats.items() if seat == view.seat)
        async with self.store.database.read() as connection:
            blocked = await blocked_among(connection, listener, await lobby_digests(connection, seats))

        latest = {each.player_id: each for each in stored if each.player_id in seats.keys() - blocked}
        in_order = sorted(latest.values(), key=lambda each: each.said_at)
        said = [Said(seats[each.player_id], Reaction(each.reaction), each.number) for each in in_order]
        return Conversation(view, said)

    async def _own_view(self, player_id: int, game_id: int) -> HostedView | PartyView:
        game = await self.store.load_any(game_id)
        if game and all(seat.player_id != player_id for seat in game.seats):
            raise NotNow(Message("Only the players of that game can say something in it."))
        view = self.onlookers.view(game, Viewer(player_id))
        if not can_react(view):
            raise NotNow(Message("There is nobody in that game to hear you."))
        return view


def _seats_by_player(view: HostedView | PartyView) -> dict[int, SeatNumber]:
    people = [each.person for each in (view.players if isinstance(view, PartyView) else view.seats)]
    return {person.id: seat for seat, person in enumerate(people) if person}
