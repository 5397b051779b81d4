"""A game. Ids are text and sets of cells are lists, since both outgrow JavaScript's numbers."""

from typing import Literal, TypedDict

StatusJson = Literal["challenge", "placing", "live", "finished", "void"]


class ChoiceJson(TypedDict):
    value: str
    label: str


class FigureJson(TypedDict):
    label: str
    value: str


class LinkJson(TypedDict):
    label: str
    path: str


class ShipJson(TypedDict):
    name: str
    length: int


class RulesJson(TypedDict):
    rows: int
    cols: int
    origin: int
    spacing: bool
    ships: list[ShipJson]


class BoardStateJson(TypedDict):
    """One player's board, as far as the viewer may know it."""

    hits: list[list[int]]  # For each ship.
    misses: list[int]
    cleared: list[int]  # Beside a wreck, where ships may not touch.
    ships: list[list[int]]  # Absent or empty while they are hidden.
    latest: list[int]


class NewsJson(TypedDict):
    kind: str
    incoming: bool
    text: str


class ResultJson(TypedDict):
    won: bool
    headline: str
    lines: list[str]


class GameJson(TypedDict):
    kind: Literal["game"]
    id: str
    version: int
    stamp: str
    status: StatusJson
    seat: int
    isOwn: bool  # Otherwise the viewer only looks on.
    title: str
    summary: str
    state: str
    yourTurn: bool
    deadline: int | None
    rules: RulesJson
    target: BoardStateJson
    own: BoardStateJson | None
    gridTitles: list[str]  # Of those two.
    volley: int
    news: list[NewsJson]
    notes: list[str]
    result: ResultJson | None
    actions: list[str]
    neverBegan: bool  # A duel that ended before any shot, such as a declined challenge.
    isOpenChallenge: bool
    isRematchOffered: bool
    harder: str | None  # The label of the button for the next level.
    tournamentId: str | None
    replacement: LinkJson | None  # The duel that took this one's place, and why.
    tally: list[str] | None  # Of a hunt that whoever has the link can play against.
    profiles: list[LinkJson]
    resignWarning: str | None
    commitment: str | None
    proof: str | None


class CardJson(TypedDict):
    """A game or a party in a list."""

    id: str
    title: str
    summary: str
    state: str
    yourTurn: bool
    deadline: int | None
    isFromLobby: bool
    rows: int
    cols: int
    hits: list[int]
    misses: list[int]
