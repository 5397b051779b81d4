"""/leaderboard and /stats."""

from typing import Literal

import discord
from discord import app_commands

from bot.chat.access import for_server_admins, server_of
from bot.chat.call import Call, Feature, answers, name_of
from bot.chat.options import SEASON_DESCRIPTION, Season
from bot.chat.screen import Screen
from bot.chat.screens.standings import leaderboard_screen, stats_screen
from bot.game.errors import Refusal
from bot.service.periods import Period
from bot.service.standings import ANYONE, Question, View


@app_commands.command(description="This server's best players")
@for_server_admins
@app_commands.describe(
    view="Rank by wins (default), fewest guesses, duel rating, or the daily puzzle",
    opponent="Count only games against this opponent",
    period="Default: all time, or today for the daily puzzle",
    season=SEASON_DESCRIPTION,
)
@app_commands.choices(
    period=[
        app_commands.Choice(name=name, value=period.value)
        for name, period in (("all time", Period.ALL), ("month", Period.MONTH), ("week", Period.WEEK))
    ]
)
@answers
async def leaderboard(
    call: Call,
    view: Literal["wins", "shots", "rating", "daily"] = "wins",
    opponent: Literal["solo", "easy", "normal", "hard", "expert", "duel", "daily"] | None = None,
    period: str | None = None,
    season: Season | None = None,
) -> Screen:
    return await _show(call, Question(View(view), opponent or ANYONE, Period(period) if period else None, season), 1)


async def press_page(call: Call, view: str, opponent: str, period: str, season: str, page: str) -> Screen:
    return await _show(call, Question(View(view), opponent, Period(period), int(season)), int(page))


async def _show(call: Call, question: Question, page: int) -> Screen:
    async with call.one_at_a_time():
        found = await call.service.standings.leaderboard(server_of(call), call.actor.id, question, page)
    return leaderboard_screen(found)


@app_commands.command(description="A player's record")
@app_commands.describe(user="Whose record to show (default: yours)")
@answers
async def stats(call: Call, user: discord.User | None = None) -> Screen:
    player, guild_id = user or call.interaction.user, call.actor.guild_id
    if guild_id is None and player.id != call.actor.id:
        raise Refusal("Outside a server I only show your own record.")
    async with call.one_at_a_time():
        record = await call.service.standings.stats(guild_id, player.id)
    return stats_screen(name_of(player), record, guild_id is not None)


FEATURE = Feature([leaderboard, stats], {"ranks": press_page})
