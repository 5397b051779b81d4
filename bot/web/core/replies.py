"""The forms that answers take, and the language of those that go to a stranger."""

from collections.abc import Mapping

import orjson
from aiohttp import web

from bot.game.errors import Refusal
from bot.i18n.languages import ENGLISH, closest_language
from bot.i18n.messages import translate
from bot.service.core.admission import RESTARTING
from bot.service.core.errors import Busy
from bot.web.core.rates import TooOften

Json = Mapping[str, object]

MOST_BROWSER_LANGUAGES = 20


def json_response(content: Json, status: int = 200) -> web.Response:
    return web.Response(body=orjson.dumps(content), status=status, content_type="application/json", charset="utf-8")


def error_response(sentence: str, status: int) -> web.Response:
    """The catalogue's backticks are Discord's markup."""
    return json_response({"error": sentence.replace("`", "")}, status)


def refusal_response(refusal: Refusal) -> web.Response:
    """429 and 503 ask the page to try again, and 409 not to."""
    is_passing = isinstance(refusal, Busy) or refusal.message is RESTARTING
    response = error_response(translate(refusal.message), 503 if is_passing else 409)
    if isinstance(refusal, TooOften):
        response.set_status(429)
        response.headers["Retry-After"] = str(refusal.wait_s)
    return response


def browser_language(request: web.Request) -> str:
    """The first of the browser's languages that the bot speaks."""
    for entry in request.headers.get("Accept-Language", "").split(",")[:MOST_BROWSER_LANGUAGES]:
        locale = entry.partition(";")[0].strip().lower()
        language = closest_language(locale)
        if language != ENGLISH or locale.startswith(ENGLISH):
            return language
    return ENGLISH
