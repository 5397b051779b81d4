"""/tournament and its buttons. Discord's permissions cover a whole command, so each handler checks for itself."""

from dataclasses import replace
from typing import Literal

import discord
from discord import app_commands

from bot.chat.core.access import managed_server_of, server_of
from bot.chat.core.context import Call, Feature, name_of
from bot.chat.core.responding import answers
from bot.chat.core.screen import Menu, Screen, custom_id
from bot.chat.duels.commands import suggest_clocks
from bot.chat.play.options import RULE_DESCRIPTIONS, ShipCount, Side, Text, TurnsOption, suggest_fleets
from bot.chat.play.present import present
from bot.chat.tournaments import news_screens as news
from bot.chat.tournaments import options
from bot.chat.tournaments.entry_screens import joined_screen, left_screen, quit_question
from bot.chat.tournaments.jobs import JOBS, show_standing
from bot.chat.tournaments.roles import checked_role, role_warnings
from bot.chat.tournaments.screen_parts import OWN_PAGE
from bot.chat.tournaments.standing import standing
from bot.game.board.rules import make_rules
from bot.game.errors import IncorrectInput, Refusal
from bot.game.match.states import Pace
from bot.game.parsing.clock_text import time_for
from bot.game.parsing.names import printable_name
from bot.game.parsing.time_text import parse_when
from bot.game.tournaments.plan import (
    DEFAULT_BOARDS,
    LONGEST_NAME,
    MOST_BOARDS,
    Format,
    Plan,
    make_plan,
    repeated,
    weekly_league,
)
from bot.game.tournaments.repeating import Every
from bot.game.tournaments.tournament import Stage, Tournament
from bot.i18n.messages import Message, _
from bot.render.tournaments import edition_name
from bot.service.tournaments.organising import Changes

Name = app_commands.Range[str, 1, LONGEST_NAME]
CANNOT_POST = Message(
    "I cannot post in this channel, and a tournament needs that, so none was created. "
    "Give me View Channel, Send Messages and Attach Files here, or use another channel."
)

ROLE_DESCRIPTION = "A role that passes from the last champion to the new one"

tournament = app_commands.Group(
    name="tournament",
    description="Organise leagues, knockouts and races",
    default_permissions=discord.Permissions(manage_guild=True),  # As /admin. Members find tournaments under /play.
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
)


def _organised_server_of(call: Call) -> int:
    guild_id, permissions = server_of(call), call.interaction.permissions
    if not (permissions.manage_guild or permissions.manage_events or permissions.administrator):
        raise Refusal(Message("You need the Manage Server or Manage Events permission for this."))
    return guild_id


@tournament.command(description="Open a tournament in this channel")
@app_commands.rename(best_of="best-of")
@app_commands.describe(
    **RULE_DESCRIPTIONS,
    name="What to call it",
    format="race: fewest guesses on solo boards. league: a race in divisions. knockout: duels, the loser is out",
    repeat="Open the next one when this ends, to start at the same local time",
    role=ROLE_DESCRIPTION,
    pace="Knockout: live (default), or own, where each fires all their shots when they like",
    start="A delay such as 2h, or a time such as Saturday 18:00 (default: when you use /tournament start)",
    best_of="Knockout: games in each pairing (default 1)",
    clock="Knockout: time per turn (default 10 minutes), or at your own pace for each game (default 2 days)",
    boards=f"Race or league: boards for each player (default {DEFAULT_BOARDS})",
    deadline="How long a race (default 1 day) or a league (a week) lasts, or when it ends, such as Sunday 20:00",
)
@app_commands.autocomplete(
    fleet=suggest_fleets, clock=suggest_clocks, start=options.suggest_times, deadline=options.suggest_times
)
@answers
async def create(
    call: Call,
    name: Name,
    format: Literal["knockout", "race", "league"],
    start: Text | None = None,
    repeat: Literal["daily", "weekly", "monthly"] | None = None,
    role: discord.Role | None = None,
    pace: Literal["live", "own"] | None = None,
    best_of: Literal[1, 3, 5] | None = None,
    clock: Text | None = None,
    boards: app_commands.Range[int, 1, MOST_BOARDS] | None = None,
    deadline: Text | None = None,
    rows: Side = 10,
    cols: Side = 10,
    ships: ShipCount | None = None,
    fleet: Text | None = None,
    origin: Literal[1, 0] = 1,
    turns: TurnsOption = "alternate",
    spacing: bool | None = None,
) -> Screen:
    guild_id, now = _organised_server_of(call), call.service.store.now()
    rules = make_rules(rows, cols, ships=ships, fleet=fleet, origin=origin, turns=turns, spacing=spacing)
    zone = await call.service.tournaments.zone(guild_id)
    begins = None if start is None else parse_when(start, zone, now)
    ends = None if deadline is None else parse_when(deadline, zone, now, begins.after(now) if begins else now)
    turn_s = None if clock is None else time_for(Pace(pace or Pace.LIVE), clock)
    plan = make_plan(
        name,
        Format(format),
        rules,
        now,
        start=begins,
        best_of=best_of,
        turn_s=turn_s,
        boards=boards,
        deadline=ends,
        pace=Pace(pace) if pace else None,
    )
    server_zone = (await call.service.store.servers.settings(guild_id)).timezone
    plan = repeated(plan, Every(repeat) if repeat else None, server_zone, begins)
    plan = replace(plan, role_id=await checked_role(call, role))
    names_a_time = any(when and when.at and not when.zone for when in (begins, ends))
    screen = news.created_screen(await _open(call, guild_id, plan), zone if names_a_time else None)
    return replace(screen, blocks=[*screen.blocks, *await role_warnings(call, plan.role_id)])


