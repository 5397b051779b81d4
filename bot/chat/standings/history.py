"""A player's finished games, a page at a time."""

from dataclasses import replace
from typing import cast

from bot.chat.board.grids import bold
from bot.chat.core.context import Call, Feature
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Menu, Row, Screen, custom_id, page_buttons
from bot.chat.party.present import own_party_screen
from bot.chat.play.present import present_privately
from bot.game.match.states import Visibility
from bot.game.match.viewers import Viewer
from bot.game.parsing.names import printable_name
from bot.game.party.view import PartyView
from bot.i18n.messages import _, translate
from bot.render.standings.history import SORTS, past_result, past_rules, past_title
from bot.service.standings.profiles import GAMES_PER_PAGE, Sort
from db.play.records import PastGame

ANY_RIVAL = 0  # In a button's id, in place of a player's.


def history_button(rival_id: int) -> Button:
    label = _("Finished games") if rival_id == ANY_RIVAL else _("Our games")
    return Button(label, custom_id("history", rival_id, Sort.ALL, 1))


async def press_history(call: Call, rival_id: str, sort: str, page: str) -> Screen:
    only_against = None if int(rival_id) == ANY_RIVAL else int(rival_id)
    viewer = Viewer(call.actor.id)
    async with call.one_at_a_time():
        found = await call.service.profiles.past_games(viewer, call.actor.id, Sort(sort), int(page), only_against)
    numbered = list(enumerate(found.games, (found.number - 1) * GAMES_PER_PAGE + 1))
    lines = [f"`{number:2}` **{past_title(game, plain_name)}**\n-# {_details(game)}" for number, game in numbered]
    games = [(f"{number}. {past_title(game, printable_name)}"[:100], str(game.id)) for number, game in numbered]
    sorts = [(translate(label), each.value) for each, label in SORTS.items()]
    rows: list[Row] = [[Menu(_("Open a game"), custom_id("past-game"), games)]] if games else []
    rows.append([Menu(translate(SORTS[Sort(sort)]), custom_id("history-sort", rival_id), sorts)])
    last_known_page = found.number + 1 if found.has_more else found.number
    rows += page_buttons(found.number, last_known_page, "history", rival_id, sort)
    return Screen([bold(_("Finished games")), *(lines or [_("No finished games yet.")])], rows, in_place=True)


def _details(game: PastGame) -> str:
    return " · ".join(filter(None, [past_result(game), f"<t:{game.ended_at}:d>", past_rules(game)]))


async def press_sort(call: Call, rival_id: str, sort: str) -> Screen:
    return await press_history(call, rival_id, sort, "1")


async def press_past_game(call: Call, game_id: str) -> Screen:
    """It opens below the list."""
    if await call.service.parties.status(int(game_id)):
        view = await call.service.onlookers.look(Viewer(call.actor.id, Visibility.PLAYERS), int(game_id))
        return replace(await own_party_screen(call, cast(PartyView, view)), in_place=False)
    return replace(
        await present_privately(call, await call.service.games.read(call.actor, int(game_id))), in_place=False
    )


FEATURE = Feature([], {"history": press_history, "history-sort": press_sort, "past-game": press_past_game})
