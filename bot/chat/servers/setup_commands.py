"""/admin setup."""

from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands

from bot.chat.client.permissions import find_rights
from bot.chat.core.access import managed_server_of
from bot.chat.core.autocomplete import suggests
from bot.chat.core.context import Call
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen
from bot.chat.play.options import Text
from bot.chat.servers.setup_screens import moved_series_line, setup_screen, with_offers
from bot.game.errors import IncorrectInput
from bot.game.parsing.zone_text import parse_timezone, timezones_like
from bot.i18n.formats import language_name
from bot.i18n.languages import languages
from bot.i18n.messages import Message
from bot.service.accounts.account import AUTOMATIC
from bot.service.core.actor import Actor
from bot.service.servers.settings import DEFAULTS
from bot.service.service import Service

OFF = "off"
_RESETS = {
    "channel": ("channel_id",),
    "hour": ("recap", "hour"),
    "timezone": ("timezone",),
    "style": ("style",),
    "role": ("role_id",),
    "standard-only": ("standard_only",),
    "language": ("language",),
    "lobby": ("lobby",),
    "web-leaderboard": ("web_leaderboard",),
    "monthly-seasons": ("monthly_seasons",),
}


class _TextChannel(app_commands.Transformer[Any]):
    """discord.py's own looks the channel up in a cache that this bot does not keep."""

    @property
    def type(self) -> discord.AppCommandOptionType:
        return discord.AppCommandOptionType.channel

    @property
    def channel_types(self) -> list[discord.ChannelType]:
        return [discord.ChannelType.text, discord.ChannelType.news]

    async def transform(self, interaction: discord.Interaction, value: app_commands.AppCommandChannel, /) -> int:
        return value.id


def _choices(names: dict[str, str]) -> list[app_commands.Choice[str]]:
    return [app_commands.Choice(name=name, value=value) for value, name in names.items()]


@suggests
async def suggest_timezones(_service: Service, _actor: Actor, typed: str) -> list[tuple[str, str]]:
    return [(zone.replace("_", " "), zone) for zone in timezones_like(typed)]


@app_commands.command(name="setup", description="Show this server's Battleship settings, and change any that you give")
@app_commands.rename(
    standard_only="standard-only", web_leaderboard="web-leaderboard", monthly_seasons="monthly-seasons"
)
@app_commands.describe(
    channel="Where the daily recap and other announcements go",
    hour="When the daily recap is posted (default: as the UTC day ends), or off",
    timezone="The time zone of that hour: type a large city (default UTC)",
    style="How boards look for players who have chosen no style",
    role="A role to ping for open challenges, at most once in ten minutes",
    standard_only="Count only games on the standard board in the standings",
    language="The language of messages that everybody reads (default auto: the server's own)",
    lobby="Let members find opponents from other servers here (default yes)",
    web_leaderboard="Let members see this server's leaderboard, in /play and on the site (default no)",
    monthly_seasons="Start a new season on the first of each month (default no)",
    reset="Put one setting back to its default",
)
@app_commands.choices(
    hour=_choices({OFF: OFF} | {str(hour): f"{hour:02}:00" for hour in range(24)}),
    language=_choices({AUTOMATIC: AUTOMATIC} | {code: language_name(code) for code in languages()}),
    reset=_choices({option: option for option in _RESETS}),
)
@app_commands.autocomplete(timezone=suggest_timezones)
@answers
async def set_up(
    call: Call,
    channel: app_commands.Transform[int, _TextChannel] | None = None,
    hour: str | None = None,
    timezone: Text | None = None,
    style: Literal["text", "picture", "emoji"] | None = None,
    role: discord.Role | None = None,
    standard_only: bool | None = None,
    language: str | None = None,
    lobby: bool | None = None,
    web_leaderboard: bool | None = None,
    monthly_seasons: bool | None = None,
    reset: str | None = None,
) -> Screen:
    guild_id = managed_server_of(call)
    if role and role.id == guild_id:
        raise IncorrectInput(Message("I do not ping everyone. Choose a role that players can take."))
    given = {
        "channel_id": channel,
        "timezone": None if timezone is None else parse_timezone(timezone),
        "style": style,
        "role_id": role.id if role else None,
        "standard_only": standard_only,
        "lobby": lobby,
        "web_leaderboard": web_leaderboard,
        "monthly_seasons": monthly_seasons,
    }
    changes: dict[str, Any] = {field: getattr(DEFAULTS, field) for field in _RESETS.get(reset or "", ())}
    changes |= {field: value for field, value in given.items() if value is not None}
    if hour:
        changes |= {"recap": False} if hour == OFF else {"recap": True, "hour": int(hour)}
    if language:
        changes["language"] = None if language == AUTOMATIC else language
    return await _change(call, guild_id, changes)


async def press_open_leaderboard(call: Call, is_open: str) -> Screen:
    screen = await _change(call, managed_server_of(call), {"web_leaderboard": is_open == "1"})
    return replace(screen, in_place=True)


async def _change(call: Call, guild_id: int, changes: dict[str, Any]) -> Screen:
    before = await call.service.store.servers.settings(guild_id)
    settings, next_recap_at = await call.service.admin.set_up(guild_id, changes)
    rights = await find_rights(call.interaction, settings.channel_id, settings.role_id)
    series = [each for each in await call.service.tournaments.listed(guild_id) if each.plan.repeat]
    notes = []
    if settings.timezone != before.timezone:
        notes = [moved_series_line(each) for each in series if each.plan.repeat and each.plan.repeat.on_server_clock]
    screen = setup_screen(settings, next_recap_at, rights, bool(changes), notes)
    return with_offers(screen, call.interaction, offers_league=not series)
