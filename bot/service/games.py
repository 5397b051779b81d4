"""Starting, playing and ending games."""

import asyncio
import math

from bot.game.aiming import read_volley
from bot.game.fairness import new_salt
from bot.game.game import Game
from bot.game.grid import Cell
from bot.game.match import Match
from bot.game.rules import Opponent, Rules
from bot.game.states import Ending, Seat, SeatNumber
from bot.game.view import MatchView, stamp_of, view_of
from bot.service.actor import Actor, Snapshot
from bot.service.choosing import FIRING, LOOKING, RESIGNING, Purpose, candidates
from bot.service.errors import AlreadyPlaying, StaleBoard
from bot.service.periods import DAY_S
from bot.service.session import Session, UseCases, use_case
from bot.service.store import Revision
from db.games import finished_games, unfinished_games


class Games(UseCases):
    @use_case
    async def start(
        self, session: Session, rules: Rules, opponent: Opponent, *, public: bool = False, resigning: int | None = None
    ) -> Snapshot:
        """Raises AlreadyPlaying over a live game, unless that is the one named in `resigning`."""
        layouts, now = await self.computer.deal(rules, opponent), self.store.now()
        resigned: list[Revision] = []
        if blocking := session.blocking_seat():
            current, seat = await session.own(blocking.game_id)
            if current.id != resigning:
                raise AlreadyPlaying(session.snapshot(current))
            resigned.append((current, current.concede(seat, Ending.RESIGNED, now)))
        match = Match(
            id=self.store.new_id(),
            opponent=opponent,
            game=Game.set_up(rules, layouts),
            seats=(session.new_seat(freed=blocking), Seat()),
            created_at=now,
            guild_id=session.actor.guild_id,
            public=public,
            salt=new_salt(self.computer.rng),
        )
        return await session.save(*resigned, (None, match))

    @use_case
    async def fire(self, session: Session, target: str, game_id: int | None = None) -> Snapshot:
        match, seat = await session.own(game_id, FIRING)
        match.check_turn(seat)
        cells = read_volley(match.game.charts[seat], match.game.volley_size(seat), target)
        passed_over = await session.passing_over_others(match) if game_id else []
        fired = session.in_front(match).fire(seat, cells, self.store.now())
        return await session.save(*passed_over, (match, await self.computer.answer(fired)))

    @use_case
    async def fire_cells(self, session: Session, game_id: int, stamp: str, cells: tuple[Cell, ...]) -> Snapshot:
        """A whole volley, on the board that bears `stamp`."""
        match, seat = await _to_fire(session, game_id, stamp)
        return await session.save((match, await self.computer.answer(match.fire(seat, cells, self.store.now()))))

    @use_case
    async def aim(self, session: Session, game_id: int, stamp: str) -> Snapshot:
        """Checks that the actor may fire on the board that bears `stamp`, and stores nothing."""
        return session.snapshot((await _to_fire(session, game_id, stamp))[0])

    @use_case
    async def tap(self, session: Session, game_id: int, stamp: str, cell: Cell) -> Snapshot:
        match, seat = await _to_fire(session, game_id, stamp)
        fired = session.in_front(match).tap(seat, cell, self.store.now())
        return await session.save((match, await self.computer.answer(fired)))

    @use_case
    async def clear_aim(self, session: Session, game_id: int, stamp: str) -> Snapshot:
        match, seat = await _to_fire(session, game_id, stamp)
        return await session.save((match, match.with_seat(seat, aim=())))

    @use_case
    async def resign(self, session: Session, game_id: int | None = None) -> Snapshot:
        match, seat = await session.own(game_id, RESIGNING)
        return await session.save((match, match.concede(seat, Ending.RESIGNED, self.store.now())))

    @use_case
    async def show(self, session: Session, game_id: int | None = None) -> Snapshot:
        """Opens a game, live or over: it becomes the one last played in this channel."""
        match, _ = await session.own(game_id)
        shown = session.in_front(match)
        return session.snapshot(match) if shown is match else await session.save((match, shown))

    @use_case
    async def read(self, session: Session, game_id: int) -> Snapshot:
        """A game, live or over, with nothing stored."""
        match, _ = await session.own(game_id)
        return session.snapshot(match)

    @use_case
    async def read_live(self, session: Session, game_id: int | None, purpose: Purpose = LOOKING) -> Snapshot:
        """Like `read`, but refuses one that is over. Without an id, the one that a command for `purpose` reaches."""
        match, _ = await session.own(game_id, purpose)
        match.check_not_over()
        return session.snapshot(match)

    @use_case
    async def move_here(self, session: Session, game_id: int) -> Snapshot:
        match, _ = await session.own(game_id)
        match.check_not_over()
        blocking = session.blocking_seat()
        if blocking and blocking.game_id != game_id and match.kind.one_per_channel:
            raise AlreadyPlaying(session.snapshot(await session.find(blocking.game_id)))
        return await session.save(*await session.passing_over_others(match), (match, session.brought_here(match)))

    @use_case
    async def live(self, session: Session) -> list[MatchView]:
        """Oldest first."""
        matches = await asyncio.gather(*(session.find(seat.game_id) for seat in sorted(session.profile.live)))
        return [session.snapshot(match).view for match in matches]

    @use_case
    async def inbox(self, session: Session) -> list[MatchView]:
        """Live games, and challenges to and from the actor. Those that wait for them come first, by deadline."""
        game_ids = await unfinished_games(self.store.database, session.actor.id)
        matches = await asyncio.gather(*map(session.find, game_ids))
        return sorted((session.snapshot(match).view for match in matches), key=_urgency)

    @use_case
    async def just_finished(self, session: Session) -> Snapshot | None:
        latest = await finished_games(self.store.database, session.actor.id, 1)
        if latest and self.store.now() - latest[0].ended_at < DAY_S:
            return session.snapshot(await session.find(latest[0].id))
        return None

    async def likeliest_here(self, actor: Actor, purpose: Purpose = LOOKING) -> MatchView | None:
        """The game that a typed command most likely reaches, without waiting behind the actor's other requests."""
        session = await Session.open(self.store, actor)
        here = await session.games_here()
        return view_of(*candidates(here, purpose)[0]) if here else None


def _urgency(view: MatchView) -> tuple[bool, float, int]:
    return not view.awaits(view.seat), view.deadline or math.inf, view.id


async def _to_fire(session: Session, game_id: int, stamp: str) -> tuple[Match, SeatNumber]:
    match, seat = await session.own(game_id)
    over = match.status.is_over
    # A duel that the clock ended may never have shown its last board.
    if (over and match.kind.two_players) or (not over and stamp != stamp_of(match)):
        raise StaleBoard(session.snapshot(match))
    match.check_turn(seat)
    return match, seat
