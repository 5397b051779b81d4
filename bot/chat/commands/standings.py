"""/leaderboard and /stats."""

import discord
from discord import app_commands

from bot.chat.access import for_server_admins, server_of
from bot.chat.call import Call, Feature, answers, name_of
from bot.chat.screen import Screen
from bot.chat.screens.standings import leaderboard_screen, stats_screen
from bot.game.errors import Refusal


@app_commands.command(description="This server's best players")
@for_server_admins
@answers
async def leaderboard(call: Call) -> Screen:
    return await press_page(call, "1")


async def press_page(call: Call, page: str) -> Screen:
    return leaderboard_screen(await call.service.standings.leaderboard(server_of(call), call.actor.id, int(page)))


@app_commands.command(description="A player's record")
@app_commands.describe(user="Whose record to show (default: yours)")
@answers
async def stats(call: Call, user: discord.User | None = None) -> Screen:
    player, guild_id = user or call.interaction.user, call.actor.guild_id
    if guild_id is None and player.id != call.actor.id:
        raise Refusal("Outside a server I only show your own record.")
    return stats_screen(name_of(player), await call.service.standings.stats(guild_id, player.id), guild_id is not None)


FEATURE = Feature([leaderboard, stats], {"ranks": press_page})