async def _open(call: Call, guild_id: int, plan: Plan) -> Tournament:
    """Posting its message as the bot, rather than as a reply, proves that the bot can post the rest."""
    if plan.format is Format.KNOCKOUT and not call.interaction.app_permissions.attach_files:
        raise Refusal(CANNOT_POST)
    created = await call.service.tournaments.create(call.actor, guild_id, plan)
    if (message_id := await show_standing(call.interaction.client, created)) is None:
        await call.service.tournaments.discard(created.id)
        raise Refusal(CANNOT_POST)
    return replace(created, message_id=message_id)


@tournament.command(description="Start a tournament now")
@app_commands.describe(name=options.NAME_DESCRIPTION)
@app_commands.autocomplete(name=options.suggest_unfinished)
@answers
async def start(call: Call, name: Name | None = None) -> Screen:
    guild_id = _organised_server_of(call)
    meant = await options.tournament_to_change(call, name, prefer=Stage.OPEN)
    return news.started_screen(await call.service.tournaments.start(call.actor, guild_id, meant.id))


@tournament.command(description="Move or rename a tournament, stop its series, or close its entries")
@app_commands.describe(
    name=options.NAME_DESCRIPTION,
    rename="Its new name, before it starts",
    start="Its new start, such as 2h or Saturday 18:00. The rest of its series moves with it",
    repeat="How often it repeats. off makes this one the last",
    role=ROLE_DESCRIPTION,
    close="Race or league: take no more players, and end as soon as everybody has finished",
)
@app_commands.autocomplete(name=options.suggest_unfinished, start=options.suggest_times)
@answers
async def edit(
    call: Call,
    name: Name | None = None,
    rename: Name | None = None,
    start: Text | None = None,
    repeat: Literal["daily", "weekly", "monthly", "off"] | None = None,
    role: discord.Role | None = None,
    close: bool = False,
) -> Screen:
    guild_id, tournaments = _organised_server_of(call), call.service.tournaments
    meant = await options.tournament_to_change(call, name)
    begins = None if start is None else parse_when(start, await tournaments.zone(guild_id), call.service.store.now())
    every = Every(repeat) if repeat and repeat != "off" else None
    changes = Changes(rename, begins, every, repeat == "off", await checked_role(call, role), close)
    if changes == Changes():
        raise IncorrectInput(Message("give what to change: `rename`, `start`, `repeat`, `role` or `close`."))
    screen = news.edited_screen(await tournaments.edit(call.actor, guild_id, meant.id, changes))
    return replace(screen, blocks=[*screen.blocks, *await role_warnings(call, changes.role_id)])


