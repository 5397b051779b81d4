"""What somebody may see of a game that need not be their own. `view_for` alone decides."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from bot.game.errors import NotNow, Refusal
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.kinds import RACE
from bot.game.match.states import SeatNumber, Status, Visibility
from bot.game.match.viewers import Viewer, history_for, is_sealed, view_for, with_link
from bot.game.party.view import PartyView, party_view_for
from bot.i18n.messages import Message
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.errors import NoGame
from bot.service.core.hosted import HostedGame, HostedMatch, HostedParty, with_hosting
from bot.service.core.store import Store
from bot.service.core.views import HostedHistory, HostedView
from bot.service.tournaments.storing import load_without_entrants
from bot.service.training.coach import BETWEEN_HISTORIES_S
from db.lobby.recordings import spoils_a_duel
from db.play.history import games_under_way

GAMES_LISTED = 20
NO_LONGER_EXISTS = Message("That game no longer exists.")


AnyGame = TypeVar("AnyGame", HostedMatch, HostedGame | None)


class Onlookers(UseCases):
    def view(self, game: HostedGame | None, viewer: Viewer, side: SeatNumber = 0) -> HostedView | PartyView:
        if game is None:
            raise NoGame(NO_LONGER_EXISTS)
        if isinstance(game, HostedParty):
            return party_view_for(game, viewer)
        return with_hosting(view_for(game, viewer, self.store.now(), side), game)

    async def look(self, viewer: Viewer, game_id: int, side: SeatNumber = 0) -> HostedView | PartyView:
        return self.view(await self._as_open_now(await self.store.load_any(game_id)), viewer, side)

    async def _as_open_now(self, game: AnyGame) -> AnyGame:
        """The site's visitors must wait to see a hunt while somebody is playing against its recording."""
        is_past_lobby_duel = isinstance(game, HostedMatch) and game.from_lobby and game.status.is_over
        if game and is_past_lobby_duel and await spoils_a_duel(self.store.database, game.id):
            return replace(game, visibility=game.visibility & ~Visibility.SITE)
        return game

    async def look_together(
        self, viewers: Sequence[Viewer], game_id: int, version: int | None
    ) -> list[HostedView | PartyView | None]:
        """Equal onlookers get the very same view. None is for one who may not see the game, or if it has gone."""
        game = await self._as_open_now(await self.store.load_any(game_id, version))
        seated = {seat.player_id for seat in game.seats} if game else set()
        if isinstance(game, HostedParty):
            seated |= {each.player_id for each in game.attendees}

        alike = [each if each.player_id in seated else Viewer(sees=each.sees) for each in viewers]
        views: dict[Viewer, HostedView | PartyView | None] = dict.fromkeys(alike)
        for viewer in views:
            with suppress(Refusal):
                views[viewer] = self.view(game, viewer)
        return [views[viewer] for viewer in alike]

    async def history(self, viewer: Viewer, game_id: int, side: SeatNumber = 0) -> HostedHistory:
        await self.computer.workers.whole_games.enter(BETWEEN_HISTORIES_S)
        if (match := await self.store.load(game_id)) is None:
            raise NoGame(NO_LONGER_EXISTS)
        history = history_for(await self._as_open_now(match), viewer, self.store.now(), side)
        return HostedHistory(with_hosting(history.view, match), history.volleys)

    async def under_way(self) -> list[HostedView | PartyView]:
        """As a stranger on the site sees them."""
        game_ids = await games_under_way(self.store.database, Visibility.SITE, GAMES_LISTED)
        games = await asyncio.gather(*map(self.store.load_any, game_ids))
        return [self.view(game, Viewer(sees=Visibility.SITE)) for game in games if game]

    async def offers_a_link(self, view: HostedView) -> bool:
        """Whether `share` would agree."""
        return Action.SHARE in allowed_actions(view) and not await others_can_still_play(self.store, view)

    @use_case
    async def share(self, attempt: Attempt, game_id: int) -> SeatNumber:
        """Opens one of the actor's finished games to whoever has its link. Returns their seat."""
        if party := await self.store.load_party(game_id):
            seat = party.seat_of(attempt.actor.id)
            if party.status is not Status.FINISHED:
                raise NotNow(Message("That game has no result to look back on."))
            await self.store.save([(party, replace(party, visibility=with_link(party.visibility, is_open=True)))])
            return seat
        match, seat = await attempt.own(game_id)
        match.check_reviewable()
        if await others_can_still_play(self.store, match):
            raise NotNow(Message("Others can still play this board, so it cannot be shared by a link yet."))
        shared = replace(match, visibility=with_link(match.visibility, is_open=True)).with_seat(seat, shares_hunt=True)
        await self.store.save([(match, shared)])
        return seat

    @use_case
    async def stop_sharing(self, attempt: Attempt, game_id: int) -> None:
        """Any of its players may, whoever shared it."""
        if party := await self.store.load_party(game_id):
            party.seat_of(attempt.actor.id)
            if Visibility.WORLD in party.visibility:
                visibility = with_link(party.visibility, is_open=False)
                await self.store.save([(party, replace(party, visibility=visibility))])
            return
        match, _ = await attempt.own(game_id)
        if Visibility.WORLD in match.visibility:
            seats = tuple(replace(seat, shares_hunt=False) for seat in match.seats)
            closed = replace(match, visibility=with_link(match.visibility, is_open=False), seats=seats)
            await self.store.save([(match, closed)])


async def others_can_still_play(store: Store, match: HostedMatch | HostedView) -> bool:
    """A daily board that is still open, or a board of a running race."""
    if match.kind is RACE and match.tournament_id is not None:
        return not (await load_without_entrants(store, match.tournament_id)).stage.is_over
    return is_sealed(match, store.now())
