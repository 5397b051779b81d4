"""Random layouts: exactly uniform where there is room, and a shuffled packing where there is not."""

from collections.abc import Callable, Sequence
from random import Random

from bot.game.board.grid import Cell, Grid, Mask, cells_of, mask_of, union
from bot.game.board.rules import Layout, Rules
from bot.game.errors import FleetDoesNotFit
from bot.game.placing.fitting import why_it_cannot_fit
from bot.game.placing.packing import cannot_fit, in_fleet_order, pack

DRAWS = 2_000
SHUFFLES_PER_SHIP = 25
MOST_SHIPS_LIFTED = 5


def random_layout(rules: Rules, rng: Random) -> Layout:
    if cannot_fit(rules.grid, rules.fleet.lengths, rules.spacing):
        raise FleetDoesNotFit(why_it_cannot_fit(rules))
    if layout := _draw_uniformly(rules, rng):
        return layout
    if layout := pack(rules.grid, rules.fleet.lengths, rules.spacing, rng):
        return shuffled(rules, layout, rng)
    raise FleetDoesNotFit(why_it_cannot_fit(rules))


def another_layout(rules: Rules, known: Layout, rng: Random) -> Layout:
    """Like `random_layout`, but it cannot fail, since `known` shows that the fleet fits."""
    return _draw_uniformly(rules, rng) or shuffled(rules, known, rng)


def shuffled(rules: Rules, layout: Layout, rng: Random) -> Layout:
    """Mirrors a layout, then again and again lifts a few neighbouring ships and drops them back at random."""
    ships = _mirrored(rules.grid, layout, rng)
    for _ in range(SHUFFLES_PER_SHIP * len(ships)):
        _move_a_few(rules, ships, rng)
    rng.shuffle(ships)  # Ships of one length swap names too.
    return in_fleet_order(ships, rules.fleet.lengths)


def draw_layout(rules: Rules, pick: Callable[[int], Mask]) -> Layout | None:
    """`pick` gives a ship of some length. Starting over at each collision, not moving the one ship, keeps its odds."""
    for _ in range(DRAWS):
        layout, taken = [], 0
        for length in rules.fleet.lengths:
            ship = pick(length)
            if ship & taken:
                break
            layout.append(ship)
            taken |= rules.keep_out(ship)
        else:
            return tuple(layout)
    return None


def _draw_uniformly(rules: Rules, rng: Random) -> Layout | None:
    placements = {length: rules.grid.placements(length) for length in rules.fleet.lengths}
    return draw_layout(rules, lambda length: rng.choice(placements[length]))


def _move_a_few(rules: Rules, ships: list[Mask], rng: Random) -> None:
    around = rules.grid.with_surroundings(rules.keep_out(rng.choice(ships)))
    near = [number for number, ship in enumerate(ships) if ship & around]
    lifted = rng.sample(near, rng.randint(1, min(len(near), MOST_SHIPS_LIFTED)))
    staying = union(ship for number, ship in enumerate(ships) if number not in lifted)
    free = rules.grid.everything & ~rules.keep_out(staying)
    dropped = _drop(rules, [rules.fleet.lengths[number] for number in lifted], free, rng)
    for number, ship in zip(lifted, dropped, strict=False):
        ships[number] = ship


def _drop(rules: Rules, lengths: Sequence[int], free: Mask, rng: Random) -> list[Mask]:
    """All the ships at random places in `free`, or none if they jam."""
    ships = []
    for length in lengths:
        placements = rules.grid.placements_within(length, free)
        if not placements:
            return []
        ships.append(rng.choice(placements))
        free &= ~rules.keep_out(ships[-1])
    return ships


def _mirrored(grid: Grid, layout: Layout, rng: Random) -> list[Mask]:
    flip_rows, flip_cols, transpose = (rng.random() < 0.5 for _ in range(3))

    def image(cell: Cell) -> Cell:
        row, col = grid.position(cell)
        if flip_rows:
            row = grid.rows - 1 - row
        if flip_cols:
            col = grid.cols - 1 - col
        if transpose and grid.rows == grid.cols:
            row, col = col, row
        return grid.cell(row, col)

    return [mask_of(map(image, cells_of(ship))) for ship in layout]
