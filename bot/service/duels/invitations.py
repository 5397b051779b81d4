"""Links that let somebody into a challenge or a party. Looking at one does not spend it."""

import secrets
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from bot.game.board.rules import Rules
from bot.game.errors import NotNow
from bot.game.match import duel
from bot.game.match.states import Pace, Status
from bot.game.party import evening
from bot.game.party.attendees import Role
from bot.game.party.sizes import rules_for
from bot.i18n.messages import Message
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.digests import hashed
from bot.service.core.errors import NoGame
from bot.service.core.hosted import HostedGame, HostedParty
from bot.service.duels.challenges import Duels
from bot.service.party.evenings import latest_party
from bot.service.party.parties import Parties
from db.duels import meeting

LINKS_PER_GAME = 200  # Each tab makes one. None makes room for another, since any may have been sent.


class Invitation(NamedTuple):
    """What whoever has the link may know."""

    game_id: int
    host: str
    is_party: bool
    rules: Rules
    time_s: int
    pace: Pace
    is_open: bool
    is_seated: bool  # The reader plays in it already.
    is_full: bool
    is_removed: bool = False  # The reader, by the party's host.


@dataclass(frozen=True, kw_only=True)
class Invitations(UseCases):
    duels: Duels
    parties: Parties

    @use_case
    async def create(self, attempt: Attempt, game_id: int) -> str:
        """Returns the link's secret."""
        actor, secret, now = attempt.actor, secrets.token_urlsafe(16), self.store.now()
        link = partial(
            meeting.store_invitation,
            secret_hash=hashed(secret),
            game_id=game_id,
            player_id=actor.id,
            now=now,
        )
        if await meeting.count_invitations(self.store.database, game_id) >= LINKS_PER_GAME:
            raise NotNow(Message("This game has too many links already. Send one of those."))
        if party := await self.store.load_party(game_id):
            party.check_not_over()
            if party.seat_of(actor.id) != party.host:
                raise NotNow(Message("Only the party's host can invite somebody."))
            await self.store.save_side_effects([link])
        else:
            match = await attempt.find(game_id)
            await attempt.save((match, duel.open_to_a_link(match, actor.id, now)), also=[link])
        return secret

    async def read(self, secret: str, reader_id: int | None = None) -> Invitation:
        game, inviter = await self._find(secret)
        if isinstance(game, HostedParty):
            return self._to_a_party(game, inviter, reader_id)
        return Invitation(
            game_id=game.id,
            host=inviter,
            is_party=False,
            rules=game.game.rules,
            time_s=game.clock.turn_s if game.clock else 0,
            pace=game.pace,
            is_open=game.status is Status.CHALLENGE,
            is_seated=reader_id is not None and any(seat.player_id == reader_id for seat in game.seats),
            is_full=False,
        )

    def _to_a_party(self, party: HostedParty, inviter: str, reader_id: int | None) -> Invitation:
        role = evening.role_of(party, reader_id)
        return Invitation(
            game_id=party.id,
            host=inviter,
            is_party=True,
            rules=rules_for(len(party.seats)),
            time_s=party.clock.turn_s,
            pace=Pace.LIVE,
            is_open=evening.takes_newcomers(party, self.store.now()),
            is_seated=party.has_player(reader_id) or role is Role.WAITING,
            is_full=evening.is_full(party),
            is_removed=role is Role.REMOVED,
        )

    @use_case
    async def accept(self, attempt: Attempt, secret: str) -> int:
        """Returns the game's id. Accepting twice is accepting once."""
        game, _ = await self._find(secret)
        if isinstance(game, HostedParty):
            if not game.has_player(attempt.actor.id):
                await self.parties.seat(attempt, game.id, by_link=True)
            return game.id
        if any(seat.player_id == attempt.actor.id for seat in game.seats) and game.status is not Status.CHALLENGE:
            return game.id
        if game.seats[0].player_id != attempt.actor.id:
            await self.duels.take_seat(attempt, game, by_link=True)
        return game.id

    async def _find(self, secret: str) -> tuple[HostedGame, str]:
        """The game, or the latest party of its evening, and the name of whoever made the link."""
        found = await meeting.read_invitation(self.store.database, hashed(secret))
        if found is None or (game := await self.store.load_any(found[0])) is None:
            raise NoGame(Message("This invitation has expired. Ask your friend for a new one."))
        if isinstance(game, HostedParty):
            game = await latest_party(self.store, game)
        return game, found[1]
