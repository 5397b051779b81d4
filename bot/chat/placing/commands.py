"""/place, the Shuffle button and the editor's buttons."""

from collections.abc import Callable
from functools import partial

from discord import app_commands

from bot.chat.core.context import Call, Feature
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen
from bot.chat.placing.screens import editor_row_screen, editor_screen, typed_placing
from bot.chat.play.game_option import LIVE_GAME_DESCRIPTION, suggest_live_games
from bot.chat.play.options import Text
from bot.chat.play.present import present_as_pressed, present_privately
from bot.chat.play.typed import carry_out
from bot.chat.play.which_game import Typed
from bot.game.board.grid import Mask
from bot.game.placing.arranging import Direction, ShipMoves
from bot.render.pictures.board import board_picture
from bot.render.play.report import Section, own_title
from bot.service.core.actor import Snapshot, Style
from bot.service.play.choosing import PLACING


@app_commands.command(description="Place your own fleet, before the first shot")
@app_commands.describe(
    layout="Each ship's top or left cell and h or v, in fleet order. Leave out for an example",
    game=LIVE_GAME_DESCRIPTION,
)
@app_commands.autocomplete(game=suggest_live_games)
@answers
async def place(call: Call, layout: Text | None = None, game: Text | None = None) -> Screen:
    return await carry_out(call, Typed(PLACING, layout or ""), game, partial(_place, call, layout))


async def press_typed_layout(call: Call, game_id: str, layout: str) -> Screen:
    return await _place(call, layout, int(game_id))


async def _place(call: Call, layout: str | None, game_id: int | None) -> Screen:
    snapshot = await call.service.fleets.place(call.actor, layout, game_id)
    return await present_privately(call, snapshot, extras=typed_placing(snapshot.view, placed=layout is not None))


async def press_shuffle(call: Call, game_id: str) -> Screen:
    return await present_as_pressed(call, await call.service.fleets.shuffle(call.actor, int(game_id)))


async def press_place(call: Call, game_id: str, ship: str = "0") -> Screen:
    return await _editor(call, await call.service.fleets.place(call.actor, None, int(game_id)), ship)


async def press_place_row(call: Call, game_id: str, ship: str, row: str = "") -> Screen:
    if not row:
        return await press_place(call, game_id, ship)
    snapshot = await call.service.fleets.place(call.actor, None, int(game_id))
    return editor_row_screen(snapshot.view, int(ship), int(row))


async def press_place_cell(call: Call, game_id: str, ship: str, cell: str) -> Screen:
    return await _move(call, game_id, ship, lambda moves: moves.put(int(cell)))


async def press_nudge(call: Call, game_id: str, ship: str, direction: str) -> Screen:
    return await _move(call, game_id, ship, lambda moves: moves.nudged(Direction[direction]))


async def press_rotate(call: Call, game_id: str, ship: str) -> Screen:
    return await _move(call, game_id, ship, ShipMoves.rotated)


async def press_place_shuffle(call: Call, game_id: str, ship: str) -> Screen:
    return await _editor(call, await call.service.fleets.shuffle(call.actor, int(game_id)), ship)


async def press_last_layout(call: Call, game_id: str, ship: str) -> Screen:
    return await _editor(call, await call.service.fleets.use_last_layout(call.actor, int(game_id)), ship)


async def _move(call: Call, game_id: str, ship: str, move: Callable[[ShipMoves], Mask]) -> Screen:
    return await _editor(call, await call.service.fleets.move_ship(call.actor, int(game_id), int(ship), move), ship)


async def _editor(call: Call, snapshot: Snapshot, ship: str) -> Screen:
    picture = None
    if snapshot.style is Style.PICTURE:
        own = snapshot.view.boards[snapshot.view.seat]
        picture = await call.draw(partial(board_picture, [Section(own_title(), own)], selected=own.ships[int(ship)]))
    return editor_screen(await call.service.fleets.arranging(call.actor, snapshot), int(ship), picture)


FEATURE = Feature(
    [place],
    {
        "shuffle": press_shuffle,
        "place": press_place,
        "place-typed": press_typed_layout,
        "place-row": press_place_row,
        "place-cell": press_place_cell,
        "place-shuffle": press_place_shuffle,
        "place-last": press_last_layout,
        "nudge": press_nudge,
        "rotate": press_rotate,
    },
)
