"""What applies to a player who has, or has not, made a choice."""

from bot.i18n.languages import closest_language
from bot.service.core.actor import Style
from bot.service.servers.settings import ServerSettings
from db.live.notice_settings import NoticeSettings
from db.play.records import Profile


def style_of(profile: Profile, server: ServerSettings) -> Style:
    return Style(profile.style if profile.style_chosen else server.style or profile.style)


def language_of(profile: Profile | NoticeSettings) -> str:
    """For a message that answers no request of theirs."""
    return closest_language(profile.language or profile.locale)


def language_of_server(server: ServerSettings) -> str:
    """For what everybody there reads."""
    return closest_language(server.language or server.locale)
