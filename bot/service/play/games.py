"""Starting, playing and ending games."""

import asyncio
import math

from bot.game.board.aiming import read_volley
from bot.game.board.grid import Cell
from bot.game.board.rules import Opponent, Rules
from bot.game.errors import Refusal
from bot.game.match.game import Game
from bot.game.match.match import Match
from bot.game.match.states import Computer, Ending, Seat, SeatNumber, Visibility
from bot.game.match.view import MatchView, stamp_of
from bot.game.placing.fairness import new_salt
from bot.service.core.actor import Actor, Snapshot
from bot.service.core.attempt import Attempt, UseCases, use_case
from bot.service.core.errors import AlreadyPlaying, StaleBoard
from bot.service.core.hosted import HostedMatch, hosted, hosted_view
from bot.service.core.periods import DAY_S
from bot.service.core.store import Revision
from bot.service.core.views import HostedView
from bot.service.play.choosing import FIRING, GAME, LOOKING, RESIGNING, Purpose
from db.play.games import finished_games, unfinished_games, unseen_endings
from db.play.records import Playable

UNSEEN_ENDINGS_KEPT_S, UNSEEN_ENDINGS_SHOWN = 7 * DAY_S, 3


class Games(UseCases):
    @use_case
    async def start(
        self, attempt: Attempt, rules: Rules, opponent: Opponent, *, public: bool = False, resigning: int | None = None
    ) -> Snapshot:
        """Raises AlreadyPlaying over a live game, unless that is the one named in `resigning`."""
        layouts, now = await self.computer.deal(rules, opponent), self.store.now()
        resigned: list[Revision] = []
        if blocking := attempt.blocking_seat():
            current, seat = await attempt.own(blocking.game_id)
            if current.id != resigning:
                raise AlreadyPlaying(await attempt.shown(current))
            resigned.append((current, current.concede(seat, Ending.RESIGNED, now)))
        match = Match(
            id=self.store.new_id(),
            opponent=opponent,
            game=Game.set_up(rules, layouts),
            seats=(Seat(attempt.actor.person), Seat(Computer())),
            created_at=now,
            visibility=Visibility.AUDIENCE if public else Visibility.PLAYERS,
            salt=new_salt(self.computer.rng),
        )
        presence = attempt.new_presence(freed=blocking)
        return await attempt.save(*resigned, (None, hosted(match, attempt.actor.guild_id, presence)))

    @use_case
    async def fire(self, attempt: Attempt, target: str, game_id: int | None = None) -> Snapshot:
        match, seat = await attempt.own(game_id, FIRING)
        try:
            match.check_turn(seat)
            cells = read_volley(match.chart_of(seat), match.game.volley_size(seat), target)
        except Refusal:
            if game_id:  # The corrected shot is for the game that this one named.
                await attempt.show(Playable(GAME, game_id))
            raise
        fired = attempt.focused(match).fire(seat, cells, self.store.now())
        return await attempt.save((match, await self.computer.answer(fired)))

    @use_case
    async def fire_cells(self, attempt: Attempt, game_id: int, stamp: str, cells: tuple[Cell, ...]) -> Snapshot:
        """A whole volley, on the board that bears `stamp`."""
        match, seat = await _to_fire(attempt, game_id, stamp)
        return await attempt.save((match, await self.computer.answer(match.fire(seat, cells, self.store.now()))))

    @use_case
    async def aim(self, attempt: Attempt, game_id: int, stamp: str) -> Snapshot:
        """Checks that the actor may fire on the board that bears `stamp`, and fires nothing."""
        match, _ = await _to_fire(attempt, game_id, stamp)
        await attempt.show(Playable(GAME, game_id), keeps_calls=True)
        return attempt.snapshot(match)

    @use_case
    async def tap(self, attempt: Attempt, game_id: int, stamp: str, cell: Cell) -> Snapshot:
        match, seat = await _to_fire(attempt, game_id, stamp)
        fired = attempt.focused(match).tap(seat, cell, self.store.now())
        # A tap says nothing of whether the next typed shot answers another game's call.
        return await attempt.save((match, await self.computer.answer(fired)), keeps_calls=True)

    @use_case
    async def clear_aim(self, attempt: Attempt, game_id: int, stamp: str) -> Snapshot:
        match, seat = await _to_fire(attempt, game_id, stamp)
        return await attempt.save((match, match.with_seat(seat, aim=())))

    @use_case
    async def resign(self, attempt: Attempt, game_id: int | None = None) -> Snapshot:
        match, seat = await attempt.own(game_id, RESIGNING)
        return await attempt.save((match, match.concede(seat, Ending.RESIGNED, self.store.now())))

    @use_case
    async def show(self, attempt: Attempt, game_id: int | None = None) -> Snapshot:
        """Opens a game, live or over: typed commands in this channel then go to it."""
        match, _ = await attempt.own(game_id)
        shown = attempt.focused(match)
        return await attempt.shown(match) if shown is match else await attempt.save((match, shown))

    @use_case
    async def read(self, attempt: Attempt, game_id: int) -> Snapshot:
        """A game, live or over, with nothing stored."""
        match, _ = await attempt.own(game_id)
        return attempt.snapshot(match)

    @use_case
    async def read_live(self, attempt: Attempt, game_id: int | None, purpose: Purpose = LOOKING) -> Snapshot:
        """Like `show`, but refuses one that is over. Without an id, the one that a command for `purpose` reaches."""
        match, _ = await attempt.own(game_id, purpose)
        match.check_not_over()
        return await attempt.shown(match)

    @use_case
    async def move_here(self, attempt: Attempt, game_id: int) -> Snapshot:
        match, _ = await attempt.own(game_id)
        match.check_not_over()
        if match.from_lobby and not (await self.store.servers.settings(attempt.actor.guild_id)).lobby:
            return await attempt.shown(match)  # This server has turned the lobby off, so its notices stay away.
        blocking = attempt.blocking_seat()
        if blocking and blocking.game_id != game_id and match.kind.one_per_channel:
            raise AlreadyPlaying(attempt.snapshot(await attempt.find(blocking.game_id)))
        return await attempt.save((match, attempt.brought_here(match)))

    @use_case
    async def live(self, attempt: Attempt) -> list[HostedView]:
        """Oldest first."""
        matches = await asyncio.gather(*(attempt.find(seat.game_id) for seat in sorted(attempt.profile.live)))
        return [attempt.snapshot(match).view for match in matches]

    @use_case
    async def inbox(self, attempt: Attempt) -> list[HostedView]:
        """Live games, and challenges to and from the actor. Those that wait for them come first, by deadline."""
        game_ids = await unfinished_games(self.store.database, attempt.actor.id)
        matches = await asyncio.gather(*map(attempt.find, game_ids))
        return sorted((attempt.snapshot(match).view for match in matches), key=_urgency)

    async def unseen_endings(self, player_id: int) -> list[HostedView]:
        """The duels that ended while the player was away, newest first."""
        since = self.store.now() - UNSEEN_ENDINGS_KEPT_S
        game_ids = await unseen_endings(self.store.database, player_id, since, UNSEEN_ENDINGS_SHOWN)
        matches = await asyncio.gather(*map(self.store.load, game_ids))
        return [hosted_view(match, match.seat_of(player_id), self.store.now()) for match in matches if match]

    async def note_seen(self, view: HostedView) -> None:
        """Its player is looking at it."""
        if view.status.is_over and view.presences[view.seat].awaits_attention:
            await self.store.revise(view.id, lambda match: match.with_presence(view.seat, awaits_attention=False))

    @use_case
    async def just_finished(self, attempt: Attempt) -> Snapshot | None:
        latest = await finished_games(self.store.database, attempt.actor.id, 1)
        if latest and self.store.now() - latest[0].ended_at < DAY_S:
            return attempt.snapshot(await attempt.find(latest[0].id))
        return None

    async def likeliest_here(self, actor: Actor, purpose: Purpose = LOOKING) -> HostedView | None:
        """The game that a typed command most likely reaches, without waiting behind the actor's other requests."""
        attempt = await Attempt.open(self.store, actor)
        here, shown = await attempt.games_here(), attempt.on_screen
        on_screen = [game for game in here if shown is None or shown.playable == Playable(GAME, game.match.id)]
        games = on_screen or (here if purpose is LOOKING else [])
        return hosted_view(*games[0]) if games else None

    @use_case
    async def able_here(self, attempt: Attempt, purpose: Purpose) -> list[HostedView]:
        """The live games in this channel that could take a command for `purpose`."""
        return [hosted_view(*game) for game in await attempt.games_here() if purpose.fits(*game)]

    @use_case
    async def note_on_screen(self, attempt: Attempt, playable: Playable) -> None:
        """For what is not a match, such as a puzzle."""
        await attempt.show(playable)


def _urgency(view: MatchView) -> tuple[bool, float, int]:
    return not view.awaits(view.seat), view.deadline or math.inf, view.id


async def _to_fire(attempt: Attempt, game_id: int, stamp: str) -> tuple[HostedMatch, SeatNumber]:
    match, seat = await attempt.own(game_id)
    try:
        _check_board_is_current(attempt, match, seat, stamp)
        match.check_turn(seat)
    except Refusal:
        await attempt.show(Playable(GAME, game_id), keeps_calls=True)  # It is the one that they are looking at.
        raise
    return match, seat


def _check_board_is_current(attempt: Attempt, match: HostedMatch, seat: SeatNumber, stamp: str) -> None:
    over = match.status.is_over
    # A duel that the clock ended may never have shown its last board.
    if (over and match.kind.two_players) or (not over and stamp != stamp_of(match, seat)):
        raise StaleBoard(attempt.snapshot(match))
