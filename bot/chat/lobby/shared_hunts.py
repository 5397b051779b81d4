"""The button under a shared game, and the tally beside it."""

from dataclasses import replace

from bot.chat.board.screens import shared_result
from bot.chat.core.context import Call, Feature, ServingClient
from bot.chat.core.messenger import Messenger
from bot.chat.core.private_boards import token_for
from bot.chat.core.screen import Screen
from bot.chat.play.present import present
from bot.game.match.states import SeatNumber
from bot.i18n.languages import speaking
from bot.service.lobby.shared_hunts import TALLY_JOB
from bot.service.service import Service
from db.core.records import Job
from db.lobby.records import TallyMessage


async def press_play_against(call: Call, game_id: str, seat: str) -> Screen:
    """The press redraws the tally, since that leaves a token which can edit it again when the duel ends."""
    service, actor = call.service, call.actor
    duel = await service.shared_hunts.play(actor, int(game_id), int(seat), by_link=False)
    board = await present(call, duel, anew=True)
    with call.in_public():
        shared = await _shared_screen(service, int(game_id), int(seat), actor.guild_id)
    if shared is None or not call.pressed_in_public:
        return board

    async def note(message_id: int) -> None:
        now = service.store.now()
        message = TallyMessage(int(game_id), message_id, int(seat), actor.channel_id, actor.guild_id, now)
        await service.shared_hunts.note_message(message, token_for(call, message_id))

    return replace(shared, in_place=True, after=note, aside=board)


async def update_tallies(client: ServingClient, job: Job) -> None:
    service = client.service
    for message in await service.shared_hunts.messages_outdated_by(int(job.key)):
        with speaking(await service.account.shared_language(message.guild_id)):
            screen = await _shared_screen(service, message.game_id, message.seat, message.guild_id)
        if screen:
            messenger = Messenger(client, await service.boards.tokens(message.game_id))
            await messenger.edit(message.channel_id, message.message_id, screen)


async def _shared_screen(service: Service, game_id: int, seat: SeatNumber, guild_id: int | None) -> Screen | None:
    tally = await service.shared_hunts.tally_in_channel(game_id, seat, guild_id)
    view = await service.shared_hunts.as_shared(game_id, seat)
    return shared_result(view, tally) if view and tally else None


FEATURE = Feature([], {"play-against": press_play_against}, {TALLY_JOB: update_tallies})
