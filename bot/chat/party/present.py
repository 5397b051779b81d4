"""Chooses a party's screens, and has them kept up."""

from dataclasses import replace
from functools import partial

from bot.chat.core.context import Call
from bot.chat.core.private_boards import kept_up, token_for
from bot.chat.core.screen import Attachment, Screen
from bot.chat.party import screens
from bot.chat.play.present import Draw
from bot.game.match.states import Status
from bot.game.party.view import PartyView
from bot.i18n.languages import speaking
from bot.i18n.messages import _
from bot.render.pictures.board import board_picture
from bot.render.play.report import Section
from bot.service.core.actor import Style
from bot.service.service import Service
from db.play.records import Playable

PARTY_KIND = "party"


async def private_party(draw: Draw, view: PartyView, style: Style) -> Screen:
    return screens.private_screen(view, style, await _picture(draw, view, style))


async def public_party(service: Service, draw: Draw, party_id: int, guild_id: int | None) -> tuple[PartyView, Screen]:
    """In the server's style and language."""
    view, server = await service.parties.in_public(party_id), await service.store.servers.settings(guild_id)
    style, host = Style(server.style or Style.TEXT), view.players[view.host].person if view.host is not None else None
    with speaking(await service.account.shared_language(guild_id, host.id if host else None)):
        picture = await _picture(draw, view, style)
        return view, screens.public_screen(view, style, picture, has_site=service.sign_in.web_url is not None)


async def own_party_screen(call: Call, view: PartyView) -> Screen:
    """Typed commands in this channel then go to it."""
    screen = await private_party(call.draw, view, await call.service.account.style(call.actor))
    if view.is_playing or view.evening.is_waiting:
        await call.service.games.note_on_screen(call.actor, Playable(PARTY_KIND, view.id))
    if not view.is_playing:
        return screen
    return kept_up(call, screen, view.id, view.screen_progress)


async def with_public_message(call: Call, party_id: int, own: PartyView | None = None, *, anew: bool = False) -> Screen:
    """Redraws the message that was pressed, or posts a new one. The player's own board follows it."""
    view, screen = await public_party(call.service, call.draw, party_id, call.actor.guild_id)

    async def note(message_id: int) -> None:
        await call.service.party_messages.note(view, call.actor.channel, message_id, token_for(call, message_id))

    return replace(screen, in_place=not anew, after=note, aside=await own_party_screen(call, own) if own else None)


async def _picture(draw: Draw, view: PartyView, style: Style) -> Attachment | None:
    if style is not Style.PICTURE or view.status not in (Status.LIVE, Status.FINISHED):
        return None
    return await draw(partial(board_picture, [Section(_("Party"), view.board)], screens.pick_mask(view)))
