"""What the computer's four levels did on the ladder's boards. `python -m benchmarks.yardsticks` measures it again."""

import csv
from functools import cache
from pathlib import Path

from bot.game.board.rules import Opponent

RESULTS_FILE = Path(__file__).with_name("yardsticks.csv")


@cache
def yardstick_results() -> dict[Opponent, list[int]]:
    """Each level's guesses, board by board."""
    header, *boards = csv.reader(RESULTS_FILE.read_text(encoding="utf-8").splitlines())
    return {Opponent(level): [int(board[column]) for board in boards] for column, level in enumerate(header)}
