"""A tournament's life: open for joining, running, and then finished or cancelled."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.game.errors import NotNow
from bot.game.tournaments.knockout import Bracket, Seed
from bot.game.tournaments.plan import Format, Plan
from bot.game.tournaments.race import Card, ranking
from bot.i18n.messages import Message

FEWEST_IN_A_KNOCKOUT = 2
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

    @property
    def is_race(self) -> bool:
        return self.plan.format is Format.RACE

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
        """A race pairs nobody, so it takes players until its deadline."""
        if self.is_race:
            self.check_not_over(now)
        else:
            self.check_open(now)

    def without(self, player_ids: Collection[int]) -> "Tournament":
        entrants = (replace(each, is_out=True) if each.player_id in player_ids else each for each in self.entrants)
        return replace(self, entrants=tuple(entrants))

    def started(self, ratings: Mapping[int, int], now: int) -> "Tournament":
        """`ratings` has every player's. Of equal ones, whoever joined first gets the better seed."""
        self.check_open(now)
        plan = replace(self.plan, starts_at=now)
        if self.is_race:
            return replace(self, stage=Stage.RUNNING, plan=replace(plan, ends_at=plan.ends_at or now + plan.lasts_s))
        if len(self.players) < FEWEST_IN_A_KNOCKOUT:
            raise NotNow(Message("A knockout needs at least two players."))
        strongest_first = sorted(self.players, key=lambda entrant: (-ratings[entrant.player_id or 0], entrant.id))
        seeds = {entrant.id: seed for seed, entrant in enumerate(strongest_first, 1)}
        entrants = tuple(replace(entrant, seed=seeds.get(entrant.id)) for entrant in self.entrants)
        bracket = Bracket.draw(len(seeds), plan.best_of)
        return replace(self, stage=Stage.RUNNING, plan=plan, entrants=entrants, bracket=bracket)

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
            scorers = (entrant for entrant in self.race_table() if entrant.card.sunk)
            return self._won_by(next(scorers, None)) if self.is_past_deadline(now) else self
        bracket = self.bracket.without({entrant.seed for entrant in self.entrants if entrant.seed and entrant.is_out})
        tournament = replace(self, bracket=bracket)
        if bracket.champion is None:
            return tournament
        return tournament._won_by(self.seeded(bracket.champion) if bracket.has_won_a_game(bracket.champion) else None)

    def _won_by(self, entrant: Entrant | None) -> "Tournament":
        return replace(self, stage=Stage.FINISHED, champion_id=entrant.id if entrant and not entrant.is_out else None)
