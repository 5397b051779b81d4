"""A tournament's life: open for joining, running, and then finished or cancelled."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import groupby
from math import inf

from bot.game.errors import NotNow
from bot.game.tournaments import league
from bot.game.tournaments.knockout import Bracket, Seed
from bot.game.tournaments.league import Fixture, Line
from bot.game.tournaments.plan import Format, Plan
from bot.game.tournaments.race import Card, ranking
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


@dataclass(frozen=True, slots=True)
class Entrant:
    id: int  # In order of joining.
    player_id: int | None  # None once they are forgotten.
    name: str
    is_out: bool = False  # Dropped, banned or forgotten. Losing does not set it.
    seed: Seed | None = None
    card: Card = field(default_factory=Card)
    game_id: int | None = None  # The race board that they are playing.
    division: int | None = None  # In a running league, None for somebody who waits for the next.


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
    fixtures: tuple[Fixture, ...] = ()
    divisions: int = 0
    event_id: int | None = None  # In the server's own list of events.

    @property
    def is_race(self) -> bool:
        return self.plan.format is Format.RACE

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

    def race_table(self) -> list[Entrant]:
        by_id = {entrant.id: entrant for entrant in self.players}
        cards = ((entrant.id, entrant.card) for entrant in self.players)
        return [by_id[entrant_id] for entrant_id in ranking(cards, self.plan.rules, self.plan.boards)]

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
        """A race takes players until its deadline, and a league that repeats takes them for next time."""
        if self.plan.closed:
            raise NotNow(Message("This race takes no more players."))
        if self.is_race or (self.is_league and self.plan.repeat):
            self.check_not_over(now)
        else:
            self.check_open(now)

    def closed(self) -> "Tournament":
        if not self.is_race:
            raise NotNow(Message("Only a race's entries can be closed. The others close as they start."))
        return replace(self, plan=replace(self.plan, closed=True))

    def league_tables(self) -> dict[int, list[Line]]:
        """By division, from the top."""
        seated = sorted((each for each in self.entrants if each.division), key=lambda each: each.seed or 0)
        division_of = {each.id: each.division for each in seated}
        fixtures = defaultdict(list)
        for fixture in self.fixtures:
            fixtures[division_of[fixture.sides[0]]].append(fixture)
        tables = {}
        for division, entrants in groupby(seated, lambda each: each.division or 0):
            members = list(entrants)
            ids, gone = [each.id for each in members], [each.id for each in members if each.is_out]
            tables[division] = league.table(ids, gone, fixtures[division], is_final=self.stage.is_over)
        return tables

    def fixture_of(self, one: Entrant, other: Entrant) -> Fixture | None:
        return next((each for each in self.fixtures if set(each.sides) == {one.id, other.id}), None)

    def rivals_to_play(self, entrant: Entrant) -> list[Entrant]:
        """In a league. Those whose game has been opened come first."""
        rivals = [each for each in self.players if each.division == entrant.division and each.id != entrant.id]
        fixtures = {rival.id: self.fixture_of(entrant, rival) for rival in rivals}
        left = (each for each in rivals if not ((fixture := fixtures[each.id]) and fixture.is_done_for(entrant.id)))
        return sorted(left, key=lambda each: fixtures[each.id] is None) if entrant.division else []

    def without(self, player_ids: Collection[int]) -> "Tournament":
        entrants = (replace(each, is_out=True) if each.player_id in player_ids else each for each in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def started(self, ratings: Mapping[int, int], now: int) -> "Tournament":
        """`ratings` has every player's. Of equal ones, whoever joined first gets the better seed."""
        self.check_open(now)
        running = replace(
            self, stage=Stage.RUNNING, plan=replace(self.plan, starts_at=now, ends_at=self._deadline(now))
        )
        if self.is_race:
            return running
        if len(self.players) < FEWEST_TO_PAIR:
            raise NotNow(Message("This tournament needs at least two players."))
        # A place on the ladder from the last league comes before any rating.
        best_first = sorted(self.players, key=lambda each: (each.seed or inf, -ratings[each.player_id or 0], each.id))
        seeds = {entrant.id: seed for seed, entrant in enumerate(best_first, 1)}
        divisions = dict(zip(seeds, league.divisions_of(len(seeds)), strict=True)) if self.is_league else {}
        entrants = tuple(
            replace(each, seed=seeds.get(each.id), division=divisions.get(each.id)) for each in self.entrants
        )
        bracket = None if self.is_league else Bracket.draw(len(seeds), self.plan.best_of)
        return replace(running, entrants=entrants, bracket=bracket, divisions=max(divisions.values(), default=0))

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
        if self.is_league:
            return self._league_settled(now)
        if self.bracket is None:
            scorers = (entrant for entrant in self.race_table() if entrant.card.sunk)
            is_done = self.plan.closed and all(each.card.played >= self.plan.boards for each in self.players)
            return self._won_by(next(scorers, None)) if is_done or self.is_past_deadline(now) else self
        bracket = self.bracket.without({entrant.seed for entrant in self.entrants if entrant.seed and entrant.is_out})
        tournament = replace(self, bracket=bracket)
        if bracket.champion is None:
            return tournament
        return tournament._won_by(self.seeded(bracket.champion) if bracket.has_won_a_game(bracket.champion) else None)

    def _league_settled(self, now: int) -> "Tournament":
        lines = (line for table in self.league_tables().values() for line in table if not line.is_absent)
        if not self.is_past_deadline(now) and any(line.played < line.games for line in lines):
            return self
        best = replace(self, stage=Stage.FINISHED).league_tables()[1][0]
        return self._won_by(self.entrant(best.entrant_id) if best.wins and not best.is_absent else None)

    def _won_by(self, entrant: Entrant | None) -> "Tournament":
        return replace(self, stage=Stage.FINISHED, champion_id=entrant.id if entrant and not entrant.is_out else None)
