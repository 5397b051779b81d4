"""Profiles and tables."""

from typing import TypedDict

from bot.web.play.schema import ChoiceJson, FigureJson


class PastGameJson(TypedDict):
    path: str
    title: str
    rules: str
    result: str
    won: bool
    date: str
    challengeFrom: str | None  # Its id, if its rival can be challenged.


class GameHistoryJson(TypedDict):
    games: list[PastGameJson]
    page: int
    hasMore: bool
    sorts: list[ChoiceJson]


class RatingJson(TypedDict):
    label: str
    value: str
    graph: list[int]


class AchievementJson(TypedDict):
    text: str
    isEarned: bool


class TableRowJson(TypedDict):
    place: str
    name: str
    detail: str
    path: str | None
    isOwn: bool


class ProfileJson(TypedDict):
    name: str
    note: str  # What strangers see of one's own, or the score against somebody else.
    challengeFrom: str | None  # The id of the reader's last duel with this stranger.
    ratings: list[RatingJson]
    record: list[FigureJson]
    byOpponent: list[FigureJson]
    placings: list[TableRowJson]  # In races and leagues. Only one's own, since they name a server's events.
    achievementsTitle: str
    achievements: list[AchievementJson]


class InsightJson(TypedDict):
    title: str
    lines: list[str]


class LeaderboardJson(TypedDict):
    tables: list[ChoiceJson]
    table: str
    rows: list[TableRowJson]
    own: TableRowJson | None  # If it is on another page.
    page: int
    hasMore: bool
    smallPrint: str
