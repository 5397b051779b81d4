"""Every way in which the API says no: a status, a code for programs, and a sentence that names the cause."""

import logging
from typing import Literal

from aiohttp import web
from typing_extensions import TypedDict

from bot.game.errors import Refusal
from bot.service.bots.errors import Banned, BoardIsOver, NoSuchBoard, TooManyOpenBoards, UnknownToken
from bot.service.core.admission import RESTARTING
from bot.service.core.errors import Busy
from bot.web.core.guard import Handler
from bot.web.core.rates import TooOften
from bot.web.core.replies import json_response
from bot.web.core.request import Malformed
from bot.web.core.site import SITE
from db.core.errors import StorageError

Code = Literal[
    "bad_request",
    "unknown_token",
    "banned",
    "not_found",
    "no_such_game",
    "method_not_allowed",
    "timed_out",
    "game_over",
    "too_many_open_games",
    "too_large",
    "wrong_host",
    "rate_limited",
    "server_error",
    "busy",
]
STATUSES: dict[Code, int] = {
    "bad_request": 400,
    "unknown_token": 401,
    "banned": 403,
    "not_found": 404,
    "no_such_game": 404,
    "method_not_allowed": 405,
    "timed_out": 408,
    "game_over": 409,
    "too_many_open_games": 409,
    "too_large": 413,
    "wrong_host": 421,
    "rate_limited": 429,
    "server_error": 500,
    "busy": 503,
}
_CODES: dict[type[Exception], Code] = {
    Malformed: "bad_request",
    UnknownToken: "unknown_token",
    Banned: "banned",
    NoSuchBoard: "no_such_game",
    BoardIsOver: "game_over",
    TooManyOpenBoards: "too_many_open_games",
    web.HTTPRequestEntityTooLarge: "too_large",
    web.HTTPMisdirectedRequest: "wrong_host",
}
_TRY_AGAIN = "Send the same request again in a moment. It will not fire twice."

log = logging.getLogger(__name__)


class Error(TypedDict):
    code: Code
    message: str


@web.middleware
async def explain_to_programs(request: web.Request, handler: Handler) -> web.StreamResponse:
    """For what is refused before any of the API's routes is reached."""
    try:
        return await handler(request)
    except web.HTTPError as error:
        if not request.app[SITE].is_for_bots(request.path):
            raise
        return error_response(request, error)


def error_response(request: web.Request, error: Exception) -> web.Response:
    code, message = _explained(request, error)
    response = json_response(Error(code=code, message=message), STATUSES[code])
    if isinstance(error, TooOften):
        response.headers["Retry-After"] = str(error.wait_s)
    elif isinstance(error, web.HTTPMethodNotAllowed):
        response.headers["Allow"] = error.headers["Allow"]
    elif code == "busy":
        response.headers["Retry-After"] = "1"
    elif code == "unknown_token":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _explained(request: web.Request, error: Exception) -> tuple[Code, str]:
    if code := _CODES.get(type(error)):
        return code, (error.text or "").strip() if isinstance(error, web.HTTPError) else str(error)
    if isinstance(error, TooOften):
        rate = error.rate
        return "rate_limited", f"The limit is {rate.most} {rate.name} in {rate.within_s} s. Wait {error.wait_s} s."
    if isinstance(error, web.HTTPNotFound):
        return "not_found", f"There is no such route. {request.app[SITE].url}api/v1/openapi.json lists them."
    if isinstance(error, web.HTTPMethodNotAllowed):
        return "method_not_allowed", f"This route takes {error.headers['Allow']}, and not {error.method}."
    if isinstance(error, web.HTTPRequestTimeout):
        return "timed_out", "The request's body did not arrive in time."
    if isinstance(error, Busy):
        return "busy", f"Too many requests are waiting, of this bot's or of all bots'. {_TRY_AGAIN}"
    if isinstance(error, Refusal) and error.message is RESTARTING:
        return "busy", f"The server is restarting. {_TRY_AGAIN}"
    if isinstance(error, StorageError):
        log.error("A bot's request failed: %s", error)
        return "busy", f"The database did not answer. {_TRY_AGAIN}"
    log.error("A bot's request failed", exc_info=error)
    return "server_error", "Something went wrong on the server. The host's log says what."
