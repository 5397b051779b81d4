"""/party and its buttons."""

from dataclasses import replace
from functools import partial
from typing import cast

from discord import app_commands

from bot.chat.board.grids import small
from bot.chat.core.autocomplete import suggests
from bot.chat.core.context import Call, Feature
from bot.chat.core.names import plain_name
from bot.chat.core.picture_queue import attach
from bot.chat.core.responding import answers
from bot.chat.core.screen import Screen, custom_id, say
from bot.chat.lobby.screens import block_question
from bot.chat.party import screens
from bot.chat.party.jobs import JOBS
from bot.chat.party.present import PARTY_KIND, own_party_screen, with_public_message
from bot.chat.play.options import Text
from bot.chat.play.playable_kind import PlayableKind
from bot.game.board.rules import STANDARD
from bot.game.errors import NotNow
from bot.game.match.states import Status
from bot.game.match.viewers import AUDIENCE
from bot.game.party.round_time import DEFAULT_ROUND_S, USUAL_ROUNDS_S, parse_round_time
from bot.game.party.view import PartyView
from bot.i18n.formats import duration
from bot.i18n.messages import Message, _, translate
from bot.render.lobby import blocked_line
from bot.render.party.words import ending_line, name_in_party
from bot.render.pictures.party_replay import party_replay_picture
from bot.service.core.actor import Actor
from bot.service.lobby.safety import Reason
from bot.service.party.parties import RoundIsOver
from bot.service.play.choosing import FIRING, LOOKING, RESIGNING
from bot.service.service import Service
from db.play.records import Playable


@suggests
async def suggest_round_times(_: Service, __: Actor, typed: str) -> list[tuple[str, str]]:
    times_s = [parse_round_time(typed)] if typed.strip() else USUAL_ROUNDS_S
    return [(label, label) for label in map(duration, times_s)]


@app_commands.command(description="A game for 3 to 12 in one sea, in ten minutes")
@app_commands.describe(round="Time for each round, from 15 seconds to a day (default 30 seconds)")
@app_commands.autocomplete(round=suggest_round_times)
@answers
async def party(call: Call, round: Text | None = None) -> Screen:
    return await press_party(call, round)


async def press_party(call: Call, round_time: str | None = None) -> Screen:
    round_s = DEFAULT_ROUND_S if round_time is None else parse_round_time(round_time)
    call.delivery.will_be_public = True
    view = await call.service.parties.gather(call.actor, round_s)
    return await with_public_message(call, view.id, view, anew=True)


async def press_join(call: Call, party_id: str) -> Screen:
    return await with_public_message(call, int(party_id), await call.service.parties.join(call.actor, int(party_id)))


async def press_start(call: Call, party_id: str) -> Screen:
    """Whoever presses it is looking at the public message, so their board comes right below."""
    return await with_public_message(call, int(party_id), await call.service.parties.start(call.actor, int(party_id)))


async def press_computer(call: Call, party_id: str, change: str) -> Screen:
    await call.service.parties.change_computers(call.actor, int(party_id), add=change == "add")
    return await with_public_message(call, int(party_id))


async def press_leave(call: Call, party_id: str, confirmed: str = "") -> Screen:
    view = await call.service.parties.own(call.actor, int(party_id))
    if view.status is Status.LIVE and not confirmed:
        return screens.leave_question(view)
    await call.service.parties.leave(call.actor, view.id)
    if call.pressed_in_public:
        return await with_public_message(call, view.id)
    return say(_("You have left the party."), in_place=True)


async def press_remove(call: Call, party_id: str, key: str = "") -> Screen:
    if not key:
        return screens.whom_to_remove(await call.service.parties.to_remove_from(call.actor, int(party_id)))
    await call.service.parties.remove(call.actor, int(party_id), key)
    return say(_("Removed. They cannot come back this evening."), in_place=True)


async def press_board(call: Call, party_id: str) -> Screen:
    view = await call.service.parties.own(call.actor, int(party_id))
    board, pressed = await call.service.party_messages.board(view.id), call.interaction.message
    if board and pressed and board.message_id == pressed.id:  # This press can edit it for a while, with no permission.
        return await with_public_message(call, view.id, view)
    return await own_party_screen(call, view)