async def press_resume(call: Call, tournament_id: str) -> Screen:
    following = await call.service.tournaments.resume(call.actor, _organised_server_of(call), int(tournament_id))
    return news.edited_screen(following)


async def press_weekly(call: Call) -> Screen:
    """From /admin setup: a weekly league and the daily recap, in this channel."""
    guild_id, service = managed_server_of(call), call.service
    with call.in_public():
        name = _("Weekly League")
    plan = weekly_league(name, (await service.store.servers.settings(guild_id)).timezone, service.store.now())
    screen = news.created_screen(await _open(call, guild_id, plan), await service.tournaments.zone(guild_id))
    await service.admin.set_up(guild_id, {"channel_id": call.actor.channel_id, "recap": True})
    done = _("The daily recap comes here too. `/tournament edit` moves the league.")
    return replace(screen, blocks=[*screen.blocks, done], in_place=True)


@tournament.command(description="End a tournament without a champion")
@app_commands.describe(name=options.NAME_DESCRIPTION)
@app_commands.autocomplete(name=options.suggest_unfinished)
@answers
async def cancel(call: Call, name: Name | None = None) -> Screen:
    _organised_server_of(call)
    return news.cancel_question(await options.tournament_to_change(call, name))


async def press_cancel(call: Call, tournament_id: str) -> Screen:
    cancelled = await call.service.tournaments.cancel(call.actor, _organised_server_of(call), int(tournament_id))
    return news.cancelled_screen(cancelled)


@tournament.command(description="Take a player out of a tournament")
@app_commands.describe(user="Whom to take out", name=options.NAME_DESCRIPTION)
@app_commands.autocomplete(name=options.suggest_unfinished)
@answers
async def drop(call: Call, user: discord.User, name: Name | None = None) -> Screen:
    guild_id = _organised_server_of(call)
    meant = await options.tournament_to_change(call, name)
    return news.dropped_screen(
        await call.service.tournaments.drop(call.actor, guild_id, meant.id, user.id), name_of(user)
    )


@tournament.command(description="A tournament's standing, and your place in it")
@app_commands.describe(name=options.NAME_DESCRIPTION)
@app_commands.autocomplete(name=options.suggest_any)
@answers
async def show(call: Call, name: Name | None = None) -> Screen:
    return await press_tournaments(call, name)


async def press_tournaments(call: Call, name: str | None = None) -> Screen:
    first, *others = await options.tournaments_to_show(call, name)
    screen = await press_standing(call, str(first.id))
    rows = list(screen.rows)
    if others:
        choices = [(printable_name(edition_name(each.plan)), str(each.id)) for each in others]
        rows.append([Menu(_("Other tournaments, and past ones"), custom_id("tournament"), choices)])
    return replace(screen, rows=rows)


async def press_standing(call: Call, tournament_id: str, page: str = str(OWN_PAGE)) -> Screen:
    async with call.one_at_a_time():
        found = await call.service.tournaments.read_for(int(tournament_id), call.actor.id, int(page))
        return await standing(call.interaction.client, found, call.actor.id, int(page))


async def press_join(call: Call, tournament_id: str) -> Screen:
    return joined_screen(await call.service.entries.join(call.actor, int(tournament_id)))


async def press_leave(call: Call, tournament_id: str) -> Screen:
    return left_screen(await call.service.entries.leave(call.actor, int(tournament_id)))


async def press_quit(call: Call, tournament_id: str, confirmed: str = "") -> Screen:
    if not confirmed:
        return quit_question(await call.service.tournaments.read(int(tournament_id), call.actor.id))
    return replace(left_screen(await call.service.entries.quit(call.actor, int(tournament_id))), in_place=True)


async def press_play(call: Call, tournament_id: str) -> Screen:
    board = await call.service.entries.play(call.actor, int(tournament_id))
    return await present(call, board) if board else await press_standing(call, tournament_id)


FEATURE = Feature(
    [tournament],
    {
        "tournaments": press_tournaments,
        "tournament": press_standing,
        "tournament-resume": press_resume,
        "tournament-weekly": press_weekly,
        "tournament-join": press_join,
        "tournament-leave": press_leave,
        "tournament-quit": press_quit,
        "tournament-cancel": press_cancel,
        "race": press_play,
    },
    JOBS,
)
