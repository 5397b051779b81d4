"""A party."""

from typing import Literal, TypedDict

from bot.web.play.schema import BoardStateJson, NewsJson, ResultJson, RulesJson, StatusJson


class PartyPlayerJson(TypedDict):
    name: str
    doing: Literal["nothing", "picking", "picked", "absent", "left"]
    points: int
    pointsAfloat: int  # Part of `points`.
    place: int


class LandingJson(TypedDict):
    cell: int
    shooters: list[int]  # Seats.
    ship: int | None


class RoundJson(TypedDict):
    landings: list[LandingJson]
    ownNews: list[NewsJson]  # What it did to the viewer.
    news: list[NewsJson]


class RemovableJson(TypedDict):
    seat: int
    key: str


class EveningJson(TypedDict):
    score: str  # Empty in its first party, and during play.
    note: str
    startsByItself: bool  # At the deadline.
    isWaiting: bool  # The reader came late.
    nextId: str | None  # The party that has followed, if the reader sits in it.
    removable: list[RemovableJson]


class PartyJson(TypedDict):
    kind: Literal["party"]
    id: str
    version: int
    status: StatusJson
    title: str
    howTo: str
    state: str
    yourTurn: bool
    isLastCall: bool
    deadline: int | None
    seat: int | None
    players: list[PartyPlayerJson]  # By seat.
    rules: RulesJson
    owners: list[int]  # Each ship's seat.
    sea: BoardStateJson
    pick: int | None
    round: int  # How many have landed.
    rounds: list[RoundJson]  # The last, and once it is over all of them.
    wounded: str
    result: ResultJson | None
    isRematchOffered: bool
    evening: EveningJson
    blockable: list[int]  # Seats.
    actions: list[str]
