"""/hint, /review and /replay."""

from functools import partial

from discord import app_commands

from bot.chat.core.context import Call, Feature
from bot.chat.core.picture_queue import attach
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen
from bot.chat.play.game_option import (
    GAME_DESCRIPTION,
    LIVE_GAME_DESCRIPTION,
    finished_game_id,
    suggest_games,
    suggest_live_games,
)
from bot.chat.play.options import Text
from bot.chat.play.questions import hint_question
from bot.chat.play.typed import carry_out
from bot.chat.play.which_game import Typed
from bot.chat.training.coach_screens import hint_screen, replay_screen, review_screen
from bot.render.pictures.heat import heat_picture
from bot.render.pictures.replay import replay_picture
from bot.render.pictures.review import review_picture
from bot.service.core.actor import Style
from bot.service.play.choosing import HINTING
from bot.service.workers.lanes import Lane


@app_commands.command(description="The best shot and a heat map. A hinted game sets no records")
@app_commands.describe(game=LIVE_GAME_DESCRIPTION)
@app_commands.autocomplete(game=suggest_live_games)
@answers
async def hint(call: Call, game: Text | None = None) -> Screen:
    return await carry_out(call, Typed(HINTING), game, partial(_hint, call))


async def press_hint(call: Call, game_id: str) -> Screen:
    """The button sits under the row keys, where a stray tap is easy, so a game's first hint asks."""
    view = (await call.service.games.read_live(call.actor, int(game_id))).view
    if view.kind.hints and not view.seats[view.seat].hinted:
        return hint_question(view, in_place=not call.pressed_in_public)
    return await _hint(call, view.id)


async def press_take_hint(call: Call, game_id: str) -> Screen:
    return await _hint(call, int(game_id))


async def _hint(call: Call, game_id: int | None) -> Screen:
    given = await call.service.coach.hint(call.actor, game_id)
    picture = None
    if given.snapshot.style is Style.PICTURE:
        paint = partial(heat_picture, given.snapshot.view.target.chart, given.advice)
        picture = attach(await call.service.computer.workers.run(Lane.QUICK, paint))
    return hint_screen(given, picture)


@app_commands.command(description="Your skill, your luck and your costliest shots in a finished game")
@app_commands.describe(game=GAME_DESCRIPTION)
@app_commands.autocomplete(game=suggest_games)
@answers
async def review(call: Call, game: Text | None = None) -> Screen:
    return await press_review(call, game)


async def press_review(call: Call, game: str | None, page: str | None = None) -> Screen:
    reviewed = await call.service.coach.review(call.actor, await finished_game_id(call.service, call.actor, game))
    picture = None
    if reviewed.snapshot.style is Style.PICTURE:
        paint = partial(review_picture, reviewed.review)
        picture = attach(await call.service.computer.workers.run(Lane.SMALL, paint, call.actor.id))
    return review_screen(reviewed, int(page or 1), picture, in_place=page is not None)


@app_commands.command(description="A finished game as an animation")
@app_commands.describe(game=GAME_DESCRIPTION)
@app_commands.autocomplete(game=suggest_games)
@answers
async def replay(call: Call, game: Text | None = None) -> Screen:
    return await press_replay(call, game)


async def press_replay(call: Call, game: str | None) -> Screen:
    game_id = await finished_game_id(call.service, call.actor, game)
    history, _style = await call.service.coach.history(call.actor, game_id)
    paint = partial(replay_picture, history)
    animation = await call.service.computer.work_through_game(call.actor.id, history.view.rules, paint)
    return replay_screen(history.view, attach(animation))


FEATURE = Feature(
    [hint, review, replay],
    {"hint": press_hint, "take-hint": press_take_hint, "review": press_review, "replay": press_replay},
)
