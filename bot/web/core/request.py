"""Runs one request of the page's: sign-in, admission, language, and the one error handler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict, ValidationError

from bot.game.errors import Refusal
from bot.game.match.states import PlayerKind, Visibility
from bot.game.match.viewers import Viewer
from bot.i18n.languages import speaking
from bot.i18n.messages import Message, _
from bot.service.core.actor import Actor
from bot.service.service import Service
from bot.web.core.cookie import actor_of
from bot.web.core.guard import Handler
from bot.web.core.rates import COSTLY
from bot.web.core.replies import Json, browser_language, error_response, json_response, refusal_response
from bot.web.core.site import SITE, Site
from db.core.errors import StorageError

BODY_TIMEOUT_S = 10
ID = "{id:[0-9]{1,19}}"  # In a route.
LARGEST_ID = (1 << 63) - 1

STRANGERS = 0  # In place of a player's id, where work is shared out.

log = logging.getLogger(__name__)


def id_from(digits: str) -> int:
    """One that is too large for the database becomes the largest, which names nothing."""
    return min(int(digits), LARGEST_ID)


class Body(BaseModel):
    """What a request may hold."""

    model_config = ConfigDict(strict=True, extra="forbid")


BodyType = TypeVar("BodyType", bound=Body)


class Malformed(Exception):
    """The page never sends a wrong body, so that reason is for a programmer, in English."""


class SignedOut(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Visit:
    """A request by somebody who need not be signed in."""

    http: web.Request
    site: Site
    player: Actor | None
    language: str

    @property
    def service(self) -> Service:
        return self.site.service

    @property
    def id(self) -> int:
        """Of the game, puzzle, tournament or profile in the address."""
        return id_from(self.http.match_info["id"])

    @property
    def player_id(self) -> int | None:
        return self.player.id if self.player else None

    @property
    def viewer(self) -> Viewer:
        on_site = Visibility.SITE if self.site.lets_browse(self.player) else Visibility.PLAYERS
        return Viewer(self.player_id, Visibility.WORLD | on_site)

    def check_may_browse(self) -> None:
        if self.player is None and not self.site.lets_browse(None):
            raise SignedOut
        if not self.site.lets_browse(self.player):
            raise Refusal(Message("Guests cannot do that here. Sign in from Discord, and your games come with you."))

    def count_as_costly(self) -> None:
        if self.player is None or self.player.kind is PlayerKind.GUEST:
            self.site.rates.count(self.http, COSTLY)

    def query(self, query_type: type[BodyType]) -> BodyType:
        """It comes from an address that a player can mistype, so the reason is for them."""
        try:
            return query_type.model_validate_strings(dict(self.http.query))
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            # Translators: {name} is a part of a web address, such as "page".
            raise Malformed(_("There is no page at this address: check its “{name}”.", name=name)) from None


@dataclass(frozen=True, slots=True)
class Request(Visit):
    """A player's."""

    actor: Actor


async def read_body(http: web.Request, body_type: type[BodyType]) -> BodyType:
    try:
        async with asyncio.timeout(BODY_TIMEOUT_S):
            with checking():
                return body_type.model_validate_json(await http.read())
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None
    except web.RequestPayloadError:
        raise Malformed("body: It is not encoded as its headers say") from None


def for_anybody(handler: Callable[[Visit], Awaitable[Json | web.StreamResponse]]) -> Handler:
    @wraps(handler)
    async def explained(http: web.Request) -> web.StreamResponse:
        language = None
        try:
            visit = await open_visit(http)
            with speaking(language := visit.language):
                answer = await handler(visit)
            return answer if isinstance(answer, web.StreamResponse) else json_response(answer)
        except Exception as error:
            with speaking(language or browser_language(http)):
                return _explain(http, error)

    return explained


def for_onlookers(handler: Callable[[Visit], Awaitable[Json]]) -> Handler:
    """The handler decides what a stranger may see. All strangers share one player's room for requests."""

    @for_anybody
    @wraps(handler)
    async def admitted(visit: Visit) -> Json:
        # A tab must not go on under one name after another tab has signed in under another.
        if visit.http.headers.get("X-Player") not in (None, str(visit.player_id or "")):
            raise SignedOut
        with visit.service.admission.admit(visit.player_id or STRANGERS):
            return await handler(visit)

    return admitted


def for_players(handler: Callable[[Request], Awaitable[Json]]) -> Handler:
    @for_onlookers
    @wraps(handler)
    async def signed_in(visit: Visit) -> Json:
        if visit.player is None:
            raise SignedOut
        return await handler(Request(visit.http, visit.site, visit.player, visit.language, visit.player))

    return signed_in


async def open_visit(http: web.Request) -> Visit:
    site, actor = http.app[SITE], await actor_of(http)
    return Visit(http, site, actor, await site.service.account.language(actor) if actor else browser_language(http))


@contextmanager
def checking() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        problem = error.errors()[0]  # Its place and cause, and never its value, which may be a secret.
        raise Malformed(f"{'.'.join(map(str, problem['loc'])) or 'body'}: {problem['msg']}") from None


def _explain(http: web.Request, error: Exception) -> web.Response:
    if isinstance(error, web.HTTPException):
        raise error
    if isinstance(error, SignedOut):
        return error_response(_("You are not signed in."), 401)
    if isinstance(error, Malformed):
        return error_response(str(error), 400)
    if isinstance(error, Refusal):
        return refusal_response(error)
    resource = http.match_info.route.resource  # Not the path, which may hold an invitation's secret.
    route = resource.canonical if resource else ""
    if isinstance(error, StorageError):
        log.error("%s %s failed: %s", http.method, route, error)
        return error_response(_("The server did not answer. Try again in a moment."), 503)
    log.error("%s %s failed", http.method, route, exc_info=error)
    return error_response(_("Something went wrong on my side. Your game is safe."), 500)
