"""/admin. A server can hand any command to anyone, so each handler checks for Manage Server itself."""

import asyncio
from contextlib import aclosing

import discord
from discord import app_commands

from bot.chat.core.access import for_server_admins, managed_server_of
from bot.chat.core.context import Call, Feature, name_of
from bot.chat.core.responding import answers
from bot.chat.core.screen import Attachment, Screen
from bot.chat.play.options import SEASON_DESCRIPTION, Season
from bot.chat.servers import admin_screens as screens
from bot.chat.servers.setup_commands import press_open_leaderboard, set_up
from bot.render.standings.export import StandingsFile, zipped

admin = for_server_admins(app_commands.Group(name="admin", description="Manage Battleship in this server"))
admin.add_command(set_up)


@admin.command(description="The standings as a CSV file")
@app_commands.describe(season=SEASON_DESCRIPTION)
@answers
async def export(call: Call, season: Season | None = None) -> Screen:
    async with call.one_at_a_time():
        number, batches = await call.service.standings.everyone(managed_server_of(call), season)
        file = StandingsFile()
        async with aclosing(batches):
            async for members in batches:
                file.add(members)
        name, data = f"standings-season-{number}.csv", file.data()
        if len(data) > call.interaction.filesize_limit:
            name, data = f"{name}.zip", await asyncio.to_thread(zipped, name, data)
    return screens.export_screen(number, file.players, Attachment(name, data))


@admin.command(name="new-season", description="Restart the standings. Past seasons stay viewable")
@answers
async def new_season(call: Call) -> Screen:
    return screens.new_season_question(await call.service.standings.season(managed_server_of(call)))


async def press_new_season(call: Call, ending: str) -> Screen:
    return screens.season_begun(await call.service.admin.new_season(call.actor, managed_server_of(call), int(ending)))


@admin.command(description="Erase a player's results and rating from this season's standings")
@app_commands.describe(user="Whose standing to erase")
@answers
async def remove(call: Call, user: discord.User) -> Screen:
    had_standing = await call.service.admin.remove(call.actor, managed_server_of(call), user.id)
    return screens.removed_screen(name_of(user), had_standing)


@admin.command(name="end-game", description="End a player's live games in this server, with no result")
@app_commands.describe(user="Whose games to end")
@answers
async def end_game(call: Call, user: discord.User) -> Screen:
    ended = await call.service.admin.end_games(call.actor, managed_server_of(call), user.id)
    return screens.ended_screen(name_of(user), len(ended))


@admin.command(description="Keep a player out of this server's standings, recaps and tournaments")
@app_commands.describe(user="Whom to keep out. They can still play")
@answers
async def ban(call: Call, user: discord.User) -> Screen:
    is_new = await call.service.admin.ban(call.actor, managed_server_of(call), user.id)
    return screens.banned_screen(name_of(user), is_new)


@admin.command(description="Let a banned player back in")
@app_commands.describe(user="Whom to let back in")
@answers
async def unban(call: Call, user: discord.User) -> Screen:
    was_banned = await call.service.admin.unban(call.actor, managed_server_of(call), user.id)
    return screens.unbanned_screen(name_of(user), was_banned)


@admin.command(description="A member's finished games in this server, with skill, luck and reviews")
@app_commands.describe(user="Whose games to list")
@answers
async def games(call: Call, user: discord.User) -> Screen:
    return await press_games(call, str(user.id), "1")


async def press_games(call: Call, player_id: str, page: str) -> Screen:
    async with call.one_at_a_time():
        found = await call.service.member_games.page(call.actor.id, managed_server_of(call), int(player_id), int(page))
    return screens.games_screen(found)


async def press_review(call: Call, player_id: str, game_id: str, page: str | None = None) -> Screen:
    guild_id = managed_server_of(call)
    reviewed = await call.service.member_games.review(call.actor.id, guild_id, int(player_id), int(game_id))
    return screens.member_review_screen(reviewed, int(page) if page else None)


FEATURE = Feature(
    [admin],
    {
        "season": press_new_season,
        "member-games": press_games,
        "member-review": press_review,
        "open-ranks": press_open_leaderboard,
    },
)
