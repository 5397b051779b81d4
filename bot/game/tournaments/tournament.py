"""A tournament's life: open for joining, running, and then finished or cancelled."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from math import inf
from typing import NamedTuple
from zlib import crc32

from bot.game.errors import NotNow
from bot.game.tournaments import league
from bot.game.tournaments.knockout import Bracket, Seed
from bot.game.tournaments.league import Earned, Movement, Seated
from bot.game.tournaments.plan import Format, Plan
from bot.game.tournaments.race import Card, ranking, ranking_so_far
from bot.game.tournaments.repeating import BREAK_S
from bot.i18n.messages import Message

FEWEST_TO_PAIR = 2
IS_OVER = Message("This tournament is over.")
HAS_BEGUN = Message("This tournament has already begun.")
YOU_ARE_OUT = Message("You are out of this tournament.")


class Stage(StrEnum):
    OPEN = "open"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"
    NEVER_BEGAN = "never_began"  # Too few had joined, or its deadline came before its start.

    @property
    def is_over(self) -> bool:
        return self not in (Stage.OPEN, Stage.RUNNING)


class Points(NamedTuple):
    """A score in a league of duels, as they were played before leagues became races. Its table is kept."""

    points: int
    played: int
    games: int
    is_absent: bool


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int  # In order of joining.
    player_id: int | None  # None once they are forgotten.
    name: str
    is_out: bool = False  # Dropped, banned or forgotten before the end. Losing does not set it.
    seed: Seed | None = None
    card: Card = field(default_factory=Card)
    game_id: int | None = None  # The board that they are playing.
    division: int | None = None  # Once a league has begun.
    rating: int | None = None  # When they got that division.
    earned: Earned | None = None  # In the league's last edition.
    place: int | None = None  # In their division or race. It is stored at the end, with their movement.
    movement: Movement = Movement.STAYS
    points: Points | None = None


class Line(NamedTuple):
    """Of a table."""

    place: int
    entrant: Entrant
    movement: Movement


@dataclass(frozen=True, slots=True)
class Tournament:
    id: int
    guild_id: int
    channel_id: int
    plan: Plan
    stage: Stage = Stage.OPEN
    version: int = 0
    message_id: int | None = None
    bracket: Bracket | None = None
    champion_id: int | None = None  # An entrant's id.
    entrants: tuple[Entrant, ...] = ()
    divisions: int = 0  # The number of the lowest.
    event_id: int | None = None  # In the server's own list of events.

    @property
    def is_league(self) -> bool:
        return self.plan.format is Format.LEAGUE

    @property
    def is_knockout(self) -> bool:
        return self.plan.format is Format.KNOCKOUT

    @property
    def players(self) -> list[Entrant]:
        return [entrant for entrant in self.entrants if not entrant.is_out]

    @property
    def champion(self) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.id == self.champion_id), None)

    @property
    def due_at(self) -> int | None:
        """When time alone next changes it."""
        if self.stage is Stage.OPEN:
            return self.plan.starts_at or self.plan.ends_at
        return self.plan.ends_at if self.stage is Stage.RUNNING else None

    def entrant_of(self, player_id: int) -> Entrant | None:
        return next((entrant for entrant in self.entrants if entrant.player_id == player_id), None)

    def entrant(self, entrant_id: int) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.id == entrant_id)

    def seeded(self, seed: Seed) -> Entrant:
        return next(entrant for entrant in self.entrants if entrant.seed == seed)

    def is_still_in(self, entrant: Entrant) -> bool:
        if self.stage is not Stage.RUNNING or entrant.is_out:
            return False
        if self.bracket is None or entrant.seed is None:
            return self.bracket is None
        return self.bracket.series[self.bracket.latest_pairing_of(entrant.seed)].winner in (None, entrant.seed)

    def total_of(self, entrant: Entrant) -> int:
        return entrant.card.total(self.plan.rules, self.plan.boards)

    def table(self, division: int | None = None) -> list[Line]:
        """Of a race, or of one of a league's divisions. A finished one is read as it was stored."""
        entrants = [each for each in self.entrants if each.division == division]
        if self.stage is Stage.FINISHED:
            lines = [Line(each.place, each, each.movement) for each in entrants if each.place]
            return sorted(lines, key=lambda line: line.place)
        cards = [(each.id, each.card) for each in entrants if not each.is_out]
        return self._lines(entrants, ranking_so_far(cards, self.plan.rules))

    def line_of(self, entrant: Entrant) -> Line | None:
        return next((line for line in self.table(entrant.division) if line.entrant.id == entrant.id), None)

    def division_to_show(self, reader_id: int | None, asked_for: int = 0) -> int | None:
        """The one asked for, or else the reader's, or else the top one. A race has none."""
        if not self.is_league:
            return None
        reader = self.entrant_of(reader_id) if reader_id else None
        own = reader.division if reader else None
        return max(league.TOP_DIVISION, min(asked_for or own or league.TOP_DIVISION, self.divisions))

    def boards_left(self, entrant: Entrant) -> int:
        return self.plan.boards - entrant.card.played if self.is_still_in(entrant) else 0

    def division_winners(self) -> list[Entrant]:
        """Of one that has finished, from the top."""
        winners = [each for each in self.entrants if each.place == 1 and each.card.sunk]
        return sorted(winners, key=lambda each: each.division or 0)

    def _lines(self, entrants: Sequence[Entrant], best_first: Sequence[int]) -> list[Line]:
        by_id, lines = {each.id: each for each in entrants}, []
        for place, entrant_id in enumerate(best_first, 1):
            entrant, movement = by_id[entrant_id], Movement.STAYS
            if entrant.division and self.plan.repeat:
                has_scored = entrant.card.sunk > 0
                movement = league.movement_of(
                    place, len(best_first), entrant.division, self.divisions, has_scored=has_scored
                )
            lines.append(Line(place, entrant, movement))
        return lines

    def is_past_deadline(self, now: int) -> bool:
        return self.plan.ends_at is not None and now >= self.plan.ends_at

    def check_not_over(self, now: int) -> None:
        if self.stage.is_over or self.is_past_deadline(now):
            raise NotNow(IS_OVER)

    def check_open(self, now: int) -> None:
        self.check_not_over(now)
        if self.stage is not Stage.OPEN:
            raise NotNow(HAS_BEGUN)

    def check_may_join(self, now: int) -> None:
        """A race or a league takes players until its deadline."""
        if self.plan.closed:
            raise NotNow(Message("This tournament takes no more players."))
        if self.is_knockout:
            self.check_open(now)
        else:
            self.check_not_over(now)

    def closed(self) -> "Tournament":
        if self.is_knockout:
            raise NotNow(Message("A knockout's entries close as it starts."))
        return replace(self, plan=replace(self.plan, closed=True))

    def divisions_with(self, latecomer_id: int, rating: int) -> dict[int, int]:
        """Where somebody who joins a running league plays, and anybody who gives way to them."""
        seated = [Seated(each.id, each.division, each.rating or 0) for each in self.players if each.division]
        division = league.division_for_latecomer(Counter(each.division for each in seated))
        if any(each.earned for each in self.entrants):
            return {latecomer_id: division}
        return league.seat_by_rating(seated, Seated(latecomer_id, division, rating))

    def without(self, player_ids: Collection[int]) -> "Tournament":
        entrants = (replace(each, is_out=True) if each.player_id in player_ids else each for each in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def started(self, ratings: Mapping[int, int], now: int) -> "Tournament":
        """`ratings` has every player's."""
        self.check_open(now)
        running = replace(
            self, stage=Stage.RUNNING, plan=replace(self.plan, starts_at=now, ends_at=self._deadline(now))
        )
        rating_of = {each.id: ratings[each.player_id] for each in self.players if each.player_id}
        if self.is_league:
            return running._with_divisions(rating_of)
        return running._with_bracket(rating_of) if self.is_knockout else running

    def _with_divisions(self, rating_of: Mapping[int, int]) -> "Tournament":
        def merit(entrant: Entrant) -> tuple[float, int, int]:
            """The last edition comes before any rating, and equal ratings draw lots."""
            lot = crc32(f"{entrant.player_id} {self.id}".encode())
            return entrant.seed or inf, -rating_of[entrant.id], lot

        divisions = league.draw([(each.id, each.earned) for each in sorted(self.players, key=merit)])
        entrants = tuple(
            replace(each, division=divisions.get(each.id), rating=rating_of.get(each.id)) for each in self.entrants
        )
        return replace(self, entrants=entrants, divisions=max(divisions.values(), default=league.TOP_DIVISION))

    def _with_bracket(self, rating_of: Mapping[int, int]) -> "Tournament":
        """Of equal ratings, whoever joined first gets the better seed."""
        if len(self.players) < FEWEST_TO_PAIR:
            raise NotNow(Message("This tournament needs at least two players."))
        best_first = sorted(self.players, key=lambda each: (-rating_of[each.id], each.id))
        seeds = {entrant.id: seed for seed, entrant in enumerate(best_first, 1)}
        entrants = tuple(replace(each, seed=seeds.get(each.id)) for each in self.entrants)
        return replace(self, entrants=entrants, bracket=Bracket.draw(len(seeds), self.plan.best_of))

    def _deadline(self, now: int) -> int | None:
        if self.plan.format is Format.KNOCKOUT:
            return None
        ends_at, repeat = self.plan.ends_at or now + self.plan.lasts_s, self.plan.repeat
        return min(ends_at, repeat.next_after(now + 2 * BREAK_S) - BREAK_S) if repeat else ends_at

    def on_the_clock(self, ratings: Mapping[int, int], now: int) -> "Tournament":
        """Starts one whose time has come, if it can start."""
        if self.stage is not Stage.OPEN or self.due_at is None or now < self.due_at:
            return self
        try:
            return self.started(ratings, now)
        except NotNow:
            return replace(self, stage=Stage.NEVER_BEGAN)

    def settled(self, now: int) -> "Tournament":
        """Gives the walkovers that are due, and finishes it if it is decided."""
        if self.stage is not Stage.RUNNING:
            return self
        if self.bracket is None:
            is_done = self.plan.closed and not any(map(self.boards_left, self.players))
            return self._with_final_tables() if is_done or self.is_past_deadline(now) else self
        bracket = self.bracket.without({entrant.seed for entrant in self.entrants if entrant.seed and entrant.is_out})
        tournament = replace(self, bracket=bracket)
        if bracket.champion is None:
            return tournament
        return tournament._won_by(self.seeded(bracket.champion) if bracket.has_won_a_game(bracket.champion) else None)

    def _with_final_tables(self) -> "Tournament":
        """An upgrade may have stored them already."""
        finished = self if any(each.place for each in self.entrants) else self._with_places()
        top_division = league.TOP_DIVISION if self.is_league else None
        winners = (each for each in finished.division_winners() if each.division == top_division)
        return finished._won_by(next(winners, None))

    def _with_places(self) -> "Tournament":
        by_division = defaultdict(list)
        for entrant in self.players:
            by_division[entrant.division].append(entrant)
        placed = {}
        for entrants in by_division.values():
            best_first = ranking([(each.id, each.card) for each in entrants], self.plan.rules, self.plan.boards)
            for place, entrant, movement in self._lines(entrants, best_first):
                placed[entrant.id] = replace(entrant, place=place, movement=movement)
        return replace(self, entrants=tuple(placed.get(each.id, each) for each in self.entrants))

    def _won_by(self, entrant: Entrant | None) -> "Tournament":
        return replace(self, stage=Stage.FINISHED, champion_id=entrant.id if entrant and not entrant.is_out else None)
