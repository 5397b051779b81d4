"""Challenges, getting ready, and rematches. Shots and resignations are the same as in any game."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from bot.game.board.rules import Opponent, Rules, Turns
from bot.game.errors import NextStep, NotNow, Refusal
from bot.game.match import duel, own_pace
from bot.game.match.actions import Action, allowed_actions
from bot.game.match.game import Game
from bot.game.match.match import INVITED_SEAT
from bot.game.match.states import Open, Origin, Pace, Person, PlayerKind, Seat, Status, Visibility, other_seat
from bot.game.match.view import view_of
from bot.game.parsing.clock_text import DEFAULT_HUNT_S, DEFAULT_TURN_S
from bot.i18n.messages import Message
from bot.service.core.actor import Actor, Snapshot, Style
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.digests import hashed
from bot.service.core.errors import TooManyGames
from bot.service.core.hosted import HostedMatch, hosted
from bot.service.core.preferences import style_of
from bot.service.core.views import NO_CHANNEL, Channel, HostedView, Presence
from bot.service.live.public_boards import board_job, current_boards
from bot.service.lobby.admission import check_may_meet_again
from bot.service.lobby.blocks import check_not_blocked
from bot.service.play.seating import free_slot, presence_in
from db.duels.meeting import game_waiting_at, wait_at
from db.live.posts import read_posts
from db.play.games import challenged_by
from db.play.records import OpenChallenge

MAX_OPEN_CHALLENGES = 5


class Duels(UseCases):
    @use_case
    async def challenge(
        self,
        attempt: Attempt,
        rules: Rules,
        turn_s: int = DEFAULT_TURN_S,
        invited: Person | None = None,
        pace: Pace = Pace.LIVE,
        place: str = "",
    ) -> Snapshot:
        """Without `invited`, anybody may accept, and an equal challenge in the same channel or `place` does at once."""
        place = "" if invited else place or str(attempt.actor.channel_id or "")
        meeting_point = hashed(
            f"{place} {rules.grid} {rules.fleet.spec} {rules.origin} {rules.turns} {rules.spacing} {turn_s} {pace}"
        )
        waiting_id = await game_waiting_at(self.store.database, meeting_point) if place else None
        if waiting_id and (waiting := await self.store.load(waiting_id)):
            with suppress(Refusal):  # It is the actor's own, or has been answered.
                return await self.take_seat(attempt, waiting)
        match = await self._new_challenge(attempt, rules, turn_s, Seat(invited or Open()), pace)
        waits = [partial(wait_at, name=meeting_point, game_id=match.id, replacing=waiting_id)] if place else []
        return await attempt.save((None, match), others=[invited] if invited else [], also=waits)

    @use_case
    async def accept(self, attempt: Attempt, game_id: int) -> Snapshot:
        return await self.take_seat(attempt, await attempt.find(game_id))

    @use_case
    async def decline(self, attempt: Attempt, game_id: int) -> Snapshot:
        match = await attempt.find(game_id)
        return await attempt.save((match, duel.decline(match, attempt.actor.id, self.store.now())))

    @use_case
    async def ready(self, attempt: Attempt, game_id: int) -> Snapshot:
        match, seat = await attempt.own(game_id)
        return await attempt.save((match, attempt.focused(duel.ready(match, seat, self.store.now()))))

    @use_case
    async def rematch(self, attempt: Attempt, game_id: int, *, is_rival_away: bool = False) -> Snapshot:
        """The first to ask challenges the other, and the second to ask accepts.

        A rival who is away, as a stranger may be, gets days in which to answer and to play at their own pace.
        """
        match, seat = await attempt.own(game_id)
        rival = match.seats[other_seat(seat)]
        offered = await self.store.load(match.rematch_id) if match.rematch_id else None
        if match.status is not Status.FINISHED:  # Its `rematch_id` may be of a duel that took its place.
            raise NotNow(Message("There is nobody to ask for a rematch."), NextStep.START_DUEL)
        if offered and not offered.status.is_over:
            is_to_answer = offered.status is Status.CHALLENGE and offered.seats[0].player_id != attempt.actor.id
            return await self.take_seat(attempt, offered) if is_to_answer else attempt.snapshot(offered)
        if rival.person is None or match.clock is None or not match.kind.offers_another:
            raise NotNow(Message("There is nobody to ask for a rematch."), NextStep.START_DUEL)
        if match.from_lobby:
            _check_has_not_asked(offered, attempt.actor.id)
            again = await self._challenge_to_a_stranger(attempt, match.game.rules, rival.person)
            return await attempt.save((match, replace(match, rematch_id=again.id)), (None, again))
        is_on_page = attempt.actor.channel_id == NO_CHANNEL
        is_in_another_server = not is_on_page and attempt.actor.guild_id != match.guild_id
        invited = Seat(rival.person, by_link=rival.is_outsider or is_in_another_server)
        turn_s, pace = match.clock.turn_s, match.pace
        if is_rival_away and match.game.rules.turns is not Turns.SALVO:
            turn_s, pace = DEFAULT_HUNT_S, Pace.OWN
        again = await self._new_challenge(attempt, match.game.rules, turn_s, invited, pace)
        posting = []
        if is_on_page and match.seats[seat].is_outsider:  # It waits in the rival's list of games.
            again = again.with_seat(0, by_link=True)
        elif is_on_page and (channel := await self._posted_in(match)):
            # No reply will show it to the rival.
            again = replace(again, guild_id=match.guild_id, visibility=Visibility.AUDIENCE)
            posting = [board_job(again.id, channel.guild_id, self.store.now(), post_in=channel.id)]
        return await attempt.save((match, replace(match, rematch_id=again.id)), (None, again), also=posting)

    @use_case
    async def play_at_own_pace(self, attempt: Attempt, game_id: int) -> Snapshot:
        """In place of a live duel that one of them missed. Both had agreed to play, so it needs no accepting."""
        missed, seat = await attempt.own(game_id)
        if missed.rematch_id and (begun := await self.store.load(missed.rematch_id)):
            if begun.status.is_over or begun.presences[seat].channel_id != NO_CHANNEL:
                return await attempt.shown(begun)
            return await attempt.save((begun, attempt.brought_here(begun)))
        first, second = (each.person for each in missed.seats)
        if Action.AT_OWN_PACE not in allowed_actions(view_of(missed, seat)) or first is None or second is None:
            raise NotNow(Message("There is nobody to ask for a rematch."), NextStep.START_DUEL)
        rules, now = missed.game.rules, self.store.now()
        game = Game.set_up(rules, await self.computer.deal(rules, Opponent.DUEL), first=self.computer.rng.randrange(2))
        match = own_pace.pair(self.store.new_id(), game, (first, second), now + DEFAULT_HUNT_S, now, opened_by=seat)
        rival = (first, second)[other_seat(seat)]
        await check_not_blocked(self.store, attempt.actor.id, rival.id)
        for number, each in enumerate(missed.seats):
            match = match.with_seat(number, by_link=each.by_link)
        is_among_members = rival.kind is PlayerKind.DISCORD and not any(each.is_outsider for each in missed.seats)
        channel = await self._posted_in(missed) if is_among_members else None
        try:
            rivals = Presence(channel or Channel(NO_CHANNEL), free_slot(await self.store.profile(rival.id)))
        except TooManyGames:
            raise Refusal(Message("Your rival has too many live games. Try again later.")) from None
        placed = hosted(match, missed.guild_id, rivals, rivals).with_presence(seat, **attempt.new_presence()._asdict())
        return await attempt.save((missed, replace(missed, rematch_id=match.id)), (None, placed))

    async def board_style(self, view: HostedView) -> Style:
        """A duel's public board takes the challenger's style."""
        challenger = await self.store.profile(view.seats[0].player_id or 0)
        return style_of(challenger, await self.store.servers.settings(view.guild_id))

    async def _new_challenge(
        self, attempt: Attempt, rules: Rules, turn_s: int, invited: Seat, pace: Pace
    ) -> HostedMatch:
        actor = attempt.actor
        await check_not_blocked(self.store, actor.id, invited.player_id)
        _check_room_for_challenge(await challenged_by(self.store.database, actor.id), invited, from_lobby=False)
        game = Game.set_up(rules, await self.computer.deal(rules, Opponent.DUEL), first=self.computer.rng.randrange(2))
        seats = Seat(actor.person), invited
        match = duel.challenge(self.store.new_id(), game, seats, turn_s, self.store.now(), pace)
        if actor.channel_id == NO_CHANNEL:  # No channel shows it, so it is no server's.
            return hosted(replace(match, visibility=Visibility.PLAYERS))
        return hosted(match, actor.guild_id)

    async def _challenge_to_a_stranger(self, attempt: Attempt, rules: Rules, rival: Person) -> HostedMatch:
        """It is in no channel and no server, wherever it was asked for."""
        actor, invited = attempt.actor, Seat(rival)
        await check_may_meet_again(self.store, actor, rival.id)
        _check_room_for_challenge(await challenged_by(self.store.database, actor.id), invited, from_lobby=True)
        game = Game.set_up(rules, await self.computer.deal(rules, Opponent.DUEL), first=self.computer.rng.randrange(2))
        seats = Seat(await attempt.stored_person()), invited
        match = duel.challenge(self.store.new_id(), game, seats, DEFAULT_HUNT_S, self.store.now(), Pace.OWN)
        return hosted(replace(match, origin=Origin.LOBBY_REMATCH, visibility=Visibility.PLAYERS))

    async def take_seat(self, attempt: Attempt, match: HostedMatch, *, by_link: bool = False) -> Snapshot:
        """It is played where it was posted, from wherever it is accepted."""
        offered = match.with_seat(INVITED_SEAT, occupant=Open()) if by_link else match
        person = await attempt.stored_person() if match.from_lobby else attempt.actor.person
        accepted = duel.accept(offered, person, self.store.now())
        if match.from_lobby:
            await check_may_meet_again(self.store, attempt.actor, match.seats[0].player_id or 0)
        await check_not_blocked(self.store, attempt.actor.id, match.seats[0].player_id)
        accepted = accepted.with_seat(INVITED_SEAT, by_link=_comes_from_outside(match, attempt.actor, by_link))
        is_outsider = accepted.seats[INVITED_SEAT].is_outsider
        is_posted_here = Visibility.AUDIENCE in match.visibility and not is_outsider
        channel = await self._posted_in(match) or (attempt.actor.channel if is_posted_here else Channel(NO_CHANNEL))
        try:
            # The challenger has not played it yet, so their typed shots stay with the game that they are in.
            challengers = Presence(channel, free_slot(await self.store.profile(match.seats[0].player_id or 0)))
        except TooManyGames:
            raise Refusal(Message("The challenger has too many live games. The challenge stays open.")) from None
        is_outside = by_link or is_outsider or channel.id == NO_CHANNEL
        own = presence_in(attempt.actor.channel if is_outside else channel, attempt.profile, free_slot(attempt.profile))
        return await attempt.save((match, replace(accepted, presences=(challengers, own))))

    async def _posted_in(self, match: HostedMatch) -> Channel | None:
        (posts,) = await read_posts(self.store.database, [match.id])
        boards = current_boards(posts, match)
        if any(seat.is_outsider for seat in match.seats):  # They may have a board in their own server.
            boards = [board for board in boards if board.guild_id == match.guild_id]
        return Channel(boards[-1].channel_id, boards[-1].guild_id) if boards else None


def _check_has_not_asked(earlier: HostedMatch | None, player_id: int) -> None:
    """A stranger cannot pester: a challenge that came to nothing stands in the way until it is deleted."""
    if earlier and earlier.seats[0].player_id == player_id and earlier.status is Status.VOID and not earlier.has_shots:
        raise NotNow(Message("You have asked that player already. Give them a few days."))


def _check_room_for_challenge(challenged: list[OpenChallenge], invited: Seat, *, from_lobby: bool) -> None:
    """One by name and one by alias are kept apart, or the refusal would tell that they are for the same person."""
    if invited.player_id is not None and OpenChallenge(invited.player_id, from_lobby) in challenged:
        raise TooManyGames(Message("Your challenge to that player is still open."), NextStep.LIST_GAMES)
    if len(challenged) >= MAX_OPEN_CHALLENGES:
        limit = Message("You have as many open challenges as are allowed: {limit}.", limit=MAX_OPEN_CHALLENGES)
        raise TooManyGames(limit, NextStep.LIST_GAMES)


def _comes_from_outside(challenge: HostedMatch, actor: Actor, by_link: bool) -> bool:
    if actor.guild_id is not None and actor.guild_id == challenge.guild_id:
        return False
    invited = challenge.seats[INVITED_SEAT]
    return invited.by_link if invited.player_id == actor.id else by_link
