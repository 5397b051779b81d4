"""/start, /fire, /board and /exit."""

from dataclasses import replace
from functools import partial
from typing import Literal

from discord import app_commands

from bot.chat.board.layout import NO_EXTRAS
from bot.chat.board.screens import after_the_last_game
from bot.chat.core.autocomplete import MAX_CHOICES, suggests
from bot.chat.core.context import Call, Feature
from bot.chat.core.names import plain_name
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen, say
from bot.chat.core.set_up import SetUp
from bot.chat.play.game_option import LIVE_GAME_DESCRIPTION, suggest_live_games
from bot.chat.play.options import RULE_DESCRIPTIONS, ShipCount, Side, Text, TurnsOption, suggest_fleets
from bot.chat.play.present import present, present_again, present_privately
from bot.chat.play.questions import resign_question, resume_or_restart, smaller_fleet_offer
from bot.chat.play.typed import carry_out, offer_others, press_playable
from bot.chat.play.which_game import Typed
from bot.game.board.aiming import suggest_volleys
from bot.game.board.rules import Opponent, make_rules
from bot.game.errors import FleetDoesNotFit
from bot.game.match.states import Status
from bot.game.parsing.coordinates import cell_name
from bot.game.placing.fitting import fleet_that_fits
from bot.render.duels import why_no_result
from bot.service.core.actor import Actor
from bot.service.core.errors import AlreadyPlaying, NoGame
from bot.service.play.choosing import FIRING, LOOKING, RESIGNING
from bot.service.service import Service


@app_commands.command(description="Start a game against the computer, or a solo hunt")
@app_commands.describe(
    **RULE_DESCRIPTIONS,
    opponent="Who fires back (default normal). In a solo hunt, nobody does",
    public="Let the channel watch (default: only you see the game)",
)
@app_commands.autocomplete(fleet=suggest_fleets)
@answers
async def start(
    call: Call,
    rows: Side = 10,
    cols: Side = 10,
    ships: ShipCount | None = None,
    fleet: Text | None = None,
    opponent: Literal["solo", "easy", "normal", "hard", "expert"] = "normal",
    origin: Literal[1, 0] = 1,
    public: bool = False,
    turns: TurnsOption = "alternate",
    spacing: bool | None = None,
) -> Screen:
    call.delivery.will_be_public = public
    rules = make_rules(rows, cols, ships=ships, fleet=fleet, origin=origin, turns=turns, spacing=spacing)
    set_up = SetUp(rules, Opponent(opponent), public)
    try:
        return await begin(call, set_up)
    except FleetDoesNotFit:
        if ships is not None or fleet is not None:
            raise
        return smaller_fleet_offer(set_up, fleet_that_fits(rules.grid, rules.spacing))


async def begin(call: Call, set_up: SetUp, resigning: int | None = None, *, anew: bool = False) -> Screen:
    """`anew` leaves the pressed message on show."""
    rules, opponent, public = set_up
    try:
        started = await call.service.games.start(call.actor, rules, opponent, public=public, resigning=resigning)
    except AlreadyPlaying as refusal:
        return resume_or_restart(refusal.current.view, set_up)
    return await present(call, started, anew=anew)


async def press_start(call: Call, set_up: str) -> Screen:
    return await begin(call, SetUp.unpack(set_up), anew=call.pressed_in_public)


async def press_resume(call: Call, game_id: str) -> Screen:
    return await present_again(call, await call.service.games.show(call.actor, int(game_id)))


async def press_restart(call: Call, game_id: str, set_up: str) -> Screen:
    return await begin(call, SetUp.unpack(set_up), int(game_id))


@suggests
async def suggest_targets(service: Service, actor: Actor, typed: str) -> list[tuple[str, str]]:
    view = await service.games.likeliest_here(actor, FIRING)
    if view is None or view.status is not Status.LIVE or view.turn != view.seat:
        return []
    choices = []
    for cells in suggest_volleys(view.target.chart, view.volley_size, typed, MAX_CHOICES):
        # A label must read as its own value: Discord sends the label when a chosen suggestion is edited.
        text = " ".join(cell_name(view.rules, cell) for cell in cells)
        choices.append((text, text))
    return choices


@app_commands.command(description="Fire at a cell: the row, then the column")
@app_commands.describe(
    target="A cell such as C7, or its row and column such as 3,7. In a salvo, all cells", game=LIVE_GAME_DESCRIPTION
)
@app_commands.autocomplete(target=suggest_targets, game=suggest_live_games)
@answers
async def fire(call: Call, target: Text, game: Text | None = None) -> Screen:
    call.expect_visibility_of_current_game(purpose=FIRING)
    return await carry_out(call, Typed(FIRING, target), game, partial(_fire, call, target))


async def press_fire(call: Call, game_id: str, target: str) -> Screen:
    return await _fire(call, target, int(game_id))


async def _fire(call: Call, target: str, game_id: int | None) -> Screen:
    return await present(call, await call.service.games.fire(call.actor, target, game_id), notify=True)


@app_commands.command(description="Show your game in this channel again")
@app_commands.describe(game=LIVE_GAME_DESCRIPTION)
@app_commands.autocomplete(game=suggest_live_games)
@answers
async def board(call: Call, game: Text | None = None) -> Screen:
    call.expect_visibility_of_current_game(duel_is_public=False)
    try:
        return await carry_out(call, Typed(LOOKING), game, partial(_show, call))
    except NoGame:
        # The message that ended it may never have arrived.
        if game or (ended := await call.service.games.just_finished(call.actor)) is None:
            raise
        return await present_privately(call, ended, extras=after_the_last_game())


async def _show(call: Call, game_id: int | None) -> Screen:
    snapshot = await call.service.games.show(call.actor, game_id)
    if game_id or not snapshot.view.status.is_over:
        return await present_again(call, snapshot)
    others = await offer_others(call, Typed(LOOKING))
    ended = await present_privately(call, snapshot, extras=NO_EXTRAS if others else after_the_last_game())
    return replace(ended, aside=others)


@app_commands.command(name="exit", description="End your game in this channel and reveal the fleet")
@app_commands.describe(game=LIVE_GAME_DESCRIPTION)
@app_commands.autocomplete(game=suggest_live_games)
@answers
async def exit_game(call: Call, game: Text | None = None) -> Screen:
    call.expect_visibility_of_current_game()
    return await carry_out(call, Typed(RESIGNING), game, partial(_exit, call))


async def press_exit(call: Call, game_id: str) -> Screen:
    return await _exit(call, int(game_id))


async def _exit(call: Call, game_id: int | None) -> Screen:
    view = (await call.service.games.read_live(call.actor, game_id, RESIGNING)).view
    if view.status is Status.CHALLENGE:
        ended = (await call.service.duels.decline(call.actor, view.id)).view
        return say(why_no_result(ended, [plain_name(seat.name) for seat in ended.seats]))
    if view.kind.one_try or view.kind.two_players:
        return resign_question(view, in_place=True)
    return await present(call, await call.service.games.resign(call.actor, view.id))


FEATURE = Feature(
    [start, fire, board, exit_game],
    {
        "start": press_start,
        "resume": press_resume,
        "restart": press_restart,
        "fire": press_fire,
        "exit": press_exit,
        "thing": press_playable,
    },
)
