"""Hints, reviews and puzzles."""

from typing import TypedDict

from bot.web.play.schema import BoardStateJson, FigureJson, GameJson, RulesJson


class AdviceJson(TypedDict):
    cells: list[int]
    chances: list[float]
    lines: list[str]


class ReviewedShotJson(TypedDict):
    cell: int
    volley: int
    ship: int | None
    chance: float
    bestCell: int
    bestChance: float
    comments: list[str]  # What it did, and what would have been better.


class ReviewJson(TypedDict):
    game: GameJson
    figures: list[FigureJson]
    shots: list[ReviewedShotJson]
    costliest: list[int]


class VerdictJson(TypedDict):
    solved: bool
    cell: int | None
    best: list[int]
    chances: list[float]
    headline: str
    lines: list[str]
    next: str  # A path.


class PuzzleJson(TypedDict):
    path: str
    title: str
    summary: str
    question: str
    givingUpQuestion: str | None  # None where it costs nothing.
    clues: list[str]
    rules: RulesJson
    target: BoardStateJson
    verdict: VerdictJson | None
