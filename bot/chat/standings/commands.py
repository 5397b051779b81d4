"""/leaderboard and /stats."""

from functools import partial
from typing import Literal

import discord
from discord import app_commands

from bot.chat.core.access import for_server_admins, manages_server, server_of
from bot.chat.core.context import Call, Feature, name_of
from bot.chat.core.names import plain_name
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen
from bot.chat.play.options import SEASON_DESCRIPTION, Season
from bot.chat.standings.history import ANY_RIVAL, history_button
from bot.chat.standings.screens import leaderboard_screen, members_leaderboard_screen, posted_leaderboard
from bot.chat.standings.stats_screens import stats_screen
from bot.chat.tournaments.news_screens import placing_lines, title_lines
from bot.chat.training.achievements import achievements_button, record_lines
from bot.game.errors import Refusal
from bot.i18n.messages import Message, _
from bot.render.standings import tables
from bot.render.standings.history import head_to_head_line, parties_line
from bot.render.standings.ratings import rating_text
from bot.service.core.periods import Period
from bot.service.standings.leaderboards import Leaderboard, LeaderboardQuery, Stats, View
from db.standings.records import ANYONE, HOST


@app_commands.command(description="This server's best players")
@for_server_admins
@app_commands.describe(
    view="Rank by wins (default), fewest guesses, duel rating, the daily board, or puzzle rating",
    opponent="Count only games against this opponent",
    period="Default: all time, or today for the daily board",
    season=SEASON_DESCRIPTION,
    standard="Count only games on the standard board (default: as this server has set)",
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
    view: Literal["wins", "shots", "rating", "daily", "puzzles"] = "wins",
    opponent: Literal["solo", "easy", "normal", "hard", "expert", "duel", "daily"] | None = None,
    period: str | None = None,
    season: Season | None = None,
    standard: bool | None = None,
) -> Screen:
    query = LeaderboardQuery(View(view), opponent or ANYONE, Period(period) if period else None, season, standard)
    return leaderboard_screen(await _find(call, query, 1))


async def press_page(
    call: Call, view: str, opponent: str, period: str, season: str, page: str, *, standard: bool = False
) -> Screen:
    query = LeaderboardQuery(View(view), opponent, Period(period), int(season), standard)
    return leaderboard_screen(await _find(call, query, int(page)))


async def press_as_member(call: Call, view: str = View.WINS, page: str = "1") -> Screen:
    """The button may be older than the server's setting."""
    if not (await call.service.store.servers.settings(server_of(call))).web_leaderboard:
        raise Refusal(Message("That leaderboard is not open to you."))
    return members_leaderboard_screen(await _find(call, LeaderboardQuery(View(view)), int(page)))


async def press_post(
    call: Call, view: str, opponent: str, period: str, season: str, standard: str, page: str
) -> Screen:
    query = LeaderboardQuery(View(view), opponent, Period(period), int(season), standard == "1")
    found = await _find(call, query, int(page))
    pressed = call.interaction.message
    if manages_server(call):
        await call.service.sharing.claim(call.actor, "leaderboard", pressed.id if pressed else 0, page)
    else:  # A member who was given /leaderboard could otherwise post each new answer.
        await call.service.sharing.claim(call.actor, "leaderboard")
    with call.in_public():
        return posted_leaderboard(found)


async def _find(call: Call, query: LeaderboardQuery, page: int) -> Leaderboard:
    async with call.one_at_a_time():
        return await call.service.standings.leaderboard(server_of(call), call.actor.id, query, page)


@app_commands.command(description="A player's record")
@app_commands.describe(user="Whose record to show (default: yours)")
@answers
async def stats(call: Call, user: discord.User | None = None) -> Screen:
    player, guild_id = user or call.interaction.user, call.actor.guild_id
    if guild_id is None and player.id != call.actor.id:
        raise Refusal(Message("Outside a server I only show your own record."))
    async with call.one_at_a_time():
        record = await call.service.standings.stats(guild_id, player.id)
        trophies = await call.service.achievements.of(player.id)
        titles = await call.service.tournaments.titles(guild_id, player.id)
        placings = await call.service.tournaments.placings(guild_id, player.id)
        among_people = await _among_people(call, player)
        everywhere = await _everywhere(call, record) if player.id == call.actor.id else []
    honours = [*everywhere, *among_people, *title_lines(titles), *placing_lines(placings), *record_lines(trophies)]
    rival_id = ANY_RIVAL if player.id == call.actor.id else player.id
    rows = [[achievements_button(player.id), history_button(rival_id)]]
    return stats_screen(name_of(player), record, guild_id is not None, honours, rows)


async def _everywhere(call: Call, here: Stats) -> list[str]:
    """Duels with strangers count in no server, so a player's own record says what else there is."""
    overall = (await call.service.standings.stats(None, call.actor.id)).overall
    if (overall.wins, overall.losses) == (here.overall.wins, here.overall.losses):
        return []
    return [_("Everywhere, duels with strangers included: {record}", record=tables.record(overall))]


async def _among_people(call: Call, player: discord.abc.User) -> list[str]:
    """Only its owner sees a lobby rating, since the host's table would match it to an alias."""
    profiles = call.service.profiles
    played, won = await call.service.parties.record(player.id, call.actor.guild_id)
    lines = [parties_line(played, won)] if played else []
    if player.id != call.actor.id:
        score = await profiles.head_to_head(call.actor.id, player.id, as_strangers=False)
        lines.append(head_to_head_line(*score, plain_name(name_of(player))))
    elif rating := await profiles.rating(HOST, player.id):
        lines.append(_("Rating against strangers: {rating}", rating=rating_text(rating)))
    return lines


FEATURE = Feature(
    [leaderboard, stats],
    {
        "ranks": press_page,
        "standard-ranks": partial(press_page, standard=True),
        "post-ranks": press_post,
        "member-ranks": press_as_member,
    },
)
