"""/hint, /review and /replay."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from discord import app_commands

from bot.chat.call import MAX_CHOICES, Call, Feature, answers, suggests
from bot.chat.options import Text
from bot.chat.screen import Attachment, Screen
from bot.chat.screens.coach import hint_screen, review_screen
from bot.game.errors import IncorrectInput
from bot.render.pictures import Picture, heat_picture, replay_picture, review_picture
from bot.render.words import opponent_name
from bot.service.actor import Actor, Snapshot, Style
from bot.service.coach import FinishedGame
from bot.service.service import Service

GAME_DESCRIPTION = "Which finished game (default: your last)"
GAMES_SEARCHED = 200


@app_commands.command(description="The best shot and a heat map. A hinted game sets no records")
@answers
async def hint(call: Call) -> Screen:
    given = await call.service.coach.hint(call.actor)
    paint = partial(heat_picture, given.snapshot.view.target.chart, given.advice)
    return hint_screen(given, await _if_wanted(call, given.snapshot, paint))


async def _if_wanted(call: Call, snapshot: Snapshot, paint: Callable[[], Picture]) -> Attachment | None:
    return await call.draw(paint) if snapshot.style is Style.PICTURE else None


@suggests
async def suggest_games(service: Service, actor: Actor, typed: str) -> list[tuple[str, str]]:
    games = await service.coach.finished(actor, GAMES_SEARCHED if typed else MAX_CHOICES)
    return [(label, str(game.id)) for game in games if typed.strip().lower() in (label := _label(game)).lower()]


def _label(game: FinishedGame) -> str:
    ended = datetime.fromtimestamp(game.ended_at, UTC)
    outcome = "Won" if game.won else "Lost"
    return f"{outcome}: {opponent_name(game.opponent)}, {game.rows}×{game.cols}, {ended:%d %b %Y %H:%M} UTC"


def _game_id(picked: str | None) -> int | None:
    if picked is None:
        return None
    if not (picked.isdecimal() and int(picked) < 1 << 63):
        raise IncorrectInput("pick a game from the list, or leave `game` out for your last one.")
    return int(picked)


@app_commands.command(description="Your skill, your luck and your costliest shots in a finished game")
@app_commands.describe(game=GAME_DESCRIPTION)
@app_commands.autocomplete(game=suggest_games)
@answers
async def review(call: Call, game: Text | None = None) -> Screen:
    return await press_review(call, game)


async def press_review(call: Call, game: str | None, page: str | None = None) -> Screen:
    reviewed = await call.service.coach.review(call.actor, _game_id(game))
    picture = await _if_wanted(call, reviewed.snapshot, partial(review_picture, reviewed.review))
    screen = review_screen(reviewed, int(page or 1), picture)
    screen.in_place = page is not None
    return screen


@app_commands.command(description="A finished game as an animation")
@app_commands.describe(game=GAME_DESCRIPTION)
@app_commands.autocomplete(game=suggest_games)
@answers
async def replay(call: Call, game: Text | None = None) -> Screen:
    history, _ = await call.service.coach.history(call.actor, _game_id(game))
    animation = await call.service.computer.ponder(call.actor.id, partial(replay_picture, history))
    title = f"**Replay: {opponent_name(history.view.opponent)}, {history.view.rules.grid}**"
    return Screen([title], attachment=Attachment(*animation))


FEATURE = Feature([hint, review, replay], {"review": press_review})
