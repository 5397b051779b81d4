"""Measures the computer's four levels as the ladder measures a bot, and writes the file that the ladder shows.

Run it after any change to how a level fires: `python -m benchmarks.yardsticks`.
"""

from random import Random

from bot.game.board.rules import COMPUTERS, STANDARD, Opponent
from bot.game.bots.ladder import BOARDS_COUNTED, Figure
from bot.game.match.recorded import Hunt
from bot.service.bots.yardsticks import RESULTS_FILE
from bot.service.play.computer_play import deal_fleets, finish_hunt


def guesses_on(level: Opponent, board: int) -> int:
    """Each level gets boards of its own, dealt as a bot's are."""
    rng = Random(f"{level} {board}")
    _, fleet = deal_fleets(STANDARD, Opponent.SOLO, rng)
    return len(finish_hunt(Hunt(STANDARD, fleet), level, rng).shots)


def main() -> None:
    results = {level: [guesses_on(level, board) for board in range(BOARDS_COUNTED)] for level in COMPUTERS}
    lines = [",".join(map(str, row)) for row in (results, *zip(*results.values(), strict=True))]
    RESULTS_FILE.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    for level, guesses in results.items():
        figure = Figure.of(guesses)
        print(f"{level}: {figure.mean:.2f} ± {figure.standard_error:.2f}")


if __name__ == "__main__":
    main()
