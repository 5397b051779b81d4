"""Plays seeded games for the strength benchmark."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache, partial
from itertools import accumulate
from random import Random
from time import thread_time

from bot.ai.chances.beliefs import Leanings, find_beliefs, hit_chances
from bot.ai.chances.crowding import propagate_beliefs
from bot.ai.learning.people import counted_chances, fit_appeal, leanings_from
from bot.ai.learning.player_model import model_player
from bot.ai.opponents.expert import ROUNDS
from bot.ai.opponents.hiding import hiding_leanings
from bot.ai.opponents.levels import choose_volley, hide_fleet
from bot.ai.opponents.scoring import score_shots
from bot.ai.opponents.volleys import Scorer, plan_volley
from bot.game.board.chart import Chart
from bot.game.board.rules import STANDARD, Layout, Opponent, Rules
from bot.game.placing.placement import draw_layout, random_layout

Volley = tuple[int, ...]
Shooter = Callable[[Chart, int, Random], Volley]
Hider = Callable[[Rules, Random], Layout]


@dataclass
class Series:
    shots: list[int] = field(default_factory=list)  # For each game.
    move_seconds: list[float] = field(default_factory=list)  # Of CPU, for each move.

    def play(self, shooter: Shooter, rules: Rules, layout: Layout, rng: Random, volley_size: int = 1) -> list[Volley]:
        chart, volleys = Chart.blank(rules), []
        while chart.afloat:
            size = min(volley_size, chart.untried.bit_count())
            start = thread_time()
            volleys.append(shooter(chart, size, rng))
            self.move_seconds.append(thread_time() - start)
            chart = chart.after(volleys[-1], layout)
        self.shots.append(chart.fired.bit_count())
        return volleys


def level_shooter(level: Opponent, past_layouts: tuple[Layout, ...] = (), *, arranged: bool = False) -> Shooter:
    """`past_layouts` and `arranged` are about standard games."""
    player = model_player(STANDARD, past_layouts, arranged=arranged) if past_layouts or arranged else None
    return partial(choose_volley, level, player=player)


def _scoring_shooter(score: Scorer, leanings: Leanings | None = None) -> Shooter:
    def shoot(chart: Chart, size: int, rng: Random) -> Volley:
        return plan_volley(
            chart, propagate_beliefs(chart.rules, find_beliefs(chart, leanings), ROUNDS), size, rng, score
        )

    return shoot


# A density shooter always fires at the likeliest cell. The informed ones know the expert's mixture on this board.
DENSITY = _scoring_shooter(hit_chances)
INFORMED_DENSITY = _scoring_shooter(hit_chances, hiding_leanings(STANDARD))
INFORMED_EXPERT = _scoring_shooter(score_shots, hiding_leanings(STANDARD))


def expert_layout(rules: Rules, rng: Random) -> Layout:
    return hide_fleet(Opponent.EXPERT, rules, random_layout(rules, rng), rng)


def edge_layout(rules: Rules, rng: Random) -> Layout:
    """Every ship somewhere along the border of the standard board."""
    grid = rules.grid
    inland = sum(grid.ship(grid.cell(row, 1), grid.cols - 2, False) for row in range(1, grid.rows - 1))
    choices = [grid.placements_within(length, grid.everything & ~inland) for length in rules.fleet.lengths]
    while True:
        layout = tuple(rng.choice(placements) for placements in choices)
        if sum(layout).bit_count() == rules.fleet.cells:
            return layout


def people_layout(rules: Rules, rng: Random) -> Layout:
    """A synthetic standard fleet. These cover each cell as often as people's did, quirks and all."""
    totals = _people_running_totals()
    layout = draw_layout(rules, lambda n: rng.choices(rules.grid.placements(n), cum_weights=totals[n])[0])
    assert layout is not None
    return layout


@cache
def _people_running_totals() -> dict[int, list[float]]:
    leanings = leanings_from(STANDARD, fit_appeal(counted_chances(), steps=200))
    return {length: list(accumulate(weights.tolist())) for length, weights in leanings.items()}


def play_series(shooter: Shooter, hider: Hider, games: int, seed: str, tick: Callable[[], None]) -> Series:
    series, hiding_rng, firing_rng = Series(), Random(f"{seed} layouts"), Random(f"{seed} shots")
    for _ in range(games):
        series.play(shooter, STANDARD, hider(STANDARD, hiding_rng), firing_rng)
        tick()
    return series


def play_regulars(
    hider: Hider, players: int, games: int, seed: str, tick: Callable[[], None], *, reuse: bool = False
) -> list[Series]:
    """The expert against players whom it remembers: a series for their first games, one for their second, and so on."""
    rounds, rng = [Series() for _ in range(games)], Random(f"{seed} regulars")
    for _ in range(players):
        past: tuple[Layout, ...] = ()
        for series in rounds:
            layout = past[0] if reuse and past else hider(STANDARD, rng)
            series.play(level_shooter(Opponent.EXPERT, past), STANDARD, layout, rng)
            past = (layout, *past)
            tick()
    return rounds