async def press_row(call: Call, party_id: str, round_number: str, row: str = "") -> Screen:
    view = await call.service.parties.own(call.actor, int(party_id))
    if not row or not view.is_playing or len(view.rounds) != int(round_number):
        return await own_party_screen(call, view)
    keys = screens.keys_of(view)
    return Screen([], [*keys.cells_in(int(row)), [keys.back()]], in_place=True)


async def press_cell(call: Call, party_id: str, round_number: str, cell: str) -> Screen:
    parties = call.service.parties
    try:
        return await own_party_screen(call, await parties.pick(call.actor, int(party_id), int(cell), int(round_number)))
    except (RoundIsOver, NotNow) as refusal:
        screen = await own_party_screen(call, await parties.own(call.actor, int(party_id)))
        return replace(screen, blocks=[*screen.blocks, small(translate(refusal.message))])


async def press_again(call: Call, party_id: str) -> Screen:
    view, is_new = await call.service.parties.again(call.actor, int(party_id))
    if not is_new:
        return replace(await own_party_screen(call, view), in_place=False)
    return await with_public_message(call, view.id, view, anew=True)


async def press_replay(call: Call, party_id: str) -> Screen:
    """For whoever can see the button."""
    viewer = AUDIENCE._replace(player_id=call.actor.id)
    view = cast(PartyView, await call.service.onlookers.look(viewer, int(party_id)))
    animation = await call.service.computer.work_through_game(
        call.actor.id, STANDARD, partial(party_replay_picture, view)
    )
    return Screen([ending_line(view, plain_name)], attachment=attach(animation))


async def press_report(call: Call, party_id: str, seat: str = "") -> Screen:
    chosen = int(seat) if seat else None
    view = await call.service.safety.party_to_block_in(call.actor, int(party_id), chosen)
    if chosen is None:
        return screens.whom_to_block(view)
    question = block_question(name_in_party(view, chosen, plain_name), custom_id("party-block", view.id, chosen))
    return replace(question, in_place=True)


async def press_block(call: Call, party_id: str, seat: str, reason: str = "") -> Screen:
    chosen = Reason(reason) if reason else None
    await call.service.safety.block_in_party(call.actor, int(party_id), int(seat), chosen)
    return say(blocked_line(chosen), in_place=True)


async def _fire(call: Call, playable: Playable, target: str) -> Screen:
    party_id = await _meant_by(call, playable)
    return await own_party_screen(call, await call.service.parties.pick(call.actor, party_id, target))


async def _show(call: Call, playable: Playable, _typed: str) -> Screen:
    return await own_party_screen(call, await call.service.parties.own(call.actor, await _meant_by(call, playable)))


async def _exit(call: Call, playable: Playable, _typed: str) -> Screen:
    return await press_leave(call, str(await _meant_by(call, playable)))


async def _meant_by(call: Call, playable: Playable) -> int:
    """Somebody who has kept their seat may have pressed nothing since the last party."""
    return await call.service.parties.current(call.actor.id, playable.id)


async def _played_here(call: Call) -> list[Playable]:
    live = [view for view in await call.service.parties.unfinished(call.actor) if view.status is Status.LIVE]
    boards = [await call.service.party_messages.board(view.id) for view in live]
    return [
        Playable(PARTY_KIND, board.game_id) for board in boards if board and board.channel_id == call.actor.channel_id
    ]


PARTY = PlayableKind(
    PARTY_KIND,
    Message("Party"),
    {FIRING: _fire, LOOKING: _show, RESIGNING: _exit},
    Message("A party has no hints, and its fleets are dealt at random."),
    _played_here,
)

FEATURE = Feature(
    [party],
    {
        "party": press_party,
        "party-join": press_join,
        "party-start": press_start,
        "party-computer": press_computer,
        "party-leave": press_leave,
        "party-remove": press_remove,
        "party-board": press_board,
        "party-row": press_row,
        "party-cell": press_cell,
        "party-again": press_again,
        "party-replay": press_replay,
        "party-report": press_report,
        "party-block": press_block,
    },
    JOBS,
)
