"""Runs one request of the page's: sign-in, admission, language, and the one error handler."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import wraps
from typing import TypeVar

from aiohttp import web
from pydantic import BaseModel, ConfigDict, ValidationError

from bot.game.errors import Refusal
from bot.i18n.languages import speaking
from bot.i18n.messages import _, translate
from bot.service.core.actor import Actor
from bot.service.core.admission import RESTARTING
from bot.service.core.errors import Busy
from bot.service.service import Service
from bot.web.core.cookie import actor_of
from bot.web.core.guard import Handler
from bot.web.core.replies import Json, browser_language, error_response, json_response
from bot.web.core.site import SITE
from db.core.errors import StorageError

BODY_TIMEOUT_S = 10
ID = "{id:[0-9]{1,19}}"  # In a route.
LARGEST_ID = (1 << 63) - 1

log = logging.getLogger(__name__)


class Body(BaseModel):
    """What a request may hold."""

    model_config = ConfigDict(strict=True, extra="forbid")


BodyType = TypeVar("BodyType", bound=Body)


class Malformed(Exception):
    """The page never sends this, so the reason is for a programmer, in English."""


class SignedOut(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Request:
    http: web.Request
    service: Service
    actor: Actor
    language: str

    @property
    def id(self) -> int:
        """Of the game or puzzle in the address."""
        return min(int(self.http.match_info["id"]), LARGEST_ID)


async def read_body(http: web.Request, body_type: type[BodyType]) -> BodyType:
    try:
        async with asyncio.timeout(BODY_TIMEOUT_S):
            return body_type.model_validate_json(await http.read())
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None
    except ValidationError as error:
        problem = error.errors()[0]  # Its place and cause, and never its value, which may be a secret.
        raise Malformed(f"{'.'.join(map(str, problem['loc'])) or 'body'}: {problem['msg']}") from None


def for_anybody(handler: Handler) -> Handler:
    @wraps(handler)
    async def explained(http: web.Request) -> web.StreamResponse:
        try:
            return await handler(http)
        except Exception as error:
            with speaking(browser_language(http)):
                return _explain(http, error)

    return explained


def for_players(handler: Callable[[Request], Awaitable[Json]]) -> Handler:
    @for_anybody
    @wraps(handler)
    async def admitted(http: web.Request) -> web.StreamResponse:
        request = await open_request(http)
        with speaking(request.language):
            try:
                with request.service.admission.admit(request.actor.id):
                    return json_response(await handler(request))
            except Exception as error:
                return _explain(http, error)

    return admitted


async def open_request(http: web.Request) -> Request:
    if (actor := await actor_of(http)) is None:
        raise SignedOut
    service = http.app[SITE].service
    return Request(http, service, actor, await service.account.language(actor))


def _explain(http: web.Request, error: Exception) -> web.Response:
    """503 asks the page to try again, and the others not to."""
    if isinstance(error, web.HTTPException):
        raise error
    if isinstance(error, SignedOut):
        return error_response(_("You are not signed in."), 401)
    if isinstance(error, Malformed):
        return error_response(str(error), 400)
    if isinstance(error, Refusal):
        is_passing = isinstance(error, Busy) or error.message is RESTARTING
        return error_response(translate(error.message), 503 if is_passing else 409)
    if isinstance(error, StorageError):
        log.error("%s %s failed: %s", http.method, http.path, error)
        return error_response(_("The server did not answer. Try again in a moment."), 503)
    log.error("%s %s failed", http.method, http.path, exc_info=error)
    return error_response(_("Something went wrong on my side. Your game is safe."), 500)
