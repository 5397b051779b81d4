"""Stores a party's moves, with the computers' picks for each new round."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from random import Random

from bot.ai.party.picks import casual_pick
from bot.game.errors import NextStep
from bot.game.match.states import Status
from bot.game.party import rounds
from bot.game.party.view import view_of_party
from bot.i18n.messages import Message
from bot.service.core.actor import Actor
from bot.service.core.conflicts import retry_on_conflict
from bot.service.core.errors import NoGame
from bot.service.core.hosted import HostedParty
from bot.service.core.store import Store

Rule = Callable[[HostedParty], HostedParty]


@dataclass(frozen=True)
class PartyMoves:
    store: Store
    rng: Random

    async def find(self, party_id: int) -> HostedParty:
        if (party := await self.store.load_party(party_id)) is None:
            raise NoGame(Message("This party is over."), NextStep.START_PARTY)
        return party

    async def apply(self, party_id: int, rule: Rule, actor: Actor | None = None) -> HostedParty:
        """To the latest version. Only an actor's own use case starts again after a conflict."""
        interaction_id, by = (actor.interaction_id, actor.id) if actor else (None, None)
        async with self.store.one_at_a_time(party_id):
            before = await self.find(party_id)
            if (after := rule(before)) is before:
                return before
            after = self._with_computers_picks(after)
            return await self.store.save([(before, after)], interaction_id=interaction_id, by=by)

    async def apply_until_stored(self, party_id: int, rule: Rule) -> HostedParty:
        return await retry_on_conflict("Changing a party", partial(self.apply, party_id, rule))

    def _with_computers_picks(self, party: HostedParty) -> HostedParty:
        """Each from the view that a person in its seat would have."""
        for seat in party.computers:
            if party.status is Status.LIVE and not party.seats[seat].aim:
                party = rounds.pick(party, seat, casual_pick(view_of_party(party, seat), self.rng), self.store.now())
        return party
