"""A tournament's standing."""

from typing import TypedDict

from bot.web.standings.schema import TableRowJson


class StandingPartJson(TypedDict):
    title: str
    rows: list[TableRowJson]
    legend: str


class TournamentJson(TypedDict):
    id: str
    title: str
    terms: str
    about: str  # How it works, or how it ended.
    state: str  # What `deadline` is the time of.
    deadline: int | None
    progress: list[str]  # The reader's own.
    parts: list[StandingPartJson]
    page: int
    hasMore: bool
    previousLabel: str | None  # The neighbouring divisions. Other pages have no names.
    nextLabel: str | None
    actions: list[str]
    hasBoards: bool  # A race or a league.
    playLabel: str


class WaitingBoardsJson(TypedDict):
    """A race or a league in the list of a player's games."""

    id: str
    title: str
    state: str
    deadline: int | None
