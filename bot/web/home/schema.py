"""The home page."""

from typing import TypedDict

from bot.web.play.schema import CardJson, ChoiceJson, FigureJson, LinkJson
from bot.web.standings.schema import PastGameJson
from bot.web.tournaments.schema import WaitingBoardsJson


class InboxJson(TypedDict):
    boards: list[WaitingBoardsJson]
    games: list[CardJson]
    endings: list[CardJson]  # The duels that ended while the player was away.
    waitingUntil: int | None  # For a live rival.


class DailyJson(TypedDict):
    state: str
    isOffered: bool


class LevelJson(ChoiceJson):
    detail: str


class FormJson(TypedDict):
    """The choices for a new game. The default time comes first."""

    opponents: list[LevelJson]
    fleets: list[ChoiceJson]
    turns: list[ChoiceJson]
    liveTimes: list[ChoiceJson]
    ownTimes: list[ChoiceJson]
    roundTimes: list[ChoiceJson]
    partyRules: str


class HomeJson(TypedDict):
    inbox: InboxJson
    recordings: str | None  # How the player's have fared.
    daily: DailyJson
    tournaments: list[LinkJson]
    pastTournaments: list[LinkJson]  # The latest of the player's server.
    record: list[FigureJson]
    finished: list[PastGameJson]
    form: FormJson
