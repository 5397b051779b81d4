"""The ladder of bots, from which any of them can be played."""

from math import ceil

from discord import ButtonStyle

from bot.chat.board.grids import bold, small
from bot.chat.core.context import Call, Feature
from bot.chat.core.names import plain_name
from bot.chat.core.screen import Button, Screen, custom_id, in_rows, page_buttons
from bot.chat.play.present import present
from bot.game.match.states import Person
from bot.i18n.messages import _
from bot.render.bots import about_the_ladder, ladder_title, mean_guesses, rung_name
from bot.service.bots.ladder import Rung

RUNGS_ON_A_PAGE, NAMES_IN_A_ROW = 8, 2  # A message has five rows, and the last leads elsewhere.


async def press_bots(call: Call, page: str) -> Screen:
    async with call.one_at_a_time():
        rungs = await call.service.ladder.rungs(call.actor.id)
    return ladder_screen(rungs, int(page), has_site=call.service.sign_in.web_url is not None)


def ladder_screen(rungs: list[Rung], page: int, *, has_site: bool) -> Screen:
    pages = ceil(len(rungs) / RUNGS_ON_A_PAGE)
    page = max(1, min(page, pages))
    shown = rungs[(page - 1) * RUNGS_ON_A_PAGE : page * RUNGS_ON_A_PAGE]
    lines = [bold(ladder_title()), about_the_ladder(), *map(_rung_line, shown)]
    if has_site:
        lines.append(small(_("To enter your own, open `/web` and then its settings.")))
    bots = [rung.who for rung in shown if isinstance(rung.who, Person)]
    play = [Button(bot.name, custom_id("play-bot", bot.handle), ButtonStyle.primary) for bot in bots]
    turning = [button for row in page_buttons(page, pages, "bots") for button in row]
    back = Button(_("Back"), custom_id("play-computer"))
    return Screen(lines, [*in_rows(play, NAMES_IN_A_ROW), [*turning, back]], in_place=True)


def _rung_line(rung: Rung) -> str:
    name = rung_name(rung, lambda name: bold(plain_name(name)))
    return f"`{rung.place:2}` {name}: {mean_guesses(rung.figure)}"


async def press_play_bot(call: Call, handle: str) -> Screen:
    return await present(call, await call.service.bot_duels.play(call.actor, int(handle)))


async def press_play_again(call: Call, game_id: str) -> Screen:
    return await present(call, await call.service.bot_duels.play_again(call.actor, int(game_id)), anew=True)


FEATURE = Feature([], {"bots": press_bots, "play-bot": press_play_bot, "bot-again": press_play_again})
