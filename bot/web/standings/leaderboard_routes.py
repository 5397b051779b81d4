"""The host's tables, and a server's own for its members."""

from typing import NamedTuple

from aiohttp import web

from bot.game.errors import Refusal
from bot.i18n.messages import Message, _, translate
from bot.render.standings import tables as words
from bot.service.standings.leaderboards import PAGE_SIZE, LeaderboardQuery, View
from bot.web.core.request import STRANGERS, Body, Visit, for_onlookers
from bot.web.play.schema import ChoiceJson
from bot.web.standings.profile_routes import PageNumber
from bot.web.standings.schema import LeaderboardJson, TableRowJson
from db.standings.records import HOST, Ranked

routes = web.RouteTableDef()


class TableQuery(Body):
    table: str = "rating"
    page: PageNumber = 1


class Table(NamedTuple):
    guild_id: int
    view: View
    label: str
    small_print: str


@routes.get("/api/leaderboard")
@for_onlookers
async def leaderboard(visit: Visit) -> LeaderboardJson:
    visit.check_may_browse()
    wanted, tables = visit.query(TableQuery), await _tables_for(visit)
    if (table := tables.get(wanted.table)) is None:
        raise Refusal(Message("That leaderboard is not open to you."))
    async with visit.service.admission.one_at_a_time(visit.player_id or STRANGERS):
        query, page = await visit.service.standings.leaderboard(
            table.guild_id, visit.player_id or STRANGERS, LeaderboardQuery(table.view), wanted.page
        )

    def row_json(row: Ranked) -> TableRowJson:
        is_public = table.guild_id == HOST
        return TableRowJson(
            place=str(row.place),
            name=words.name_among_strangers(row) if is_public else row.name,
            detail=words.result_in(query, row.totals),
            path=f"profile/{row.handle}" if is_public else None,
            isOwn=row.player_id == visit.player_id,
        )

    return LeaderboardJson(
        tables=[ChoiceJson(value=name, label=each.label) for name, each in tables.items()],
        table=wanted.table,
        rows=list(map(row_json, page.rows)),
        own=row_json(page.own) if page.own and page.own.player_id not in (row.player_id for row in page.rows) else None,
        page=page.number,
        hasMore=page.number * PAGE_SIZE < page.players,
        smallPrint=table.small_print,
    )


async def _tables_for(visit: Visit) -> dict[str, Table]:
    tables = {
        "rating": Table(HOST, View.RATING, _("Rating"), translate(words.LOBBY_SMALL_PRINT)),
        "daily": Table(HOST, View.DAILY, _("Daily board"), _("Today's board, by fewest guesses.")),
        "puzzles": Table(HOST, View.PUZZLES, _("Puzzles"), translate(words.SMALL_PRINT[View.PUZZLES])),
    }
    guild_id = visit.player and visit.player.guild_id
    if guild_id and (await visit.service.store.servers.settings(guild_id)).web_leaderboard:
        labels = {
            View.WINS: _("Wins"),
            View.RATING: _("Rating"),
            View.SHOTS: _("Fewest guesses"),
            View.DAILY: _("Daily board"),
            View.PUZZLES: _("Puzzles"),
        }
        for view, label in labels.items():
            own_label = _("Your server: {table}", table=label)
            tables[f"server-{view}"] = Table(guild_id, view, own_label, translate(words.SMALL_PRINT[view]))
    return tables
