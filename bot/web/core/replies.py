"""The forms that answers take, and the language of those that go to a stranger."""

import orjson
from aiohttp import web

from bot.i18n.languages import ENGLISH, closest_language

Json = dict[str, object]

MOST_BROWSER_LANGUAGES = 20


def json_response(content: Json, status: int = 200) -> web.Response:
    return web.Response(body=orjson.dumps(content), status=status, content_type="application/json", charset="utf-8")


def error_response(sentence: str, status: int) -> web.Response:
    """The catalogue's backticks are Discord's markup."""
    return json_response({"error": sentence.replace("`", "")}, status)


def browser_language(request: web.Request) -> str:
    """The first of the browser's languages that the bot speaks."""
    for entry in request.headers.get("Accept-Language", "").split(",")[:MOST_BROWSER_LANGUAGES]:
        locale = entry.partition(";")[0].strip().lower()
        language = closest_language(locale)
        if language != ENGLISH or locale.startswith(ENGLISH):
            return language
    return ENGLISH
