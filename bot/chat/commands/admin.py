"""/admin. A server can hand any command to anyone, so each handler checks for Manage Server itself."""

import asyncio
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import discord
from discord import ButtonStyle, app_commands

from bot.chat.access import for_server_admins, managed_server_of
from bot.chat.call import Call, Feature, answers, name_of
from bot.chat.options import SEASON_DESCRIPTION, Season
from bot.chat.screen import Attachment, Button, Screen, cancel_button, custom_id, plain_name, say
from bot.render.export import standings_csv
from bot.render.words import count

admin = for_server_admins(app_commands.Group(name="admin", description="Manage this server's Battleship standings"))


@admin.command(description="The standings as a CSV file")
@app_commands.describe(season=SEASON_DESCRIPTION)
@answers
async def export(call: Call, season: Season | None = None) -> Screen:
    async with call.one_at_a_time():
        number, rows = await call.service.standings.everyone(managed_server_of(call), season)
        file = Attachment(f"standings-season-{number}.csv", await asyncio.to_thread(standings_csv, rows))
        if len(file.data) > call.interaction.filesize_limit:
            file = await asyncio.to_thread(_zipped, file)
    return Screen([f"Season {number}: {count(len(rows), 'player')}."], attachment=file)


def _zipped(file: Attachment) -> Attachment:
    archive = BytesIO()
    with ZipFile(archive, "w", ZIP_DEFLATED) as opened:
        opened.writestr(file.filename, file.data)
    return Attachment(f"{file.filename}.zip", archive.getvalue())


@admin.command(name="new-season", description="Restart the standings. Past seasons stay viewable")
@answers
async def new_season(call: Call) -> Screen:
    season = await call.service.standings.season(managed_server_of(call))
    question = f"End season {season}? Standings and ratings restart, and `/leaderboard season:{season}` keeps these."
    confirm = Button(f"Start season {season + 1}", custom_id("season", season), ButtonStyle.danger)
    return Screen([question], [[confirm, cancel_button()]])


async def press_new_season(call: Call, ending: str) -> Screen:
    season = await call.service.admin.new_season(call.actor, managed_server_of(call), int(ending))
    return say(f"Season {season} has begun.", in_place=True)


@admin.command(description="Erase a player's results and rating from this season's standings")
@app_commands.describe(user="Whose standing to erase")
@answers
async def remove(call: Call, user: discord.User) -> Screen:
    name = plain_name(name_of(user))
    if await call.service.admin.remove(call.actor, managed_server_of(call), user.id):
        return say(f"{name} is off this season's standings. Games that they finish from now on count afresh.")
    return say(f"{name} is not in this season's standings.")


@admin.command(name="end-game", description="End a player's live games in this server, with no result")
@app_commands.describe(user="Whose games to end")
@answers
async def end_game(call: Call, user: discord.User) -> Screen:
    name = plain_name(name_of(user))
    ended = await call.service.admin.end_games(call.actor, managed_server_of(call), user.id)
    if not ended:
        return say(f"{name} has no live game in this server.")
    screen = say(f"Ended {count(len(ended), 'game')} of {name}, with no result.")
    screen.after = lambda _: call.interaction.client.duel_boards.refresh_games(ended)
    return screen


FEATURE = Feature([admin], {"season": press_new_season})
