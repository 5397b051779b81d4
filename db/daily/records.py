"""What a day's recap is made of, as plain records."""

from typing import NamedTuple


class Solver(NamedTuple):
    name: str
    guesses: int


class Turnout(NamedTuple):
    played: int
    solved: int
    too_lucky: int = 0  # Of those who solved it.
