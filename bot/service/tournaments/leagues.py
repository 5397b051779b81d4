"""A league's games. Each begins when one of its players first asks for it, so a start stores none."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.game.board.rules import Opponent
from bot.game.errors import NotNow
from bot.game.match import own_pace
from bot.game.match.game import Game
from bot.game.match.kinds import LEAGUE
from bot.game.match.states import Ending, Origin, Person, SeatNumber
from bot.game.tournaments.tournament import Entrant, Stage, Tournament
from bot.i18n.messages import Message
from bot.service.core.actor import NO_CHANNEL, Snapshot
from bot.service.core.attempt import Attempt
from bot.service.core.events import Consequence
from bot.service.core.hosted import Channel, HostedMatch, Presence, hosted
from bot.service.core.match_events import Changed, Event
from bot.service.play.computer import Computer
from bot.service.tournaments.jobs import advance_job, soon, standing_job
from bot.service.tournaments.storing import load_for_reader, lock
from db.tournaments import fixtures


async def next_game(attempt: Attempt, computer: Computer, tournament_id: int) -> Snapshot | None:
    """The one in hand, or else a new one. None once the actor has played them all."""
    store, actor = attempt.store, attempt.actor
    league = await load_for_reader(store, tournament_id, actor.id)
    league.check_not_over(store.now())
    if league.stage is not Stage.RUNNING:
        raise NotNow(Message("This league has not begun."))
    if (own := league.entrant_of(actor.id)) is None or own.is_out:
        raise NotNow(Message("You are not in this tournament."))
    if not (rivals := league.rivals_to_play(own)):
        return None
    if fixture := league.fixture_of(own, rivals[0]):
        match = await attempt.find(fixture.game_id)
        return await attempt.save((match, match if match.status.is_over else attempt.brought_here(match)))
    first, second = sorted((own, rivals[0]), key=lambda each: each.id)
    match = await _new_game(attempt, computer, league, first, second)

    async def claim(connection: AsyncConnection) -> None:
        (await lock(connection, league.id, actor.id)).check_not_over(store.now())
        pairing = {"division": own.division, "entrant_0": first.id, "entrant_1": second.id}
        await fixtures.insert_fixture(connection, tournament_id=league.id, game_id=match.id, **pairing)

    return await attempt.save((None, match), also=[claim])


async def _new_game(attempt: Attempt, computer: Computer, league: Tournament, *entrants: Entrant) -> HostedMatch:
    rules, now = league.plan.rules, attempt.store.now()
    first, second = (Person(each.player_id or 0, each.name) for each in entrants)
    seat = int(second.id == attempt.actor.id)
    game = Game.set_up(rules, await computer.deal(rules, Opponent.DUEL), computer.rng.randrange(2))
    match = own_pace.pair(
        attempt.store.new_id(), game, (first, second), league.plan.ends_at or now, now, opened_by=seat
    )
    its_channel = Presence(Channel(league.channel_id, league.guild_id))
    placed = hosted(
        replace(match, tournament_id=league.id, origin=Origin.LEAGUE), league.guild_id, its_channel, its_channel
    )
    return (
        placed
        if attempt.actor.channel_id == NO_CHANNEL
        else placed.with_presence(seat, **attempt.presence_here()._asdict())
    )


def score_league_games(event: Event) -> Iterator[Consequence]:
    if not isinstance(event, Changed) or event.match.kind is not LEAGUE or event.before is None:
        return
    match, before, league_id = event.match, event.before, event.match.tournament_id or 0
    if before.status.is_over or match.awaited == before.awaited:
        return
    yield partial(_score, match, _done(before, match, event.by))
    yield standing_job(league_id, match.guild_id, event.at)
    yield advance_job(league_id, match.guild_id, soon(event.at))


def _done(before: HostedMatch, after: HostedMatch, by: int | None) -> list[SeatNumber]:
    """Who has now played it. Not somebody whose time ran out, or who resigned without a shot."""
    if after.ending is Ending.SUNK or (after.ending is Ending.RESIGNED and after.winner is not None):
        return [0, 1]
    if after.ending is Ending.RESIGNED:
        return [seat for seat in (0, 1) if after.seats[seat].player_id != by]
    return [seat for seat in (0, 1) if not after.chart_of(seat).afloat]


async def _score(match: HostedMatch, done: list[SeatNumber], connection: AsyncConnection) -> None:
    league = await lock(connection, match.tournament_id or 0, 0)
    if league.stage.is_over:
        return
    if match.ending is Ending.BY_ADMIN:  # It is played again.
        await fixtures.delete_fixture(connection, match.id)
        return
    winners = match.game.charts[match.winner or 0]
    # A win without a sinking must not break a tie in its winner's favour.
    guesses = match.game.rules.grid.size if winners.afloat else winners.fired.bit_count()
    flags = {f"done_{seat}": True for seat in done}
    await fixtures.update_fixture(connection, match.id, winning_seat=match.winner, guesses=guesses, **flags)
