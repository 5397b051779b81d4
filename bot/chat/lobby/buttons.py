"""Finding an opponent. `/play` and every last screen lead here."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.core.context import Call, Feature, ServingClient
from bot.chat.core.messenger import Messenger
from bot.chat.core.private_boards import token_for
from bot.chat.core.screen import Row, Screen
from bot.chat.lobby.hub import press_play
from bot.chat.lobby.screens import ratings_screen, report_question, wait_over_screen, waiting_screen
from bot.chat.play.onwards import find_button, hub_button
from bot.chat.play.present import present
from bot.i18n.languages import speaking
from bot.render.lobby import blocked_line
from bot.service.lobby.safety import Reason
from bot.service.lobby.searching import WAIT_OVER_JOB, Waiting
from bot.service.standings.leaderboards import LeaderboardQuery, View
from db.core.records import Job
from db.live.records import ReplyToken
from db.standings.records import HOST


async def press_find(call: Call, on_the_hub: str = "") -> Screen:
    """The hub may be replaced. A last screen stays, with its result."""
    in_place = bool(on_the_hub) and not call.pressed_in_public
    return await present(call, await call.service.lobby.search(call.actor), anew=not in_place)


async def press_wait(call: Call) -> Screen:
    found = await call.service.lobby.wait(call.actor)
    if not isinstance(found, Waiting):
        return await present(call, found)

    async def note(message_id: int) -> None:
        if token := token_for(call, message_id):
            await call.service.lobby.note_screen(call.actor.id, token)

    return replace(waiting_screen(found), after=note)


async def press_stop_waiting(call: Call) -> Screen:
    await call.service.lobby.stop_waiting(call.actor.id)
    return await press_play(call, "back")


async def end_the_wait(client: ServingClient, job: Job) -> None:
    service, player_id = client.service, int(job.key)
    if await service.lobby.waiting(player_id):  # They have begun again.
        return
    with speaking(await service.account.language_of(player_id)):
        screen = wait_over_screen()
    await Messenger(client).edit_privately(ReplyToken(*job.payload["screen"]), screen)


async def press_ratings(call: Call, page: str) -> Screen:
    async with call.one_at_a_time():
        query = LeaderboardQuery(View.RATING)
        return ratings_screen(await call.service.standings.leaderboard(HOST, call.actor.id, query, int(page)))


async def press_report(call: Call, game_id: str) -> Screen:
    return report_question((await call.service.games.read(call.actor, int(game_id))).view)


async def press_block(call: Call, game_id: str, reason: str = "") -> Screen:
    chosen = Reason(reason) if reason else None
    view = (await call.service.safety.block(call.actor, int(game_id), chosen)).view
    onwards: list[Row] = [[find_button(ButtonStyle.success), hub_button()]] if view.status.is_over else []
    return Screen([blocked_line(chosen)], onwards, in_place=True)


FEATURE = Feature(
    [],
    {
        "find": press_find,
        "wait-live": press_wait,
        "stop-waiting": press_stop_waiting,
        "lobby-ratings": press_ratings,
        "report": press_report,
        "block": press_block,
    },
    {WAIT_OVER_JOB: end_the_wait},
)
