"""The open API. Its routes and fields are part of the interface promise: add to them, and take nothing away.

A handler's name and docstring are published as its operation's id and description.
"""

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field
from typing_extensions import TypedDict

from bot.game.board.rules import STANDARD, Opponent
from bot.game.bots.ladder import MOST_OPEN_BOARDS, Figure
from bot.game.match.states import Person
from bot.render.game_records import Column, Game, GameId, Result, Row, ShipName, game_record, shot_record
from bot.service.bots.boards import Landed, Shot
from bot.service.bots.errors import UnknownToken
from bot.service.bots.ladder import known_as, place_of
from bot.web.core.rates import Rate
from bot.web.core.request import LARGEST_ID, Body, id_from
from bot.web.v1.operations import BotRequest, Operations

MOST_AT_ONCE = 100
SHOTS = Rate("shots of a bot", 150_000, 60)  # Even random fire finishes a thousand boards within it.

IdOfGame = Annotated[str, Field(pattern=r"^[0-9]{1,19}$", description="A game's `id`.")]

operations = Operations()


def _without_point(given: object) -> object:
    """JSON makes no difference between 3.0 and 3, and some languages write the first."""
    return int(given) if isinstance(given, float) and given.is_integer() else given


WHOLE = BeforeValidator(_without_point)


class OpenGames(Body):
    # The service refuses more, with a code of its own.
    open: Annotated[int, Field(ge=1, json_schema_extra={"maximum": MOST_OPEN_BOARDS}, description="How many."), WHOLE]


class Aim(Body):
    game: IdOfGame
    row: Annotated[int, Field(ge=1, le=STANDARD.grid.rows, description="From 1, at the top."), WHOLE]
    column: Annotated[int, Field(ge=1, le=STANDARD.grid.cols, description="From 1, on the left."), WHOLE]


class Aims(Body):
    shots: Annotated[list[Aim], Field(min_length=1, max_length=MOST_AT_ONCE)]


class OneGame(Body):
    id: IdOfGame


class WhichGames(Body):
    status: Literal["all", "open", "over"] = "all"
    limit: Annotated[int, Field(ge=1, le=MOST_AT_ONCE)] = 20
    before: Annotated[IdOfGame, Field(description="The last `id` of the page before.")] = str(LARGEST_ID)


class Games(TypedDict):
    games: list[Game]


class Outcome(TypedDict):
    game: GameId
    row: Row
    column: Column
    result: Result
    ship: ShipName
    guesses: Annotated[int, Field(description="In that game so far.")]
    is_over: Annotated[bool, Field(description="The game takes no more shots.")]
    is_repeated: Annotated[bool, Field(description="The cell had been fired at before, so nothing was fired now.")]


class Outcomes(TypedDict):
    shots: list[Outcome]


class Standing(TypedDict):
    place: Annotated[int | None, Field(description="From 1. Null for a bot that has yet to begin 200 boards.")]
    name: str
    kind: Annotated[Literal["bot", "level"], Field(description="A level of the computer's is a yardstick.")]
    version: Annotated[int | None, Field(description="A bot's, from 1.")]
    boards: Annotated[int, Field(description="How many are counted.")]
    mean: Annotated[float | None, Field(description="Guesses. A board that is open, or was left, counts as 100.")]
    standard_error: float | None


class Ladder(TypedDict):
    ladder: Annotated[list[Standing], Field(description="The best first.")]
    own: Annotated[Standing, Field(description="This bot's present version, whether it has a place or not.")]


@operations.add("POST", "games")
async def begin_games(request: BotRequest, body: OpenGames) -> Games:
    """Deals standard boards until the bot has `open` games open, and returns all its open games.

    So a repeated request deals no more, and a bot that has crashed gets its games back. Every board counts on the
    ladder, as 100 guesses until its fleet is sunk. This request also ends those that were begun over an hour ago.
    """
    boards = request.service.bot_boards
    await boards.fill_up(request.bot, body.open)
    return Games(games=[game_record(game) async for game in boards.latest(request.bot, MOST_OPEN_BOARDS, is_open=True)])


@operations.add("POST", "shots")
async def fire(request: BotRequest, body: Aims) -> Outcomes:
    """Fires up to 100 shots, in any of the bot's games, and returns what each did, in the same order.

    A shot at a cell that has been fired at costs nothing, and returns what happened the first time. So it is always
    safe to send a request again. If one shot is refused, none is fired. A shot that follows its game's winning shot in
    the same request is not fired either, and returns a miss that costs nothing.
    """
    request.count(SHOTS, len(body.shots))
    shots = [Shot(id_from(aim.game), STANDARD.grid.cell(aim.row - 1, aim.column - 1)) for aim in body.shots]
    return Outcomes(shots=[_outcome(landed) for landed in await request.service.bot_boards.fire(request.bot, shots)])


@operations.add("GET", "games")
async def list_games(request: BotRequest, query: WhichGames) -> Games:
    """Lists the bot's games, newest first. Its last 1,000 are stored."""
    is_open = None if query.status == "all" else query.status == "open"
    found = request.service.bot_boards.latest(request.bot, query.limit, is_open=is_open, before=id_from(query.before))
    return Games(games=[game_record(game) async for game in found])


@operations.add("GET", "games/{id}")
async def read_game(request: BotRequest, path: OneGame) -> Game:
    """Reads one of the bot's games. The hidden fleet is in it once the game is over."""
    return game_record(await request.service.bot_boards.read(request.bot, id_from(path.id)))


@operations.add("GET", "ladder")
async def read_ladder(request: BotRequest) -> Ladder:
    """Ranks the bots by their mean guesses over their last 1,000 boards, once they have begun 200."""
    bot, ladder = request.bot, request.service.ladder
    async with request.service.admission.bots_turn():
        rungs, runs = await ladder.rungs(bot.player.id), await ladder.runs(bot)
    if not runs:  # It has just been deleted.
        raise UnknownToken
    place = place_of(bot, rungs) if runs[0].figure.has_place else None
    own = _standing(place, known_as(bot, bot.player.id), runs[0].figure, runs[0].version)
    return Ladder(ladder=[_standing(rung.place, rung.who, rung.figure, rung.version) for rung in rungs], own=own)


def _outcome(landed: Landed) -> Outcome:
    shot = shot_record(STANDARD, landed.result, landed.guesses)
    return Outcome(
        game=str(landed.game_id),
        row=shot["row"],
        column=shot["column"],
        result=shot["result"],
        ship=shot["ship"],
        guesses=landed.guesses,
        is_over=landed.is_over,
        is_repeated=landed.is_repeated,
    )


def _standing(place: int | None, who: Person | Opponent, figure: Figure, version: int | None) -> Standing:
    return Standing(
        place=place,
        name=who.name if isinstance(who, Person) else who.value,
        kind="bot" if isinstance(who, Person) else "level",
        version=version,
        boards=figure.boards,
        mean=figure.mean,
        standard_error=figure.standard_error,
    )
