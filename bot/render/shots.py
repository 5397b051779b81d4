"""Says what shots did."""

from collections import Counter
from collections.abc import Sequence

from bot.game.coordinates import cell_in_words
from bot.game.rules import Rules
from bot.game.view import ShotResult
from bot.render.words import count

SHOTS_TOLD_ONE_BY_ONE = 12


def tell_shots(rules: Rules, shooter: str, shots: Sequence[ShotResult], whose: str = "") -> list[str]:
    """`whose` goes before a sunk ship's name, such as "your "."""
    names = rules.fleet.names
    if len(shots) > SHOTS_TOLD_ONE_BY_ONE:
        return _summary(names, shooter, shots)
    lines = []
    for shot in shots:
        result = "MISS!!!" if shot.ship is None else f"HIT {names[shot.ship]}!!!"
        lines.append(f"{shooter} fired at {cell_in_words(rules, shot.cell)}: {result}")
        if shot.ship is not None and shot.sank:
            article = whose or ("" if names[shot.ship][-1].isdigit() else "the ")
            lines.append(f"{shooter} sank {article}{names[shot.ship]}!")
    return lines


def _summary(names: Sequence[str], shooter: str, shots: Sequence[ShotResult]) -> list[str]:
    sunk, lines = {shot.ship for shot in shots if shot.sank}, [f"{shooter} fired {count(len(shots), 'shot')}:"]
    for ship, times in Counter(shot.ship for shot in shots).items():
        result = "MISS!!!" if ship is None else f"HIT {names[ship]}!!!"
        lines.append(result + (f" ×{times}" if times > 1 else "") + (" Sunk!" if ship in sunk else ""))
    return lines
