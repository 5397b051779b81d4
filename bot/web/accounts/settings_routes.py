"""A player's settings, and erasing them."""

from typing import Annotated, Literal

from aiohttp import web
from pydantic import Field

from bot.game.match.states import PlayerKind
from bot.i18n.formats import language_name
from bot.i18n.languages import languages, speaking
from bot.i18n.messages import _, translate
from bot.render.lobby import name_line, unblock_label
from bot.render.privacy import FORGET_QUESTION
from bot.service.accounts.account import AUTOMATIC
from bot.service.accounts.guests import guest_named
from bot.service.core.actor import NoticeMode
from bot.web.accounts.schema import SettingsJson
from bot.web.bots.own_responses import can_own_bots, own_bots_json
from bot.web.core.replies import Json
from bot.web.core.request import Body, Malformed, Request, SignedOut, Visit, for_onlookers, for_players, read_body
from bot.web.play.schema import ChoiceJson

routes = web.RouteTableDef()


class Changes(Body):
    name: Annotated[str, Field(max_length=200)] | None = None  # A guest's.
    language: str | None = None
    notices: Literal["mention", "dm", "off"] | None = None
    shows_name: bool | None = None
    unblock: bool = False


@routes.post("/api/settings")
@for_onlookers
async def change(visit: Visit) -> SettingsJson:
    """With no changes, it only reads. A visitor reads what a new guest would have."""
    service, changes = visit.service, await read_body(visit.http, Changes)
    if visit.player is None and (changes != Changes() or not visit.site.lets_browse(None)):
        raise SignedOut
    actor = visit.player or guest_named("", visit.language)
    if changes.language not in (None, AUTOMATIC, *languages()):
        raise Malformed("language: there is no such language")
    if changes.unblock:
        await service.safety.unblock_everybody(actor.id)
    notices = NoticeMode(changes.notices) if changes.notices else None
    chosen = await service.account.preferences(actor, None, notices, changes.language, changes.shows_name)
    if changes.name is not None:
        await service.guests.rename(actor, changes.name)
    blocks = await service.safety.blocks(actor.id)
    bots = await service.bots.of(actor.id) if can_own_bots(actor) else None
    with speaking(await service.account.language(actor)):
        named = (ChoiceJson(value=code, label=language_name(code)) for code in languages())
        return SettingsJson(
            language=chosen.language or AUTOMATIC,
            languages=[ChoiceJson(value=AUTOMATIC, label=_("Automatic")), *named],
            notices=chosen.notices if actor.kind is PlayerKind.DISCORD else None,
            showsName=None if actor.kind is PlayerKind.GUEST else chosen.shows_name,
            nameLine=name_line(chosen),
            unblockLabel=unblock_label(blocks) if blocks else None,
            forgetQuestion=translate(FORGET_QUESTION),
            bots=None if bots is None else own_bots_json(bots),
            downloadLabel=_("Download my games"),
            downloadInDiscord=_("To download your games, use /settings in Discord."),
        )


@routes.post("/api/forget-me")
@for_players
async def forget(request: Request) -> Json:
    await request.service.account.forget(request.actor)
    return {}
