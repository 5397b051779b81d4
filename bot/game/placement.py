"""Random layouts: exactly uniform where there is room, and a shuffled packing where there is not."""

from collections.abc import Callable, Sequence
from random import Random

from bot.game.errors import FleetDoesNotFit
from bot.game.grid import Grid, cells_of, mask_of, union
from bot.game.packing import cannot_fit, capacity, pack
from bot.game.rules import MAX_SIDE, Layout, Rules

DRAWS = 2_000
SHUFFLES_PER_SHIP = 25
MOST_SHIPS_LIFTED = 5


def random_layout(rules: Rules, rng: Random) -> Layout:
    if cannot_fit(rules.grid, rules.fleet.lengths, rules.spacing):
        raise FleetDoesNotFit(_what_would_fit(rules))
    if layout := _draw_uniformly(rules, rng):
        return layout
    if layout := pack(rules.grid, rules.fleet.lengths, rules.spacing, rng):
        return shuffled(rules, layout, rng)
    raise FleetDoesNotFit(_what_would_fit(rules))


def another_layout(rules: Rules, known: Layout, rng: Random) -> Layout:
    """Like `random_layout`, but it cannot fail, since `known` shows that the fleet fits."""
    return _draw_uniformly(rules, rng) or shuffled(rules, known, rng)


def shuffled(rules: Rules, layout: Layout, rng: Random) -> Layout:
    """Mirrors a layout, then again and again lifts a few neighbouring ships and drops them back at random."""
    grid, lengths = rules.grid, rules.fleet.lengths
    ships = _mirrored(grid, layout, rng)
    for _ in range(SHUFFLES_PER_SHIP * len(ships)):
        around = grid.with_surroundings(rules.keep_out(rng.choice(ships)))
        near = [index for index, ship in enumerate(ships) if ship & around]
        lifted = rng.sample(near, rng.randint(1, min(len(near), MOST_SHIPS_LIFTED)))
        staying = union(ship for index, ship in enumerate(ships) if index not in lifted)
        dropped = _drop(rules, [lengths[index] for index in lifted], grid.everything & ~rules.keep_out(staying), rng)
        for index, ship in zip(lifted, dropped, strict=False):
            ships[index] = ship
    rng.shuffle(ships)
    return tuple(ships.pop([ship.bit_count() for ship in ships].index(length)) for length in lengths)


def draw_layout(rules: Rules, pick: Callable[[int], int]) -> Layout | None:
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


def _drop(rules: Rules, lengths: Sequence[int], free: int, rng: Random) -> list[int]:
    """All the ships at random places in `free`, or none if they jam."""
    ships = []
    for length in lengths:
        placements = rules.grid.placements_within(length, free)
        if not placements:
            return []
        ships.append(rng.choice(placements))
        free &= ~rules.keep_out(ships[-1])
    return ships


def _mirrored(grid: Grid, layout: Layout, rng: Random) -> list[int]:
    flip_rows, flip_cols, transpose = (rng.random() < 0.5 for _ in range(3))

    def image(cell: int) -> int:
        row, col = grid.position(cell)
        row, col = grid.rows - 1 - row if flip_rows else row, grid.cols - 1 - col if flip_cols else col
        return grid.cell(col, row) if transpose and grid.rows == grid.cols else grid.cell(row, col)

    return [mask_of(map(image, cells_of(ship))) for ship in layout]


def _what_would_fit(rules: Rules) -> str:
    grid, lengths, spacing = rules.grid, rules.fleet.lengths, rules.spacing
    longest, advice = max(lengths), []
    if longest > max(grid.rows, grid.cols):
        advice.append(f"A ship of {longest} cells needs at least {longest} rows or columns.")
    elif len(set(lengths)) == 1 and (not spacing or longest % 2):
        advice.append(f"At most {capacity(grid, longest, spacing)} ships of {longest} cells fit there.")
    elif kept := next((n for n in range(len(lengths) - 1, 0, -1) if _fits_in_rows(grid, lengths[:n], spacing)), 0):
        advice.append(f"The fleet `{','.join(map(str, lengths[:kept]))}` would fit there.")
    larger = (Grid(r, c) for r in range(grid.rows, MAX_SIDE + 1) for c in range(grid.cols, MAX_SIDE + 1))
    by_size = sorted(larger, key=lambda board: (board.size, abs(board.rows - board.cols)))
    if roomy := next((board for board in by_size if _fits_in_rows(board, lengths, spacing)), None):
        advice.append(f"The whole fleet would fit on {roomy}.")
    apart = " without touching" if spacing else ""
    return f"that fleet cannot fit on {grid}{apart}. " + " ".join(advice or ["Try fewer or shorter ships."])


def _fits_in_rows(grid: Grid, lengths: Sequence[int], spacing: bool) -> bool:
    """A quick proof that a fleet fits: all ships parallel to the long side, longest first."""
    short, long = sorted((grid.rows, grid.cols))
    room = [long + spacing] * ((short + spacing) // (1 + spacing))
    for length in sorted(lengths, reverse=True):
        line = next((line for line, left in enumerate(room) if left >= length + spacing), None)
        if line is None:
            return False
        room[line] -= length + spacing
    return True
