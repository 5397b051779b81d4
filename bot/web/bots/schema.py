"""The ladder, a bot's page, and a member's own bots. Their words come along, so that no other page has to load them."""

from typing import TypedDict

from bot.web.play.schema import FigureJson, LinkJson
from bot.web.standings.schema import TableRowJson


class QuestionJson(TypedDict):
    """A button that asks before it acts."""

    label: str
    title: str
    detail: str


class LadderJson(TypedDict):
    title: str
    about: str
    rows: list[TableRowJson]  # A yardstick has no path. The viewer's bots from other pages come last.
    page: int
    hasMore: bool
    smallPrint: list[str]
    ownBots: LinkJson | None  # For somebody who can make one.


class BarJson(TypedDict):
    most: int  # It counts the boards that took more guesses than the bar before, and no more than this.
    boards: int


class SpreadJson(TypedDict):
    title: str
    legend: str
    inWords: str
    bars: list[BarJson]


class BotJson(TypedDict):
    name: str
    note: str
    figures: list[FigureJson]
    progress: str | None  # Of a version that has no place yet.
    canBePlayed: bool
    spread: SpreadJson | None
    games: list[TableRowJson]  # Its best and its worst.
    versionsTitle: str
    versions: list[TableRowJson]
    freshStart: QuestionJson | None
    smallPrint: str


class OwnBotJson(TypedDict):
    path: str
    name: str
    note: str
    newToken: QuestionJson
    revoke: QuestionJson | None  # None if it has no token.
    delete: QuestionJson


class OwnBotsJson(TypedDict):
    title: str
    about: str
    bots: list[OwnBotJson]
    hasRoom: bool
    nameLabel: str
    makeLabel: str


class TokenJson(TypedDict):
    token: str
    title: str
    warning: str
    howToUse: str
    description: LinkJson
    copyLabel: str
    copied: str
    notCopied: str
