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
from bot.i18n import _, speaking, translate
from bot.service.actor import Actor
from bot.service.admission import RESTARTING
from bot.service.errors import Busy, StorageError
from bot.service.service import Service
from bot.web.cookie import actor_of
from bot.web.guard import Handler
from bot.web.replies import Json, browser_language, error_response, json_response
from bot.web.site import SITE

BODY_TIMEOUT_S = 10
ID = "{id:[0-9]{1,19}}"  # In a route.
LARGEST_ID = (1 << 63) - 1

log = logging.getLogger(__name__)


class Body(BaseModel):
    """What a request may hold."""

    model_config = ConfigDict(strict=True, extra="forbid")


Shape = TypeVar("Shape", bound=Body)


class Malformed(Exception):
    """The page never sends this, so the reason is for a programmer, in English."""


class SignedOut(Exception):
    pass


@dataclass(frozen=True, slots=True)
class Visit:
    request: web.Request
    service: Service
    actor: Actor
    language: str

    @property
    def id(self) -> int:
        """Of the game or puzzle in the address."""
        return min(int(self.request.match_info["id"]), LARGEST_ID)


async def read_body(request: web.Request, shape: type[Shape]) -> Shape:
    try:
        async with asyncio.timeout(BODY_TIMEOUT_S):
            return shape.model_validate_json(await request.read())
    except (TimeoutError, ConnectionError):
        raise web.HTTPRequestTimeout from None
    except ValidationError as error:
        problem = error.errors()[0]  # Its place and cause, and never its value, which may be a secret.
        raise Malformed(f"{'.'.join(map(str, problem['loc'])) or 'body'}: {problem['msg']}") from None


def for_anybody(handler: Handler) -> Handler:
    @wraps(handler)
    async def explained(request: web.Request) -> web.StreamResponse:
        try:
            return await handler(request)
        except Exception as error:
            with speaking(browser_language(request)):
                return _explain(request, error)

    return explained


def for_players(handler: Callable[[Visit], Awaitable[Json]]) -> Handler:
    @for_anybody
    @wraps(handler)
    async def admitted(request: web.Request) -> web.StreamResponse:
        visit = await open_visit(request)
        with speaking(visit.language):
            try:
                with visit.service.admission.admit(visit.actor.id):
                    return json_response(await handler(visit))
            except Exception as error:
                return _explain(request, error)

    return admitted


async def open_visit(request: web.Request) -> Visit:
    if (actor := await actor_of(request)) is None:
        raise SignedOut
    service = request.app[SITE].service
    return Visit(request, service, actor, await service.account.language(actor))


def _explain(request: web.Request, error: Exception) -> web.Response:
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
        log.error("%s %s failed: %s", request.method, request.path, error)
        return error_response(_("The server did not answer. Try again in a moment."), 503)
    log.error("%s %s failed", request.method, request.path, exc_info=error)
    return error_response(_("Something went wrong on my side. Your game is safe."), 500)
