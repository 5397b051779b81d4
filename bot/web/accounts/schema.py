"""Who is signed in, and what they have chosen."""

from typing import Literal, TypedDict

from bot.web.bots.schema import OwnBotsJson
from bot.web.play.schema import ChoiceJson


class PlayerJson(TypedDict):
    id: str
    name: str
    isGuest: bool


class SessionJson(TypedDict):
    player: PlayerJson | None
    access: Literal["local", "invite", "open"]
    mayBrowse: bool
    hasBot: bool
    applicationId: str | None  # Where one can sign in with Discord.
    language: str
    product: str
    texts: dict[str, str | dict[str, str]]


class SettingsJson(TypedDict):
    language: str
    languages: list[ChoiceJson]
    notices: str | None  # None for somebody who is not on Discord.
    showsName: bool | None  # None for a guest, who has no choice.
    nameLine: str
    unblockLabel: str | None
    forgetQuestion: str
    bots: OwnBotsJson | None  # None for a guest or a visitor.
    downloadLabel: str
    downloadInDiscord: str  # For an Activity, which can download nothing.
